"""One query's way through the network."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...arrays import EPS, Floats, Indices
from ...machines import BinaryFit
from ...machines.noise import above


@dataclass(frozen=True, eq=False)
class Signals:
    """`output` = Σ `shares` + `fit.bias`. The arrays have an entry for each hidden unit."""

    fit: BinaryFit
    query: Floats  # in the coordinates of fit.X
    units: Indices  # the support vectors' rows
    activations: Floats  # K(x, xᵢ)
    weights: Floats  # λᵢtᵢ
    output: float  # f(x)

    @classmethod
    def of(cls, fit: BinaryFit, query: Floats) -> Self:
        # Standardising leaves 10⁻¹⁷ of a coordinate that is at the mean.
        query = above(64 * EPS * np.ptp(fit.X, axis=0), query)
        units, point = fit.support, query[None, :]
        activations = fit.kernel.matrix(point, fit.X[units])[0]
        output = float(fit.values_at(point)[0])
        return cls(fit, query, units, activations, fit.coef[units], output)

    @property
    def shares(self) -> Floats:
        """λᵢtᵢK(x, xᵢ): what each unit adds to f(x)."""
        return self.weights * self.activations

    def for_printing(self) -> Self:
        """With 0 for each activation whose share is lost in the rounding of the sum."""
        sizes = np.abs(self.shares)
        lost = 4 * EPS * (sizes.sum() + abs(self.fit.bias))
        floor = lost if self.output else max(lost, self.fit.noise.rounding)
        return replace(self, activations=np.where(sizes > floor, self.activations, 0.0))
