"""NetworkPanel's settings, its query point and its words."""

import math
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from ...advice import Advice, Remedy, on_plot
from ...arrays import Floats
from ...machines import BinaryFit
from ...notation import counted, number, percent, significant
from ...parameters import Parameter, declarations, declare
from ...scene import Caption, Plot
from ...scene.axes import padded, round_step
from ..base import Drawings, Event, KernelStudy, PenaltyStudy, PointsStudy
from ..base.controls import Control, State, slider
from ..base.model import ClassifierModel, result_of
from ..drawing import words
from ..drawing.surface import decision_plot, misclassified, points_plot
from ..equivalents import svc_code
from .plots import Rows, network_plot, query_layers, shares_plot, usual_reach
from .signals import Signals

_ASPECT = 1.1
_TITLE = Advice("Input space", Remedy("drag the query", on_plot("surface")))
_QUERY_NAMES = ("query_x", "query_y")
_POSITION = Parameter("query", "where f is computed; you can also drag it on the plot", -2, 2)
_COORDINATE = State(lambda name, value: None if value is None else _POSITION.check(name, value))
_FIRST_PLACE = (0.4, 0.55)  # as shares of the space: a little off the centre of symmetric sets


@dataclass(frozen=True, kw_only=True)
class NetworkStudy(PointsStudy[Signals], KernelStudy[Signals], PenaltyStudy[Signals]):
    """The query is in the data's own units. Left as None, it starts near the middle."""

    title: ClassVar[str] = "The machine as a network"
    plot_names: ClassVar[tuple[str, ...]] = ("surface", "network", "shares")
    vary: ClassVar[tuple[str, ...]] = ("query_x", "kernel sliders")

    size: int = declare(60, declarations(PointsStudy)["size"])
    query_x: float | None = declare(None, _COORDINATE)
    query_y: float | None = declare(None, _COORDINATE)

    @property
    def query(self) -> Floats:
        """In the data's own units, with a coordinate for each feature."""
        place = []
        for axis, given in zip(self.space.axes, (self.query_x, self.query_y), strict=False):
            low, high, step = self._span(axis)
            first = step * round((low + _FIRST_PLACE[axis] * (high - low)) / step)
            place.append(significant(first, 15) if given is None else given)
        return np.array(place)

    def compute(self) -> Signals:
        self.require_two_classes()
        fit = self.fitted(self.kernel, self.penalty)
        assert isinstance(fit, BinaryFit)
        query = (self.query - self.space.shift) / self.space.stretch
        return Signals.of(result_of(self, fit), query)

    def model(self, result: Signals) -> ClassifierModel:
        return ClassifierModel.of(result.fit, self.data, self.space)

    def drawings(self, result: Signals) -> Drawings:
        cloud, selected, fit = self.cloud, self.selected, result.fit
        rows = Rows.of(cloud, result, selected)

        def surface() -> Plot:
            plot = self.memo.get(
                "surface",
                (fit, selected),
                lambda: decision_plot(cloud, fit, _TITLE, selected, (), _ASPECT, True),
            )
            return replace(plot, layers=[*plot.layers, *query_layers(cloud, result, rows)])

        def shares() -> Plot:
            usual = self.memo.get("reach", fit, lambda: usual_reach(result))
            return shares_plot(cloud, result.for_printing(), rows, selected, usual)

        return {
            "surface": surface,
            "network": lambda: network_plot(cloud, result.for_printing(), rows, selected),
            "shares": shares,
        }

    def sketches(self) -> Drawings:
        return {"surface": lambda: points_plot(self.cloud, self.selected, _ASPECT)}

    def caption(self, result: Signals) -> Caption:
        fit, count = result.fit, len(self.cloud)
        readouts = [
            ("output f(x)", number(result.output)),
            ("answer", self.space.class_names[result.output > 0] if result.output else "a tie"),
            ("bias w₀", number(fit.bias)),
            ("kernel evaluations for one query", f"{len(result.units):,} of P = {count:,}"),
            ("training accuracy", percent(1 - misclassified(self.cloud, fit).mean())),
        ]
        formula = (
            f"f(x) = Σλᵢtᵢ K(x, xᵢ) + w₀,   {self.kernel_formula},   C = {number(self.penalty)}"
        )
        return words.fit_caption(fit, formula, self._message(result.for_printing()), readouts)

    def controls(self) -> list[Control]:
        sliders = []
        for name, value in zip(_QUERY_NAMES, self.query.tolist(), strict=False):
            spec = self.parameter(name)
            assert isinstance(spec, Parameter)
            sliders.append(slider(name, spec, value, "view"))
        return [*super().controls(), *sliders]

    def control_names(self) -> set[str]:
        return super().control_names() | {*_QUERY_NAMES}

    def parameter(self, name: str) -> object:
        if name not in _QUERY_NAMES:
            return super().parameter(name)
        axis = min(_QUERY_NAMES.index(name), len(self.space.axes) - 1)
        low, high, _ = self._span(axis)
        return replace(_POSITION, symbol=f"query {self.space.names[axis]}", low=low, high=high)

    def settled(self, before: Self, named: frozenset[str]) -> Self:
        return super().settled(before, named)._query_kept_from(before, named)

    def restored(self, earlier: Self) -> Self:
        return super().restored(earlier)._query_kept_from(self, frozenset())

    def after(self, event: Event) -> Self:
        if event.plot != "surface":
            return super().after(event)
        if event.type == "drag" and event.group == "query":
            return self._with_query_at(event)
        study = super().after(event)
        on_nothing = (
            event.type == "press" and not event.group and (event.tool or self.tool) == "move"
        )
        return study._with_query_at(event) if on_nothing else study

    def sklearn_code(self) -> str | None:
        return svc_code(self.space, self.kernel, self.penalty)

    def _span(self, axis: int) -> tuple[float, float, float]:
        """Round ends for a coordinate's slider, within the plot, and a round step."""
        space = self.space
        ends = padded(space.extremes[:, axis] * space.stretch[axis] + space.shift[axis], 0.04)
        step = round_step((ends[1] - ends[0]) / 50)
        low, high = math.ceil(ends[0] / step) * step, math.floor(ends[1] / step) * step
        return significant(low, 15), significant(high, 15), step

    def _with_query_at(self, event: Event) -> Self:
        space, place = self.space, {}
        own = space.placed(event.x, event.y) * space.stretch + space.shift
        for name, axis in zip(_QUERY_NAMES, space.axes, strict=False):
            # Finer than a pixel, yet short enough to read in the slider's box.
            place[name] = round(float(own[axis]), 1 - math.floor(math.log10(self._span(axis)[2])))
        return self.with_settings(**place)

    def _query_kept_from(self, before: Self, named: frozenset[str]) -> Self:
        """A position means nothing among other features, so there the query starts afresh."""
        same_data = self.dataset == before.dataset and (not self.is_own or self.own == before.own)
        if same_data and self.plotted_names == before.plotted_names:
            return self
        fresh: dict[str, Any] = {name: None for name in _QUERY_NAMES if name not in named}
        return replace(self, **fresh)

    def _message(self, signals: Signals) -> str:
        units, shares, row = signals.units, signals.shares, self.selected
        if row is not None and row not in units:
            return f"Point {row + 1} has λ = 0, so it has no unit: the network never consults it."
        if row is not None:
            unit = int(np.searchsorted(units, row))
            return (
                f"The unit of point {row + 1} has the activation "
                f"{number(signals.activations[unit], 3)} and the weight "
                f"{number(signals.weights[unit], 3)}, so it adds {number(shares[unit], 3)} to f(x)."
            )
        output, total = number(signals.output, 3), float(np.abs(shares).sum())
        if total < 0.01 * abs(signals.fit.bias):
            return f"The units add almost nothing here, so the bias alone decides: f(x) = {output}."
        if not total:
            return "Every share is 0 here, and so is the bias: the machine has no opinion."
        if not signals.output:
            return "The shares and the bias cancel here: f(x) = 0, so the machine has no opinion."
        top = int(np.abs(shares).argmax())
        return (
            f"The shares of {counted(len(units), 'unit')} and the bias add up to f(x) = {output}. "
            f"Point {units[top] + 1} has the largest share, {number(shares[top], 3)}."
        )
