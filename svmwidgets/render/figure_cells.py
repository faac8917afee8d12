"""One plot or table of a figure, with its title, labels and key fitted around it."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import XAxis, YAxis

from ..scene import Axis, ColourScale, Plot, Table
from . import figure_labels as labels
from .figure_labels import BAR_HEIGHT, SMALL
from .figure_layers import draw_layers, even_out_markers
from .figure_paint import Paint
from .figure_table import draw_table
from .lettering import Lettering


def draw_cell(axes: Axes, plot: Plot | Table, paint: Paint, lettering: Lettering) -> None:
    """`axes` must already have its final size."""
    width, height = _inches(axes)
    title = labels.title(plot, width, lettering)
    axes.set_title(title, loc="center", y=1, color=paint["ink"], **lettering.style(labels.TITLE))
    if isinstance(plot, Table):
        draw_table(axes, plot, paint, lettering, labels.TITLE, labels.TABLE_ROWS)
        return
    keys = draw_layers(axes, plot, paint, lettering)
    axes.tick_params(length=labels.TICK_LENGTH, colors=paint["muted"])
    _label(axes.xaxis, plot.x, width, lettering)
    _label(axes.yaxis, plot.y, height, lettering)
    for side in axes.xaxis, axes.yaxis:
        side.label.set_color(paint["ink"])
    axes.set(xlim=(plot.x.low, plot.x.high), ylim=(plot.y.low, plot.y.high), facecolor="none")
    axes.spines[:].set(color=paint["grid"], visible=plot.framed)

    below = axes.xaxis.get_tightbbox()
    top = -labels.KEY_GAP - (max(0, axes.bbox.y0 - below.y0) / axes.figure.dpi if below else 0)
    if scale := labels.named_scale(plot):
        _draw_scale(axes, scale, top, paint, lettering)
        top -= BAR_HEIGHT + labels.BAR_GAP
    if keys:
        _draw_legend(axes, keys, top / height, width, paint, lettering)


def _inches(axes: Axes) -> tuple[float, float]:
    return axes.bbox.width / axes.figure.dpi, axes.bbox.height / axes.figure.dpi


def _label(side: XAxis | YAxis, axis: Axis, length: float, lettering: Lettering) -> None:
    ticks = labels.ticks(axis, length, isinstance(side, XAxis), lettering)
    side.set_ticks(list(ticks), list(ticks.values()), **lettering.style(SMALL))
    label = labels.axis_label(axis, length, lettering)
    side.set_label_text(label, **lettering.style(labels.LABEL))


def _draw_scale(
    axes: Axes, scale: ColourScale, top: float, paint: Paint, lettering: Lettering
) -> None:
    """`top` is in inches above the plot's lower edge."""
    width, height = _inches(axes)
    before, left, after = labels.scale_words(scale, width, lettering)
    place = left, (top - BAR_HEIGHT) / height, labels.BAR_SHARE, BAR_HEIGHT / height
    bar = axes.inset_axes(place, xticks=[], yticks=[])
    bar.imshow([np.linspace(0, 1, 255)], paint.colour_map(scale), aspect="auto")
    bar.spines[:].set_color(paint["grid"])
    style: dict[str, Any] = {"transform": bar.transAxes, "va": "center", **lettering.style(SMALL)}
    style["color"] = paint["ink"]
    bar.text(0, 0.5, before, ha="right", **style)
    bar.text(1, 0.5, after, **style)


def _draw_legend(
    axes: Axes,
    keys: list[tuple[str, Artist]],
    top: float,
    width: float,
    paint: Paint,
    lettering: Lettering,
) -> None:
    entries, columns = labels.legend_words([label for label, _ in keys], width, lettering)
    legend = axes.legend(
        [artist for _, artist in keys],
        entries,
        loc="upper center",
        bbox_to_anchor=(0.5, top),
        ncols=columns,
        fontsize=SMALL,
        frameon=False,
        borderaxespad=0,
        columnspacing=labels.COLUMN_GAP,
        scatteryoffsets=[0.5],
    )
    even_out_markers(legend, paint)
    for text in legend.get_texts():
        text.set(color=paint["ink"], **lettering.style(SMALL))
