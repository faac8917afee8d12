"""Timing a job and its peer in turns, so that a busy moment slows both."""

import statistics
import time
from collections.abc import Callable


def race(name: str, ours: Callable[[], object], peer: Callable[[], object], turns: int) -> float:
    """Prints both medians, and returns our time as a multiple of the peer's."""
    times: tuple[list[float], list[float]] = [], []
    for _ in range(turns):
        for job, taken in zip((ours, peer), times, strict=True):
            began = time.perf_counter()
            job()
            taken.append(time.perf_counter() - began)
    return compared(name, *map(statistics.median, times))


def compared(name: str, our_seconds: float, peer_seconds: float) -> float:
    ratio = our_seconds / peer_seconds
    print(f"{name:48} {our_seconds * 1e3:9.1f} ms {peer_seconds * 1e3:9.1f} ms {ratio:7.2f} ×")
    return ratio
