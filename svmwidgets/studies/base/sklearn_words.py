"""scikit-learn's names for a kernel and its parameters."""

import math

from ...kernels import Gaussian, Kernel, Polynomial, Sigmoid
from ...kernels.base import Multiple
from ...parameters import Parameter
from .settings import Keyword

NAMES = {"rbf": "gaussian", "poly": "polynomial"}
_GAMMA = Parameter("γ", "", 0.001, 1000, "log")
_COEF0 = Parameter("coef0", "", -4, 4)
KEYWORDS = (
    Keyword(
        "gamma",
        None,
        float | str | None,
        "as in scikit-learn: 1 / (2σ²) for gaussian, and the factor on x·y for polynomial and "
        "sigmoid; or 'scale' or 'auto'",
    ),
    Keyword("coef0", None, float | None, "as in scikit-learn, for polynomial and sigmoid"),
)


def applied(
    kernel: Kernel, earlier: Kernel, gamma: float | None = None, coef0: float | None = None
) -> Kernel:
    """A word that is not given keeps the value that it had in `earlier`."""
    gamma = gamma if gamma is None else _GAMMA.check("gamma", gamma)
    coef0 = coef0 if coef0 is None else _COEF0.check("coef0", coef0)
    match kernel:
        case Gaussian() if gamma and coef0 is None:
            return Gaussian.from_gamma(gamma)
        case Sigmoid(k, k0):
            return Sigmoid(gamma or k, k0 if coef0 is None else 0 - coef0)
        case Polynomial(degree, c) | Multiple(kernel=Polynomial(degree, c)):
            was = _gamma_of(earlier)
            gamma, coef0 = gamma or was, c * was if coef0 is None else coef0
            if degree * abs(math.log10(gamma)) > 300:
                raise ValueError("gamma to the power of degree overflows. Use a lower degree.")
            plain = Polynomial(degree, coef0 / gamma)  # (γx·y + c)ᴰ = γᴰ(x·y + c/γ)ᴰ
            return plain if gamma == 1 else gamma**degree * plain
    raise TypeError(
        f"The {kernel.name} kernel has no {'gamma' if coef0 is None else 'coef0'}. gamma is for "
        "gaussian, polynomial and sigmoid, and coef0 for the last two."
    )


def _gamma_of(polynomial: Kernel) -> float:
    match polynomial:
        case Multiple(weight=weight, kernel=Polynomial(degree)):
            return float(weight ** (1 / degree))
    return 1.0
