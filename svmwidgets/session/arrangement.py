"""An author's choice of what a panel shows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..notation import suggestion
from ..parameters import Parameter
from ..scene import Range
from ..studies.base import Study

_BUTTONS = ("undo", "reset", "files")


@dataclass(frozen=True)
class Arrangement:
    """Which controls and plots an author shows (None is all), and the sliders' ranges."""

    controls: tuple[str, ...] | None = None
    ranges: Mapping[str, Range] = field(default_factory=dict)
    plots: tuple[str, ...] | None = None

    @classmethod
    def checked(cls, study: Study[Any], controls: Any, ranges: Any, plots: Any) -> "Arrangement":
        known = sorted({*study.control_names(), *_BUTTONS})
        if not isinstance(ranges, Mapping | None):
            raise TypeError('ranges must be a dict such as {"C": (0.1, 100)}.')
        _names("ranges", ranges, known)
        return cls(
            _names("controls", controls, known),
            {name: _checked_range(study, name, ends) for name, ends in (ranges or {}).items()},
            _names("plots", plots, study.plot_names),
        )

    def shows(self, study: Study[Any], name: str) -> bool:
        asked = self.controls
        return asked is None or name in asked or any(name in study.brought_by(n) for n in asked)


def _names(argument: str, given: Any, known: Iterable[str]) -> tuple[str, ...] | None:
    if given is None:
        return None
    names = (given,) if isinstance(given, str) else tuple(given)
    for name in names:
        if name not in known:
            raise ValueError(
                f"{argument} names {name!r}, which is unknown. {suggestion(name, known)}"
            )
    return names


def _checked_range(study: Study[Any], name: str, ends: Any) -> Range:
    if not isinstance(ends, list | tuple) or len(ends) != 2:
        raise TypeError(f"The range of {name} must be a pair (low, high), not {ends!r}.")
    spec = study.parameter(name)
    if not isinstance(spec, Parameter):
        raise ValueError(f"{name} is not a slider, so it has no range.")
    low, high = (spec.check(name, end) for end in ends)
    if not low < high:
        raise ValueError(f"The range of {name} must run from low to high, not {ends!r}.")
    return low, high
