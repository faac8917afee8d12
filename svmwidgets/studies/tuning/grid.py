"""The map's values, and running its search within the time that a panel has."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ...arrays import Mask
from ...datasets import Dataset
from ...kernels import Kernel
from ...machines import ClassifierFit
from ...machines.search import GridSearch, Outcome, Plan, run_task
from ...notation import significant
from ...parameters import Parameter
from ..base.workspace import cached, clock

_QUICK_POINTS, _QUICK_FOLDS = 1000, 20  # past these, cross-validation waits to be asked for
_QUICK_SECONDS = 1.7
_SMALL_SET, _OPENING_SECONDS = 200, 6.0  # so that a slow machine still opens on its map
_SECONDS_A_FIT = 10.0
_MOST_VALUES = 11

Starts = defaultdict[int, list[ClassifierFit]]  # each task's last fit, for the next frame


def usual_values(spec: Parameter) -> tuple[float, ...]:
    """About ten round values across a slider's range."""
    if spec.scale == "integer":
        return tuple(range(int(spec.low), int(spec.high) + 1))
    if spec.low <= 0:
        return tuple(significant(value, 3) for value in np.linspace(spec.low, spec.high, 9))
    powers = range(math.floor(math.log10(spec.low)), math.ceil(math.log10(spec.high)) + 1)
    for digits in ((1, 2, 5), (1, 3), (1,)):
        ladder = (float(f"{digit}e{power}") for power in powers for digit in digits)
        values = tuple(value for value in ladder if spec.low <= value <= spec.high)
        if len(values) <= _MOST_VALUES:
            break
    return values


def place_among(value: float, values: Sequence[float]) -> float:
    """Where `value` falls when rising `values` stand at 0, 1, 2, …; just outside if beyond them."""
    measure = np.log if min(value, values[0]) > 0 else np.asarray
    places = np.arange(len(values))
    return float(np.interp(measure(value), measure(values), places, -0.75, len(values) - 0.25))


@dataclass(frozen=True, eq=False)
class Score:
    """One model's cross-validation. `correct` says which points were right when held out."""

    accuracy: float
    standard_error: float
    training_accuracy: float
    correct: Mask

    @classmethod
    def of(cls, search: GridSearch, cell: tuple[int, ...]) -> "Score | None":
        if not search.converged[cell]:
            return None
        figures = search.accuracy, search.standard_error, search.training_accuracy
        accuracy, error, training = (float(array[cell]) for array in figures)
        return cls(accuracy, error, training, search.correct[cell])


@dataclass(frozen=True)
class Request:
    """All that a map depends on. The swept parameter, if there is one, comes first in `grid`."""

    data: Dataset
    kernel: Kernel
    grid: tuple[tuple[str, tuple[float, ...]], ...]
    folds: int
    standardise: bool

    def plan(self) -> Plan:
        X, y = self.data
        return Plan.checked(X, y, self.kernel, dict(self.grid), self.folds, 0, self.standardise)

    def in_full(self) -> GridSearch:
        plan = self.plan()
        tasks, outcomes, fits = plan.tasks(_SECONDS_A_FIT), [], len(plan.grid["C"])
        for done, task in enumerate(tasks):
            clock().report(done / len(tasks), f"{done * fits} of {len(tasks) * fits} fits")
            outcomes.append(run_task(task))
        return plan.gathered(outcomes)

    def if_quick(self, seconds: float, starts: Starts | None = None) -> GridSearch | None:
        """The search, unless it turns out to need more than `seconds` of computing."""
        plan = self.plan()
        if len(self.data) > _QUICK_POINTS or self.folds > _QUICK_FOLDS:
            return None
        (seconds, elapsed), outcomes = clock().allowance(seconds), list[Outcome]()
        tasks = plan.tasks(seconds)
        for index, task in enumerate(tasks):
            spent = elapsed()
            hopeless = spent > seconds / 4 and spent * len(tasks) > 2 * seconds * len(outcomes)
            if spent > seconds or hopeless:
                return None
            hurried = replace(task, seconds=max(seconds - spent, seconds / 2) / 2)
            outcomes.append(run_task(hurried, None if starts is None else starts[index]))
            if outcomes[-1].out_of_time:
                return None
        return plan.gathered(outcomes)

    def cell_of(self, kernel: Kernel, C: float) -> tuple[int, ...] | None:
        """The cell that holds this model, if one does."""
        own = {name: value for name, (_, value) in kernel.parameters().items()} | {"C": C}
        if any(own.get(name) not in values for name, values in self.grid):
            return None
        swept = {name: values[0] for name, values in self.grid[:-1]}
        if kernel.with_values(**swept) != self.kernel:
            return None
        return tuple(values.index(own[name]) for name, values in self.grid)


@dataclass(frozen=True)
class Maps:
    """The last map that was on show, and the outcome of the last try for a quick one.

    Undo often leads back to one of them.
    """

    shown: tuple[Request, GridSearch] | None = None
    quick: tuple[Request, GridSearch | None] | None = None
    tried_for: object = None

    def of(self, request: Request) -> GridSearch | None:
        return next(
            (pair[1] for pair in (self.shown, self.quick) if pair and pair[0] == request), None
        )

    def after(self, request: Request, choices: object, however_slow: bool) -> "Maps":
        """With the map for `request`, if it is known, asked for, or quick on the first try."""
        maps, search = self, self.of(request)
        if search is None and however_slow:
            search = cached("map", request, request.in_full)
        if choices != self.tried_for:
            is_opening = self.quick is None and len(request.data) <= _SMALL_SET
            attempt = partial(request.if_quick, _OPENING_SECONDS if is_opening else _QUICK_SECONDS)
            search = search or cached("quick map", request, attempt)
            maps = replace(self, quick=(request, search), tried_for=choices)
        return replace(maps, shown=(request, search)) if search else maps
