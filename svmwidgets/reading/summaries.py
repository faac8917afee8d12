"""Rows that sum up a table and are not part of it."""

import math
import re
from collections.abc import Sequence

from . import numerals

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


def adds_up(cells: list[str], above: Sequence[list[str]], columns: Sequence[int]) -> bool:
    """Whether two or more of the row's numbers are their columns' sums, labelled or not."""

    def value(row: list[str], at: int) -> float:
        parts = numerals.split(row[at]) if at < len(row) else None
        return parts.value(parts.decimal or ".") if parts else 0.0

    sums = [(value(cells, at), sum(value(row, at) for row in above)) for at in columns]
    matches = sum(own != 0 and math.isclose(own, total, rel_tol=1e-3) for own, total in sums)
    return len(above) >= 4 and matches >= max(2, sum(own != 0 for own, _ in sums) - 1)
