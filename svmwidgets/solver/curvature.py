"""Whether a matrix is positive semidefinite, to within rounding."""

import numpy as np

from ..arrays import EPS, Floats


def rounding_band(eigenvalues: Floats, eps: float = EPS) -> float:
    """Eigenvalues no larger than this in size cannot be told from zero."""
    return len(eigenvalues) * eps * float(np.abs(eigenvalues).max(initial=0))


def centred(gram: Floats) -> Floats:
    """HKH with H = I − 11ᵀ/P: what K is on the plane Σβ = 0."""
    result = gram
    for axis in (0, 1, 0, 1):  # the second pass removes what rounding left of a large mean
        result = result - result.mean(axis=axis, keepdims=True)
    return result
