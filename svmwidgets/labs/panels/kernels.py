"""Machines that are trained on a student's Gram matrix, and on a student's features."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from ...arrays import Floats
from ...kernels import Custom, Polynomial
from ...machines import BinaryFit
from ...notation import counted, number, subscript, sym
from ...scene import Caption, Path, Plot, Readout
from ...scene.axes import count_axis, linear_axis
from ...scene.shapes import bars, horizontal
from ...studies.base import Drawings, KernelMenu, LabelledPoints
from ...studies.base.settings import Named
from ...studies.base.workspace import cached
from ...studies.drawing import words
from ...studies.drawing.matrix import matrix_plot, matrix_rows
from ...studies.student import numbers
from ..kernel_labs import features_by
from .base import YOURS, ClassifierLabStudy, compared, grid_places


class Trained(NamedTuple):
    """`fit` knows no kernel but the student's, and `gram` is that on the training points."""

    fit: BinaryFit
    gram: Floats


@dataclass(frozen=True, kw_only=True)
class _KernelLabStudy(ClassifierLabStudy[Trained]):
    def between(self, X: Floats, Z: Floats) -> Floats:
        """The kernel's values, by way of the student's function."""
        raise NotImplementedError

    def compute(self) -> Trained:
        X, key = self.points.cloud.X, (self.function, self.menu.kernel)
        self.points.require_two_classes()
        gram = self.between(X, X) if len(X) else np.empty((0, 0))
        kernel = cached("their kernel", key, lambda: Custom(self.between))
        return Trained(self.points.one_machine(kernel, self.penalty.value), gram)

    def settled(self, before: Self, named: Named) -> Self:
        slider, kernel = self.sliders[0], before.menu.kernel
        _, value = self.menu.kernel.parameters().get(slider, kernel.parameters()[slider])
        if self.menu.kernel != kernel.with_values(**{slider: value}):
            raise ValueError(f"Your function is this panel's kernel, so only {slider} can change.")
        return self

    def _surface(self, title: str, fit: BinaryFit) -> Plot:
        places, rows = grid_places(self.points.cloud), fit.support
        values = np.full(len(places), fit.bias)
        if len(rows):
            values += self.between(places, fit.X[rows]) @ fit.coef[rows]
        return self.surface(title, fit, values)

    def _matrix(self, title: str, gram: Floats) -> Plot:
        cloud, selected = self.points.cloud, self.points.selected
        rows = matrix_rows(cloud, selected)
        return matrix_plot(cloud, rows, gram[np.ix_(rows, rows)], title, selected=selected)

    def _caption(self, result: Trained, story: str, *readouts: Readout) -> Caption:
        fit, ours = result.fit, self.menu.kernel(result.fit.X)
        shown = [*readouts, words.support_readout(fit)]
        caption = compared(self.menu.formula, story, shown, result.gram, ours)
        if fit.cautions and caption.tone == "plain":
            return replace(caption, message=str(fit.cautions[-1]), tone="warning")
        return caption


@dataclass(frozen=True, kw_only=True)
class GramLabStudy(_KernelLabStudy):
    """A machine whose every kernel value comes from your function."""

    title = "Your Gram matrix at work"
    plot_names = ("surface", "gram")

    def between(self, X: Floats, Z: Floats) -> Floats:
        sigma = self.menu.kernel.parameters()["sigma"][1]
        return numbers(self.code(X, Z, sigma), (len(X), len(Z)))

    def drawings(self, result: Trained) -> Drawings:
        return {
            "surface": lambda: self._surface("The machine on your kernel", result.fit),
            "gram": lambda: self._matrix("Your Gram matrix", result.gram),
        }

    def caption(self, result: Trained) -> Caption:
        story = "Your function fills the matrix that the solver trains on, and shades the plane."
        return self._caption(result, story)


@dataclass(frozen=True, kw_only=True)
class FeatureLabStudy(_KernelLabStudy):
    """A linear machine on your features."""

    title = "Your feature map at work"
    plot_names = ("surface", "weights", "gram")
    sliders = ("c", "C")
    vary = ("c",)

    points: LabelledPoints = LabelledPoints(dataset="circles", size=30, noise=0.1)
    menu: KernelMenu = KernelMenu(kernel=Polynomial(2, 1.0), names=("polynomial",))

    def between(self, X: Floats, Z: Floats) -> Floats:
        features = self._features(X)
        return features @ self._features(Z, features.shape[1]).T

    def drawings(self, result: Trained) -> Drawings:
        return {
            "surface": lambda: self._surface("Linear in your features", result.fit),
            "weights": lambda: _weights_plot(result.fit.coef @ self._features(result.fit.X)),
            "gram": lambda: self._matrix("Your features' dot products", result.gram),
        }

    def caption(self, result: Trained) -> Caption:
        count = self._features(result.fit.X).shape[1]
        story = (
            f"The machine sees only your {counted(count, 'feature')}. Its boundary is flat among "
            "them, and a conic here."
        )
        return self._caption(result, story, Readout("your features", "{features}", features=count))

    def _features(self, X: Floats, width: int | None = None) -> Floats:
        return features_by(self.code, X, self.menu.kernel.parameters()["c"][1], width)


def _weights_plot(w: Floats) -> Plot:
    reach = max(4.0, 2 ** np.ceil(np.log2(np.abs(w).max(initial=1))))  # in steps, to hold still
    x = count_axis(0.4, len(w) + 0.6, "your feature", 8)
    layers = [
        Path([horizontal(0, x)], "muted", 1),
        Path(bars(np.arange(1, len(w) + 1), w), YOURS, 0, fill=0.8, label="weight"),
    ]
    summary = ", ".join(f"{sym.w}{subscript(k)} = {number(v, 3)}" for k, v in enumerate(w, 1))
    y = linear_axis(-1.05 * reach, 1.05 * reach, sym.w)
    return Plot(f"{sym.w} = Σ{sym.λ}{sym.t}{sym.Φ}(x)", x, y, layers, summary + ".", 0.8)
