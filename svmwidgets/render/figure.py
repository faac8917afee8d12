"""A scene as a matplotlib figure. pyplot is not used, so any thread may draw.

Each plot has a fixed size. Its labels are measured, and the figure grows to hold them.
"""

import io
import math
import warnings
from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from ..scene import Plot, Scene, Table
from .figure_cells import draw_cell
from .figure_layers import PAINT
from .lettering import Lettering

# In inches:
_PLOT_HEIGHT, _GAP, _LEAST_WIDTH = 2.9, 0.18, 6.0
_TABLE_EXTRA = 0.7  # a table also has the room that a plot gives to its axis
_BANNER_WIDTH, _BANNER_MARGIN = 11.0, 1.2
_BANNER_ASPECT = 6  # a plot this wide gets a low row to itself
_CAPTION_LINES = 12
_CAPTION_SHARE = 0.9  # of the width: at a low resolution, hinting widens a long line


class _SceneFigure(Figure):
    """Shows itself in a notebook even where pyplot's inline backend was never loaded."""

    def _repr_png_(self) -> bytes:
        return saved(self, "png", dpi=100)


@dataclass(frozen=True)
class _Cell:
    """`box` holds all that is drawn, in inches from the top left corner of the plotting area."""

    axes: Axes
    size: tuple[float, float]
    box: Bbox


def to_figure(scene: Scene) -> Figure:
    figure, lettering = _SceneFigure(facecolor=PAINT["paper"]), Lettering()
    figure.set_layout_engine("none")  # whatever the user's style asks for
    FigureCanvasAgg(figure)
    rows = _rows(figure, scene, lettering)
    width = max([_LEAST_WIDTH, *map(_row_width, rows)])
    heading, footing = _captions(figure, scene, _CAPTION_SHARE * width, lettering)
    above, below = (text.get_window_extent().height / figure.dpi for text in (heading, footing))
    boxes = [Bbox.union([cell.box for cell in row]) for row in rows]
    height = above + below + sum(box.height + _GAP for box in boxes) + 2 * _GAP
    figure.set_size_inches(width, height)
    heading.set_y(1 - _GAP / 2 / height)
    footing.set_y(_GAP / 2 / height)
    top = height - above - 1.5 * _GAP
    for row, box in zip(rows, boxes, strict=True):
        left = (width - _row_width(row)) / 2 + _GAP
        for cell in row:
            corner = left - cell.box.x0, top - box.y1 - cell.size[1]
            cell.axes.set_position(_shares(figure, *corner, *cell.size))
            left += cell.box.width + _GAP
        top -= box.height + _GAP
    if lettering.lacking:
        warnings.warn(lettering.complaint(), stacklevel=3)
    return figure


def saved(figure: Figure, file_format: str, dpi: int = 150) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=file_format, dpi=dpi)
    return buffer.getvalue()


def _rows(figure: Figure, scene: Scene, lettering: Lettering) -> list[list[_Cell]]:
    def cell(plot: Plot | Table, width: float, height: float) -> _Cell:
        axes = figure.add_subplot()
        axes.set_position(_shares(figure, 0, 0, width, height))
        draw_cell(axes, plot, lettering)
        # The axes' own box leaves out the length of its labels.
        boxes = [axes.get_tightbbox() or axes.bbox]
        labels = axes.title, axes.xaxis.label, axes.yaxis.label
        drawn = Bbox.union(boxes + [text.get_window_extent() for text in labels if text.get_text()])
        return _Cell(axes, (width, height), Bbox(drawn.get_points() / figure.dpi - (0, height)))

    plots = [
        cell(p, p.aspect * _PLOT_HEIGHT + _TABLE_EXTRA * isinstance(p, Table), _PLOT_HEIGHT)
        for p in scene.plots.values()
        if p.aspect < _BANNER_ASPECT
    ]
    per_row = math.ceil(len(plots) / math.ceil(len(plots) / 3)) if plots else 1
    rows = [plots[first : first + per_row] for first in range(0, len(plots), per_row)]
    wide = max([_BANNER_WIDTH, *(_row_width(row) - _BANNER_MARGIN for row in rows)])
    banners = (plot for plot in scene.plots.values() if plot.aspect >= _BANNER_ASPECT)
    return rows + [[cell(banner, wide, wide / banner.aspect)] for banner in banners]


def _row_width(row: list[_Cell]) -> float:
    return sum(cell.box.width + _GAP for cell in row) + _GAP


def _shares(figure: Figure, x: float, y: float, width: float, height: float) -> Bbox:
    inches = Bbox.from_bounds(x, y, width, height)
    return Bbox(inches.get_points() / figure.get_size_inches())


def _captions(figure: Figure, scene: Scene, room: float, lettering: Lettering) -> tuple[Text, Text]:
    def block(size: float, *texts: str) -> str:
        return "\n".join(lettering.fitted(t, size, room, _CAPTION_LINES) for t in texts if t)

    caption = scene.caption
    readouts = (f"{name}: {value}".replace(" ", "\N{NBSP}") for name, value in caption.readouts)
    above = block(10, caption.formula, caption.message)
    below = block(9, "   ·   ".join(readouts), *scene.notes)
    colour = PAINT["alert" if caption.tone == "error" else "ink"]
    return (
        figure.suptitle(above, color=colour, **lettering.style(10)),
        figure.supxlabel(below, color=PAINT["muted"], **lettering.style(9)),
    )
