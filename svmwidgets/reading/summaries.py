"""Rows that sum up a table and are not part of it."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

from . import numerals
from .columns import clean

_CLEAR = re.compile(
    r"(((grand|sub)[ -]?)?totals?|sums?|means?|averages?|avg|median|variance|minimum|maximum"
    r"|overall|all|s\.?d|st(an)?d?(ard)?\.? ?(dev(iation)?|error)?|summe|gesamt|mittelwert"
    r"|moyenne|totale|suma|promedio)[:.]?( ?\(.*\))?",
    re.IGNORECASE,
)
_ALSO_NAMES = re.compile(r"(min|max|count|n)[:.]?", re.IGNORECASE)
SUBTOTAL = re.compile(r"\W*sub[ -]?total.*", re.IGNORECASE)


def summary_label(cells: list[str], neighbours: Sequence[list[str]]) -> int | None:
    """Where the row says "Total" or the like. "Max" counts only beside another such row."""
    in_company = any(
        _CLEAR.fullmatch(cell) or (_ALSO_NAMES.fullmatch(cell) and cell not in cells)
        for row in neighbours
        for cell in row
    )
    for at, cell in enumerate(cells):
        if _CLEAR.fullmatch(cell) or (in_company and _ALSO_NAMES.fullmatch(cell)):
            return at
    return None


def adds_up(cells: list[str], above: Iterable[Sequence[Any]]) -> bool:
    """Whether two or more of the cells, and all but one that are not 0, are their columns' sums."""

    def value(text: str) -> float:
        parts = numerals.split(text)
        return parts.value(parts.decimal or ".") if parts else 0.0

    matches = misses = 0
    for cell, column in zip(cells, above, strict=False):
        if own := value(cell):
            is_sum = math.isclose(own, sum(map(value, map(clean, column))), rel_tol=1e-3)
            matches, misses = matches + is_sum, misses + (not is_sum)
        if misses > 1:
            return False
    return matches >= 2
