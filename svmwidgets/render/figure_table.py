"""A scene's table as one of matplotlib's, which shrinks to fit its Axes."""

from typing import Any

import numpy as np
from matplotlib import table as tables
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.transforms import Bbox

from ..notation import counted
from ..scene import Table
from .figure_formula import set_out
from .figure_paint import Paint
from .lettering import Lettering

_COLUMN_GAP, _ROW_GAP = 1.5, 0.45  # times the size of the text
_CELL_ROOM, _LEAST_PROSE_ROOM = 22, 14  # likewise
_PROSE_LINES = 12


class _FittedTable(tables.Table):
    """Its Axes may be resized at any time by a layout engine, so it is measured as it is drawn."""

    def __init__(self, axes: Axes, size: float) -> None:
        super().__init__(axes, loc="upper center")
        self.auto_set_font_size(False)
        self._size, self._share = size, 1.0
        self._natural = np.ones(1), np.ones(1)

    def measure(self) -> None:
        """The height of each row and the width of each column, in units of the text's size."""
        cells = self.get_celld()
        boxes = np.zeros((*np.max(list(cells), axis=0) + 1, 2))
        for place, cell in cells.items():
            boxes[place] = cell.get_text().get_window_extent().size
        boxes *= 72 / self.figure.dpi / self._size
        heights = np.maximum(boxes[..., 1].max(axis=1), 1) + _ROW_GAP
        self._natural = heights, boxes[..., 0].max(axis=0) + _COLUMN_GAP

    def set_fontsize(self, size: float) -> None:
        self._size, self._share = size, self._share * self._size / size
        self.stale = True

    def draw(self, renderer: RendererBase) -> None:
        self._fit()
        super().draw(renderer)

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        self._fit()
        return super().get_window_extent(renderer)

    def _fit(self) -> None:
        axes: Any = self.axes
        across, up = self._size / 72 * self.figure.dpi / np.maximum(axes.bbox.size, 1)
        heights, widths = self._natural[0] * up, self._natural[1] * across
        share = min(1, 1 / widths.sum(), (1 - self.AXESPAD) / heights.sum())
        for (row, column), cell in self.get_celld().items():
            cell.set(width=share * widths[column], height=share * heights[row])
            cell.set_fontsize(float(cell.get_fontsize()) * share / self._share)
            cell.PAD = _COLUMN_GAP / 2 / self._natural[1][column]
        self._share = share


def draw_table(
    axes: Axes, table: Table, paint: Paint, lettering: Lettering, size: float, most_rows: int
) -> None:
    axes.set_axis_off()
    drawn = _FittedTable(axes, size)

    def add(row: int, column: int, text: str, room: float, lines: int) -> Any:
        side: Any = "right" if table.columns else "left"
        cell = drawn.add_cell(row, column, 1, 1, loc=side, edgecolor="none", facecolor="none")
        words = set_out(text, size, room, lettering, lines)
        cell.get_text().set(color=paint["ink"], **words)
        return cell

    left_out = len(table.rows) - most_rows if table.columns else 0
    if not table.columns:
        width = axes.bbox.width / axes.figure.dpi
        names = [lettering.fitted("  ".join(row[:-1]), size, width / 3) for row in table.rows]
        lines = "\n".join(names).split("\n")
        taken = max(lettering.width(line, size) for line in lines) + 2 * _COLUMN_GAP * size / 72
        room = max(width - taken, _LEAST_PROSE_ROOM * size / 72)
        for row, (name, texts) in enumerate(zip(names, table.rows, strict=True)):
            add(row, 0, "", 1, 1).get_text().set(text=name, color=paint["muted"])
            add(row, 1, texts[-1] if texts else "", room, _PROSE_LINES)
    else:
        for row, texts in enumerate([table.columns, *table.rows[:most_rows]]):
            for column, text in enumerate(texts):
                cell = add(row, column, text, _CELL_ROOM * size / 72, 1)
                if not row:
                    cell.set(edgecolor=paint["ink"], linewidth=0.6 * paint.lines)
                    cell.visible_edges = "B"
                elif row - 1 in table.marked:
                    cell.set_facecolor(to_rgba(paint["accent"], 0.18))
    rest = add(most_rows + 1, 0, "", 1, 1).get_text() if left_out > 0 else None
    if drawn.get_celld():
        drawn.measure()
        axes.add_table(drawn)
    if rest:  # written last, since it runs on under the other columns and must not widen its own
        rest.set(text=f"… and {counted(left_out, 'more row')}", ha="left")
