"""A kernel written as a Python function."""

import inspect
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Self

import numpy as np

from ..arrays import EPS, Floats
from ..notation import number, sym
from ..parameters import Parameter
from .base import Kernel
from .formula import free_parameter, keywords_code
from .pairs import Pairs

_GAUSSIAN_SECONDS = 5e-9
_DIAGONAL_BLOCK = 64


@dataclass(eq=False)
class _Habits:
    """What calling the function has shown. It compares by identity, so wrapping a function again
    gives a new kernel, and nothing computed with the old one is reused."""

    takes_matrices: dict[int, bool] = field(default_factory=dict)  # by the number of features
    seconds: float = 1e-8
    resolution: float = EPS


@dataclass(frozen=True, init=False, repr=False)
class Custom(Kernel):
    """K(x, y) = function(x, y, **values), as in `Custom(function, s=1.0)`.

    `function` takes two arrays of rows and returns their matrix, or two single points and returns
    a number, which is far slower. `values`, and its keywords with a number as default, get sliders.
    """

    function: Callable[..., Any]
    values: tuple[tuple[str, float], ...]
    _habits: _Habits

    def __init__(self, function: Callable[..., Any], /, **values: float) -> None:
        if not callable(function):
            raise TypeError(f"Custom takes a function of two arrays, not {function!r}.")
        given = (_numeric_defaults(function) | values).items()
        checked = tuple((name, self._spec(name, value).check(name, value)) for name, value in given)
        vars(self).update(function=function, values=checked, _habits=_Habits())

    def evaluate(self, pairs: Pairs) -> Floats:
        X, Z = pairs.X, pairs.Z
        if not (len(X) and len(Z)):
            return np.zeros(pairs.shape)
        whole, began = self._works_on_matrices(X, Z), time.perf_counter()
        if not pairs.matched:
            values = self._call(X, Z) if whole else [[self._call(x, z) for z in Z] for x in X]
        elif whole:
            blocks = (slice(i, i + _DIAGONAL_BLOCK) for i in range(0, len(X), _DIAGONAL_BLOCK))
            values = np.concatenate([self._call(X[part], Z[part]).diagonal() for part in blocks])
        else:
            values = [self._call(x, z) for x, z in zip(X, Z, strict=True)]
        result = np.array(values, dtype=float)
        if result.size != np.prod(pairs.shape):
            raise ValueError(
                f"{self._function_name} must return a number for two points, or a matrix with a "
                "row for each point of its first argument and a column for each of its second."
            )
        if result.size > 2000:
            self._habits.seconds = (time.perf_counter() - began) / result.size
        return result.reshape(pairs.shape)

    def formula(self) -> str:
        values = "".join(f", {name} = {number(value)}" for name, value in self.values)
        return f"{self._function_name}(x, {sym.y}{values})"

    @property
    def cost(self) -> float:
        return max(1.0, self._habits.seconds / _GAUSSIAN_SECONDS)

    @property
    def resolution(self) -> float:
        return self._habits.resolution

    def parameters(self) -> dict[str, tuple[Parameter, float]]:
        return {name: (self._spec(name, value), value) for name, value in self.values}

    def _with_values(self, values: dict[str, Any]) -> Self:
        changed = type(self)(self.function, **dict(self.values) | values)
        vars(changed).update(_habits=self._habits)
        return changed

    @staticmethod
    def _spec(name: str, value: object) -> Parameter:
        if isinstance(value, int) and name.lower() in ("degree", "d", "n", "order"):
            return Parameter(name, "a whole-number parameter of your kernel", 1, 10, "integer")
        return free_parameter(name)

    @property
    def _function_name(self) -> str:
        name = getattr(self.function, "__name__", "")
        return name if name.isidentifier() else "my_kernel"

    def _call(self, first: Floats, second: Floats) -> Any:
        try:
            # Copies, since a function that edits its arguments would otherwise corrupt the data.
            result = np.asarray(self.function(first.copy(), second.copy(), **dict(self.values)))
            if result.dtype.kind not in "fiub":
                raise TypeError(f"it returned {result.dtype} values, not real numbers")
        except Exception as error:
            raise ValueError(
                f"The kernel function {self._function_name} failed: {error!r}"
            ) from error
        if result.dtype.kind == "f":
            self._habits.resolution = max(EPS, float(np.finfo(result.dtype).eps))
        return result

    def _works_on_matrices(self, X: Floats, Z: Floats) -> bool:
        """Tried once for each number of features, on shapes that cannot be right by accident."""
        features, known = X.shape[1], self._habits.takes_matrices
        if features not in known:
            rows, columns = [size for size in (2, 3, 5) if size != features][:2]
            try:
                result = self._call(X[np.arange(rows) % len(X)], Z[np.arange(columns) % len(Z)])
                known[features] = result.shape == (rows, columns)
            except ValueError as as_matrices:
                try:
                    self._call(X[0], Z[0])
                except ValueError as as_points:
                    raise ValueError(
                        f"{as_matrices} on two arrays of rows, and {as_points.__cause__!r} on two "
                        "single points."
                    ) from as_matrices.__cause__
                known[features] = False
        return known[features]

    def _why_not_finite(self, pairs: Pairs) -> str:
        return (
            f"The kernel function {self._function_name} is not finite (NaN or infinite) for some "
            "points. Look for a division by zero when x = y, a root or log of a negative number, "
            "or an overflow."
        )

    def __repr__(self) -> str:
        return f"Custom({self._function_name}{keywords_code(self.values)})"


def _numeric_defaults(function: Callable[..., Any]) -> dict[str, Any]:
    try:
        keywords = list(inspect.signature(function).parameters.values())[2:]
    except (TypeError, ValueError):
        return {}
    return {
        keyword.name: keyword.default
        for keyword in keywords
        if isinstance(keyword.default, Real) and not isinstance(keyword.default, bool)
    }
