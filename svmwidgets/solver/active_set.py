"""Pinning and releasing multipliers one at a time, on a single factorisation."""

import time
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats, Mask
from .arithmetic import inverse, largest, scalar


class Subproblem(NamedTuple):
    """Find a move d that lowers ½dᵀKd − residualᵀd, with Σd = 0 and below ≤ d ≤ above.

    The small `ridge` makes a singular K solvable: along a flat direction the step is then huge,
    and ends at a bound.
    """

    gram: Floats
    residual: Floats
    below: Floats
    above: Floats
    ridge: Floats

    def after(self, move: Floats, kept: Mask) -> "Subproblem":
        """What is left for the variables `kept`, once `move` is made."""
        vectors = self.residual - self.gram @ move, self.below - move, self.above - move, self.ridge
        return Subproblem(self.gram[kept][:, kept], *(vector[kept] for vector in vectors))


class Tableau:
    """How the bordered system answers a push on each variable, while some are pinned.

    A loose variable is pushed by a residual and answers with its move; a pinned one is pushed by
    a move and answers with the residual left on it. Swapping those roles takes a rank-one term off
    the table. The terms are kept apart, so that a swap costs a vector and not a matrix.
    """

    def __init__(self, system: Floats, loose: int, swaps: int, deadline: float) -> None:
        size, kept = len(system) - 1, np.append(np.arange(loose), -1)
        rows = system.take(kept, axis=0)
        compliance, coupling = inverse(rows.take(kept, axis=1), deadline), rows[:, loose:size]
        follow = compliance @ coupling
        self.start = table = np.empty((size, size), dtype=system.dtype)
        # Pins cancel the flat directions only if rounding's asymmetry is taken out first.
        table[:loose, :loose] = (compliance[:-1, :-1] + compliance[:-1, :-1].T) / 2
        table[:loose, loose:] = -follow[:-1]
        table[loose:, :loose] = table[:loose, loose:].T
        table[loose:, loose:] = coupling.T @ follow - system[loose:size, loose:size]
        self._terms, self._scaled = np.empty((2, swaps, size), dtype=system.dtype)
        self._count = 0

    def column(self, index: int) -> Floats:
        taken = self._terms[: self._count, index] @ self._scaled[: self._count]
        column: Floats = self.start[index] - taken
        return column

    def times(self, pushes: Floats) -> Floats:
        terms, scaled = self._terms[: self._count], self._scaled[: self._count]
        return self.start @ pushes - (terms @ pushes) @ scaled

    def swap(self, index: int, column: Floats) -> Floats:
        """Pin a loose variable or release a pinned one. Returns its column over its pivot."""
        pivot, count = column.item(index), self._count + 1
        scaled = self._scaled[self._count] = column / pivot
        self._terms[self._count] = column
        self._terms[:count, index] = self._scaled[:count, index] = 0
        self.start[index] = self.start[:, index] = scaled if pivot > 0 else -scaled
        self.start[index, index], self._count = -1 / pivot, count
        return scaled


def walk(
    part: Subproblem, system: Floats, loose: int, aim: Any | None, deadline: float
) -> tuple[Floats, bool]:
    """Go to the first bound and pin that variable; with none in the way, release the most eager.

    The first `loose` variables start loose. A variable is released if its residual pulls it into
    the box by more than `aim`, and never if that is None. Returns the move, and whether the loose
    variables reached their optimum.
    """
    _, residual, below, above, _ = part
    size, infinity = len(residual), scalar(np.inf, residual)
    # Σd = 0 needs one variable loose. With releases, each may come and go once on average.
    swaps = loose - 1 if aim is None else 2 * size
    tableau, is_loose = Tableau(system, loose, swaps, deadline), np.arange(size) < loose
    goal = tableau.start[:, :loose] @ residual[:loose]
    goal[loose:] += residual[loose:]
    move = residual * 0
    inward = (move + np.where(above > 0, 1, -1)) * ~is_loose
    low, high = np.where(is_loose, below, -infinity), np.where(is_loose, above, infinity)
    # Each swap cancels digits. These marks end the walk before half of float64's 16 are gone.
    least_pivot = largest(np.abs(tableau.start.diagonal()[:loose])) / 10**7
    least_goal, least_curvature = largest(np.abs(goal[:loose])) / 10**5, system[-1, 0] / 10**8
    for swapped in range(swaps):
        if time.monotonic() > deadline:
            break
        clipped = np.minimum(np.maximum(goal, low), high)
        outside = (clipped != goal).nonzero()[0]
        if len(outside):
            direction = goal - move
            direction *= is_loose
            if aim is None and swapped and largest(np.abs(direction)) < least_goal:
                break
            reach = (clipped - move)[outside] / direction[outside]
            first = reach.argmin()
            index = outside.item(first)
            direction *= reach.item(first)
            move += direction
            move[index] = clipped[index]
            column = tableau.column(index)
            if not (pivot := column.item(index)) > least_pivot:
                break
            overshoot = goal.item(index) - move.item(index)
            goal -= overshoot * tableau.swap(index, column)
            goal[index], inward[index] = overshoot / pivot, -1 if overshoot > 0 else 1
            is_loose[index], low[index], high[index] = False, -infinity, infinity
            continue
        np.copyto(move, goal, where=is_loose)
        if aim is None:
            return move, True
        pull = goal * inward
        index = pull.argmax().item()
        if not pull.item(index) > aim:
            return _refined(move, part, tableau, is_loose), True
        column = tableau.column(index)
        if not (curvature := -column.item(index)) > least_curvature:
            return move, True
        left = goal.item(index)
        goal -= left * tableau.swap(index, column)
        goal[index], inward[index] = move.item(index) + left / curvature, 0
        is_loose[index], low[index], high[index] = True, below[index], above[index]
        least_pivot = max(least_pivot, 1 / curvature / 10**7)
    return move, False


def _refined(move: Floats, part: Subproblem, tableau: Tableau, loose: Mask) -> Floats:
    """`move` rid of the error left by the ridge and the swaps, which saves another Newton step."""
    left = part.residual - part.gram @ move
    left -= left[loose].sum() / np.count_nonzero(loose)
    return move + tableau.times(left * loose) * loose
