"""GramPanel's settings, its matrix, and the words about it."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...advice import Advice, Remedy, on_plot
from ...arrays import Floats, Indices
from ...kernels import Gaussian
from ...machines.noise import above
from ...notation import number, sym
from ...parameters import declare
from ...scene import Caption, Plot, Readout
from ...solver.curvature import centred
from ..base import Drawings, KernelMenu, LabelledPoints, Study
from ..base.declarations import Menu
from ..base.events import Event, Press
from ..base.gamma import width_is
from ..base.workspace import cached
from ..drawing.matrix import matrix_plot, matrix_rows
from ..drawing.rounding import centring_floor, entry_floors
from ..drawing.surface import points_plot
from .plots import profile_plot, similarity_plot

_MATRICES = {"gram": "K", "signed": "Signed", "centred": "Centred"}
_ADDING = "tool", on_plot("surface")
_ALIKE = 0.05  # entries this near, as a share of the diagonal, look the same


@dataclass(frozen=True, eq=False)
class GramResult:
    """`gram` is K, and `matrix` the one on show. Entry (i, j) is of the data's rows[i], rows[j].

    `matrix` has 0 wherever an entry is only rounding error.
    """

    rows: Indices
    gram: Floats
    matrix: Floats


@dataclass(frozen=True, kw_only=True)
class GramStudy(Study[GramResult]):
    """A kernel's profile around a point, and the matrix that it makes."""

    title = "The kernel and its Gram matrix"
    plot_names = ("surface", "profile", "matrix")
    vary = ("kernel sliders", "matrix")

    points: LabelledPoints = LabelledPoints(size=8, sizes=(2, 200), can_fit_all_features=True)
    menu: KernelMenu = KernelMenu(kernel=Gaussian(1.0))
    matrix: str = declare(
        "gram", Menu("Matrix", _MATRICES, "K, with the dual's signs, or centred", "view", True)
    )

    @property
    def centre(self) -> int:
        """The point around which the kernel is drawn."""
        return self.points.selected or 0

    def compute(self) -> GramResult:
        cloud, kernel = self.points.cloud, self.menu.kernel
        if not len(cloud):
            raise ValueError(
                Advice("There are no points, so there is no matrix.", Remedy("add some", *_ADDING))
            )
        if self.matrix == "signed" and (count := len(self.points.space.classes)) > 2:
            raise ValueError(
                Advice(
                    f"The signs {sym.t}ᵢ{sym.t}ⱼ need two classes, and the data has {count}.",
                    Remedy("show K or the centred matrix", "matrix"),
                    Remedy("use data with two classes"),
                )
            )
        rows = np.sort(matrix_rows(cloud, self.centre))
        gram = cached("gram", (cloud, kernel, rows.tolist()), lambda: kernel(cloud.X[rows]))
        matrix = centred(gram) if self.matrix == "centred" else gram
        if self.matrix == "signed":
            matrix = np.outer(cloud.targets[rows], cloud.targets[rows]) * gram
        return GramResult(rows, gram, above(self._floors(gram), matrix))

    def drawings(self, result: GramResult) -> Drawings:
        around = self.points.cloud, self.menu.kernel, self.centre
        return {
            "surface": lambda: cached(
                "surface", (around, self.points.framing), lambda: similarity_plot(*around)
            ),
            "profile": lambda: cached(
                "profile", around, lambda: profile_plot(*around, result.gram)
            ),
            "matrix": lambda: self._matrix_plot(result),
        }

    def drawings_on_failure(self) -> Drawings:
        return {
            "surface": lambda: replace(
                points_plot(self.points.cloud, self.points.selected), title="Points"
            )
        }

    def caption(self, result: GramResult) -> Caption:
        matrix, codes = result.matrix, self.points.cloud.codes[result.rows]
        same, apart = codes[:, None] == codes, ~np.eye(len(codes), dtype=bool)
        floors = self._floors(result.gram)
        within = same & apart
        readouts = [
            _extent("diagonal", "diagonal", matrix.diagonal()),
            _extent("off the diagonal", "off_diagonal", matrix[apart]),
            Readout("mean, same class", 3, mean_same_class=_mean(matrix[within], floors[within])),
            Readout(
                "mean, different classes",
                3,
                mean_different_classes=_mean(matrix[~same], floors[~same]),
            ),
        ]
        return Caption(self.kernel_formula, self._sentence(result), readouts)

    def after(self, event: Event) -> Self:
        study = super().after(event)
        is_miss = study.points.selected is None and study.points.edits is self.points.edits
        return self if is_miss and isinstance(event, Press) else study  # it always needs a centre

    def _floors(self, gram: Floats) -> Floats:
        if self.matrix == "centred":
            return np.full_like(gram, centring_floor(self.menu.kernel, gram))
        return entry_floors(self.menu.kernel, gram.diagonal(), gram.diagonal())

    def _matrix_plot(self, result: GramResult) -> Plot:
        rows = self.points.cloud.by_class(result.rows)
        order = np.searchsorted(result.rows, rows)
        values = result.matrix[np.ix_(order, order)]
        return matrix_plot(self.points.cloud, rows, values, *self._headings, self.centre)

    @property
    def _headings(self) -> tuple[str, str]:
        """The matrix's title, and its name in the key."""
        return {
            "gram": ("Gram matrix", sym.K),
            "signed": ("Signed matrix", f"{sym.t}ᵢ{sym.t}ⱼ{sym.K}"),
            "centred": ("Centred matrix", f"H{sym.K}H"),
        }[self.matrix]

    def _sentence(self, result: GramResult) -> str:
        if self.matrix == "signed":
            dual = f"Σ{sym.λ}ᵢ − ½ΣΣ{sym.λ}ᵢ{sym.λ}ⱼ·{sym.t}ᵢ{sym.t}ⱼ{sym.K}ᵢⱼ"
            return f"Entries between the classes change sign: the dual is {dual}."
        if self.matrix == "centred" and not result.matrix.any():
            return "Centring leaves nothing beyond rounding, so a classifier can learn nothing."
        if self.matrix == "centred":
            return (
                "Every row and column now sums to zero. The classifier needs only this part "
                f"of {sym.K}."
            )
        gram, point = result.matrix, self.centre + 1
        if len(gram) == 1:
            return Advice(
                f"One point gives one entry, {sym.K}(x, x).",
                Remedy("add a second point to compare it with", *_ADDING),
            )
        kernel = self.menu.kernel
        level, is_bump = gram[0, 0], "sigma" in kernel.parameters()
        if level > 0 and np.abs(gram - level * np.eye(len(gram))).max() < _ALIKE * level:
            cause = f"{width_is(kernel, is_narrow=True)} that each" if is_bump else "Each"
            shape = "the identity" if level == 1 else "a multiple of the identity"
            return f"{cause} point resembles only itself: {sym.K} is nearly {shape}."
        if np.ptp(gram) <= _ALIKE * abs(level):
            cause = f"{width_is(kernel, is_narrow=False)} that all" if is_bump else "All"
            shape = "all ones" if level == 1 else "constant"
            return f"{cause} the points look alike: {sym.K} is nearly {shape}."
        own = result.rows == self.centre
        others, values = result.rows[~own], gram[own][0, ~own]
        if np.ptp(values) <= 2 * self._floors(result.gram)[own].max():
            rest = "the other" if len(others) == 1 else "each of the others"
            value = number(values[0], 2)
            return f"The outlined row compares point {point} with {rest}: {sym.K} is {value}."
        return (
            f"The outlined row compares point {point} with the others: {sym.K} is largest "
            f"for point {others[values.argmax()] + 1} ({number(values.max(), 2)}) and smallest "
            f"for point {others[values.argmin()] + 1} ({number(values.min(), 2)})."
        )


def _extent(label: str, name: str, values: Floats) -> Readout:
    def write(*ends: float) -> str:
        return " to ".join(dict.fromkeys(number(end, 3) for end in ends))

    low, high = (values.min(), values.max()) if values.size else (None, None)
    return Readout(label, write, **{f"{name}_min": low, f"{name}_max": high})


def _mean(values: Floats, floors: Floats) -> float | None:
    return float(above(floors.mean(), (values / values.size).sum())) if values.size else None
