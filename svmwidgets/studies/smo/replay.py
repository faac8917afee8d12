"""A recording of the solver's steps, and the geometry of one pair step."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from ...advice import Advice
from ...arrays import Floats, Indices
from ...kernels import Kernel
from ...machines import BinaryFit, Step, svc_steps
from ...machines.remedies import LOWER_C, STANDARDISE
from ...parameters import Parameter
from ..base import Cloud
from ..base.model import as_result

STEP = Parameter("step", "how many steps the solver has taken", 0, 100, "integer", minimum=0)
MOST_STEPS = 2000
MOST_MULTIPLIERS = 2_500_000  # over all steps; each is kept with about 40 bytes


@dataclass(frozen=True, eq=False, repr=False)
class Replay:
    """`steps[0]` is the start, and `steps[position]` is on show.

    `dual` and `primal` have a value for each step. `cut` names the limit that ended the recording
    before the solver had finished, if one did.
    """

    steps: tuple[Step, ...]
    dual: Floats
    primal: Floats
    largest_multiplier: float
    cut: Literal["steps", "time"] | None
    position: int = 0

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    @property
    def step(self) -> Step:
        return self.steps[self.position]

    @property
    def fit(self) -> BinaryFit:
        """The machine after the step on show."""
        return self.step.fit

    @property
    def previous(self) -> BinaryFit:
        """The machine before the step on show."""
        return self.steps[max(self.position - 1, 0)].fit

    @property
    def moved(self) -> Indices:
        """The rows that the step on show worked on."""
        if self.step.pair:
            return np.array(self.step.pair)
        return np.flatnonzero(self.fit.coef != self.previous.coef)

    @property
    def newton_steps(self) -> list[int]:
        return [index for index, step in enumerate(self.steps) if index and not step.pair]

    @property
    def is_concave(self) -> bool:
        return self.steps[-1].fit.dual.concave

    def __repr__(self) -> str:
        return f"<Replay: step {self.position} of {self.last}, dual {self.fit.objective:.6g}>"


def record(
    cloud: Cloud, kernel: Kernel, C: float, weights: Floats | None = None
) -> Iterator["Recording"]:
    """Yields the one recording after each step that it adds."""
    recording, most = Recording(), min(MOST_STEPS, MOST_MULTIPLIERS // max(len(cloud), 1))
    for step in svc_steps(cloud.X, cloud.y, kernel, C, weights):
        if len(recording.steps) > most:
            recording.cut = "steps"
            return
        recording.add(replace(step, fit=as_result(step.fit, cloud.space)))
        yield recording
    recording.cut = None


class Recording:
    """A replay in the making, which counts as cut by time until it has ended."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.cut: Literal["steps", "time"] | None = "time"
        self._objectives: list[tuple[float, float]] = []
        self._largest = 0.0

    def add(self, step: Step) -> None:
        if not math.isfinite(step.fit.objective):
            raise ValueError(Advice("The dual overflows float64.", LOWER_C, STANDARDISE))
        self._objectives.append((step.fit.objective, upper_bound(step.fit)))
        self._largest = max(self._largest, float(step.fit.multipliers.max()))
        self.steps.append(step)

    def replay(self) -> Replay:
        dual, primal = np.array(self._objectives).T
        if not self.steps[-1].fit.dual.concave:
            primal[:] = math.nan  # without a feature space there is no primal problem
        return Replay(tuple(self.steps), dual, primal, self._largest, self.cut)


def upper_bound(fit: BinaryFit) -> float:
    """The primal at this f. A hard margin first scales f until every t·f ≥ 1, if it can."""
    if math.isfinite(fit.C):
        return fit.primal_objective
    least = float((fit.targets * fit.values).min())
    return fit.w_norm_squared / 2 / least / least if least > 0 else math.inf


@dataclass(frozen=True, eq=False)
class PairMove:
    """A pair step in the plane (λᵢ, λⱼ), with every other multiplier held.

    There the dual gains gradient·d − ½ dᵀ·hessian·d on a move d from `start`. `peak` is its top
    along `direction`, or None if the dual does not curve down that way.
    """

    rows: Indices
    start: Floats
    end: Floats
    direction: Floats
    peak: Floats | None
    gradient: Floats
    hessian: Floats

    @classmethod
    def of(cls, replay: Replay) -> Self:
        before, rows = replay.previous, replay.moved
        targets, gram = before.targets[rows], before.kernel(before.X[rows], before.X)
        direction, start = targets * [1, -1], before.multipliers[rows]
        hessian = np.outer(targets, targets) * gram[:, rows]
        curved = direction @ hessian @ direction > 1e-14 * np.abs(hessian).max()
        peak = start + replay.step.unclipped * direction if curved else None
        gradient = 1 - targets * (gram @ before.coef)
        return cls(rows, start, replay.fit.multipliers[rows], direction, peak, gradient, hessian)

    @property
    def is_clipped(self) -> bool:
        if self.peak is None:
            return True
        return bool(np.abs(self.peak - self.end).max() > 1e-9 * np.abs(self.peak).max())

    def gain(self, places: Floats) -> Floats:
        """What the dual would gain at each place, given on the last axis."""
        moves = places - self.start
        gains: Floats = moves @ self.gradient - ((moves @ self.hessian) * moves).sum(axis=-1) / 2
        return gains
