"""The system of a Newton step: K, with a last row and column that keep Σd = 0."""

from contextlib import suppress

import numpy as np

from ..arrays import Floats
from .arithmetic import inverting, largest, scalar
from .work import Work, copy_into, slices

_BLOCK = 64
_WHOLE = 200  # rows, up to which one call of LAPACK is quickest, and takes a few milliseconds


def bordered(gram: Floats, ridge: Floats) -> Work[Floats]:
    size = len(gram)
    system = np.empty((size + 1, size + 1), dtype=gram.dtype)
    yield from copy_into(system[:size, :size], gram)
    system[size] = system[:, size] = largest(np.abs(gram.diagonal())) or scalar(1, gram)
    system[size, size] = scalar(0, gram)
    system.reshape(-1)[: -1 : size + 2] += ridge
    return system


def is_definite(system: Floats) -> Work[bool]:
    """Whether dᵀKd > 0 for every d ≠ 0 with Σd = 0."""
    try:
        yield from _Factor(system).factorise()
    except np.linalg.LinAlgError:
        return False
    return True


def solve_bordered(system: Floats, right: Floats) -> Work[Floats]:
    if factor := (yield from _factor_if_large(system)):
        return (yield from factor.solve(right))
    return np.asarray(np.linalg.solve(system, right))


def invert_bordered(system: Floats) -> Work[Floats]:
    """Exactly symmetric: pins cancel the flat directions only without rounding's asymmetry."""
    if factor := (yield from _factor_if_large(system)):
        return (yield from factor.inverse())
    inverse = yield from inverting(system)
    return (inverse + inverse.T) / 2


def _factor_if_large(system: Floats) -> Work["_Factor | None"]:
    if len(system) > _WHOLE and not system.dtype.hasobject:
        with suppress(np.linalg.LinAlgError):  # rounding outweighs the ridge, which takes pivoting
            factor = _Factor(system)
            yield from factor.factorise()
            return factor
    return None


class _Factor:
    """The first variable balances the others, and K on that plane is UᵀU, by Cholesky in blocks."""

    def __init__(self, system: Floats) -> None:
        corner, border = system[0, 0], system[0, -1]
        self._inner, self._edges = system[1:-1, 1:-1], system[[0, -1], 1:-1]
        self._pivot = np.array([[0, 1], [1, -corner / border]]) / border
        self._balance = self._pivot @ self._edges
        self._upper = np.empty(self._inner.shape)
        self._blocks = slices(len(self._inner), _BLOCK)
        self._inverses: list[Floats] = []  # of the diagonal blocks of Uᵀ

    def factorise(self) -> Work[None]:
        upper = self._upper
        for block in self._blocks:
            first, width = block.start, block.stop - block.start
            rows = self._inner[block, first:] - self._edges[:, block].T @ self._balance[:, first:]
            rows -= upper[:first, block].T @ upper[:first, first:]
            self._inverses.append(np.linalg.inv(np.linalg.cholesky(rows[:, :width]).T).T)
            upper[block, block.stop :] = self._inverses[-1] @ rows[:, width:]
            yield

    def solve(self, right: Floats) -> Work[Floats]:
        solved, ends = np.empty_like(right), right[[0, -1]]
        solved[1:-1] = right[1:-1] - self._balance.T @ ends
        yield from self._substitute(solved[1:-1], 0)
        solved[[0, -1]] = self._pivot @ ends - self._balance @ solved[1:-1]
        return solved

    def inverse(self) -> Work[Floats]:
        size = len(self._inner)
        inverse, ends = np.empty((size + 2, size + 2)), np.zeros((size + 2, 2))
        inner = inverse[1:-1, 1:-1]
        for block in self._blocks:
            first, width = block.start, block.stop - block.start
            columns = np.eye(size, width, -first)
            yield from self._substitute(columns, first)
            columns[block] = (columns[block] + columns[block].T) / 2
            inner[first:, block], inner[block, first:] = columns[first:], columns[first:].T
        ends[0, 0] = ends[-1, 1] = 1
        ends = yield from self.solve(ends)
        inverse[:, [0, -1]], inverse[[0, -1]] = ends, ends.T
        return inverse

    def _substitute(self, right: Floats, first: int) -> Work[None]:
        """Solve in place for the rows from `first` on. Those before it must be zero."""
        upper = self._upper
        blocks = list(zip(self._blocks, self._inverses, strict=True))[first // _BLOCK :]
        for block, inverse in blocks:
            known = slice(first, block.start)
            right[block] = inverse @ (right[block] - upper[known, block].T @ right[known])
            yield
        for block, inverse in reversed(blocks):
            known = slice(block.stop, None)
            right[block] = inverse.T @ (right[block] - upper[block, known] @ right[known])
            yield
