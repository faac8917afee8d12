"""LiftPanel's settings and words."""

import math
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from ...kernels import Linear
from ...machines import BinaryFit
from ...machines.noise import above
from ...notation import counted, number, percent, subscript
from ...parameters import Parameter, declarations, declare
from ...scene import Caption, Plot, Table
from ..base import Drawings, Event, PenaltyStudy, PointsStudy
from ..base.controls import ANGLE, Control, Menu
from ..base.model import ClassifierModel, result_of
from ..drawing import words
from ..drawing.features import feature_weights, written_sum
from ..drawing.surface import decision_plot, misclassified, points_plot
from ..equivalents import svc_code
from .lifting import Bowl, Lifting, Powers, Saddle
from .plots import ASPECT, crossings, curve_plot, surface_plot

_BEND = Parameter("bend", "factor on the new features: 0 is no lift", 0, 1, minimum=0, maximum=1)
_DEGREE = Parameter("D", "highest power of x", 1, 8, "integer", 1, 20)
_SHAPE = Menu("Height", {"bowl": "Bowl ‖x‖²", "saddle": "Saddle x₁x₂"}, "The third feature")
_MOST_WRITTEN = 4


@dataclass(frozen=True, kw_only=True)
class LiftStudy(PointsStudy[BinaryFit], PenaltyStudy[BinaryFit]):
    """One feature is lifted to its powers up to `degree`, and two onto the surface `shape`."""

    title: ClassVar[str] = "Lifting into a feature space"
    plot_names: ClassVar[tuple[str, ...]] = ("surface", "lifted", "weights")
    vary: ClassVar[tuple[str, ...]] = ("bend",)

    dataset: str = declare("band", declarations(PointsStudy)["dataset"])
    size: int = declare(40, declarations(PointsStudy)["size"])
    noise: float = declare(0.05, declarations(PointsStudy)["noise"])
    C: float = declare(1000.0, declarations(PenaltyStudy)["C"])
    bend: float = declare(1.0, _BEND)
    degree: int = declare(2, _DEGREE)
    shape: str = declare("bowl", _SHAPE)
    azimuth: float = declare(-60.0, ANGLE)
    elevation: float = declare(14.0, ANGLE)

    @property
    def inputs(self) -> int:
        return len(self.space.axes)

    @property
    def lifting(self) -> Lifting:
        if self.inputs == 1:
            return Powers(self.bend, self.degree)
        return Bowl(self.bend) if self.shape == "bowl" else Saddle(self.bend)

    @property
    def kernel_formula(self) -> str:
        names = self.lifting.names(self.inputs)
        shown = names if len(names) <= _MOST_WRITTEN else [*names[:2], "…", names[-1]]
        return f"Φ(x) = ({', '.join(shown)})"

    def compute(self) -> BinaryFit:
        self.require_two_classes()
        fit = self.fitted(self.lifting, self.penalty)
        assert isinstance(fit, BinaryFit)
        return result_of(self, fit)

    def model(self, result: BinaryFit) -> ClassifierModel:
        return ClassifierModel.of(result, self.data, self.space)

    def drawings(self, result: BinaryFit) -> Drawings:
        def surface() -> Plot:
            return decision_plot(self.cloud, result, "Input space", self.selected, aspect=ASPECT)

        return {
            "surface": lambda: self.memo.get("surface", (result, self.selected), surface),
            "lifted": lambda: self._lifted_plot(result),
            "weights": lambda: self._weights_table(result),
        }

    def sketches(self) -> Drawings:
        return {
            "surface": lambda: points_plot(self.cloud, self.selected, ASPECT),
            "lifted": lambda: self._lifted_plot(None),
        }

    def caption(self, result: BinaryFit) -> Caption:
        lifting, formula = self.lifting, self.kernel_formula
        if len(lifting.terms()) <= _MOST_WRITTEN:
            plain = feature_weights(result, lifting.features) * lifting.factors(self.inputs)
            terms = [*zip(plain.tolist(), lifting.terms(), strict=True), (result.bias, "")]
            formula += f",   f(x) = {written_sum(terms, 3)}"
        readouts = [
            ("primal unknowns", f"{len(lifting.terms()) + 1} weights, with w₀"),
            ("dual unknowns", counted(len(self.cloud), "multiplier")),
            words.support_readout(result),
            ("margin in feature space", number(result.margin, 3)),
            ("training accuracy", percent(1 - misclassified(self.cloud, result).mean())),
        ]
        formula += f",   C = {number(self.penalty)}"
        return words.fit_caption(result, formula, self._message(result), readouts)

    def notes(self) -> list[str]:
        notes = super().notes()
        if self.inputs == 1 and self.degree > 2:
            notes.append(
                f"The feature space has {self.degree} dimensions. The side view is its shadow on a "
                "plane that holds w: sides of the line and distances from it are kept."
            )
        if self.standardise:
            notes.append("It is the standardised features that are lifted.")
        return notes

    def controls(self) -> list[Control]:
        unused = "shape" if self.inputs == 1 else "degree"
        lift = [c for c in super().controls() if c.name != unused]
        return sorted(lift, key=lambda control: control.name in ("C", "hard_margin"))

    def after(self, event: Event) -> Self:
        if event.type == "orbit":
            return replace(self, azimuth=event.x % 360, elevation=min(max(event.y, -90), 90))
        return super().after(event)

    def sklearn_code(self) -> str | None:
        lifting = f"X = np.column_stack([X, {self.bend!r} * {self.lifting.added_code()}])"
        return svc_code(self.space, Linear(), self.penalty, lifting)

    def _wants_standardising(self) -> bool:
        """Powers of a feature far from the origin, or far from size 1, make a useless picture."""
        reach = float(np.abs(self.base.X).max(initial=1e-300))
        return super()._wants_standardising() or (len(self.base) > 0 and not 0.2 <= reach <= 10)

    def _lifted_plot(self, fit: BinaryFit | None) -> Plot:
        if self.inputs == 1:
            return curve_plot(self.cloud, self.lifting, fit, self.selected)
        angles = self.azimuth, self.elevation
        return surface_plot(self.cloud, self.lifting, fit, self.selected, angles)

    def _weights_table(self, fit: BinaryFit) -> Table:
        names = ["1", *self.lifting.names(self.inputs)]
        weights = [fit.bias, *feature_weights(fit, self.lifting.features).tolist()]
        rows = [
            (f"w{subscript(index)}", name, number(weight, 3))
            for index, (name, weight) in enumerate(zip(names, weights, strict=True))
        ]
        return Table(f"{len(rows)} primal weights", ("", "feature", "value"), rows, 0.45)

    def _message(self, fit: BinaryFit) -> str:
        wrong = int(misclassified(self.cloud, fit).sum())
        errors = words.share_of(wrong, len(self.cloud), "point", "is", "are") + " wrong"
        outcome = errors if wrong else "every point is right"
        if self.bend == 0 or len(self.lifting.terms()) == 1:
            cut = "cut the axis only once" if self.inputs == 1 else "draw only a straight line"
            return f"Nothing is lifted, so the machine can {cut}: {outcome}."
        if math.isinf(fit.margin):
            return f"No flat cut of these features beats a constant, so w = 0: {outcome}."
        if self.inputs == 2:
            return f"A plane cuts the {self.shape}, and that cut is the boundary: {outcome}."
        cuts = crossings(self.cloud, fit) * self.space.stretch[0] + self.space.shift[0]
        # They are interpolated on the plot's grid, which cannot tell a place this near from 0.
        cuts = above(2e-4 * np.ptp(self.space.extremes) * self.space.stretch[0], cuts)
        reach = np.abs(cuts).max(initial=0) / (self.space.length * self.space.stretch[0])
        places = [number(cut, 3 + int(math.log10(max(reach, 1)))) for cut in cuts.tolist()]
        flat = "A straight line" if self.degree == 2 else "A flat hyperplane"
        if not places:
            return f"{flat} is fitted, but it misses the curve in this view: {outcome}."
        where = " and ".join(filter(None, [", ".join(places[:-1]), places[-1]]))
        return f"{flat} cuts the bent axis at {self.space.names[0]} = {where}: {outcome}."
