"""A scene's colours, dashes and markers in matplotlib's terms."""

from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.path import Path as Outline

from ..arrays import Floats
from ..scene import ColourScale, Path, Points
from ..scene.markers import OPEN_SHAPES, OUTLINES
from ..scene.palette import COLOURS, THEMED
from .wire import finite_pieces

PAINT = COLOURS | THEMED
POINTS_PER_PIXEL = 0.75
TEXT_POINTS_PER_PIXEL = 0.9 * POINTS_PER_PIXEL
DASHES: dict[str, Any] = {"solid": "-", "dashed": (0, (5, 3.5)), "dotted": (0, (1, 2.5))}


def colour_map(scale: ColourScale) -> LinearSegmentedColormap:
    paper = np.array(to_rgb(PAINT["paper"]))
    stops = [
        (place, tuple(paper + opacity * (to_rgb(PAINT[role]) - paper)))
        for place, role, opacity in scale.stops
    ]
    return LinearSegmentedColormap.from_list("scale", stops, 255)


def drawable_lines(path: Path) -> list[Floats]:
    return [piece.clip(-1e200, 1e200) for line in path.lines for piece in finite_pieces(line)]


def marker_outline(shape: str) -> Outline:
    if shape == "circle":
        return Outline.unit_circle()
    closed = shape not in OPEN_SHAPES
    return Outline.make_compound_path(*(Outline(line, closed=closed) for line in OUTLINES[shape]))


def marker_colours(points: Points) -> tuple[str, str]:
    """Of the face and the edge. Either may be "none"."""
    solid = points.filled and points.shape not in OPEN_SHAPES
    face = PAINT[points.colour] if solid else "none"
    return face, PAINT[points.outline or points.colour] if points.outline or not solid else "none"
