"""A study in use: its result, its picture, its undo history and the author's choices.

The notebook panel and the web page are both thin hosts around this.
"""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..notation import suggestion
from ..parameters import Parameter
from ..scene import Axis, Caption, Plot, Range, Scene, Table
from .base import Drawings, Event, Study
from .base.controls import GROUPS, Button, Control, Slider

_UNDO_DEPTH = 200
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


class Session:
    def __init__(self, study: Study[Any], arrangement: Arrangement) -> None:
        self.study = self.opening = study
        self.arrangement = arrangement
        self.result: Any = None
        self.error: str | None = None
        self.scene = Scene(study.title, {}, Caption())
        self._history: deque[Study[Any]] = deque(maxlen=_UNDO_DEPTH)
        self._gesture = ""
        self._widened: dict[str, tuple[Range, Range]] = {}
        self.refresh()

    @classmethod
    def start(
        cls,
        kind: type[Study[Any]],
        settings: Mapping[str, Any],
        controls: Any = None,
        ranges: Any = None,
        plots: Any = None,
    ) -> "Session":
        study = kind().with_settings(**settings)
        arrangement = Arrangement.checked(study, controls, ranges, plots)
        given = {*settings, *(study.brought_by("kernel") if "kernel" in settings else ())}
        for control in study.controls():  # a default gives way to the author's range
            if isinstance(control, Slider) and control.enabled and control.name not in given:
                low, high = arrangement.ranges.get(control.name, (control.value, control.value))
                if not low <= control.value <= high:
                    study = study.with_settings(
                        **{control.name: min(max(control.value, low), high)}
                    )
        return cls(study, arrangement)

    def update(self, **changes: Any) -> None:
        """From Python: a bad argument raises and changes nothing."""
        self._move_to(self.study.with_settings(**changes))
        self.refresh()

    def handle(self, events: Iterable[Event]) -> None:
        """From a person: a refusal is shown, and the picture is computed once for all events."""
        refusal = None
        for event in events:
            try:
                self._apply(event)
            except (ValueError, TypeError) as error:
                refusal = str(error)
        self.refresh()
        if refusal:
            self.refuse(refusal)

    def refuse(self, reason: str) -> None:
        """Say why nothing changed. The picture still matches the settings."""
        self.error = reason
        caption = replace(self.scene.caption, message=reason, tone="error")
        self.scene = replace(self.scene, caption=caption)

    def controls(self) -> list[Control]:
        """The controls on show, row by row."""
        study, own = self.study, self.study.controls()
        if study.undo_fields:
            own.append(Button("undo", "Undo", "Take back an edit", "edit", bool(self._history)))
        own.append(Button("reset", "Reset", "Return to how the panel opened", "edit"))
        shown = [
            self._ranged(control) if isinstance(control, Slider) else control
            for control in own
            if self.arrangement.shows(study, control.name)
        ]
        return sorted(shown, key=lambda control: GROUPS.index(control.group))

    def refresh(self) -> None:
        study = self.study
        study.memo.start_frame()
        try:
            result = study.compute()
            caption, plots = study.caption(result), self._drawn(study.drawings(result))
        except (ValueError, ArithmeticError) as error:
            self._fail(str(error), study.sketches())
        except BaseException as error:  # an interrupt or a bug must not leave a stale picture
            cause = "Interrupted" if isinstance(error, KeyboardInterrupt) else repr(error)
            self._fail(f"{cause}. Change any setting to compute again.", {})
            raise
        else:
            self.result, self.error = result, None
            self.scene = Scene(study.title, plots, caption, study.notes(), study.plot_height)

    def _apply(self, event: Event) -> None:
        if event.type == "undo":
            if self._history:
                self.study, self._gesture = self.study.restored(self._history.pop()), ""
        elif event.type == "reset":
            self._move_to(self.opening)
            self._widened.clear()
        elif event.type == "set":
            self._move_to(self.study.with_settings(**{event.name: event.value}), event.name)
        elif event.type == "typed":
            typed = {event.name: _typed_number(event.value)}
            self._move_to(self.study.with_settings(**typed))
        else:
            self._move_to(self.study.after(event), event.gesture)

    def _move_to(self, study: Study[Any], gesture: str = "") -> None:
        if any(getattr(study, name) != getattr(self.study, name) for name in study.undo_fields):
            if not gesture or gesture != self._gesture:
                self._history.append(self.study)
            self._gesture = gesture
        self.study = study

    def _drawn(self, drawings: Drawings) -> dict[str, Plot | Table]:
        drawn = ((name, drawings[name]()) for name in self._plot_names() if name in drawings)
        return {name: plot for name, plot in drawn if plot is not None}

    def _plot_names(self) -> tuple[str, ...]:
        chosen = self.arrangement.plots
        return self.study.plot_names if chosen is None else chosen

    def _fail(self, reason: str, sketches: Drawings) -> None:
        plots: dict[str, Plot | Table] = {}
        for name in self._plot_names():
            try:
                plot = sketches[name]() if name in sketches else None
            except (ValueError, ArithmeticError):
                plot = None
            if plot is None and name in self.scene.plots:  # an empty frame keeps the layout still
                aspect, blank = self.scene.plots[name].aspect, Axis(0, 1)
                plot = Plot("Not available", blank, blank, [], reason, aspect)
            if plot is not None:
                plots[name] = plot
        study, self.result, self.error = self.study, None, reason
        caption = Caption(getattr(study, "kernel_formula", ""), reason, tone="error")
        self.scene = Scene(study.title, plots, caption, study.notes(), study.plot_height)

    def _ranged(self, slider: Slider) -> Slider:
        """A range grows to hold the value, and stays grown so that a drag is not disturbed."""
        usual = self.arrangement.ranges.get(slider.name, (slider.low, slider.high))
        grown_from, grown = self._widened.get(slider.name, (usual, usual))
        low, high = grown if grown_from == usual else usual
        low, high = min(low, slider.value), max(high, slider.value)
        self._widened[slider.name] = usual, (low, high)
        return replace(slider, low=low, high=high)


def _typed_number(text: str) -> float:
    cleaned = text.strip().replace("−", "-").replace("∞", "inf")
    whole, comma, decimals = cleaned.partition(",")
    if comma and len(decimals) == 3 and whole.lstrip("+-0"):
        raise ValueError(f"{text!r} is ambiguous. Type {whole}{decimals} or {whole}.{decimals}.")
    try:
        return float(cleaned.replace(",", "."))
    except ValueError:
        raise ValueError(f"{text[:40]!r} is not a number. Type one such as 0.5 or 1e-3.") from None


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
