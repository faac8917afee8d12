"""Where a figure's plots and captions go. Lengths are in inches.

Each plot has a fixed size. Its labels are measured, and the figure grows to hold them.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from matplotlib.transforms import Bbox

from ..scene import Caption, Plot, Scene, Table
from .lettering import Lettering

HEADING, FOOTING = 10, 9  # points
CAPTION_MARGIN = 0.09
FORMULA_LINES = 100  # more than any formula needs: with a part left out, it would be wrong
_PLOT_HEIGHT, _GAP, _LEAST_WIDTH = 2.9, 0.18, 6.0
_TABLE_EXTRA = 0.7  # a table also has the room that a plot gives to its axis
_BANNER_WIDTH, _BANNER_MARGIN = 11.0, 1.2
_BANNER_ASPECT = 6  # a plot this wide gets a low row to itself
_CAPTION_LINES = 12
_CAPTION_SHARE = 0.9  # of the width: at a low resolution, hinting widens a long line

Content = TypeVar("Content")


@dataclass(frozen=True)
class Cell(Generic[Content]):
    """`box` holds all that is drawn, measured from the top left corner of the plotting area."""

    content: Content
    size: tuple[float, float]
    box: Bbox


class Layout(Generic[Content]):
    """`cell` makes a plot or a table at a width and a height."""

    def __init__(
        self, scene: Scene, cell: Callable[[Plot | Table, float, float], Cell[Content]]
    ) -> None:
        plots = [
            cell(p, p.aspect * _PLOT_HEIGHT + _TABLE_EXTRA * isinstance(p, Table), _PLOT_HEIGHT)
            for p in scene.plots.values()
            if p.aspect < _BANNER_ASPECT
        ]
        per_row = math.ceil(len(plots) / math.ceil(len(plots) / 3)) if plots else 1
        rows = [plots[first : first + per_row] for first in range(0, len(plots), per_row)]
        wide = max([_BANNER_WIDTH, *(_row_width(row) - _BANNER_MARGIN for row in rows)])
        banners = (plot for plot in scene.plots.values() if plot.aspect >= _BANNER_ASPECT)
        self._rows = rows + [[cell(banner, wide, wide / banner.aspect)] for banner in banners]
        self.width = max([_LEAST_WIDTH, *map(_row_width, self._rows)])
        self.caption_room = _CAPTION_SHARE * self.width

    def captions(self, scene: Scene, lettering: Lettering) -> tuple[str, str, str]:
        """The formula as plain text, the message and the footing."""

        def block(size: float, *texts: str, lines: int = _CAPTION_LINES) -> str:
            return "\n".join(
                lettering.fitted(t, size, self.caption_room, lines) for t in texts if t
            )

        caption = scene.caption
        readouts = (f"{name}: {value}".replace(" ", "\N{NBSP}") for name, value in caption.readouts)
        return (
            block(HEADING, caption.formula, lines=FORMULA_LINES),
            block(HEADING, caption.message),
            block(FOOTING, (" " * 8).join(readouts), *scene.notes),
        )

    def placed(self, above: float, below: float) -> tuple[float, list[tuple[Content, Bbox]]]:
        """The figure's height and each plotting area, given the heights of the captions."""
        boxes = [Bbox.union([cell.box for cell in row]) for row in self._rows]
        height = above + below + sum(box.height + _GAP for box in boxes) + 2 * _GAP
        top, areas = height - above - 1.5 * _GAP, []
        for row, box in zip(self._rows, boxes, strict=True):
            left = (self.width - _row_width(row)) / 2 + _GAP
            for cell in row:
                corner = left - cell.box.x0, top - box.y1 - cell.size[1]
                areas.append((cell.content, Bbox.from_bounds(*corner, *cell.size)))
                left += cell.box.width + _GAP
            top -= box.height + _GAP
        return height, areas


def heading_colour(caption: Caption) -> str:
    return "alert" if caption.tone == "error" else "ink"


def _row_width(row: list[Cell[Content]]) -> float:
    return sum(cell.box.width + _GAP for cell in row) + _GAP
