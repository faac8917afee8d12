"""A change of each feature's units, such as standardising."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats


@dataclass(frozen=True, eq=False)
class Scaling:
    """x ↦ (x − shift) / stretch. It is false if it changes nothing."""

    shift: Floats
    stretch: Floats

    @classmethod
    def identity(cls, features: int) -> Self:
        return cls(np.zeros(features), np.ones(features))

    @classmethod
    def standardising(cls, points: Floats) -> Self:
        """To mean 0 and spread 1. A constant feature becomes exactly 0; its mean may round."""
        spreads = spread_of(points)
        shift = np.where(spreads > 0, points.mean(axis=0), points[0])
        return cls(shift, np.where(spreads > 0, spreads, 1.0))

    def applied(self, points: Floats) -> Floats:
        return (points - self.shift) / self.stretch

    def undone(self, points: Floats) -> Floats:
        return points * self.stretch + self.shift

    def __bool__(self) -> bool:
        return bool(self.shift.any() or (self.stretch != 1).any())


def spread_of(points: Floats) -> Floats:
    """Each feature's standard deviation: exactly 0 if it is constant, and safe from overflow."""
    offsets = points - points[:1]
    reach: Floats = np.abs(offsets).max(axis=0, initial=0)
    if not len(points):
        return reach
    spreads: Floats = reach * (offsets / np.where(reach > 0, reach, 1)).std(axis=0)
    return spreads
