"""Cross-validated accuracy over a grid of C and kernel parameters."""

import math
import time
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from ..kernels import Kernel
from ..notation import counted
from ..parameters import Parameter
from .climb import run_task
from .dual import TIME_LIMIT, ConvergenceWarning
from .fit import warn_of
from .plan import GridSearch, Outcome, Plan, Task
from .searching import Searching
from .weights import ClassWeight

if TYPE_CHECKING:
    from concurrent.futures import Executor

_SECONDS = Parameter("time_limit", "seconds for one fit", 1, 600, "log")
_SLICE_SECONDS = 0.2  # between looks at the progress
_Progress = Callable[[int, int], object]


def grid_search(
    X: ArrayLike,
    y: ArrayLike,
    kernel: Kernel,
    grid: Mapping[str, Iterable[float]],
    *,
    folds: int | ArrayLike = 5,
    seed: int = 0,
    standardise: bool = False,
    class_weight: ClassWeight = None,
    executor: "Executor | None" = None,
    progress: Callable[[int, int], object] | None = None,
    time_limit: float = TIME_LIMIT,
) -> GridSearch:
    """Cross-validate a classifier at every combination of the values in `grid`.

    A cell's accuracy is the mean, over the folds, of right / held out. `X` and `y` are as for
    `fit_svc`. `grid` lists values of C (1 if left out) and of any parameters of `kernel`, such as
    `{"sigma": [0.1, 1], "C": [1, 10, 100]}`. `folds` is a number of stratified folds, shuffled by
    `seed`, or a fold label for each row. `standardise` takes each feature's mean and spread from
    the training rows of each fold alone. `class_weight` multiplies C for each class: it is a dict
    by label, or "balanced", which also counts only each fold's training rows. It changes the fits,
    and every held-out row still counts the same in the accuracy.

    One task fits one kernel on one fold, at each C in rising order from the fit before. Any
    `concurrent.futures` `executor`, such as Dask's `client.get_executor()`, can run the tasks, and
    `progress(done, total)` is called after each. Without one they advance together, and it is
    called after each task's worth of fits. A fit past `time_limit` seconds ends its task.
    """
    seconds = time_limit if time_limit == math.inf else _SECONDS.check("time_limit", time_limit)
    plan = Plan.checked(X, y, kernel, grid, folds, seed, standardise, class_weight)
    report = progress or (lambda done, total: None)
    if executor is None:
        outcomes = _run_here(plan, seconds, report)
    else:
        outcomes = _run_on(executor, plan.tasks(seconds), report)
    search = plan.gathered(outcomes)
    if doubtful := int((~search.converged).sum()):
        reason = next(outcome.trouble for outcome in outcomes if outcome.trouble)
        cells = counted(search.converged.size, "cell")
        message = f"In {doubtful} of {cells} a fit failed or stopped early."
        warn_of([ConvergenceWarning(f"{message} {reason}")])
    return search


def _run_here(plan: Plan, seconds: float, progress: _Progress) -> list[Outcome]:
    searching, done = Searching(plan, seconds), 0
    total, fits_a_task = len(searching.outcomes), len(plan.grid["C"])
    while not searching.is_done:
        searching.advance(time.monotonic() + _SLICE_SECONDS)
        while (total - done - 1) * fits_a_task >= searching.fits_left:
            progress(done := done + 1, total)
    return searching.outcomes


def _run_on(executor: "Executor", tasks: list[Task], progress: _Progress) -> list[Outcome]:
    from concurrent.futures import Executor, as_completed

    if not isinstance(executor, Executor):
        raise TypeError(
            f"executor must be a concurrent.futures executor, not {type(executor).__name__}. For "
            "a Dask client, pass client.get_executor()."
        )
    futures = [executor.submit(run_task, task) for task in tasks]
    try:
        for done, future in enumerate(as_completed(futures), 1):
            future.result()
            progress(done, len(tasks))
        return [future.result() for future in futures]
    finally:  # after an error or an interrupt, the workers should not carry on
        for future in futures:
            future.cancel()
