"""A plot's four primitives as matplotlib artists."""

import math
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis as Side
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patheffects import withStroke
from matplotlib.transforms import offset_copy

from ..arrays import Floats
from ..scene import Image, Path, Plot, Points, Range, Text
from .figure_paint import (
    DASHES,
    POINTS_PER_PIXEL,
    TEXT_POINTS_PER_PIXEL,
    Paint,
    drawable_lines,
    marker_outline,
)
from .lettering import Lettering

_ANCHORS = {"start": "left", "middle": "center", "end": "right"}
# Above a grid that is set below the data, and under whatever the caller adds.
_LOWEST, _HIGHEST = 0.6, 0.99
_KEY_RADII = 2.5, 4.0  # points


def draw_layers(
    axes: Axes, plot: Plot, paint: Paint, lettering: Lettering
) -> list[tuple[str, Artist]]:
    """Returns the legend's entries. `axes` must already have its scales."""
    keys = []
    orders = np.linspace(_LOWEST, _HIGHEST, len(plot.layers)).tolist()
    for order, layer in zip(orders, plot.layers, strict=True):
        if isinstance(layer, Image):
            _draw_image(axes, layer, paint)
        elif isinstance(layer, Text):
            _draw_text(axes, layer, order, paint, lettering)
        elif isinstance(layer, Path):
            keys.append((layer.label, _draw_path(axes, layer, order, paint)))
        else:
            keys.append((layer.label, _draw_points(axes, layer, order, paint)))
    return [(label, artist) for label, artist in keys if label and artist]


def even_out_markers(legend: Legend, paint: Paint) -> None:
    """Neither a speck nor a large disc makes a good key."""
    least, most = (2 * paint.markers * np.array(_KEY_RADII)) ** 2
    for handle in legend.legend_handles:
        if isinstance(handle, PathCollection):
            handle.set_sizes(np.clip(handle.get_sizes(), least, most))


def _draw_image(axes: Axes, image: Image, paint: Paint) -> None:
    scale = image.scale
    values = np.clip(image.values, scale.low, scale.high)
    style: dict[str, Any] = {"vmin": scale.low, "vmax": scale.high, "zorder": 0}
    style["cmap"] = paint.colour_map(scale)
    if axes.get_xscale() == axes.get_yscale() == "linear":
        axes.imshow(
            values,
            aspect=axes.get_aspect(),
            interpolation="bilinear" if image.smooth and len(values) > 1 else "nearest",
            origin="lower",
            extent=(*image.x, *image.y),
            **style,
        )
    else:
        rows, columns = values.shape
        edges = _edges(axes.xaxis, image.x, columns), _edges(axes.yaxis, image.y, rows)
        axes.pcolormesh(*edges, values, shading="flat", rasterized=True, **style)


def _edges(side: Side, ends: Range, cells: int) -> Floats:
    """Evenly spaced as they are drawn."""
    scale = side.get_transform()
    first, last = scale.transform(np.array(ends))
    return np.asarray(scale.inverted().transform(np.linspace(first, last, cells + 1)))


def _draw_path(axes: Axes, path: Path, order: float, paint: Paint) -> Artist | None:
    colour, width = paint[path.colour], path.width * POINTS_PER_PIXEL * paint.lines
    lines, drawn = drawable_lines(path), list[Artist]()
    if not (lines or path.label):
        return None
    common: dict[str, Any] = {"zorder": order, "color": colour}
    if path.fill:
        opacity = paint.shading(path.colour, path.fill) * path.opacity
        areas = PolyCollection(lines, alpha=opacity, linewidth=0, **common)
        drawn.append(axes.add_collection(areas, autolim=False))
    if width:
        gap = np.full((1, 2), np.nan)
        x, y = np.vstack([gap, *(part for line in lines for part in (gap, line))])[2:].T
        common |= {"linestyle": DASHES[path.dash], "marker": "", "solid_capstyle": "butt"}
        drawn.append(axes.add_line(Line2D(x, y, alpha=path.opacity, linewidth=width, **common)))
    for line in lines if path.arrow else ():
        head = {"arrowstyle": "-|>", "color": colour, "linewidth": 0, "shrinkB": 0}
        arrow = axes.annotate("", line[-1], line[-2], arrowprops=head, zorder=order)
        arrow.set(in_layout=False, fontsize=10 * paint.lines)  # which sizes the head
    return drawn[0] if drawn else None


def _draw_points(axes: Axes, points: Points, order: float, paint: Paint) -> Artist | None:
    x, y = np.reshape(points.xy, (-1, 2)).T
    if not (len(x) or points.label):
        return None
    marker, radius = MarkerStyle("o"), 1.0
    if points.shape != "circle":
        outline = marker_outline(points.shape)
        marker, radius = MarkerStyle(outline), float(np.abs(outline.vertices).max())
    face, edge = paint.marker_colours(points)
    unit = POINTS_PER_PIXEL * paint.markers
    # Markers that share one size are moved to whole pixels, and so off the centre of their rings.
    sizes = np.broadcast_to(points.size, len(x)) if len(x) else Points.size
    return axes.scatter(
        x,
        y,
        (2 * radius * unit * sizes) ** 2,
        marker=marker,
        facecolors=face,
        edgecolors=edge,
        linewidths=points.width * unit,
        alpha=points.opacity,
        zorder=order,
    )


def _draw_text(axes: Axes, text: Text, order: float, paint: Paint, lettering: Lettering) -> None:
    size = text.size * TEXT_POINTS_PER_PIXEL * paint.text
    room, places = axes.bbox.width / axes.figure.dpi, np.reshape(text.xy, (-1, 2))
    strings = [lettering.fitted(string, size, room) for string in text.strings]
    if text.tiled and any(strings):
        cell = 0.85 * room / len(np.unique(places[:, 0]))
        size *= min(1, cell / max(lettering.width(string, size) for string in set(strings)))
    right, up = (shift * POINTS_PER_PIXEL * paint.markers for shift in text.offset)
    style: dict[str, Any] = {
        "transform": offset_copy(axes.transData, axes.get_figure(root=True), right, up, "points"),
        "path_effects": [withStroke(linewidth=2, foreground=paint["paper"])] * text.halo,
        "color": paint[text.colour],
        "zorder": order,
        "clip_on": True,
        **lettering.style(size),
    }
    for (x, y), string in zip(places, strings, strict=True):
        if math.isfinite(x + y):
            axes.text(x, y, string, ha=_ANCHORS[text.anchor], va="center", **style)
