"""A Newton step on the free multipliers, bent wherever it meets a bound."""

from typing import Any

import numpy as np

from ..arrays import Floats
from .active_set import Subproblem, walk
from .arithmetic import epsilon, largest
from .bordered import bordered, solve_bordered
from .work import Work, submatrix

_BLOCK_ROUNDS = 3  # each is a fresh solve, and three take the arithmetic of the inverse in `walk`


def newton_move(
    part: Subproblem, convex: bool, in_blocks: bool, aim: Any | None
) -> Work[Floats | None]:
    """A move that lowers the objective, or None when rounding leaves no such move.

    `in_blocks` first tries a shortcut that suits a well-conditioned K. With `aim`, variables on a
    bound come last, and start pinned; see `walk`.
    """
    move, loose = part.residual * 0, np.arange(len(part.residual))
    lowest, highest = part.below, part.above
    while len(loose) > 1:
        try:
            leg, finished = yield from _leg(part, convex, in_blocks, aim)
        except (np.linalg.LinAlgError, ArithmeticError):
            break
        if leg is None:
            break
        inside = (leg > part.below) & (leg < part.above)
        ends = np.where(leg > part.below, highest[loose], lowest[loose])
        move[loose] = np.where(inside, move[loose] + leg, ends)
        if finished or inside.all():
            break
        part, loose, aim = (yield from part.after(leg, inside)), loose[inside], None
    return move if np.count_nonzero(move) else None


def _leg(
    part: Subproblem, convex: bool, in_blocks: bool, aim: Any | None
) -> Work[tuple[Floats | None, bool]]:
    """As far as one factorisation can be trusted, and whether that is the whole way."""
    loose = (
        len(part.gram)
        if aim is None
        else int(np.count_nonzero((part.below < 0) & (part.above > 0)))
    )
    part = Subproblem(part.gram, part.residual - part.residual[:loose].sum() / loose, *part[2:])
    system = yield from bordered(part.gram if convex else _convex_part(part.gram), part.ridge)
    if in_blocks and not system.dtype.hasobject:
        move = yield from _pin_in_blocks(system, part.residual, part.below, part.above)
        if move is not None and (move := _safeguarded(move, part)) is not None:
            return move, True
    move, finished = yield from walk(part, system, loose, aim)
    return _safeguarded(move, part), finished


def _convex_part(gram: Floats) -> Floats:
    """K without its negative curvature, so that the step cannot climb to a saddle point."""
    centred = gram - gram.mean(axis=0)
    values, vectors = np.linalg.eigh(centred - centred.mean(axis=1, keepdims=True))
    convex: Floats = (vectors * np.maximum(values, 0)) @ vectors.T
    return convex


def _pin_in_blocks(
    system: Floats, residual: Floats, below: Floats, above: Floats
) -> Work[Floats | None]:
    """Solve, pin all that overshoot at once, and solve again. Quick when K is well conditioned."""
    target, move = np.append(residual, 0.0), np.zeros(len(system))
    loose = np.ones(len(system), dtype=bool)
    move[:] = yield from solve_bordered(system, target)
    for _ in range(_BLOCK_ROUNDS):
        clipped = np.clip(move[:-1], below, above)
        outside = clipped != move[:-1]
        if not outside.any():
            return clipped
        if outside.sum() > loose.sum() // 4:  # so many overshoot that pinning them all is a guess
            break
        loose[:-1] &= ~outside
        move[:-1] = clipped
        move[loose] = 0
        smaller = yield from submatrix(system, loose.nonzero()[0])
        move[loose] = yield from solve_bordered(smaller, (target - system @ move)[loose])
    return None


def _safeguarded(move: Floats, part: Subproblem) -> Floats | None:
    """`move` made exactly feasible and shortened to a true descent, whatever rounding did."""
    gram, residual, below, above, _ = part
    move = np.minimum(np.maximum(move, below), above)
    excess = move.sum()
    room = move - below if excess > 0 else above - move
    inside = (move > below) & (move < above)
    any_inside = np.count_nonzero(inside)
    index = (np.where(inside, room, 0) if any_inside else room).argmax()
    # With all on their bounds, an excess of a few roundings is not worth freeing one for.
    if any_inside or abs(excess) > 8 * epsilon(move) * largest(np.abs(move)):
        if not room[index] >= abs(excess):
            return None
        move[index] -= excess
    slope, curvature = residual.dot(move), move.dot(gram.dot(move))
    if 2 * slope > curvature:  # the objective falls by slope − curvature / 2
        return move
    return move * (slope / curvature) if slope > 0 else None
