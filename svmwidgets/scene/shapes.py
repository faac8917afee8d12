"""Polylines for the things that plots are made of, and the usual colour scales."""

from collections.abc import Sequence

import contourpy
import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Mask
from ..notation import number, sym
from .model import Axis, ColourScale, Range


def xy(x: ArrayLike, y: ArrayLike) -> Floats:
    """An (n, 2) array of positions; either coordinate may be a single number."""
    return np.stack(np.broadcast_arrays(np.atleast_1d(x), y), axis=-1).astype(float, copy=False)


def segments(starts: Floats, ends: Floats) -> list[Floats]:
    return list(np.stack(np.broadcast_arrays(starts, ends), axis=1))


def horizontal(level: float, x: Axis) -> Floats:
    return xy([x.low, x.high], level)


def vertical(place: float, y: Axis) -> Floats:
    return xy(place, [y.low, y.high])


def rectangle(x: Range, y: Range) -> Floats:
    return xy([x[0], x[1], x[1], x[0], x[0]], [y[0], y[0], y[1], y[1], y[0]])


def bars(
    places: ArrayLike, heights: ArrayLike, width: float = 0.8, base: float = 0
) -> list[Floats]:
    """Upright bars; reverse each one's columns (`bar[:, ::-1]`) to lay them flat."""
    tops = xy(places, heights)
    across = tops[:, :1] + np.array([-1, 1, 1, -1, -1]) * width / 2
    return list(np.stack([across, np.where([0, 0, 1, 1, 0], tops[:, 1:], base)], axis=-1))


def tube(x: Floats, lower: Floats, upper: Floats) -> Floats:
    """The outline of the area between two curves."""
    return np.concatenate([xy(x, lower), xy(x, upper)[::-1]])


def contours(xs: Floats, ys: Floats, values: Floats, levels: Sequence[float]) -> list[Floats]:
    """The lines on which `values[i, j]`, given at (xs[j], ys[i]), crosses any of the levels."""
    generator = contourpy.contour_generator(xs, ys, values, line_type="Separate")
    return [np.asarray(line) for level in levels for line in generator.lines(level)]


def zero_contours(xs: Floats, ys: Floats, values: Floats) -> list[Floats]:
    """The lines on which the values change sign. The edge of a plateau at 0 is not one."""
    flat = plateau(values)
    return contours(xs, ys, np.ma.array(values, mask=flat) if flat.any() else values, [0])


def plateau(values: Floats) -> Mask:
    """The zeros of a grid, other than those that lie between values of both signs."""
    zeros: Mask = values == 0
    return zeros & ~(_nearby(values > 0) & _nearby(values < 0)) if zeros.any() else zeros


def _nearby(marked: Mask) -> Mask:
    """Within two cells of a marked one."""
    for _ in range(2):  # along each axis in turn
        padded = np.pad(marked, ((2, 2), (0, 0)))
        marked = np.any([padded[shift : shift + len(marked)] for shift in range(5)], axis=0).T
    return marked


def cell_edges(centres: Floats) -> Range:
    """The outer edges of an image whose cells have these evenly spaced centres."""
    half = (centres[-1] - centres[0]) / max(len(centres) - 1, 1) / 2 or 0.5
    return float(centres[0] - half), float(centres[-1] + half)


def class_scale(reach: float = 2.0, label: str = "") -> ColourScale:
    """Pale enough to draw over, and steep at zero so that the sign always shows."""
    stops = (
        (0, "negative", 0.36),
        (0.46, "negative", 0.11),
        (0.5, "negative", 0),
        (0.54, "positive", 0.11),
        (1, "positive", 0.36),
    )
    ends = f"≤ {number(-reach)}", f"≥ {number(reach)}"
    return ColourScale(-reach, reach, stops, label or f"{sym.f}(x)", ends)


def value_scale(values: Floats, label: str) -> ColourScale:
    """From zero to the largest size, with a second colour if any value is negative."""
    reach = float(np.abs(values).max(initial=0)) or 1.0
    top = number(reach, 3)
    if values.min(initial=0) < -reach / 500:
        stops = (0, "contrast", 1), (0.5, "accent", 0), (1, "accent", 1)
        return ColourScale(-reach, reach, stops, label, ("−" + top, top))
    return ColourScale(0, reach, ((0, "accent", 0), (1, "accent", 1)), label, ("0", top))


def category_scale(colours: Sequence[str], opacity: float) -> ColourScale:
    """For an image of the values 0, 1, 2, …; `keys.area_key` gives each its legend entry."""
    count = len(colours)
    stops = (
        ((i + side) / count, role, opacity) for i, role in enumerate(colours) for side in (0, 1)
    )
    return ColourScale(-0.5, count - 0.5, tuple(stops))
