"""Text for a still, as bitmaps. One pass of FreeType both measures a line and draws it."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Self

import numpy as np
from matplotlib.backends.backend_agg import get_hinting_flag
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from .lettering import Lettering

DPI = 80
POINT = DPI / 72
_SPACING = 1.2
_DROP = 0.28  # from the middle of a line to its baseline, times the size of the text


@dataclass(frozen=True, eq=False)
class Line:
    """`ink` has its top row first. Its lower left corner is at (x, y), in pixels from below."""

    ink: NDArray[np.uint8]
    x: float
    y: float


@dataclass(frozen=True, eq=False)
class Words:
    """A block of text, whose `lines` are placed from the lower left corner of its `box`."""

    text: str
    lines: list[Line]
    box: Bbox
    colour: str = "ink"

    def at(self, x: float, y: float, across: float, up: float) -> Self:
        """With the point that lies these shares across and up its box put at (x, y)."""
        width, height = self.box.size
        corner = x - across * width, y - up * height
        return replace(self, box=Bbox.from_bounds(*corner, width, height))

    def upright(self) -> Self:
        width, height = self.box.size
        lines = [
            Line(np.rot90(one.ink), height - one.y - len(one.ink), one.x) for one in self.lines
        ]
        return replace(self, lines=lines, box=Bbox.from_bounds(0, 0, height, width))


class Type(Lettering):
    def __init__(self) -> None:
        super().__init__()
        self._drawn = cache(_drawn)

    def width(self, line: str, size: float, first: tuple[str, ...] = ()) -> float:
        return self._drawn(line, size, (*first, *self.families))[1] / DPI

    def set(
        self,
        text: str,
        size: float,
        colour: str = "ink",
        align: float = 0.5,
        first: tuple[str, ...] = (),
        spacing: float = _SPACING,
    ) -> Words:
        """`text` has been through `drawable`. `align` runs from 0, the left, to 1, the right."""
        rows = [self._drawn(row, size, (*first, *self.families)) for row in text.splitlines()]
        width, pitch = max((wide for _, wide in rows), default=0), round(spacing * size * POINT)
        baseline = pitch / 2 - _DROP * size * POINT
        lines = [
            Line(line.ink, line.x + align * (width - wide), line.y + baseline + below * pitch)
            for below, (line, wide) in enumerate(reversed(rows))
        ]
        return Words(text, lines, Bbox.from_bounds(0, 0, width, len(rows) * pitch), colour)


def _drawn(text: str, size: float, families: tuple[str, ...]) -> tuple[Line, float]:
    """Placed from the start of its baseline, and with its width."""
    font = get_font([findfont(FontProperties(family=[family])) for family in families])
    hinting = get_hinting_flag()  # type: ignore[no-untyped-call]
    font.clear()
    font.set_size(size, DPI)
    # Without a blank at the origin, the first glyph is rounded a pixel towards the second.
    font.set_text(f"\N{ZERO WIDTH SPACE}{text}", flags=hinting)
    font.draw_glyphs_to_bitmap()
    ink = np.array(font.get_image())
    # FreeType counts in 64ths of a pixel, and the bitmap has a margin of one pixel above its ink.
    width, height = font.get_width_height()
    top = (height - font.get_descent()) / 64 + 1
    return Line(ink, font.get_bitmap_offset()[0] / 64, int(top) - len(ink)), width / 64
