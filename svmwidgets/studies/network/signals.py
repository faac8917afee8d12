"""One query's way through the network."""

from dataclasses import dataclass
from typing import Self

from ...arrays import Floats, Indices
from ...machines import BinaryFit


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
        units, point = fit.support, query[None, :]
        activations = fit.kernel.matrix(point, fit.X[units])[0]
        output = float(fit.values_at(point)[0])
        return cls(fit, query, units, activations, fit.coef[units], output)

    @property
    def shares(self) -> Floats:
        """λᵢtᵢK(x, xᵢ): what each unit adds to f(x)."""
        return self.weights * self.activations
