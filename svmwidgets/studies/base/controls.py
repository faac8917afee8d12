"""How a study's fields are declared, and the controls that a host draws for them."""

import bisect
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from numbers import Integral
from typing import Any, Literal, NamedTuple

import numpy as np

from ...notation import significant, suggestion
from ...parameters import Parameter
from ...scene.axes import round_step

Group = Literal["data", "model", "view", "edit"]
GROUPS: tuple[Group, ...] = ("data", "model", "view", "edit")  # a row of controls for each


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    hint: str = ""
    group: Group = "model"
    enabled: bool = True


class Overruled(NamedTuple):
    """The switch `by` has put a slider past its upper end, at a value that reads as `text`."""

    by: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Slider(Control):
    """A `playable` slider, which must be of integers, also gets play and pause buttons."""

    value: float
    low: float
    high: float
    scale: Literal["linear", "log", "integer"]
    playable: bool = False
    overruled: Overruled | None = None

    @property
    def text(self) -> str:
        """What its box shows."""
        return self.overruled.text if self.overruled else f"{self.value:.10g}"

    @property
    def characters(self) -> int:
        """Room for `text` at every stop, so that the box holds still during a drag."""
        return max(len(self.text), _longest_stop(self.low, self.high, self.scale))

    @property
    def stops(self) -> Sequence[float]:
        """The round values that dragging passes through, from `low` to `high`."""
        return _stops(self.low, self.high, self.scale)

    @property
    def place(self) -> int:
        """The number of the stop nearest to `value`."""
        stops = self.stops
        if self.overruled:
            return len(stops) - 1
        above = min(bisect.bisect_left(stops, self.value), len(stops) - 1)
        return above - (above > 0 and self.value - stops[above - 1] < stops[above] - self.value)


@lru_cache(maxsize=256)
def _stops(low: float, high: float, scale: str) -> Sequence[float]:
    if scale == "integer" and high - low <= 100_000:
        return range(int(low), int(high) + 1)
    if low == high:
        return (low,)
    if scale == "log":
        first, last = math.log10(low), math.log10(high)
        per_decade = 20 * math.ceil(3 / max(last - first, 1e-9))
        digits = 2 + math.ceil(math.log10(per_decade / 20))
        powers = range(math.ceil(first * per_decade), math.floor(last * per_decade) + 1)
        inner = [significant(10 ** (power / per_decade), digits) for power in powers]
    else:
        step = round_step(high / 120 - low / 120)
        counts = range(math.ceil(low / step), math.floor(high / step) + 1)
        inner = [significant(count * step, 12) for count in counts]
    return low, *(value for value in inner if low < value < high), high


@lru_cache(maxsize=256)
def _longest_stop(low: float, high: float, scale: str) -> int:
    stops = _stops(low, high, scale)
    return max(len(f"{stop:.10g}") for stop in ((low, high) if isinstance(stops, range) else stops))


@dataclass(frozen=True, kw_only=True)
class Choice(Control):
    """`options` pairs each value with its label; `buttons` shows them all at once."""

    value: str
    options: tuple[tuple[str, str], ...]
    buttons: bool = False


@dataclass(frozen=True, kw_only=True)
class Switch(Control):
    value: bool


@dataclass(frozen=True, kw_only=True)
class TextBox(Control):
    value: str


@dataclass(frozen=True)
class Button(Control):
    """Sends the study an event whose type is the button's name."""


def slider(name: str, spec: Parameter, value: float, group: Group = "model") -> Slider:
    ends: dict[str, Any] = {"low": spec.low, "high": spec.high, "scale": spec.scale}
    return Slider(name, spec.symbol, spec.meaning, group, value=value, **ends)


@dataclass(frozen=True)
class Menu:
    """Declares a field that holds one key of `labels`."""

    label: str
    labels: Mapping[str, str]
    hint: str = ""
    group: Group = "model"
    buttons: bool = False

    def check(self, name: str, value: object) -> str:
        if not isinstance(value, str) or value not in self.labels:
            raise ValueError(f"{name} cannot be {value!r}. {suggestion(value, self.labels)}")
        return value

    def control(self, name: str, value: str) -> Choice:
        common = name, self.label, self.hint, self.group
        return Choice(*common, value=value, options=(*self.labels.items(),), buttons=self.buttons)


@dataclass(frozen=True)
class Toggle:
    """Declares a field that is on or off."""

    label: str
    hint: str = ""
    group: Group = "model"

    def check(self, name: str, value: object) -> bool:
        if not isinstance(value, bool | np.bool_):
            raise TypeError(f"{name} must be True or False, not {value!r}.")
        return bool(value)

    def control(self, name: str, value: bool) -> Switch:
        return Switch(name, self.label, self.hint, self.group, value=value)


@dataclass(frozen=True)
class State:
    """Declares a field with no control of its own. `check` returns the value to keep, or raises."""

    check: Callable[[str, Any], Any]


def optional(kind: type) -> State:
    def check(name: str, value: object) -> object:
        if value is not None and not isinstance(value, kind):
            raise TypeError(f"{name} must be a {kind.__name__} or None, not {value!r}.")
        return value

    return State(check)


def optional_numbers(count: int) -> State:
    """A tuple of `count` finite numbers, such as a position, or None."""

    def check(name: str, value: Any) -> tuple[float, ...] | None:
        if value is None:
            return None
        if np.shape(value) != (count,):
            raise ValueError(f"{name} must be {count} numbers, not {value!r}.")
        return tuple(Parameter(name, "", -1, 1).check(name, part) for part in value)

    return State(check)


def _check_row(name: str, value: object) -> int | None:
    if value is not None and (not isinstance(value, Integral) or int(value) < 0):
        raise ValueError(f"{name} must be a row number, counted from 0, or None; not {value!r}.")
    return None if value is None else int(value)


ROW = State(_check_row)
ANGLE = State(Parameter("angle", "degrees", -90, 90).check)
