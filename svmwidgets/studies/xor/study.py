"""XORPanel's settings, and how its pictures and its working fit together."""

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats
from ...kernels import Polynomial
from ...machines import BinaryFit
from ...notation import sym
from ...notation.typeset import equation, joined, typeset
from ...parameters import Parameter, declare
from ...scene import Caption, Path, Plot, Readout, Table
from ...scene.axes import padded
from ...scene.shapes import rectangle
from ..base import Camera, Drawings, LabelledPoints, Penalty, Study
from ..base.controls import Control, adjusted
from ..base.declarations import Menu
from ..base.kernel_menu import kernel_equation
from ..base.workspace import cached
from ..drawing import words
from ..drawing.features import live_sum
from ..drawing.surface import decision_plot, misclassified, points_plot
from ..equivalents import svc_code
from .space import MOST_WRITTEN, lifted_plot, point_numbers
from .working import STEPS, Working, listed

_CONSTANT = Parameter("c", "the constant in the kernel (x·y + c)²", 0, 4, minimum=0, maximum=1e12)
_STEP = Menu("Step", STEPS, "Which part of the calculation is written out", "view", True)


@dataclass(frozen=True, kw_only=True)
class XORStudy(Study[BinaryFit]):
    """The XOR problem, worked step by step."""

    title = "XOR, step by step"
    plot_names = ("surface", "working", "lifted")
    vary = ("step", "c")

    points: LabelledPoints = LabelledPoints(
        dataset="xor", noise=0.0, built_in={"xor": "XOR, four points"}, can_test=True
    )
    c: float = declare(0.0, _CONSTANT)
    penalty: Penalty = Penalty()
    step: str = declare("gram", _STEP)
    camera: Camera = Camera(azimuth=220.0, elevation=20.0)

    @property
    def kernel(self) -> Polynomial:
        return Polynomial(2, self.c)

    @property
    def kernel_formula(self) -> str:
        return kernel_equation(self.kernel)

    def compute(self) -> BinaryFit:
        self.points.require_two_classes()
        self._require_two_features()
        return self.points.one_machine(self.kernel, self.penalty.value)

    def drawings(self, result: BinaryFit) -> Drawings:
        cloud, selected = self.points.cloud, self.points.selected

        def surface() -> Plot:
            return self._annotated(decision_plot(cloud, result, "Input space", selected))

        return {
            "surface": lambda: cached("surface", (result, selected, cloud.framing), surface),
            "working": lambda: self._step(result)[1],
            "lifted": lambda: self._lifted_plot(result),
        }

    def drawings_on_failure(self) -> Drawings:
        return {
            "surface": lambda: self._annotated(
                points_plot(self.points.cloud, self.points.selected)
            ),
            "lifted": lambda: self._lifted_plot(None),
        }

    def caption(self, result: BinaryFit) -> Caption:
        cloud, first = self.points.cloud, words.support_readout(result)
        if len(cloud) <= MOST_WRITTEN:
            each = {f"multiplier_{row + 1}": value for row, value in enumerate(result.multipliers)}
            first = Readout(
                f"multipliers {sym.λ}", lambda *values: listed(np.array(values)), **each
            )
        wrong = {"misclassified": misclassified(cloud, result).sum(), "points": len(cloud)}
        readouts = [
            first,
            Readout(f"bias {sym.w0}", 4, bias=result.bias),
            Readout("dual objective", 5, dual=result.objective),
            words.margin_readout(result.margin),
            Readout("misclassified", "{misclassified:,} of {points:,}", **wrong),
            *words.tested_readouts(cloud, result),
        ]
        function = typeset(f"{sym.f}(x) = #", live_sum(Working(result, self.c, None).terms, 4))
        formula = joined([self.kernel_formula, equation(sym.C, self.penalty.value), function])
        return words.fit_caption(result, formula, self._step(result)[0], readouts)

    def notes(self) -> list[str]:
        Φ, c = sym.Φ, sym.c
        space = (
            f"{Φ}(x) = (x₁², √2·x₁x₂, x₂²): the 3-D picture is the whole feature space, to scale."
        )
        if self.c:
            space = (
                f"{Φ}(x) = (x₁², √2·x₁x₂, x₂², √(2{c})·x₁, √(2{c})·x₂, {c}). The 3-D picture is a "
                f"shadow on axes u whose span holds {sym.w}: distances to the plane are true, but "
                "those between images may shrink."
            )
        return [space, *super().notes()]

    def controls(self) -> list[Control]:
        has_choice = self.points.own is not None
        return adjusted(super().controls(), dataset=has_choice, size=False, noise=False)

    def sklearn_code(self) -> str | None:
        return svc_code(self.points, self.kernel, self.penalty.value)

    def _require_two_features(self) -> None:
        if len(self.points.space.axes) < 2:
            raise ValueError(
                "This example needs two features, and the data has one. LiftPanel lifts a single "
                "feature."
            )

    def _step(self, fit: BinaryFit) -> tuple[str, Plot | Table]:
        written: tuple[str, Plot | Table] = cached(
            "step",
            (fit, self.points.selected, self.step),
            getattr(Working(fit, self.c, self.points.selected), self.step),
        )
        return written

    def _square(self) -> Floats:
        """Two corners of the rectangle that the points filled before any edit."""
        points = self.points.space.scaling.applied(self.points.base.X)
        return np.array([padded(column, 0) for column in points.T]).T.round(12)

    def _annotated(self, plot: Plot) -> Plot:
        layers = [*plot.layers, point_numbers(self.points.cloud.xy)]
        if not self.points.is_own:
            layers.insert(1, Path([rectangle((0, 1), (0, 1))], "muted", 0.8, label="unit square"))
        return replace(plot, layers=layers)

    def _lifted_plot(self, fit: BinaryFit | None) -> Plot:
        self._require_two_features()
        return lifted_plot(self.points, self._square(), self.c, fit, self.camera)
