"""Cells as people write them, turned into a column of numbers, dates or labels."""

import datetime as dt
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from ..arrays import Floats, Indices
from ..datasets.table import MAX_PANEL_CLASSES, Column
from ..notation import listed, number
from . import dates, numerals
from .options import ReadingOptions
from .questions import AmbiguityError, Question
from .text_rows import TextCells

# Among numbers all three are gaps. Among labels a word or a doubtful mark may be a class.
_GAP_MARK = re.compile(r"|\?|<(na|null)>|\\n|#(n/?a|nv|[a-z/0]+[!?])")
_GAP_WORD = re.compile(r"n[./]?a\.?|-?nan|nat|null")
_DOUBTFUL = re.compile(
    r"none|nil|missing|unknown|n\.d\.|nd|k\.a\.|[-.–—−]{1,3}|[…*]|\?\?|[-+]?inf(inity)?"
)
_CODE = re.compile(r"(?=.*\d)(?!.*([a-z] | [a-z]))[\w#].+")  # QX 17, but not "about 17"
_PADDING = re.compile(r"^0+(?=\d)|(?<=[.,]\d)0+$|(?<=[.,]\d\d)0+$")
_TRUTHS = {"true": True, "false": False}
_SENTINELS = (-999, -9999, -99999, -999.9, 9999, 99999)
_DATE_NAME = re.compile(r"(.*[ _])?(date|datum)", re.IGNORECASE)
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")
_WRAPPED = re.compile(r"""=?"(.*)"|'(.*)'|“(.*)”|„(.*)“|‘(.*)’|'([-+=@\d].*)""", re.DOTALL)
_MOST_SPELLINGS = 2 * MAX_PANEL_CLASSES  # of numbers that may be labels
_EXAMPLES = 100

Place = Callable[[int], str]  # where a column's cell stands in the file, for messages


class LabelColumn(Column):
    """Labels, which can also be a feature if all are numerals, or True and False."""

    @cached_property
    def numbers(self) -> Floats:
        texts, known = [str(label) for label in self.values], {}
        with suppress(numerals.Unreadable):
            known = numerals.read(list(set(texts)), None, ".")[0]
        return np.array([_TRUTHS.get(text.lower(), known.get(text)) for text in texts], float)


def clean(cell: Any) -> str:
    """A cell's text without padding, invisible characters or leftover quotes."""
    if cell is None:
        return ""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e16:
        return str(int(cell))
    text = _INVISIBLE.sub("", str(cell)).strip()
    wrapped = _WRAPPED.fullmatch(text)
    return wrapped[wrapped.lastindex or 0].strip() if wrapped else text


def is_gap(text: str, options: ReadingOptions) -> bool:
    folded = text.casefold()
    spelt = _GAP_MARK.fullmatch(folded) or _GAP_WORD.fullmatch(folded)
    return bool(spelt or _DOUBTFUL.fullmatch(folded)) or folded in options.gaps


def is_value(text: str) -> bool:
    """Whether cleaned text is a number, a date, True or False."""
    return numerals.is_numeral(text) or dates.is_date(text) or text.casefold() in _TRUTHS


def are_codes(texts: Iterable[str]) -> bool:
    """As when 4410 stands beside QX 17 and LM 9."""
    others = [text for text in set(texts) if not text.isdecimal()]
    return not any(map(is_value, others)) and sum(bool(_CODE.match(text)) for text in others) > 1


def read_column(
    name: str, cells: Sequence[Any], options: ReadingOptions, place: Place, numeric: bool = False
) -> Column:
    """`numeric` says that the file declares these cells to be numbers."""
    if (quick := _plain_numbers(cells, options)) is not None:
        return _numeric(name, quick, ())
    read = partial(_read_closely, name, options=options, numeric=numeric)
    column = None
    if isinstance(cells, TextCells):
        column = _read_by_example(cells, options, read, place)
    column = column or read(cells, place)
    is_measured = column.is_numeric and not (column.is_date or column.problem)
    return _numeric(name, column.values, column.notes) if is_measured else column


def _read_by_example(
    cells: TextCells,
    options: ReadingOptions,
    read: Callable[[Sequence[str], Place], Column],
    place: Place,
) -> Column | None:
    """Varied measurements, of which only the odd cells and some plain ones need a close look.

    More plain numbers of the same forms would change neither a note nor the first complaint.
    """
    codes = filter(None, map(numerals.split, options.gaps))  # such as -999
    cells = replace(cells, doubted=[c.value(c.decimal or mark) for c in codes for mark in ".,"])
    plain = np.flatnonzero(cells.forms)
    spread = plain[:: 1 + len(plain) // _EXAMPLES]
    varied = sum(not dates.is_date(text) for text in set(cells[spread]))
    if varied <= _MOST_SPELLINGS:  # they may be labels
        return None
    rows = np.union1d(cells.telling, spread)
    texts = cells[rows]
    if sum(map(dates.is_date, map(clean, set(texts)))) >= varied:
        return None
    column, values = read(texts, lambda row: place(rows[row])), cells.values()
    if column.problem:
        return replace(column, values=np.zeros(len(cells)))
    # The examples come out otherwise if they are labels, or if 1.234 is a thousand and more.
    if not column.is_numeric or np.any((column.values != values[rows])[cells.forms[rows] > 0]):
        return None
    values[rows] = column.values
    return replace(column, values=values)


def _read_closely(
    name: str, cells: Sequence[Any], place: Place, options: ReadingOptions, numeric: bool
) -> Column:
    counts, codes = _tallied(cells)
    present = [text for text in counts if not is_gap(text, options)]
    if present and all(text.casefold() in _TRUTHS for text in present):
        truths = np.array([_TRUTHS.get(text.casefold()) for text in counts], object)
        return LabelColumn(name, truths[codes])
    numbers = [text for text in present if numerals.is_numeral(text)]
    days = [] if numeric else [text for text in present if dates.is_date(text)]
    are_dates = len(days) > len(numbers) or 0 < len(days) == len(present)  # 20240105 is both
    readable = days if are_dates else numbers
    strays = set(present).difference(readable)
    if not numeric and _are_labels(readable, strays, counts):
        return _labels(name, counts, codes, options)
    try:
        if stray := next((text for text in present if text in strays), None):
            why = "is not a date" if are_dates else "is not a number"
            raise numerals.Unreadable(stray, why, _as_gap(stray, options), repair="correct it")
        if are_dates:
            values, first_day = dates.elapsed(days, options.day_first)
        else:
            values, note = numerals.read(numbers, options.decimal, options.likely_decimal)
    except numerals.Unreadable as error:
        row = int(np.argmax(codes == list(counts).index(error.text)))
        culprit = f"{error.text!r} ({place(row)})"
        cause = f"In column {name!r}, {culprit} {error.why}."
        asking = AmbiguityError(cause, *error.questions, repair=error.repair)
        problem = asking if error.questions else ValueError(cause)
        return Column(name, np.zeros(len(cells)), problem=problem)
    column = np.array([values.get(text, math.nan) for text in counts])[codes]
    if are_dates:
        return _dated(name, column, first_day)
    return Column(name, column, (f"Column {name!r} {note}.",) if note else ())


def _as_gap(stray: str, options: ReadingOptions) -> Question:
    """The answer keeps the gaps already named, so that a file may have several."""
    gaps = [*sorted(options.gaps), stray]
    answer = {f"with {listed([gap[:20] for gap in gaps])}": gaps if options.gaps else stray}
    return Question("missing", "Drop rows", answer, "to drop such rows")


def _dated(name: str, values: Floats, first_day: dt.date | None) -> Column:
    unit = f"days since {first_day}" if first_day else "seconds since midnight"
    notes = (f"Column {name!r} is in {unit}.",)
    return Column(name, values, notes, is_date=True, first_day=first_day)


def _tallied(cells: Sequence[Any]) -> tuple[Counter[str], Indices]:
    """How often each text occurs, in order of appearance, and each cell's position among them."""
    spelt, rows = cells.spellings() if isinstance(cells, TextCells) else (cells, slice(None))
    positions: dict[str, int] = {}
    codes = np.array([positions.setdefault(_text(cell), len(positions)) for cell in spelt], int)
    return Counter(dict(zip(positions, np.bincount(codes[rows]).tolist(), strict=True))), codes[
        rows
    ]


def _text(cell: Any) -> str:
    if isinstance(cell, float) and math.isfinite(cell) and not cell.is_integer():
        return f"{cell:.17e}"  # a spreadsheet's own number, in a form that no convention changes
    if isinstance(cell, dt.timedelta):
        return f"{cell.total_seconds():.17e}"
    return clean(cell)


def _plain_numbers(cells: Sequence[Any], options: ReadingOptions) -> Any:
    """The usual clean measurements, at the speed of `float`; None if they need a closer look."""
    kinds = {str} if isinstance(cells, TextCells) else set(map(type, cells))
    if options.gaps or not (kinds == {str} or kinds <= {int, float}):
        return None
    if _may_be_dates_or_labels(cells):
        return None
    point_is_decimal = (options.decimal or options.likely_decimal) == "."

    def floats(some: Sequence[Any]) -> Floats:
        joined = "".join(some) if kinds == {str} else ""
        if "_" in joined or ("." in joined and not point_is_decimal):
            raise ValueError
        return np.fromiter(map(float, some), float, len(some))

    try:
        if not isinstance(cells, TextCells):
            return floats(cells)
        floats(cells[cells.examples])  # the others of each form read as these do
        values, odd = cells.values(), cells.forms == 0
        if odd.any():
            values[odd] = floats(cells[odd])
    except (ValueError, OverflowError):
        return None
    return values


def _may_be_dates_or_labels(cells: Sequence[Any]) -> bool:
    """Dates may be all digits, and labels may differ only in their zeros."""
    sample = set()
    for text in map(clean, set(cells[:: 1 + len(cells) // 1000])):
        sample.add(text)
        if len(sample) > _MOST_SPELLINGS and text != "nan" and not dates.is_date(text):
            return False
    is_padded = len(sample) <= _MOST_SPELLINGS and any(map(_PADDING.search, sample))
    return is_padded or all(map(dates.is_date, sample - {"nan"}))


def _numeric(name: str, values: Any, notes: tuple[str, ...]) -> Column:
    present = values[np.isfinite(values)]
    if _DATE_NAME.fullmatch(name) and len(present) and np.all(np.abs(present - 50_000) < 30_000):
        first = math.floor(present.min())  # a spreadsheet's count of days, its date format lost
        return _dated(name, values - first, dt.date(1899, 12, 30) + dt.timedelta(first))
    for code in _SENTINELS:
        if code in present and 0 < 5 * np.abs(present[present != code]).max(initial=0) < abs(code):
            notes += (f"Column {name!r} holds {number(code, 6)}, kept though it may mean a gap.",)
    return Column(name, values, notes)


def _is_common(count: int, counts: Counter[str]) -> bool:
    """A class recurs, in a tenth of the rows or half of an even share; a slip does not."""
    return count >= max(2, counts.total() / max(10, 2 * min(len(counts), _MOST_SPELLINGS)))


def _are_labels(readable: list[str], strays: set[str], counts: Counter[str]) -> bool:
    """Whether the cells that read as numbers or dates only happen to."""
    stray_rows = sum(counts[text] for text in strays)
    if stray_rows > sum(counts[text] for text in readable):
        return True
    often = _is_common(stray_rows, counts)
    if strays and are_codes(counts):
        return often or all(len(text) > 3 for text in readable)
    if often and len(readable) + len(strays) <= MAX_PANEL_CLASSES:  # 1, 2 and 3+
        return True
    # 01 beside 1, or 1.10 beside 1.1. But +1 and 1.0 are only ways to write 1.
    common = [text for text in readable if _is_common(counts[text], counts)]
    spellings = {re.sub(r"^\+|[.,]0*$", "", text) for text in common}
    unpadded = {_PADDING.sub("", text) for text in spellings}
    return len(readable) <= _MOST_SPELLINGS and len(unpadded) < len(spellings)


def _labels(name: str, untidy: Counter[str], codes: Indices, options: ReadingOptions) -> Column:
    """Common spellings are classes. A rare one may be a gap, or a slip for a commoner one."""
    counts: Counter[str] = Counter()
    tidy = {text: " ".join(text.split()) for text in untidy}
    for text, count in untidy.items():
        counts[tidy[text]] += count
    groups: dict[str, list[str]] = {}
    for text, _ in counts.most_common():
        groups.setdefault(unicodedata.normalize("NFKC", text).casefold(), []).append(text)
    has_others = sum(not is_gap(key, options) for key in groups) > 1 and "+" not in groups
    case_matters = any(_is_common(counts[text], counts) for g in groups.values() for text in g[1:])
    usual: dict[str, str] = {}
    notes = []
    for key, group in groups.items():
        rows, where = sum(counts[text] for text in group), f"In column {name!r},"
        is_rare_gap = _GAP_WORD.fullmatch(key) and not _is_common(rows, counts)
        if is_rare_gap or _GAP_MARK.fullmatch(key) or key in options.gaps:
            continue
        if _GAP_WORD.fullmatch(key):
            notes.append(f"{where} the common {group[0]!r} is a class, and not a gap.")
        elif _DOUBTFUL.fullmatch(key) and has_others and 10 * rows < len(codes):
            notes.append(f"{where} the rare {group[0]!r} counts as missing.")
            continue
        usual |= {text: text if case_matters else group[0] for text in group}
    if merged := sorted({repr(label) for text, label in usual.items() if label != text}):
        notes.append(f"In column {name!r}, rarer spellings were merged into {listed(merged)}.")
    labels = np.array([usual.get(tidy[text]) for text in untidy], object)
    return LabelColumn(name, labels[codes], tuple(notes))
