"""Frames run on one BLAS thread. On a busy shared server, more threads make them far slower."""

import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

_HAS_THREADS = sys.platform != "emscripten"
_owner = threading.RLock()


@cache
def _pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Only the thread that set a limit can lift it, so a frame that overlaps another sets none."""
    with ExitStack() as held:
        if _HAS_THREADS and _owner.acquire(blocking=False):
            held.callback(_owner.release)
            held.enter_context(_pools().limit(limits=1, user_api="blas"))
        yield
