"""`panel.tasks`: a student's progress, as Python reads and drives it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

import numpy as np

from ..notation import suggestion
from ..notation.prose import plain
from ..session.progress import Record
from ..session.rehearsal import faults
from ..session.session import Session
from ..session.worksheet import Worksheet
from ..studies.base.events import OnTask

Changing = Callable[[], AbstractContextManager[None]]


class TaskProgress:
    """One of `panel.tasks`. `task` is the task itself."""

    def __init__(self, session: Session, sheet: Worksheet, index: int, changing: Changing) -> None:
        self._session, self._sheet, self._index, self._changing = session, sheet, index, changing
        self.task = sheet.tasks[index]

    @property
    def done(self) -> bool:
        """Whether it is finished. It stays so."""
        return self._record.done

    @property
    def correct(self) -> bool:
        """As `done`, but false after a wrong prediction."""
        return self._record.correct

    @property
    def answers(self) -> list[str]:
        """Each attempt, as text."""
        return list(map(plain, self._record.answers))

    @property
    def feedback(self) -> str:
        """What the last attempt was told."""
        return plain(self._record.feedback)

    def show(self) -> None:
        """Go to this task, at its start."""
        with self._changing():
            self._session.handle([OnTask("go", self._index, self._index)])

    def answer(self, answer: Any) -> bool:
        """Give a number, an option's text, or what is clicked, counted from 1. True if right."""
        with self._changing():
            value = self._as_from_the_card(answer)
            if not self._sheet.records[self._index].done:
                self._session.answer(self._index, value)
        return self.correct

    def reveal(self) -> str:
        """Show the answer and its explanation, and return them."""
        with self._changing():
            going = [OnTask("go", 0, self._index)] * (self._sheet.current != self._index)
            self._session.handle([*going, OnTask("reveal", self._index)])
        return plain(self._record.explanation)

    @property
    def _record(self) -> Record:
        return self._settled().records[self._index]

    def _settled(self) -> Worksheet:
        """Once the frame is exact, since that may meet a goal."""
        if self._session.is_interim:
            with self._changing():
                self._session.finish()
        return self._sheet

    def _as_from_the_card(self, answer: Any) -> Any:
        if options := self.task._option_texts:
            if not isinstance(answer, str) or answer not in options:
                raise ValueError(f"{answer!r} is not an option. {suggestion(answer, options)}")
            return options.index(answer)
        if isinstance(answer, str):
            return answer
        numbers = np.ravel(answer).tolist()
        return [n - 1 for n in numbers] if self.task._pick else "; ".join(map(repr, numbers))

    def __repr__(self) -> str:
        record = self._sheet.records[self._index]
        return f"<{type(self.task).__name__}, {record.status}: {plain(self.task.question)}>"


class TaskList(tuple[TaskProgress, ...]):
    """`panel.tasks`, with a `TaskProgress` for each task."""

    @classmethod
    def of(cls, session: Session, changing: Changing) -> "TaskList":
        if not (sheet := session.worksheet):
            return cls()
        return cls(TaskProgress(session, sheet, at, changing) for at in range(len(sheet.tasks)))

    def check(self) -> None:
        """For authors: try each task, and raise a ValueError that lists any that cannot work."""
        if self:
            with self[0]._changing():
                found = list(faults(self[0]._session, self[0]._sheet))
            if found:
                raise ValueError("\n".join(found))

    def summary(self) -> str:
        """The questions, the answers and what is done, as text."""
        return self[0]._settled().summary() if self else ""
