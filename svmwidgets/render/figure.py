"""A scene as a matplotlib figure. pyplot is not used, so any thread may draw."""

import io
from collections.abc import Sequence
from typing import Any

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from ..scene import Plot, Scene, Table
from .figure_cells import draw_cell
from .figure_formula import set_out
from .figure_layout import (
    CAPTION_MARGIN,
    FOOTING,
    FORMULA_LINES,
    HEADING,
    Cell,
    Layout,
    heading_colour,
)
from .figure_paint import PAINT, Paint
from .lettering import Lettering

_FORMULA = 11  # points
_HEADING_GAP = 0.06


class _SceneFigure(Figure):
    """Shows itself in a notebook even where pyplot's inline backend was never loaded."""

    def _repr_png_(self) -> bytes:
        return saved(self, "png", dpi=100)


class Sheet:
    """A figure that is being drawn, in the colours of the user's style. Lengths are in inches."""

    def __init__(self) -> None:
        self.paint, self.lettering = Paint.styled(rcParams["figure.facecolor"]), Lettering()
        if (self.paint["paper"], self.paint["ink"]) == ("#ffffff", "#000000"):
            self.paint = PAINT  # no style asks for other colours than the panels' own
        self.figure = _SceneFigure(facecolor=self.paint["paper"])
        self.figure.set_layout_engine("none")  # whatever the user's style asks for
        FigureCanvasAgg(self.figure)

    def add_plot(self, plot: Plot | Table, area: Bbox) -> Axes:
        axes = self.figure.add_subplot()
        self.move(axes, area)
        draw_cell(axes, plot, self.paint, self.lettering)
        return axes

    def move(self, axes: Axes, area: Bbox) -> None:
        axes.set_position(Bbox(area.get_points() / self.figure.get_size_inches()))

    def captions(self, scene: Scene, layout: Layout[Any]) -> list[Text]:
        """The formula, the message and the footing, which `stack` then places."""
        _, message, footing = layout.captions(scene, self.lettering)
        formula, room = scene.caption.formula, layout.caption_room
        ink, style = self.paint[heading_colour(scene.caption)], self.lettering.style
        texts = [
            self.figure.suptitle("", color=ink, weight="normal"),
            self.figure.text(0.5, 0, message, color=ink, ha="center", **style(HEADING)),
            self.figure.supxlabel(footing, color=self.paint["muted"], **style(FOOTING)),
        ]
        texts[0].set(**set_out(formula, _FORMULA, room, self.lettering, FORMULA_LINES))
        return texts

    def heights(self, texts: Sequence[Text]) -> list[float]:
        """Each with the gap that follows it."""
        return [
            text.get_window_extent().height / self.figure.dpi + _HEADING_GAP
            if text.get_text()
            else 0
            for text in texts
        ]

    def stack(self, texts: Sequence[Text], heights: Sequence[float]) -> None:
        """From the top down, but for the last, which is the footing."""
        whole = self.figure.get_figheight()
        for at, text in enumerate(texts[:-1]):
            text.set(y=1 - (CAPTION_MARGIN + sum(heights[:at])) / whole, va="top")
        texts[-1].set(y=(CAPTION_MARGIN + heights[-1] - _HEADING_GAP) / whole, va="top")


def to_figure(scene: Scene) -> Figure:
    sheet = Sheet()

    def cell(plot: Plot | Table, width: float, height: float) -> Cell[Axes]:
        axes = sheet.add_plot(plot, Bbox.from_bounds(0, 0, width, height))
        # The axes' own box leaves out the length of its labels.
        boxes = [axes.get_tightbbox() or axes.bbox]
        labels = axes.title, axes.xaxis.label, axes.yaxis.label
        drawn = Bbox.union(boxes + [text.get_window_extent() for text in labels if text.get_text()])
        inches = drawn.get_points() / sheet.figure.dpi
        return Cell(axes, (width, height), Bbox(inches - (0, height)))

    layout = Layout(scene, cell)
    texts = sheet.captions(scene, layout)
    heights = sheet.heights(texts)
    height, areas = layout.placed(sum(heights[:-1]), heights[-1])
    sheet.figure.set_size_inches(layout.width, height)
    sheet.stack(texts, heights)
    for axes, area in areas:
        sheet.move(axes, area)
    sheet.lettering.warn(stacklevel=3)
    return sheet.figure


def saved(figure: Figure, file_format: str, dpi: int = 150) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=file_format, dpi=dpi)
    return buffer.getvalue()
