"""Frames run on one BLAS thread. On a busy shared server, more threads make them far slower."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_lock = threading.Lock()
_limit = ExitStack()
_users = 0


@cache
def _pools() -> ThreadpoolController:
    return ThreadpoolController()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit is the whole process's, so frames that overlap share it, and the last lifts it."""
    global _users
    try:
        with _lock:
            _users += 1
            if _users == 1:
                _limit.enter_context(_pools().limit(limits=1, user_api="blas"))
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limit.close()
