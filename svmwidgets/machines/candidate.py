"""Multipliers from anywhere, judged against a classifier's dual problem."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats, Indices, Mask
from ..kernels import Kernel
from .expansion import Expansion

# An interior-point solver never reaches a bound: at their usual tolerances they end this near.
AT_BOUND = 1e-4


@dataclass(frozen=True, eq=False)
class Candidate:
    """f and the dual use the multipliers as they are. Only their kinds allow for noise.

    `violations` is each point's distance from its KKT condition, in units of f.
    """

    multipliers: Floats
    targets: Floats
    function: Expansion
    values: Floats
    dual: float
    norm_squared: float
    violations: Floats
    outside: Indices  # the rows whose multiplier is not in its box
    imbalance: float  # Σλt, or 0 if that is only noise

    @classmethod
    def of(
        cls,
        kernel: Kernel,
        X: Floats,
        targets: Floats,
        bounds: Floats,
        multipliers: Floats,
        noise: float = AT_BOUND,
    ) -> Self:
        """`noise` is the share of the largest multiplier within which one is at its bound."""
        coef, used = multipliers * targets, np.flatnonzero(multipliers)
        near = noise * float(np.abs(multipliers).max(initial=0))
        imbalance = float(coef.sum()) if abs(coef.sum()) > near else 0.0
        # Moving the origin keeps digits, but leaves the dual alone only if Σλt = 0.
        kernel = kernel if imbalance else kernel.for_fitting(X)
        centres = used if len(used) else np.zeros(1, np.intp)
        sums = Expansion(kernel, X[centres], coef[centres], 0.0)(X)
        may_rise, may_fall = multipliers < bounds - near, multipliers > near
        room = np.minimum(multipliers, bounds - multipliers)
        bias = _bias(targets - sums, targets > 0, may_rise, may_fall, room)
        shortfalls, norm_squared = 1 - targets * (sums + bias), float(coef @ sums)
        return cls(
            multipliers,
            targets,
            Expansion(kernel, X[centres], coef[centres], bias),
            sums + bias,
            float(multipliers.sum()) - norm_squared / 2,
            norm_squared,
            np.maximum(np.maximum(shortfalls * may_rise, -shortfalls * may_fall), 0) + 0.0,
            np.flatnonzero(room < -near),
            imbalance,
        )

    @property
    def is_feasible(self) -> bool:
        return not (len(self.outside) or self.imbalance)

    @property
    def violation(self) -> float:
        return float(self.violations.max(initial=0))


def _bias(wanted: Floats, is_positive: Mask, may_rise: Mask, may_fall: Mask, room: Floats) -> float:
    """`wanted` is the w₀ that puts each point on its margin."""
    if (free := may_rise & may_fall).any():
        # By its room, so that a multiplier that is free only by noise has next to no say.
        return float(np.average(wanted[free], weights=room[free]))
    floors = wanted[np.where(is_positive, may_rise, may_fall)]
    ceilings = wanted[np.where(is_positive, may_fall, may_rise)]
    ends = [end(side) for end, side in ((np.max, floors), (np.min, ceilings)) if len(side)]
    return float(np.mean(ends)) if ends else 0.0
