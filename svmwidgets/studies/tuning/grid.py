"""The map's values, and its search, which goes on for as long as a panel has time."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ...arrays import Mask
from ...datasets import Dataset
from ...kernels import Kernel
from ...machines.plan import GridSearch, Plan
from ...machines.searching import Searching
from ...machines.weights import ClassWeight
from ...notation import significant
from ...parameters import Parameter
from ..base.workspace import Job, cached, clock, latest

_UNASKED_POINTS, _UNASKED_FOLDS = 2000, 20  # past these, cross-validation waits to be asked for
_SECONDS_A_FIT = 10.0
_MOST_VALUES = 11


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
    class_weight: ClassWeight = field(default=None, hash=False)

    def plan(self) -> Plan:
        X, y = self.data
        grid, weights = dict(self.grid), self.class_weight
        if isinstance(weights, Mapping):  # every point of a class may have been deleted
            weights = {label: weights[label] for label in set(y.tolist())}
        return Plan.checked(X, y, self.kernel, grid, self.folds, 0, self.standardise, weights)

    @property
    def is_modest(self) -> bool:
        return len(self.data) <= _UNASKED_POINTS and self.folds <= _UNASKED_FOLDS

    def worked_on(self, slot: str, job: Job) -> "Map":
        """The search as far as time allows. It starts from the fits of the last in its `slot`."""
        earlier = latest(slot)
        searching = cached(slot, self, lambda: Searching(self.plan(), _SECONDS_A_FIT, earlier))
        if not searching.is_done and clock().has_time(job):
            searching.advance(clock().limits(job).deadline)
        is_going = not searching.is_done and clock().put_off(job)
        return Map(self, searching.so_far(), searching.pending, is_going)

    def cell_of(self, kernel: Kernel, C: float) -> tuple[int, ...] | None:
        """The cell that holds this model, if one does."""
        own = {name: value for name, (_, value) in kernel.parameters().items()} | {"C": C}
        if any(own.get(name) not in values for name, values in self.grid):
            return None
        swept = {name: values[0] for name, values in self.grid[:-1]}
        if kernel.with_values(**swept) != self.kernel:
            return None
        return tuple(values.index(own[name]) for name, values in self.grid)


@dataclass(frozen=True, eq=False)
class Map:
    """A search, finished or not. `so_far` has NaN in the `pending` cells, or is None if all are."""

    request: Request
    so_far: GridSearch | None
    pending: Mask
    is_filling: bool = False

    @classmethod
    def empty(cls, request: Request) -> "Map":
        return cls(request, None, np.ones([len(values) for _, values in request.grid], dtype=bool))

    @property
    def search(self) -> GridSearch | None:
        """Only a whole map has a best cell."""
        return None if self.pending.any() else self.so_far
