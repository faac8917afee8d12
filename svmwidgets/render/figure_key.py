"""The labels and the legend of a plot in the caller's own Axes."""

from typing import Any

from matplotlib import rcParams, rcParamsDefault
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.transforms import offset_copy

from ..scene import ColourScale, Plot, Text
from .figure_labels import named_scale
from .figure_layers import even_out_markers
from .figure_paint import Paint
from .lettering import Lettering, literal

_Keys = list[tuple[str, Artist]]
_COMPACT = {"fontsize": "small", "columnspacing": 1, "handletextpad": 0.5, "labelspacing": 0.3}
_MOST_COLUMNS, _ONE_COLUMN = 5, 4  # below the plot; entries inside it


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
    if not (legend and keys):
        return
    figure: Any = axes.get_figure(root=True)
    engine, ours = figure.get_layout_engine(), {artist.get_label() for _, artist in keys}
    options: dict[str, Any] = {name: value for name, value in _COMPACT.items() if _is_usual(name)}

    def made(columns: int) -> float:
        """Returns its width."""
        drawn = axes.legend(ncols=columns, scatteryoffsets=[0.5], **options)
        even_out_markers(drawn, paint)
        for text in (text for text in drawn.get_texts() if text.get_text() in ours):
            text.set(**lettering.needs(text.get_text()))
        return drawn.get_window_extent().width if "bbox_to_anchor" in options else 0

    if engine and _is_usual("loc") and axes.get_subplotspec():
        depth = axes.xaxis.get_tightbbox() if axes.axison else None
        drop = max(0, axes.bbox.y0 - depth.y0) / figure.dpi if depth else 0
        below = offset_copy(axes.transAxes, figure, y=-drop)
        options |= {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": below}
        options["frameon"] = False
        for columns in range(min(len(keys), _MOST_COLUMNS), 0, -1):
            if made(columns) <= 1.15 * axes.bbox.width:
                break
    elif not has_numbers:  # which it would hide
        made(1 + (len(keys) > _ONE_COLUMN))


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
