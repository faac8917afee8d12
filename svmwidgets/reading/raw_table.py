"""A file's rows of cells, and their conversion into columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..datasets.dataset import distinct_names
from ..datasets.table import Column, DataTable
from ..notation import listed
from . import numerals
from .columns import clean, read_column
from .options import ReadingOptions

SAMPLE_CELLS = 20_000
_CHUNK_CELLS = 200_000
_JOINT = "\0"  # text with this character in it is refused before it gets here


class TextRows:
    """Each row as one string, which takes a fifth of the memory of a string for each cell."""

    def __init__(self) -> None:
        self._joined: list[str] = []

    def append(self, row: list[str]) -> None:
        self._joined.append(_JOINT.join(row))

    def __len__(self) -> int:
        return len(self._joined)

    def __getitem__(self, index: int) -> list[str]:
        return self._joined[index].split(_JOINT)

    def columns(self, kept: list[int], width: int) -> Iterator[Sequence[Any]]:
        pieces: list[list[str]] = [[] for _ in range(width)]
        height = max(1, _CHUNK_CELLS // width)
        for first in range(0, len(kept), height):
            rows = (_fitted(self[index], width) for index in kept[first : first + height])
            for column, cells in zip(pieces, zip(*rows, strict=True), strict=True):
                column.append(_JOINT.join(cells))
        return (_JOINT.join(column).split(_JOINT) for column in pieces)


def _fitted(row: list[Any], width: int) -> list[Any]:
    return row if len(row) == width else [*row[:width], *[""] * (width - len(row))]


@dataclass(frozen=True)
class RawTable:
    """Rows of cells, each with its number in the file. `word` is "line" or "row"."""

    rows: list[list[Any]] | TextRows
    numbers: Sequence[int]
    word: str
    separator: str | None = None

    def columns(self, kept: list[int], width: int) -> Iterator[Sequence[Any]]:
        """The cells of the rows `kept`, one column at a time."""
        if isinstance(self.rows, TextRows):
            return self.rows.columns(kept, width)
        return zip(*(_fitted(self.rows[index], width) for index in kept), strict=True)

    def place(self, *indices: int) -> str:
        plural = "s" if len(indices) > 1 else ""
        return f"{self.word}{plural} {listed([str(self.numbers[index]) for index in indices])}"


def table_of(
    raw: RawTable, kept: list[int], names: Sequence[str], options: ReadingOptions, notes: list[str]
) -> DataTable:
    """The rows `kept` as columns. An empty name marks a column that has none."""
    likely = _likely_decimal(raw, kept[:: max(1, len(kept) * len(names) // SAMPLE_CELLS)])
    options = replace(options, likely_decimal=likely)
    columns: list[Column] = []
    for name, cells in zip(names, raw.columns(kept, len(names)), strict=True):
        if name or any(map(clean, cells)):
            title = name or f"column {len(columns) + 1}"
            column = read_column(title, cells, options, lambda row: raw.place(kept[row]))
            columns.append(replace(column, is_named=bool(name)))
    titles = distinct_names(tuple(column.name for column in columns))
    if (options.decimal or likely) == ",":
        notes = [*notes, "Numbers have decimal commas."]
    named = (replace(column, name=title) for column, title in zip(columns, titles, strict=True))
    return DataTable(tuple(named), tuple(notes))


def _likely_decimal(raw: RawTable, sample: list[int]) -> str | None:
    """What the whole file suggests, for columns whose own numbers prove nothing."""
    texts = [clean(cell) for index in sample for cell in raw.rows[index] if isinstance(cell, str)]
    numbers = {text: parts for text in texts if (parts := numerals.split(text))}
    if proven := {parts.decimal for parts in numbers.values()} - {None}:
        return proven.pop() if len(proven) == 1 else None
    # Where commas are not the custom, a point is a decimal point; a lone 1,234 stays open.
    has_commas = raw.separator == ";" or any("," in text for text in numbers)
    return None if has_commas else "."
