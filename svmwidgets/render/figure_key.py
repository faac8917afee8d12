"""The labels and the legend of a plot in the caller's own Axes."""

import math
from typing import Any

from matplotlib import rcParams, rcParamsDefault
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.legend import Legend
from matplotlib.transforms import offset_copy

from ..scene import ColourScale, Plot, Text
from .figure_labels import named_scale
from .figure_layers import even_out_markers
from .figure_paint import Paint
from .lettering import Lettering, literal

_Keys = list[tuple[str, Artist]]
_COMPACT = {"fontsize": "small", "columnspacing": 1, "handletextpad": 0.5, "labelspacing": 0.3}
_MOST_COLUMNS, _ONE_COLUMN = 5, 4  # below the plot; entries inside it
_SHRINKING, _MOST_HEIGHT = (1, 0.85, 0.7), 0.35  # shares of the font's size; of the plot's height


def add_key(
    axes: Axes, plot: Plot, keys: _Keys, paint: Paint, lettering: Lettering, legend: bool
) -> None:
    """The legend goes below the plot if a layout engine will make room, and otherwise inside."""
    has_numbers = any(isinstance(layer, Text) and layer.tiled for layer in plot.layers)
    if (scale := named_scale(plot)) and not has_numbers:
        keys = keys + _swatches(axes, scale, paint)
    for label, artist in keys:
        hider = "\N{ZERO WIDTH SPACE}" * label.startswith("_")  # or a legend would leave it out
        artist.set_label(hider + literal(lettering.drawable(label)))
    figure: Any = axes.get_figure(root=True)
    is_below = bool(figure.get_layout_engine() and axes.get_subplotspec() and _is_usual("loc"))
    if legend and keys and (is_below or not has_numbers):
        ours = {artist.get_label() for _, artist in keys}
        _draw_legend(axes, ours, is_below, paint, lettering)


def _draw_legend(
    axes: Axes, ours: set[object], is_below: bool, paint: Paint, lettering: Lettering
) -> None:
    options: dict[str, Any] = {name: value for name, value in _COMPACT.items() if _is_usual(name)}

    def made(**changes: Any) -> Legend:
        legend = axes.legend(scatteryoffsets=[0.5], **options | changes)
        even_out_markers(legend, paint)
        for text in (text for text in legend.get_texts() if text.get_text() in ours):
            text.set(**lettering.needs(text.get_text()) | {"usetex": False})  # so all look alike
        return legend

    column = made(loc="center")
    width, height = column.get_window_extent().size
    count, area = (
        len(column.get_texts()),
        axes.get_position(True).transformed(axes.figure.transSubfigure),
    )
    room = (1.2 if is_below else 0.8) * area.width
    for share in _SHRINKING:  # until it leaves most of the room to the plot
        most = _MOST_COLUMNS if is_below else 1 + (count > _ONE_COLUMN)
        columns = max(1, min(int(room / (share * width)), most, count))
        if share * height * math.ceil(count / columns) / count < _MOST_HEIGHT * area.height:
            break
    if share < 1:
        options["fontsize"] = share * float(column.get_texts()[0].get_fontsize())
    if is_below:
        figure: Any = axes.get_figure(root=True)
        labels = axes.xaxis.get_tightbbox() if axes.axison else None
        drop = max(0, axes.bbox.y0 - labels.y0) / figure.dpi if labels else 0
        options |= {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "frameon": False}
        options["bbox_transform"] = offset_copy(axes.transAxes, figure, y=-drop)
    made(ncols=columns)


def _is_usual(name: str) -> bool:
    now: Any = rcParams
    usual: Any = rcParamsDefault
    return bool(now[f"legend.{name}"] == usual[f"legend.{name}"])


def _swatches(axes: Axes, scale: ColourScale, paint: Paint) -> _Keys:
    """The ends of a colour scale: a colour bar would need Axes of its own."""
    keys: _Keys = []
    for end, colour in zip(scale.ends, paint.colour_map(scale)([0.0, 1.0]), strict=True):
        swatch = PolyCollection([], facecolor=colour, edgecolor=paint["grid"], lw=0.5, zorder=0)
        relation = "" if end.startswith(("≤", "≥")) else "= "
        keys.append((f"{scale.label} {relation}{end}", axes.add_collection(swatch, autolim=False)))
    return keys
