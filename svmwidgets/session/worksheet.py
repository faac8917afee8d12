"""A panel's tasks, with a student's progress through them."""

import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from numbers import Integral
from typing import Any

from ..notation import number
from ..notation.prose import verbatim
from ..scene.card import Card
from ..studies.base import Study
from ..studies.base.events import OnTask
from ..studies.base.study import restored
from ..tasks import Predict, Reach, Task
from ..tasks.checks import check_names
from ..tasks.draws import checked_seed, drawn
from ..tasks.kinds import numbers_of, thing_name
from ..tasks.language import UnknownError, parse
from ..tasks.marking import Key, Mark
from ..tasks.measure_names import MEASURES
from ..tasks.quantities import Reading
from ..tasks.scope import TaskScope
from ..tasks.text import filled, with_numbers
from ..tasks.typed import read_answer
from .arguments import with_arguments
from .progress import Record, summary
from .registry import panel_name

MAX_TASKS = 100
REACHED = "Goal reached."
_KEPT_READINGS = 8


class Worksheet:
    """Every task starts from `base`. `compute` gives a study's exact frame; a session lends it."""

    def __init__(self, tasks: Iterable[Task] | Task, base: Study[Any], seed: object = None) -> None:
        self.tasks = _listed(tasks)
        self.base, self.seed, self.current = base, checked_seed(seed), 0
        self.records = [Record()] * len(self.tasks)
        self.compute: Callable[[Study[Any]], Reading] | None = None
        self._given = [drawn(task.given, self.seed, task.question) for task in self.tasks]
        self._readings: list[tuple[Study[Any], Reading]] = []
        self._starts: dict[int, Study[Any]] = {}
        self._seen: Study[Any] | None = None  # the last exact frame of the current task
        self._remark = ""  # a hint, or why an answer was not marked
        self._shows_after = False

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

    def afresh(self, base: Study[Any] | None = None) -> "Worksheet":
        return Worksheet(self.tasks, base or self.base, self.seed)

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

    def start(self, index: int | None = None) -> Study[Any]:
        index = self.current if index is None else index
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

    def notice(self, reading: Reading) -> None:
        """Of each exact frame."""
        self.remember(reading)
        self._seen = reading.study
        if not self.records[self.current].done and self.is_met(self.current, reading.study):
            self._finish(reading.study, Mark(True, REACHED))

    def act(self, event: OnTask, study: Study[Any]) -> Study[Any]:
        """Gives the study to show next. A click on a card that has gone does nothing."""
        task, record = self.tasks[self.current], self.records[self.current]
        if event.action == "go":
            return self.go(event.value)
        if event.action == "clear":
            self.records = [Record()] * len(self.tasks)
            return self.go(0)
        if event.index != self.current:
            return study
        self._remark = ""
        if event.action == "hint":
            self._remark = filled(task.hint, self.asking(self.current, study))
        elif event.action == "reveal" and not (record.done or record.revealed):
            self._update(revealed=True, explanation=self.explained(self.current, study))
        elif event.action == "answer" and not record.done:
            try:
                return self.answer(event.value, study)
            except ValueError as error:
                self._remark = verbatim(str(error))
        elif event.action == "replay" and record.done and isinstance(task, Predict):
            self._shows_after, scope = not self._shows_after, self.scope(self.current, study)
            return self.read((scope.study if self._shows_after else scope.start) or study).study
        return study

    def go(self, index: object) -> Study[Any]:
        if not isinstance(index, Integral) or int(index) not in range(len(self.tasks)):
            raise ValueError(f"There is no task at {index!r:.40}.")
        self.current, self._seen, self._remark, self._shows_after = int(index), None, "", False
        return self.start()

    def answer(self, value: Any, study: Study[Any]) -> Study[Any]:
        """`value` is typed text, an option's place, or the places of a clicked thing."""
        index, task = self.current, self.tasks[self.current]
        scope = self.scope(index, study)
        key, self._remark = self.key(index, scope), ""
        if task._typed:
            typed = read_answer(str(value), len(key.targets[0].values))
            mark, said = key.of_numbers(typed), _echo(str(value), typed)
        else:
            places = value if isinstance(value, list | tuple) else [value]
            if not all(isinstance(place, Integral) for place in places):
                raise ValueError("That is not one of the things to choose from.")
            mark, said = key.of_choice(places), thing_name(task._pick, places)
            if not task._pick:
                said = filled(task._option_texts[places[0]], self.asking(index, study))
        self.records[index] = self.records[index].with_answer(said, mark.text)
        if mark.is_right or isinstance(task, Predict):
            self._finish(study, mark)
        self._shows_after = isinstance(task, Predict)
        return self.read(scope.study).study if scope.study and self._shows_after else study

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
            solved = self.end(index, self.start(index)) if task.solution else None
            explanation = filled(task.explanation, self.scope(index, solved))
            return explanation or f"The goal is {verbatim(task.goal)}."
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

    def card(self) -> Card:
        index, task, record = self.current, self.tasks[self.current], self.records[self.current]
        scope, is_open = self.asking(index, self._seen), not record.done
        remark = self._remark
        if isinstance(task, Reach) and is_open:
            remark = task._coaching(scope) or remark
        can_replay = record.done and isinstance(task, Predict)
        return Card(
            index,
            tuple(one.done for one in self.records),
            type(task).__name__,
            record.question or filled(task.question, scope),
            tuple(filled(text, scope) for text in task._option_texts if is_open),
            self.numbers_asked(index, scope) if is_open else 0,
            task._pick if is_open else "",
            tuple(task.hide) if is_open and not record.revealed else (),
            record.answers,
            remark or record.feedback,
            "plain" if remark or not record.feedback else "right" if record.correct else "wrong",
            record.explanation,
            bool(task.hint) and is_open,
            ("before" if self._shows_after else "after") if can_replay else "",
            self.summary(),
        )

    def summary(self) -> str:
        questions = [
            record.question or filled(task.question, self.asking(index, self._seen_by(index)))
            for index, (task, record) in enumerate(zip(self.tasks, self.records, strict=True))
        ]
        return summary(self.base.title, self.seed, questions, self.records)

    def _seen_by(self, index: int) -> Study[Any] | None:
        return self._seen if index == self.current else None

    def _changed(self, index: int, study: Study[Any], settings: Mapping[str, Any]) -> Study[Any]:
        if not settings:
            return study
        return with_arguments(study, with_numbers(settings, TaskScope(self._given[index])))

    def _finish(self, study: Study[Any], mark: Mark) -> None:
        """Its words are kept as they are now, since they speak of this picture."""
        index, task, self._remark = self.current, self.tasks[self.current], ""
        self._update(
            done=True,
            correct=mark.is_right,
            feedback=mark.text,
            question=filled(task.question, self.asking(index, study)),
            explanation=filled(task.explanation, self.scope(index, study)),
        )

    def _update(self, **changes: Any) -> None:
        self.records[self.current] = replace(self.records[self.current], **changes)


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


def _echo(text: str, values: list[float]) -> str:
    """With how it was read, if that may surprise."""
    text, read = " ".join(text.split()), ", ".join(number(value) for value in values)
    is_plain = not {*text} - {*"0123456789.-− "} - ({*",()"} if len(values) > 1 else set())
    return verbatim(text if is_plain or text == read else f"{text} = {read}")
