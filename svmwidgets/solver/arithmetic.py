"""The few operations that differ between float64 arrays and arrays of Decimals."""

import decimal
import math
import time
from typing import Any

import numpy as np

from ..arrays import EPS, Floats


def to_decimals(values: Floats) -> Floats:
    """The same values, exactly. The solver treats the result as it treats floats."""
    return np.asarray(np.frompyfunc(decimal.Decimal, 1, 1)(values))


def scalar(value: float, like: Floats) -> Any:
    return decimal.Decimal(value) if like.dtype.hasobject else value


def epsilon(like: Floats) -> Any:
    return decimal.Decimal(10) ** (1 - decimal.getcontext().prec) if like.dtype.hasobject else EPS


def largest(values: Floats) -> Any:
    """`values.max()` of a vector, at a third of its fixed cost."""
    return values[values.argmax()]


def inverse(matrix: Floats, deadline: float = math.inf) -> Floats:
    """Decimals can take many seconds, so they give up at `deadline`."""
    if not matrix.dtype.hasobject:
        return np.asarray(np.linalg.inv(matrix))
    size = len(matrix)
    work = np.hstack([matrix, to_decimals(np.eye(size))])
    for column in range(size):
        if time.monotonic() > deadline:
            raise TimeoutError
        pivot = column + int(np.abs(work[column:, column]).argmax())
        work[[column, pivot]] = work[[pivot, column]]
        row = work[column, column:] / work[column, column]
        work[:, column:] -= np.outer(work[:, column], row)
        work[column, column:] = row
    return work[:, size:]
