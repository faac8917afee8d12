"""Problems whose exact answers have zeros, where float64 leaves a little of everything."""

import numpy as np

import svmwidgets as sw


def additive(X, Z, width=0.5):
    """It makes only f₁(x₁) + f₂(x₂), so on XOR the best it can do is w = 0."""
    return np.exp(-((X[:, None] - Z[None]) ** 2) / (2 * width**2)).sum(axis=2)


ADDITIVE = sw.Custom(additive)
XOR = tuple(sw.datasets.xor())
MOVED_XOR = XOR[0] * 0.37 + [0.13, 0.59], XOR[1]  # no coordinate is exact in binary
CENTRED_XOR = (XOR[0] - 0.5) * 1.4, XOR[1]
# The six points at the origin cancel, which leaves the one line x₂ = 0.5 as the boundary.
CANCELLING = np.array([[0, 0]] * 6 + [[1, 0], [1, 1]], dtype=float), np.array([0, 1] * 4)


def twins(classes, seed=0):
    """Each place holds one point of every class."""
    places = np.random.default_rng(seed).normal(size=(6, 2))
    return np.tile(places, (classes, 1)), np.repeat(np.arange(classes), len(places))


def ring(count=8):
    """Alternating classes on a circle, which no polynomial of degree below count / 2 can tell."""
    turns = np.arange(count) * 2 * np.pi / count + 0.3
    return np.column_stack([np.cos(turns), np.sin(turns)]), np.arange(count) % 2
