"""LiftPanel's settings and words."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...kernels import Linear
from ...machines import BinaryFit
from ...machines.noise import above
from ...notation import counted, listed, number, subscript, sym
from ...notation.typeset import coloured, equation, joined, typeset
from ...parameters import Parameter, declare
from ...scene import Caption, Link, Plot, Readout, Table
from ..base import Camera, Drawings, LabelledPoints, Penalty, Study
from ..base.controls import Control, adjusted
from ..base.declarations import Menu
from ..base.workspace import cached
from ..drawing import words
from ..drawing.features import feature_weights, live_sum
from ..drawing.surface import decision_plot, misclassified, points_plot
from ..equivalents import svc_code
from .lifting import Bowl, Lifting, Powers, Saddle
from .plots import ASPECT, crossings, curve_plot, surface_plot

_BEND = Parameter("bend", "factor on the new features: 0 is no lift", 0, 1, minimum=0, maximum=1)
_DEGREE = Parameter("D", "highest power of x", 1, 8, "integer", 1, 20)
_SHAPE = Menu("Height", {"bowl": "Bowl ‖x‖²", "saddle": "Saddle x₁x₂"}, "The third feature")
_MOST_WRITTEN = 4
_MOST_LISTED = 12


@dataclass(frozen=True, kw_only=True)
class LiftStudy(Study[BinaryFit]):
    """Data lifted into more dimensions, where a straight cut separates it.

    One feature is lifted to its powers up to `degree`, and two onto the surface `shape`.
    """

    title = "Lifting into a feature space"
    plot_names = ("surface", "lifted", "weights")
    vary = ("bend",)

    # Powers of a feature far from the origin, or far from size 1, make a useless picture.
    points: LabelledPoints = LabelledPoints(
        dataset="band", size=40, noise=0.05, near_origin=True, can_test=True, weights_zone="folded"
    )
    bend: float = declare(1.0, _BEND)
    degree: int = declare(2, _DEGREE)
    shape: str = declare("bowl", _SHAPE)
    penalty: Penalty = Penalty(C=1000.0)
    camera: Camera = Camera()

    @property
    def inputs(self) -> int:
        return len(self.points.space.axes)

    @property
    def lifting(self) -> Lifting:
        if self.inputs == 1:
            return Powers(self.bend, self.degree)
        return Bowl(self.bend) if self.shape == "bowl" else Saddle(self.bend)

    @property
    def kernel_formula(self) -> str:
        names = self.lifting.names(self.inputs)
        shown = names if len(names) <= _MOST_WRITTEN else [*names[:2], "…", names[-1]]
        return typeset(f"#(x) = ({', '.join(shown)})", coloured("accent", sym.Φ))

    def compute(self) -> BinaryFit:
        return self.points.one_machine(self.lifting, self.penalty.value)

    def drawings(self, result: BinaryFit) -> Drawings:
        cloud, selected = self.points.cloud, self.points.selected
        surface = partial(decision_plot, cloud, result, "Input space", selected, aspect=ASPECT)
        return {
            "surface": lambda: cached("surface", (result, selected, cloud.framing), surface),
            "lifted": lambda: self._lifted_plot(result),
            "weights": lambda: self._weights_table(result),
        }

    def drawings_on_failure(self) -> Drawings:
        return {
            "surface": lambda: points_plot(self.points.cloud, self.points.selected, ASPECT),
            "lifted": lambda: self._lifted_plot(None),
        }

    def caption(self, result: BinaryFit) -> Caption:
        lifting, clauses = self.lifting, [self.kernel_formula]
        if len(lifting.terms()) <= _MOST_WRITTEN:
            plain = feature_weights(result, lifting.features) * lifting.factors(self.inputs)
            terms = [*zip(plain.tolist(), lifting.terms(), strict=True), (result.bias, "")]
            function = coloured("accent" if self.inputs == 1 else "", f"{sym.f}(x)")
            clauses.append(typeset("# = #", function, live_sum(terms)))
        cloud, weights = self.points.cloud, len(lifting.terms()) + 1
        readouts = [
            Readout("primal unknowns", f"{{weights}} weights, with {sym.w0}", weights=weights),
            Readout("dual unknowns", lambda count: counted(count, "multiplier"), points=len(cloud)),
            words.support_readout(result),
            words.margin_readout(result.margin, "margin in feature space"),
            words.accuracy_readout(cloud, result),
            *words.tested_readouts(cloud, result),
        ]
        formula = joined([*clauses, equation(sym.C, self.penalty.value)])
        return words.fit_caption(result, formula, self._message(result), readouts)

    def notes(self) -> list[str]:
        notes = super().notes()
        if self.inputs == 1 and self.degree > 2:
            notes.append(
                f"The feature space has {self.degree} dimensions. The side view is its shadow on a "
                f"plane that holds {sym.w}: sides of the line and distances from it are kept."
            )
        if self.points.standardise:
            notes.append("It is the standardised features that are lifted.")
        return notes

    def controls(self) -> list[Control]:
        return adjusted(super().controls(), degree=self.inputs == 1, shape=self.inputs == 2)

    def sklearn_code(self) -> str | None:
        lifting = f"X = np.column_stack([X, {self.bend!r} * {self.lifting.added_code()}])"
        return svc_code(self.points, Linear(), self.penalty.value, lifting)

    def _lifted_plot(self, fit: BinaryFit | None) -> Plot:
        lifted = self.points, self.lifting, fit
        return curve_plot(*lifted) if self.inputs == 1 else surface_plot(*lifted, self.camera)

    def _weights_table(self, fit: BinaryFit) -> Table:
        """The primal has a weight for each feature, and the dual a multiplier for each point."""
        names = ["constant", *self.lifting.names(self.inputs)]
        weights = [fit.bias, *feature_weights(fit, self.lifting.features).tolist()]
        rows = [
            (sym.w + subscript(index) if index else sym.w0, name, number(weight, 3))
            for index, (name, weight) in enumerate(zip(names, weights, strict=True))
        ]
        support = fit.support[:_MOST_LISTED]
        ids = np.concatenate([np.full(len(rows), -1), support])
        rows += [
            (words.multiplier_name(row), f"point {row + 1}", number(fit.multipliers[row], 3))
            for row in support.tolist()
        ]
        if unlisted := len(fit.support) - len(support):
            rows.append((sym.λ, f"{unlisted:,} more", "> 0"))
        if spare := len(fit.X) - len(fit.support):
            rows.append((sym.λ, counted(spare, "other"), "0"))
        link = Link(np.pad(ids, (0, len(rows) - len(ids)), constant_values=-1))
        marked = np.flatnonzero(ids == self.points.selected).tolist()
        return Table("Primal and dual", ("", "belongs to", "value"), rows, 0.62, link, marked)

    def _message(self, fit: BinaryFit) -> str:
        wrong = int(misclassified(self.points.cloud, fit).sum())
        errors = words.share_of(wrong, len(self.points.cloud), "point", "is", "are") + " wrong"
        outcome = errors if wrong else "every point is right"
        if self.bend == 0 or len(self.lifting.terms()) == 1:
            cut = "cut the axis only once" if self.inputs == 1 else "draw only a straight line"
            return f"Nothing is lifted, so the machine can {cut}: {outcome}."
        if math.isinf(fit.margin):
            return f"No flat cut of these features beats a constant, so {sym.w} = 0: {outcome}."
        if self.inputs == 2:
            return f"A plane cuts the {self.shape}, and that cut is the boundary: {outcome}."
        space = self.points.space
        cuts, unit = (
            space.scaling.undone(crossings(self.points.cloud, fit)),
            space.scaling.stretch[0],
        )
        # They are interpolated on the plot's grid, which cannot tell a place this near from 0.
        cuts = above(2e-4 * np.ptp(space.extremes) * unit, cuts)
        reach = np.abs(cuts).max(initial=0) / (space.length * unit)
        places = [number(cut, 3 + int(math.log10(max(reach, 1)))) for cut in cuts.tolist()]
        flat = "A straight line" if self.degree == 2 else "A flat hyperplane"
        if not places:
            return f"{flat} is fitted, but it misses the curve in this view: {outcome}."
        where = listed(places, len(places))
        return f"{flat} cuts the bent axis at {space.names[0]} = {where}: {outcome}."
