"""Gram matrices of overlapping sets of points, which compute each kernel value once for all."""

import copy
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Self

import numpy as np

from ..arrays import Floats, Indices
from ..kernels import Kernel
from ..solver import Rows
from ..solver.lockstep import Reader, Singles, curvatures
from ..solver.rows import CACHE_BYTES
from .dual import Gram, first_twins

_NARROWEST = 4  # times less than the whole's extent, at which a part may lose digits in its kernel
_MOST_TOGETHER = 32  # rows computed at once


def can_share(kernel: Kernel, points: int) -> bool:
    """Without concavity, the least change of rounding may lead to another local optimum."""
    return bool(kernel.theorem.holds) and 8 * points * points <= CACHE_BYTES


class Whole:
    """The Gram matrix of all the points. Its rows are computed when first needed, and kept.

    It is stored in the order of the classes, so that a pair's values lie close together.
    """

    def __init__(self, kernel: Kernel, X: Floats, codes: Indices) -> None:
        order = np.argsort(codes, kind="stable")
        X = X[order]
        self.kernel, self.fitting_kernel = kernel, kernel.for_fitting(X)
        self.places, self.twins = np.argsort(order), first_twins(X)
        self.diagonal, self._compute = self.fitting_kernel.diagonal(X), self.fitting_kernel.rows(X)
        self._store, self._is_known = np.empty((len(X), len(X))), np.zeros(len(X), dtype=bool)
        self._extent = _extent(X)
        # With many features, reading the points costs as much as computing many rows.
        self._together = min(1 + X.shape[1] // 4, _MOST_TOGETHER)

    def subset(self, rows: Indices) -> Self:
        """The same values, for points that are numbered as they come in `rows`."""
        subset = copy.copy(self)
        subset.places = self.places[rows]
        return subset

    def part(self, rows: Indices, X: Floats) -> Gram:
        """The Gram matrix of these rows, whose points are X."""
        is_wide = _NARROWEST * _extent(X) >= self._extent
        if is_wide or self.kernel.for_fitting(X) == self.fitting_kernel:
            return Part(self, self.places[rows], X)
        return Gram(self.kernel, X)

    def between(self, rows: Indices, others: Indices | slice) -> Floats:
        return self.entries(self.places[rows], self.places[others])

    def entries(self, places: Indices, columns: Indices) -> Floats:
        """By place in the store. `columns` serves every line, or has a line for each."""
        if not (is_known := self._is_known[places]).all():
            blocks = np.bincount(places[~is_known] // self._together).nonzero()[0]
            missing = (blocks[:, None] * self._together + np.arange(self._together)).ravel()
            missing = missing[missing < len(self._store)]
            for first in range(0, len(missing), 4 * _MOST_TOGETHER):
                some = missing[first : first + 4 * _MOST_TOGETHER]
                self._store[some] = self._compute(some)
            self._is_known[missing] = True
        return self._store.take(places[:, None] * len(self._store) + columns, mode="clip")

    def reader(self, parts: Sequence["Part"], width: int) -> Callable[[Indices], Reader]:
        """For solving these parts in lockstep."""
        all_columns = np.array([np.resize(part.places, width) for part in parts])

        def reader(live: Indices) -> Reader:
            columns, lines = all_columns[live], np.arange(len(live))
            halves = self.diagonal[columns] / 2

            def read(chosen: Indices) -> Singles:
                entries = self.entries(columns[lines, chosen], columns)
                return curvatures(entries, halves[lines, chosen], halves)

            return read

        return reader


class Part(Gram):
    def __init__(self, whole: Whole, places: Indices, X: Floats) -> None:
        self.kernel, self.fitting_kernel = whole.kernel, whole.fitting_kernel
        self.X, self.copies, self.convex, self.lowest_eigenvalue = X, 1, True, 0.0
        self.paused = self._probe = None
        self.places, self._twins, self.rows = places, whole.twins, _PartRows(whole, places, X)

    @cached_property
    def first_twins(self) -> Indices | None:
        if self._twins is None:
            return None
        _, firsts, kinds = np.unique(self._twins[self.places], True, True)
        return None if len(firsts) == len(kinds) else firsts[kinds]


class _PartRows(Rows):
    def __init__(self, whole: Whole, places: Indices, X: Floats) -> None:
        super().__init__(lambda own: whole.entries(places[own], places), whole.diagonal[places])
        self._kernel, self._X = whole.fitting_kernel, X

    def afresh(self) -> Rows:
        """How the whole's rows were rounded depends on which others were computed with them."""
        return Rows(self._kernel.rows(self._X), self.diagonal)


def _extent(X: Floats) -> float:
    with np.errstate(over="ignore"):
        return float(np.ptp(X, axis=0).max())
