"""Progress outlasts a new run of its cell, which Shift+Enter or Run All brings all too easily."""

from typing import Any

from IPython.core.getipython import get_ipython

from ..session.progress import Record
from ..session.session import Session
from ..studies.base.events import OnTask

# By cell, seed and task: the records of the panel that last asked it, and its place among them.
_asked: dict[tuple[str, str, str], tuple[list[Record], int]] = {}


def resume(session: Session) -> None:
    """At the first task that is not done. One that its author has changed begins afresh."""
    request: Any = getattr(get_ipython(), "parent_header", None) or {}
    cell, sheet = request.get("metadata", {}).get("cellId"), session.worksheet
    if not cell or not sheet:
        return
    for index, (key, task) in enumerate(zip(sheet.keys, sheet.tasks, strict=True)):
        if earlier := _asked.get(name := (str(cell), key, repr(task))):
            sheet.records[index] = earlier[0][earlier[1]]
        _asked[name] = sheet.records, index
    if any(record != Record() for record in sheet.records):
        waiting = (index for index, record in enumerate(sheet.records) if not record.done)
        session.handle([OnTask("go", 0, next(waiting, 0))], hurried=True)
