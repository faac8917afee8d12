"""The labs on kernels: a Gram matrix, a feature map, and kernel ridge regression."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats
from ..studies.student import StudentError, numbers
from . import cases
from .lab import Function, Lab
from .opening import panel_of

_ROOT_2 = 2**0.5


def _squared(X: Floats, Z: Floats) -> Floats:
    return np.asarray(((X[:, None] - Z) ** 2).sum(axis=2))


def gaussian_gram(X: Floats, Z: Floats, sigma: float) -> Floats:
    return np.exp(-_squared(X, Z) / (2 * sigma**2))


def _with_exponent(exponent: Callable[[Floats, float], Floats]) -> Function:
    return lambda X, Z, sigma: np.exp(exponent(_squared(X, Z), sigma))


GAUSSIAN_GRAM = Lab(
    "gaussian_gram",
    statement="""The Gaussian kernel between every row of X and every row of Z.

    X is P × N and Z is M × N. Return the P × M matrix with
    K[i, j] = exp(−‖X[i] − Z[j]‖² / (2σ²)).
    """,
    solution=gaussian_gram,
    cases=cases.gram_cases,
    slips={
        "σ is not squared": _with_exponent(lambda d2, s: -d2 / (2 * s)),
        "the 2 of 2σ² is missing": _with_exponent(lambda d2, s: -d2 / s**2),
        "the 2 is squared along with σ": _with_exponent(lambda d2, s: -d2 / (2 * s) ** 2),
        "σ² multiplies where it should divide: put 2σ² in brackets": _with_exponent(
            lambda d2, s: -d2 / 2 * s**2
        ),
        "σ is used as γ, which is 1 / (2σ²)": _with_exponent(lambda d2, s: -s * d2),
        "the distance is not squared": _with_exponent(lambda d2, s: -np.sqrt(d2) / (2 * s**2)),
        "the minus sign is missing": _with_exponent(lambda d2, s: d2 / (2 * s**2)),
        "the matrix is transposed": lambda X, Z, s: gaussian_gram(Z, X, s),
        "Z is not used: X is compared with itself": lambda X, Z, s: gaussian_gram(X, X, s),
        "the differences are added up before they are squared": lambda X, Z, s: gaussian_gram(
            X.sum(axis=1, keepdims=True), Z.sum(axis=1, keepdims=True), s
        ),
    },
    panel=panel_of("gaussian_gram"),
)


def _monomials(X: Floats, cross: float, linear: float, constant: float) -> Floats:
    first, second = X.T
    return np.column_stack([X**2, cross * first * second, linear * X, np.full(len(X), constant)])


def feature_map(X: Floats, c: float) -> Floats:
    return _monomials(X, _ROOT_2, (2 * c) ** 0.5, c)


def features_by(function: Function, X: Floats, c: float, width: int | None = None) -> Floats:
    features = numbers(function(X, c))
    if features.ndim != 2 or len(features) != len(X):
        raise StudentError(
            f"returned an array of shape {features.shape}, where a matrix with one row for each "
            f"point is needed, and X has {len(X)}"
            + ", so it may be transposed"
            * (features.shape[1:] == (len(X),))
        )
    if width not in (None, features.shape[1]):
        raise StudentError("returned a number of features that depends on the points")
    return features


def dot_products(function: Function, X: Floats, c: float) -> Floats:
    """One side is mapped a point at a time, since factors of the Gram matrix are no map."""
    together = features_by(function, X, c)
    alone = np.vstack([features_by(function, x[None], c, together.shape[1]) for x in X])
    return together @ alone.T


def _with_weights(weights: Callable[[float], tuple[float, float, float]]) -> Function:
    return lambda X, c: _monomials(X, *weights(c))


FEATURE_MAP = Lab(
    "feature_map",
    statement="""Features whose dot products are the polynomial kernel (x·z + c)².

    X is P × 2 and c ≥ 0. Return a matrix with one row Φ(x) for each row x of X,
    such that Φ(x)·Φ(z) = (x·z + c)². The features may come in any order.
    """,
    solution=feature_map,
    cases=cases.feature_cases,
    judged_by=dot_products,
    slips={
        words: _with_weights(weights)
        for words, weights in {
            "x₁x₂ lacks its factor √2": lambda c: (1, (2 * c) ** 0.5, c),
            "x₁x₂ has the factor 2 and needs √2, since a dot product meets it twice": (
                lambda c: (2, (2 * c) ** 0.5, c)
            ),
            "x₁x₂ is missing": lambda c: (0, (2 * c) ** 0.5, c),
            "every √2 is missing": lambda c: (1, c**0.5, c),
            "the monomials have no weights": lambda c: (1, 1, 1),
            "the weights lack their square roots, though a dot product meets each twice": (
                lambda c: (2, 2 * c, c)
            ),
            "the weights are the expansion's coefficients, and must be their square roots": (
                lambda c: (2, 2 * c, c**2)
            ),
            "x₁ and x₂ need the weight √(2c), not √2·c": lambda c: (_ROOT_2, _ROOT_2 * c, c),
            "the constant feature is missing": lambda c: (_ROOT_2, (2 * c) ** 0.5, 0),
            "the constant feature must be c, so that its product is c²": (
                lambda c: (_ROOT_2, (2 * c) ** 0.5, c**0.5)
            ),
            "c is not used: this is the map of (x·z + 1)²": lambda c: (_ROOT_2, _ROOT_2, 1),
            "c is not used: this is the map of (x·z)²": lambda c: (_ROOT_2, 0, 0),
        }.items()
    },
    panel=panel_of("feature_map"),
)


def _bordered(matrix: Floats, y: Floats, corner: float = 0.0) -> tuple[Floats, float]:
    ones = np.ones((len(y), 1))
    system = np.block([[matrix, ones], [ones.T, np.array([[corner]])]])
    solved = np.linalg.solve(system, np.append(y, 0))
    return solved[:-1], solved[-1]


def _ridged(K: Floats, ridge: float) -> Floats:
    return K + ridge * np.eye(len(K))


def kernel_ridge(K: Floats, y: Floats, ridge: float) -> tuple[Floats, float]:
    return _bordered(_ridged(K, ridge), y)


def _penalising_the_bias(K: Floats, y: Floats, ridge: float) -> tuple[Floats, float]:
    a = np.linalg.solve(_ridged(K + 1, ridge), y)
    return np.asarray(a), a.sum()


KERNEL_RIDGE = Lab(
    "kernel_ridge",
    statement="""Kernel ridge regression, with a bias that is not penalised.

    K is the P × P Gram matrix and y holds the P values. Return the pair (a, w0) that
    solves (K + ridge·I) a + w₀ = y and Σᵢ aᵢ = 0. Then f(x) = Σᵢ aᵢ K(x, xᵢ) + w₀.
    """,
    solution=kernel_ridge,
    cases=cases.ridge_cases,
    slips={
        "the bias is left out": lambda K, y, r: (np.linalg.solve(_ridged(K, r), y), 0.0),
        "w₀ is taken as the mean of y, but it must be solved for along with a": lambda K, y, r: (
            np.linalg.solve(_ridged(K, r), y - y.mean()),
            y.mean(),
        ),
        "the bias is penalised too": _penalising_the_bias,
        "the ridge is also added to the corner of the system, which must stay 0": (
            lambda K, y, r: _bordered(_ridged(K, r), y, r)
        ),
        "the corner of the system is 1, and must be 0": (
            lambda K, y, r: _bordered(_ridged(K, r), y, 1)
        ),
        "the ridge is added to every entry of K, not only to its diagonal": (
            lambda K, y, r: _bordered(K + r, y)
        ),
        "the ridge is inverted, as if it were C": lambda K, y, r: kernel_ridge(K, y, 1 / r),
        "a and w₀ are in the wrong order": lambda K, y, r: kernel_ridge(K, y, r)[::-1],
    },
    panel=panel_of("kernel_ridge"),
)
