"""A Newton step on the free multipliers, bent wherever it meets a bound."""

import numpy as np

from ..arrays import Floats
from .arithmetic import epsilon, inverse, largest, scalar

_BLOCK_ROUNDS = 3


def newton_move(
    gram: Floats,
    residual: Floats,
    below: Floats,
    above: Floats,
    ridge: Floats,
    convex: bool,
    in_blocks: bool,
) -> Floats | None:
    """A move d that lowers ½dᵀKd − residualᵀd, with Σd = 0 and below ≤ d ≤ above.

    The small `ridge` makes a singular K solvable: along a flat direction the step is then huge,
    and ends at a bound. `in_blocks` first tries a shortcut that suits a well-conditioned K.
    Returns None when rounding leaves no such move.
    """
    move, loose = residual * 0, np.arange(len(residual))
    lowest, highest = below, above
    while len(loose) > 1:
        try:
            leg, finished = _leg(gram, residual, below, above, ridge, convex, in_blocks)
        except (np.linalg.LinAlgError, ArithmeticError):
            break
        if leg is None:
            break
        inside = (leg > below) & (leg < above)
        ends = np.where(leg > below, highest[loose], lowest[loose])
        move[loose] = np.where(inside, move[loose] + leg, ends)
        if finished or inside.all():
            break
        residual = (residual - gram @ leg)[inside]
        gram, ridge, loose = gram[inside][:, inside], ridge[inside], loose[inside]
        below, above = (below - leg)[inside], (above - leg)[inside]
    return move if move.any() else None


def _leg(
    gram: Floats,
    residual: Floats,
    below: Floats,
    above: Floats,
    ridge: Floats,
    convex: bool,
    in_blocks: bool,
) -> tuple[Floats | None, bool]:
    """As far as one factorisation can be trusted, and whether that is the whole way."""
    residual = residual - residual.sum() / len(residual)
    system = _bordered(gram if convex else _convex_part(gram), ridge)
    if in_blocks and not gram.dtype.hasobject:
        move = _pin_in_blocks(system, residual, below, above)
        if (
            move is not None
            and (move := _safeguarded(move, gram, residual, below, above)) is not None
        ):
            return move, True
    compliance = inverse(system)[:-1, :-1]
    # Pins cancel the flat directions only if rounding's asymmetry is taken out first.
    move, finished = _walk((compliance + compliance.T) / 2, residual, below, above)
    return _safeguarded(move, gram, residual, below, above), finished


def _convex_part(gram: Floats) -> Floats:
    """K without its negative curvature, so that the step cannot climb to a saddle point."""
    centred = gram - gram.mean(axis=0)
    values, vectors = np.linalg.eigh(centred - centred.mean(axis=1, keepdims=True))
    convex: Floats = (vectors * np.maximum(values, 0)) @ vectors.T
    return convex


def _bordered(gram: Floats, ridge: Floats) -> Floats:
    size = len(gram)
    system = np.empty((size + 1, size + 1), dtype=gram.dtype)
    system[:size, :size] = gram
    system[size] = system[:, size] = largest(np.abs(gram.diagonal()))
    if not system[size, 0] > 0:
        system[size] = system[:, size] = scalar(1, gram)
    system[size, size] = scalar(0, gram)
    system.reshape(-1)[: -1 : size + 2] += ridge
    return system


def _pin_in_blocks(system: Floats, residual: Floats, below: Floats, above: Floats) -> Floats | None:
    """Solve, pin all that overshoot at once, and solve again. Quick when K is well conditioned."""
    target, move = np.append(residual, 0.0), np.zeros(len(system))
    loose = np.ones(len(system), dtype=bool)
    move[:] = np.linalg.solve(system, target)
    for _ in range(_BLOCK_ROUNDS):
        clipped = np.clip(move[:-1], below, above)
        outside = clipped != move[:-1]
        if not outside.any():
            return clipped
        if outside.sum() > loose.sum() // 4:
            break
        loose[:-1] &= ~outside
        move[:-1] = clipped
        move[loose] = 0
        move[loose] = np.linalg.solve(system[loose][:, loose], (target - system @ move)[loose])
    return None


def _walk(
    compliance: Floats, residual: Floats, below: Floats, above: Floats
) -> tuple[Floats, bool]:
    """Go to the first bound, pin that variable, and repeat.

    `compliance` maps a residual to its Newton step. Pinning a variable takes a rank-one term
    off it; the terms are kept apart, so that a pin costs a vector and not a matrix.
    """
    size = len(residual)
    goal = compliance @ residual
    move = residual * 0
    columns, scaled = np.empty_like(compliance), np.empty_like(compliance)
    loose = np.ones(size, dtype=bool)
    # Each pin cancels digits. Past these marks, what is left would be mostly rounding error.
    least_pivot = largest(np.abs(compliance.diagonal())) / 10**7
    least_goal = largest(np.abs(goal)) / 10**5
    for pinned in range(size - 1):
        clipped = np.minimum(np.maximum(goal, below), above)
        outside = ((clipped != goal) & loose).nonzero()[0]
        if not len(outside):
            return np.where(loose, goal, move), True
        direction = goal - move
        reach = (clipped - move)[outside] / direction[outside]
        first = reach.argmin()
        index = outside[first]
        move += reach[first] * (direction * loose)
        move[index], loose[index] = clipped[index], False
        column = columns[pinned] = compliance[index] - columns[:pinned, index] @ scaled[:pinned]
        if not abs(column[index]) > least_pivot:
            break
        scaled[pinned] = column / column[index]
        goal -= (goal[index] - move[index]) * scaled[pinned]
        if largest(np.abs(goal - move)) < least_goal:
            break
    return move, False


def _safeguarded(
    move: Floats, gram: Floats, residual: Floats, below: Floats, above: Floats
) -> Floats | None:
    """`move` made exactly feasible and shortened to a true descent, whatever rounding did."""
    move = np.minimum(np.maximum(move, below), above)
    excess = move.sum()
    room = move - below if excess > 0 else above - move
    inside = (move > below) & (move < above)
    index = (np.where(inside, room, 0) if inside.any() else room).argmax()
    if abs(excess) > 8 * epsilon(move) * largest(np.abs(move)) or inside.any():
        if not room[index] >= abs(excess):
            return None
        move[index] -= excess
    slope, curvature = residual @ move, move @ (gram @ move)
    if 2 * slope > curvature:
        return move
    return move * (slope / curvature) if slope > 0 else None
