"""Cells as people write them, turned into a column of numbers, dates or labels."""

import datetime as dt
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..datasets import numerals
from ..datasets.table import MAX_PANEL_CLASSES, TRUTHS, Column
from ..notation import listed, number
from . import dates

# Among numbers all three are gaps. Among labels a word or a doubtful mark may be a class.
_GAP_MARK = re.compile(r"|\?|<(na|null)>|\\n|#(n/?a|nv|[a-z/0]+[!?])")
_GAP_WORD = re.compile(r"n[./]?a\.?|-?nan|nat|null")
_DOUBTFUL = re.compile(
    r"none|nil|missing|unknown|n\.d\.|nd|k\.a\.|[-.–—−]{1,3}|[…*]|\?\?|[-+]?inf(inity)?"
)
_CODE = re.compile(r"(?=.*\d)(?!.*([a-z] | [a-z]))[\w#].+")  # QX 17, but not "about 17"
_PADDING = re.compile(r"^0+(?=\d)|(?<=[.,]\d)0+$|(?<=[.,]\d\d)0+$")
_SENTINELS = (-999, -9999, -99999, -999.9, 9999, 99999)
_DATE_NAME = re.compile(r"(.*[ _])?(date|datum)", re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))
_WRAPPED = re.compile(r"""=?"(.*)"|'(.*)'|“(.*)”|„(.*)“|‘(.*)’|'([-+=@\d].*)""", re.DOTALL)
_MOST_SPELLINGS = 2 * MAX_PANEL_CLASSES  # of numbers that may be labels

Place = Callable[[int], str]  # where a column's cell stands in the file, for messages


@dataclass(frozen=True)
class Conventions:
    """What the user settled, and what the rest of the file suggests for the decimal mark."""

    decimal: str | None = None
    day_first: bool | None = None
    missing: frozenset[str] = frozenset()
    likely_decimal: str | None = None


def clean(cell: Any) -> str:
    """A cell's text without padding, invisible characters or leftover quotes."""
    if cell is None:
        return ""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e16:
        return str(int(cell))
    text = str(cell).translate(_INVISIBLE).strip()
    wrapped = _WRAPPED.fullmatch(text)
    return wrapped[wrapped.lastindex or 0].strip() if wrapped else text


def is_gap(text: str, conventions: Conventions) -> bool:
    folded = text.casefold()
    spelt = _GAP_MARK.fullmatch(folded) or _GAP_WORD.fullmatch(folded)
    return bool(spelt or _DOUBTFUL.fullmatch(folded)) or folded in conventions.missing


def is_value(text: str) -> bool:
    """Whether cleaned text is a number, a date, True or False."""
    return numerals.split(text) is not None or dates.is_date(text) or text.casefold() in TRUTHS


def are_codes(texts: Iterable[str]) -> bool:
    """As when 4410 stands beside QX 17 and LM 9."""
    others = [text for text in set(texts) if not text.isdecimal()]
    return not any(map(is_value, others)) and sum(bool(_CODE.match(text)) for text in others) > 1


def read_column(
    name: str, cells: Sequence[Any], conventions: Conventions, place: Place, numeric: bool = False
) -> Column:
    """`numeric` says that the file declares these cells to be numbers."""
    if (quick := _plain_numbers(cells, conventions)) is not None:
        return _numeric(name, quick, ())
    texts = list(map(_text, cells))
    counts = Counter(texts)
    present = [text for text in counts if not is_gap(text, conventions)]
    if present and all(text.casefold() in TRUTHS for text in present):
        return Column(name, np.array([TRUTHS.get(text.casefold()) for text in texts], object))
    numbers = [text for text in present if numerals.split(text)]
    days = [] if numeric else [text for text in present if dates.is_date(text)]
    are_dates = len(days) > len(numbers) or 0 < len(days) == len(present)  # 20240105 is both
    readable = days if are_dates else numbers
    strays = set(present).difference(readable)
    if not numeric and _are_labels(readable, strays, counts):
        return _labels(name, texts, conventions)
    try:
        if stray := next((text for text in present if text in strays), None):
            kind = "date" if are_dates else "number"
            remedy = f"Correct it, or pass missing={stray!r} to drop such rows"
            raise numerals.Unreadable(stray, f"is not a {kind}. {remedy}")
        if are_dates:
            values, note = dates.elapsed(days, conventions.day_first)
        else:
            values, note = numerals.read(numbers, conventions.decimal, conventions.likely_decimal)
    except numerals.Unreadable as error:
        culprit = f"{error.text!r} ({place(texts.index(error.text))})"
        problem = f"In column {name!r}, {culprit} {error.why}."
        return Column(name, np.zeros(len(texts)), problem=problem)
    column = np.array([values.get(text, math.nan) for text in texts])
    notes = (f"Column {name!r} {note}.",) if note else ()
    return Column(name, column, notes, is_date=True) if are_dates else _numeric(name, column, notes)


def _text(cell: Any) -> str:
    if isinstance(cell, float) and math.isfinite(cell) and not cell.is_integer():
        return f"{cell:.17e}"  # a spreadsheet's own number, in a form that no convention changes
    if isinstance(cell, dt.timedelta):
        return f"{cell.total_seconds():.17e}"
    return clean(cell)


def _plain_numbers(cells: Sequence[Any], conventions: Conventions) -> Any:
    """The usual clean measurements, at the speed of `float`; None if they need a closer look."""
    kinds = set(map(type, cells))
    if conventions.missing or not (kinds == {str} or kinds <= {int, float}):
        return None
    # Dates may be all digits, and labels may differ only in their zeros.
    sample = set(map(clean, set(cells[:: 1 + len(cells) // 1000])))
    is_padded = len(sample) <= _MOST_SPELLINGS and any(map(_PADDING.search, sample))
    if is_padded or all(map(dates.is_date, sample - {"nan"})):
        return None
    if kinds == {str}:
        joined = "".join(cells)
        point_is_decimal = (conventions.decimal or conventions.likely_decimal) == "."
        if "_" in joined or ("." in joined and not point_is_decimal):
            return None
    try:
        return np.fromiter(map(float, cells), float, len(cells))
    except (ValueError, OverflowError):
        return None


def _numeric(name: str, values: Any, notes: tuple[str, ...]) -> Column:
    present = values[np.isfinite(values)]
    if _DATE_NAME.fullmatch(name) and len(present) and np.all(np.abs(present - 50_000) < 30_000):
        first = math.floor(present.min())  # a spreadsheet's count of days, its date format lost
        note = f"Column {name!r} is in days since {dt.date(1899, 12, 30) + dt.timedelta(first)}."
        return Column(name, values - first, (note,), is_date=True)
    for code in _SENTINELS:
        if code in present and 0 < 5 * np.abs(present[present != code]).max(initial=0) < abs(code):
            notes += (
                f"Column {name!r} holds {number(code, 6)}, kept as a value; if it is a code for "
                f"a gap, pass missing={str(code)!r}.",
            )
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


def _labels(name: str, texts: list[str], conventions: Conventions) -> Column:
    """Common spellings are classes. A rare one may be a gap, or a slip for a commoner one."""
    tidy = {text: " ".join(text.split()) for text in set(texts)}
    counts = Counter(map(tidy.__getitem__, texts))
    groups: dict[str, list[str]] = {}
    for text, _ in counts.most_common():
        groups.setdefault(unicodedata.normalize("NFKC", text).casefold(), []).append(text)
    has_others = sum(not is_gap(key, conventions) for key in groups) > 1 and "+" not in groups
    case_matters = any(_is_common(counts[text], counts) for g in groups.values() for text in g[1:])
    usual: dict[str, str] = {}
    notes = []
    for key, group in groups.items():
        rows, where = sum(counts[text] for text in group), f"In column {name!r},"
        is_rare_gap = _GAP_WORD.fullmatch(key) and not _is_common(rows, counts)
        if is_rare_gap or _GAP_MARK.fullmatch(key) or key in conventions.missing:
            continue
        if _GAP_WORD.fullmatch(key):
            notes.append(f"{where} the common {group[0]!r} is a class, and not a gap.")
        elif _DOUBTFUL.fullmatch(key) and has_others and 10 * rows < len(texts):
            notes.append(f"{where} the rare {group[0]!r} counts as missing.")
            continue
        usual |= {text: text if case_matters else group[0] for text in group}
    if merged := sorted({repr(label) for text, label in usual.items() if label != text}):
        notes.append(f"In column {name!r}, rarer spellings were merged into {listed(merged)}.")
    return Column(name, np.array([usual.get(tidy[text]) for text in texts], object), tuple(notes))
