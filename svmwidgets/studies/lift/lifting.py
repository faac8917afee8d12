"""The feature maps of LiftPanel, as kernels that really compute their features."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...kernels import Kernel, Pairs, Theorem
from ...kernels.pairs import constant
from ...notation import number, superscript, sym
from ...notation.typeset import typeset


@dataclass(frozen=True)
class Lifting(Kernel):
    """K(x, y) = Φ(x)·Φ(y). Φ keeps the inputs and adds new features, multiplied by `bend`.

    Φ has no constant feature: the bias w₀ is its weight.
    """

    bend: float

    @abstractmethod
    def added(self, X: Floats) -> list[Floats]:
        """A column for each new feature, fully bent."""

    @abstractmethod
    def terms(self) -> list[str]:
        """The inputs and the new features in symbols, fully bent."""

    @abstractmethod
    def added_code(self) -> str:
        """The new features of the array X, in Python."""

    def features(self, X: Floats) -> Floats:
        """Φ of each row."""
        bend = constant(self.bend, X)
        with np.errstate(over="ignore", invalid="ignore"):
            return np.column_stack([X, *(bend * column for column in self.added(X))])

    def factors(self, inputs: int) -> Floats:
        """What multiplies each of `terms` in Φ."""
        return np.where(np.arange(len(self.terms())) < inputs, 1.0, self.bend)

    def names(self, inputs: int) -> list[str]:
        """The components of Φ in symbols."""
        terms, factor = self.terms(), "" if self.bend == 1 else number(self.bend) + "·"
        return [*terms[:inputs], *(factor + term for term in terms[inputs:])]

    def evaluate(self, pairs: Pairs) -> Floats:
        return Pairs(self.features(pairs.X), self.features(pairs.Z), pairs.matched).dot()

    def formula(self) -> str:
        return typeset(f"{sym.Φ}(x)·{sym.Φ}({sym.y})")

    @property
    def theorem(self) -> Theorem:
        return Theorem(True, "It is a dot product of features.")


@dataclass(frozen=True)
class Powers(Lifting):
    """One input: Φ = (x, x², …, x^D)."""

    degree: int

    def added(self, X: Floats) -> list[Floats]:
        return [X[:, 0] ** power for power in range(2, self.degree + 1)]

    def terms(self) -> list[str]:
        return ["x", *("x" + superscript(power) for power in range(2, self.degree + 1))]

    def added_code(self) -> str:
        return f"X ** np.arange(2, {self.degree + 1})"

    @property
    def polynomial_degree(self) -> int:
        return self.degree


@dataclass(frozen=True)
class Bowl(Lifting):
    """Two inputs: Φ = (x₁, x₂, x₁² + x₂²). Planes cut it in circles."""

    def added(self, X: Floats) -> list[Floats]:
        return [(X * X).sum(axis=1)]

    def terms(self) -> list[str]:
        return ["x₁", "x₂", "‖x‖²"]

    def added_code(self) -> str:
        return "(X**2).sum(axis=1)"

    @property
    def polynomial_degree(self) -> int:
        return 2


@dataclass(frozen=True)
class Saddle(Bowl):
    """Two inputs: Φ = (x₁, x₂, x₁x₂). Planes cut it in hyperbolas."""

    def added(self, X: Floats) -> list[Floats]:
        return [X.prod(axis=1)]

    def terms(self) -> list[str]:
        return ["x₁", "x₂", "x₁x₂"]

    def added_code(self) -> str:
        return "X.prod(axis=1)"
