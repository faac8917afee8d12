"""A table with a row for each point, or for the first of them."""

from collections.abc import Mapping

from ...arrays import Indices
from ...scene import Link, Table
from ...scene.palette import CLASS_GLYPHS
from ..base import Cloud

_MOST_ROWS = 100


def listed_rows(order: Indices, selected: int | None) -> Indices:
    """The first in this order, and the selected one in any case."""
    rows = order[:_MOST_ROWS]
    if selected is not None and selected not in rows:
        rows[-1] = selected
    return rows


def point_table(
    title: str,
    cloud: Cloud,
    rows: Indices,
    cells: Mapping[str, list[str]],
    selected: int | None,
    aspect: float = 1.1,
) -> Table:
    names = [f"{row + 1} {CLASS_GLYPHS[cloud.codes[row]]}" for row in rows]
    if len(rows) < len(cloud):
        title += f", {len(rows)} of {len(cloud):,}"
    lines = list(zip(names, *cells.values(), strict=True))
    marked = [place for place, row in enumerate(rows) if row == selected]
    return Table(title, ("point", *cells), lines, aspect, Link(rows), marked)
