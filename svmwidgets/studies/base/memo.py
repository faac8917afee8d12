"""What a study remembers from one frame to the next. It affects speed and never a result."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

from ...solver import Limits

T = TypeVar("T")

FRAME_SECONDS = 1.8


class Memo:
    """One remembered value for each name."""

    def __init__(self) -> None:
        self._slots: dict[str, tuple[object, Any]] = {}
        self.deadline = float("inf")
        self.listener: Callable[[float, str], None] | None = None

    def get(self, name: str, key: object, compute: Callable[[], T]) -> T:
        """The value from `compute`, which runs again only when `key` has changed."""
        slot = self._slots.get(name)
        if slot is None or slot[0] != key:
            slot = self._slots[name] = key, compute()
        value: T = slot[1]
        return value

    def last(self, name: str) -> Any:
        """The value last computed under `name`, for a warm start, or None."""
        return self._slots.get(name, (None, None))[1]

    def expire(self, name: str) -> None:
        """Make the next `get` compute again; `last` still gives the value."""
        self._slots[name] = object(), self.last(name)

    def copy(self) -> "Memo":
        twin = Memo()
        twin._slots = dict(self._slots)
        return twin

    def clear(self) -> None:
        self._slots.clear()

    def start_frame(self) -> None:
        self.deadline = time.monotonic() + FRAME_SECONDS

    def limits(self) -> Limits:
        """For the solver: stop when this frame's time is up."""
        return Limits(deadline=self.deadline)

    def progress(self, share: float, text: str) -> None:
        """Show a progress bar for a long job that the user asked for."""
        if self.listener:
            self.listener(share, text)

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return Memo, ()  # a study sent to another process starts afresh
