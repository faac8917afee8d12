"""Seeded two-class data sets with targets −1 and +1.

For one seed, a larger `n` adds points and a larger `noise` moves them smoothly, so a picture
changes gently under a slider. `noise` is the standard deviation of Gaussian noise on each feature.
"""

import numpy as np

from ..arrays import Floats
from ..parameters import Parameter
from .dataset import Dataset

_SIZE = Parameter("n", "number of points", 10, 500, "integer", minimum=2, maximum=10_000_000)
_NOISE = Parameter("noise", "standard deviation", 0, 0.5, minimum=0)
SEED = Parameter("seed", "which random sample", 0, 20, "integer", minimum=0)


class _Draws:
    """Alternating targets, two uniform numbers a point, and its noise."""

    def __init__(self, n: int, noise: float, seed: int) -> None:
        n, seed = int(_SIZE.check("n", n)), int(SEED.check("seed", seed))
        self.targets = np.where(np.arange(n) % 2, 1, -1)
        self.u, self.v = np.random.default_rng([seed, 0]).random((n, 2)).T
        normal = np.random.default_rng([seed, 1]).standard_normal((n, 2))
        self.jitter = _NOISE.check("noise", noise) * normal

    def dataset(self, *features: Floats) -> Dataset:
        return Dataset(np.column_stack(features) + self.jitter[:, : len(features)], self.targets)


def blobs(n: int = 200, noise: float = 0.3, seed: int = 0) -> Dataset:
    """Two clouds far enough apart for a straight line."""
    draws = _Draws(n, noise, seed)
    return draws.dataset(1.0 * draws.targets, 0.6 * draws.targets)


def overlapping_blobs(n: int = 200, noise: float = 0.55, seed: int = 0) -> Dataset:
    """Two clouds that no boundary should separate."""
    draws = _Draws(n, noise, seed)
    return draws.dataset(0.55 * draws.targets, 0.35 * draws.targets)


def moons(n: int = 200, noise: float = 0.2, seed: int = 0) -> Dataset:
    """Two interlocking half circles of radius 1, centred on the origin."""
    draws = _Draws(n, noise, seed)
    angle, side = np.pi * draws.u, -draws.targets
    return draws.dataset(side * (np.cos(angle) - 0.5), side * (np.sin(angle) - 0.25))


def circles(n: int = 200, noise: float = 0.15, seed: int = 0) -> Dataset:
    """A ring of radius 0.6 (the positive class) inside one of radius 1.3."""
    draws = _Draws(n, noise, seed)
    angle, radius = 2 * np.pi * draws.u, np.where(draws.targets > 0, 0.6, 1.3)
    return draws.dataset(radius * np.cos(angle), radius * np.sin(angle))


def xor() -> Dataset:
    """The four corners of the unit square."""
    return Dataset(np.array([[0.0, 0], [1, 0], [0, 1], [1, 1]]), np.array([-1, 1, 1, -1]))


def noisy_xor(n: int = 200, noise: float = 0.35, seed: int = 0) -> Dataset:
    """Four clouds at (±0.9, ±0.9); opposite ones share a class."""
    draws = _Draws(n, noise, seed)
    across = np.where(np.arange(len(draws.u)) // 2 % 2, 0.9, -0.9)
    return draws.dataset(across, -across * draws.targets)


def spirals(n: int = 200, noise: float = 0.05, seed: int = 0) -> Dataset:
    """Two arms of one and a half turns."""
    draws = _Draws(n, noise, seed)
    along = np.sqrt(0.015 + 0.985 * draws.u)  # even spacing along the arm
    angle, radius = 3 * np.pi * along, 1.8 * along * draws.targets
    return draws.dataset(radius * np.cos(angle), radius * np.sin(angle))


def checkerboard(n: int = 200, noise: float = 0.0, seed: int = 0) -> Dataset:
    """A 4 × 4 board of unit squares."""
    draws = _Draws(n, noise, seed)
    up, two_squares = 4 * draws.v, 2 * draws.u
    shifted = (np.floor(up) + (draws.targets > 0)) % 2
    return draws.dataset(two_squares + np.floor(two_squares) + shifted - 2, up - 2)


def imbalanced(n: int = 200, noise: float = 0.45, seed: int = 0) -> Dataset:
    """Overlapping clouds with one positive point in ten."""
    draws = _Draws(n, noise, seed)
    draws.targets = np.where(np.arange(len(draws.u)) % 10 == 1, 1, -1)
    return draws.dataset(0.55 * draws.targets, 0.35 * draws.targets)


def outlier(n: int = 200, noise: float = 0.25, seed: int = 0) -> Dataset:
    """Two distant clouds, with one positive point (row 1) strayed close to the negative one."""
    data = blobs(n, noise, seed)
    points = data.X.copy()
    points[1] = -0.75, 0.55
    return Dataset(points, data.y)


def band(n: int = 200, noise: float = 0.05, seed: int = 0) -> Dataset:
    """One feature: the positive class lies between two parts of the negative one."""
    draws = _Draws(n, noise, seed)
    side = np.where(np.arange(len(draws.u)) // 2 % 2, 1.0, -1.0)
    inside, outside = 1.4 * draws.u - 0.5, 0.2 + side * (1.15 + 0.8 * draws.u)
    return draws.dataset(np.where(draws.targets > 0, inside, outside))
