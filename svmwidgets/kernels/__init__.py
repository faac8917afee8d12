"""Kernels as frozen values."""

from .base import Kernel, Theorem
from .custom import Custom
from .formula import Formula
from .pairs import Pairs
from .series import Dirichlet, Geometric, Sinc
from .standard import Gaussian, Laplacian, Linear, Polynomial, Sigmoid

# The kernels that a panel's menu offers, by the name that settings and saved states use.
BUILT_IN: dict[str, type[Kernel]] = {
    kind.__name__.lower(): kind
    for kind in (Linear, Polynomial, Gaussian, Laplacian, Sigmoid, Geometric, Dirichlet, Sinc)
}

__all__ = [
    "BUILT_IN",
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
    "Sigmoid",
    "Sinc",
    "Theorem",
]
