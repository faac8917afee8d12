"""Cross-validated accuracy over a grid of C and kernel parameters."""

import itertools
import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..advice import Advice, Remedy
from ..arrays import Floats, Indices, Mask, as_labels, encode_labels
from ..kernels import Kernel
from ..notation import counted
from ..parameters import Parameter
from ..solver import Limits, Stop
from .classification import BinaryFit, ClassifierFit, classify, weighted_classes
from .dual import TIME_LIMIT, ConvergenceWarning, check_kernel, check_penalty
from .fit import training_points, warn_of
from .scaling import Scaling

if TYPE_CHECKING:
    from concurrent.futures import Executor

FOLDS = Parameter("folds", "parts that take turns to be held out", 2, 10, "integer", minimum=2)
_SEED = Parameter("seed", "which shuffle of the rows", 0, 20, "integer", minimum=0)
_SECONDS = Parameter("time_limit", "seconds for one fit", 1, 600, "log")


@dataclass(frozen=True, eq=False, repr=False)
class GridSearch:
    """Each array has an axis for each entry of `grid`, the values tried with `kernel`.

    `folds` gives the fold in which each row was held out. `correct` has a last axis for the rows:
    whether each was right when held out. `fold_accuracy` has one for the folds, and
    `training_accuracy` is a mean over them; NaN marks a failed fit. `converged` is whether all of
    a cell's fits did.
    """

    kernel: Kernel
    grid: dict[str, tuple[float, ...]]
    folds: Indices
    correct: Mask
    fold_accuracy: Floats
    training_accuracy: Floats
    converged: Mask

    @cached_property
    def accuracy(self) -> Floats:
        """The share of held-out rows that were right, as a mean over the folds."""
        return np.asarray(self.fold_accuracy.mean(axis=-1))

    @property
    def standard_error(self) -> Floats:
        """The standard error of `accuracy`: a rough guide, since the folds share training rows."""
        count = self.fold_accuracy.shape[-1]
        return np.asarray(self.fold_accuracy.std(axis=-1, ddof=1) / math.sqrt(count))

    @property
    def best_index(self) -> tuple[int, ...]:
        """The top cell, converged if any is. A tie goes to the smallest C, then to the first."""
        scores = np.nan_to_num(self.accuracy, nan=-1) + 2 * self.converged
        tied = np.argwhere(scores >= scores.max() - 1e-12)
        penalties = np.array(self.grid["C"])[tied[:, list(self.grid).index("C")]]
        return tuple(tied[penalties.argmin()].tolist())

    @property
    def best(self) -> dict[str, float]:
        """The top cell's values, by name."""
        chosen = zip(self.grid.items(), self.best_index, strict=True)
        return {name: values[index] for (name, values), index in chosen}

    @property
    def best_accuracy(self) -> float:
        """The top cell's accuracy. Being the largest of many noisy scores, it tends to flatter."""
        return float(self.accuracy[self.best_index])

    @property
    def best_kernel(self) -> Kernel:
        """The kernel with the top cell's values."""
        return self.kernel.with_values(**{n: v for n, v in self.best.items() if n != "C"})

    def __repr__(self) -> str:
        cells = " × ".join(map(str, self.accuracy.shape))
        return f"<GridSearch: {cells} cells, best {self.best_accuracy:.4f} at {self.best}>"


def grid_search(
    X: ArrayLike,
    y: ArrayLike,
    kernel: Kernel,
    grid: Mapping[str, Iterable[float]],
    *,
    folds: int | ArrayLike = 5,
    seed: int = 0,
    standardise: bool = False,
    executor: "Executor | None" = None,
    progress: Callable[[int, int], object] | None = None,
    time_limit: float = TIME_LIMIT,
) -> GridSearch:
    """Cross-validate a classifier at every combination of the values in `grid`.

    A cell's accuracy is the mean, over the folds, of right / held out. `X` and `y` are as for
    `fit_svc`. `grid` lists values of C (1 if left out) and of any parameters of `kernel`, such as
    `{"sigma": [0.1, 1], "C": [1, 10, 100]}`. `folds` is a number of stratified folds, shuffled by
    `seed`, or a fold label for each row. `standardise` takes each feature's mean and spread from
    the training rows of each fold alone.

    One task fits one kernel on one fold, at each C in rising order from the fit before. Any
    `concurrent.futures` `executor`, such as Dask's `client.get_executor()`, can run the tasks, and
    `progress(done, total)` is called after each. A fit past `time_limit` seconds ends its task.
    """
    seconds = time_limit if time_limit == math.inf else _SECONDS.check("time_limit", time_limit)
    plan = Plan.checked(X, y, kernel, grid, folds, seed, standardise)
    tasks, outcomes = plan.tasks(seconds), {}
    for index, outcome in _finished(tasks, executor):
        outcomes[index] = outcome
        if progress:
            progress(len(outcomes), len(tasks))
    search = plan.gathered([outcomes[index] for index in range(len(tasks))])
    if doubtful := int((~search.converged).sum()):
        reason = next(outcomes[i].trouble for i in range(len(tasks)) if outcomes[i].trouble)
        cells = counted(search.converged.size, "cell")
        message = f"In {doubtful} of {cells} a fit failed or stopped early."
        warn_of([ConvergenceWarning(f"{message} {reason}")])
    return search


def stratified_folds(codes: Indices, count: int, seed: int) -> Indices:
    """Each class is shuffled and dealt round the folds, from where the last class stopped."""
    shuffled = np.random.default_rng(seed).permutation(len(codes))
    folds = np.empty(len(codes), dtype=np.intp)
    folds[shuffled[np.argsort(codes[shuffled], kind="stable")]] = np.arange(len(codes)) % count
    return folds


class Outcome(NamedTuple):
    """Of one task, with a row for each C."""

    correct: Mask
    training_accuracy: Floats  # NaN where there was no fit
    converged: Mask
    trouble: str
    out_of_time: bool


@dataclass(frozen=True, eq=False)
class Task:
    X: Floats
    codes: Indices
    held_out: Mask
    kernel: Kernel
    penalties: tuple[float, ...]
    standardise: bool
    seconds: float


def run_task(task: Task, earlier: list[ClassifierFit] | None = None) -> Outcome:
    """The first fit starts from the one in `earlier`, if any, and the last is left there."""
    out, count = task.held_out, len(task.penalties)
    points = Scaling.standardising(task.X[~out]).applied(task.X) if task.standardise else task.X
    X, y = points[~out], task.codes[~out]
    correct, training = np.zeros((count, int(out.sum())), dtype=bool), np.full(count, np.nan)
    converged, trouble = np.zeros(count, dtype=bool), ""
    chain = [] if earlier is None else earlier
    for index in np.argsort(task.penalties).tolist():
        limits = Limits(deadline=time.monotonic() + task.seconds, any_optimum=True)
        try:
            fit = classify(X, y, task.kernel, task.penalties[index], limits, None, *chain)
            chain[:] = [fit]
            correct[index] = fit.labels_at(points[out]) == task.codes[out]
        except ValueError as error:  # an overflow or a missing hard margin spoils only this cell
            trouble = str(error)
            continue
        training[index], converged[index] = _training_accuracy(fit, y), fit.converged
        if not fit.converged:
            trouble = str(next(c for c in fit.cautions if isinstance(c, ConvergenceWarning)))
        machines = [fit] if isinstance(fit, BinaryFit) else fit.machines.values()
        if any(machine.dual.stop is Stop.TIME for machine in machines):
            return Outcome(correct, training, converged, trouble, True)  # a larger C is slower
    return Outcome(correct, training, converged, trouble, False)


@dataclass(frozen=True, eq=False)
class Plan:
    """A checked search, cut into tasks that can run in any order and anywhere."""

    X: Floats
    codes: Indices
    kernel: Kernel
    grid: dict[str, tuple[float, ...]]
    folds: Indices
    standardise: bool

    @classmethod
    def checked(
        cls,
        X: ArrayLike,
        y: ArrayLike,
        kernel: Kernel,
        grid: Mapping[str, Iterable[float]],
        folds: int | ArrayLike,
        seed: int,
        standardise: bool,
    ) -> "Plan":
        points = training_points(X)
        classes, codes = weighted_classes(y, np.ones(len(points)))
        assigned = _checked_folds(folds, codes, seed)
        for code, label in enumerate(classes.tolist()):
            if np.ptp(assigned[codes == code]) == 0:
                raise ValueError(
                    f"Every point of the class {label!r} is in one fold, so none is left to learn "
                    "it from. Cross-validation needs at least two points of each class."
                )
        values = _checked_grid(check_kernel(kernel), grid)
        return cls(points, codes, kernel, values, assigned, bool(standardise))

    def tasks(self, seconds: float) -> list[Task]:
        swept = {name: values for name, values in self.grid.items() if name != "C"}
        kernels = [
            self.kernel.with_values(**dict(zip(swept, values, strict=True)))
            for values in itertools.product(*swept.values())
        ]
        masks = [self.folds == fold for fold in range(self.folds.max() + 1)]
        return [
            Task(self.X, self.codes, mask, kernel, self.grid["C"], self.standardise, seconds)
            for kernel, mask in itertools.product(kernels, masks)
        ]

    def gathered(self, outcomes: list[Outcome]) -> GridSearch:
        """From the tasks' outcomes, in the tasks' order."""
        count, penalties = int(self.folds.max()) + 1, len(self.grid["C"])
        shape = len(outcomes) // count, penalties, count
        correct = np.zeros((*shape[:2], len(self.X)), dtype=bool)
        scores, training, converged = np.empty(shape), np.empty(shape), np.empty(shape, dtype=bool)
        for index, outcome in enumerate(outcomes):
            row, fold = divmod(index, count)
            correct[row][:, self.folds == fold] = outcome.correct
            scores[row, :, fold] = outcome.correct.mean(axis=1)
            training[row, :, fold] = outcome.training_accuracy
            converged[row, :, fold] = outcome.converged
        scores[np.isnan(training)] = np.nan
        if np.isnan(scores).any(axis=-1).all():
            reason = next(outcome.trouble for outcome in outcomes if outcome.trouble)
            advice = reason if isinstance(reason, Advice) else Advice(reason)
            raise ValueError(advice.after("No cell of the grid could be fitted. "))

        sizes = [len(values) for name, values in self.grid.items() if name != "C"]

        def on_grid(array: NDArray[Any]) -> NDArray[Any]:
            return np.moveaxis(array.reshape(*sizes, penalties, -1), -2, list(self.grid).index("C"))

        return GridSearch(
            self.kernel,
            self.grid,
            self.folds,
            on_grid(correct),
            on_grid(scores),
            on_grid(training).mean(axis=-1),
            np.asarray(on_grid(converged).all(axis=-1)),
        )


def _finished(tasks: list[Task], executor: "Executor | None") -> Iterator[tuple[int, Outcome]]:
    if executor is None:
        yield from enumerate(map(run_task, tasks))
        return
    from concurrent.futures import Executor, as_completed

    if not isinstance(executor, Executor):
        raise TypeError(
            f"executor must be a concurrent.futures executor, not {type(executor).__name__}. For "
            "a Dask client, pass client.get_executor()."
        )
    futures = {executor.submit(run_task, task): index for index, task in enumerate(tasks)}
    try:
        for future in as_completed(futures):
            yield futures[future], future.result()
    finally:  # after an error or an interrupt, the workers should not carry on
        for future in futures:
            future.cancel()


def _checked_folds(folds: int | ArrayLike, codes: Indices, seed: int) -> Indices:
    if np.ndim(folds):
        if np.shape(folds) != codes.shape:
            raise ValueError(f"folds must be a number, or a label for each of {len(codes)} rows.")
        return encode_labels(as_labels(folds, len(codes)))[1]
    count = int(FOLDS.check("folds", folds))
    if count > len(codes):
        cause = f"{counted(len(codes), 'point')} cannot fill {count} folds."
        raise ValueError(Advice(cause, Remedy("use fewer folds", "folds")))
    return stratified_folds(codes, count, int(_SEED.check("seed", seed)))


def _checked_grid(
    kernel: Kernel, grid: Mapping[str, Iterable[float]]
) -> dict[str, tuple[float, ...]]:
    if not isinstance(grid, Mapping):
        raise TypeError('grid must be a dict such as {"sigma": [0.1, 1], "C": [1, 10, 100]}.')
    checked = {}
    for name, given in {**grid, "C": grid.get("C", [1.0])}.items():
        values = () if isinstance(given, Real | str) else tuple(given)
        if not values:
            raise ValueError(f"The grid needs a list of values for {name}, not {given!r}.")
        checked[name] = tuple(
            check_penalty(value)
            if name == "C"
            else kernel.with_values(**{name: value}).parameters()[name][1]
            for value in values
        )
    return checked


def _training_accuracy(fit: ClassifierFit, codes: Indices) -> float:
    if isinstance(fit, BinaryFit):
        return float(np.mean((fit.values > 0) == (fit.targets > 0)))
    return float(np.mean(fit.labels_at(fit.X) == codes))
