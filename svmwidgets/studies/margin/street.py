"""A straight boundary with its two margins, and what the primal problem charges for it."""

import math
from dataclasses import dataclass

import numpy as np

from ...arrays import EPS, Floats
from ...machines import BinaryFit
from ...machines.noise import above
from ..base import Cloud

_ON_MARGIN = 1e-12  # a shortfall this small is the rounding of (1/d)·d


@dataclass(frozen=True, eq=False)
class Street:
    """f(x) = `norm` × the signed distance from the line through `origin`, in plot coordinates.

    `distances` has one for each point, and is positive on the side of the point's own class.
    """

    origin: Floats
    normal: Floats
    norm: float
    distances: Floats
    slacks: Floats
    cost: float

    @property
    def has_margins(self) -> bool:
        return 0 < self.norm < math.inf

    @property
    def margin(self) -> float:
        return 1 / self.norm if self.norm else math.inf

    @property
    def errors(self) -> int:
        """The points that are not strictly on their own side."""
        return int(np.count_nonzero(self.distances <= 0))


def primal(norms: Floats, products: Floats, prices: Floats) -> Floats:
    """½‖w‖² + ΣCᵢξᵢ for each of `norms`, given a row of t·f for each. Only for finite prices."""
    costs: Floats = norms**2 / 2 + np.maximum(1 - products, 0) @ prices
    return costs


def cheapest_norm(distances: Floats, C: float, weights: Floats | float = 1.0) -> float:
    """The ‖w‖ that minimises the primal for a fixed line; infinite if none is feasible."""
    if math.isinf(C):
        nearest = float(distances.min())
        return 1 / nearest if nearest > 0 else math.inf
    # As ‖w‖ grows the points stop paying, farthest first, each at ‖w‖ = 1/distance. In between,
    # the cost is a parabola whose lowest point is C × the weighted distances of those still paying.
    pulls, ahead = weights * distances, np.argsort(distances)[np.count_nonzero(distances <= 0) :]
    lowest = C * (pulls[distances <= 0].sum() + np.append(0, pulls[ahead].cumsum()))
    ends = np.append(np.inf, 1 / distances[ahead])
    cancelled = len(distances) * EPS * C * np.abs(pulls).sum()
    return max(float(np.minimum(above(cancelled, lowest), ends).max()), 0.0)


def street_through(cloud: Cloud, ends: Floats, C: float, weights: Floats | None = None) -> Street:
    """The cheapest street along the line through two places, facing whichever way is cheaper."""
    along = ends[1] - ends[0]
    normal = np.array([along[1], -along[0]]) / np.hypot(*along)
    factors = 1.0 if weights is None else weights
    both = (_priced(cloud, ends[0], side * normal, C, factors) for side in (1, -1))
    return min(both, key=lambda street: (street.cost, street.errors))


def optimal_weights(fit: BinaryFit) -> Floats:
    """w, with 0 for a weight that moves f by no more than noise across the points."""
    w = fit.w
    return np.where(above(fit.noise.floor, w * np.ptp(fit.X, axis=0)), w, 0.0)


def optimal_street(cloud: Cloud, fit: BinaryFit) -> Street | None:
    """None if w = 0, which leaves no boundary."""
    w = np.append(optimal_weights(fit), 0)[:2]
    norm = float(np.hypot(*w))
    if math.isinf(fit.margin) or not norm:
        return None
    normal, nearest = w / norm, np.abs(fit.values).argmin()
    origin = cloud.xy[nearest] - normal * fit.values[nearest] / norm
    distances = fit.targets * fit.values / norm
    return Street(origin, normal, norm, distances, fit.slacks, fit.primal_objective)


def _priced(
    cloud: Cloud, origin: Floats, normal: Floats, C: float, weights: Floats | float
) -> Street:
    offsets = cloud.xy - origin
    # A point on the line must not be put on one side of it by rounding.
    rounding = 8 * EPS * ((np.abs(cloud.xy) + np.abs(origin)) @ np.abs(normal))
    distances = above(rounding, cloud.targets * (offsets @ normal))
    norm = cheapest_norm(distances, C, weights)
    if math.isinf(norm):
        return Street(origin, normal, norm, distances, np.zeros(len(cloud)), math.inf)
    shortfalls = 1 - norm * distances
    slacks = np.where(shortfalls > _ON_MARGIN, shortfalls, 0)
    cost = norm * norm / 2 + (C * float((weights * slacks).sum()) if slacks.any() else 0)
    return Street(origin, normal, norm, distances, slacks, cost)
