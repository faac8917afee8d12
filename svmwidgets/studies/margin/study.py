"""Which straight line leaves the widest margin, and what does slack cost?"""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ...advice import Advice, Remedy, on_plot
from ...arrays import Floats
from ...datasets.dataset import default_feature_names
from ...kernels import Linear
from ...machines import BinaryFit, NotSeparableError
from ...machines.candidate import Candidate
from ...machines.remedies import SOFT_MARGIN
from ...notation import counted, number, percent, reworded, sym
from ...notation.typeset import coloured, equation, joined, live, live_term, typeset
from ...parameters import Parameter, declare
from ...scene import Caption, Plot, Readout, Table
from ...scene.shapes import xy
from ..base import Cloud, Drawings, LabelledPoints, Penalty, Study
from ..base.declarations import Menu, State
from ..base.events import Drag, Event, OnPlot
from ..base.settings import Named
from ..drawing import words
from ..drawing.candidate import candidate_notes, candidate_readouts, candidate_table, verdict
from ..drawing.surface import misclassified, points_plot
from ..equivalents import svc_code
from ..multipliers import MULTIPLIERS, Multipliers, candidate_for, carried
from .plots import HANDLE, Window, objectives_plot, street_plot
from .street import Street, optimal_street, optimal_weights, street_through
from .tables import distance_table, kind_of, kkt_table

_SHOW = Menu(
    "Show",
    {"optimum": "Optimum", "line": "Your line", "both": "Both"},
    "Place a line of your own, then compare it with the optimum",
    buttons=True,
)
_LINE = (
    "your line, as (x, y, x, y) of its two handles in the data's own units; with one feature only "
    "the first number counts"
)
_ROLES = {
    "outside": "it lies outside the margin, and has no part in w",
    "touching": "it touches the margin, yet carries no weight",
    "free": "a free support vector, exactly on its margin",
    "bounded": "a bounded support vector, pushing as hard as C allows",
    "violating": "the solver stopped before giving it a weight",
}


def _check_line(name: str, value: Any) -> tuple[float, ...] | None:
    if value is None:
        return None
    if np.shape(value) != (4,):
        raise ValueError(f"{name} must be 4 numbers, not {value!r}.")
    line = tuple(Parameter(name, "", -1, 1).check(name, part) for part in value)
    if line[:2] == line[2:]:
        raise ValueError(f"{name} is (x, y, x, y) of two different places, not {value!r}.")
    if max(map(abs, line)) > 1e150:
        raise ValueError(f"{name} is too far away. Give two places near the data.")
    return line


@dataclass(frozen=True, kw_only=True)
class MarginStudy(Study[BinaryFit]):
    """The linear machine: w, the margin, the slacks, and the primal against the dual."""

    title = "Margins and slack"
    plot_names = ("surface", "objectives", "table")
    vary = ("C", "show")
    undoable = ("line", "multipliers")

    points: LabelledPoints = LabelledPoints(
        dataset="overlapping_blobs",
        size=20,
        noise=0.55,
        seed=5,
        can_test=True,
        weights_zone="folded",
    )
    penalty: Penalty = Penalty(C=1.0)
    show: str = declare("optimum", _SHOW)
    line: tuple[float, ...] | None = declare(None, State(_check_line, _LINE))
    multipliers: Multipliers | None = declare(None, MULTIPLIERS)

    def compute(self) -> BinaryFit:
        try:
            return self.points.one_machine(Linear(), self.penalty.value)
        except NotSeparableError:
            cause = (
                "No hard margin exists: these classes are not separable by a straight line, so "
                "the dual is unbounded."
            )
            moving = Remedy("move the points", on_plot("surface"))
            raise NotSeparableError(Advice(cause, SOFT_MARGIN, moving)) from None

    def drawings(self, result: BinaryFit) -> Drawings:
        cloud, selected = self.points.cloud, self.points.selected
        best, own = optimal_street(cloud, result), self._own_street()
        optimum = None if self.show == "line" else (result, best)
        placed = (self._ends(), own) if own else None
        theirs = self._theirs(result)

        def table() -> Table:
            if theirs:
                return candidate_table(cloud, theirs, result, selected)
            if own and not optimum:
                return distance_table(cloud, own, selected, self.penalty.hard_margin)
            return kkt_table(cloud, result, selected)

        return {
            "surface": lambda: street_plot(cloud, selected, optimum, placed, theirs),
            "objectives": lambda: objectives_plot(result, best, own, theirs),
            "table": table,
        }

    def drawings_on_failure(self) -> Drawings:
        def surface() -> Plot:
            if own := self._own_street():
                return street_plot(
                    self.points.cloud, self.points.selected, None, (self._ends(), own)
                )
            return points_plot(self.points.cloud, self.points.selected)

        return {"surface": surface}

    def caption(self, result: BinaryFit) -> Caption:
        own, readouts = self._own_street(), []
        if own:
            margin = own.margin if math.isfinite(own.cost) else math.nan
            readouts += [
                Readout("your margin", _margin_text, your_margin=margin),
                Readout("your primal", 5, your_primal=own.cost),
            ]
        if own and self.show == "line":
            readouts.append(Readout("misclassified", "{misclassified:,}", misclassified=own.errors))
            slack = coloured("alert", sym.ξ)
            slack = typeset("`weight`·#", slack) if self.points.weighting else slack
            price = (
                typeset(f" `with every` {sym.t}·{sym.f} ≥ 1")
                if self.penalty.hard_margin
                else typeset(" + #·Σ#", live(self.penalty.C, room=5.5), slack)
            )
            formula = typeset(f"`Minimise` ½‖{sym.w}‖²#", price)
            return words.fit_caption(result, formula, self._verdict(own, result), readouts)
        if theirs := self._theirs(result):
            readouts += candidate_readouts(theirs)
        readouts.append(words.margin_readout(result.margin))
        if not (own or theirs):
            readouts += [
                Readout(f"width 2/‖{sym.w}‖", 3, width=2 * result.margin),
                Readout(f"½‖{sym.w}‖²", 4, half_w_norm_squared=result.w_norm_squared / 2),
                Readout(f"total slack Σ{sym.ξ}", 4, total_slack=result.slacks.sum()),
            ]
        readouts += [
            Readout("primal", 5, primal=result.primal_objective),
            Readout("dual", 5, dual=result.objective),
            words.support_readout(result),
            *words.tested_readouts(self.points.cloud, result),
        ]
        if theirs and not result.cautions:
            judged, is_well = verdict(theirs, result)
            return Caption(_formula(result), judged, readouts, "plain" if is_well else "warning")
        message = self._selection(result) or (
            self._verdict(own, result) if own else _what_is_happening(self.points.cloud, result)
        )
        return words.fit_caption(result, _formula(result), message, readouts)

    def sklearn_code(self) -> str | None:
        return svc_code(self.points, Linear(), self.penalty.value)

    def notes(self) -> list[str]:
        return super().notes() + candidate_notes(self.points) * (self.multipliers is not None)

    def settled(self, before: Self, named: Named) -> Self:
        return carried(self._with_line_settled(before, named), before, named)

    def _with_line_settled(self, before: Self, named: Named) -> Self:
        if named.get("line") is not None and "show" not in named and self.show == "optimum":
            return replace(self, show="both")
        # The line stays under the size and noise sliders; on other axes it would be out of view.
        now, then = self.points, before.points
        moved = now.dataset != then.dataset or (now.is_own and now.recipe != then.recipe)
        return replace(self, line=None) if moved and "line" not in named else self

    def after(self, event: Event) -> Self:
        if not (isinstance(event, OnPlot) and event.group == HANDLE):
            return carried(super().after(event), self, {})
        if not isinstance(event, Drag) or event.id not in (0, 1) or self.show == "optimum":
            return self
        ends = self._ends()
        ends[event.id] = event.x, event.y
        if len(self.points.space.axes) == 1:
            ends[:, 0] = event.x
        if (np.abs(ends[1] - ends[0]) < 0.01 * Window(self.points.cloud).size).all():
            return self  # handles on top of each other give no direction
        return replace(
            self, line=_check_line("line", self.points.space.scaling.undone(ends).ravel())
        )

    def _theirs(self, fit: BinaryFit) -> Candidate | None:
        """Like the optimum, they are hidden while only the student's line is on show."""
        given = None if self.show == "line" else self.multipliers
        return candidate_for(self.points, Linear(), fit, given)

    def _ends(self) -> Floats:
        """The handles on the plot."""
        ends = Window(self.points.cloud.unzoomed).at(xy([0.46, 0.58], [0.15, 0.85]))
        is_threshold = len(self.points.space.axes) == 1
        if self.line:
            given = self.points.space.scaling.applied(np.reshape(self.line, (2, 2)))
            ends = given if is_threshold or np.ptp(given, axis=0).any() else ends
        return xy(ends[0, 0], [-0.6, 0.6]) if is_threshold else ends

    def _own_street(self) -> Street | None:
        if (
            self.show == "optimum"
            or len(self.points.space.classes) > 2
            or not len(self.points.cloud)
        ):
            return None
        cloud = self.points.cloud
        return street_through(cloud, self._ends(), self.penalty.value, self.points.weights(cloud))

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
        if self.penalty.hard_margin:
            return (
                f"Your line separates the classes with a margin of {number(own.margin, 3)}, "
                f"which is {percent(own.margin / fit.margin)} of the widest possible."
            )
        more = f"{percent(excess)} more than" if excess < 1 else f"{number(excess + 1, 3)} times"
        return f"With its best ‖{sym.w}‖, your line costs {number(own.cost)}: {more} the optimum."

    def _selection(self, fit: BinaryFit) -> str | None:
        if (row := self.points.selected) is None:
            return None
        return (
            f"Point {row + 1} has {sym.λ} = {number(fit.multipliers[row], 3)}, {sym.t}·{sym.f} = "
            f"{number(fit.targets[row] * fit.values[row], 3)} and {sym.ξ} = "
            f"{number(fit.slacks[row], 3)}: {reworded(_ROLES[kind_of(fit, row)])}."
        )


def _margin_text(margin: float) -> str:
    return "none" if math.isnan(margin) else number(margin, 3)


def _formula(fit: BinaryFit) -> str:
    weights = optimal_weights(fit)
    terms = [
        typeset(f"#·{name}", live_term(weight, 3, 5.5) if axis else live(weight, 3, 7))
        for axis, (weight, name) in enumerate(
            zip(weights, default_feature_names(len(weights)), strict=True)
        )
    ]
    line = joined([*terms, live_term(fit.bias, 3, 5.5)], "")
    return joined([typeset(f"{sym.f}(x) = {sym.w}·x + {sym.w0} = #", line), equation(sym.C, fit.C)])


def _what_is_happening(cloud: Cloud, fit: BinaryFit) -> str:
    if math.isinf(fit.margin):
        return (
            f"No straight line beats a constant here: {sym.w} = 0, so there is no boundary or "
            "margin."
        )
    paying = int(np.count_nonzero(fit.slacks))
    if not paying:
        return (
            f"No point is inside the margin, and no line leaves a wider one. It rests on "
            f"{len(fit.support):,} of the {len(fit.X):,} points: the support vectors."
        )
    errors = words.misclassified_among(int(misclassified(cloud, fit).sum()), paying)
    return (
        f"A margin of {number(fit.margin, 3)} is worth the slack of {counted(paying, 'point')} at "
        f"{sym.C} = {number(fit.C)}; {errors} ({sym.ξ} ≥ 1)."
    )
