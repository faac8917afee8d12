"""Our multipliers, turned into a classifier by a student's f, or by a student's bias."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ...machines import BinaryFit
from ...notation import counted, number, percent, sym
from ...notation.typeset import coloured, live, typeset
from ...scene import Axis, Caption, Layer, Link, Path, Plot, Points, Readout
from ...scene.axes import count_axis, linear_axis
from ...scene.shapes import horizontal, xy
from ...studies.base import Drawings, LabelledPoints
from ...studies.drawing import words
from ...studies.drawing.marks import marker_size, selection_ring, support_marks
from ...studies.drawing.surface import by_class
from ...studies.student import numbers
from ..dual_labs import margin_biases
from .base import YOURS, ClassifierLabStudy, coarse_grid, compared, grid_places

_REACH = 2.5  # of f, on the usual axis


class Decided(NamedTuple):
    """`theirs` is what the student's function made of `fit`: f at its points, or w₀."""

    fit: BinaryFit
    theirs: Floats


@dataclass(frozen=True, kw_only=True)
class _DecidingStudy(ClassifierLabStudy[Decided]):
    def _by_point(
        self, title: str, name: str, fit: BinaryFit, heights: Floats, level: Path
    ) -> Plot:
        cloud, size = self.points.cloud, marker_size(len(fit.X)) * 0.8
        places = xy(np.arange(1, len(cloud) + 1), heights)
        x, y = count_axis(0, len(cloud) + 1, "point"), _axis_around(level, heights, name)
        dots = Points(places, size=size, link=Link(np.arange(len(cloud)), values={name: heights}))
        layers: list[Layer] = [
            level,
            *support_marks(places[fit.free], places[fit.bounded], size),
            *by_class(cloud, dots, cloud.codes),
            selection_ring(places, self.points.selected),
        ]
        summary = f"{name} runs from {number(heights.min(), 3)} to {number(heights.max(), 3)}."
        return Plot(title, x, y, layers, summary, 1.5, "press")


def _axis_around(level: Path, heights: Floats, name: str) -> Axis:
    """It moves by twos and grows by doubling, so that it mostly holds still during a drag."""
    middle = 2.0 * round(float(np.vstack(level.lines)[:, 1].mean()) / 2)
    needed = max(1.05 * float(np.abs(heights - middle).max()) / _REACH, 1)
    reach = _REACH * 2.0 ** math.ceil(math.log2(needed))
    return linear_axis(middle - reach, middle + reach, name)


def _across(level: float, count: int) -> Floats:
    return horizontal(level, count_axis(0, count + 1, ""))


@dataclass(frozen=True, kw_only=True)
class DecisionLabStudy(_DecidingStudy):
    """Our solver's multipliers, with every value of f from your function."""

    title = "Your decision function at work"
    plot_names = ("surface", "values")

    def compute(self) -> Decided:
        fit = self.fitted()
        return Decided(fit, self._f(fit, fit.X))

    def drawings(self, result: Decided) -> Drawings:
        fit, name = result.fit, f"your {sym.f}(x)"
        lines = [_across(level, len(fit.X)) for level in (-1, 1)]
        margins = Path(lines, "muted", 1, "dashed", label=f"{sym.f} = ±1")
        return {
            "surface": lambda: self.surface(
                f"Your {sym.f} on the plane", fit, self._f(fit, grid_places(self.points.cloud))
            ),
            "values": lambda: self._by_point(
                f"Your {sym.f} at the points", name, fit, result.theirs, margins
            ),
        }

    def caption(self, result: Decided) -> Caption:
        fit, theirs = result
        formula = typeset(
            f"#(x) = Σ{sym.λ}ᵢ{sym.t}ᵢ{sym.K}(x, xᵢ) + {sym.w0}", coloured(YOURS, sym.f)
        )
        story = "Our solver finds the multipliers, and your function turns them into the picture."
        right = np.mean((theirs > 0) == (fit.targets > 0))
        readouts = [
            Readout("your training accuracy", percent, your_training_accuracy=right),
            words.support_readout(fit),
        ]
        return compared(formula, story, readouts, theirs, fit.values)

    def _f(self, fit: BinaryFit, places: Floats) -> Floats:
        between = fit.kernel(places, fit.X)
        return numbers(self.code(fit.multipliers, fit.targets, between, fit.bias), (len(places),))


@dataclass(frozen=True, kw_only=True)
class BiasLabStudy(_DecidingStudy):
    """Our solver's multipliers, with the bias from your function."""

    title = "Your bias at work"
    plot_names = ("surface", "biases")

    # The bias is far from 0 where one class surrounds the other.
    points: LabelledPoints = LabelledPoints(dataset="circles", size=24, noise=0.1)

    def compute(self) -> Decided:
        fit = self.fitted()
        answer = self.code(fit.multipliers, fit.targets, fit.kernel(fit.X), fit.C)
        return Decided(fit, numbers(answer, ()))

    def drawings(self, result: Decided) -> Drawings:
        fit, bias = result.fit, float(result.theirs)
        wanted = margin_biases(fit.multipliers, fit.targets, fit.kernel(fit.X))
        level = Path([_across(bias, len(wanted))], YOURS, 2.6, label=f"your {sym.w0}")
        title = f"The {sym.w0} that puts each point on its margin"
        summary = f"Your {sym.w0} is {number(bias, 3)}, among {counted(len(wanted), 'point')}."
        return {
            "surface": lambda: self._surface(fit, bias),
            "biases": lambda: replace(
                self._by_point(title, sym.w0, fit, wanted, level), summary=summary
            ),
        }

    def caption(self, result: Decided) -> Caption:
        fit, bias = result.fit, float(result.theirs)
        formula = typeset(
            f"{sym.f}(x) = Σ{sym.λ}ᵢ{sym.t}ᵢ{sym.K}(x, xᵢ) + #,   # = #",
            *[coloured(YOURS, sym.w0)] * 2,
            live(round(bias, 9), 3, 6),
        )
        story = f"No multiplier is free, so your {sym.w0} is the middle of an interval."
        if len(fit.free):
            free = counted(len(fit.free), "free support vector")
            story = f"Your {sym.w0} puts the {free} exactly on the margin."
        readouts = [
            Readout(f"your {sym.w0}", 4, your_bias=round(bias, 9)),
            words.support_readout(fit),
        ]
        return compared(formula, story, readouts, bias, fit.bias)

    def _surface(self, fit: BinaryFit, bias: float) -> Plot:
        cloud = self.points.cloud
        sums, grid = fit.kernel(grid_places(cloud), fit.X) @ fit.coef, coarse_grid(cloud)
        lines = grid.zero_contours(sums.reshape(-1, len(grid.xs)))
        without = Path(lines, "ink", 1.2, "dotted", label=f"with {sym.w0} = 0")
        return self.surface(f"The machine with your {sym.w0}", fit, sums + bias, [without])
