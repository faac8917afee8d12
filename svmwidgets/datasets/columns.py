"""Cells as people write them, turned into a column of numbers, dates or labels."""

import datetime as dt
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..notation import listed, number
from . import dates, numerals
from .table import Column

_MISSING = frozenset(
    {
        "",
        "?",
        "na",
        "n/a",
        "n.a.",
        "n.a",
        "nan",
        "-nan",
        "nat",
        "null",
        "<na>",
        "<null>",
        "\\n",
        "#n/a",
        "#na",
    }
    | {"#nv", "#null!", "#div/0!", "#value!", "#ref!", "#num!", "#name?"}
)
# Among numbers these are gaps. Among labels they may be classes.
_DOUBTFUL = frozenset(
    {"none", "nil", "missing", "unknown", "n.d.", "nd", "k.a.", ".", "..", "...", "…", "*", "??"}
    | {"-", "--", "---", "–", "—", "−", "inf", "-inf", "+inf", "infinity", "-infinity"}
)
_SENTINELS = (-999, -9999, -99999, -999.9, 9999, 99999)
_DATE_NAME = re.compile(r"(.*[ _])?(date|datum)", re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))
_WRAPPED = re.compile(r"""=?"(.*)"|'(.*)'|“(.*)”|„(.*)“|‘(.*)’|'([-+=@\d].*)""", re.DOTALL)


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
    return folded in _MISSING or folded in _DOUBTFUL or folded in conventions.missing


def is_value(text: str) -> bool:
    """Whether cleaned text is a number or a date."""
    return numerals.split(text) is not None or dates.is_date(text)


def read_column(
    name: str, cells: Sequence[Any], conventions: Conventions, place: Callable[[int], str]
) -> Column:
    """`place(i)` says where cell i stands in the file, for messages."""
    quick = _plain_numbers(cells, conventions)
    if quick is not None:
        return _numeric(name, quick, ())
    texts = [_text(cell) for cell in cells]
    counts = Counter(texts)
    present = [text for text in counts if not is_gap(text, conventions)]
    numbers = [text for text in present if numerals.split(text)]
    days = [] if len(numbers) == len(present) else [t for t in present if dates.is_date(t)]
    readable = days if len(days) > len(numbers) else numbers
    strays = set(present).difference(readable)
    # Labels such as 1, 2 and 3+ repeat; a slip among measurements does not.
    few_labels = len(present) <= 10 and sum(counts[text] for text in strays) >= max(
        2, len(texts) / 10
    )
    if few_labels or 2 * sum(counts[text] for text in readable) < sum(
        map(counts.__getitem__, present)
    ):
        return _labels(name, texts, counts, conventions)
    try:
        if stray := next((text for text in present if text in strays), None):
            raise numerals.Unreadable(
                stray,
                f"is not a {'date' if readable is days else 'number'}. Correct it, or pass "
                f"missing={stray!r} to drop such rows",
            )
        if readable is days:
            values, note = dates.elapsed(days, conventions.day_first)
        else:
            values, note = numerals.read(numbers, conventions.decimal, conventions.likely_decimal)
    except numerals.Unreadable as error:
        problem = (
            f"In column {name!r}, {error.text!r} ({place(texts.index(error.text))}) {error.why}."
        )
        return Column(name, np.zeros(len(texts)), problem=problem)
    column = np.array([values.get(text, math.nan) for text in texts])
    notes = (f"Column {name!r} {note}.",) if note else ()
    return (
        Column(name, column, notes, is_date=True)
        if readable is days
        else _numeric(name, column, notes)
    )


def _text(cell: Any) -> str:
    if isinstance(cell, float) and math.isfinite(cell) and not cell.is_integer():
        return f"{cell:.17e}"  # a spreadsheet's own number, in a form that no convention changes
    if isinstance(cell, dt.timedelta):
        return f"{cell.total_seconds():.17e}"
    return clean(cell)


def _plain_numbers(cells: Sequence[Any], conventions: Conventions) -> Any:
    """The usual clean column, at the speed of `float`; None if it needs a closer look."""
    kinds = set(map(type, cells))
    if conventions.missing or not (kinds == {str} or kinds <= {int, float}):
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
    if (
        _DATE_NAME.fullmatch(name)
        and len(present)
        and 20_000 < present.min() <= present.max() < 80_000
    ):
        first = math.floor(present.min())  # a spreadsheet's count of days, its date format lost
        day = dt.date(1899, 12, 30) + dt.timedelta(first)
        return Column(
            name, values - first, (f"Column {name!r} is in days since {day}.",), is_date=True
        )
    for code in _SENTINELS:
        coded = values == code
        if coded.any() and 0 < 5 * np.abs(values[~coded & np.isfinite(values)]).max(
            initial=0
        ) < abs(code):
            notes += (
                f"Column {name!r} holds {number(code, 6)}, kept as a value; if it is a code for "
                f"a gap, pass missing={str(code)!r}.",
            )
    return Column(name, values, notes)


def _labels(name: str, texts: list[str], counts: Counter[str], conventions: Conventions) -> Column:
    spellings: dict[str, list[str]] = {}
    for text, _ in counts.most_common():
        key = " ".join(unicodedata.normalize("NFKC", text).split()).casefold()
        if key not in _MISSING and key not in conventions.missing:
            spellings.setdefault(key, []).append(text)
    notes = []
    for key in sorted(spellings.keys() & _DOUBTFUL):
        is_rare = sum(counts[text] for text in spellings[key]) < 0.1 * len(texts)
        if is_rare and len(spellings.keys() - _DOUBTFUL) >= 2 and "+" not in spellings:
            notes.append(
                f"In column {name!r}, the rare {spellings.pop(key)[0]!r} counts as missing."
            )
    usual = {text: " ".join(group[0].split()) for group in spellings.values() for text in group}
    if merged := [repr(usual[group[0]]) for group in spellings.values() if len(group) > 1]:
        notes.append(
            f"In column {name!r}, labels that differ only in case or spaces were merged into "
            f"{listed(merged)}."
        )
    return Column(name, np.fromiter(map(usual.get, texts), object, len(texts)), tuple(notes))
