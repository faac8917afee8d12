"""XORPanel's settings, and how its pictures and its working fit together."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from ...arrays import Floats
from ...kernels import Polynomial
from ...machines import BinaryFit
from ...notation import number
from ...parameters import Parameter, declarations, declare
from ...scene import Caption, Path, Plot, Table
from ...scene.axes import padded
from ...scene.shapes import rectangle
from ..base import Drawings, Event, PenaltyStudy, PointsStudy
from ..base.controls import ANGLE, Control, Menu
from ..base.model import ClassifierModel, result_of
from ..drawing import words
from ..drawing.surface import decision_plot, misclassified, points_plot
from ..equivalents import svc_code
from .space import MOST_WRITTEN, lifted_plot, point_numbers
from .working import STEPS, Working, listed

_CONSTANT = Parameter("c", "the constant in the kernel (x·y + c)²", 0, 4, minimum=0, maximum=1e12)
_STEP = Menu("Step", STEPS, "Which part of the calculation is written out", "view", True)


@dataclass(frozen=True, kw_only=True)
class XORStudy(PointsStudy[BinaryFit], PenaltyStudy[BinaryFit]):
    title: ClassVar[str] = "XOR, step by step"
    plot_names: ClassVar[tuple[str, ...]] = ("surface", "working", "lifted")
    vary: ClassVar[tuple[str, ...]] = ("step", "c")
    built_in: ClassVar[Mapping[str, str]] = {"xor": "XOR, four points"}

    dataset: str = declare("xor", declarations(PointsStudy)["dataset"])
    noise: float = declare(0.0, declarations(PointsStudy)["noise"])
    c: float = declare(0.0, _CONSTANT)
    step: str = declare("gram", _STEP)
    azimuth: float = declare(220.0, ANGLE)
    elevation: float = declare(20.0, ANGLE)

    @property
    def kernel(self) -> Polynomial:
        return Polynomial(2, self.c)

    @property
    def kernel_formula(self) -> str:
        return f"K(x, y) = {self.kernel.formula()}"

    def compute(self) -> BinaryFit:
        self.require_two_classes()
        self._require_two_features()
        fit = self.fitted(self.kernel, self.penalty)
        assert isinstance(fit, BinaryFit)
        return result_of(self, fit)

    def model(self, result: BinaryFit) -> ClassifierModel:
        return ClassifierModel.of(result, self.data, self.space)

    def drawings(self, result: BinaryFit) -> Drawings:
        def surface() -> Plot:
            plot = decision_plot(self.cloud, result, "Input space", self.selected, aspect=1)
            return self._annotated(plot)

        return {
            "surface": lambda: self.memo.get("surface", (result, self.selected), surface),
            "working": lambda: self._step(result)[1],
            "lifted": lambda: self._lifted_plot(result),
        }

    def sketches(self) -> Drawings:
        return {
            "surface": lambda: self._annotated(points_plot(self.cloud, self.selected, 1)),
            "lifted": lambda: self._lifted_plot(None),
        }

    def caption(self, result: BinaryFit) -> Caption:
        few = len(self.cloud) <= MOST_WRITTEN
        readouts = [
            ("multipliers λ", listed(result.multipliers)) if few else words.support_readout(result),
            ("bias w₀", number(result.bias)),
            ("dual objective", number(result.objective, 5)),
            ("margin 1/‖w‖", number(result.margin, 3)),
            (
                "misclassified",
                f"{misclassified(self.cloud, result).sum():,} of {len(self.cloud):,}",
            ),
        ]
        function = Working(result, self.c, None).function
        formula = f"{self.kernel_formula},   C = {number(self.penalty)},   f(x) = {function}"
        return words.fit_caption(result, formula, self._step(result)[0], readouts)

    def notes(self) -> list[str]:
        space = "Φ(x) = (x₁², √2·x₁x₂, x₂²): the 3-D picture is the whole feature space, to scale."
        if self.c:
            space = (
                "Φ(x) = (x₁², √2·x₁x₂, x₂², √(2c)·x₁, √(2c)·x₂, c). The 3-D picture is a shadow on "
                "axes u whose span holds w: distances to the plane are true, but those between "
                "images may shrink."
            )
        return [space, *super().notes()]

    def controls(self) -> list[Control]:
        unused = {"size", "noise"} | ({"dataset"} if self.own is None else set())
        own = [control for control in super().controls() if control.name not in unused]
        return sorted(own, key=lambda control: control.name != "c")

    def control_names(self) -> set[str]:
        return super().control_names() | {"dataset"}

    def after(self, event: Event) -> Self:
        if event.type == "orbit":
            return replace(self, azimuth=event.x % 360, elevation=min(max(event.y, -90), 90))
        return super().after(event)

    def sklearn_code(self) -> str | None:
        return svc_code(self.space, self.kernel, self.penalty)

    def _require_two_features(self) -> None:
        if len(self.space.axes) < 2:
            raise ValueError(
                "This example needs two features, and the data has one. LiftPanel lifts a single "
                "feature."
            )

    def _step(self, fit: BinaryFit) -> tuple[str, Table]:
        written: tuple[str, Table] = self.memo.get(
            "step",
            (fit, self.selected, self.step),
            getattr(Working(fit, self.c, self.selected), self.step),
        )
        return written

    def _square(self) -> Floats:
        """Two corners of the rectangle that the points filled before any edit."""
        points = (self.base.X - self.space.shift) / self.space.stretch
        return np.array([padded(column, 0) for column in points.T]).T.round(12)

    def _annotated(self, plot: Plot) -> Plot:
        layers = [*plot.layers, point_numbers(self.cloud.xy)]
        if not self.is_own:
            layers.insert(1, Path([rectangle((0, 1), (0, 1))], "muted", 0.8))
        return replace(plot, layers=layers)

    def _lifted_plot(self, fit: BinaryFit | None) -> Plot:
        self._require_two_features()
        angles = self.azimuth, self.elevation
        return lifted_plot(self.cloud, self._square(), self.c, fit, self.selected, angles)
