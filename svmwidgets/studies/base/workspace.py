"""What a session lends a study while it works: a cache and a clock.

Neither is part of the study. The cache changes speed only, and the clock can only cut work short,
which the picture then says. Outside a session nothing is remembered and time never runs out.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Protocol, TypeVar

from ...solver import Limits

Cache = dict[str, tuple[object, Any]]  # under each name, the last key and its value


class Clock:
    """One that stands still. A session has one that runs."""

    def limits(self) -> Limits:
        """For the solver: stop when this frame's time is up."""
        return Limits()

    def allowance(self, seconds: float) -> tuple[float, Callable[[], float]]:
        """The seconds granted to a job that asks for these, and how many it has spent so far."""
        return math.inf, lambda: 0.0

    def timed(self, job: Callable[[], Any]) -> tuple[Any, float]:
        """The job's result, and the seconds that it takes."""
        raise ValueError("Nothing can be timed outside a panel.")

    def report(self, share: float, text: str) -> None:
        """Show the progress of a long job that the user asked for."""


class _Solved(Protocol):
    @property
    def converged(self) -> bool: ...


T = TypeVar("T")
Solved = TypeVar("Solved", bound=_Solved)
_lent: ContextVar[tuple[Cache, Clock]] = ContextVar("workspace")


@contextmanager
def lending(cache: Cache, clock: Clock) -> Iterator[None]:
    token = _lent.set((cache, clock))
    try:
        yield
    finally:
        _lent.reset(token)


def clock() -> Clock:
    return _lent.get(({}, Clock()))[1]


def cached(name: str, key: object, compute: Callable[[], T]) -> T:
    """The value from `compute`, which need not run again until `key` has changed."""
    cache = _cache()
    slot = cache.get(name)
    if slot is None or slot[0] != key:
        slot = cache[name] = key, compute()
    value: T = slot[1]
    return value


def solved(name: str, key: object, solve: Callable[[Limits, Solved | None], Solved]) -> Solved:
    """A cached fit that starts from the last of its name, and goes on if time ran out on it."""
    earlier = _cache().get(name, (None, None))[1]
    fit = cached(name, key, lambda: solve(clock().limits(), earlier))
    if not fit.converged:
        _cache()[name] = object(), fit
    return fit


def _cache() -> Cache:
    lent = _lent.get(None)
    return lent[0] if lent else {}
