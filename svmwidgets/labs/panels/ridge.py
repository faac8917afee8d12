"""A curve whose weights and bias come from a student's kernel ridge regression."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...advice import Advice, Remedy
from ...arrays import Floats
from ...kernels import Gaussian
from ...notation import number, sym
from ...notation.typeset import coloured, typeset
from ...parameters import RIDGE, declare
from ...scene import Caption, Layer, Link, Path, Plot, Points, Readout
from ...scene.axes import linear_axis
from ...scene.shapes import horizontal, segments, xy
from ...studies.base import Drawings
from ...studies.drawing.marks import marker_size, selection_ring
from ...studies.regression.series import Series
from ...studies.student import several
from ..kernel_labs import kernel_ridge
from .base import YOURS, LabStudy, compared

_ASPECT = 1.6
_WIDTH = replace(Gaussian().parameters()["sigma"][0], low=0.2, high=10)


class Ridged(NamedTuple):
    """The student's a and w₀, and f at the samples by those and by ours."""

    a: Floats
    bias: float
    values: Floats
    our_values: Floats


@dataclass(frozen=True, kw_only=True)
class RidgeLabStudy(LabStudy[Ridged]):
    """Kernel ridge regression, solved by your function."""

    title = "Your kernel ridge at work"
    plot_names = ("fits", "weights")
    sliders = ("sigma", "ridge")
    vary = ("ridge",)

    series: Series = Series(
        dataset="ripple", size=30, noise=0.25, outliers=0.0, editable_plots=("fits",)
    )
    sigma: float = declare(2.0, _WIDTH)
    ridge: float = declare(0.1, replace(RIDGE, low=1e-4))

    def compute(self) -> Ridged:
        X, y = self.series.data
        if not len(X):
            raise ValueError(Advice("There are no points to fit.", Remedy("add some", "tool")))
        gram = Gaussian(self.sigma)(X)
        a, bias = several(self.code(gram, y, self.ridge), (y.shape, ()))
        our_a, our_bias = kernel_ridge(gram, y, self.ridge)
        return Ridged(a, float(bias), gram @ a + bias, gram @ our_a + our_bias)

    def drawings(self, result: Ridged) -> Drawings:
        return {"fits": lambda: self._curve(result), "weights": lambda: self._weights(result.a)}

    def drawings_on_failure(self) -> Drawings:
        return {"fits": lambda: self._samples("No fit", [])}

    def notes(self) -> list[str]:
        return super().notes() if self.series.is_own else []

    def caption(self, result: Ridged) -> Caption:
        formula = typeset(
            f"{sym.f}(x) = Σ#{sym.K}(x, xᵢ) + #", coloured(YOURS, "aᵢ"), coloured(YOURS, sym.w0)
        )
        story = "Your function gives the bias, and the weight of the bump around each sample."
        error = np.sqrt(np.mean((result.values - self.series.data.y) ** 2))
        readouts = [
            Readout(f"your {sym.w0}", 4, your_bias=result.bias),
            Readout("your training RMSE", 3, your_training_rmse=error),
        ]
        return compared(formula, story, readouts, result.values, result.our_values)

    def _curve(self, result: Ridged) -> Plot:
        x = self.series.viewport(_ASPECT).x
        across = np.linspace(x.low, x.high, 400)
        curve = Gaussian(self.sigma)(across[:, None], self.series.data.X) @ result.a + result.bias
        lines: list[Layer] = [
            Path([horizontal(result.bias, x)], YOURS, 1.2, "dashed", label=f"your {sym.w0}"),
            Path([xy(across, curve)], YOURS, 2.6, label=f"your {sym.f}"),
        ]
        return self._samples("Your fit", lines)

    def _samples(self, title: str, lines: list[Layer]) -> Plot:
        X, y = self.series.data
        places, link = xy(X[:, 0], y), Link(np.arange(len(y)), draggable=True)
        dots = Points(places, size=0.7 * marker_size(len(y)), label="sample", link=link)
        layers = [*lines, dots, selection_ring(places, self.series.selected)]
        return self.series.viewport(_ASPECT).plot(title, layers, f"{title}, of {len(y):,} samples.")

    def _weights(self, a: Floats) -> Plot:
        x, tops = self.series.viewport(_ASPECT).x, xy(self.series.data.X[:, 0], a)
        reach = 1.05 * 2 ** np.ceil(np.log2(np.abs(a).max(initial=1e-3)))  # in steps, to hold still
        link = Link(np.arange(len(a)), values={"a": a})
        layers: list[Layer] = [
            Path([horizontal(0, x)], "muted", 1),
            Path(segments(tops * [1, 0], tops), YOURS, 1.4),
            Points(tops, YOURS, size=3, label="your a", link=link),
            selection_ring(tops, self.series.selected),
        ]
        summary = f"The largest weight has the size {number(np.abs(a).max(), 3)}."
        y = linear_axis(-reach, reach, "a")
        return Plot("Your weights", x, y, layers, summary, 1.1, "press")
