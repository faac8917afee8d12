"""Inputs for the built-in labs: the tiny ones in full, then seeded ones that grow."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from ..arrays import Floats
from ..kernels import Linear
from ..machines import BinaryFit, classify
from ..solver import Limits
from .lab import Case

_SIZES = 2, 3, 4, 5, 8, 12


def _array(*values: object) -> Floats:
    return np.array(values, dtype=float)


def _points(rng: np.random.Generator, count: int, features: int) -> Floats:
    """Whole numbers while a case can be worked by hand; tenths later, which rounding would lose."""
    if count <= 4:
        return rng.integers(-1, 3, (count, features)).astype(float)
    return rng.normal(size=(count, features)).round(1)


def _gram(X: Floats, Z: Floats) -> Floats:
    return (X @ Z.T).round(2)


def _targets(rng: np.random.Generator, count: int) -> Floats:
    return rng.permutation(np.append([1.0, -1.0], rng.choice([1.0, -1.0], count - 2)))


def _feasible(rng: np.random.Generator, t: Floats, C: float) -> Floats:
    """Quarters of C in the box with Σλt = 0, found by trial."""
    while True:
        lam: Floats = rng.choice([0, 0, 0.25, 0.5, 0.5, 0.75, 1], len(t)) * C
        if lam @ t == 0 and lam.any():
            return lam


def gram_cases() -> Iterator[Case]:
    rng = np.random.default_rng(0)
    for z, sigma in product((0, 1, 2), (1.0, 2.0)):
        yield _array([0]), _array([z]), sigma
    yield _array([1]), _array([2]), 1.0
    yield _array([0]), _array([0], [1]), 1.0
    yield _array([0], [1]), _array([0]), 1.0
    yield _array([0, 0]), _array([1, 1]), 1.0
    yield _array([0, 1]), _array([1, 0]), 1.0
    yield _array([0], [1]), _array([0], [2]), 1.0
    yield _array([0], [0]), _array([0], [100]), 1.0  # twins, and a value that underflows
    for P, M, N in ((2, 2, 2), (2, 3, 2), (3, 2, 1), (3, 3, 3), (1, 5, 3), (5, 7, 2), (8, 5, 4)):
        for sigma in (0.5, 3.0):
            yield _points(rng, P, N), _points(rng, M, N), sigma
    yield (X := _points(rng, 8, 3)), X.copy(), 0.7


def feature_cases() -> Iterator[Case]:
    rng = np.random.default_rng(1)
    for x, c in product(((0, 0), (1, 0), (0, 1), (2, 0), (0, 2), (1, 1), (1, 2)), (0.0, 1.0, 4.0)):
        yield _array(x), c
    yield _array([1, 0], [0, 1]), 0.0
    yield _array([1, 0], [-1, 0]), 1.0
    yield _array([1, 1], [1, -1]), 0.0
    for P, c in product((2, 3, 6, 9), (0.0, 0.5, 2.0)):
        yield _points(rng, P, 2), c


def ridge_cases() -> Iterator[Case]:
    rng = np.random.default_rng(2)
    yield _array([1]), _array(1), 1.0
    yield _array([1]), _array(2), 2.0
    for K, ridge in product((np.eye(2), np.diag([0.0, 2.0]), np.ones((2, 2))), (1.0, 2.0)):
        yield K, _array(0, 4), ridge
    for P, ridge in product(_SIZES, (0.1, 3.0)):
        X = _points(rng, P, 3)
        yield _gram(X, X), _points(rng, P, 1)[:, 0] + 1, ridge


def dual_cases() -> Iterator[Case]:
    rng = np.random.default_rng(3)
    for lam, K in product((0, 1, 2), (np.eye(2), np.ones((2, 2)), _array([2, 1], [1, 2]))):
        yield _array(lam, lam), _array(1, -1), K
    for P, C in product(_SIZES, (2.0, 4.0)):
        X, t = _points(rng, P, 2), _targets(rng, P)
        yield _feasible(rng, t, C), t, _gram(X, X)


def decision_cases() -> Iterator[Case]:
    rng = np.random.default_rng(4)
    for lam, row, w0 in product((1, 2), ((0, 0), (1, 0), (0, 1)), (0.0, 1.0)):
        yield _array(lam, lam), _array(1, -1), _array(row), w0
    yield _array(0, 0), _array(1, -1), _array([1, 0]), 1.0  # no support vector at all
    for P, M in ((2, 2), (2, 3), (3, 1), (3, 3), (4, 2), (5, 5), (8, 3), (8, 12)):
        for w0 in (-1.0, 0.5):
            t = _targets(rng, P)
            yield _feasible(rng, t, 4.0), t, _gram(_points(rng, M, 2), _points(rng, P, 2)), w0


def bias_cases() -> Iterator[Case]:
    """The multipliers are optimal, so that every free one gives the same w₀."""
    rng = np.random.default_rng(5)
    problems = [
        (_array(*x)[:, None], _array(*t), C)
        for x, t in (
            ((0, 1), (1, -1)),
            ((0, 1), (-1, 1)),
            ((1, 2), (1, -1)),
            ((0, 1, 2), (1, -1, -1)),
            ((0, 1, 2), (1, 1, -1)),
            ((0, 2, 3), (-1, 1, 1)),
            ((0, 1, 2), (1, -1, 1)),
            ((0, 1, 3), (-1, 1, -1)),
        )
        for C in (0.25, 1.0, 4.0)
    ]
    for P, C in product((4, 4, 5, 6, 9), (0.125, 1.0, 4.0)):
        problems.append((rng.integers(-2, 4, (P, 2)).astype(float), _targets(rng, P), C))
    for X, t, C in problems:
        fit = classify(X, t, Linear(), C, Limits())
        assert isinstance(fit, BinaryFit)
        lam = fit.multipliers.round(12)
        if len(t) > 4 or (lam == lam.round(3)).all():  # a small one is to be worked by hand
            yield lam, t, _gram(X, X), C


def kkt_cases() -> Iterator[Case]:
    rng = np.random.default_rng(6)
    for lam, target, f in product((0, 1, 2), (1, -1), (0, 1, -1, 2, -2, 3)):
        yield _array(lam), _array(target), _array(f), 2.0
    for P, C in product(_SIZES, (1.0, 4.0)):
        t = _targets(rng, P)
        yield _feasible(rng, t, C), t, _points(rng, P, 1)[:, 0], C


def smo_cases() -> Iterator[Case]:
    """Each is a state that a solver can be in: λ is feasible, and E is f − t for that λ."""
    rng = np.random.default_rng(7)
    states = [
        (_array(start, start), _array(first, -first), K, C)
        for start, first, C in product((0, 1), (1, -1), (1.0, 4.0))
        for K in (np.eye(2), np.diag([0.0, 1.0]), _array([2, 1], [1, 2]))
    ]
    states += [(_array(1, 0, 1), _array(s, s, -s), np.eye(3), 1.0) for s in (1, -1)]
    for P, C in product((3,) * 8 + (4,) * 8 + (6, 6, 9), (1.0, 4.0)):
        X, t = _points(rng, P, 2) / (1 if C > 1 else 2), _targets(rng, P)
        states.append((_feasible(rng, t, C), t, (X @ X.T).round(4), C))
    for lam, t, K, C in states:
        errors = (K @ (lam * t) - t).round(8)
        for i, j in ((0, 1), (len(t) - 1, 0))[: len(t) - 1]:
            if K[i, i] + K[j, j] - 2 * K[i, j] > 0.01:
                yield i, j, lam, t, K, errors, C
