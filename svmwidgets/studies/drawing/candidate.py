"""Someone else's multipliers beside ours: their boundary, their KKT violations, and a verdict."""

import numpy as np

from ...arrays import Floats
from ...machines import BinaryFit
from ...machines.candidate import Candidate
from ...notation import number, sym
from ...scene import Layer, Link, Path, Points, Readout, Table
from ...scene.palette import CLASS_GLYPHS
from ..base import Cloud, LabelledPoints
from . import words
from .marks import marker_size
from .mesh import Mesh

# Twice the tolerance at which LIBSVM stops, since it also rounds its kernel to float32.
NEGLIGIBLE = 2e-3
_SAME_DUAL = 1e-5
_MOST_ROWS = 100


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
    cloud: Cloud, theirs: Candidate, ours: BinaryFit, selected: int | None, aspect: float = 1.3
) -> Table:
    """Those outside the box come first, then the largest violations, then the largest λ."""
    is_inside = ~np.isin(np.arange(len(cloud)), theirs.outside)
    rows = np.lexsort((-theirs.multipliers, -theirs.violations.round(3), is_inside))[:_MOST_ROWS]
    if selected is not None and selected not in rows:
        rows[-1] = selected
    products = (theirs.targets * theirs.values).round(3)
    lines = [
        (
            f"{row + 1} {CLASS_GLYPHS[cloud.codes[row]]}",
            number(theirs.multipliers[row], 3),
            number(ours.multipliers[row], 3),
            number(products[row], 4),
            number(theirs.violations[row].round(3), 4) if is_inside[row] else "not in box",
        )
        for row in rows
    ]
    title = "Your KKT violations" + f", {len(rows)} of {len(cloud):,}" * (len(rows) < len(cloud))
    columns = "point", f"your {sym.λ}", "ours", f"{sym.t}·{sym.f}", "violation"
    marked = [place for place, row in enumerate(rows) if row == selected]
    return Table(title, columns, lines, aspect, Link(rows), marked)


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
    if not count:
        goal = "reach the optimum" if ours.dual.concave else "reach a stationary point"
        return f"Your multipliers {goal}: every KKT condition holds to within {NEGLIGIBLE}.", True
    violators = words.subject(count, "point", "violates", "violate")
    worst = f"{violators} KKT, by up to {number(theirs.violation, 3)}"
    if ours.converged and abs(shortfall) <= _SAME_DUAL * abs(ours.objective):
        return f"Your dual matches ours, yet {worst}: your solver stopped a little early.", True
    side = "below" if shortfall > 0 else "above"
    return (
        f"Your multipliers are not optimal for these points and settings: {worst}, and your dual "
        f"is {number(abs(shortfall), 3)} {side} ours."
    ), False


def candidate_notes(points: LabelledPoints) -> list[str]:
    if not points.all_edits:
        return []
    return [f"Your multipliers stay with their points through edits; a new point has {sym.λ} = 0."]
