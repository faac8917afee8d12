"""A kernel typed as text."""

import keyword
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..arrays import Floats
from ..notation import number, suggestion
from ..parameters import Parameter
from .base import Kernel
from .expression import parse
from .pairs import Pairs
from .vocabulary import EULER
from .written import written

_LONGEST_TYPESET = 80  # characters: text can wrap anywhere, and a fraction cannot


def free_parameter(name: str) -> Parameter:
    """The slider of a name that a user made up, of which nothing more is known."""
    return Parameter(name, "a parameter of your kernel; type any number", 0.05, 5, is_users=True)


def keywords_code(values: Iterable[tuple[str, float]]) -> str:
    """Further arguments of a call, in Python. A word such as lambda cannot stand before an =."""
    return "".join(
        f", **{{{name!r}: {value!r}}}" if keyword.iskeyword(name) else f", {name}={value!r}"
        for name, value in values
    )


@dataclass(frozen=True, init=False, repr=False)
class Formula(Kernel):
    """K(x, y) typed as `text`, as in `Formula("exp(-dist^2 / (2 * s^2))", s=1.0)`.

    It may use dot (x·y), dist (‖x − y‖), sqdist, l1, xnorm, ynorm, pi, e and the common functions.
    Every other name is a parameter, which is 1 unless given in `values`. One that has no value and
    looks like a slip, such as dsit, is refused. The text is never run as Python.
    """

    text: str
    values: tuple[tuple[str, float], ...]

    def __init__(self, text: str, /, **values: float) -> None:
        if not isinstance(text, str):
            raise TypeError(f'A formula is text such as "(dot + 1)^2", not {text!r}.')
        expression = parse(text)
        for name, doubt in expression.doubts.items():
            if name not in values:
                raise ValueError(doubt)
        names = [name for name in expression.parameters if name != EULER or name in values]
        for name in values.keys() - set(names):
            raise TypeError(f"The formula has no parameter {name!r}. {suggestion(name, names)}")
        checked = ((name, free_parameter(name).check(name, values.get(name, 1))) for name in names)
        vars(self).update(text=text, values=tuple(checked))

    @classmethod
    def edited(cls, text: str, earlier: "Formula | None") -> Self:
        """New text, in which parameters keep the values that they had in `earlier`."""
        kept = dict(earlier.values) if earlier else {}
        names = parse(text).parameters if isinstance(text, str) else ()
        return cls(text, **{name: kept[name] for name in names if name in kept})

    def evaluate(self, pairs: Pairs) -> Floats:
        values = parse(self.text).evaluate(pairs, dict(self.values))
        return np.array(np.broadcast_to(values, pairs.shape), dtype=float)

    def formula(self) -> str:
        expression = parse(self.text)
        plain = expression.with_numbers({name: number(value) for name, value in self.values})
        if len(self.text) > _LONGEST_TYPESET:
            return plain
        return written(expression.tree, dict(self.values)).reading(plain)

    @property
    def cost(self) -> float:
        return parse(self.text).cost

    def parameters(self) -> dict[str, tuple[Parameter, float]]:
        return {name: (free_parameter(name), value) for name, value in self.values}

    def with_values(self, **values: float) -> Self:
        return self._with_values(values)  # e is no parameter until it is given a value

    def _with_values(self, values: dict[str, Any]) -> Self:
        return type(self)(self.text, **dict(self.values) | values)

    def _why_not_finite(self, pairs: Pairs) -> str:
        return (
            f"{self.formula()} is not finite (NaN or infinite) for some points. Look for a "
            "division by zero (dist is 0 when x = y), a root, power or log of a negative number, "
            "or an overflow."
        )

    def __repr__(self) -> str:
        return f"Formula({self.text!r}{keywords_code(self.values)})"
