"""The clock that a session lends its study."""

import time
from collections.abc import Callable
from typing import Any

from ..solver import Limits
from ..studies.base.workspace import Clock

FRAME_SECONDS = 1.8
_SHORTEST_SECONDS = 0.04  # a browser's clock ticks as slowly as once a millisecond


class FrameClock(Clock):
    """`listener` hears of the progress of long jobs."""

    def __init__(self) -> None:
        self.listener: Callable[[float, str], None] | None = None
        self._deadline = float("inf")

    def start_frame(self) -> None:
        self._deadline = time.monotonic() + FRAME_SECONDS

    def limits(self) -> Limits:
        return Limits(deadline=self._deadline)

    def allowance(self, seconds: float) -> tuple[float, Callable[[], float]]:
        wall, processor = time.monotonic(), time.process_time()
        # A busy machine inflates the first clock, and BLAS threads the second.
        return seconds, lambda: min(time.monotonic() - wall, time.process_time() - processor)

    def timed(self, job: Callable[[], Any]) -> tuple[Any, float]:
        """A short job is repeated, and its mean time given."""
        began, runs = time.perf_counter(), 0
        while True:
            result, runs = job(), runs + 1
            if (elapsed := time.perf_counter() - began) >= _SHORTEST_SECONDS:
                return result, elapsed / runs
            del result  # or the next run would need room for two

    def report(self, share: float, text: str) -> None:
        if self.listener:
            self.listener(share, text)
