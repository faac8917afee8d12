"""Running a search's fits, in slices of time as short as a panel needs."""

import itertools
import time
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from ..arrays import Indices, Mask
from ..solver import lockstep
from ..solver.rows import CACHE_BYTES, REUSED_ROWS
from ..solver.work import Work, slices
from .climb import Climb
from .plan import GridSearch, Outcome, Plan
from .sharing import Whole, can_share

_LEAST_SECONDS = 0.005  # of a slice, so that one whose deadline has passed still gets somewhere
_BYTES_AN_ENTRY = 12  # of each fold's Gram matrix: its rows, and its curvatures for the lockstep
_FEW_FOLDS = 5  # go together at any size, since a fit keeps at most 50 MB


class Searching:
    """A search that is worked on in slices, and whose result does not depend on them.

    A fit may take `seconds_a_fit` of working time. If the plan has one value of C, an `earlier`
    search of nearly the same problem lends its fits as starts.
    """

    def __init__(self, plan: Plan, seconds_a_fit: float, earlier: "Searching | None" = None):
        self.plan = plan
        self._climbs = [Climb(task) for task in plan.tasks(seconds_a_fit)]
        self._folds, penalties = int(plan.folds.max()) + 1, len(plan.grid["C"])
        if earlier and penalties == 1:
            for climb, lender in zip(self._climbs, earlier._climbs, strict=False):
                climb.borrow(lender)
        # Cheap cells come first among as many tasks as can keep their kernel values at once.
        room = max(1, CACHE_BYTES // (_BYTES_AN_ENTRY * len(plan.X) ** 2))
        self._together = room - room % self._folds or min(self._folds, _FEW_FOLDS)
        self._lends = penalties == 1 and len(self._climbs) <= self._together
        self._turns: Iterator[Climb | None] | None = None

    @property
    def is_done(self) -> bool:
        return not any(climb.waiting for climb in self._climbs)

    @property
    def outcomes(self) -> list[Outcome]:
        """Of each task, as far as it has come."""
        return [climb.outcome for climb in self._climbs]

    @property
    def fits_left(self) -> int:
        return sum(len(climb.waiting) for climb in self._climbs)

    def advance(self, deadline: float) -> None:
        """Work until about this reading of `time.monotonic`, and a little in any case."""
        deadline = max(deadline, time.monotonic() + _LEAST_SECONDS)
        turns = self._turns or _turns(self._climbs, self._together)
        self._turns = None  # after an interrupt they start again, from the fits that are left
        with np.errstate(all="ignore"):
            for climb in turns:
                if climb:
                    climb.advance(deadline)
                    if not climb.waiting and not self._lends:
                        climb.fit = climb.whole = None
                if time.monotonic() > deadline:
                    break
        self._turns = None if self.is_done else turns

    @property
    def pending(self) -> Mask:
        """Over the grid: the cells in which some fold is still to be fitted."""
        pending = np.zeros((len(self._climbs) // self._folds, len(self.plan.grid["C"])), dtype=bool)
        for place, climb in enumerate(self._climbs):
            pending[place // self._folds, list(climb.waiting)] = True
        return self.plan.on_grid(pending)

    def so_far(self) -> GridSearch | None:
        """With NaN accuracy in the pending cells; None until some cell has been fitted."""
        try:
            return self.plan.gathered(self.outcomes)
        except ValueError:
            if self.is_done:
                raise
            return None


def _turns(climbs: list[Climb], together: int) -> Iterator[Climb | None]:
    """The climb to advance next, or None after other work. A round is one value of C."""
    for part in slices(len(climbs), together):
        group = [climb for climb in climbs[part] if climb.waiting]
        for _, same in itertools.groupby(group, lambda climb: climb.task.kernel):
            yield from _share(list(same))
        batch = [climb for climb in group if climb.suits_lockstep]
        curvatures = yield from _curvatures(batch)
        while left := max((len(climb.waiting) for climb in group), default=0):
            if curvatures is not None:
                yield from _approach(batch, curvatures, left)
            for climb in group:
                while len(climb.waiting) == left:
                    yield climb


def _share(folds: list[Climb]) -> Work[None]:
    """Let the folds of one kernel compute each of its values once."""
    task = folds[0].task
    if not task.standardise and len(task.X) <= REUSED_ROWS and can_share(task.kernel, len(task.X)):
        with suppress(ValueError):  # each fit reports an overflow for itself
            whole = folds[0].whole or Whole(task.kernel, task.X, task.codes)
            yield from whole.prepare()
            for climb in folds:
                climb.whole = whole
    yield


def _curvatures(batch: list[Climb]) -> Work[lockstep.Singles | None]:
    """A whole matrix for each climb, which serves all its values of C."""
    if len(batch) < lockstep.FEWEST_PROBLEMS:
        return None
    width = max(int((~climb.task.held_out).sum()) for climb in batch)
    stack = np.ones((len(batch), width, width), dtype=np.float32)
    for climb, matrix in zip(batch, stack, strict=True):
        with suppress(ValueError):
            rows = climb.gram().rows
            halves, left = rows.diagonal / 2, np.arange(len(rows.diagonal))
            while len(left):
                block = rows.block(left, keep=True)
                own, left = np.split(left, [len(block)])
                matrix[own, : len(halves)] = lockstep.curvatures(block, halves[own], halves)
                yield
    return stack


def _approach(batch: list[Climb], curvatures: lockstep.Singles, left: int) -> Work[None]:
    """Bring the next fit of each climb that has `left` fits to go near its optimum."""
    places, problems, starts = [], [], []
    for place, climb in enumerate(batch):
        if len(climb.waiting) != left or climb.unmoved_fit():
            continue
        with suppress(ValueError):
            if lockstep.suits(problem := climb.problem()):
                places.append(place)
                problems.append(problem)
                starts.append(climb.start())
    width = curvatures.shape[1]
    firsts, lines = np.array(places) * width, curvatures.reshape(-1, width)

    def reader(live: Indices) -> lockstep.Reader:
        own = firsts[live]
        return lambda chosen: lines.take(own + chosen, axis=0)

    if places:
        ends = yield from lockstep.approach(problems, starts, reader, width)
        for place, (guess, _) in zip(places, ends, strict=True):
            batch[place].guess = guess
