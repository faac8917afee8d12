"""Rows of K, computed when first needed and kept under a memory cap."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats, Indices
from .work import Work, slices

CACHE_BYTES = 256 * 2**20  # all of K, up to 5,792 points
_DECIMAL_BYTES = 160  # a Decimal of 100 digits, and the pointer to it
_WHOLE_MATRIX_ROWS = 256  # up to here, one call for all of K beats a call for each row
_CHEAP_WHOLE_MATRIX_ROWS = 520
_BLOCK_ENTRIES = 65_536  # 512 kB of floats, so that a block stays in the processor's cache
_DECIMAL_BLOCK_ENTRIES = 2000  # a few milliseconds
REUSED_ROWS = 2500  # up to here, which is 50 MB, a fit keeps its rows for the next warm start


class Rows:
    """`compute(chosen)` returns those rows of the symmetric matrix K.

    `is_cheap` says that an entry takes only nanoseconds, so that the calls are what costs.
    """

    def __init__(
        self,
        compute: Callable[[Indices | slice], Floats],
        diagonal: Floats,
        cache_bytes: int = CACHE_BYTES,
        is_cheap: bool = False,
    ) -> None:
        self.diagonal = diagonal
        self._compute = compute
        size, decimal = len(diagonal), diagonal.dtype.hasobject
        capacity = min(size, max(2, cache_bytes // (size * (_DECIMAL_BYTES if decimal else 8))))
        entries = _DECIMAL_BLOCK_ENTRIES if decimal else _BLOCK_ENTRIES
        self._block = min(capacity, max(1, entries // size))
        self._evicts = capacity < size
        most = _CHEAP_WHOLE_MATRIX_ROWS if is_cheap else _WHOLE_MATRIX_ROWS
        self._is_whole = size == capacity <= most and not decimal
        if self._is_whole:
            self._store, self._slots, self._filled = compute(slice(None)), np.arange(size), size
        else:
            self._store = np.empty((capacity, size), dtype=diagonal.dtype)
            self._slots, self._filled = np.full(size, -1), 0
        self._next = self._filled

    def afresh(self) -> "Rows":
        """As if new: the order in which rows were computed and kept decides how sums round."""
        return self if self._is_whole else Rows(self._compute, self.diagonal)

    def row(self, index: int) -> Floats:
        slot = self._slots.item(index)
        if slot < 0:
            computed = self._compute(slice(index, index + 1))
            self._keep(index, computed)
            return np.asarray(computed[0])
        stored: Floats = self._store[slot]
        return stored.copy() if self._evicts else stored

    def block(self, indices: Indices, keep: bool = False) -> Floats:
        """As many of the first of these rows as are quick to compute."""
        return self._take(indices[: self._block], keep)

    def square(self, indices: Indices) -> Work[Floats]:
        """K[indices][:, indices]"""
        slots, size = self._slots[indices], len(self.diagonal)
        if (
            4 * len(indices) < size and len(indices) ** 2 < _BLOCK_ENTRIES
        ):  # too few to copy rows for
            if not self._evicts:
                missing = indices[slots < 0]
                for part in slices(len(missing), self._block):
                    self._keep(missing[part], self._compute(missing[part]))
                    yield
                slots = self._slots[indices]
            if slots[slots.argmin()] >= 0:
                return self._store.take(slots[:, None] * size + indices)
        square = np.empty((len(indices), len(indices)), dtype=self.diagonal.dtype)
        for part in slices(len(indices), self._block):
            self._take(indices[part]).take(indices, axis=1, out=square[part], mode="clip")
            yield
        return square

    def times(self, indices: Indices, weights: Floats) -> Work[Floats]:
        """K[:, indices] @ weights"""
        slots = self._slots[indices]
        # Reading all the rows beats copying most of them.
        if (
            2 * len(slots) > self._filled
            and slots[slots.argmin()] >= 0
            and not weights.dtype.hasobject
        ):
            by_slot = np.zeros(self._filled, dtype=weights.dtype)
            by_slot[slots] = weights
            return by_slot @ self._store[: self._filled]
        if 0 < len(indices) <= self._block:
            return np.asarray(weights.dot(self._take(indices)))
        total = self.diagonal * 0
        # A large warm start reads most support vectors just once, and storing costs more than that.
        keep = len(total) <= REUSED_ROWS or int((slots < 0).sum()) <= 10 * self._block
        for part in slices(len(indices), self._block):
            total += weights[part] @ self._take(indices[part], keep)
            yield
        return total

    def _take(self, indices: Indices, keep: bool = True) -> Floats:
        slots = self._slots[indices]
        if slots[slots.argmin()] >= 0:
            return self._store.take(slots, axis=0)
        missing = slots < 0
        taken = computed = self._compute(indices[missing])
        if len(computed) < len(indices):
            taken = self._store[slots]
            taken[missing] = computed
        if keep:
            self._keep(indices[missing], computed)
        return taken

    def _keep(self, indices: Indices | int, rows: Floats) -> None:
        """Store rows in the next slots of a ring, evicting the oldest."""
        first = self._next if self._next + len(rows) <= len(self._store) else 0
        end = first + len(rows)
        if first < self._filled:
            self._slots[(self._slots >= first) & (self._slots < end)] = -1
        self._store[first:end] = rows
        self._next, self._filled = end, max(self._filled, end)
        # Published last, so that an interrupt never leaves a wrong row on offer.
        self._slots[indices] = first if len(rows) == 1 else np.arange(first, end)
