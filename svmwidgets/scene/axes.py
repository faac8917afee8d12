"""Axes with round ticks."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..notation import number, signed, superscript
from .model import Axis, Range
from .units import Units


def linear_axis(
    low: float, high: float, label: str, count: int = 5, shift: float = 0.0, stretch: float = 1.0
) -> Axis:
    """About `count` round ticks, labelled with shift + stretch × position."""
    if not high > low:
        low, high = padded([low, high])
    units = Units(label, shift=float(shift), stretch=float(stretch))
    first, last = shift + stretch * low, shift + stretch * high
    step = round_step((last - first) / count)
    values = [k * step for k in range(math.ceil(first / step), math.floor(last / step) + 1)]
    # Ticks stay short: a large common offset or power of ten moves into the label.
    origin = values[0] if values and max(abs(first), abs(last)) > 20_000 * step else 0.0
    reach = max(abs(first - origin), abs(last - origin))
    power = 0 if step >= 1e-3 and reach < 1e5 else math.floor(math.log10(step))
    if origin:
        label += f" {signed(-origin, 15)}"
    if power:
        label += f" (×10{superscript(power)})"
    ticks = (
        ((value - shift) / stretch, number(round((value - origin) / step) * step / 10.0**power, 6))
        for value in values
    )
    return Axis(float(low), float(high), label, tuple(ticks), units=units)


def count_axis(low: float, high: float, label: str, count: int = 5) -> Axis:
    """Ticks at whole numbers only."""
    step = max(1, round(round_step(max(high - low, 1) / count)))
    values = range(math.ceil(low / step) * step, math.floor(high) + 1, step)
    ticks = tuple((value, number(value)) for value in values)
    return Axis(float(low), float(high), label, ticks, units=Units(label, "count"))


def log_axis(low: float, high: float, label: str, count: int = 5) -> Axis:
    """An axis for plotting log₁₀ of values; `low` and `high` are exponents too."""
    powers = count_axis(low, high, label, count)
    ticks = tuple((power, power_of_ten(int(power))) for power, _ in powers.ticks)
    return Axis(powers.low, powers.high, label, ticks, units=Units(label, "log"))


def power_of_ten(power: int) -> str:
    return number(10.0**power) if -2 <= power <= 3 else "10" + superscript(power)


def round_step(least: float) -> float:
    """The round number (1, 2 or 5 times a power of ten) nearest above about `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least * 0.85)


def padded(values: ArrayLike, share: float = 0.07) -> Range:
    """A range that holds all the values with some room, and is never empty."""
    array = np.asarray(values, dtype=float)
    low, high = (float(array.min()), float(array.max())) if array.size else (-1.5, 1.5)
    room = share * (high - low) if high > low else max(1.0, abs(low) * 1e-6)
    room = max(room, 64 * math.ulp(max(abs(low), abs(high))))
    return low - room, high + room


def equal_aspect(x: Range, y: Range, aspect: float = 1.0) -> tuple[Range, Range]:
    """The ranges widened so that a unit is equally long on both axes of a plot of this aspect."""
    half = max((x[1] - x[0]) / aspect, y[1] - y[0]) / 2
    across, up = (x[0] + x[1]) / 2, (y[0] + y[1]) / 2
    return (across - half * aspect, across + half * aspect), (up - half, up + half)


@dataclass(frozen=True)
class SignedLog:
    """A scale with a logarithmic arm for each sign, and a linear band ±`floor` between them.

    `lower_arm` is the length of the negative arm beside the positive one; 0 leaves it out.
    """

    floor: float
    top: float
    lower_arm: float = 1.0
    band_height = 0.06

    def __call__(self, values: ArrayLike) -> Floats:
        """Places up to 1, which is that of `top`."""
        signs, sizes = np.sign(values), np.abs(np.asarray(values, dtype=float))
        arm = np.log(np.maximum(sizes, self.floor) / self.floor) / math.log(self.top / self.floor)
        arm *= np.where(signs < 0, self.lower_arm, 1)
        inner = np.minimum(sizes, self.floor) / self.floor
        places: Floats = signs * (self.band_height * inner + (1 - self.band_height) * arm)
        return places

    def axis(self, label: str) -> Axis:
        lowest, highest = math.log10(self.floor), math.floor(math.log10(self.top))
        powers = range(highest // 5 * 5, math.ceil(lowest), -5)
        ticks = [(0.0, "0"), *((float(self(10.0**p)), power_of_ten(p)) for p in powers)]
        if self.lower_arm:
            ticks += [(float(self(-(10.0**p))), "−" + power_of_ten(p)) for p in powers[:2]]
        decades = (math.log10(self.top) - lowest) / (1 - self.band_height)
        arms = {"floor": self.floor, "band": self.band_height, "lower_arm": self.lower_arm}
        units = Units(label, "signed log", stretch=decades, **arms)
        return Axis(float(self(-self.top)) - 0.04, 1.04, label, tuple(ticks), units=units)
