"""The work and memory of a polynomial Gram matrix, counted exactly."""

import math
from dataclasses import dataclass

from ...arrays import EPS
from ...notation import number
from ..monomials import monomial_count

FLOAT_BYTES = 8
_UNITS = {"years": 31_557_600, "days": 86_400, "h": 3600, "s": 1, "ms": 1e-3, "µs": 1e-6}


@dataclass(frozen=True)
class Timing:
    """Seconds measured for one (N, P, D), and the largest relative gap between the matrices."""

    settings: tuple[int, int, int]
    building_seconds: float
    product_seconds: float
    kernel_seconds: float
    gap: float

    @property
    def feature_seconds(self) -> float:
        return self.building_seconds + self.product_seconds


@dataclass(frozen=True)
class Costs:
    """For P = `size` points of N = `inputs` numbers. `timing` is None until it is measured."""

    inputs: int
    size: int
    degree: int
    timing: Timing | None = None

    @property
    def settings(self) -> tuple[int, int, int]:
        return self.inputs, self.size, self.degree

    @property
    def terms(self) -> int:
        """C(N + D, D)"""
        return monomial_count(self.inputs, self.degree)

    @property
    def estimated_terms(self) -> float:
        """N^D / D!, which is close only while D² is far below N."""
        power: int = self.inputs**self.degree
        return power / math.factorial(self.degree)

    @property
    def pairs(self) -> int:
        """The entries of one triangle of the Gram matrix, with its diagonal."""
        return self.size * (self.size + 1) // 2

    @property
    def with_features(self) -> int:
        """Multiplications in the dot products Φ(x)·Φ(y), once the features are built."""
        return self.pairs * self.terms

    @property
    def with_kernel(self) -> int:
        """Multiplications in the dot products x·y. Each is then raised to a power."""
        return self.pairs * self.inputs

    @property
    def rounding(self) -> float:
        """The relative gap that rounding alone can open between the two routes to an entry."""
        return 2 * EPS * (self.terms + self.degree * (self.inputs + 2))

    @property
    def feature_bytes(self) -> int:
        return FLOAT_BYTES * self.size * self.terms


def amount(value: float, exact_below: float = 1e9) -> str:
    """Every digit of a count while that is readable."""
    if value >= exact_below:
        return number(value, 3)
    return f"{value:,.0f}" if value >= 1000 else number(value, 4 if value >= 1 else 2)


def memory(size: float) -> str:
    for power, unit in enumerate(("bytes", "kB", "MB", "GB", "TB", "PB")):
        if size < 999.5 * 1000**power:
            return f"{number(size / 1000**power, 3)} {unit}"
    return f"{number(size, 3)} bytes"


def duration(seconds: float) -> str:
    unit = next((unit for unit, length in _UNITS.items() if seconds >= length), "µs")
    return f"{number(seconds / _UNITS[unit], 3)} {unit}"
