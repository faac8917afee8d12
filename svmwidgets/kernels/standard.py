"""The kernels found in every SVM library."""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Indices, as_points
from ..notation import sym
from ..notation.typeset import Typeset, live, live_power, live_term, typeset
from ..parameters import Parameter, declare
from .base import Kernel, Theorem
from .pairs import Pairs, constant

_WIDTH = Parameter("σ", "width of the bump around each point", 0.02, 20, "log", length_power=1)
_GAMMA = Parameter("γ", "1 / (2σ²)", 0.001, 1000, "log")
_DEGREE = Parameter("D", "degree", 1, 10, "integer", 1, 1000)
# exp is many times slower where it underflows, and e⁻⁷⁰⁰ is as good as zero.
_LOWEST_EXPONENT = -700.0


def _offset(value: float) -> Typeset:
    """Typeset even at 0, so that the formula holds still as a slider passes through that."""
    return live_term(value, room=3.5) if value else live_term(0, room=3.5).reading("")


def _times_dot(factor: float) -> Typeset:
    """Typeset with brackets, since its two dots are different products."""
    shown, dot = live(factor, room=5.5), f"x·{sym.y}"
    return typeset(f"#·({dot})", shown).reading(f"{shown}·{dot}")


def _decay(exponent: Floats) -> Floats:
    if exponent.size and exponent.min() < _LOWEST_EXPONENT:
        kept = exponent >= _LOWEST_EXPONENT
        np.exp(np.maximum(exponent, _LOWEST_EXPONENT, out=exponent), out=exponent)
        return np.multiply(exponent, kept, out=exponent)
    return np.exp(exponent, out=exponent)


def _power(base: Floats, degree: int) -> Floats:
    power = base.copy()
    for bit in f"{degree:b}"[1:]:  # by squaring: NumPy's pow is 20 times slower
        power *= power
        if bit == "1":
            power *= base
    return power


def _polynomial_theorem(symbol: str, offset: float) -> Theorem:
    if offset < 0:
        return Theorem(False, f"With {symbol} < 0, some powers of x·y get a negative weight.")
    return Theorem(True, "It is a sum of powers of x·y with no negative weight.")


@dataclass(frozen=True)
class Linear(Kernel):
    """K(x, y) = x·y, whose features are the inputs themselves."""

    theorem = Theorem(True, "It is a dot product, with Φ(x) = x.")
    polynomial_degree = 1

    def features(self, X: Floats) -> Floats:
        """Φ of each row."""
        return X

    def evaluate(self, pairs: Pairs) -> Floats:
        return Pairs(self.features(pairs.X), self.features(pairs.Z), pairs.matched).dot()

    def formula(self) -> str:
        return typeset(f"x·{sym.y}")

    def for_fitting(self, X: Floats) -> Kernel:
        return _CentredLinear(tuple(np.median(X, axis=0).tolist()))


@dataclass(frozen=True)
class _CentredLinear(Linear):
    """(x − m)·(y − m): far from the origin, x·y rounds the data's own spread away."""

    centre: tuple[float, ...] = field(default=())

    def features(self, X: Floats) -> Floats:
        return np.asarray(X - np.array([constant(value, X) for value in self.centre]))


@dataclass(frozen=True)
class Polynomial(Kernel):
    """K(x, y) = (x·y + c)^D, where D is `degree` and `c` weights the lower degrees."""

    degree: int = declare(3, _DEGREE)
    c: float = declare(1.0, Parameter("c", "weight of the lower degrees", 0, 4, length_power=2))

    def evaluate(self, pairs: Pairs) -> Floats:
        return _power(pairs.dot() + pairs.constant(self.c), self.degree)

    def formula(self) -> str:
        return typeset(f"(x·{sym.y}#)#", _offset(self.c), live_power(self.degree))

    @property
    def theorem(self) -> Theorem:
        return _polynomial_theorem("c", self.c)

    @property
    def polynomial_degree(self) -> int:
        return self.degree


@dataclass(frozen=True)
class ScaledPolynomial(Kernel):
    """K(x, y) = (γ·x·y + coef0)^D, the polynomial as scikit-learn and LIBSVM write it."""

    degree: int = declare(3, _DEGREE)
    gamma: float = declare(1.0, Parameter("γ", "factor on x·y", 0.01, 100, "log", length_power=-2))
    coef0: float = declare(1.0, Parameter("coef0", "weight of the lower degrees", 0, 4))

    def evaluate(self, pairs: Pairs) -> Floats:
        scaled = pairs.constant(self.gamma) * pairs.dot()
        return _power(scaled + pairs.constant(self.coef0), self.degree)

    def formula(self) -> str:
        numbers = _times_dot(self.gamma), _offset(self.coef0), live_power(self.degree)
        return typeset("(##)#", *numbers)

    @property
    def theorem(self) -> Theorem:
        return _polynomial_theorem("coef0", self.coef0)

    @property
    def polynomial_degree(self) -> int:
        return self.degree


@dataclass(frozen=True)
class Gaussian(Kernel):
    """K(x, y) = exp(−‖x − y‖² / (2σ²)), where the width σ is `sigma`."""

    sigma: float = declare(1.0, replace(_WIDTH, is_gaussian_width=True))

    theorem = Theorem(True, "Its Fourier transform is positive, for every width.")
    is_separable = True

    @classmethod
    def from_gamma(cls, gamma: float) -> Self:
        """The kernel that scikit-learn and LIBSVM write as exp(−γ‖x − y‖²)."""
        return cls(math.sqrt(0.5 / _GAMMA.check("gamma", gamma)))

    @classmethod
    def from_data(cls, X: ArrayLike) -> Self:
        """The width at which 2σ² is the sum of the features' variances."""
        points = as_points(X)
        offsets = points - points[:1]  # exactly zero for a constant feature; its variance is not
        reach = float(np.abs(offsets).max(initial=0))
        if reach == 0:
            warnings.warn(
                "The inputs are constant, so they suggest no width; using σ = 1. Check that X "
                "holds the columns you meant.",
                stacklevel=2,
            )
            return cls(1.0)
        return cls(reach * math.sqrt((offsets / reach).var(axis=0).sum() / 2))

    @property
    def gamma(self) -> float:
        """γ = 1 / (2σ²), as scikit-learn and LIBSVM give the width."""
        return 0.5 / self.sigma / self.sigma

    def evaluate(self, pairs: Pairs) -> Floats:
        exponent = pairs.squared_distance(self.sigma)
        exponent *= -0.5
        return _decay(exponent)

    def formula(self) -> str:
        if sym.uses_gamma:
            return typeset(f"exp(−#·‖x − {sym.y}‖²)", live(self.gamma, room=6.5))
        width = live(self.sigma)
        base = width if width[-1].isdecimal() else typeset("(#)", width)
        return typeset(f"exp(−‖x − {sym.y}‖² / (2·#²))", base)

    def for_fitting(self, X: Floats) -> Kernel:
        widths = np.ptp(np.asfortranarray(X), axis=0)
        return _FlatGaussian(self.sigma) if self.sigma > 30 * widths.max() else self

    def diagonal(self, X: Floats) -> Floats:
        return np.ones(len(X))

    def rows(self, X: Floats) -> Callable[[Indices | slice], Floats]:
        if not (factors := self._exponent_factors(X)):
            return super().rows(X)
        left, right = factors
        return lambda chosen: np.exp(exponent := left[chosen].dot(right), exponent)

    def upper_rows(self, X: Floats) -> Callable[[slice], Floats]:
        if not (factors := self._exponent_factors(X)):
            return super().upper_rows(X)
        left, right = factors
        return lambda run: np.exp(exponent := left[run] @ right[:, run.start :], exponent)

    def _exponent_factors(self, X: Floats) -> tuple[Floats, Floats] | None:
        right = np.ones((X.shape[1] + 2, len(X)))
        scaled, halves = right[:-2], right[-1]
        scaled[:] = X.T
        with np.errstate(all="ignore"):
            scaled -= scaled.sum(axis=1, keepdims=True) / len(X)
            scaled /= self.sigma
            halves[:] = -0.5 * np.einsum("ij,ij->j", scaled, scaled)
        if not halves.min() > _LOWEST_EXPONENT / 4:
            return None
        # This near the centre, x·y − ½‖x‖² − ½‖y‖² keeps 13 decimals and is one product.
        left = right.T.copy()
        left[:, -2], left[:, -1] = halves, 1
        return left, right


class _FlatGaussian(Gaussian):
    """K − 1: under a very wide bump, all that matters is in the digits after 0.999…"""

    is_separable = False

    def evaluate(self, pairs: Pairs) -> Floats:
        return np.expm1(-0.5 * pairs.squared_distance(self.sigma))

    def _exponent_factors(self, X: Floats) -> None:
        return None

    def diagonal(self, X: Floats) -> Floats:
        return np.zeros(len(X))


@dataclass(frozen=True)
class Laplacian(Kernel):
    """K(x, y) = exp(−‖x − y‖ / σ), with the Euclidean distance. The width σ is `sigma`."""

    sigma: float = declare(1.0, _WIDTH)

    theorem = Theorem(True, "It is a positive mixture of Gaussians, for every width.")

    def evaluate(self, pairs: Pairs) -> Floats:
        return _decay(-np.sqrt(pairs.squared_distance(self.sigma)))

    def formula(self) -> str:
        return typeset(f"exp(−‖x − {sym.y}‖ / #)", live(self.sigma))


@dataclass(frozen=True)
class Sigmoid(Kernel):
    """K(x, y) = tanh(k·x·y − k₀), with gain `k` and threshold `k0`: scikit-learn's −coef0."""

    k: float = declare(1.0, Parameter("k", "gain", 0.001, 10, "log", length_power=-2))
    k0: float = declare(0.0, Parameter("k₀", "threshold", -4, 4))

    theorem = Theorem(False, "For every k and k₀, some sample has a negative eigenvalue.")

    def evaluate(self, pairs: Pairs) -> Floats:
        return np.tanh(self.k * pairs.dot() - self.k0)

    def formula(self) -> str:
        return typeset("tanh(##)", _times_dot(self.k), _offset(-self.k0))
