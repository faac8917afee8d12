"""The numbers behind each point."""

import numpy as np

from ...arrays import Floats, Indices
from ...machines import BinaryFit
from ...notation import number, sym
from ...scene import Link, Table
from ...scene.palette import CLASS_GLYPHS
from ..base import Cloud
from .street import Street

_MOST_ROWS = 100
_TOUCHING = 1e-6  # the solver's tolerance, in units of f


def kind_of(fit: BinaryFit, row: int) -> str:
    """Which of the KKT cases holds; "touching" is on the margin with λ = 0."""
    multiplier = abs(fit.coef[row])
    if multiplier:
        return "free" if multiplier < fit.bounds[row] else "bounded"
    product = fit.targets[row] * fit.values[row]
    if product < 1 - _TOUCHING and not fit.converged:
        return "violating"
    return "touching" if product <= 1 + _TOUCHING else "outside"


def kkt_table(cloud: Cloud, fit: BinaryFit, selected: int | None) -> Table:
    """Free support vectors first, then the other points by t·f."""
    products = fit.targets * fit.values
    rank = products.round(6)
    rank[fit.free] = -np.inf
    rows = _listed(rank, selected)
    cells = {sym.λ: [number(v, 3) for v in fit.multipliers[rows]]}
    # Three digits would write 1.004 as 1, which is the value that tells the cases apart.
    for name, values in ((f"{sym.t}·{sym.f}", products), (sym.ξ, fit.slacks)):
        cells[name] = [number(v, 4) for v in values[rows].round(3)]
    cells["kind"] = [kind_of(fit, row) for row in rows]
    return _table("KKT conditions", cloud, rows, cells, selected)


def distance_table(cloud: Cloud, street: Street, selected: int | None, hard: bool) -> Table:
    """A hard margin has no slack to list."""
    rows = _listed(street.distances, selected)
    cells = {"distance": [number(value, 3) for value in street.distances[rows]]}
    if not hard:
        cells[sym.ξ] = [number(v, 3) if street.norm < np.inf else "–" for v in street.slacks[rows]]
    return _table("From your line", cloud, rows, cells, selected)


def _listed(rank: Floats, selected: int | None) -> Indices:
    rows = np.argsort(rank, kind="stable")[:_MOST_ROWS]
    if selected is not None and selected not in rows:
        rows[-1] = selected
    return rows


def _table(
    title: str, cloud: Cloud, rows: Indices, cells: dict[str, list[str]], selected: int | None
) -> Table:
    names = [f"{row + 1} {CLASS_GLYPHS[cloud.codes[row]]}" for row in rows]
    if len(rows) < len(cloud):
        title += f", {len(rows)} of {len(cloud):,}"
    lines = list(zip(names, *cells.values(), strict=True))
    marked = [place for place, row in enumerate(rows) if row == selected]
    return Table(title, ("point", *cells), lines, 1.1, Link(rows), marked)
