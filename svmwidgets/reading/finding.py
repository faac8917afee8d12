"""Finding the table among a file's titles, notes, blank rows and totals."""

import re
from functools import partial
from itertools import islice, zip_longest
from statistics import multimode
from typing import Any

import numpy as np

from ..arrays import Indices, Mask
from ..datasets.table import TARGET_NAMES, DataTable
from .columns import are_codes, clean, is_gap, is_value
from .options import ReadingOptions
from .questions import AmbiguityError, Question
from .raw_table import SAMPLE_CELLS, RawTable, table_of
from .summaries import SUBTOTAL, adds_up, summary_label
from .text_rows import TextRows

_SAMPLE_ROWS, _LAST_ROWS, _SUMMED_ROWS = 300, 12, 5000
_PLAIN_NUMBER = re.compile(r" *[-+]?[\d.,]*\d(e[-+]?\d+)? *|true|false", re.IGNORECASE)
_TARGET_NAME = re.compile("|".join(TARGET_NAMES), re.IGNORECASE)
_COMMENT = re.compile(r"(#(?![A-Z/0]+[!?]|N/A|NV|NA)|%|//)\s*")
_UNIT = re.compile(
    r"[\[(].*[\])]|[kcmµn]?(m|g|s|l|Hz|V|A|N|Pa)[²³23]?(/\w+[²³]?)?|%|°[CF]?|K|h|min|years?|days?|units?|\w+/\w+|pp[mb]|rpm|mmHg|[kM]?W|J|dB"
)
_NO_TABLE = "No table was found: it takes rows of two or more cells, with numbers in one column."
_MARKS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "spaces": " ", "colon": ":"}
_SEPARATOR = Question("separator", "Separator", _MARKS)
_TITLE = Question("header", "First line", {"is a title": False}, "if it is a title")
_NAMES = Question(
    "header", "First line", {"is data": None, "names the columns": True}, assumed="is data"
)


class NoTableError(AmbiguityError):
    """Nothing like a table is there, as on a workbook's cover sheet."""


class TableFinder:
    """Learns from a sample which columns hold numbers, and judges each row by that."""

    def __init__(self, raw: RawTable, options: ReadingOptions) -> None:
        self.raw, self.options = raw, options
        self._is_gap = partial(is_gap, options=options)
        self._separator = [_SEPARATOR] if raw.separator else []  # a spreadsheet has none
        self.skipped: list[int] = []
        sample = list(filter(self._has_data, self._sample(0)))
        self.width = max(multimode(map(len, sample)), default=0)
        columns = list(zip_longest(*sample, fillvalue=""))
        filled = [sum(map(bool, cells)) for cells in columns]
        self.used = [at for at, count in enumerate(filled) if 2 * count >= len(sample)]
        self.numeric = [
            at
            for at, cells in enumerate(columns[: self.width])
            if 2 * sum(map(is_value, cells)) > sum(not self._is_gap(cell) for cell in cells) > 0
            and (at in self.used or filled[at] > 1)
            and not are_codes(cells)
        ]
        if not self.numeric:
            raise self._no_table()

    def table(self) -> DataTable:
        header, start = self._header()
        names = self._names(header, start)
        kept = self._body(start, header, len(names))
        if not len(kept):
            raise AmbiguityError("The table has no rows of data below its first line.", _TITLE)
        if self.options.separator is None and self._is_prose(kept, names):
            raise NoTableError(_NO_TABLE, *self._separator)
        notes = []
        if header is None:
            notes.append("There is no header, so the columns are numbered.")
            self.options.offer(_NAMES)
        if self.skipped:
            notes.append(f"Skipped as titles, notes or totals: {self.raw.place(*self.skipped)}.")
        return table_of(self.raw, kept, names, self.options, notes)

    def cells(self, index: int) -> list[str]:
        return [clean(cell) for cell in self.raw.rows[index]]

    def _no_table(self) -> NoTableError:
        written = list(islice((i for i in range(len(self.raw.rows)) if any(self.cells(i))), 2))
        names = list(filter(None, self.cells(written[0]))) if len(written) == 1 else []
        if len(names) < 2 or any(is_value(name) or self._is_gap(name) for name in names):
            return NoTableError(_NO_TABLE, *self._separator)
        cause = f"There is only a header ({self.raw.place(*written)}), with no data below it."
        return NoTableError(cause, repair="save the file again with its rows")

    def _sample(self, start: int) -> list[list[str]]:
        rows = self.raw.rows
        most = max(20, min(_SAMPLE_ROWS, SAMPLE_CELLS // (1 + len(rows[-1]) if len(rows) else 1)))
        return [self.cells(i) for i in range(start, len(rows), max(1, len(rows) // most))]

    def _has_data(self, cells: list[str]) -> bool:
        filled = [cell for cell in cells if cell]
        return len(filled) > 1 and any(map(is_value, filled)) and not _COMMENT.match(cells[0])

    def _is_prose(self, kept: Indices, names: list[str]) -> bool:
        """Rows that are mostly words make a table only if little else speaks against it."""
        rows = [self.cells(index) for index in kept[:_LAST_ROWS]]
        words = " ".join(cell for row in rows for cell in row).split()
        doubts = (
            not 0 < len(" ".join(names).split()) <= 3 * len(names),  # no header, or one of phrases
            self.raw.separator == " ",
            (len(kept) < 5) + (len(kept) < 2),
            2 * len(self.skipped) >= len(kept),
            2 * sum(row[-1].endswith((".", "!", "?")) for row in rows) >= len(rows),
        )
        return 2 * sum(map(is_value, words)) < len(words) and sum(doubts) >= 3

    def _in_numeric(self, cells: list[str]) -> list[str]:
        return [cells[at] for at in self.numeric if at < len(cells) and not self._is_gap(cells[at])]

    def _tally(self, cells: list[str]) -> tuple[int, int]:
        """How many numbers, and how many words, stand in the numeric columns."""
        present = self._in_numeric(cells)
        numbers = sum(map(is_value, present))
        return numbers, len(present) - numbers

    def _is_data(self, cells: list[str]) -> bool:
        numbers, words = self._tally(cells)
        return numbers > words and self._has_data(cells) and self._is_full(cells)

    def _is_full(self, cells: list[str]) -> bool:
        filled = sum(at < len(cells) and bool(cells[at]) for at in self.used)
        return filled >= max(min(2, len(self.used)), 0.6 * len(self.used))

    def _is_heading(self, cells: list[str]) -> bool:
        numbers, words = self._tally(cells)
        return self._is_full(cells) and words > numbers

    def _header(self) -> tuple[int | None, int]:
        """The header's index, if there is one, and the index at which the data may start."""
        given, count = self.options.header, len(self.raw.rows)
        if not isinstance(given, bool | None):
            if given not in self.raw.numbers:
                raise ValueError(f"header={given}, but that {self.raw.word} is empty.")
            self._skip(range(at := self.raw.numbers.index(given)))
            return at, at + 1
        start = next((i for i in range(count) if self._starts_data(i)), 0)
        header = None if given is False else self._heading_before(start)
        # A row with gaps may be the first of the data.
        while start > (0 if header is None else header + 1) and self._may_be_data(start - 1):
            start -= 1
        top = next(index for index in range(start, count) if any(self.cells(index)))
        if header is None and (given or (given is None and self._names_are_numbers(top))):
            header, start = top, top + 1
        self._skip(index for index in range(start) if index != header)
        return header, start

    def _may_be_data(self, index: int) -> bool:
        cells = self.cells(index)
        numbers, words = self._tally(cells)
        is_aligned = len(cells) == self.width and sum(map(bool, cells)) > 1
        is_data = words == 0 or (numbers >= words and self._is_full(cells))
        return not any(cells) or (is_aligned and is_data and not _COMMENT.match(cells[0]))

    def _starts_data(self, index: int) -> bool:
        """A line such as "Samples, 150" above the header is not the start."""
        if not self._is_data(self.cells(index)):
            return False
        following = map(self.cells, range(index + 1, min(index + 6, len(self.raw.rows) - 2)))
        is_early = any(self._is_heading(row) and not self._is_comment(row) for row in following)
        return not is_early or self._heading_before(index) is not None

    def _is_comment(self, cells: list[str]) -> bool:
        """A lone # may also be the name of the column of row numbers."""
        names_a_column = cells[0] == "#" and len(cells) == self.width and self.raw.separator != " "
        return bool(_COMMENT.match(cells[0])) and not names_a_column

    def _heading_before(self, start: int) -> int | None:
        above = [i for i in range(max(0, start - 50), start) if self._is_heading(self.cells(i))]
        fitting = [i for i in above if not any(self.cells(i)[self.width + 1 :])] or above
        if len(fitting) > 1 and self._are_units(*map(self.cells, fitting[-2:])):
            fitting.pop()
        if plain := [index for index in fitting if not self._is_comment(self.cells(index))]:
            return plain[-1]
        commented = [i for i in fitting if len(self._uncommented(self.cells(i))) == self.width]
        return commented[-1] if commented else None

    def _are_units(self, upper: list[str], cells: list[str]) -> bool:
        """Whether the lower of two headings only annotates the upper."""
        named = [sum(not self._is_gap(cell) for cell in row) for row in (upper, cells)]
        if len(upper) == len(cells) and named[1] < named[0]:
            return True
        present = self._in_numeric(cells)
        return 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in present) > len(present)

    def _names_are_numbers(self, start: int) -> bool:
        """A first row such as 0, 1, 2 or "mass, 2019, 2020" names the columns."""
        cells = self.cells(start)
        pairs = enumerate(zip(cells, zip_longest(*self._sample(start + 1)), strict=False))
        new = {at: list(filter(None, below)) for at, (cell, below) in pairs if cell not in below}
        words = [at for at in new if cells[at][:1].isalpha() and not is_value(cells[at])]
        words = [at for at in words if not self._is_gap(cells[at])]
        if any(at in self.numeric or _TARGET_NAME.fullmatch(cells[at]) for at in words):
            return True
        counted = [float(cell) for cell in cells if cell.isdecimal()]
        if len(counted) < max(2, len(self.numeric) - 1) or counted != sorted(set(counted)):
            return False
        if any(5 * len(set(new[at])) <= len(new[at]) for at in words):
            return True
        odd = sum(_stands_out(cells[at], below) for at, below in new.items())
        first = counted[0]
        counts_up = counted[-1] - first < len(counted) and (first < 2 or 1800 < first < 2100)
        return counts_up and len(counted) + odd + (first != 1) >= 5

    def _uncommented(self, cells: list[str]) -> list[str]:
        """NumPy writes its header as a comment."""
        if cells[0] == "#" and len(cells) == self.width:
            return cells
        first = _COMMENT.sub("", cells[0], count=1) if _COMMENT.match(cells[0]) else cells[0]
        return cells[1:] if cells[0] and not first else [first, *cells[1:]]

    def _names(self, header: int | None, start: int) -> list[str]:
        if header is None:
            return [""] * self.width
        names = [" ".join(name.split()) for name in self._uncommented(self.cells(header))]
        while len(names) > self.width and not names[-1]:
            names.pop()
        needed = self.used[-1] + 1
        if len(names) == needed - 1 and self._has_row_names(start):
            names.insert(0, "row names")  # R leaves that column's name out
        if len(names) < needed or (len(names) > self.width and self.raw.separator == " "):
            counts = f"has {len(names)} names but the rows have {needed} cells"
            cause = f"The header ({self.raw.place(header)}) {counts}."
            repair = "quote cells that contain the separator"
            raise AmbiguityError(cause, *self._separator, _TITLE, repair=repair)
        return names + [""] * (self.width - len(names))

    def _has_row_names(self, start: int) -> bool:
        firsts = [self.cells(i)[0] for i in range(start, min(start + 20, len(self.raw.rows)))]
        counts_up = all(map(str.isdecimal, firsts)) and firsts == sorted(firsts, key=float)
        return len(set(firsts)) == len(firsts) and (counts_up or 0 not in self.numeric)

    def _body(self, start: int, header: int | None, width: int) -> Indices:
        rows, end = self.raw.rows, self._end(start)
        heading = None if header is None else self.cells(header)
        first, last, indices = self.numeric[0], self.numeric[-1], np.arange(start, end)
        text_first = self.used[0] not in self.numeric
        kept = self._surely_data(indices, heading, width)
        for index in indices[~kept].tolist():
            row = rows[index]
            is_usual = len(row) == width and _is_number(row[first]) and _is_number(row[last])
            is_aside = text_first and str(row[0]).lower().startswith(("#", "sub"))
            is_usual &= not is_aside
            kept[index - start] = is_usual or self._belongs(index, heading, width)
        self._skip(range(end, len(rows)))
        return indices[kept]

    def _surely_data(self, indices: Indices, heading: list[str] | None, width: int) -> Mask:
        """The rows of a text file that need no closer look."""
        if not isinstance(rows := self.raw.rows, TextRows):
            return np.zeros(len(indices), bool)
        places = [*self.numeric[:2], self.numeric[-1]]
        are_plain = [cells.forms > 0 for cells in rows.columns(indices, places)]
        opening = rows.openings(indices, 3)
        lower_case = (opening | 32).view("S3")[:, 0]
        is_aside = (opening[:, 0] == ord("#")) | (lower_case == b"sub")
        is_sure = are_plain[0] & are_plain[-1] & ~is_aside
        # No remark or total opens with a digit, as a date does. It takes one number besides.
        opens_with_digit = opening[:, 0] - ord("0") < 10
        for at, is_plain in zip(places, are_plain, strict=True):
            if not any(map(is_value, (heading or [])[at : at + 1])):
                is_sure |= opens_with_digit & is_plain
        return np.asarray(is_sure & (rows.widths[indices] == width))

    def _end(self, start: int) -> int:
        """Just past the last row of data."""
        end = len(self.raw.rows)
        while end > start + 1:
            cells = self.cells(end - 1)
            is_data = self._is_data(cells) or (any(cells) and self._may_be_data(end - 1))
            if is_data and not self._is_summary(start, end - 1):
                break
            end -= 1
        return end

    def _is_summary(self, start: int, index: int) -> bool:
        """A closing row of totals or means, unless its label is one of the data's own."""
        cells, count = self.cells(index), len(self.raw.rows)
        if count - index > _LAST_ROWS:
            return False
        at = summary_label(cells, [self.cells(i) for i in (index - 1, index + 1) if i < count])
        above = partial(self.raw.columns, np.arange(start, index))
        if at is not None:
            return cells[at] not in next(above([at]))
        own = [cells[at] for at in self.numeric if at < len(cells)]
        return count < _SUMMED_ROWS and index - start >= 4 and adds_up(own, above(self.numeric))

    def _belongs(self, index: int, heading: list[str] | None, width: int) -> bool:
        """Whether an unusual row inside the table is data. One that cannot be told is an error."""
        cells, place = self.cells(index), self.raw.place(index)
        numbers, words = self._tally(cells)
        filled = [cell for cell in cells if cell]
        is_remark = numbers == 0 and (len(filled) < 2 or (words > 0 and not self._is_full(cells)))
        is_labelled = numbers > 0 < words and summary_label(filled[:1], []) is not None
        is_subtotal = is_labelled or bool(filled and SUBTOTAL.fullmatch(filled[0]))
        is_prose = words > numbers and len(cells) != width and self.raw.separator in (" ", ",")
        fits = len(cells) == width and words == 0 < numbers
        is_comment = bool(filled and _COMMENT.match(filled[0])) and not fits
        if cells == heading or is_remark or is_subtotal or is_prose or is_comment:
            self._skip([index])
            return False
        if numbers == 0 and words > 1:
            raise ValueError(f"A second table seems to start at {place}. Keep only one table.")
        if any(cells[width:]) or (len(cells) < width and self.raw.separator == " "):
            cause = f"There are {len(cells)} cells in {place} but {width} columns."
            repair = "quote cells that contain the separator, write NA for a gap"
            raise AmbiguityError(cause, *self._separator, repair=repair)
        return True

    def _skip(self, indices: Any) -> None:
        self.skipped += [index for index in indices if any(self.cells(index))]


def _stands_out(cell: str, below: list[str]) -> bool:
    """Whether a new cell is blank, tops a few classes, or is the one whole number among others."""
    wholes = sum(other.lstrip("-").isdecimal() for other in below)
    is_unlike = cell.isdecimal() and 2 * wholes < len(below)
    return not cell or is_unlike or 2 * len(set(below)) <= len(below)


def _is_number(cell: Any) -> bool:
    return _PLAIN_NUMBER.fullmatch(cell) is not None if isinstance(cell, str) else cell is not None
