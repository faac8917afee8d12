"""A call into a user's own code, whose outcome is kept whatever it is."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

T = TypeVar("T")


class Errand(Generic[T]):
    """Work that cannot be paused, and may fail in any way. It ends with a `value` or `trouble`.

    It waits for one `ahead` of it, which had its place and has not ended. `runner` is the clock's.
    """

    is_over: bool

    def __init__(self, work: Callable[[], T], earlier: "Errand[Any] | None" = None) -> None:
        self._work, self.runner = work, cast(Any, None)
        is_running = earlier and earlier.runner and not earlier.is_over
        self.ahead: Errand[Any] | None = earlier if is_running else earlier and earlier.ahead
        self.value: T | None = None
        self.trouble, self.seconds, self.is_over = "", 0.0, False

    @classmethod
    def done(cls, work: Callable[[], T]) -> "Errand[T]":
        """Work of our own, in which anything but a refusal is a fault."""
        errand = cls(work)
        try:
            errand.value, errand.is_over = work(), True
        except (ValueError, ArithmeticError) as error:
            errand.give_up(str(error))
        return errand

    def run(self, seconds: Callable[[], float] = float) -> None:
        try:
            value = self._work()
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt):
                raise
            self.give_up(
                ": ".join(filter(None, [type(error).__name__, " ".join(str(error).split())]))
            )
        else:
            self.value, self.trouble, self.seconds = value, "", seconds()
            self.is_over = True

    def give_up(self, reason: str) -> None:
        self.trouble, self.is_over = reason, True
