"""The settings that frame a plot of the data, and how they follow it to other data."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Any, Self

import numpy as np

from ...parameters import declare
from ...scene import Range
from .declarations import State, optional
from .events import Event, Look
from .framing import Framing
from .settings import Named
from .tested import Tested

FRAMING = ("xlim", "ylim", "xlabel", "ylabel", "zoomed_to")
_LARGEST = 1e100
_LEAST_SHARE = 1e-11  # of their size, by which limits must differ


def _numbers(name: str, value: Any, count: int, form: str) -> tuple[float, ...]:
    parts = value.tolist() if isinstance(value, np.ndarray) else value
    is_listed = isinstance(parts, tuple | list) and len(parts) == count
    if not (is_listed and all(isinstance(x, Real) and not isinstance(x, bool) for x in parts)):
        raise TypeError(f"{name} must be {form}, or None; not {value!r}.")
    if not all(abs(part) <= _LARGEST for part in parts):
        raise ValueError(f"{name} must hold finite numbers, within ±10¹⁰⁰; not {value!r}.")
    return tuple(map(float, parts))


def _check_limits(name: str, value: object) -> Range | None:
    if value is None:
        return None
    low, high = _numbers(name, value, 2, "two numbers, (low, high)")
    if low > high:
        raise ValueError(f"{name} is reversed. Give the lower limit first: {(high, low)}.")
    if math.isclose(low, high, rel_tol=_LEAST_SHARE, abs_tol=1 / _LARGEST):
        raise ValueError(f"{name} is {value!r}, which leaves nothing to show. Move its ends apart.")
    return low, high


def _check_zoom(name: str, value: object) -> tuple[float, ...] | None:
    if value is None:
        return None
    view = _numbers(name, value, 3, "three numbers, (x, y, magnification)")
    if view[2] <= 0:
        raise ValueError(f"{name} needs a magnification above 0, not {view[2]!r}.")
    return view


_XLIM = State(_check_limits, "(low, high) of the horizontal axis, in the data's own units")
_YLIM = State(_check_limits, "(low, high) of the vertical axis, in the data's own units")
_XLABEL = optional(str, "the name of the horizontal axis, in place of its column's")
_YLABEL = optional(str, "the name of the vertical axis, in place of its column's")
_ZOOM = State(_check_zoom, "the middle of a moved view and its magnification: (x, y, times)")


@dataclass(frozen=True, kw_only=True)
class Framed(Tested):
    """An axis's limits and name belong to its column: they go where that goes."""

    xlim: Range | None = declare(None, _XLIM)
    ylim: Range | None = declare(None, _YLIM)
    xlabel: str | None = declare(None, _XLABEL)
    ylabel: str | None = declare(None, _YLABEL)
    zoomed_to: tuple[float, float, float] | None = declare(None, _ZOOM)

    @cached_property
    def framing(self) -> Framing:
        given = {name: getattr(self, name) for name in FRAMING}
        return Framing(**given, subject=repr(self._subject))

    def after(self, event: Event) -> Self:
        """A view of a picture that has since been replaced means nothing."""
        if not isinstance(event, Look) or event.subject != self.framing.subject:
            return super().after(event)
        return self._with("zoomed_to", event.at)

    def framing_back_to(self, earlier: Self) -> dict[str, Any]:
        """What of its framing comes back with the `earlier` data, when Undo brings that back."""
        source = self if earlier._columns == self._columns else earlier
        kept = {name: getattr(source, name) for name in FRAMING}
        return kept if replace(earlier, **kept)._shows_as(self) else kept | {"zoomed_to": None}

    def _shows_as(self, other: Self) -> bool:
        """A built-in set stays the same under its size and noise sliders."""
        return self._subject == other._subject and not (self.is_own and self.own != other.own)

    @property
    def _columns(self) -> tuple[tuple[bool, str], ...]:
        """What the horizontal and the vertical axis measure."""
        height = self.base.target_name if self.target_kind == "numbers" else ""
        return tuple((self.is_own, name) for name in (*self.plotted_names, height)[:2])

    @property
    def _subject(self) -> tuple[object, ...]:
        return self.dataset, self._columns, self.xlim, self.ylim

    def _settled(self, before: Self, named: Named) -> Self:
        group = super()._settled(before, named)
        if group is before or all(getattr(before, name) is None for name in FRAMING):
            return group
        changes: dict[str, Any] = {}
        sides = dict(zip(before._columns, "xy", strict=True))
        for side, column in zip("xy", group._columns, strict=True):
            for kind in ("lim", "label"):
                old = sides.get(column)
                changes[side + kind] = getattr(before, old + kind) if old else None
        if not group._shows_as(before) or named.keys() & {"xlim", "ylim"}:
            changes["zoomed_to"] = None
        return replace(group, **{name: new for name, new in changes.items() if name not in named})
