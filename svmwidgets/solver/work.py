"""Long work as a generator, which yields wherever it can be paused and returns its result.

It never looks at the clock, so its result does not depend on where it was paused. Nor may it hold
a context such as `np.errstate` across a yield: that is for whoever drives it.
"""

import time
from collections.abc import Generator, Iterator
from typing import TypeVar

import numpy as np

from ..arrays import Floats, Indices

T = TypeVar("T")
Work = Generator[None, None, T]

_COPIED = 200_000  # entries, which take a millisecond
_PRODUCTS = 50_000_000  # multiplications inside a matrix product, which take a few


def advance(work: Iterator[object], deadline: float) -> bool:
    """Do one piece, and more until `deadline`. Returns whether the work is done."""
    return all(time.monotonic() <= deadline for _ in work)


def finish(work: Work[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


def slices(count: int, length: int) -> list[slice]:
    if 0 < count <= length:
        return [slice(0, count)]
    return [slice(first, min(first + length, count)) for first in range(0, count, length)]


def copy_into(target: Floats, source: Floats) -> Work[None]:
    for part in slices(len(source), 1 + _COPIED // len(source)):
        target[part] = source[part]
        yield


def submatrix(matrix: Floats, kept: Indices) -> Work[Floats]:
    """matrix[kept][:, kept]"""
    taken = np.empty((len(kept), len(kept)), dtype=matrix.dtype)
    for part in slices(len(kept), 1 + _COPIED // len(matrix)):
        matrix.take(kept[part], axis=0).take(kept, axis=1, out=taken[part], mode="clip")
        yield
    return taken


def product(left: Floats, right: Floats) -> Work[Floats]:
    result = np.empty((len(left), right.shape[1]), dtype=left.dtype)
    for part in slices(len(left), 1 + _PRODUCTS // max(1, right.size)):
        np.matmul(left[part], right, out=result[part])
        yield
    return result
