"""Plain SMO in which a student's function takes each pair step."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ...advice import Advice
from ...arrays import Floats
from ...machines.remedies import FEWER_POINTS, LOWER_C
from ...notation import counted, number, sym
from ..drawing.words import multiplier_name
from ..student import StudentCode, StudentError, several
from .replay import MOST_STEPS

MOST_POINTS = 500  # each step gets its own copy of the Gram matrix
TOLERANCE = 1e-4  # of f. Without Newton steps, each further digit costs as many steps again
ROUNDING = 1e-9  # of the pair's size: what a right step may miss a bound or Σλt = 0 by


@dataclass(eq=False)
class OwnRun:
    """`multipliers[k]` and `duals[k]` are those after k steps.

    `trouble` says why the run ended before the optimum, if it did. `departure` is the first step
    that was allowed, but was not the best on its line. `flat_steps` had η ≤ 0, and so were ours.
    """

    multipliers: list[Floats]
    duals: list[float] = field(default_factory=lambda: [0.0])
    trouble: str = "Time ran out before your run had finished."
    departure: str = ""
    flat_steps: int = 0

    @property
    def last(self) -> int:
        return len(self.duals) - 1


def run_with(
    step: StudentCode, gram: Floats | None, targets: Floats, bounds: Floats
) -> Iterator[OwnRun]:
    """Yields the one run after each step. `gram` is None if there are too many points for one."""
    run = OwnRun([np.zeros(len(targets))])
    yield run
    if gram is None:
        run.trouble = Advice(f"Your step runs on at most {MOST_POINTS} points.", FEWER_POINTS)
        return
    if bounds.min() < bounds.max():
        run.trouble = f"Your step knows one {sym.C}, so it cannot run with class weights."
        return
    lam, C = run.multipliers[0], float(bounds[0])
    while pair := _chosen_pair(gram, targets, lam, C, sums := gram @ (lam * targets)):
        if run.last == MOST_STEPS:
            cause = f"Your run had not finished after {counted(MOST_STEPS, 'step')}."
            run.trouble = Advice(cause, FEWER_POINTS, LOWER_C)
            return
        try:
            lam, gain = _stepped(run, step, pair, gram, targets, sums - targets, C)
        except StudentError as error:
            names = " and ".join(map(multiplier_name, pair))
            run.trouble = f"At step {run.last + 1:,}, on {names}, your function {error.predicate}."
            return
        run.multipliers.append(lam)
        run.duals.append(run.duals[-1] + gain)
        yield run
    run.trouble = ""


def _chosen_pair(
    gram: Floats, t: Floats, lam: Floats, C: float, sums: Floats
) -> tuple[int, int] | None:
    """As our solver chooses: the worst violator, and the partner with which it gains most."""
    may_rise, may_fall = np.where(t > 0, lam < C, lam > 0), np.where(t > 0, lam > 0, lam < C)
    pulls = t - sums
    i = int(np.where(may_rise, pulls, -np.inf).argmax())
    gaps = np.where(may_fall, pulls[i] - pulls, 0)
    if not may_rise.any() or gaps.max() <= TOLERANCE:
        return None
    curvatures = np.maximum(gram[i, i] + gram.diagonal() - 2 * gram[i], _flat(gram))
    return i, int((gaps / np.sqrt(curvatures)).argmax())


def _flat(gram: Floats) -> float:
    """An η this small is the rounding of 0."""
    return 1e-14 * float(np.abs(gram.diagonal()).max()) or 1e-300


def _stepped(
    run: OwnRun,
    step: StudentCode,
    pair: tuple[int, int],
    gram: Floats,
    t: Floats,
    errors: Floats,
    C: float,
) -> tuple[Floats, float]:
    """The next multipliers, and what the dual gains by them."""
    (i, j), rows, lam = pair, list(pair), run.multipliers[-1].copy()
    old, direction = lam[rows], t[rows] * [1, -1]
    slope, eta = errors[j] - errors[i], gram[i, i] + gram[j, j] - 2 * gram[i, j]
    is_flat, room = eta <= _flat(gram), np.where(direction > 0, C - old, old).min()
    length = room if is_flat else min(slope / eta, room)
    if not math.isfinite(length):
        raise StudentError("has no step to take, since the dual grows without limit")
    new = best = old + length * direction
    if is_flat:  # the lab promises that η > 0
        run.flat_steps += 1
    else:
        new = np.array(several(step(i, j, lam, t, gram, errors, C), ((), ())))
    size = max(old.max(), best.max())
    slack = ROUNDING * size + (1e-15 * C if math.isfinite(C) else 0)  # C + λⱼ − λᵢ rounds as C does
    _require_feasible(old, new, t[rows], C, slack)
    # A multiplier that rounding leaves a hair inside the box would count as free.
    new = np.where(new <= 1e-3 * slack, 0, np.where(new >= C - 1e-3 * slack, C, new))
    taken = float((new - old) @ direction) / 2
    gain = taken * (slope - taken * eta / 2)
    if np.abs(new - best).max() > 1e-3 * length + slack:
        told = f"gave {_pair_text(new)}, where the best on the line is {_pair_text(best)}"
        if gain <= 0:
            raise StudentError(f"did not raise the dual: it {told}")
        run.departure = run.departure or f"At step {run.last + 1:,} your function {told}."
    lam[rows] = new
    return lam, gain


def _require_feasible(old: Floats, new: Floats, t: Floats, C: float, slack: float) -> None:
    if new.min() < -slack or new.max() > C + slack:
        raise StudentError(f"gave {_pair_text(new)}, so {sym.λ} left the box [0, {number(C)}]")
    if abs(imbalance := float((new - old) @ t)) > slack:
        raise StudentError(
            f"gave {_pair_text(new)}, which makes Σ{sym.λ}{sym.t} = {number(imbalance, 3)}, not 0"
        )


def _pair_text(pair: Floats) -> str:
    return f"({number(pair[0])}, {number(pair[1])})"
