"""The solver's path to a classifier, one step at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..kernels import Kernel
from ..solver import Limits, Problem, Smo, Stop
from .binary import BinaryFit, classifier_box
from .classification import weighted_classes
from .dual import MAX_STEPS, Gram, describe
from .fit import box_sizes, check_problem, check_weights
from .inputs import Inputs, column_names


@dataclass(frozen=True, eq=False)
class Step:
    """`fit` is the machine after one step, and `pair` the two rows that it moved.

    A pair step raises β = λt at `pair[0]` and lowers it at `pair[1]` by the same amount:
    `unclipped`, unless the box stops it sooner. For the start and Newton steps `pair` is None.
    """

    fit: BinaryFit
    pair: tuple[int, int] | None = None
    unclipped: float = 0.0


def svc_steps(
    X: ArrayLike,
    y: ArrayLike,
    kernel: Kernel,
    C: float = 1.0,
    sample_weight: ArrayLike | None = None,
    *,
    max_iter: int = MAX_STEPS,
) -> Iterator[Step]:
    """The start, then each step that `fit_svc` takes in float64, for two classes.

    A pair step moves β = λt by (Eⱼ − Eᵢ) / (Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ), with E = f(x) − t, up at i and down
    at j, as far as the box allows. The arguments are those of `fit_svc`. The path is deterministic.
    Only the last step's fit can have `converged` set, and only it carries `cautions`.
    """
    points, kernel, C = check_problem(X, kernel, C)
    weights = check_weights(sample_weight, len(points))
    classes, codes = weighted_classes(y, weights)
    if len(classes) > 2:
        raise ValueError(f"Steps are for two classes, and y has {len(classes)}. Choose two.")
    targets, bounds, gram = (
        np.where(codes == 1, 1.0, -1.0),
        box_sizes(C, weights),
        Gram(kernel, points),
    )
    problem = Problem(gram.rows, targets, *classifier_box(targets, bounds), gram.convex)
    solver = Smo(problem, Limits(max_steps=max_iter))

    def current_fit() -> BinaryFit:
        dual = describe(gram, problem, solver.solution())
        if solver.stop is Stop.RUNNING:
            dual = replace(dual, cautions=())
        return BinaryFit(
            kernel, points, dual, C, bounds, classes, targets, inputs=Inputs(column_names(X))
        )

    step, moves = Step(current_fit()), (move for move in solver.run() if move is not None)
    while True:  # one step behind the solver, to know which step is the last
        with np.errstate(all="ignore"):
            move = next(moves, None)
        if move is None:
            yield replace(step, fit=current_fit())
            return
        yield step
        fit = current_fit()
        step = Step(fit, move[:2], move[2]) if move else Step(fit)
