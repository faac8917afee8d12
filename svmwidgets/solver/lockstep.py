"""Pair steps on many small problems at once, so that one NumPy call serves them all.

It only finds starts, and reads K in single precision. `solve` takes each to its optimum.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Indices
from .problem import Problem
from .work import Work

Singles = NDArray[np.float32]
# From a multiplier in each of some problems, to a new array with its `curvatures` in each line.
Reader = Callable[[Indices], Singles]

FEWEST_PROBLEMS = 10  # with fewer, a NumPy call's fixed cost is not shared widely enough
MOST_MULTIPLIERS = 1000  # with more, that cost is small beside the arithmetic
_LARGEST_TERM = 1e6  # of Kβ, past which single precision cannot find the margin
_NEAR = 0.1  # violation, from which one Newton step usually ends the solve
_BURST = 16
_FEWEST_LEFT = 3
_STEPS = 0.6  # for each multiplier. Pair steps that need more have begun to crawl
_HIDDEN = np.array([0, np.inf], dtype=np.float32)


def suits(problem: Problem) -> bool:
    height, width = problem.rows.diagonal.max(), (problem.upper - problem.lower).max()
    terms = (1 + float(height)) * (1 + float(width))
    return problem.convex and len(problem.linear) <= MOST_MULTIPLIERS and terms <= _LARGEST_TERM


def curvatures(rows: Floats, own: Floats, diagonal: Floats) -> Singles:
    """½(Kᵢᵢ + Kⱼⱼ) − Kᵢⱼ, kept above 0, from rows of K that it may overwrite.

    `own` and `diagonal` hold half of Kᵢᵢ and of Kⱼⱼ.
    """
    rows -= diagonal
    singles: Singles = np.subtract(own[:, None], rows, out=rows).astype(np.float32)
    np.maximum(singles, singles.max(axis=1, keepdims=True) / 1e9 + 1e-30, out=singles)
    return singles


def approach(
    problems: Sequence[Problem],
    starts: Sequence[Floats | None],
    reader: Callable[[Indices], Reader],
    width: int,
) -> Work[list[tuple[Floats, int]]]:
    """Better starts, each with the steps that it took.

    `reader` serves the problems at some places, in lines of `width` entries.
    """
    sizes = np.array([len(problem.linear) for problem in problems])
    residual = np.zeros((len(sizes), width), dtype=np.float32)
    rooms = np.zeros((2, *residual.shape))  # to rise and to fall
    for place, (problem, start) in enumerate(zip(problems, starts, strict=True)):
        beta = problem.linear * 0 if start is None else problem.feasible_near(start)
        support, own = beta.nonzero()[0], slice(len(beta))
        response = (yield from problem.rows.times(support, beta[support])) if len(support) else 0
        residual[place, own] = problem.linear - response
        rooms[:, place, own] = problem.upper - beta, beta - problem.lower
        yield
    live, steps = np.arange(len(sizes)), np.zeros_like(sizes)
    moving, hidden = rooms.copy(), _HIDDEN.take(rooms == 0)
    while True:
        violation = (residual - hidden[0]).max(axis=1) - (residual + hidden[1]).min(axis=1)
        going = (violation > _NEAR) & (steps[live] < _STEPS * sizes[live])
        if np.count_nonzero(going) < _FEWEST_LEFT:
            going[:] = False
        if not going.all():
            rooms[:, live[~going]] = moving[:, ~going]
            live, residual = live[going], residual[going]
            moving, hidden = moving.compress(going, axis=1), hidden.compress(going, axis=1)
        if not len(live):
            break
        read = reader(live)
        for _ in range(_BURST):
            _step(residual, moving, hidden, read)
            yield
        steps[live] += _BURST
    return [
        (np.where(rise[:size] > 0, problem.lower + fall[:size], problem.upper), count)
        for problem, rise, fall, size, count in zip(
            problems, *rooms, sizes, steps.tolist(), strict=True
        )
    ]


def _step(residual: Singles, rooms: Floats, hidden: Singles, read: Reader) -> None:
    """One pair step with second-order selection, in every line."""
    firsts = np.arange(0, residual.size, residual.shape[1])
    gaps = residual - hidden[0]
    i = gaps.argmax(axis=1)
    from_i = read(i)
    i += firsts
    np.subtract(gaps.take(i)[:, None], residual, out=gaps)
    gaps -= hidden[1]
    gains = np.sqrt(from_i)
    j = np.divide(gaps, gains, out=gains).argmax(axis=1)
    from_j = read(j)
    j += firsts
    # The room of i to rise and of j to fall, then the rooms that the step opens behind them.
    places = np.array([i, j + residual.size, i + residual.size, j])
    room = rooms.take(places)
    wanted = np.maximum(gaps.take(j), 0) / from_i.take(j) / 2
    step = np.minimum(np.minimum(room[0], room[1]), wanted)
    room[:2] -= step
    room[2:] += step
    rooms.put(places, room)
    hidden.put(places, _HIDDEN.take(room == 0))
    # With Σβ = 0, the curvatures change the residual as K does, but for a constant.
    from_i -= from_j
    from_i *= step.astype(np.float32)[:, None]
    residual += from_i
