"""The system of a Newton step: K, with a last row and column that keep Σd = 0."""

import numpy as np

from ..arrays import Floats
from .arithmetic import inverting, largest, scalar
from .work import Work, copy_into, slices

_BLOCK = 48
# Rows up to which one call of LAPACK is quickest.
_SOLVED_WHOLE, _INVERTED_WHOLE = 250, 70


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
    if len(system) > _SOLVED_WHOLE or system.dtype.hasobject:
        return (yield from _factored(system)) is not None
    differences = system[1:-1, :-1] - system[0, :-1]  # the first entry of d balances the others
    try:
        np.linalg.cholesky(differences[:, 1:] - differences[:, :1])
    except np.linalg.LinAlgError:
        return False
    return True


def solve_bordered(system: Floats, right: Floats) -> Work[Floats]:
    if len(system) > _SOLVED_WHOLE and (factor := (yield from _factored(system))):
        return (yield from factor.solve(right))
    return np.asarray(np.linalg.solve(system, right))


def invert_bordered(system: Floats) -> Work[Floats]:
    """Exactly symmetric: pins cancel the flat directions only without rounding's asymmetry."""
    if len(system) > _INVERTED_WHOLE and (factor := (yield from _factored(system))):
        return (yield from factor.inverse())
    inverse = yield from inverting(system)
    return (inverse + inverse.T) / 2


def _factored(system: Floats) -> Work["_Factor | None"]:
    """None for Decimals, and where K is not definite, as when rounding outweighs the ridge."""
    if system.dtype.hasobject:
        return None
    factor = _Factor(system)
    try:
        yield from factor.factorise()
    except np.linalg.LinAlgError:
        return None
    return factor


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
            self._inverses.append(_inverse_factor(rows[:, :width]))
            upper[block, block.stop :] = self._inverses[-1] @ rows[:, width:]
            yield

    def solve(self, right: Floats) -> Work[Floats]:
        solved, ends = np.empty_like(right), right[[0, -1]]
        solved[1:-1] = right[1:-1] - self._balance.T @ ends
        inner, upper = solved[1:-1], self._upper
        blocks = list(zip(self._blocks, self._inverses, strict=True))
        for block, inverse in blocks:
            known = slice(block.start)
            inner[block] = inverse @ (inner[block] - upper[known, block].T @ inner[known])
        yield
        for block, inverse in reversed(blocks):
            known = slice(block.stop, None)
            inner[block] = inverse.T @ (inner[block] - upper[block, known] @ inner[known])
        solved[[0, -1]] = self._pivot @ ends - self._balance @ solved[1:-1]
        return solved

    def inverse(self) -> Work[Floats]:
        """VᵀV on the plane, where V is the inverse of Uᵀ."""
        size = len(self._inner)
        lower, inverse = np.zeros((size, size)), np.empty((size + 2, size + 2))
        inner = inverse[1:-1, 1:-1]
        for block, diagonal in zip(self._blocks, self._inverses, strict=True):
            known = slice(block.start)
            lower[block, known] = -diagonal @ self._upper[known, block].T @ lower[known, known]
            lower[block, block] = diagonal
            yield
        ends = -(lower @ self._balance.T)
        for block in self._blocks:
            known, columns = slice(block.start), lower[block.start :, block]
            inner[block, block] = columns.T @ columns
            inner[block, known] = rows = columns.T @ lower[block.start :, known]
            inner[known, block] = rows.T
            yield
        edges = np.empty((2, size + 2))
        edges[:, 1:-1], edges[:, [0, -1]] = ends.T @ lower, self._pivot + ends.T @ ends
        inverse[[0, -1]], inverse[:, [0, -1]] = edges, edges.T
        return inverse


def _inverse_factor(matrix: Floats) -> Floats:
    """L⁻¹, where A = LLᵀ. Factoring [[A, I], [I, ∞]] finds it in half the time of `inv`."""
    size = len(matrix)
    doubled = np.zeros((2 * size, 2 * size))
    doubled[:size, :size] = matrix
    below = doubled[size:].reshape(-1)
    below[:: 2 * size + 1], below[size :: 2 * size + 1] = 1, 1e300
    return np.asarray(np.linalg.cholesky(doubled))[size:, :size].T
