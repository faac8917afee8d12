"""Kernels as frozen values."""

from .base import Kernel, Theorem
from .custom import Custom
from .formula import Formula
from .pairs import Pairs
from .series import Dirichlet, Geometric, Sinc
from .standard import Gaussian, Laplacian, Linear, Polynomial, ScaledPolynomial, Sigmoid

# The kernels that a panel's menu offers, by the name that settings and saved states use.
BUILT_IN: dict[str, type[Kernel]] = {
    kind.__name__.lower(): kind
    for kind in (Linear, Polynomial, Gaussian, Laplacian, Sigmoid, Geometric, Dirichlet, Sinc)
}
SAVED = BUILT_IN | {"scaledpolynomial": ScaledPolynomial}  # `gamma=` brings it, and no menu

__all__ = [
    "BUILT_IN",
    "SAVED",
    "Custom",
    "Dirichlet",
    "Formula",
    "Gaussian",
    "Geometric",
    "Kernel",
    "Laplacian",
    "Linear",
    "Pairs",
    "Polynomial",
    "ScaledPolynomial",
    "Sigmoid",
    "Sinc",
    "Theorem",
]
