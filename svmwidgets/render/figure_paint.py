"""A scene's colours, dashes and markers in matplotlib's terms, made to survive a photocopier."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from matplotlib import rcParams, rcParamsDefault
from matplotlib.colors import LinearSegmentedColormap, to_hex, to_rgb, to_rgba
from matplotlib.path import Path as Outline
from matplotlib.typing import ColorType

from ..arrays import Floats
from ..scene import ColourScale, Path, Points
from ..scene.markers import OPEN_SHAPES, OUTLINES
from ..scene.palette import COLOURS, GREYS, THEMED
from .wire import finite_pieces

POINTS_PER_PIXEL = 0.75
TEXT_POINTS_PER_PIXEL = 0.9 * POINTS_PER_PIXEL
DASHES: dict[str, Any] = {"solid": "-", "dashed": (0, (5, 3.5)), "dotted": (0, (1, 2.5))}

_LUMA = np.array([0.299, 0.587, 0.114])
# On a screen all roles are equally light, and would print as one grey. On light paper these keep
# their hue, and are darker or lighter.
_PRINTED = {
    "negative": "#166bc9",
    "positive": "#f28c1c",
    "accent": "#7b42d1",
    "contrast": "#35b99c",
}
# There, shading has the opacity most × opacity^power. So the palest grey of one class is darker
# than the darkest of the other, and a number can be read on any cell.
_SHADING = {
    "negative": (1, 0.7),
    "positive": (1, 1.25),
    "accent": (0.8, 0.85),
    "contrast": (0.7, 1),
    "alert": (1, 0.45),
}


@dataclass(frozen=True)
class Paint:
    """The colour of each role. Lines, markers and text are so many times their usual size."""

    colours: dict[str, str]
    is_dark: bool
    lines: float = 1.0
    markers: float = 1.0
    text: float = 1.0

    @classmethod
    def on(cls, paper: ColorType, ink: ColorType, **sizes: float) -> Self:
        is_dark = bool(_LUMA @ to_rgb(paper) < 0.5)
        inks = {"paper": 0, "grid": 0.25 if is_dark else 0.15, "muted": 0.6, "ink": 1}
        themed = {role: to_hex(_mixed(paper, ink, share)) for role, share in inks.items()}
        return cls(COLOURS | GREYS | ({} if is_dark else _PRINTED) | themed, is_dark, **sizes)

    @classmethod
    def styled(cls, *backgrounds: ColorType) -> Self:
        """As the caller's rcParams ask, on the first background that is not clear."""
        paper = next((colour for colour in backgrounds if to_rgba(colour)[3]), None)
        ink = rcParams["text.color"]
        if paper is None:
            paper = "white" if _LUMA @ to_rgb(ink) < 0.5 else "black"
        elif abs(_LUMA @ np.subtract(to_rgb(paper), to_rgb(ink))) < 0.3:  # it would not show
            ink = "white" if _LUMA @ to_rgb(paper) < 0.5 else "black"
        keys = {"lines": "lines.linewidth", "markers": "lines.markersize", "text": "font.size"}
        now: Any = rcParams
        usual: Any = rcParamsDefault
        return cls.on(paper, ink, **{name: now[key] / usual[key] for name, key in keys.items()})

    def __getitem__(self, role: str) -> str:
        return self.colours[role]

    def shading(self, role: str, opacity: float) -> float:
        """The opacity with which an area is filled."""
        most, power = (1, 1) if self.is_dark else _SHADING.get(role, (1, 1))
        return float(most * opacity**power)

    def colour_map(self, scale: ColourScale) -> LinearSegmentedColormap:
        stops = [
            (place, _mixed(self["paper"], self[role], self.shading(role, opacity)))
            for place, role, opacity in scale.stops
        ]
        return LinearSegmentedColormap.from_list("scale", stops, 255)

    def marker_colours(self, points: Points) -> tuple[str, str]:
        """Of the face and the edge. Either may be "none"."""
        solid = points.filled and points.shape not in OPEN_SHAPES
        edge = self[points.outline or points.colour] if points.outline or not solid else "none"
        return self[points.colour] if solid else "none", edge


def drawable_lines(path: Path) -> list[Floats]:
    return [piece.clip(-1e200, 1e200) for line in path.lines for piece in finite_pieces(line)]


def marker_outline(shape: str) -> Outline:
    if shape == "circle":
        return Outline.unit_circle()
    closed = shape not in OPEN_SHAPES
    return Outline.make_compound_path(*(Outline(line, closed=closed) for line in OUTLINES[shape]))


def _mixed(start: ColorType, end: ColorType, share: float) -> tuple[float, float, float]:
    red, green, blue = (1 - share) * np.array(to_rgb(start)) + share * np.array(to_rgb(end))
    return red, green, blue


PAINT = Paint.on(THEMED["paper"], THEMED["ink"])
