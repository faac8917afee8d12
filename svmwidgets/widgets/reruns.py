"""Progress outlasts a new run of its cell, which Shift+Enter or Run All brings all too easily."""

import threading
from typing import Any

from IPython.core.getipython import get_ipython

from ..session.progress import Record
from ..session.session import Session
from ..studies.base.events import OnTask
from . import marimo_runtime

# By cell, seed and task: the records of the panel that last asked it, and its place among them.
Asked = dict[tuple[str, str, str], tuple[list[Record], int]]
_in_kernel: Asked = {}
_reader = threading.local()  # `marimo run` serves all its readers from one process, a thread each


def _running_cell() -> tuple[str | None, Asked]:
    if cell := marimo_runtime.running_cell():
        return cell, vars(_reader).setdefault("asked", {})
    request: Any = getattr(get_ipython(), "parent_header", None) or {}
    return request.get("metadata", {}).get("cellId"), _in_kernel


def resume(session: Session) -> None:
    """At the first task that is not done. One that its author has changed begins afresh."""
    (cell, asked), sheet = _running_cell(), session.worksheet
    if not cell or not sheet:
        return
    for index, (key, task) in enumerate(zip(sheet.keys, sheet.tasks, strict=True)):
        if earlier := asked.get(name := (str(cell), key, repr(task))):
            sheet.records[index] = earlier[0][earlier[1]]
        asked[name] = sheet.records, index
    if any(record != Record() for record in sheet.records):
        waiting = (index for index, record in enumerate(sheet.records) if not record.done)
        session.handle([OnTask("go", 0, next(waiting, 0))], hurried=True)
