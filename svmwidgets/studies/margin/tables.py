"""The numbers behind each point."""

import numpy as np

from ...machines import BinaryFit
from ...notation import number, sym
from ...scene import Table
from ..base import Cloud
from ..drawing.point_table import listed_rows, point_table
from .street import Street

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
    rows = listed_rows(np.argsort(rank, kind="stable"), selected)
    cells = {sym.λ: [number(v, 3) for v in fit.multipliers[rows]]}
    # Three digits would write 1.004 as 1, which is the value that tells the cases apart.
    for name, values in ((f"{sym.t}·{sym.f}", products), (sym.ξ, fit.slacks)):
        cells[name] = [number(v, 4) for v in values[rows].round(3)]
    cells["kind"] = [kind_of(fit, row) for row in rows]
    return point_table("KKT conditions", cloud, rows, cells, selected)


def distance_table(cloud: Cloud, street: Street, selected: int | None, hard: bool) -> Table:
    """A hard margin has no slack to list."""
    rows = listed_rows(np.argsort(street.distances, kind="stable"), selected)
    cells = {"distance": [number(value, 3) for value in street.distances[rows]]}
    if not hard:
        cells[sym.ξ] = [number(v, 3) if street.norm < np.inf else "–" for v in street.slacks[rows]]
    return point_table("From your line", cloud, rows, cells, selected)
