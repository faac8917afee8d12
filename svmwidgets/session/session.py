"""A study in use, and all that changes meanwhile: its picture, history, cache, clock and uploads.

A host passes events to `handle`, shows `on_show` and `controls()`, and calls `refine` for as long
as the frame `is_interim`. It decides nothing. To read `scene`, `result` or `error` is to wait for
the exact frame, so nothing else ever sees an interim one.
"""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, Self

from ..advice import PARAMETERS, TURNING, Advice, Remedy, on_plot
from ..datasets import Dataset
from ..notation import read_number
from ..notation.symbols import written_in
from ..scene import Caption, Range, Scene
from ..studies.base import Drawings, KernelMenu, Study
from ..studies.base.controls import Button, Control, Slider, TextBox, control_values
from ..studies.base.events import Click, Event, OnPlot, OnTask, Set, Typed, Upload
from ..studies.base.gamma import meant_by
from ..studies.base.settings import group_of
from ..studies.base.workspace import Cache, lending
from ..tasks.quantities import Reading
from .arguments import with_arguments
from .arrangement import Arrangement
from .clock import FrameClock, PutOff
from .course import new_study
from .editor import Editor
from .history import History, undoable
from .inbox import Inbox
from .picture import Plots, drawn, drawn_after_failure, marked
from .placing import placed
from .reach import scene_within, text_within
from .storage import from_text, to_text
from .stored_tasks import opened_worksheet, stored_worksheet
from .uploads import Postponed
from .worksheet import Worksheet

_WATCHED_SECONDS = 0.15  # between the frames that are shown while Python waits for the exact one
_RESET = Button("reset", "Reset", "Return to how the panel opened", "edit", zone="actions")
_TASK_RESET = "Return to how this task began"
_EDITS_LEFT = Advice(
    "These are new points, without your edits.", Remedy("press Undo to get those back", "undo")
)


class Session:
    """`reach` names all that a reader can use, if that is less than the arrangement shows.

    Whatever is `hurried` may end on an interim frame. `watcher` is called after each one that comes
    while Python waits for the exact frame.
    """

    def __init__(
        self,
        study: Study[Any],
        arrangement: Arrangement,
        reach: frozenset[str] | None = None,
        cache: Cache | None = None,
        hurried: bool = False,
        worksheet: Worksheet | None = None,
    ) -> None:
        self.arrangement, self.worksheet = arrangement, worksheet
        self._editor = Editor(study)
        self._inbox = Inbox(self._editor)
        self.cache: Cache = {} if cache is None else cache
        self._cached_notation = study.notation
        self.clock = FrameClock(is_attended=reach is None)
        self.watcher: Callable[[], None] | None = None
        self.on_show = Scene(study.title, {}, Caption())
        self.is_interim = False
        self._result: Any = None
        self._measures: dict[str, float] = {}
        self._own_controls: tuple[object, list[Control]] = None, []
        self._refusal: str | None = None
        self._advice = ""  # the message on show, while it still has its remedies
        self._fixed_reach = reach
        self._refused: Set | None = None
        self._widened: dict[str, tuple[Range, Range]] = {}
        self.opening = study
        if worksheet:
            worksheet.compute = partial(read_aside, self.cache)
        self.refresh(hurried)

    @classmethod
    def start(
        cls,
        kind: type[Study[Any]],
        arguments: Mapping[str, Any],
        controls: Any = None,
        ranges: Any = None,
        plots: Any = None,
        hurried: bool = False,
        tasks: Any = None,
        task_seed: Any = None,
    ) -> Self:
        with lending(cache := Cache(), FrameClock()):
            study = with_arguments(new_study(kind), arguments)
            arrangement = Arrangement.checked(study, controls, ranges, plots)
            study = arrangement.with_defaults_in_range(study, arguments)
            sheet = _checked(Worksheet(() if tasks is None else tasks, study, task_seed), cache)
        if sheet and plots is None:
            arrangement = replace(arrangement, plots=study.task_plots)
        return cls(sheet.opening if sheet else study, arrangement, None, cache, hurried, sheet)

    @classmethod
    def opened(cls, text: str, hurried: bool = False, task_seed: str | None = None) -> Self:
        """From a saved state. With another `task_seed`, its tasks begin afresh."""
        with lending(cache := Cache(), FrameClock()):
            study, arrangement, tasks = from_text(text)
            sheet = _checked(opened_worksheet(tasks, study, task_seed), cache) if tasks else None
            study = sheet.opening if sheet and task_seed else study
        return cls(study, arrangement, None, cache, hurried, sheet)

    def to_text(self) -> str:
        tasks = self.worksheet and stored_worksheet(self.worksheet, self.study)
        return to_text(self.study, self.arrangement, tasks)

    @contextmanager
    def working(self) -> Iterator[None]:
        """Whatever is asked of a study in here uses this session's cache, clock and notation."""
        if self.study.notation != self._cached_notation:  # plots and fits are kept with their words
            self.cache.clear()
            self._cached_notation = self.study.notation
        with lending(self.cache, self.clock), written_in(self.study.notation):
            yield

    @property
    def study(self) -> Study[Any]:
        return self._editor.study

    @study.setter
    def study(self, study: Study[Any]) -> None:
        """With no step for Undo."""
        self._editor.study = study

    @property
    def scene(self) -> Scene:
        self.finish()
        return self.on_show

    @property
    def result(self) -> Any:
        self.finish()
        return self._result

    @property
    def error(self) -> str | None:
        caption = self.scene.caption
        return caption.message if self._refusal or self._result is None else None

    @property
    def data(self) -> Dataset | None:
        with self.working():
            return self.study.source.data if self.study.source else None

    @property
    def test(self) -> Dataset | None:
        with self.working():
            return self.study.source.test_data if self.study.source else None

    @property
    def postponed(self) -> list[Postponed]:
        """The files that wait for a reader."""
        return self._inbox.postponed

    def update(self, **changes: Any) -> None:
        """From Python: a bad argument raises and changes nothing."""
        self.change(changes)

    def change(self, changes: Mapping[str, Any], hurried: bool = False) -> None:
        with self.working():
            self._editor.move_to(with_arguments(self.study, changes))
        self._inbox.stop_asking()
        self.refresh(hurried)

    def handle(self, events: Iterable[Event], hurried: bool = False) -> None:
        """From a person: a refusal is shown, and the picture is computed once for all events."""
        refusal = None
        for event in events:
            try:
                with self.working():
                    self._apply(event)
            except (ValueError, TypeError) as error:
                refusal = str(error), event
        self.refresh(hurried)
        if refusal:
            self.refuse(refusal[0])
            self._refused = refusal[1] if isinstance(refusal[1], Set) else None

    def answer(self, index: int, value: Any) -> None:
        """From Python, to any task: one that cannot be marked raises."""
        assert self.worksheet
        if self.worksheet.current != index:
            self.handle([OnTask("go", index, index)])
        with self.working():
            self._editor.replace_with(self.worksheet.answer(value, self.study))
        self.refresh()

    def reading(self) -> Reading:
        """What a task can know of the frame on show."""
        settings = control_values(self.own_controls())
        return Reading(self.study, self._result, self._measures, settings)

    def refuse(self, reason: str) -> None:
        """Say why nothing changed. The picture still matches the settings."""
        with self.working():
            self._refusal, self._refused = text_within(reason, self._reach(self.on_show)), None
        self._advice = reason
        self._publish(self.on_show)

    def own_controls(self) -> list[Control]:
        """The study's, shown or not. They are made once for each frame."""
        if self._own_controls[0] is not self.study:
            with self.working():
                self._own_controls = self.study, self.study.controls()
        return list(self._own_controls[1])

    def controls(self) -> list[Control]:
        """The controls on show, in order, each with its zone."""
        own = self.own_controls()
        can_undo = bool(self._editor.history) or self._inbox.is_asking
        if undoable(self.study) or can_undo:
            own.append(Button("undo", "Undo", "Take back an edit", "edit", can_undo))
        shown = [self._as_shown(c) for c in own if self.arrangement.shows(c.name, *c.comes_with)]
        if self.worksheet or self.arrangement.shows("reset"):
            shown.append(replace(_RESET, hint=_TASK_RESET) if self.worksheet else _RESET)
        return placed([*shown, *self._inbox.menus()], self.arrangement, self._advice)

    def refresh(self, hurried: bool = False) -> None:
        """A frame of the present study. Work on any earlier one is dropped."""
        self._refusal = self._refused = None
        seconds, self.is_interim = self.clock.start_setting(), True
        if hurried:
            self._work(seconds)
        else:
            self.finish()

    def refine(self) -> None:
        """A short slice of work on an interim frame, after which there may be a new picture."""
        if self.is_interim:
            self._work(self.clock.next_slice)

    def finish(self, seconds: float = math.inf) -> None:
        """Work until the frame is exact, or for about so long."""
        deadline = time.monotonic() + seconds
        while self.is_interim and (left := deadline - time.monotonic()) > 0:
            self._work(min(left, _WATCHED_SECONDS) if self.watcher else left)
            if self.watcher and self.is_interim:
                self.watcher()

    def _work(self, seconds: float) -> None:
        with self.working(), self.clock.slice(seconds), suppress(PutOff):
            self._compute()

    def _compute(self) -> None:
        study = self.study
        try:
            result = study.compute()
            caption = study.caption(result)
            plots = drawn(study, self._plot_names(), study.drawings(result))
        except PutOff:
            raise
        except (ValueError, ArithmeticError) as error:
            self._fail(str(error), study.drawings_on_failure())
        except BaseException as error:  # an interrupt or a bug must not leave a stale picture
            cause = "Interrupted" if isinstance(error, KeyboardInterrupt) else repr(error)
            self.clock.pending = None
            self._fail(f"{cause}. Change any setting to compute again.", {})
            raise
        else:
            self._result, self.study = result, study.keeping(result)
            if study is self.opening:
                self.opening = self.study
            if self.worksheet and study is self.worksheet.base:
                self.worksheet.base = self.study
            self._show(plots, caption)

    def _show(self, plots: Plots, caption: Caption) -> None:
        study, self.is_interim = self.study, self.clock.pending is not None
        self._own_controls, self._measures = (None, []), caption.measures
        if not self._refusal:
            self._advice = "" if self.is_interim else caption.message
        source = study.source
        sight, pictures = source.sight() if source else None, study.pictures()
        if sight:
            self._editor.note_identity(int(sight.ids.min(initial=0)))
        notes = study.notes() + [_EDITS_LEFT] * self._editor.has_left_edits
        scene = Scene(study.title, plots, caption, notes, study.plot_height, sight, pictures)
        if sheet := self.worksheet:
            if not self.is_interim:
                sheet.notice(self.reading())
            scene = replace(scene, task=sheet.card())
        self._publish(scene_within(scene, self._reach(scene)))

    def _publish(self, scene: Scene) -> None:
        caption = marked(scene.caption, self.clock.pending, self._refusal)
        self.on_show = replace(scene, caption=caption)

    def _reach(self, scene: Scene) -> frozenset[str]:
        reach, menu = self._fixed_reach, group_of(self.study, KernelMenu)
        if reach is None:
            names = [control.name for control in self.controls()]
            names += ["files"] * self.arrangement.shows("files")
            reach = frozenset([*names, TURNING, *map(on_plot, scene.plots)])
        is_adjustable = menu and reach & {"formula", *menu.kernel.parameters()}
        return reach | {PARAMETERS} if is_adjustable else reach

    def _as_shown(self, control: Control) -> Control:
        if isinstance(control, TextBox) and self._refused and self._refused.name == control.name:
            return replace(control, value=str(self._refused.value))  # to be corrected, not retyped
        if not isinstance(control, Slider):
            return control
        if control.overruled and not self.arrangement.shows(control.overruled.by):
            control = replace(control, enabled=True)  # it is the only way back
        return self._ranged(control)

    def _apply(self, event: Event) -> None:
        if isinstance(event, Set) and self._inbox.answer(event):
            return
        was_asking = self._inbox.is_asking
        self._inbox.stop_asking()  # its question leaves the screen with its message
        match event:
            case Click("undo") if was_asking:
                pass  # that upload was the last step, and is now taken back
            case Click("undo"):
                self._editor.undo()
            case Click("reset"):
                sheet = self.worksheet
                self._editor.replace_with(sheet.go(sheet.current) if sheet else self.opening)
                self._widened.clear()
            case OnTask() if self.worksheet:
                self._act(self.worksheet, event)
            case Upload():
                self._inbox.open(event, self.worksheet)
            case Set(name, value):
                self._editor.move_to(self.study.with_settings(**{name: value}), name)
            case Typed(name, text):
                value = meant_by(self.own_controls(), name, read_number(text))
                self._editor.move_to(self.study.with_settings(**{name: value}))
            case OnPlot() if source := self.study.source:
                self._editor.edit(event, source)
            case _:
                self._editor.move_to(self.study.after(event))

    def _act(self, sheet: Worksheet, event: OnTask) -> None:
        is_untouched = undoable(self.study) == undoable(sheet.opening)
        self._editor.replace_with(sheet.act(event, self.study))
        if event.action in ("go", "clear"):
            self._widened.clear()
            if is_untouched:  # with no points to get back, Undo would only confuse two tasks
                self._editor.history = History()

    def _plot_names(self) -> tuple[str, ...]:
        sheet = self.worksheet
        chosen = (sheet and tuple(sheet.tasks[sheet.current].plots)) or self.arrangement.plots
        return self.study.usual_plots if chosen is None else chosen

    def _fail(self, reason: str, drawings: Drawings) -> None:
        plots = drawn_after_failure(reason, self._plot_names(), drawings, self.on_show.plots)
        self._result = None
        self._show(plots, Caption(self.study.kernel_formula, reason, tone="error"))

    def _ranged(self, slider: Slider) -> Slider:
        """A range grows to hold the value, and stays grown so that a drag is not disturbed."""
        usual = self.arrangement.ranges.get(slider.name, (slider.low, slider.high))
        grown_from, grown = self._widened.get(slider.name, (usual, usual))
        low, high = grown if grown_from == usual else usual
        low, high = min(low, slider.value), max(high, slider.value)
        self._widened[slider.name] = usual, (low, high)
        return replace(slider, low=low, high=high)


def read_aside(cache: Cache, study: Study[Any]) -> Reading:
    """A study that is not on show, with no plots. It starts warm, and leaves `cache` as it is."""
    return Session(study, Arrangement(plots=()), frozenset(), dict(cache)).reading()


def _checked(sheet: Worksheet, cache: Cache) -> Worksheet | None:
    sheet.compute = partial(read_aside, cache)
    sheet.check()
    return sheet if sheet.tasks else None
