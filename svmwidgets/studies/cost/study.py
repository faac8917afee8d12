"""The settings of the cost panel, and what it says."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from ...notation import number, significant
from ...parameters import Parameter, declare
from ...scene import Caption
from ..base import Drawings, Event, Study
from ..base.controls import Button, Control
from .counts import Costs, Timing, amount, duration, memory
from .plots import cost_table, growth_plot, timing_plot
from .timing import measure

_INPUTS = Parameter("N", "number of inputs of each point", 1, 1000, "integer", 1, 1e6)
_SIZE = Parameter("P", "number of points", 10, 2000, "integer", 1, 1e9)
_DEGREE = Parameter("D", "degree of the polynomial", 1, 10, "integer", 1, 30)
_MEASURE = Button("measure", "Time both", "Fill the Gram matrix both ways on this machine", "edit")


@dataclass(frozen=True, kw_only=True)
class CostStudy(Study[Costs]):
    title: ClassVar[str] = "The cost of explicit features"
    plot_names: ClassVar[tuple[str, ...]] = ("growth", "table", "timing")
    vary: ClassVar[tuple[str, ...]] = ("inputs", "degree")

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
        formula = (
            f"terms = C(N + D, D) = C({self.inputs + self.degree}, {self.degree}) = {terms},   "
            f"estimate Nᴰ/D! = {amount(result.estimated_terms, 1e15)}"
        )
        readouts = [
            ("pairs, P(P + 1)/2", amount(result.pairs, 1e12)),
            ("multiplications with features", amount(result.with_features, 1e12)),
            ("with the kernel", amount(result.with_kernel, 1e12)),
            ("memory for the features", memory(result.feature_bytes)),
        ]
        if timing := result.timing:
            gap = number(timing.gap, 2) if timing.gap > result.rounding else "0, to rounding"
            readouts.append(("relative gap between the two K", gap))
        return Caption(formula, _measured(timing) if timing else _counted(result), readouts)

    def controls(self) -> list[Control]:
        return [*super().controls(), _MEASURE]

    def after(self, event: Event) -> Self:
        if event.type == _MEASURE.name:
            return replace(self, timing=measure(self.compute(), self.memo.progress))
        on_degree = event.type in ("press", "select") and event.group == "degree"
        if on_degree and event.id is not None and 0 <= event.id < _DEGREE.maximum:
            return self.with_settings(degree=event.id + 1)
        return self


def _counted(costs: Costs) -> str:
    if costs.degree == 1:
        return "At degree 1 the features are the inputs and a constant: there is nothing to save."
    ratio = costs.terms / costs.inputs
    times = amount(round(ratio)) if ratio >= 100 else number(ratio, 3)
    return (
        f"An entry of K takes {amount(costs.terms)} multiplications with the features and "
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
