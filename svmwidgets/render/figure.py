"""A scene as a matplotlib figure. pyplot is not used, so any thread may draw."""

import io
import math
import textwrap
import warnings
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Patch
from matplotlib.path import Path as MarkerPath
from matplotlib.patheffects import withStroke
from matplotlib.text import Text as TextArtist
from matplotlib.transforms import offset_copy

from ..scene import ColourScale, Image, Path, Plot, Points, Scene, Table, Text
from ..scene.markers import OPEN_SHAPES, OUTLINES
from ..scene.palette import COLOURS, THEMED
from .wire import finite_pieces

_PAINT = COLOURS | THEMED
_POINTS_PER_PIXEL = 0.75
_DASHES: dict[str, Any] = {"solid": "-", "dashed": (0, (5, 3.5)), "dotted": (0, (1, 2.5))}
_ANCHORS = {"start": "left", "middle": "center", "end": "right"}
_PLOT_INCHES, _MARGIN_INCHES, _ROW_INCHES = 2.9, 0.85, 4.7
_TABLE_ROWS = 16
_BANNER_ASPECT, _BANNER_INCHES = 6, 1.9  # a plot this wide gets a low row to itself


class _SceneFigure(Figure):
    """Shows itself in a notebook even where pyplot's inline backend was never loaded."""

    def _repr_png_(self) -> bytes:
        return saved(self, "png", dpi=100)


def to_figure(scene: Scene) -> Figure:
    plots = [plot for plot in scene.plots.values() if plot.aspect < _BANNER_ASPECT]
    banners = [plot for plot in scene.plots.values() if plot.aspect >= _BANNER_ASPECT]
    per_row = math.ceil(len(plots) / math.ceil(len(plots) / 3)) if plots else 1
    rows = [plots[first : first + per_row] for first in range(0, len(plots), per_row)]
    widths = [[plot.aspect * _PLOT_INCHES + _MARGIN_INCHES for plot in row] for row in rows]
    width = max([12.0 if banners else 6.0, *map(sum, widths)])
    heights = [_ROW_INCHES] * len(rows) + [_BANNER_INCHES] * len(banners)
    rows += [[banner] for banner in banners]
    widths += [[width]] * len(banners)

    caption, columns = scene.caption, int(width * 13)
    unbroken = (f"{name}: {value}".replace(" ", "\N{NBSP}") for name, value in caption.readouts)
    readouts = "   ·   ".join(unbroken)
    above, below = (
        [line for text in texts for line in textwrap.wrap(text, columns, break_on_hyphens=False)]
        for texts in ((caption.formula, caption.message), (readouts, *scene.notes))
    )
    height = sum(heights) + 0.2 * (len(above) + len(below)) + 0.3
    figure = _SceneFigure((width, height), facecolor=_PAINT["paper"], layout="constrained")
    FigureCanvasAgg(figure)
    colour = _PAINT["alert" if caption.tone == "error" else "ink"]
    figure.suptitle("\n".join(above), fontsize=10, color=colour)
    figure.supxlabel("\n".join(below), fontsize=9, color=_PAINT["muted"])
    strips: Any = (
        figure.subfigures(len(rows), 1, False, height_ratios=heights)[:, 0] if rows else []
    )
    for strip, row, ratios in zip(strips, rows, widths, strict=True):
        _draw_row(strip, row, ratios)
    for text in figure.findobj(TextArtist):  # a user's $ is a dollar sign
        text.set_parse_math(False)
    return figure


def saved(figure: Figure, file_format: str, dpi: int = 150) -> bytes:
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure.savefig(buffer, format=file_format, dpi=dpi)
    return buffer.getvalue()


def _draw_row(strip: SubFigure, row: list[Plot | Table], ratios: list[float]) -> None:
    cells = strip.add_gridspec(2, len(row), width_ratios=ratios, height_ratios=[4, 1])
    for column, plot in enumerate(row):
        axes = strip.add_subplot(cells[:, column] if isinstance(plot, Table) else cells[0, column])
        axes.set_title(textwrap.fill(plot.title, int(ratios[column] * 11)), fontsize=10)
        if isinstance(plot, Table):
            _draw_table(axes, plot)
        else:
            _draw_key(strip.add_subplot(cells[1, column]), plot, _draw_plot(axes, plot))


def _draw_plot(axes: Axes, plot: Plot) -> list[Artist]:
    """Returns the legend's entries."""
    keys = []
    for order, layer in enumerate(plot.layers, start=1):
        if isinstance(layer, Image):
            _draw_image(axes, layer)
        elif isinstance(layer, Text):
            _draw_text(axes, layer, order)
        else:
            key = (
                _draw_path(axes, layer, order)
                if isinstance(layer, Path)
                else _draw_points(axes, layer, order)
            )
            keys += [key] if layer.label else []
    for side, axis in ((axes.xaxis, plot.x), (axes.yaxis, plot.y)):
        side.set_ticks([place for place, _ in axis.ticks], [text for _, text in axis.ticks])
        side.set_label_text(axis.label, fontsize=9)
    axes.set(xlim=(plot.x.low, plot.x.high), ylim=(plot.y.low, plot.y.high), facecolor="none")
    axes.set_box_aspect(1 / plot.aspect)
    axes.tick_params(labelsize=8, length=2.5, colors=_PAINT["muted"])
    axes.spines[:].set(color=_PAINT["grid"], visible=plot.framed)
    return keys


def _colour_map(scale: ColourScale) -> LinearSegmentedColormap:
    paper = np.array(to_rgb(_PAINT["paper"]))
    stops = [
        (place, tuple(paper + opacity * (to_rgb(_PAINT[role]) - paper)))
        for place, role, opacity in scale.stops
    ]
    return LinearSegmentedColormap.from_list("scale", stops, 255)


def _draw_image(axes: Axes, image: Image) -> None:
    scale = image.scale
    axes.imshow(
        np.clip(image.values, scale.low, scale.high),
        _colour_map(scale),
        aspect="auto",
        interpolation="bilinear" if image.smooth and len(image.values) > 1 else "nearest",
        vmin=scale.low,
        vmax=scale.high,
        origin="lower",
        extent=(*image.x, *image.y),
        zorder=0,
    )


def _draw_path(axes: Axes, path: Path, order: int) -> Artist:
    colour, width, dash = _PAINT[path.colour], path.width * _POINTS_PER_PIXEL, _DASHES[path.dash]
    lines = [piece.clip(-1e200, 1e200) for line in path.lines for piece in finite_pieces(line)]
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
        closed, lines = points.shape not in OPEN_SHAPES, OUTLINES[points.shape]
        outline = MarkerPath.make_compound_path(
            *(MarkerPath(line, closed=closed) for line in lines)
        )
        marker, radius = MarkerStyle(outline), float(np.abs(lines).max())
    solid = points.filled and points.shape not in OPEN_SHAPES
    face = _PAINT[points.colour] if solid else "none"
    edge = _PAINT[points.outline or points.colour] if points.outline or not solid else "none"
    diameters, width = (
        2 * radius * _POINTS_PER_PIXEL * points.size,
        points.width * _POINTS_PER_PIXEL,
    )
    x, y = np.reshape(points.xy, (-1, 2)).T
    style: dict[str, Any] = {"marker": marker, "alpha": points.opacity, "zorder": order}
    if len(x):
        axes.scatter(
            x, y, diameters**2, facecolors=face, edgecolors=edge, linewidths=width, **style
        )
    return Line2D([], [], linestyle="", mfc=face, mec=edge, ms=6, label=points.label, **style)


def _draw_text(axes: Axes, text: Text, order: int) -> None:
    right, up = (shift * _POINTS_PER_PIXEL for shift in text.offset)
    style: dict[str, Any] = {
        "transform": offset_copy(axes.transData, axes.get_figure(root=True), right, up, "points"),
        "path_effects": [withStroke(linewidth=2, foreground=_PAINT["paper"])] * text.halo,
        "color": _PAINT[text.colour],
        "size": text.size * _POINTS_PER_PIXEL * 0.9,
    }
    for (x, y), string in zip(np.reshape(text.xy, (-1, 2)), text.strings, strict=True):
        axes.text(
            x, y, string, ha=_ANCHORS[text.anchor], va="center", zorder=order, clip_on=True, **style
        )


def _draw_key(axes: Axes, plot: Plot, keys: list[Artist]) -> None:
    axes.set_axis_off()
    scales = [
        layer.scale for layer in plot.layers if isinstance(layer, Image) and layer.scale.label
    ]
    for scale in scales[:1]:
        bar = axes.inset_axes((0.35, 0.84, 0.3, 0.14), xticks=[], yticks=[])
        bar.imshow([np.linspace(0, 1, 255)], _colour_map(scale), aspect="auto")
        bar.spines[:].set_color(_PAINT["grid"])
        axes.text(0.33, 0.9, f"{scale.label}   {scale.ends[0]}", ha="right", va="center", size=8)
        axes.text(0.67, 0.9, scale.ends[1], va="center", size=8)
    if keys:
        longest = max(len(str(key.get_label())) for key in keys)
        columns = max(1, min(4, int((plot.aspect * 42 + 8) / (longest + 6))))
        place = 0.5, 0.8 if scales else 1
        legend = axes.legend(
            handles=keys,
            loc="upper center",
            bbox_to_anchor=place,
            ncols=columns,
            fontsize=8,
            frameon=False,
        )
        legend.set_in_layout(False)


def _draw_table(axes: Axes, table: Table) -> None:
    """As aligned text, which stays readable where matplotlib's own tables overflow."""
    axes.set_axis_off()
    room = int((table.aspect * _PLOT_INCHES + _MARGIN_INCHES) * 14)
    if table.columns:
        rows = [table.columns, *table.rows[:_TABLE_ROWS]]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
        lines.insert(1, "─" * len(lines[0]))
        if len(table.rows) > _TABLE_ROWS:
            lines.append(f"… and {len(table.rows) - _TABLE_ROWS:,} more rows")
    else:
        lines = [
            line
            for row in table.rows
            for line in textwrap.wrap("  ".join(row), room, subsequent_indent="  ")
        ]
    size = 8 * min(1, room / max([1, *map(len, lines)]), 26 / max(1, len(lines)))
    family = ["DejaVu Sans Mono", "DejaVu Sans"] if table.columns else ["DejaVu Sans"]
    text = axes.text(0, 1, "\n".join(lines), va="top", family=family, size=size, linespacing=1.45)
    text.set_in_layout(False)
