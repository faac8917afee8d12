"""The settings of the cost panel, and what it says."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

from ...notation import number, significant, sym
from ...notation.typeset import binomial, coloured, joined, live, raised, typeset
from ...parameters import Parameter, declare
from ...scene import Caption, Readout
from ..base import Drawings, Study
from ..base.controls import Button
from ..base.events import Click, Event, Press, Select
from ..base.workspace import clock
from .counts import Costs, Timing, amount, duration, memory
from .plots import cost_table, growth_plot, timing_plot
from .timing import measure

_INPUTS = Parameter("N", "number of inputs of each point", 1, 1000, "integer", 1, 1e6)
_SIZE = Parameter("P", "number of points", 10, 2000, "integer", 1, 1e9)
_DEGREE = Parameter("D", "degree of the polynomial", 1, 10, "integer", 1, 30)


@dataclass(frozen=True, kw_only=True)
class CostStudy(Study[Costs]):
    """The work of explicit polynomial features against that of the kernel."""

    title = "The cost of explicit features"
    plot_names = ("growth", "table", "timing")
    task_plots = ("table", "timing")
    vary = ("inputs", "degree")
    buttons = (
        Button("measure", "Time both", "Fill the Gram matrix both ways on this machine", "edit"),
    )

    inputs: int = declare(100, _INPUTS)
    size: int = declare(100, _SIZE)
    degree: int = declare(3, _DEGREE)
    # Not declared, so never saved: it belongs to one machine at one moment.
    timing: Timing | None = field(default=None, compare=False, repr=False)

    def compute(self) -> Costs:
        costs = Costs(self.inputs, self.size, self.degree)
        is_current = self.timing is not None and self.timing.settings == costs.settings
        return replace(costs, timing=self.timing) if is_current else costs

    def drawings(self, result: Costs) -> Drawings:
        return {
            "growth": lambda: growth_plot(result),
            "table": lambda: cost_table(result),
            "timing": lambda: timing_plot(result),
        }

    def caption(self, result: Costs) -> Caption:
        terms = amount(result.terms, 1e15)
        count_of = typeset(
            "# = # = # = #",
            coloured("contrast", "`terms`"),
            binomial(typeset(f"{sym.N} + {sym.D}"), typeset(sym.D)),
            binomial(live(str(self.inputs + self.degree), room=4), live(self.degree, room=2)),
            live(terms, room=14),
        )
        estimate = live(amount(result.estimated_terms, 1e15), room=14)
        power = raised(typeset(sym.D))
        formula = joined([count_of, typeset(f"`estimate` {sym.N}#/{sym.D}! = #", power, estimate)])
        count = partial(amount, exact_below=1e12)
        readouts = [
            Readout(f"pairs, {sym.P}({sym.P} + 1)/2", count, pairs=result.pairs),
            Readout("multiplications with features", count, with_features=result.with_features),
            Readout("with the kernel", count, with_kernel=result.with_kernel),
            Readout("memory for the features", memory, feature_bytes=result.feature_bytes),
        ]
        if timing := result.timing:
            gap = timing.gap if timing.gap > result.rounding else 0.0
            write = 2 if gap else "0, to rounding"
            readouts.append(Readout(f"relative gap between the two {sym.K}", write, gap=gap))
        return Caption(formula, _measured(timing) if timing else _counted(result), readouts)

    def portable(self) -> Self:
        return replace(self, timing=None)

    def after(self, event: Event) -> Self:
        match event:
            case Click("measure"):
                return replace(self, timing=measure(self.compute(), clock()))
            case Press(_, "degree", int(row)) | Select(_, "degree", int(row)):
                return self.with_settings(degree=row + 1) if 0 <= row < _DEGREE.maximum else self
        return self


def _counted(costs: Costs) -> str:
    if costs.degree == 1:
        return "At degree 1 the features are the inputs and a constant: there is nothing to save."
    ratio = costs.terms / costs.inputs
    times = amount(round(ratio)) if ratio >= 100 else number(ratio, 3)
    return (
        f"An entry of {sym.K} takes {amount(costs.terms)} multiplications with the features and "
        f"{costs.inputs:,} with the kernel: a ratio of {times}."
    )


def _measured(timing: Timing) -> str:
    ratio = timing.feature_seconds / timing.kernel_seconds
    verdict = "about as fast"
    if not 0.8 < ratio < 1.25:
        factor = number(significant(max(ratio, 1 / ratio), 2))
        verdict = f"{factor} times {'faster' if ratio > 1 else 'slower'}"
    return (
        f"The features took {duration(timing.building_seconds)} to build and "
        f"{duration(timing.product_seconds)} to multiply. The kernel took "
        f"{duration(timing.kernel_seconds)}: {verdict}."
    )
