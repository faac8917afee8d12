"""What the positions along an axis stand for."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats


@dataclass(frozen=True)
class Units:
    """Lets a figure plot the quantity itself, and choose its own ticks.

    `name` is the axis's label with no offset or power of ten. On a "linear" or "count" scale the
    quantity is shift + stretch × position. A "log" scale has exponents for positions, and may draw
    nothing at all at the position `zero`. A "signed log" scale reaches ±`floor` at ±`band`, and
    from there covers `stretch` decades for each unit of position.
    """

    name: str
    scale: Literal["linear", "count", "log", "signed log"] = "linear"
    shift: float = 0.0
    stretch: float = 1.0
    zero: float | None = None
    floor: float = 1.0
    band: float = 1.0
    lower_arm: float = 1.0  # the length of a decade below zero, beside one above; 0 for no arm

    def values(self, positions: ArrayLike) -> Floats:
        places = np.asarray(positions, dtype=float)
        with np.errstate(over="ignore"):
            if self.scale == "log":
                return np.asarray(10**places)
            if self.scale == "signed log":
                decades = np.maximum(np.abs(places) - self.band, 0) * self.stretch
                decades = np.where(places < 0, decades / (self.lower_arm or 1), decades)
                sizes = 10 ** (np.log10(self.floor) + decades)
                return np.asarray(np.clip(places / self.band, -1, 1) * sizes)
            return np.asarray(self.shift + self.stretch * places)

    def signed_log_positions(self, values: ArrayLike) -> Floats:
        """The inverse of `values`."""
        sizes, signs = np.abs(values), np.sign(values)
        decades = np.log10(np.maximum(sizes, self.floor)) - np.log10(self.floor)
        arm = decades / self.stretch * np.where(signs < 0, self.lower_arm or 1, 1)
        return np.asarray(signs * (self.band * (np.minimum(sizes, self.floor) / self.floor) + arm))
