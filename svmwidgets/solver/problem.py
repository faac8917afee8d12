"""What the solver is given, and what it gives back."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from ..arrays import Floats
from .rows import Rows


@dataclass(frozen=True)
class Problem:
    """The arrays hold floats, or all hold Decimals. `linear` (p) is of order 1."""

    rows: Rows
    linear: Floats
    lower: Floats
    upper: Floats
    convex: bool = True

    def feasible_near(self, guess: Floats) -> Floats:
        """`guess` moved into the box, with any excess of Σβ taken from free values first."""
        beta = np.minimum(np.maximum(guess, self.lower), self.upper)
        if not (excess := beta.sum()):
            return beta
        sign = 1 if excess > 0 else -1
        heavy = np.flatnonzero(sign * beta > 0)
        bounded = (beta[heavy] == self.lower[heavy]) | (beta[heavy] == self.upper[heavy])
        heavy = heavy[np.argsort(bounded, kind="stable")]
        sizes = np.abs(beta[heavy])
        still_owed = np.maximum(abs(excess) - (np.cumsum(sizes) - sizes), 0)
        beta[heavy] -= sign * np.minimum(sizes, still_owed)
        return beta


@dataclass(frozen=True)
class Limits:
    """When to stop. `deadline` is a reading of `time.monotonic`."""

    tolerance: float = 1e-6  # in units of f, whose margin is 1
    max_steps: int = 10_000_000  # about two minutes of pair steps, at 10 µs each
    deadline: float = float("inf")
    any_optimum: bool = False  # where only f matters, a start may decide among equal optima
    is_final: bool = False  # whether the deadline ends the work, or only pauses it
    starts_near: bool = False  # whether pair steps have had their turn, so Newton comes first


class Stop(Enum):
    RUNNING = auto()
    OPTIMAL = auto()
    UNBOUNDED = auto()
    ROUNDING = auto()  # the arithmetic cannot resolve the tolerance
    STEPS = auto()
    TIME = auto()


@dataclass(frozen=True)
class Solution:
    beta: Floats
    bias: float
    response: Floats  # Kβ
    violation: float  # of the optimality conditions, and no less than the rounding error
    steps: int
    stop: Stop
    terms: float = 0.0  # the size of the terms that add up to an entry of Kβ
    is_unique: bool = False  # whether it was shown to be the only optimum
