"""A plot's four primitives as matplotlib artists."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke
from matplotlib.transforms import offset_copy

from ..scene import Image, Path, Plot, Points, Text
from .figure_paint import (
    DASHES,
    PAINT,
    POINTS_PER_PIXEL,
    TEXT_POINTS_PER_PIXEL,
    colour_map,
    drawable_lines,
    marker_colours,
    marker_outline,
)
from .lettering import Lettering

_ANCHORS = {"start": "left", "middle": "center", "end": "right"}


def draw_layers(axes: Axes, plot: Plot, lettering: Lettering) -> list[Artist]:
    """Returns the legend's entries."""
    keys = []
    for order, layer in enumerate(plot.layers, start=1):
        if isinstance(layer, Image):
            _draw_image(axes, layer)
        elif isinstance(layer, Text):
            _draw_text(axes, layer, order, lettering)
        elif isinstance(layer, Path):
            keys.append(_draw_path(axes, layer, order))
        else:
            keys.append(_draw_points(axes, layer, order))
    return [key for key in keys if key.get_label()]


def _draw_image(axes: Axes, image: Image) -> None:
    scale = image.scale
    axes.imshow(
        np.clip(image.values, scale.low, scale.high),
        colour_map(scale),
        aspect="auto",
        interpolation="bilinear" if image.smooth and len(image.values) > 1 else "nearest",
        vmin=scale.low,
        vmax=scale.high,
        origin="lower",
        extent=(*image.x, *image.y),
        zorder=0,
    )


def _draw_path(axes: Axes, path: Path, order: int) -> Artist:
    colour, width, dash = PAINT[path.colour], path.width * POINTS_PER_PIXEL, DASHES[path.dash]
    lines = drawable_lines(path)
    common: dict[str, Any] = {"zorder": order, "color": colour}
    if path.fill:
        areas = PolyCollection(lines, alpha=path.fill * path.opacity, linewidth=0, **common)
        axes.add_collection(areas, autolim=False)
    if width:
        strokes = LineCollection(
            lines, alpha=path.opacity, linewidth=width, linestyle=dash, **common
        )
        axes.add_collection(strokes, autolim=False)
    for line in lines if path.arrow else ():
        head = {"arrowstyle": "-|>", "color": colour, "linewidth": 0, "shrinkB": 0}
        axes.annotate("", line[-1], line[-2], arrowprops=head, zorder=order).set_in_layout(False)
    if path.fill:
        return Patch(facecolor=colour, alpha=path.fill, label=path.label)
    return Line2D([], [], color=colour, linewidth=width, linestyle=dash, label=path.label)


def _draw_points(axes: Axes, points: Points, order: int) -> Artist:
    marker, radius = MarkerStyle("o"), 1.0
    if points.shape != "circle":
        outline = marker_outline(points.shape)
        marker, radius = MarkerStyle(outline), float(np.abs(outline.vertices).max())
    face, edge = marker_colours(points)
    diameters = 2 * radius * POINTS_PER_PIXEL * points.size
    width = points.width * POINTS_PER_PIXEL
    x, y = np.reshape(points.xy, (-1, 2)).T
    style: dict[str, Any] = {"marker": marker, "alpha": points.opacity, "zorder": order}
    if len(x):
        axes.scatter(
            x, y, diameters**2, facecolors=face, edgecolors=edge, linewidths=width, **style
        )
    return Line2D([], [], linestyle="", mfc=face, mec=edge, ms=6, label=points.label, **style)


def _draw_text(axes: Axes, text: Text, order: int, lettering: Lettering) -> None:
    size = text.size * TEXT_POINTS_PER_PIXEL
    room = axes.bbox.width / axes.figure.dpi
    strings = [lettering.fitted(string, size, room) for string in text.strings]
    right, up = (shift * POINTS_PER_PIXEL for shift in text.offset)
    style: dict[str, Any] = {
        "transform": offset_copy(axes.transData, axes.get_figure(root=True), right, up, "points"),
        "path_effects": [withStroke(linewidth=2, foreground=PAINT["paper"])] * text.halo,
        "color": PAINT[text.colour],
        **lettering.style(size),
    }
    for (x, y), string in zip(np.reshape(text.xy, (-1, 2)), strings, strict=True):
        axes.text(
            x, y, string, ha=_ANCHORS[text.anchor], va="center", zorder=order, clip_on=True, **style
        )
