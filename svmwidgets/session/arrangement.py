"""An author's choice of what a panel shows."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..notation import suggestion
from ..scene import Range
from ..studies.base import Study
from ..studies.base.controls import Slider
from ..studies.base.settings import keywords_of
from ..studies.base.study import PANEL_CONTROLS


@dataclass(frozen=True)
class Arrangement:
    """Which controls and plots an author shows (None is all), and the sliders' ranges."""

    controls: tuple[str, ...] | None = None
    ranges: Mapping[str, Range] = field(default_factory=dict)
    plots: tuple[str, ...] | None = None

    @classmethod
    def checked(cls, study: Study[Any], controls: Any, ranges: Any, plots: Any) -> "Arrangement":
        known = _control_names(study) if controls or ranges else []
        if not isinstance(ranges, Mapping | None):
            raise TypeError('ranges must be a dict such as {"C": (0.1, 100)}.')
        _names("ranges", ranges, known)
        return cls(
            _names("controls", controls, known),
            {name: _checked_range(study, name, ends) for name, ends in (ranges or {}).items()},
            _names("plots", plots, study.plot_names),
        )

    def with_defaults_in_range(self, study: Study[Any], given: Container[str]) -> Study[Any]:
        """A default gives way to the author's range, unlike a value that was `given`."""
        for control in study.controls() if self.ranges else ():
            is_given = control.name in given or (
                "kernel" in given and "kernel" in control.comes_with
            )
            if isinstance(control, Slider) and control.enabled and not is_given:
                low, high = self.ranges.get(control.name, (control.value, control.value))
                if not low <= control.value <= high:
                    study = study.with_settings(
                        **{control.name: min(max(control.value, low), high)}
                    )
        return study

    def shows(self, *names: str) -> bool:
        """Whether the author asked for any of these controls."""
        return self.controls is None or any(name in self.controls for name in names)


def _control_names(study: Study[Any]) -> list[str]:
    """Under any of its settings."""
    declared = (name for name, keyword in keywords_of(study).items() if keyword.has_control)
    return sorted(
        {*declared, *(c.name for c in (*study.controls(), *study.buttons)), *PANEL_CONTROLS}
    )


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
    keyword = keywords_of(study).get(name)
    if not (spec := keyword and keyword.slider):
        raise ValueError(f"{name} is not a slider, so it has no range.")
    low, high = (spec.check(name, end) for end in ends)
    if not low < high:
        raise ValueError(f"The range of {name} must run from low to high, not {ends!r}.")
    return low, high
