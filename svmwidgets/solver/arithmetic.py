"""The few operations that differ between float64 arrays and arrays of Decimals."""

import decimal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from ..arrays import EPS, Floats
from .work import Work, finish

to_decimals: Callable[[Any], Any] = np.frompyfunc(decimal.Decimal, 1, 1)


@contextmanager
def in_digits(digits: int | None) -> Iterator[Callable[[Any], Any]]:
    """Compute in so many decimal digits, or with None in float64.

    Gives the function that brings a float, or an array of them, exactly into that arithmetic.
    """
    with decimal.localcontext(decimal.Context(digits)):
        yield to_decimals if digits else lambda values: values


def scalar(value: float, like: Floats) -> Any:
    return decimal.Decimal(value) if like.dtype.hasobject else value


def epsilon(like: Floats) -> Any:
    return decimal.Decimal(10) ** (1 - decimal.getcontext().prec) if like.dtype.hasobject else EPS


def largest(values: Floats) -> Any:
    """`values.max()` of a vector, at a third of its fixed cost."""
    return values[values.argmax()]


def solve_linear(matrix: Floats, right: Floats) -> Floats:
    if matrix.dtype.hasobject:
        return inverse(matrix) @ right
    return np.asarray(np.linalg.solve(matrix, right))


def inverse(matrix: Floats) -> Floats:
    return finish(inverting(matrix))


def inverting(matrix: Floats) -> Work[Floats]:
    """Decimals can take many seconds, so they pause after each column."""
    if not matrix.dtype.hasobject:
        return np.asarray(np.linalg.inv(matrix))
    size = len(matrix)
    work = np.hstack([matrix, to_decimals(np.eye(size))])
    for column in range(size):
        yield
        pivot = column + int(np.abs(work[column:, column]).argmax())
        work[[column, pivot]] = work[[pivot, column]]
        row = work[column, column:] / work[column, column]
        work[:, column:] -= np.outer(work[:, column], row)
        work[column, column:] = row
    return work[:, size:]
