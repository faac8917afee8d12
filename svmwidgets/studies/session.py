"""A study in use: its result, its picture, its undo history and the author's choices.

The notebook panel and the web page are both thin hosts around this.
"""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ..scene import Axis, Caption, Plot, Range, Scene, Table
from .arrangement import Arrangement
from .base import Drawings, Event, Study
from .base.controls import GROUPS, Button, Control, Slider
from .catalogue import panel_name
from .storage import from_text, is_saved_state
from .uploads import PREFIX, Upload, Uploads

_UNDO_DEPTH = 200
_ONE_ROW = 5  # this few controls do not need a row for each group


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
        self._uploads = Uploads()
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
        self._uploads.stop_waiting()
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
        if upload := self._uploads.current(study):
            shown += upload.controls()
        shown.sort(key=lambda control: GROUPS.index(control.group))
        if len(shown) <= _ONE_ROW:
            return [replace(control, group="edit") for control in shown]
        return shown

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
        upload = self._uploads.current(self.study)
        self._uploads.stop_waiting()  # its question leaves the screen with its message
        if event.type == "undo":
            if self._history:
                self.study, self._gesture = self.study.restored(self._history.pop()), ""
        elif event.type == "reset":
            self._move_to(self.opening)
            self._widened.clear()
        elif event.type == "upload" and is_saved_state(event.value):
            self._move_to(self._opened(event))
        elif event.type == "upload":
            self._move_to(self._uploads.load(self.study, Upload.of(event.name, event.value)))
        elif event.type == "set" and event.name.startswith(PREFIX) and upload:
            self._move_to(self._uploads.load(self.study, upload.answered(event.name, event.value)))
        elif event.type == "set":
            self._move_to(self.study.with_settings(**{event.name: event.value}), event.name)
        elif event.type == "typed":
            typed = {event.name: _typed_number(event.value)}
            self._move_to(self.study.with_settings(**typed))
        else:
            self._move_to(self.study.after(event), event.gesture)

    def _opened(self, event: Event) -> Study[Any]:
        """The author's choice of controls and plots stays; only the settings are taken."""
        study = from_text(event.value.decode("utf-8-sig", "replace"))[0]
        if type(study) is not type(self.study):
            raise ValueError(
                f"{event.name} holds the state of a {panel_name(study)}. Open it in one of those, "
                "or with sw.from_json."
            )
        return replace(study, memo=self.study.memo)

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
