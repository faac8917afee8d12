"""The words around one plot, and those of a table, fitted to their room. Lengths are in inches."""

import numpy as np

from ..notation import counted
from ..scene import Axis, ColourScale, Image, Plot, Table
from .lettering import Lettering

TITLE, LABEL, SMALL, TICK_LENGTH = 10, 9, 8, 2.5  # points
KEY_GAP, BAR_HEIGHT, BAR_GAP = 0.1, 0.11, 0.06
BAR_SHARE = 0.3  # of the plot's width
COLUMN_GAP, TABLE_SPACING = 1.2, 1.45  # times the size of the text
_OVERHANG = 0.4  # by which a title or a key may be wider than its plot
_TICK_ROOM, _TICK_HEIGHT, _TICK_GAP = 1.3, 0.11, 0.04
_LEAST_LABEL_ROOM = 1.0
_HANDLE = 0.47  # a legend entry's symbol and the spaces around it
TABLE_ROWS, _CELL_ROOM = 16, 2.5
_MONO = ("DejaVu Sans Mono",)


def title(plot: Plot | Table, width: float, lettering: Lettering) -> str:
    return lettering.fitted(plot.title, TITLE, width + _OVERHANG)


def axis_label(axis: Axis, length: float, lettering: Lettering) -> str:
    return lettering.fitted(axis.label, LABEL, max(length, _LEAST_LABEL_ROOM))


def ticks(axis: Axis, length: float, is_level: bool, lettering: Lettering) -> dict[float, str]:
    """A tick that would touch the one before it is left out."""
    kept, edge = {}, -np.inf
    along = ((abs((at - axis.low) / (axis.high - axis.low)), at, text) for at, text in axis.ticks)
    for share, place, whole in sorted(along):
        text = lettering.fitted(whole, SMALL, _TICK_ROOM, 1)
        extent = lettering.width(text, SMALL) if is_level else _TICK_HEIGHT
        if share * length - extent / 2 >= edge:
            kept[place] = text
            edge = share * length + extent / 2 + _TICK_GAP
    return kept


def named_scale(plot: Plot) -> ColourScale | None:
    scales = (layer.scale for layer in plot.layers if isinstance(layer, Image))
    return next((scale for scale in scales if scale.label), None)


def scale_words(scale: ColourScale, width: float, lettering: Lettering) -> tuple[str, float, str]:
    """The text before its bar, where the bar starts as a share of `width`, and the text after."""
    name = lettering.fitted(scale.label, SMALL, width / 2, 1)
    before, after = (
        lettering.drawable(t) for t in (f"{name}   {scale.ends[0]} ", f" {scale.ends[1]}")
    )
    excess = lettering.width(before, SMALL) - lettering.width(after, SMALL)
    return before, (1 - BAR_SHARE + excess / width) / 2, after


def legend_words(names: list[str], width: float, lettering: Lettering) -> tuple[list[str], int]:
    """The entries, and how many columns they take."""
    room = width + _OVERHANG
    labels = [lettering.fitted(name, SMALL, room - _HANDLE) for name in names]
    widths = [max(lettering.width(line, SMALL) for line in label.split("\n")) for label in labels]

    def fits(columns: int) -> bool:
        return sum(part.max() + _HANDLE for part in np.array_split(widths, columns)) <= room

    return labels, max(filter(fits, range(1, min(len(names), 6) + 1)), default=1)


def table_text(
    table: Table, room: float, lettering: Lettering
) -> tuple[str, float, tuple[str, ...]]:
    """Aligned text, its size, and the fonts that come before the usual ones."""
    if not table.columns:
        paragraphs = (lettering.fitted("  ".join(row), SMALL, room - 0.1, 12) for row in table.rows)
        return "\n".join(paragraph.replace("\n", "\n  ") for paragraph in paragraphs), SMALL, ()
    rows = [
        [lettering.fitted(cell, SMALL, _CELL_ROOM, 1) for cell in row]
        for row in (table.columns, *table.rows[:TABLE_ROWS])
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
    lines.insert(1, "─" * len(lines[0]))
    if len(table.rows) > TABLE_ROWS:
        lines.append(f"… and {counted(len(table.rows) - TABLE_ROWS, 'more row')}")
    widest = max(0.1, *(lettering.width(line, SMALL, _MONO) for line in lines))
    return "\n".join(lines), SMALL * min(1, room / widest), _MONO
