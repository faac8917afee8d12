"""Kernels written out the long way: as a list of features, and as a sum of terms."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import numpy as np

from ...advice import Remedy
from ...arrays import EPS, Floats
from ...kernels import Dirichlet, Gaussian, Geometric, Kernel, Linear, Polynomial, Sinc
from ...machines.noise import above
from ...notation import counted, number, subscript, superscript, sym
from ...notation.typeset import Typeset, binomial, live, live_power, lowered, raised, typeset
from ..monomials import monomial_count, monomial_features, monomial_names, power_name


class LongForm(ABC):
    """X has a row for each point, and y is one point."""

    reach: ClassVar[float]  # the plot shows x from −reach to reach
    index: ClassVar[str] = "last term added, k"
    # For a form that only approximates the kernel: what was left out, and what to do about it.
    shortfall: ClassVar[tuple[str, Remedy] | None] = None

    @property
    @abstractmethod
    def feature_count(self) -> int: ...

    @property
    @abstractmethod
    def shortcut(self) -> str:
        """The work of the closed form."""

    @abstractmethod
    def formula(self) -> str:
        """The sum or integral, or nothing if it would only repeat the closed form."""

    @abstractmethod
    def features(self, X: Floats) -> Floats: ...

    @abstractmethod
    def feature_names(self) -> Iterator[str]: ...

    @abstractmethod
    def terms(self, X: Floats, y: Floats) -> Floats:
        """A row for each point of X, which adds up to K(x, y)."""


class Quotient(LongForm):
    """A form whose closed form is 0/0 somewhere."""

    singular_pair: ClassVar[tuple[float, float]]  # an x and a y at which that happens
    singular_name: ClassVar[str]

    @abstractmethod
    def plain_quotient(self, x: Floats, y: float) -> Floats:
        """The closed form, typed in as it is printed."""

    def reference(self, x: Floats, y: float) -> Floats:
        """The kernel near the singular point, by a sum that has no trouble there."""
        sums: Floats = self.terms(x[:, None], np.array([y])).sum(axis=1)
        return sums


def _sum_sign(first: int, last: int) -> Typeset:
    return typeset(f"Σ#₌{subscript(first)}#", lowered(typeset(sym.k)), live_power(last))


def _to_the_k() -> Typeset:
    return raised(typeset(sym.k))


def _waves(phases: Floats) -> Floats:
    """cos and sin of each column, side by side. The rounding of a phase is not left in sin 2π."""
    waves = np.stack([np.cos(phases), np.sin(phases)], axis=-1)
    return above(2 * EPS * np.abs(phases)[..., None], waves).reshape(len(phases), -1)


@dataclass(frozen=True)
class Powers(Quotient):
    degree: int

    reach = 1.5
    singular_pair = 1.0, 1.0
    singular_name = "x·y = 1"
    shortcut = "1 power"

    @property
    def feature_count(self) -> int:
        return self.degree + 1

    def formula(self) -> str:
        return typeset(f"# (x·{sym.y})#", _sum_sign(0, self.degree), _to_the_k())

    def features(self, X: Floats) -> Floats:
        return X ** np.arange(self.degree + 1)

    def feature_names(self) -> Iterator[str]:
        return (power_name("x", power) for power in range(self.degree + 1))

    def terms(self, X: Floats, y: Floats) -> Floats:
        return self.features(X * y)

    def plain_quotient(self, x: Floats, y: float) -> Floats:
        return (1 - (x * y) ** (self.degree + 1)) / (1 - x * y)


@dataclass(frozen=True)
class Harmonics(Quotient):
    degree: int

    reach = 7.0
    singular_pair = 2 * math.pi, 0.0
    singular_name = "Δ = 2π"
    shortcut = "2 sines"

    @property
    def feature_count(self) -> int:
        return 2 * self.degree + 1

    def formula(self) -> str:
        waves = typeset(f" + # cos {sym.k}Δ", _sum_sign(1, self.degree))
        return typeset("½#", waves) if self.degree else typeset("½")

    def features(self, X: Floats) -> Floats:
        waves = _waves(X * np.arange(1, self.degree + 1))
        return np.column_stack([np.full(len(X), math.sqrt(0.5)), waves])

    def feature_names(self) -> Iterator[str]:
        yield "1/√2"
        for k in range(1, self.degree + 1):
            yield from (f"{wave} {k if k > 1 else ''}x" for wave in ("cos", "sin"))

    def terms(self, X: Floats, y: Floats) -> Floats:
        terms: Floats = np.cos((X - y) * np.arange(self.degree + 1))
        terms[:, 0] = 0.5
        return terms

    def plain_quotient(self, x: Floats, y: float) -> Floats:
        quotient: Floats = np.sin((self.degree + 0.5) * (x - y)) / (2 * np.sin((x - y) / 2))
        return quotient


@lru_cache(maxsize=64)
def _gauss_legendre(nodes: int) -> tuple[Floats, Floats]:
    """Places and weights for an integral from 0 to 1."""
    places, weights = np.polynomial.legendre.leggauss(nodes)
    return (places + 1) / 2, weights / 2


@dataclass(frozen=True)
class Band(Quotient):
    """The integral over all frequencies up to the bandwidth, by Gauss–Legendre quadrature."""

    bandwidth: float
    nodes: int

    reach = 7.0
    index = "last node added, from 0"
    shortfall = "A finite sum stands in for the integral", Remedy("raise M", "nodes")
    singular_pair = 0.0, 0.0
    singular_name = "Δ = 0"
    shortcut = "1 sine"

    @property
    def feature_count(self) -> int:
        return 2 * self.nodes

    def formula(self) -> str:
        return typeset("∫₀# cos rΔ dr", raised(typeset(sym.D)))

    def features(self, X: Floats) -> Floats:
        frequencies, weights = self._rule()
        features: Floats = _waves(X * frequencies) * np.repeat(np.sqrt(weights), 2)
        return features

    def feature_names(self) -> Iterator[str]:
        for frequency, weight in zip(*self._rule(), strict=True):
            for wave in ("cos", "sin"):
                yield f"{number(math.sqrt(weight), 2)} {wave} {number(frequency, 2)}x"

    def terms(self, X: Floats, y: Floats) -> Floats:
        frequencies, weights = self._rule()
        terms: Floats = weights * np.cos((X - y) * frequencies)
        return terms

    def plain_quotient(self, x: Floats, y: float) -> Floats:
        return np.sin(self.bandwidth * (x - y)) / (x - y)

    def reference(self, x: Floats, y: float) -> Floats:
        return Quotient.reference(Band(self.bandwidth, 16), x, y)  # whatever M the student chose

    def _rule(self) -> tuple[Floats, Floats]:
        places, weights = _gauss_legendre(self.nodes)
        return self.bandwidth * places, self.bandwidth * weights


@dataclass(frozen=True)
class Monomials(LongForm):
    degree: int
    c: float
    inputs: int

    reach = 1.5

    @property
    def feature_count(self) -> int:
        return monomial_count(self.inputs, self.degree, self.c)

    @property
    def shortcut(self) -> str:
        return counted(self.inputs, "product") + (" and 1 power" if self.degree > 1 else "")

    def formula(self) -> str:
        if not self.c:
            return ""
        lower = typeset("·##⁻#", live(self.c, room=3.5), live_power(self.degree), _to_the_k())
        return typeset(
            f"# ##·(x·{sym.y})#",
            _sum_sign(0, self.degree),
            binomial(live(self.degree, room=2), typeset(sym.k)),
            lower.reading("") if self.c == 1 else lower,
            _to_the_k(),
        )

    def features(self, X: Floats) -> Floats:
        return monomial_features(X, self.degree, self.c)

    def feature_names(self) -> Iterator[str]:
        return monomial_names(self.inputs, self.degree, self.c)

    def terms(self, X: Floats, y: Floats) -> Floats:
        powers = np.arange(self.degree + 1)
        binomials = np.array([float(math.comb(self.degree, k)) for k in range(self.degree + 1)])
        terms: Floats = binomials * self.c ** powers[::-1] * (X @ y)[:, None] ** powers
        return terms


@dataclass(frozen=True)
class Taylor(LongForm):
    """The Gaussian is exp(−u²/2)·exp(−v²/2)·exp(uv), with u = x/σ and v = y/σ."""

    sigma: float
    order: int

    reach = 3.0
    shortfall = "The endless series is cut off", Remedy("raise the order", "order")
    shortcut = "1 exponential"

    @property
    def feature_count(self) -> int:
        return self.order + 1

    def formula(self) -> str:
        scaled = f"2γx{sym.y}" if sym.uses_gamma else f"x{sym.y}`/`{sym.σ}²"
        return typeset(
            f"g(x)g({sym.y}) Σ# ({scaled})#/{sym.k}!", lowered(typeset(sym.k)), _to_the_k()
        )

    def features(self, X: Floats) -> Floats:
        u = X / self.sigma
        return _running_products(np.exp(-(u**2) / 2), u / np.sqrt(np.arange(1, self.order + 1)))

    def feature_names(self) -> Iterator[str]:
        scaled = "√(2γ)·x" if sym.uses_gamma else f"x/{sym.σ}"
        yield from ("g(x)", f"g(x)·{scaled}")[: self.order + 1]
        for k in range(2, self.order + 1):
            yield f"g(x)·({scaled}){superscript(k)}/√{k}!"

    def terms(self, X: Floats, y: Floats) -> Floats:
        u, v = X / self.sigma, y / self.sigma
        return _running_products(np.exp(-(u**2 + v**2) / 2), u * v / np.arange(1, self.order + 1))


def _running_products(first: Floats, ratios: Floats) -> Floats:
    """Each term from the one before, since powers and factorials overflow on their own."""
    return np.column_stack([first, ratios]).cumprod(axis=1)


def long_form(kernel: Kernel, inputs: int, order: int, nodes: int) -> LongForm | None:
    match kernel:
        case Geometric():
            return Powers(kernel.degree)
        case Dirichlet():
            return Harmonics(kernel.degree)
        case Sinc():
            return Band(kernel.bandwidth, nodes)
        case Gaussian():
            return Taylor(kernel.sigma, order)
        case Linear():
            return Monomials(1, 0.0, inputs)
        case Polynomial() if kernel.c >= 0:
            return Monomials(kernel.degree, kernel.c, inputs)
    return None
