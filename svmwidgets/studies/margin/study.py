"""Which straight line leaves the widest margin, and what does slack cost?"""

import math
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from ...advice import Advice, Remedy, on_plot
from ...arrays import Floats
from ...kernels import Linear
from ...machines import BinaryFit, NotSeparableError
from ...machines.remedies import SOFT_MARGIN
from ...notation import counted, number, percent, signed, subscript
from ...parameters import PENALTY, declarations, declare
from ...scene import Caption, Plot
from ...scene.shapes import xy
from ..base import Cloud, Drawings, Event, PenaltyStudy, PointsStudy
from ..base.controls import Menu, State, optional_numbers
from ..base.model import ClassifierModel, result_of
from ..drawing import words
from ..drawing.surface import misclassified, points_plot
from ..equivalents import svc_code
from .plots import HANDLE, Window, objectives_plot, street_plot
from .street import Street, optimal_street, optimal_weights, street_through
from .tables import distance_table, kind_of, kkt_table

_SHOW = Menu(
    "Show",
    {"optimum": "Optimum", "line": "Your line", "both": "Both"},
    "Place a line of your own, then compare it with the optimum",
    buttons=True,
)
_ROLES = {
    "outside": "it lies outside the margin, and has no part in w",
    "touching": "it touches the margin, yet carries no weight",
    "free": "a free support vector, exactly on its margin",
    "bounded": "a bounded support vector, pushing as hard as C allows",
    "violating": "the solver stopped before giving it a weight",
}


def _check_line(name: str, value: Any) -> tuple[float, ...] | None:
    line: tuple[float, ...] | None = optional_numbers(4).check(name, value)
    if line and line[:2] == line[2:]:
        raise ValueError(f"{name} is (x, y, x, y) of two different places, not {value!r}.")
    if line and max(map(abs, line)) > 1e150:
        raise ValueError(f"{name} is too far away. Give two places near the data.")
    return line


@dataclass(frozen=True, kw_only=True)
class MarginStudy(PointsStudy[BinaryFit], PenaltyStudy[BinaryFit]):
    """`line` is (x, y, x, y) of the two handles, in the data's own units.

    With one feature the boundary is a threshold, and only the first number counts.
    """

    title: ClassVar[str] = "Margins and slack"
    plot_names: ClassVar[tuple[str, ...]] = ("surface", "objectives", "table")
    vary: ClassVar[tuple[str, ...]] = ("C", "show")

    dataset: str = declare("overlapping_blobs", declarations(PointsStudy)["dataset"])
    size: int = declare(20, declarations(PointsStudy)["size"])
    noise: float = declare(0.55, declarations(PointsStudy)["noise"])
    seed: int = declare(5, declarations(PointsStudy)["seed"])
    C: float = declare(1.0, PENALTY)
    show: str = declare("optimum", _SHOW)
    line: tuple[float, ...] | None = declare(None, State(_check_line))

    def compute(self) -> BinaryFit:
        self.require_two_classes()
        try:
            fit = self.fitted(Linear(), self.penalty)
        except NotSeparableError:
            cause = (
                "No hard margin exists: these classes are not separable by a straight line, so "
                "the dual is unbounded."
            )
            moving = Remedy("move the points", on_plot("surface"))
            raise NotSeparableError(Advice(cause, SOFT_MARGIN, moving)) from None
        assert isinstance(fit, BinaryFit)
        return result_of(self, fit)

    def model(self, result: BinaryFit) -> ClassifierModel:
        return ClassifierModel.of(result, self.data, self.space)

    def drawings(self, result: BinaryFit) -> Drawings:
        cloud, selected = self.cloud, self.selected
        best, own = optimal_street(cloud, result), self._own_street()
        optimum = None if self.show == "line" else (result, best)
        placed = (self._ends(), own) if own else None
        return {
            "surface": lambda: street_plot(cloud, selected, optimum, placed),
            "objectives": lambda: objectives_plot(result, best, own),
            "table": lambda: (
                distance_table(cloud, own, selected, self.hard_margin)
                if own and not optimum
                else kkt_table(cloud, result, selected)
            ),
        }

    def sketches(self) -> Drawings:
        def surface() -> Plot:
            if own := self._own_street():
                return street_plot(self.cloud, self.selected, None, (self._ends(), own))
            return points_plot(self.cloud, self.selected)

        return {"surface": surface}

    def caption(self, result: BinaryFit) -> Caption:
        own, readouts = self._own_street(), []
        if own:
            margin = number(own.margin, 3) if math.isfinite(own.cost) else "none"
            readouts += [("your margin", margin), ("your primal", number(own.cost, 5))]
        if own and self.show == "line":
            readouts.append(("misclassified", f"{own.errors:,}"))
            formula = "Minimise ½‖w‖²" + (
                " with every t·f ≥ 1" if self.hard_margin else f" + {number(self.C)}·Σξ"
            )
            return words.fit_caption(result, formula, self._verdict(own, result), readouts)
        readouts.append(("margin 1/‖w‖", number(result.margin, 3)))
        if not own:
            readouts += [
                ("width 2/‖w‖", number(2 * result.margin, 3)),
                ("½‖w‖²", number(result.w_norm_squared / 2)),
                ("total slack Σξ", number(result.slacks.sum())),
            ]
        readouts += [
            ("primal", number(result.primal_objective, 5)),
            ("dual", number(result.objective, 5)),
            words.support_readout(result),
        ]
        message = self._selection(result) or (
            self._verdict(own, result) if own else _what_is_happening(self.cloud, result)
        )
        return words.fit_caption(result, _formula(result), message, readouts)

    def sklearn_code(self) -> str | None:
        return svc_code(self.space, Linear(), self.penalty)

    @property
    def undo_fields(self) -> tuple[str, ...]:
        return *super().undo_fields, "line"

    def with_settings(self, **changes: Any) -> Self:
        if changes.get("line") is not None and self.show == "optimum":
            changes.setdefault("show", "both")
        return super().with_settings(**changes)

    def settled(self, before: Self, named: frozenset[str]) -> Self:
        study = super().settled(before, named)
        # The line stays under the size and noise sliders; on other axes it would be out of view.
        moved = self.dataset != before.dataset or (self.is_own and self.source != before.source)
        return replace(study, line=None) if moved and "line" not in named else study

    def after(self, event: Event) -> Self:
        if event.group != HANDLE:
            return super().after(event)
        if event.type != "drag" or event.id not in (0, 1) or self.show == "optimum":
            return self
        ends = self._ends()
        ends[event.id] = event.x, event.y
        if len(self.space.axes) == 1:
            ends[:, 0] = event.x
        if (np.abs(ends[1] - ends[0]) < 0.01 * Window(self.cloud).size).all():
            return self  # handles on top of each other give no direction
        shift, stretch = self._units()
        return replace(self, line=_check_line("line", (ends * stretch + shift).ravel().tolist()))

    def _units(self) -> tuple[Floats, Floats]:
        space, axes = self.space, list(self.space.axes)
        return np.append(space.shift[axes], 0)[:2], np.append(space.stretch[axes], 1)[:2]

    def _ends(self) -> Floats:
        """The handles on the plot."""
        ends = Window(self.cloud).at(xy([0.46, 0.58], [0.15, 0.85]))
        if self.line:
            shift, stretch = self._units()
            given = (np.reshape(self.line, (2, 2)) - shift) / stretch
            ends = given if len(self.space.axes) == 1 or np.ptp(given, axis=0).any() else ends
        return xy(ends[0, 0], [-0.6, 0.6]) if len(self.space.axes) == 1 else ends

    def _own_street(self) -> Street | None:
        if self.show == "optimum" or len(self.space.classes) > 2 or not len(self.cloud):
            return None
        return street_through(self.cloud, self._ends(), self.penalty)

    def _verdict(self, own: Street, fit: BinaryFit) -> str:
        if math.isinf(own.cost):
            cause = (
                f"Your line leaves {counted(own.errors, 'point')} on the wrong side or on the "
                "line, so it has no hard margin."
            )
            return Advice(cause, Remedy("drag a handle", on_plot("surface")))
        # The dual, since a huge C turns the solver's last digits into a cost in the primal.
        excess = own.cost / (fit.objective or 1) - 1
        if excess < 5e-4:
            return "Your line is as good as the optimum, to a twentieth of a percent."
        if self.hard_margin:
            return (
                f"Your line separates the classes with a margin of {number(own.margin, 3)}, "
                f"which is {percent(own.margin / fit.margin)} of the widest possible."
            )
        more = f"{percent(excess)} more than" if excess < 1 else f"{number(excess + 1, 3)} times"
        return f"With its best ‖w‖, your line costs {number(own.cost)}: {more} the optimum."

    def _selection(self, fit: BinaryFit) -> str | None:
        if (row := self.selected) is None:
            return None
        return (
            f"Point {row + 1} has λ = {number(fit.multipliers[row], 3)}, t·f = "
            f"{number(fit.targets[row] * fit.values[row], 3)} and ξ = "
            f"{number(fit.slacks[row], 3)}: {_ROLES[kind_of(fit, row)]}."
        )


def _formula(fit: BinaryFit) -> str:
    weights = optimal_weights(fit)
    terms = [
        f"{(signed if axis else number)(weight, 3)}·x{subscript(axis + 1) * (len(weights) > 1)}"
        for axis, weight in enumerate(weights)
    ]
    return f"f(x) = w·x + w₀ = {' '.join(terms)} {signed(fit.bias, 3)},   C = {number(fit.C)}"


def _what_is_happening(cloud: Cloud, fit: BinaryFit) -> str:
    if math.isinf(fit.margin):
        return "No straight line beats a constant here: w = 0, so there is no boundary or margin."
    paying = int(np.count_nonzero(fit.slacks))
    if not paying:
        return (
            f"No point is inside the margin, and no line leaves a wider one. It rests on "
            f"{len(fit.support):,} of the {len(fit.X):,} points: the support vectors."
        )
    errors = words.misclassified_among(int(misclassified(cloud, fit).sum()), paying)
    return (
        f"A margin of {number(fit.margin, 3)} is worth the slack of {counted(paying, 'point')} at "
        f"C = {number(fit.C)}; {errors} (ξ ≥ 1)."
    )
