"""What a task can know of one exact frame: its measures, its settings and its model."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ..machines import BinaryFit
from ..mercer import MercerReport, check_mercer
from ..studies.base import KernelMenu, LabelledPoints, Study
from ..studies.base.settings import group_of
from ..studies.drawing.matrix import matrix_rows
from .language import UnknownError

_MOST_GRAM_ROWS = 2000


@dataclass(frozen=True, eq=False)
class Reading:
    """`result` is None after a failure."""

    study: Study[Any]
    result: Any
    measures: dict[str, float]
    settings: dict[str, Any]
    _known: dict[str, Any] = field(default_factory=dict)

    def value(self, name: str) -> Any:
        for values in (self.measures, self.settings, self._known):
            if name in values:
                return as_value(values[name])
        try:
            self._known[name] = QUANTITIES[name](self)
        except (AttributeError, LookupError, ValueError, TypeError):  # it has no such thing
            raise UnknownError(f"the panel has no {name} now") from None
        return self.value(name)

    @property
    def is_settled(self) -> bool:
        """False of a fit that ran out of time."""
        return bool(getattr(self.result, "converged", True))

    @property
    def fit(self) -> Any:
        return getattr(self.result, "fit", None) or getattr(self.result, "svr", self.result)

    @property
    def classifier(self) -> BinaryFit:
        if not isinstance(self.fit, BinaryFit):
            raise TypeError
        return self.fit

    @property
    def source(self) -> Any:
        return self.study.source

    @property
    def kernel(self) -> Any:
        menu = group_of(self.study, KernelMenu)
        return menu.kernel if menu else self.fit.kernel

    @cached_property
    def report(self) -> MercerReport:
        """Of the same sample as a spectrum."""
        if isinstance(self.result, MercerReport):
            return self.result
        return check_mercer(self.kernel, self.source.cloud.X[matrix_rows(self.source.cloud)])


def as_value(value: Any) -> Any:
    return value if isinstance(value, str) else np.asarray(value, dtype=float)[()]


def _gram(reading: Reading) -> Any:
    if len(X := reading.source.cloud.X) > _MOST_GRAM_ROWS:
        raise ValueError
    return reading.kernel(X)


def _targets(reading: Reading) -> Any:
    source = reading.source
    if not isinstance(source, LabelledPoints):
        return source.data.y
    if len(source.space.classes) > 2:
        raise ValueError
    return source.cloud.targets


def _numbers(reading: Reading) -> Any:
    return np.arange(len(reading.source.data)) + 1


QUANTITIES: dict[str, Callable[[Reading], Any]] = {
    "failed": lambda reading: reading.result is None,
    "points": lambda reading: len(reading.source.data),
    "point": _numbers,
    "row": lambda reading: _numbers(reading)[:, None],
    "column": lambda reading: _numbers(reading)[None, :],
    "x1": lambda reading: reading.source.data.X[:, 0],
    "x2": lambda reading: reading.source.data.X[:, 1],
    "t": _targets,
    "f": lambda reading: reading.fit.values,
    "multiplier": lambda reading: reading.fit.multipliers,
    "slack": lambda reading: reading.fit.slacks,
    "w": lambda reading: reading.classifier.w,
    "bias": lambda reading: reading.fit.bias,
    "svr_weight": lambda reading: reading.result.svr.coef,
    "ridge_weight": lambda reading: reading.result.ridge_weights,
    "residual": lambda reading: reading.result.svr.y - reading.result.svr.values,
    "gram": _gram,
    "eigenvalue": lambda reading: reading.report.beyond_rounding(reading.report.eigenvalues),
    "numerical_rank": lambda reading: reading.report.rank,
}
