"""The quantities that kernels are made of, computed without losing digits."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

from ..arrays import Floats

# Past this many features, one matrix product beats a pass for each feature.
_FEW_FEATURES = 4


def constant(value: float, like: Floats) -> Any:
    """`value` in the arithmetic of an array, since floats and Decimals do not mix."""
    return Decimal(value) if like.dtype.hasobject else value


@dataclass(frozen=True)
class Pairs:
    """Every row of X against every row of Z, or, if `matched`, row i against row i only.

    Each method returns a new array, which the caller may overwrite.
    """

    X: Floats
    Z: Floats
    matched: bool = False

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self.X),) if self.matched else (len(self.X), len(self.Z))

    def sides(self, x: Floats, z: Floats) -> tuple[Floats, Floats]:
        """A value for each row of X and one for each row of Z, ready to broadcast."""
        return (x, z) if self.matched else (x[:, None], z)

    @property
    def is_decimal(self) -> bool:
        return self.X.dtype.hasobject

    def constant(self, value: float) -> Any:
        return constant(value, self.X)

    def dot(self) -> Floats:
        product: Floats = (self.X * self.Z).sum(axis=1) if self.matched else self.X @ self.Z.T
        return product

    def differences(self) -> Iterator[Floats]:
        """x − y, one feature at a time."""
        for x, z in zip(self.X.T, self.Z.T, strict=True):
            yield np.subtract(*self.sides(x, z))

    def squared_distance(self, unit: float = 1.0) -> Floats:
        """‖x − y‖² / unit². Dividing before squaring keeps extreme scales in range."""
        if self.X.shape[1] > _FEW_FEATURES and not self.matched and min(self.shape) > 0:
            return self._squared_distance_by_product(unit)
        total = None
        for difference in self.differences():
            difference /= unit
            difference *= difference
            total = difference if total is None else np.add(total, difference, out=total)
        assert total is not None
        return total

    def _squared_distance_by_product(self, unit: float) -> Floats:
        centre = self.Z.mean(axis=0)
        X, Z = (self.X - centre) / unit, (self.Z - centre) / unit
        sizes = np.einsum("ij,ij->i", X, X)[:, None] + np.einsum("ij,ij->i", Z, Z)
        total: Floats = X @ (-2 * Z).T
        total += sizes
        # ‖x‖² + ‖y‖² − 2x·y cancels for close pairs, so those are subtracted directly.
        sizes *= 1 / 16
        close = np.flatnonzero(~(total > sizes))
        for first in range(0, len(close), 8192):
            rows, columns = np.divmod(close[first : first + 8192], len(Z))
            gaps = (self.X[rows] - self.Z[columns]) / unit
            total[rows, columns] = np.einsum("ij,ij->i", gaps, gaps)
        return total
