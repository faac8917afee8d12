"""A panel's tasks on its studies: where each starts, and what it asks and accepts there."""

import zlib
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import replace
from typing import Any

from ..notation import listed
from ..notation.prose import verbatim
from ..studies.base import Study
from ..studies.base.controls import Choice, Slider, Switch
from ..studies.base.study import restored
from ..tasks import Predict, Reach, Task
from ..tasks.checks import check_names
from ..tasks.draws import checked_seed, drawn
from ..tasks.kinds import numbers_of
from ..tasks.language import UnknownError, parse
from ..tasks.marking import Key
from ..tasks.measure_names import MEASURES
from ..tasks.quantities import Reading
from ..tasks.scope import TaskScope
from ..tasks.text import filled, with_numbers
from .arguments import with_arguments
from .registry import panel_name

MAX_TASKS = 100
REACHED = "Goal reached."
_KEPT_READINGS = 8


class Examiner:
    """Every task starts from `base`. `compute` gives a study's exact frame; a session lends it."""

    def __init__(self, tasks: Iterable[Task] | Task, base: Study[Any], seed: object = None) -> None:
        self.tasks, self.base, self.seed = _listed(tasks), base, checked_seed(seed)
        self.compute: Callable[[Study[Any]], Reading] | None = None
        self._given = [drawn(task.given, self.seed, task.question) for task in self.tasks]
        self._readings: list[tuple[Study[Any], Reading]] = []
        self._starts: dict[int, Study[Any]] = {}

    @property
    def keys(self) -> list[str]:
        """By which progress finds its task again, even after the author has added others."""
        texts = [f"{type(task).__name__} {self.seed} {task.question}" for task in self.tasks]
        sums = [f"{zlib.crc32(text.encode(errors='replace')):08x}" for text in texts]
        return [name + "+" * sums[:place].count(name) for place, name in enumerate(sums)]

    @property
    def changed(self) -> set[str]:
        """The settings that any task names."""
        return {n for task in self.tasks for part in task._SETTINGS for n in getattr(task, part)}

    def check(self) -> None:
        """Raises unless each task's names and settings suit the panel."""
        for index, task in enumerate(self.tasks):
            try:
                studies = self.start(index), self.end(index, self.start(index))

                def names(studies: Any = studies) -> list[str]:
                    readings = map(self.read, studies)
                    return [name for one in readings for name in (*one.measures, *one.settings)]

                check_names(task, self.base, MEASURES.get(panel_name(type(self.base)), ()), names)
            except (TypeError, ValueError) as error:
                kind = TypeError if isinstance(error, TypeError) else ValueError
                raise kind(f"Task {index + 1} cannot be used: {error}") from None

    def start(self, index: int) -> Study[Any]:
        if not self.tasks[index].start:
            return self.base
        if index not in self._starts:
            self._starts[index] = self._changed(index, self.base, self.tasks[index].start)
        return self._starts[index]

    def end(self, index: int, start: Study[Any]) -> Study[Any]:
        """After a prediction's change, or at a goal's solution."""
        task = self.tasks[index]
        for name in task._SETTINGS[1:]:
            start = self._changed(index, start, getattr(task, name))
        return start

    def scope(self, index: int, study: Study[Any] | None) -> TaskScope:
        """That by which the task is marked and explained, while the panel shows `study`."""
        scope = self.asking(index, study)
        if scope.study is None or not isinstance(self.tasks[index], Predict):
            return scope
        return replace(scope, study=self.end(index, scope.study), start=scope.study)

    def asking(self, index: int, study: Study[Any] | None) -> TaskScope:
        """That of the question, which for a prediction is asked before the change."""
        task, start = self.tasks[index], self.start(index)
        if study is not None and isinstance(task, Predict):
            is_fixed = task.options and task.answer  # and so true only of the author's points
            study = start if is_fixed else _with_edits(start, study)
        return TaskScope(self._given[index], study, start, self.read)

    def read(self, study: Study[Any]) -> Reading:
        """The reading's own study has kept whatever took long to compute."""
        found = (one for asked, one in self._readings if asked is study or asked == study)
        assert self.compute
        reading = next(found, None) or self.compute(study)
        self.remember(reading, study)
        return reading

    def remember(self, reading: Reading, asked: Study[Any] | None = None) -> None:
        others = [pair for pair in self._readings if pair[1] is not reading]
        self._readings = [(asked or reading.study, reading), *others][:_KEPT_READINGS]

    def is_met(self, index: int, study: Study[Any]) -> bool:
        task = self.tasks[index]
        if not isinstance(task, Reach):
            return False
        goal = parse(task.goal)
        is_fair = self.read(study).is_settled or "converged" in goal.names
        return is_fair and goal.holds(self.scope(index, study))

    def coaching(self, index: int, study: Study[Any] | None) -> str:
        """A goal's hint for what the student has done, once they have done something."""
        task = self.tasks[index]
        if not isinstance(task, Reach) or study == self.start(index):
            return ""
        return task._coaching(self.scope(index, study))

    def solved(self, index: int) -> Study[Any] | None:
        """At a goal's solution, if it has one that meets it."""
        task = self.tasks[index]
        if not (isinstance(task, Reach) and task.solution):
            return None
        study = self.end(index, self.start(index))
        return study if self.is_met(index, study) else None

    def key(self, index: int, scope: TaskScope) -> Key:
        try:
            if scope.study is not None and not self.read(scope.study).is_settled:
                raise UnknownError("the solver has not finished")
            return self.tasks[index]._key(scope)
        except UnknownError as error:
            raise UnknownError(
                f"This cannot be marked, since {error}. Press Reset, and try again."
            ) from None

    def explained(self, index: int, study: Study[Any]) -> str:
        """The answer and its explanation, for one who asks. Failing all else, at the start."""
        task = self.tasks[index]
        if isinstance(task, Reach):
            # The numbers of a picture that misses the goal would make it untrue.
            solved = self.solved(index)
            explanation = filled(task.explanation, self.scope(index, solved))
            way = _way_to(solved, task.solution) if solved else ""
            return f"{way}\n{explanation}".strip() or f"The goal is {verbatim(task.goal)}."
        for scope in (self.scope(index, study), self.scope(index, self.start(index))):
            try:
                return f"{task._key(scope).solution} {filled(task.explanation, scope)}".strip()
            except UnknownError:
                continue
        return filled(task.explanation, scope)

    def numbers_asked(self, index: int, scope: TaskScope) -> int:
        if not (typed := self.tasks[index]._typed):
            return 0
        try:
            return len(numbers_of(typed, scope))
        except UnknownError:
            return 1

    def _changed(self, index: int, study: Study[Any], settings: Mapping[str, Any]) -> Study[Any]:
        if not settings:
            return study
        return with_arguments(study, with_numbers(settings, TaskScope(self._given[index])))


def _listed(tasks: Any) -> tuple[Task, ...]:
    listed = (
        tuple(tasks) if isinstance(tasks, Iterable) and not isinstance(tasks, str) else (tasks,)
    )
    for task in (one for one in listed if not isinstance(one, Task) or type(one) is Task):
        raise TypeError(f"tasks takes a list of Predict, Reach, Work or Choose, not {task!r:.60}.")
    if len(listed) > MAX_TASKS:
        raise ValueError(f"A panel has at most {MAX_TASKS} tasks.")
    return listed


def _with_edits(start: Study[Any], study: Study[Any]) -> Study[Any]:
    """The points stay where the student has put them."""
    then, now = start.source, study.source
    if then is None or now is None or then.origin != now.origin or then.edits == now.edits:
        return start
    return restored(start, {"edits": now.edits})


def _way_to(solved: Study[Any], names: Container[str]) -> str:
    """The named controls, as they show."""
    readings = [_reading(c) for c in solved.controls() if c.name in names and hasattr(c, "value")]
    return verbatim(f"One solution is {listed(readings)}.") if readings else ""


def _reading(control: Any) -> str:
    if isinstance(control, Switch):
        return f"{control.label} {'on' if control.value else 'off'}"
    if isinstance(control, Choice):
        return dict(control.options)[control.value]
    value = control.text.replace("-", "−") if isinstance(control, Slider) else control.value
    return f"{control.label.removesuffix(' =')} = {value}"
