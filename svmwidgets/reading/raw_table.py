"""A file's rows of cells, and their conversion into columns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..arrays import Indices
from ..datasets.dataset import distinct_names
from ..datasets.table import Column, DataTable
from ..notation import listed
from . import numerals
from .columns import clean, read_column
from .options import ReadingOptions
from .text_rows import TextRows

SAMPLE_CELLS = 20_000


@dataclass(frozen=True)
class RawTable:
    """Rows of cells, each with its number in the file. `word` is "line" or "row"."""

    rows: list[list[Any]] | TextRows
    numbers: Sequence[int]
    word: str
    separator: str | None = None

    def columns(self, indices: Indices, places: Iterable[int]) -> Iterator[Sequence[Any]]:
        """Of these rows, one column at a time. A row that is too short gives an empty cell."""
        if isinstance(self.rows, TextRows):
            return self.rows.columns(indices, places)
        rows = [self.rows[index] for index in indices]
        return ([row[at] if at < len(row) else "" for row in rows] for at in places)

    def place(self, *indices: int) -> str:
        plural = "s" if len(indices) > 1 else ""
        return f"{self.word}{plural} {listed([str(self.numbers[index]) for index in indices])}"


def table_of(
    raw: RawTable, kept: Indices, names: Sequence[str], options: ReadingOptions, notes: list[str]
) -> DataTable:
    """The rows `kept` as columns. An empty name marks a column that has none."""
    likely = _likely_decimal(raw, kept[:: max(1, len(kept) * len(names) // SAMPLE_CELLS)])
    options = replace(options, likely_decimal=likely)
    columns: list[Column] = []
    for name, cells in zip(names, raw.columns(kept, range(len(names))), strict=True):
        if name or clean(cells[0]) or any(map(clean, cells)):
            title = name or f"column {len(columns) + 1}"
            column = read_column(title, cells, options, lambda row: raw.place(kept[row]))
            columns.append(replace(column, is_named=bool(name)))
    titles = distinct_names(tuple(column.name for column in columns))
    if (options.decimal or likely) == ",":
        notes = [*notes, "Numbers have decimal commas."]
    named = (replace(column, name=title) for column, title in zip(columns, titles, strict=True))
    return DataTable(tuple(named), tuple(notes))


def _likely_decimal(raw: RawTable, sample: Indices) -> str | None:
    """What the whole file suggests, for columns whose own numbers prove nothing."""
    if isinstance(raw.rows, TextRows):
        sampled = raw.rows.cells_of(sample)
        cells = sampled[sampled.telling]
    else:
        cells = [cell for index in sample for cell in raw.rows[index] if isinstance(cell, str)]
    texts = map(clean, set(cells))
    numbers = {text: parts for text in texts if (parts := numerals.split(text))}
    if proven := {parts.decimal for parts in numbers.values()} - {None}:
        return proven.pop() if len(proven) == 1 else None
    # Where commas are not the custom, a point is a decimal point; a lone 1,234 stays open.
    has_commas = raw.separator == ";" or any("," in text for text in numbers)
    return None if has_commas else "."
