"""One kernel value by each of its routes: at one pair of points, along x, and near a 0/0."""

from dataclasses import dataclass

import numpy as np

from ...advice import Advice, Remedy
from ...arrays import EPS, Floats
from ...kernels import Dirichlet, Kernel, Sinc
from .expansions import LongForm, Quotient

_DOTS = 37
_FEWEST_SAMPLES, _MOST_SAMPLES = 337, 2400
_SAMPLES_PER_RADIAN = 2


@dataclass(frozen=True, eq=False)
class Routes:
    """K(x, y) in closed form and the long way. What was not written out is None.

    `closed_floor` bounds the rounding error of the closed form, and `floor` that of the long ways.
    """

    x: Floats
    y: Floats
    closed_form: float
    features_x: Floats | None = None
    features_y: Floats | None = None
    terms: Floats | None = None
    plain_quotient: float | None = None
    closed_floor: float = 0.0
    floor: float = 0.0

    @property
    def dot_product(self) -> float | None:
        """Φ(x)·Φ(y)"""
        if self.features_x is None or self.features_y is None:
            return None
        return float(self.features_x @ self.features_y)

    @property
    def partial_sums(self) -> Floats | None:
        return None if self.terms is None else np.cumsum(self.terms)


@dataclass(frozen=True, eq=False)
class Sweep:
    """The routes as the first input of x runs over `places`; the features only at `dots`."""

    places: Floats
    closed_form: Floats
    dots: slice
    sums: Floats | None = None
    dot_products: Floats | None = None
    floors: Floats | None = None  # the long ways' rounding error, at `dots`

    @property
    def peak(self) -> float:
        return float(np.abs(self.closed_form).max()) or 1.0


@dataclass(frozen=True, eq=False)
class Approach:
    """Errors, as shares of the limit, at `distances` from a singular point. The first is 0."""

    distances: Floats
    plain: Floats
    careful: Floats


def routes(kernel: Kernel, form: LongForm | None, x: Floats, y: Floats) -> Routes:
    closed = float(kernel([x], [y])[0, 0])
    blur = _blur(kernel, x, y)
    if form is None:
        return Routes(x, y, closed, closed_floor=blur)
    with np.errstate(all="ignore"):
        of_x, of_y = form.features(np.array([x, y]))
        terms = form.terms(x[None], y)[0]
        _require_finite(np.abs(of_x * of_y).sum(), np.abs(terms).sum())
    floor = blur + float(_floors(of_x * of_y, terms))
    return Routes(x, y, closed, of_x, of_y, terms, None, blur, floor)


def _blur(kernel: Kernel, x: Floats, y: Floats) -> float:
    """How far K moves with the last bits of x. At a zero of K, that is all there is of it."""
    step = 4 * EPS * np.abs([x, y]).max() * (np.arange(len(x)) == 0)
    try:
        # Both beside x, since a kernel may really jump at x = y.
        near, farther = kernel([x + step, x + 2 * step], [y])[:, 0]
    except ValueError:  # x is at the edge of the kernel's domain
        return 0.0
    return float(abs(farther - near))


def _floors(products: Floats, terms: Floats) -> Floats:
    """The rounding error of adding up either, along the last axis."""
    sizes = np.maximum(np.abs(products).sum(axis=-1), np.abs(terms).sum(axis=-1))
    floors: Floats = 4 * EPS * products.shape[-1] ** 0.5 * sizes
    return floors


def _samples_needed(kernel: Kernel, reach: float) -> float:
    frequency = kernel.degree if isinstance(kernel, Dirichlet) else 0.0
    frequency = kernel.bandwidth if isinstance(kernel, Sinc) else frequency
    return 2 * reach * frequency * _SAMPLES_PER_RADIAN


def is_resolved(kernel: Kernel, reach: float) -> bool:
    """Whether a sweep has several samples on each of the kernel's ripples."""
    return _samples_needed(kernel, reach) <= 2 * _MOST_SAMPLES


def sweep(kernel: Kernel, form: LongForm | None, others: Floats, y: Floats, reach: float) -> Sweep:
    """`others` are the inputs of x after the first."""
    needed = _samples_needed(kernel, reach)
    even = np.linspace(-reach, reach, int(np.clip(needed, _FEWEST_SAMPLES, _MOST_SAMPLES)))
    # A narrow peak could fall between the samples.
    peaks = y[0] + 2 * np.pi * np.arange(-2, 3)
    places = np.union1d(even, peaks[np.abs(peaks) < reach])
    X = np.column_stack([places, np.tile(others, (len(places), 1))])
    step = len(places) // _DOTS
    closed, dots = kernel(X, [y])[:, 0], slice(step // 2, None, step)
    if form is None:
        return Sweep(places, closed, dots)
    with np.errstate(all="ignore"):
        features = form.features(np.vstack([X[dots], y]))
        terms = form.terms(X, y)
        sums, products = terms.sum(axis=1), features[:-1] @ features[-1]
        floors = _floors(features[:-1] * features[-1], terms[dots])
    _require_finite(sums, products, floors)
    return Sweep(places, closed, dots, sums, products, floors)


def approach(kernel: Kernel, form: Quotient) -> Approach:
    centre, y = form.singular_pair
    limit = float(kernel([centre], [y])[0, 0])
    wanted = np.logspace(-16, -1, 61)
    # The limit is about D, and the peak about 1/D wide. Distances are those that floats can hold.
    x = np.unique(centre - np.append(wanted[wanted * limit <= 2], 0))[::-1]
    reference = form.reference(x, y)
    with np.errstate(all="ignore"):
        plain = form.plain_quotient(x, y)
    errors = (np.abs(values - reference) / limit for values in (plain, kernel(x, [y])[:, 0]))
    return Approach(centre - x, *errors)


def _require_finite(*values: Floats) -> None:
    if not all(np.isfinite(part).all() for part in values):
        raise ValueError(
            Advice(
                "Written out, the features pass 10³⁰⁸ and overflow, although the closed form does "
                "not.",
                Remedy("lower D", "degree"),
                Remedy("bring x nearer to 0", "x"),
                Remedy("bring y nearer to 0", "y"),
            )
        )
