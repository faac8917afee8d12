"""One plot or table of a figure, with its title, labels and key fitted around it."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import XAxis, YAxis

from ..notation import counted
from ..scene import Axis, ColourScale, Image, Plot, Table
from .figure_layers import PAINT, colour_map, draw_layers
from .lettering import Lettering

_TITLE, _LABEL, _SMALL = 10, 9, 8  # points
# In inches:
_OVERHANG = 0.4  # by which a title or a key may be wider than its plot
_TICK_ROOM, _TICK_HEIGHT, _TICK_GAP = 1.3, 0.11, 0.04
_LEAST_LABEL_ROOM = 1.0
_HANDLE = 0.47  # a legend entry's symbol and the spaces around it
_BAR_HEIGHT = 0.11
_TABLE_ROWS, _CELL_ROOM = 16, 2.5
_MONO = ("DejaVu Sans Mono",)


def draw_cell(axes: Axes, plot: Plot | Table, lettering: Lettering) -> None:
    """`axes` must already have its final size."""
    width, height = _inches(axes)
    title = lettering.fitted(plot.title, _TITLE, width + _OVERHANG)
    axes.set_title(title, y=1, **lettering.style(_TITLE))
    if isinstance(plot, Table):
        _draw_table(axes, plot, width, lettering)
        return
    keys = draw_layers(axes, plot, lettering)
    axes.tick_params(length=2.5, colors=PAINT["muted"])
    _label(axes.xaxis, plot.x, width, lettering)
    _label(axes.yaxis, plot.y, height, lettering)
    axes.set(xlim=(plot.x.low, plot.x.high), ylim=(plot.y.low, plot.y.high), facecolor="none")
    axes.spines[:].set(color=PAINT["grid"], visible=plot.framed)

    labels = axes.xaxis.get_tightbbox()
    top = -0.1 - (max(0, axes.bbox.y0 - labels.y0) / axes.figure.dpi if labels else 0)
    scales = [each.scale for each in plot.layers if isinstance(each, Image) and each.scale.label]
    if scales:
        _draw_scale(axes, scales[0], top, lettering)
        top -= _BAR_HEIGHT + 0.06
    if keys:
        _draw_legend(axes, keys, top / height, width + _OVERHANG, lettering)


def _inches(axes: Axes) -> tuple[float, float]:
    return axes.bbox.width / axes.figure.dpi, axes.bbox.height / axes.figure.dpi


def _label(side: XAxis | YAxis, axis: Axis, length: float, lettering: Lettering) -> None:
    """A tick that would touch the one before it is left out."""
    places, texts, edge = [], [], -np.inf
    along = ((abs((at - axis.low) / (axis.high - axis.low)), at, text) for at, text in axis.ticks)
    for share, place, whole in sorted(along):
        text = lettering.fitted(whole, _SMALL, _TICK_ROOM, 1)
        extent = lettering.width(text, _SMALL) if isinstance(side, XAxis) else _TICK_HEIGHT
        if share * length - extent / 2 >= edge:
            places.append(place)
            texts.append(text)
            edge = share * length + extent / 2 + _TICK_GAP
    side.set_ticks(places, texts, **lettering.style(_SMALL))
    label = lettering.fitted(axis.label, _LABEL, max(length, _LEAST_LABEL_ROOM))
    side.set_label_text(label, **lettering.style(_LABEL))


def _draw_scale(axes: Axes, scale: ColourScale, top: float, lettering: Lettering) -> None:
    """`top` is in inches above the plot's lower edge."""
    width, height = _inches(axes)
    name = lettering.fitted(scale.label, _SMALL, width / 2, 1)
    before, after = (
        lettering.drawable(t) for t in (f"{name}   {scale.ends[0]} ", f" {scale.ends[1]}")
    )
    left = 0.35 + (lettering.width(before, _SMALL) - lettering.width(after, _SMALL)) / 2 / width
    place = left, (top - _BAR_HEIGHT) / height, 0.3, _BAR_HEIGHT / height
    bar = axes.inset_axes(place, xticks=[], yticks=[])
    bar.imshow([np.linspace(0, 1, 255)], colour_map(scale), aspect="auto")
    bar.spines[:].set_color(PAINT["grid"])
    style: dict[str, Any] = {"transform": bar.transAxes, "va": "center", **lettering.style(_SMALL)}
    bar.text(0, 0.5, before, ha="right", **style)
    bar.text(1, 0.5, after, **style)


def _draw_legend(
    axes: Axes, keys: list[Artist], top: float, room: float, lettering: Lettering
) -> None:
    labels = [lettering.fitted(str(key.get_label()), _SMALL, room - _HANDLE) for key in keys]
    widths = [max(lettering.width(line, _SMALL) for line in label.split("\n")) for label in labels]

    def fits(columns: int) -> bool:
        return sum(part.max() + _HANDLE for part in np.array_split(widths, columns)) <= room

    legend = axes.legend(
        keys,
        labels,
        loc="upper center",
        bbox_to_anchor=(0.5, top),
        ncols=max(filter(fits, range(1, min(len(keys), 6) + 1)), default=1),
        fontsize=_SMALL,
        frameon=False,
        borderaxespad=0,
        columnspacing=1.2,
    )
    for text in legend.get_texts():
        text.set(**lettering.style(_SMALL))


def _draw_table(axes: Axes, table: Table, room: float, lettering: Lettering) -> None:
    """As aligned text, which stays readable where matplotlib's own tables overflow."""
    axes.set_axis_off()
    size, first = float(_SMALL), _MONO if table.columns else ()
    if table.columns:
        rows = [
            [lettering.fitted(cell, size, _CELL_ROOM, 1) for cell in row]
            for row in (table.columns, *table.rows[:_TABLE_ROWS])
        ]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
        lines.insert(1, "─" * len(lines[0]))
        if len(table.rows) > _TABLE_ROWS:
            lines.append(f"… and {counted(len(table.rows) - _TABLE_ROWS, 'more row')}")
        size *= min(1, room / max(0.1, *(lettering.width(line, size, first) for line in lines)))
    else:
        paragraphs = (lettering.fitted("  ".join(row), size, room - 0.1, 12) for row in table.rows)
        lines = [paragraph.replace("\n", "\n  ") for paragraph in paragraphs]
    style = lettering.style(size)
    style.update(family=[*first, *lettering.families], linespacing=1.45)
    axes.text(0.5, 0.98, "\n".join(lines), ha="center", ma="left", va="top", **style)
