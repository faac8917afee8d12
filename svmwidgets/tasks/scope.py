"""What the names of a task's expressions stand for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ..studies.base import Study
from ..studies.base.settings import values_of
from .language import UnknownError, parse
from .quantities import Reading, as_value


@dataclass(frozen=True)
class TaskScope:
    """`given` is as `drawn` leaves it. With no `study` that is all there is to know.

    `read` computes a study's exact frame, and only when a name needs it.
    """

    given: Mapping[str, Any]
    study: Study[Any] | None = None
    start: Study[Any] | None = None
    read: Callable[[Study[Any]], Reading] | None = None

    def value(self, name: str) -> Any:
        if name in self.given:
            given = self.given[name]
            return parse(given).value(self) if isinstance(given, str) else as_value(given[0])
        if self.study is None or self.read is None:
            raise UnknownError(f"{name} is not one of the task's given numbers")
        return self.read(self.study).value(name)

    def before(self) -> "TaskScope":
        return replace(self, study=self.start)

    def at(self, changes: Mapping[str, Any]) -> "TaskScope":
        if self.study is None:
            return self
        now = values_of(self.study)
        typed = {n: bool(v) if isinstance(now.get(n), bool) else v for n, v in changes.items()}
        return replace(self, study=self.study.with_settings(**typed))
