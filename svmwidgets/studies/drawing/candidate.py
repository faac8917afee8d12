"""Someone else's multipliers beside ours: their boundary, their KKT violations, and a verdict."""

import numpy as np

from ...arrays import Floats
from ...machines import BinaryFit
from ...machines.candidate import Candidate
from ...notation import number, sym
from ...scene import Layer, Path, Points, Readout, Table
from ..base import Cloud, LabelledPoints
from . import words
from .marks import marker_size
from .mesh import Mesh
from .point_table import listed_rows, point_table

# Twice the tolerance at which LIBSVM stops, since it also rounds its kernel to float32.
NEGLIGIBLE = 2e-3
_SAME_DUAL = 1e-5


def boundary_layer(grid: Mesh, theirs: Candidate, colour: str = "contrast") -> Path:
    """A broad band, so that our line still shows where the two agree."""
    lines = grid.zero_contours(grid.values(theirs.function))
    return Path(lines, colour, 6, opacity=0.5, label="your boundary")


def violation_rings(places: Floats, violations: Floats, label: str = "violates KKT") -> Points:
    """A ring grows with its violation, up to that of the start, where f = 0."""
    shown = violations > NEGLIGIBLE
    sizes = 1.25 * marker_size(len(places)) + 4.5 + 6 * np.sqrt(np.minimum(violations[shown], 1))
    return Points(places[shown], "alert", size=sizes, filled=False, width=1.5, label=label)


def candidate_layers(grid: Mesh, theirs: Candidate, colour: str = "contrast") -> list[Layer]:
    return [boundary_layer(grid, theirs, colour), violation_rings(grid.cloud.xy, theirs.violations)]


def candidate_table(
    cloud: Cloud, theirs: Candidate, ours: BinaryFit | None, selected: int | None
) -> Table:
    """Those outside the box come first, then the largest violations, then the largest λ."""
    is_inside = ~np.isin(np.arange(len(cloud)), theirs.outside)
    order = np.lexsort((-theirs.multipliers, -theirs.violations.round(3), is_inside))
    rows, products = listed_rows(order, selected), (theirs.targets * theirs.values).round(3)
    cells = {f"your {sym.λ}": [number(value, 3) for value in theirs.multipliers[rows]]}
    if ours:
        cells["ours"] = [number(value, 3) for value in ours.multipliers[rows]]
    cells[f"{sym.t}·{sym.f}"] = [number(value, 4) for value in products[rows]]
    cells["violation"] = [
        number(theirs.violations[row].round(3)) if is_inside[row] else "not in box" for row in rows
    ]
    return point_table("Your KKT violations", cloud, rows, cells, selected, 1.3)


def candidate_readouts(theirs: Candidate) -> list[Readout]:
    return [
        Readout("your dual", 5, your_dual=theirs.dual),
        Readout("your KKT violation", _violation_text, your_kkt_violation=theirs.violation),
    ]


def _violation_text(violation: float) -> str:
    return number(round(violation, 9), 3)


def verdict(theirs: Candidate, ours: BinaryFit) -> tuple[str, bool]:
    """A sentence, and whether all is well. `ours` is where our solver ended."""
    if not theirs.is_feasible:
        faults = [f"Σ{sym.λ}{sym.t} is {number(theirs.imbalance, 3)}, not 0"] * bool(
            theirs.imbalance
        )
        if len(theirs.outside):
            row, more = theirs.outside[0], len(theirs.outside) - 1
            faults.append(
                f"{words.multiplier_name(row)} = {number(theirs.multipliers[row], 5)} is outside "
                f"[0, {number(ours.bounds[row], 5)}]" + f", with {more:,} more" * bool(more)
            )
        return (
            f"Your multipliers are not feasible, so their dual bounds nothing: "
            f"{', and '.join(faults)}."
        ), False
    count = int(np.count_nonzero(theirs.violations > NEGLIGIBLE))
    shortfall = ours.objective - theirs.dual
    side = "below" if shortfall > 0 else "above"
    apart = f"your dual is {number(abs(shortfall), 3)} {side} ours"
    if not count and ours.dual.concave and shortfall > NEGLIGIBLE * abs(ours.objective):
        # Beside a huge multiplier, wrong small ones can pass for noise.
        return f"Your multipliers are not optimal for these points and settings: {apart}.", False
    if not count:
        goal = "reach the optimum" if ours.dual.concave else "reach a stationary point"
        return f"Your multipliers {goal}: every KKT condition holds to within {NEGLIGIBLE}.", True
    violators = words.subject(count, "point", "violates", "violate")
    worst = f"{violators} KKT, by up to {number(theirs.violation, 3)}"
    if ours.converged and abs(shortfall) <= _SAME_DUAL * abs(ours.objective):
        return f"Your dual matches ours, yet {worst}: your solver stopped a little early.", True
    cause = "Your multipliers are not optimal for these points and settings"
    return f"{cause}: {worst}, and {apart}.", False


def candidate_notes(points: LabelledPoints) -> list[str]:
    notes, fitted = [], len(points.space.names)
    if points.is_own and points.own is not None and (given := points.own.X.shape[1]) > fitted:
        notes.append(f"Your multipliers are judged on {fitted} of the data's {given} features.")
    if points.all_edits:
        notes.append(f"Your multipliers stay with their points; a new point has {sym.λ} = 0.")
    return notes
