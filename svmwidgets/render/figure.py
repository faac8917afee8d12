"""A scene as a matplotlib figure. pyplot is not used, so any thread may draw."""

import io
import warnings
from functools import partial

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from ..scene import Plot, Scene, Table
from .figure_cells import draw_cell
from .figure_layout import CAPTION_MARGIN, FOOTING, HEADING, Cell, Layout, heading_colour
from .figure_paint import PAINT
from .lettering import Lettering


class _SceneFigure(Figure):
    """Shows itself in a notebook even where pyplot's inline backend was never loaded."""

    def _repr_png_(self) -> bytes:
        return saved(self, "png", dpi=100)


def to_figure(scene: Scene) -> Figure:
    figure, lettering = _SceneFigure(facecolor=PAINT["paper"]), Lettering()
    figure.set_layout_engine("none")  # whatever the user's style asks for
    FigureCanvasAgg(figure)
    layout = Layout(scene, partial(_cell, figure, lettering))
    above, below = layout.captions(lettering)
    colour = PAINT[heading_colour(scene.caption)]
    heading = figure.suptitle(above, color=colour, **lettering.style(HEADING))
    footing = figure.supxlabel(below, color=PAINT["muted"], **lettering.style(FOOTING))
    height, areas = layout.placed(
        *(text.get_window_extent().height / figure.dpi for text in (heading, footing))
    )
    figure.set_size_inches(layout.width, height)
    heading.set_y(1 - CAPTION_MARGIN / height)
    footing.set_y(CAPTION_MARGIN / height)
    for axes, area in areas:
        axes.set_position(_shares(figure, area))
    if lettering.lacking:
        warnings.warn(lettering.complaint(), stacklevel=3)
    return figure


def saved(figure: Figure, file_format: str, dpi: int = 150) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=file_format, dpi=dpi)
    return buffer.getvalue()


def _cell(
    figure: Figure, lettering: Lettering, plot: Plot | Table, width: float, height: float
) -> Cell[Axes]:
    axes = figure.add_subplot()
    axes.set_position(_shares(figure, Bbox.from_bounds(0, 0, width, height)))
    draw_cell(axes, plot, lettering)
    # The axes' own box leaves out the length of its labels.
    boxes = [axes.get_tightbbox() or axes.bbox]
    labels = axes.title, axes.xaxis.label, axes.yaxis.label
    drawn = Bbox.union(boxes + [text.get_window_extent() for text in labels if text.get_text()])
    return Cell(axes, (width, height), Bbox(drawn.get_points() / figure.dpi - (0, height)))


def _shares(figure: Figure, inches: Bbox) -> Bbox:
    return Bbox(inches.get_points() / figure.get_size_inches())
