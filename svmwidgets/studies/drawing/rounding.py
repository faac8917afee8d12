"""How much of each entry of a kernel matrix may be rounding error."""

import numpy as np

from ...arrays import Floats
from ...kernels import Gaussian, Kernel, Laplacian
from ...machines.noise import above

_ROUNDINGS = 8  # in an entry, or in the four that centring combines


def entry_floors(kernel: Kernel, own: Floats, others: Floats) -> Floats:
    """From the two diagonals: the terms of Φ(x)·Φ(y) come to at most √(K(x, x)·K(y, y))."""
    cancels = not isinstance(kernel, Gaussian | Laplacian)  # an exponential's tail is exact
    first, second = np.sqrt(np.abs(own)), np.sqrt(np.abs(others))
    return np.outer(cancels * _ROUNDINGS * kernel.resolution * first, second)


def centring_floor(kernel: Kernel, gram: Floats) -> float:
    return _ROUNDINGS * kernel.resolution * float(np.abs(gram).max())


def kernel_row(kernel: Kernel, X: Floats, centre: int) -> Floats:
    """K(centre, ·) on the points, with 0 where it is only rounding."""
    diagonal = kernel.diagonal(X)
    floors = entry_floors(kernel, diagonal[[centre]], diagonal)
    return above(floors[0], kernel.matrix(X[[centre]], X)[0])
