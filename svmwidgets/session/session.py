"""A study in use: its result, its picture, its undo history and the author's choices.

The notebook panel and the web page are both thin hosts around this.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ..advice import PARAMETERS, Advice, Remedy, on_plot
from ..datasets import Dataset
from ..notation import read_number
from ..scene import Axis, Caption, Plot, Range, Scene, Table
from ..studies.base import Drawings, Event, SourceStudy, Study
from ..studies.base.controls import GROUPS, Button, Control, Slider, TextBox
from .arrangement import Arrangement
from .history import History
from .reach import scene_within, text_within
from .registry import panel_name
from .storage import from_text, is_saved_state
from .uploads import PREFIX, Uploads

_ONE_ROW = 5  # this few controls do not need a row for each group
_EDITS_LEFT = Advice(
    "These are new points, without your edits.", Remedy("press Undo to get those back", "undo")
)


class Session:
    """`reach` names all that a reader can use, if that is less than the arrangement shows."""

    def __init__(
        self, study: Study[Any], arrangement: Arrangement, reach: frozenset[str] | None = None
    ) -> None:
        self.study = self.opening = study
        self.arrangement = arrangement
        self.result: Any = None
        self.error: str | None = None
        self.scene = Scene(study.title, {}, Caption())
        self._fixed_reach = reach
        self._history = History()
        self._spent_gesture = ""  # its press has edited, so a slip of the hand must not drag too
        self._least_identity = 0
        self._edits_left_in: str | None = None  # the gesture that brought new points
        self._refused: Event | None = None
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
                refusal = str(error), event
        self.refresh()
        if refusal:
            self.refuse(refusal[0])
            self._refused = refusal[1]

    def refuse(self, reason: str) -> None:
        """Say why nothing changed. The picture still matches the settings."""
        self.error, self._refused = text_within(reason, self._reach(self.scene)), None
        caption = replace(self.scene.caption, message=self.error, tone="error")
        self.scene = replace(self.scene, caption=caption)

    def controls(self) -> list[Control]:
        """The controls on show, row by row."""
        study, own = self.study, self.study.controls()
        if study.undo_fields or self._history:
            own.append(Button("undo", "Undo", "Take back an edit", "edit", bool(self._history)))
        own.append(Button("reset", "Reset", "Return to how the panel opened", "edit"))
        shown = [self._as_shown(c) for c in own if self.arrangement.shows(study, c.name)]
        shown += self._uploads.controls(_own_on_show(study))
        shown.sort(key=lambda control: GROUPS.index(control.group))
        if len(shown) <= _ONE_ROW:
            return [replace(control, group="edit") for control in shown]
        return shown

    def refresh(self) -> None:
        study, self._refused = self.study, None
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
            self._show(plots, caption)

    def _show(self, plots: dict[str, Plot | Table], caption: Caption) -> None:
        study, sight = self.study, self.study.sight()
        if sight:
            self._least_identity = int(sight.ids.min(initial=self._least_identity))
        notes = study.notes() + [_EDITS_LEFT] * (self._edits_left_in is not None)
        scene = Scene(study.title, plots, caption, notes, study.plot_height, sight)
        self.scene = scene_within(scene, self._reach(scene))

    def _reach(self, scene: Scene) -> frozenset[str]:
        reach = self._fixed_reach
        if reach is None:
            names = [control.name for control in self.controls()]
            names += ["files"] * self.arrangement.shows(self.study, "files")
            reach = frozenset([*names, *map(on_plot, scene.plots)])
        return reach | {PARAMETERS} if reach & self.study.brought_by("kernel") else reach

    def _as_shown(self, control: Control) -> Control:
        refused = self._refused
        if isinstance(control, TextBox) and refused and refused.name == control.name:
            return replace(control, value=str(refused.value))  # to be corrected, not typed again
        if not isinstance(control, Slider):
            return control
        if control.overruled and not self.arrangement.shows(self.study, control.overruled.by):
            control = replace(control, enabled=True)  # it is the only way back
        return self._ranged(control)

    def _apply(self, event: Event) -> None:
        if event.type == "set" and event.name.startswith(PREFIX):
            shown, kind = _own_on_show(self.study), getattr(self.study, "target_kind", "any")
            self._uploads.answer(event.name, event.value, shown, kind, self._take)  # type: ignore[arg-type]
            return
        self._uploads.stop_waiting()  # its question leaves the screen with its message
        if event.type == "undo":
            self.study, self._edits_left_in = self._history.undone(self.study), None
        elif event.type == "reset":
            self._replace_with(self.opening)
            self._widened.clear()
        elif event.type == "upload" and is_saved_state(event.value):
            self._replace_with(self._opened(event))
        elif event.type == "upload":
            if not isinstance(self.study, SourceStudy):
                raise ValueError(
                    f"{event.name} is not a saved state, and this panel takes no data."
                )
            self._uploads.open(event.name, event.value, self.study.target_kind, self._take)
        elif event.type == "set":
            self._move_to(self.study.with_settings(**{event.name: event.value}), event.name)
        elif event.type == "typed":
            self._move_to(self.study.with_settings(**{event.name: read_number(event.value)}))
        else:
            self._apply_gesture(event)

    def _take(self, data: Dataset) -> None:
        self._move_to(self.study.with_settings(data=data))

    def _apply_gesture(self, event: Event) -> None:
        study, meant = self.study, event
        if event.type == "drag" and event.gesture and event.gesture == self._spent_gesture:
            return
        if sight := study.sight():
            if (found := event.as_meant(sight, getattr(study, "tool", ""))) is None:
                return
            meant = replace(found, spare_identity=self._least_identity - 1)
        self._move_to(study.after(meant), event.gesture)
        if event.type == "press" and _edits_of(self.study) is not _edits_of(study):
            self._spent_gesture = event.gesture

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
        if _leaves_edits(self.study, study):
            self._edits_left_in = gesture
        elif not gesture or gesture != self._edits_left_in:
            self._edits_left_in = None
        self._history.note(self.study, study, gesture)
        self.study = study

    def _replace_with(self, study: Study[Any]) -> None:
        self._history.note_replacement(self.study, study)
        self.study, self._edits_left_in = study, None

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
        self.result = None
        self._show(plots, Caption(getattr(self.study, "kernel_formula", ""), reason, tone="error"))
        self.error = self.scene.caption.message

    def _ranged(self, slider: Slider) -> Slider:
        """A range grows to hold the value, and stays grown so that a drag is not disturbed."""
        usual = self.arrangement.ranges.get(slider.name, (slider.low, slider.high))
        grown_from, grown = self._widened.get(slider.name, (usual, usual))
        low, high = grown if grown_from == usual else usual
        low, high = min(low, slider.value), max(high, slider.value)
        self._widened[slider.name] = usual, (low, high)
        return replace(slider, low=low, high=high)


def _own_on_show(study: Study[Any]) -> Dataset | None:
    return study.own if isinstance(study, SourceStudy) and study.is_own else None


def _edits_of(study: Study[Any]) -> object:
    return getattr(study, "edits", None)


def _leaves_edits(before: Study[Any], after: Study[Any]) -> bool:
    if not (isinstance(before, SourceStudy) and isinstance(after, SourceStudy)):
        return False
    return before.origin != after.origin and bool(before.all_edits) and not after.shelved_edits
