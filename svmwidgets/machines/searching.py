"""Running a search's fits, in slices of time as short as a panel needs."""

import math
import time
from collections import deque

import numpy as np

from ..arrays import Mask
from ..solver import Limits, Stop
from ..solver.rows import CACHE_BYTES
from .classification import BinaryFit, ClassifierFit, classify
from .dual import ConvergenceWarning
from .plan import GridSearch, Outcome, Plan, Task
from .scaling import Scaling

_LEAST_SECONDS = 0.005  # of a slice, so that one whose deadline has passed still gets somewhere


class Climb:
    """One task under way: its fits in the order of rising C, each from the one before."""

    def __init__(self, task: Task, start: ClassifierFit | None = None) -> None:
        self.task, self.fit = task, start
        self.waiting = deque(np.argsort(task.penalties).tolist())
        count, held_out = len(task.penalties), int(task.held_out.sum())
        correct, converged = np.zeros((count, held_out), dtype=bool), np.zeros(count, dtype=bool)
        self.outcome = Outcome(correct, np.full(count, np.nan), converged, "", False)
        self._spent = 0.0

    def advance(self, deadline: float) -> None:
        """Work on the next fit until it ends or the deadline comes."""
        task, began, index = self.task, time.monotonic(), self.waiting[0]
        out, outcome, last_moment = task.held_out, self.outcome, began + task.seconds - self._spent
        points = Scaling.standardising(task.X[~out]).applied(task.X) if task.standardise else task.X
        X, y, C = points[~out], task.codes[~out], task.penalties[index]
        limits = Limits(deadline=min(deadline, last_moment), any_optimum=True)
        try:
            self.fit = fit = classify(X, y, task.kernel, C, limits, None, self.fit)
            is_paused = fit.dual.stop is Stop.TIME if isinstance(fit, BinaryFit) else fit.is_paused
            if is_paused and deadline < last_moment:
                self._spent += time.monotonic() - began
                return
            outcome.correct[index] = fit.labels_at(points[out]) == task.codes[out]
        except ValueError as error:  # an overflow or a missing hard margin spoils only this cell
            self.outcome = outcome._replace(trouble=str(error))
        else:
            outcome.training_accuracy[index] = np.mean(fit.training_labels == y)
            outcome.converged[index] = fit.converged
            if not fit.converged:
                trouble = next(c for c in fit.cautions if isinstance(c, ConvergenceWarning))
                self.outcome = outcome._replace(trouble=str(trouble), out_of_time=is_paused)
        self._spent = 0.0
        self.waiting.popleft()
        if self.outcome.out_of_time:  # a larger C is slower
            self.waiting.clear()


def run_task(task: Task, earlier: list[ClassifierFit] | None = None) -> Outcome:
    """The first fit starts from the one in `earlier`, if any, and the last is left there."""
    climb = Climb(task, *earlier or ())
    while climb.waiting:
        climb.advance(math.inf)
    if earlier is not None and climb.fit:
        earlier[:] = [climb.fit]
    return climb.outcome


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
                climb.fit = lender.fit
        # Cheap cells come first among as many kernels as can keep their values at once.
        kernels = max(1, CACHE_BYTES // (8 * self._folds * len(plan.X) ** 2))
        together = kernels * self._folds
        self._lends = penalties == 1 and len(self._climbs) <= together
        self._turns = deque(
            (climb, left)
            for first in range(0, len(self._climbs), together)
            for left in range(penalties, 0, -1)
            for climb in self._climbs[first : first + together]
        )

    @property
    def is_done(self) -> bool:
        return not any(climb.waiting for climb in self._climbs)

    def advance(self, deadline: float) -> None:
        """Work until about this reading of `time.monotonic`, and a little in any case."""
        deadline = max(deadline, time.monotonic() + _LEAST_SECONDS)
        while self._turns:
            climb, left = self._turns[0]
            if len(climb.waiting) < left:
                self._turns.popleft()
                continue
            climb.advance(deadline)
            if not climb.waiting and not self._lends:
                climb.fit = None
            if time.monotonic() > deadline:
                return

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
            return self.plan.gathered([climb.outcome for climb in self._climbs])
        except ValueError:
            if self.is_done:
                raise
            return None
