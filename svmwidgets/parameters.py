"""A parameter's symbol, valid domain, suggested range and scale, declared once."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from numbers import Real
from typing import Any, Literal, Self, TypeVar

from .notation import number, significant

T = TypeVar("T")


@dataclass(frozen=True)
class Parameter:
    """A number that a slider can set.

    `low` and `high` only suggest a slider's range; `minimum` and `maximum` say what is valid.
    A log scale also requires a positive value. `length_power` is the parameter's dimension as a
    power of the data's unit of length, so that ranges can follow the data's scale.
    """

    symbol: str
    meaning: str
    low: float
    high: float
    scale: Literal["linear", "log", "integer"] = "linear"
    minimum: float = -math.inf
    maximum: float = math.inf
    length_power: int = 0
    # How a notation treats it: it may show the first as γ, and leaves the second's name alone.
    is_gaussian_width: bool = field(default=False, compare=False)
    is_users: bool = field(default=False, compare=False)

    def check(self, name: str, value: object) -> float:
        """`value` as a plain number, or an error that says what would be valid."""
        title = name if name == self.symbol else f"{name} ({self.symbol})"
        if isinstance(value, bool) or not isinstance(value, Real):
            raise TypeError(f"{title} must be a number, not {value!r}.")
        try:
            amount = float(value)
        except OverflowError:
            amount = math.inf
        if not math.isfinite(amount):
            need = "a finite number"
        elif self.scale == "log" and amount <= 0:
            need = "positive (greater than 0)"
        elif self.scale == "integer" and not amount.is_integer():
            need = "a whole number"
        elif amount < self.minimum:
            need = f"at least {number(self.minimum)}"
        elif amount > self.maximum:
            need = f"at most {number(self.maximum)}"
        else:
            return int(amount) if self.scale == "integer" else amount
        raise ValueError(
            f"{title} must be {need}, not {number(amount)}. Try a value from {number(self.low)} "
            f"to {number(self.high)}."
        )

    def rescale(self, value: float, length: float) -> float:
        """What `value` becomes when all the data is stretched by the factor `length`."""
        if length == 1 or not self.length_power:
            return value
        return significant(value * length**self.length_power, 3)

    def for_length(self, length: float) -> Self:
        return replace(
            self, low=self.rescale(self.low, length), high=self.rescale(self.high, length)
        )


class OptionalNumber(Parameter):
    """None leaves the value to its owner."""

    def check(self, name: str, value: object) -> Any:
        return None if value is None else super().check(name, value)


def declare(default: T, declaration: object) -> T:
    """A dataclass field that carries its own declaration, from which its control is made."""
    return field(default=default, metadata={"declaration": declaration})


def declarations(owner: Any) -> Mapping[str, Any]:
    """The declarations on a dataclass's fields, by field name."""
    return _declarations(owner if isinstance(owner, type) else type(owner))


@lru_cache(maxsize=256)
def _declarations(kind: type) -> Mapping[str, Any]:
    return {f.name: f.metadata["declaration"] for f in fields(kind) if f.metadata}


PENALTY = Parameter("C", "price of each unit of slack", 0.01, 10_000, "log")
TUBE = Parameter("ε", "half-width of the tube in which errors are free", 0, 0.5, minimum=0)
RIDGE = Parameter("ridge", "price of large weights", 1e-6, 100, "log")
