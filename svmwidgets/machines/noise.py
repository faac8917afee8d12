"""The noise floor of f: the size below which a value says nothing about the problem."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..arrays import EPS, Floats
from ..solver import Limits

TOLERANCE = Limits.tolerance
_MOST = 10 * TOLERANCE  # no allowance for doubt may hide more than this
_KERNEL_ULPS = 256  # the solver's Gaussian rows keep 13 decimals


@dataclass(frozen=True)
class Noise:
    """In units of f, among the training points.

    `rounding` is what adding up f's terms loses. `floor` also allows for the error in the weights
    and the kernel's values, and is the one threshold for what is drawn, counted and printed.
    """

    rounding: float = 0.0
    floor: float = 0.0

    @classmethod
    def of(cls, ulp: float, violation: float, spread: float, unit: float = 1.0) -> Self:
        """`ulp` is the terms' size times their precision; f varies by `spread` over the points.

        A violation above the usual tolerance is a real fault of f, which must stay in view.
        """
        unsettled = 10 * violation if violation <= TOLERANCE * unit else 0.0
        doubt = _KERNEL_ULPS * (ulp + EPS * min(spread, unit)) + unsettled
        return cls(4 * ulp, max(4 * ulp, min(doubt, _MOST * unit)))

    def floor_at(self, terms: Floats) -> Floats:
        """Where Σ|βᵢK(xᵢ, x)| is `terms`. A bump's faint tail is real unless it cancels."""
        return np.minimum(self.floor, _MOST * terms)

    def tidy(self, value: Any) -> float:
        """A number in units of f, or 0 if it is only noise."""
        return 0.0 if abs(value) <= self.floor else float(value)


def above(floor: Floats | float, values: Floats) -> Floats:
    """The values, with exactly 0 for each whose size does not pass the floor."""
    return np.where(np.abs(values) <= floor, 0.0, values)
