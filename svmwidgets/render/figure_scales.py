"""An axis of a scene as one of matplotlib's own, which finds its ticks whatever its limits."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import Locator, LogFormatterSciNotation, MaxNLocator, NullLocator

from ..scene import Axis
from ..scene.units import Units
from .figure_remap import Remap, ends, unmoved

_SCALES = {"log": "log", "signed log": "symlog"}
_LEAST_SIZE, _MOST_SIZE, _LEAST_SPAN = 1e-280, 1e280, 1e-12  # that matplotlib takes as they are


def in_own_units(axis: Axis) -> tuple[Axis, Remap]:
    """With the quantity for its positions. One that matplotlib cannot hold keeps its ticks."""
    if units := axis.units:
        low, high = ends(units.values, (axis.low, axis.high))
        size = max(abs(low), abs(high))
        least = min(size, units.floor)
        if least > _LEAST_SIZE and size < _MOST_SIZE and abs(high - low) > _LEAST_SPAN * size:
            ticks = tuple((float(units.values(place)), text) for place, text in axis.ticks)
            return replace(axis, low=low, high=high, label=units.name, ticks=ticks), units.values
    return replace(axis, units=None), unmoved


def set_scale(axes: Axes, name: str, axis: Axis) -> None:
    """`name` is "x" or "y", and `axis` is `in_own_units`."""
    side, units = getattr(axes, f"{name}axis"), axis.units
    scale = _SCALES.get(units.scale, "linear") if units else "linear"
    options: dict[str, Any] = {}
    if units and scale == "symlog" and units.lower_arm not in (0, 1):
        scale, options = "function", {"functions": (units.signed_log_positions, units.values)}
    elif units and scale == "symlog":
        # matplotlib makes the band 10/9 as high as it is asked to.
        options = {"linthresh": units.floor, "linscale": 0.9 * units.band * units.stretch}
    if scale != side.get_scale() or options:
        getattr(axes, f"set_{name}scale")(scale, **options)
    getattr(axes, f"set_{name}lim")(axis.low, axis.high)
    if units and units.scale == "count":
        side.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    elif units and (options or units.zero is not None):
        zero = 0.0 if units.zero is None else float(units.values(units.zero))
        side.set_major_locator(_Decades(units, zero))
        side.set_major_formatter(_Powers(zero, dict(axis.ticks).get(zero, "0")))
        side.set_minor_locator(NullLocator())


class _Decades(Locator):
    """Powers of ten and the place of zero. matplotlib's own crowd the one against the other."""

    def __init__(self, units: Units, zero: float) -> None:
        self._zero, self._least = zero, zero or units.floor

    def __call__(self) -> Sequence[float]:
        side: Any = self.axis
        low, high = sorted(side.get_view_interval())
        scale, room = side.get_transform(), int(np.clip(side.get_tick_space(), 2, 9))
        gap = np.ptp(scale.transform(np.array([low, high]))) / (room + 1)
        decade = np.ptp(scale.transform(self._least * np.array([10, 100])))
        stride = next((step for step in (1, 2, 3, 5, 10, 20) if step * decade >= gap), 50)
        powers = np.arange(math.ceil(math.log10(self._least) / stride) * stride, 308, stride)
        found = [self._zero] * bool(low <= self._zero <= high)
        for sign in 1, -1:
            last = self._zero
            for tick in (tick for tick in sign * 10.0**powers if low <= tick <= high):
                if np.ptp(scale.transform(np.array([last, tick]))) > 0.7 * gap:
                    found.append(last := float(tick))
        return sorted(found) if len(found) > 1 else list(MaxNLocator(3).tick_values(low, high))


class _Powers(LogFormatterSciNotation):
    def __init__(self, zero: float, text: str) -> None:
        super().__init__(minor_thresholds=(math.inf, math.inf))
        self._zero, self._text = zero, text.replace("≈", r"{\approx}\,")

    def __call__(self, x: float, pos: int | None = None) -> str:
        return rf"$\mathdefault{{{self._text}}}$" if x == self._zero else super().__call__(x, pos)
