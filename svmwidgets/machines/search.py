"""Cross-validated accuracy over a grid of C and kernel parameters."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from ..kernels import Kernel
from ..notation import counted
from ..parameters import Parameter
from .dual import TIME_LIMIT, ConvergenceWarning
from .fit import warn_of
from .plan import FOLDS, GridSearch, Outcome, Plan, Task
from .searching import Searching, run_task

if TYPE_CHECKING:
    from concurrent.futures import Executor

__all__ = ["FOLDS", "GridSearch", "Outcome", "Plan", "Searching", "grid_search", "run_task"]

_SECONDS = Parameter("time_limit", "seconds for one fit", 1, 600, "log")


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
