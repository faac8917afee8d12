"""Kernels that are a sum or an integral of features, in closed forms that keep their digits."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..notation import number, superscript
from ..parameters import Parameter, declare
from .base import Kernel, Theorem
from .pairs import Pairs

_TERMS = Parameter("D", "highest order in the sum", 1, 10, "integer", 0, 1e15)


@dataclass(frozen=True)
class Geometric(Kernel):
    """K(x, y) = 1 + x·y + … + (x·y)^D = (1 − (x·y)^(D+1)) / (1 − x·y)"""

    degree: int = declare(3, _TERMS)

    def evaluate(self, pairs: Pairs) -> Floats:
        ratio, terms = pairs.dot(), self.degree + 1
        if pairs.is_decimal:
            total = ratio * 0 + 1
            for _ in range(self.degree):
                total = total * ratio + 1
            return total
        # expm1 gives |x·y|^terms − 1 without the cancellation near |x·y| = 1.
        excess = np.expm1(terms * np.log(np.abs(ratio)))
        if terms % 2:
            excess = np.where(ratio < 0, -excess - 2, excess)
        return np.where(ratio == 1, float(terms), excess / (ratio - 1))

    def formula(self) -> str:
        return f"(1 − (x·y){superscript(self.degree + 1)}) / (1 − x·y)"

    @property
    def theorem(self) -> Theorem:
        return Theorem(True, "It is a sum of powers of x·y.")

    @property
    def polynomial_degree(self) -> int:
        return self.degree

    @property
    def cost(self) -> float:
        return 3.0


@dataclass(frozen=True)
class _Waves(Kernel):
    """A product, over the features, of one function of Δ = x − y."""

    def profile(self, difference: Floats) -> Floats:
        raise NotImplementedError

    def evaluate(self, pairs: Pairs) -> Floats:
        return math.prod(map(self.profile, pairs.differences()), start=np.ones(pairs.shape))

    @property
    def theorem(self) -> Theorem:
        return Theorem(True, "It is a dot product of sine and cosine features.")

    @property
    def is_separable(self) -> bool:
        return True

    @property
    def cost(self) -> float:
        return 10.0


@dataclass(frozen=True)
class Dirichlet(_Waves):
    """K(x, y) = ½ + cos Δ + … + cos DΔ = sin((D + ½)Δ) / (2 sin(Δ/2)), for each feature."""

    degree: int = declare(3, _TERMS)

    def profile(self, difference: Floats) -> Floats:
        half = difference / 2
        # tan reduces its argument exactly, which moves every singular point 2πm to 0.
        far = np.abs(half) > math.pi / 2
        half[far] = np.arctan(np.tan(half[far]))
        quotient = np.sin((2 * self.degree + 1) * half) / (2 * np.sin(half))
        return np.where(np.abs(half) < 1e-100, self.degree + 0.5, quotient)

    def formula(self) -> str:
        return f"∏ sin({number(self.degree + 0.5, 7)}Δ) / (2 sin(Δ/2)), Δ = x − y"


@dataclass(frozen=True)
class Sinc(_Waves):
    """K(x, y) = ∫₀ᴰ cos rΔ dr = sin(DΔ) / Δ, for each feature."""

    bandwidth: float = declare(
        3.0, Parameter("D", "bandwidth: the highest frequency", 0.2, 30, "log", length_power=-1)
    )

    def profile(self, difference: Floats) -> Floats:
        phase = self.bandwidth * difference
        return np.where(np.abs(phase) < 1e-100, self.bandwidth, np.sin(phase) / difference)

    def formula(self) -> str:
        return f"∏ sin({number(self.bandwidth)}Δ) / Δ, Δ = x − y"
