"""Trying each task as its panel will ask it, to find what only a computed picture can show."""

from collections.abc import Iterator
from dataclasses import replace

from ..scene import Scene
from ..tasks import Reach, Task
from ..tasks.language import Scope, UnknownError, parse
from ..tasks.text import expressions_in
from .examiner import Examiner
from .session import Session


def faults(session: Session, sheet: Examiner) -> Iterator[str]:
    for index, task in enumerate(sheet.tasks):
        with session.working():
            found = list(_faults(session, sheet, index, task))
        yield from (f"Task {index + 1}: {fault}." for fault in found)


def _faults(session: Session, sheet: Examiner, index: int, task: Task) -> Iterator[str]:
    start = sheet.start(index)
    yield from _unknown([task.question, task.hint, task._option_texts], sheet.asking(index, start))
    if isinstance(task, Reach):
        if sheet.is_met(index, start):
            yield "its goal is met before the student has done anything"
        if task.solution and not sheet.is_met(index, solved := sheet.end(index, start)):
            yield "its solution misses its goal"
        elif task.solution:
            yield from _unknown([task.explanation], sheet.scope(index, solved))
        return
    yield from _unknown([task.explanation], scope := sheet.scope(index, start))
    try:
        key = task._key(scope)
    except UnknownError as error:
        yield f"it cannot be marked, since {error}"
        return
    if key.table is not None and all(key.marks[place].is_right for place in {*key.table.flat}):
        yield "every answer is right"
    if task._pick:
        plots = tuple(task.plots) or session.arrangement.plots
        arrangement = replace(session.arrangement, plots=plots)
        if not _shows(task, Session(start, arrangement, frozenset(), dict(session.cache)).scene):
            yield f"no {task._pick} is on show to be clicked"


def _unknown(texts: list[object], scope: Scope) -> Iterator[str]:
    for text in dict.fromkeys(expressions_in(texts)):
        try:
            parse(text).value(scope)
        except UnknownError as error:
            yield f"[[{text}]] has no value, since {error}"


def _shows(task: Task, scene: Scene) -> bool:
    plots = (plot for name, plot in scene.plots.items() if name not in task.hide)
    parts = [part for plot in plots for part in getattr(plot, "layers", [plot])]
    kind, group = ("cells", "point") if task._pick == "cell" else ("link", task._pick)
    links = (getattr(part, kind, None) for part in parts)
    return any(one and one.group == group and getattr(one, "rows", ()) is not None for one in links)
