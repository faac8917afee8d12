"""Running a user's own model beside the panel, which cannot pause it and must not wait for it."""

import contextvars
import math
import sys
import threading
import time
from typing import Any

from ..studies.base.errand import Errand

PATIENCE = 20.0  # seconds, after which a model's plot says that it gave no answer


def wait_for(errand: Errand[Any], deadline: float) -> None:
    """Until it is over, or until this reading of `time.monotonic`.

    It starts once the one ahead of it is over, so a drag leaves no pile of fits behind.
    """
    if errand.ahead:
        wait_for(errand.ahead, deadline)
        if not errand.ahead.is_over:
            return
        errand.ahead = None
    if errand.is_over:
        return
    if sys.platform == "emscripten":  # Pyodide has no threads, so there the panel does wait
        began = time.monotonic()
        errand.run(lambda: time.monotonic() - began)
        return
    if errand.runner is None:
        errand.runner = _Runner(errand)
        errand.runner.start()
    last_moment = errand.runner.began + PATIENCE
    errand.runner.join(max(min(deadline, last_moment) - time.monotonic(), 0))
    if not errand.is_over and time.monotonic() >= last_moment:
        errand.give_up(f"It is too slow: there was no answer in {math.ceil(PATIENCE)} s.")


class _Runner(threading.Thread):
    """A daemon, since a model that never returns must not keep Python from ending."""

    def __init__(self, errand: Errand[Any]) -> None:
        super().__init__(daemon=True)
        self.errand, self.began = errand, time.monotonic()
        self._context = contextvars.copy_context()  # which holds the notation

    def run(self) -> None:
        self._context.run(self.errand.run, lambda: time.monotonic() - self.began)
