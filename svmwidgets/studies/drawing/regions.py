"""The lines between the regions of a machine with several classes."""

import numpy as np

from ...arrays import Floats, Indices, Mask
from ...machines import MulticlassFit
from ...scene.shapes import contours, plateau

_HALVINGS = 6


def silences(fit: MulticlassFit, pairwise: Floats) -> Mask:
    """Entry [a, b] marks where on the grid the machine for those two classes has no opinion."""
    silent = np.zeros((len(fit.classes), len(fit.classes), *pairwise.shape[1:]), dtype=bool)
    for (a, b), values in zip(fit.machines, pairwise, strict=True):
        silent[a, b] = silent[b, a] = plateau(values)
    return silent


def borders(fit: MulticlassFit, pairwise: Floats, winners: Indices, silent: Mask) -> list[Floats]:
    """In (column, row) of the grid on which `pairwise` holds each machine's f.

    The winner changes by a jump in the votes, or in a tie, so no one function's contour is the
    border. Each region's stepped outline is therefore moved to where the winner really changes.
    """
    rows, columns = (np.arange(float(count)) for count in winners.shape)
    steps = []
    for own in np.unique(winners)[:-1]:
        for outline in contours(columns, rows, 1.0 * (winners == own), [0.5]):
            # A border belongs to the lower class. One vertex more closes the gap where three meet.
            near, far = _ends(outline)
            lower, higher = np.sort([winners[near], winners[far]], axis=0)
            # Where the two classes' machine falls silent, its last vote ends but no border lies.
            kept = (lower == own) & ~(silent[own, higher, *near] | silent[own, higher, *far])
            kept = np.convolve(kept, np.ones(3))[1:-1] > 0
            cuts = np.flatnonzero(np.diff(kept)) + 1
            steps += np.split(outline, cuts)[0 if kept[0] else 1 :: 2]
    if not steps:
        return []
    moved = _crossings(fit, pairwise, winners, np.concatenate(steps))
    return np.split(moved, np.cumsum([len(line) for line in steps[:-1]]))


def _ends(midpoints: Floats) -> list[tuple[Indices, Indices]]:
    """The (rows, columns) of the two grid points on either side of each midpoint."""
    ends = (np.rint(midpoints + shift).astype(np.intp) for shift in (-0.25, 0.25))
    return [(end[:, 1], end[:, 0]) for end in ends]


def _crossings(fit: MulticlassFit, pairwise: Floats, winners: Indices, midpoints: Floats) -> Floats:
    first, second = _ends(midpoints)
    start, rise = pairwise[:, *first], pairwise[:, *second] - pairwise[:, *first]
    share = np.full(len(midpoints), 0.5)
    for halving in range(_HALVINGS):
        unchanged = fit.scores(start + share * rise).argmax(axis=-1) == winners[first]
        share += np.where(unchanged, 0.25, -0.25) / 2**halving
    near, far = (np.column_stack(end[::-1]) for end in (first, second))
    crossings: Floats = near + share[:, None] * (far - near)
    return crossings
