"""One plot in the caller's own Axes, in the caller's style and the data's own units."""

from typing import Any

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.text import Text

from ..scene import Image, Plot, Table
from .figure_key import add_key
from .figure_layers import draw_layers
from .figure_paint import Paint
from .figure_remap import is_to_scale, remapped
from .figure_scales import in_own_units, set_scale
from .figure_table import draw_table
from .lettering import Lettering, literal

_TABLE_ROWS = 40
_TITLE_OVERHANG, _LEAST_TITLE_ROOM = 1.15, 2.2  # times the plot's width; inches


def draw_plot(plot: Plot | Table, axes: Axes | None, legend: bool) -> Axes:
    if axes is None:
        from matplotlib import pyplot

        _, axes = pyplot.subplots(layout="constrained")
    elif not isinstance(axes, Axes):
        raise TypeError(
            f"ax must be one matplotlib Axes, such as axes[0], not a {type(axes).__name__}."
        )
    elif axes.name != "rectilinear":
        raise ValueError(
            f"ax has the projection {axes.name!r}. Give an ordinary Axes, also for a 3-D plot."
        )
    figure: Any = axes.get_figure(root=True)
    paint, lettering = Paint.styled(axes.get_facecolor(), figure.get_facecolor()), Lettering()
    if isinstance(plot, Table):
        draw_table(axes, plot, paint, lettering, rcParams["font.size"], _TABLE_ROWS)
    else:
        _draw(axes, plot, paint, lettering, legend)
    title = axes.set_title("")
    wide = min(_TITLE_OVERHANG * axes.bbox.width, 0.9 * figure.bbox.width) / figure.dpi
    room = max(wide, _LEAST_TITLE_ROOM)
    _write(title, _balanced(plot.title, float(title.get_fontsize()), room, lettering), lettering)
    lettering.warn(stacklevel=3)
    return axes


def _draw(axes: Axes, plot: Plot, paint: Paint, lettering: Lettering, legend: bool) -> None:
    own = remapped(plot, in_own_units(plot.x), in_own_units(plot.y))
    for name, side, axis in ("x", axes.xaxis, own.x), ("y", axes.yaxis, own.y):
        set_scale(axes, name, axis)
        if not axis.units:
            names = [lettering.drawable(text) for _, text in axis.ticks]
            side.set_ticks([place for place, _ in axis.ticks], list(map(literal, names)))
            side.set_ticks([], minor=True)
            for label, text in zip(side.get_ticklabels(), names, strict=True):
                _write(label, text, lettering)
        _write(side.label, lettering.drawable(axis.label), lettering)
    if is_to_scale(plot):
        # Standardised points keep the shape that the kernel sees.
        across, up = (axis.units.stretch if axis.units else 1 for axis in (own.x, own.y))
        axes.set_aspect(across / up, adjustable="box")
        axes.apply_aspect()
    if plot.solid:
        axes.set_axis_off()
    elif not plot.framed:
        axes.spines[:].set_visible(False)
    if not plot.framed or any(isinstance(layer, Image) and layer.cells for layer in plot.layers):
        axes.grid(False)  # it would strike through the cells
    earlier = len(axes.texts)
    keys = draw_layers(axes, own, paint, lettering)
    for label in axes.texts[earlier:] if plot.solid else ():
        label.set_clip_on(False)  # these are its axes' numbers, which outgrow small Axes
    add_key(axes, plot, keys, paint, lettering, legend)


def _balanced(title: str, size: float, room: float, lettering: Lettering) -> str:
    """Wrapped so that no lone word is left for the last line."""
    full, narrow = (lettering.fitted(title, size, share * room) for share in (1, 0.75))
    is_as_good = full.count("\n") == narrow.count("\n") and full.split() == narrow.split()
    return narrow if is_as_good else full


def _write(artist: Text, text: str, lettering: Lettering) -> None:
    """Mathtext stays switched on, for whatever the caller writes there later."""
    artist.set(text=literal(text), **lettering.needs(text))
