"""Pinning and releasing multipliers one at a time, on a single factorisation."""

from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats, Mask
from .arithmetic import largest, scalar
from .bordered import invert_bordered
from .work import Work, copy_into, product, submatrix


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

    def after(self, move: Floats, kept: Mask) -> Work["Subproblem"]:
        """What is left for the variables `kept`, once `move` is made."""
        vectors = self.residual - self.gram @ move, self.below - move, self.above - move, self.ridge
        gram = yield from submatrix(self.gram, kept.nonzero()[0])
        return Subproblem(gram, *(vector[kept] for vector in vectors))


class Tableau:
    """How the bordered system answers a push on each variable, while some are pinned.

    A loose variable is pushed by a residual and answers with its move; a pinned one is pushed by
    a move and answers with the residual left on it. Swapping those roles takes a rank-one term off
    the table. The terms are kept apart, so that a swap costs a vector and not a matrix.
    """

    def __init__(self, table: Floats, swaps: int) -> None:
        self.start = table
        self._both = np.empty((2, swaps, len(table)), dtype=table.dtype)
        self._terms, self._scaled = self._both
        self._count = 0

    def column(self, index: int) -> Floats:
        """It is written where a swap will need it."""
        count = self._count
        taken = self._terms[:count, index].dot(self._scaled[:count])
        column: Floats = np.subtract(self.start[index], taken, self._terms[count])
        return column

    def times(self, pushes: Floats) -> Floats:
        terms, scaled = self._terms[: self._count], self._scaled[: self._count]
        return np.asarray(self.start @ pushes - terms.dot(pushes).dot(scaled))

    def swap(self, index: int, column: Floats) -> Floats:
        """Pin or release the variable whose column was asked for last.

        Returns that column over its pivot, but for its own entry.
        """
        pivot, count = column.item(index), self._count + 1
        scaled: Floats = np.divide(column, column[index, ...], self._scaled[self._count])
        self._both[:, :count, index] = 0
        self.start[index] = self.start[:, index] = scaled if pivot > 0 else -scaled
        self.start[index, index], self._count = -1 / pivot, count
        return scaled


def _table(system: Floats, loose: int) -> Work[Floats]:
    """What a Tableau starts from, when the first `loose` variables are loose."""
    size, kept = len(system) - 1, np.arange(loose + 1)
    if loose == size:
        return (yield from invert_bordered(system))[:-1, :-1]
    kept[-1] = size
    compliance = yield from invert_bordered((yield from submatrix(system, kept)))
    coupling = system[:, loose:size][kept]
    follow = yield from product(compliance, coupling)
    table = np.empty((size, size), dtype=system.dtype)
    yield from copy_into(table[:loose, :loose], compliance[:-1, :-1])
    table[:loose, loose:] = -follow[:-1]
    table[loose:, :loose] = table[:loose, loose:].T
    stiffness = yield from product(coupling.T, follow)
    table[loose:, loose:] = stiffness - system[loose:size, loose:size]
    return table


def walk(
    part: Subproblem, system: Floats, loose: int, aim: Any | None
) -> Work[tuple[Floats, bool]]:
    """Go to the first bound and pin that variable; with none in the way, release the most eager.

    The first `loose` variables start loose. A variable is released if its residual pulls it into
    the box by more than `aim`, and never if that is None. Returns the move, and whether the loose
    variables reached their optimum.
    """
    _, residual, below, above, _ = part
    size, infinity = len(residual), scalar(np.inf, residual)
    # Σd = 0 needs one variable loose. With releases, each may come and go once on average.
    swaps = loose - 1 if aim is None else 2 * size
    tableau, is_loose = Tableau((yield from _table(system, loose)), swaps), np.arange(size) < loose
    goal = tableau.start[:, :loose] @ residual[:loose]
    goal[loose:] += residual[loose:]
    move = residual * 0
    inward = move.copy()
    if aim is not None:
        inward[loose:] += np.where(above[loose:] > 0, 1, -1)
    low, high = below.copy(), above.copy()
    low[loose:], high[loose:] = -infinity, infinity
    # Each swap cancels digits. These marks end the walk before half of float64's 16 are gone.
    least_pivot = largest(np.abs(tableau.start.diagonal()[:loose])) / 10**7
    least_goal, least_curvature = largest(np.abs(goal[:loose])) / 10**5, system[-1, 0] / 10**8
    for swapped in range(swaps):
        yield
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
    refined = move + tableau.times(left * loose) * loose
    # Along a flat direction it can leave the box by far, and clipping it would spoil the move.
    return move if np.count_nonzero((refined < part.below) | (refined > part.above)) else refined
