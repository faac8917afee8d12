"""scikit-learn's names for a kernel and its parameters."""

from ...kernels import Gaussian, Kernel, Polynomial, ScaledPolynomial, Sigmoid
from ...parameters import Parameter
from .settings import Keyword, Named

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


def is_poly_with_gamma(changes: Named) -> bool:
    """Then gamma alone carries the data's scale, and nothing else may follow that."""
    name = changes.get("kernel")
    return "gamma" in changes and isinstance(name, str) and name.lower() in ("poly", "polynomial")


def applied(kernel: Kernel, gamma: float | None = None, coef0: float | None = None) -> Kernel:
    """A word that is not given keeps the value that it has in `kernel`."""
    gamma = gamma if gamma is None else _GAMMA.check("gamma", gamma)
    coef0 = coef0 if coef0 is None else _COEF0.check("coef0", coef0)
    match kernel:
        case Gaussian() if gamma and coef0 is None:
            return Gaussian.from_gamma(gamma)
        case Sigmoid(k, k0):
            return Sigmoid(gamma or k, k0 if coef0 is None else 0 - coef0)
        case Polynomial(degree, c):
            c = c if coef0 is None else coef0
            return ScaledPolynomial(degree, gamma, c) if gamma else Polynomial(degree, c)
    raise TypeError(
        f"The {kernel.name} kernel has no {'gamma' if coef0 is None else 'coef0'}. gamma is for "
        "gaussian, polynomial and sigmoid, and coef0 for the last two."
    )
