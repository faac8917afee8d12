"""Support vector regression."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..advice import Advice, Remedy
from ..arrays import Floats, as_numbers
from ..kernels import Kernel
from ..notation import number, sym
from ..parameters import TUBE
from ..solver import Limits
from .dual import MAX_STEPS, TIME_LIMIT, Gram, NotSeparableError, check_limits, solve_dual
from .fit import SupportVectorFit, box_sizes, check_problem, check_weights, warn_of
from .inputs import Inputs, column_names
from .noise import TOLERANCE
from .remedies import ANOTHER_KERNEL


@dataclass(frozen=True, eq=False, repr=False)
class RegressionFit(SupportVectorFit):
    """`y` holds the targets, and `epsilon` is ε, half the height of the tube."""

    y: Floats
    epsilon: float

    def _shortfalls(self) -> Floats:
        return np.abs(self.y - self.values) - self.epsilon


def fit_svr(
    X: ArrayLike,
    y: ArrayLike,
    kernel: Kernel,
    C: float = 1.0,
    epsilon: float = 0.1,
    start: RegressionFit | None = None,
    *,
    sample_weight: ArrayLike | None = None,
    tol: float = TOLERANCE,
    max_iter: int = MAX_STEPS,
    time_limit: float = TIME_LIMIT,
) -> RegressionFit:
    """Fit support vector regression: minimise ½‖w‖² + CΣ max(0, |yᵢ − f(xᵢ)| − ε).

    The answer is f(x) = ΣβᵢK(xᵢ, x) + w₀, with |βᵢ| ≤ C and Σβᵢ = 0. `y` has a number for each row
    of `X`. Errors up to `epsilon` cost nothing, and a tube that holds every point gives a
    UserWarning. `tol` is relative to the spread of y. The other arguments are those of `fit_svc`.
    """
    limits = check_limits(tol, max_iter, time_limit)
    fit = regress(X, y, kernel, C, epsilon, limits, sample_weight, start)
    warn_of(fit.cautions)
    return fit


def regress(
    X: ArrayLike,
    y: ArrayLike,
    kernel: Kernel,
    C: float,
    epsilon: float,
    limits: Limits,
    sample_weight: ArrayLike | None = None,
    start: RegressionFit | None = None,
) -> RegressionFit:
    """`fit_svr`, with its warnings left in `cautions` and not issued."""
    points, kernel, C = check_problem(X, kernel, C)
    targets, epsilon = as_numbers(y, len(points)).copy(), TUBE.check("epsilon", epsilon)
    if not isinstance(start, RegressionFit | None):
        raise TypeError(f"start must be an earlier result of fit_svr, not {start!r}.")
    bounds = box_sizes(C, check_weights(sample_weight, len(points)))
    counted = targets[bounds > 0]
    level, half_range = float(np.median(counted)), float(np.ptp(counted)) / 2
    # Neither one wild target nor a flat baseline should set the tolerance for the rest.
    spread = max(float(np.quantile(np.abs(counted - level), 0.9)), half_range / 1000) or 1.0
    unit = 2.0 ** math.floor(math.log2(spread))  # a power of two scales without rounding

    # Each point has two of the solver's variables, λ ≥ 0 and −λ′ ≤ 0, which sum to its weight.
    none = np.zeros(len(points))
    linear = np.concatenate([targets - level - epsilon, targets - level + epsilon]) / unit
    box = np.concatenate([none, -bounds]), np.concatenate([bounds, none])
    gram = (start and start.gram_for(kernel, points)) or Gram(kernel, points, copies=2)
    guess = start.coef_for(points, bounds, C) if start else None
    try:
        dual = solve_dual(
            gram, linear, box, limits, None if guess is None else np.tile(guess, 2), unit, level
        )
    except NotSeparableError:
        cause = f"No function of this kernel keeps every point within {sym.ε} = {number(epsilon)}."
        remedies = Remedy("use a finite C", "C"), Remedy("widen ε", "epsilon"), ANOTHER_KERNEL
        raise NotSeparableError(Advice(cause, *remedies)) from None
    if epsilon >= half_range:
        cause = (
            f"epsilon ({sym.ε} = {number(epsilon)}) is at least half the range of the targets "
            f"({number(half_range)}), so the tube holds every point and the fit is flat."
        )
        flat = UserWarning(Advice(cause, Remedy("lower ε", "epsilon")))
        dual = replace(dual, cautions=(*dual.cautions, flat))
    inputs = Inputs(column_names(X))
    return RegressionFit(
        kernel, points, dual, C, bounds, targets, epsilon, gram=gram, inputs=inputs
    )
