"""Kernels that are a sum or an integral of features, in closed forms that keep their digits."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import numpy as np

from ..arrays import Floats
from ..notation import sym
from ..notation.typeset import Typeset, live, live_power, typeset
from ..parameters import Parameter, declare
from .base import Kernel, Theorem
from .pairs import Pairs

_TERMS = Parameter("D", "highest order in the sum", 1, 10, "integer", 0, 1e15)
# A phase is rounded in its 16th digit, so past this size its sine would keep fewer than 13.
_LARGE_PHASE = 512.0


def _halves(values: Floats) -> tuple[Floats, Floats]:
    """The leading 26 bits of each value, and the rest."""
    mantissas, exponents = np.frexp(values)
    leading = np.ldexp(np.trunc(mantissas * 2**26), exponents - 26)
    return leading, values - leading


def _sine(factor: float, angles: Floats) -> Floats:
    """sin(factor × angles), however large the product."""
    phases = factor * angles
    sines, large = np.sin(phases), np.abs(phases) > _LARGE_PHASE
    if large.any():
        # Products of halves fit in a float, so the phase is a sum of parts that are not rounded.
        parts = product(_halves(np.array(float(factor))), _halves(angles[large]))
        sines[large] = np.imag(math.prod(np.exp(1j * (a * b)) for a, b in parts))
    return sines


def _over_inputs(factor: Callable[[str], Typeset]) -> Typeset:
    product = typeset("∏ⱼ #", factor(f"(xⱼ − {sym.y}ⱼ)"))
    return product.reading(product.replace("ⱼ", ""))


@dataclass(frozen=True)
class Geometric(Kernel):
    """K(x, y) = 1 + x·y + … + (x·y)^D = (1 − (x·y)^(D+1)) / (1 − x·y), where D is `degree`."""

    degree: int = declare(3, _TERMS)

    theorem = Theorem(True, "It is a sum of powers of x·y.")
    cost = 3.0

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
        values = np.where(ratio == 1, float(terms), excess / (ratio - 1))
        if (past := np.isinf(excess)).any():  # the numerator overflows one power before the sum
            values[past] = ratio[past] ** self.degree * (ratio[past] / (ratio[past] - 1))
        return values

    def formula(self) -> str:
        return typeset(f"(1 − (x·{sym.y})#) / (1 − x·{sym.y})", live_power(self.degree + 1))

    @property
    def polynomial_degree(self) -> int:
        return self.degree


@dataclass(frozen=True)
class _Waves(Kernel):
    """A product, over the features, of one function of Δ = x − y."""

    theorem = Theorem(True, "It is a dot product of sine and cosine features.")
    is_separable = True
    cost = 10.0

    def profile(self, difference: Floats) -> Floats:
        raise NotImplementedError

    def evaluate(self, pairs: Pairs) -> Floats:
        return math.prod(map(self.profile, pairs.differences()), start=np.ones(pairs.shape))


@dataclass(frozen=True)
class Dirichlet(_Waves):
    """K(x, y) = ½ + cos Δ + … + cos DΔ = sin((D + ½)Δ) / (2 sin(Δ/2)), where D is `degree`.

    Δ = x − y. With several features, K is the product of this over them.
    """

    degree: int = declare(3, _TERMS)

    def profile(self, difference: Floats) -> Floats:
        half, waves = difference / 2, 2 * self.degree + 1
        # tan reduces its argument exactly, which moves every singular point 2πm to 0.
        far = np.abs(half) > math.pi / 2
        reduced = half.copy()
        reduced[far] = np.arctan(np.tan(half[far]))
        # The reduced angle is rounded, which a large phase would magnify: those keep their own.
        angles = np.where(waves * np.abs(reduced) > _LARGE_PHASE, half, reduced)
        quotient = _sine(waves, angles) / (2 * np.sin(angles))
        return np.where(np.abs(angles) < 1e-100, self.degree + 0.5, quotient)

    def formula(self) -> str:
        return _over_inputs(self.of_one_input)

    def of_one_input(self, gap: str) -> Typeset:
        return typeset(f"sin(#{gap}) / (2 sin({gap}`/`2))", live(f"{self.degree:,}.5", room=3.5))


@dataclass(frozen=True)
class Sinc(_Waves):
    """K(x, y) = ∫₀ᴰ cos rΔ dr = sin(DΔ) / Δ, where the highest frequency D is `bandwidth`.

    Δ = x − y. With several features, K is the product of this over them.
    """

    bandwidth: float = declare(
        3.0, Parameter("D", "bandwidth: the highest frequency", 0.2, 30, "log", length_power=-1)
    )

    def profile(self, difference: Floats) -> Floats:
        quotient = _sine(self.bandwidth, difference) / difference
        return np.where(np.abs(self.bandwidth * difference) < 1e-100, self.bandwidth, quotient)

    def formula(self) -> str:
        return _over_inputs(self.of_one_input)

    def of_one_input(self, gap: str) -> Typeset:
        return typeset(f"sin(#{gap}) / {gap}", live(self.bandwidth, room=3.5))
