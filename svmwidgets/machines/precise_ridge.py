"""Kernel ridge in Decimals, for polynomial kernels whose values swamp the ridge in float64.

Such a Gram matrix has a low rank r, so K = LLᵀ exactly, and the P × P system shrinks to r × r.
"""

import decimal
import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..kernels import Kernel
from ..solver.arithmetic import inverse, to_decimals
from .expansion import Expansion

_MAX_PRODUCTS = 5e6  # a few seconds


@dataclass(frozen=True, eq=False)
class PreciseRidge:
    function: Expansion
    coef: Floats
    response: Floats
    norm_squared: float
    objective: float


def solve_precisely(
    kernel: Kernel, X: Floats, y: Floats, softness: Floats, bias: bool
) -> PreciseRidge | None:
    """None if the rank is too high for the time allowed."""
    spread = math.log10(max(kernel.diagonal(X).max(), 1)) - math.log10(min(softness.min(), 1))
    digits = 60 + 3 * math.ceil(spread)
    with decimal.localcontext(decimal.Context(digits)):
        negligible = decimal.Decimal(softness.min()) / 10**25
        factored = _factor(kernel, to_decimals(X), negligible)
        if factored is None:
            return None
        factor, pivots = factored
        targets, stiffness = to_decimals(y), 1 / to_decimals(softness)
        # Ridge regression on the features L, with a column of ones that is not penalised.
        design = np.column_stack([factor, *[to_decimals(np.ones(len(X)))] * bias])
        penalty = to_decimals(np.diag([1.0] * len(pivots) + [0.0] * bias))
        weighted = design.T * stiffness
        solved = inverse(weighted @ design + penalty) @ (weighted @ targets)
        w, offset = solved[: len(pivots)], solved[-1] * bias
        response = factor @ w
        coef = stiffness * (targets - response - offset)
        function = Expansion(kernel, X[pivots], inverse(factor[pivots].T) @ w, offset, digits)
        return PreciseRidge(
            function,
            coef.astype(float),
            response.astype(float),
            float(w @ w),
            float(coef @ targets) / 2,
        )


def _factor(
    kernel: Kernel, X: Floats, negligible: decimal.Decimal
) -> tuple[Floats, list[int]] | None:
    """Cholesky's method with pivots, which ends when the rank is used up."""
    left, factor = kernel.diagonal(X), np.empty((len(X), 0), dtype=X.dtype)
    pivots: list[int] = []
    while left[pivot := int(left.argmax())] > negligible:
        if len(X) * len(pivots) ** 2 > _MAX_PRODUCTS:
            return None
        column = kernel.matrix(X, X[[pivot]])[:, 0] - factor @ factor[pivot]
        column /= column[pivot].sqrt()
        left, factor = left - column * column, np.column_stack([factor, column])
        pivots.append(pivot)
    return (factor, pivots) if pivots else None
