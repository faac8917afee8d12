"""Marker outlines, of about the area of the unit circle, with y pointing up."""

import numpy as np

from ..arrays import Floats

OPEN_SHAPES = ("cross", "plus")


def _polygon(corners: int, radius: float, first_angle: float, inner: float = 1.0) -> list[Floats]:
    angles = np.radians(first_angle + np.arange(corners + 1) * 360 / corners)
    radii = radius * np.where(np.arange(corners + 1) % 2, inner, 1)
    return [np.column_stack([radii * np.cos(angles), radii * np.sin(angles)]).round(3)]


# Renderers draw "circle" themselves.
OUTLINES: dict[str, list[Floats]] = {
    "triangle": _polygon(3, 1.42, 90),
    "wedge": _polygon(3, 1.42, 270),
    "left": _polygon(3, 1.42, 180),
    "right": _polygon(3, 1.42, 0),
    "square": _polygon(4, 1.25, 45),
    "diamond": _polygon(4, 1.3, 0),
    "pentagon": _polygon(5, 1.15, 90),
    "hexagon": _polygon(6, 1.1, 90),
    "star": _polygon(10, 1.55, 90, inner=0.45),
    "cross": [np.array([[-1.0, -1], [1, 1]]), np.array([[-1.0, 1], [1, -1]])],
    "plus": [np.array([[-1.3, 0], [1.3, 0]]), np.array([[0, -1.3], [0, 1.3]])],
}
