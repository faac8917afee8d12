"""NetworkPanel's settings, its query point and its words."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ...advice import Advice, Remedy, on_plot
from ...arrays import Floats
from ...notation import counted, number, significant, sym
from ...notation.typeset import coloured, equation, joined, typeset
from ...parameters import OptionalNumber, declare
from ...scene import Caption, Plot, Readout
from ...scene.axes import padded, round_step
from ..base import Drawings, KernelMenu, LabelledPoints, Penalty, Study
from ..base.controls import Control, adjusted
from ..base.events import Drag, Event, Pointer, Press
from ..base.settings import Named
from ..base.workspace import cached
from ..drawing import words
from ..drawing.surface import decision_plot, points_plot
from ..equivalents import svc_code
from .plots import Rows, network_plot, query_layers, shares_plot, usual_reach
from .signals import Signals

_ASPECT = 1.3
_TITLE = Advice("Input space", Remedy("drag the query", on_plot("surface")))
_QUERY_NAMES = ("query_x", "query_y")
_FIRST_PLACE = (0.4, 0.55)  # as shares of the space: a little off the centre of symmetric sets


_COORDINATE = OptionalNumber(
    "query", "where f is computed; you can also drag it on the plot", -2, 2
)


@dataclass(frozen=True, kw_only=True)
class NetworkStudy(Study[Signals]):
    """The machine as a network with one hidden unit for each support vector.

    The query is in the data's own units. Left as None, it starts near the middle.
    """

    title = "The machine as a network"
    plot_names = ("surface", "network", "shares")
    task_plots = ("surface", "network")
    vary = ("query_x", "kernel sliders")

    points: LabelledPoints = LabelledPoints(size=60, can_test=True, weights_zone="folded")
    menu: KernelMenu = KernelMenu()
    penalty: Penalty = Penalty()
    query_x: float | None = declare(None, _COORDINATE)
    query_y: float | None = declare(None, _COORDINATE)

    @property
    def query(self) -> Floats:
        """In the data's own units, with a coordinate for each feature."""
        place = []
        for axis, given in zip(self.points.space.axes, (self.query_x, self.query_y), strict=False):
            low, high, step = self._span(axis)
            first = step * round((low + _FIRST_PLACE[axis] * (high - low)) / step)
            place.append(significant(first, 15) if given is None else given)
        return np.array(place)

    def compute(self) -> Signals:
        fit = self.points.one_machine(self.menu.kernel, self.penalty.value)
        return Signals.of(fit, self.points.space.scaling.applied(self.query))

    def drawings(self, result: Signals) -> Drawings:
        cloud, selected, fit = self.points.cloud, self.points.selected, result.fit
        rows, printed = Rows.of(cloud, result, selected), result.for_printing()

        def surface() -> Plot:
            plot = cached(
                "surface",
                (fit, selected, cloud.framing),
                lambda: decision_plot(cloud, fit, _TITLE, selected, (), _ASPECT, True),
            )
            return replace(plot, layers=[*plot.layers, *query_layers(cloud, result, rows)])

        def shares() -> Plot:
            usual = cached("reach", fit, lambda: usual_reach(result))
            return shares_plot(cloud, printed, rows, selected, usual)

        return {
            "surface": surface,
            "network": lambda: network_plot(cloud, printed, rows, selected),
            "shares": shares,
        }

    def drawings_on_failure(self) -> Drawings:
        return {"surface": lambda: points_plot(self.points.cloud, self.points.selected, _ASPECT)}

    def caption(self, result: Signals) -> Caption:
        fit, cloud, output = result.fit, self.points.cloud, result.output
        answer = cloud.space.class_names[output > 0] if output else "a tie"
        evaluations = f"{{support_vectors:,}} of {sym.P} = {{points:,}}"
        counts = {"support_vectors": len(result.units), "points": len(cloud)}
        readouts = [
            Readout(f"output {sym.f}(x)", 4, output=output),
            Readout("answer", lambda _: answer, answer=int(np.sign(output))),
            Readout(f"bias {sym.w0}", 4, bias=fit.bias),
            Readout("kernel evaluations for one query", evaluations, **counts),
            words.accuracy_readout(cloud, fit),
            *words.tested_readouts(cloud, fit),
        ]
        activation = coloured("accent", f"{sym.K}(x, xᵢ)")
        network = typeset(f"{sym.f}(x) = Σ{sym.λ}ᵢ{sym.t}ᵢ # + {sym.w0}", activation)
        formula = joined([network, self.kernel_formula, equation(sym.C, fit.C)])
        return words.fit_caption(fit, formula, self._message(result.for_printing()), readouts)

    def controls(self) -> list[Control]:
        sliders: dict[str, object] = dict.fromkeys(_QUERY_NAMES)
        for axis, value in enumerate(self.query.tolist()):
            label, (low, high, _) = f"query {self.points.space.names[axis]}", self._span(axis)
            fields = {"label": label, "group": "view", "value": value, "low": low, "high": high}
            sliders[_QUERY_NAMES[axis]] = fields | {"zone": "folded"}  # it is dragged on the plot
        return adjusted(super().controls(), **sliders)

    def settled(self, before: Self, named: Named) -> Self:
        """A position means nothing among other features, so there the query starts afresh."""
        now, then = self.points, before.points
        same_data = now.dataset == then.dataset and (not now.is_own or now.own == then.own)
        if same_data and now.plotted_names == then.plotted_names:
            return self
        fresh: dict[str, Any] = {name: None for name in _QUERY_NAMES if name not in named}
        return replace(self, **fresh)

    def after(self, event: Event) -> Self:
        match event:
            case Drag("surface", "query"):
                return self._with_query_at(event)
            case Press("surface", "") if self.points.tool_of(event) == "move":
                return super().after(event)._with_query_at(event)
        return super().after(event)

    def sklearn_code(self) -> str | None:
        return svc_code(self.points, self.menu.kernel, self.penalty.value)

    def _span(self, axis: int) -> tuple[float, float, float]:
        """Round ends for a coordinate's slider, within the plot, and a round step."""
        space = self.points.space
        ends = padded(space.scaling.undone(space.extremes)[:, axis], 0.04)
        step = round_step((ends[1] - ends[0]) / 50)
        low, high = math.ceil(ends[0] / step) * step, math.floor(ends[1] / step) * step
        return significant(low, 15), significant(high, 15), step

    def _with_query_at(self, event: Pointer) -> Self:
        space, place = self.points.space, {}
        own = space.scaling.undone(space.placed(event.x, event.y))
        view = self.points.cloud.viewport(_ASPECT)
        for name, axis, shown in zip(_QUERY_NAMES, space.axes, (view.x, view.y), strict=False):
            # Finer than a pixel at any zoom, yet short enough to read in the slider's box.
            step = round_step((shown.high - shown.low) * space.scaling.stretch[axis] / 80)
            digits = 1 - math.floor(math.log10(min(step, self._span(axis)[2])))
            place[name] = round(float(own[axis]), digits)
        return self.with_settings(**place)

    def _message(self, signals: Signals) -> str:
        units, shares, row = signals.units, signals.shares, self.points.selected
        if row is not None and row not in units:
            return (
                f"Point {row + 1} has {sym.λ} = 0, so it has no unit: the network never "
                "consults it."
            )
        if row is not None:
            unit = int(np.searchsorted(units, row))
            return (
                f"The unit of point {row + 1} has the activation "
                f"{number(signals.activations[unit], 3)} and the weight "
                f"{number(signals.weights[unit], 3)}, so it adds {number(shares[unit], 3)} to "
                f"{sym.f}(x)."
            )
        output, total = number(signals.output, 3), float(np.abs(shares).sum())
        if total < 0.01 * abs(signals.fit.bias):
            return (
                f"The units add almost nothing here, so the bias alone decides: {sym.f}(x) = "
                f"{output}."
            )
        if not total:
            return "Every share is 0 here, and so is the bias: the machine has no opinion."
        if not signals.output:
            return (
                f"The shares and the bias cancel here: {sym.f}(x) = 0, so the machine has no "
                "opinion."
            )
        top = int(np.abs(shares).argmax())
        return (
            f"The shares of {counted(len(units), 'unit')} and the bias add up to {sym.f}(x) = "
            f"{output}. "
            f"Point {units[top] + 1} has the largest share, {number(shares[top], 3)}."
        )
