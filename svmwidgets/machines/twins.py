"""Points of one class at one place, which are fitted as a single point with all their weight.

Apart, they have many optima, so that no warm start could be kept.
"""

from dataclasses import replace

import numpy as np

from ..arrays import EPS, Floats, Indices
from .dual import Dual

_STRAY = 100_000 * EPS  # the error of a Newton step, as a share of its multiplier


class Twins:
    """Of one machine's rows. `groups` gives the single point that stands for each."""

    def __init__(self, groups: Indices) -> None:
        self._groups, self._firsts = groups, np.unique(groups, return_index=True)[1]

    def merged(self, values: Floats) -> Floats:
        return np.asarray(np.bincount(self._groups, values), dtype=float)

    def dealt(self, dual: Dual, bounds: Floats, before: Floats) -> Dual:
        """Twins take shares in turn, each up to its bound. `before` adds up the earlier bounds."""
        total = np.abs(dual.coef)[self._groups]
        left, stray = total - before, _STRAY * total
        shares = np.where(left <= stray, 0, np.where(left >= bounds - stray, bounds, left))
        shares = np.where(total >= self.merged(bounds)[self._groups], bounds, shares)
        return replace(
            dual,
            function=replace(dual.function, rows=self._firsts[dual.function.rows]),
            coef=np.copysign(shares, dual.coef[self._groups]) + 0.0,
            values=dual.values[self._groups],
        )


def sums_before(groups: Indices, values: Floats) -> Floats:
    """For each row, the sum of the earlier values of its group."""
    totals, before = [0.0] * len(groups), []
    for group, value in zip(groups.tolist(), values.tolist(), strict=True):
        before.append(totals[group])
        totals[group] += value
    return np.array(before)
