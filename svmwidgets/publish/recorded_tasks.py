"""What a recorded page needs to ask and mark a panel's tasks, with no Python."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

from ..advice import TURNING
from ..render.packing import Packed
from ..render.wire import Frame, encode
from ..render.wire_card import prose
from ..session.examiner import REACHED, Examiner
from ..session.session import Session, read_aside
from ..studies.base import Study
from ..studies.base.controls import Slider, control_values
from ..tasks import Predict, Reach, Task
from ..tasks.language import UnknownError
from ..tasks.marking import Key
from ..tasks.text import filled
from .recording import Recording, Varied, study_at


class RecordedTasks:
    """A task that starts on one of the recorded frames follows their sliders. Any other, and
    one that chooses its plots, has a picture of its own.
    """

    def __init__(self, session: Session, sheet: Examiner, varied: list[Varied]) -> None:
        self._session, self._sheet, self.varied = session, sheet, list(varied)
        self._studies = [(s := sheet.start(i), sheet.end(i, s)) for i in range(len(sheet.tasks))]
        self._settings = [
            [None if task.plots else self._joined(study) for study in pair]
            for task, pair in zip(sheet.tasks, self._studies, strict=True)
        ]
        following = [
            index
            for index, (start, _) in enumerate(self._settings)
            if start is not None and not isinstance(sheet.tasks[index], Predict)
        ]
        self.marker = partial(_sheets, Examiner(sheet.tasks, sheet.base, sheet.seed), following)

    def content(self, recording: Recording) -> dict[str, Any]:
        """It adds its parts to the recording's."""
        sheet, extra, tasks = self._sheet, Frame(), []
        for index, (task, key) in enumerate(zip(sheet.tasks, sheet.keys, strict=True)):
            (start, end), settings = self._studies[index], self._settings[index]
            can_be_met = any(index in met for _, met in recording.sheets)
            own: dict[str, Any] = {"key": key, "kind": type(task).__name__, "pick": task._pick}
            own |= {"covered": task.hide, "sheet": extra.add(_sheet(sheet, index, start))}
            own |= {"isFolded": isinstance(task, Reach) and not can_be_met}
            own["start"] = self._picture(task, start, settings[0], extra)
            if isinstance(task, Predict):
                own["after"] = self._picture(task, end, settings[1], extra)
            elif sheet.solved(index):
                own["solved"] = self._picture(task, end, settings[1], extra)
            tasks.append(own)
        recording.parts |= extra.parts
        sheets = [keys for keys, _ in recording.sheets]
        return {"list": tasks, "sheets": sheets, "title": sheet.base.title, "seed": sheet.seed}

    def _joined(self, study: Study[Any]) -> dict[str, Any] | None:
        """The varied controls' values that give this study, if any do. They join the recorded."""
        now = control_values(study.controls())
        settings = {v.control.name: now.get(v.control.name, v.control.value) for v in self.varied}
        try:
            if study_at(self._session.study, settings)[0] != study:
                return None
        except (ValueError, TypeError):
            return None
        for place, one in enumerate(self.varied):
            if (value := settings[one.control.name]) not in one.values:
                values = (*one.values, value)
                is_slider = isinstance(one.control, Slider)
                self.varied[place] = replace(
                    one, values=(*sorted(values),) if is_slider else values
                )
        return settings

    def _picture(
        self, task: Task, study: Study[Any], settings: dict[str, Any] | None, extra: Frame
    ) -> Any:
        """The controls' places, or else the root of a frame of its own."""
        if settings is not None:
            return [one.values.index(settings[one.control.name]) for one in self.varied]
        usual, cache = self._session.arrangement, dict(self._session.cache)
        arrangement = replace(usual, plots=tuple(task.plots) or usual.plots)
        alone = Session(study, arrangement, frozenset([TURNING]), cache)
        frame = encode(alone.scene)
        extra.parts |= frame.with_details()
        return frame.root


def _sheets(sheet: Examiner, following: list[int], shown: Session, frame: Frame) -> Any:
    """For one recorded frame: each task's sheet by its number, and the goals that it meets."""
    sheet.compute = partial(read_aside, shown.cache)
    sheet.remember(shown.reading())
    try:
        with shown.working():
            made = {index: _sheet(sheet, index, shown.study) for index in following}
    finally:
        sheet.compute = None
    keys = {index: frame.add(one) for index, one in made.items()}
    return keys, [index for index, one in made.items() if one["met"]]


def _sheet(sheet: Examiner, index: int, study: Study[Any]) -> dict[str, Any]:
    """All that the card may have to say of a task while this study is on show."""
    task, scope, asking = sheet.tasks[index], sheet.scope(index, study), sheet.asking(index, study)
    is_goal, is_met = isinstance(task, Reach), sheet.is_met(index, study)
    key, remark = None, sheet.coaching(index, study)
    try:
        key = None if is_goal else _key(sheet.key(index, scope))
    except UnknownError as error:
        remark = str(error)
    texts = {
        "question": filled(task.question, asking),
        "hint": filled(task.hint, asking),
        "explanation": filled(task.explanation, scope) if is_met or not is_goal else "",
        "answer": sheet.explained(index, sheet.start(index) if is_goal else study),
        "remark": remark,
    }
    return {
        **{name: prose(text) for name, text in texts.items()},
        "options": [prose(filled(text, asking)) for text in task._option_texts],
        "numbers": sheet.numbers_asked(index, scope),
        "met": prose(REACHED) if is_met else None,
        "key": key,
    }


def _key(key: Key) -> dict[str, Any]:
    def plain(values: list[float]) -> list[Any]:
        return [v if math.isfinite(v) else "-Infinity" if v < 0 else "Infinity" for v in values]

    table = key.table
    return {
        "marks": [[mark.is_right, prose(mark.text)] for mark in key.marks],
        "table": None if table is None else Packed("u8", table),
        "columns": 0 if table is None else table.shape[-1],
        "targets": [[plain(one.values), one.slacks] for one in key.targets],
    }
