"""Fitting a machine for every pair of classes: on shared kernel values, and pausably."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..advice import Advice
from ..arrays import Floats, Indices, Labels
from ..kernels import Kernel
from ..solver import Limits, Problem, Stop, lockstep
from ..solver.rows import REUSED_ROWS
from ..solver.work import Work, advance
from . import remedies
from .binary import BinaryFit, classifier_box
from .dual import ConvergenceWarning, Dual, Gram, solve_dual
from .expansion import Expansion
from .inputs import Inputs
from .pairing import Pair, Pairing
from .sharing import Part, Whole, can_share
from .twins import sums_before

Machines = dict[Pair, BinaryFit]

_BATCH_MULTIPLIERS = 20_000  # solved in lockstep, whose arrays then stay in the processor's cache
_KEPT_APART = 1500  # points, past which all the machines' own kernel rows are too much to keep
_WAITING = ConvergenceWarning(
    Advice("The solver ran out of time before some pairs of classes.", remedies.FEWER_POINTS)
)


class _Likeness(Enum):
    """What a problem has in common with the one before."""

    NONE = auto()
    POINTS = auto()
    ALL_BUT_BOUNDS = auto()


class Request(NamedTuple):
    kernel: Kernel
    X: Floats
    codes: Indices
    classes: Labels
    C: float
    bounds: Floats
    inputs: Inputs


class Tournament:
    """What the next fit can use of this one: the pairing, the kernel's values, and paused work."""

    def __init__(self, pairing: Pairing, whole: Whole | None, terms: object) -> None:
        self.pairing, self._whole, self._terms = pairing, whole, terms
        # Apart from its state, so that no cycle of references keeps dropped work in memory.
        self._paused: tuple[_Fitting, Iterator[None]] | None = None

    @classmethod
    def after(
        cls,
        earlier: "Tournament | None",
        starts: Machines,
        request: Request,
        limits: Limits,
        lent: Whole | None,
    ) -> "Tournament":
        """`starts` are the machines of `earlier`, and `lent` holds the kernel's values on X."""
        kernel, X, codes = request[:3]
        is_convex, terms = bool(kernel.theorem.holds), (kernel, limits.tolerance)
        pairing, whole, likeness = None, None, _Likeness.NONE
        if earlier and earlier.pairing.serves(X, codes, is_convex):
            if earlier._paused and earlier._paused[0].is_at(request, limits):
                return earlier
            pairing, likeness = earlier.pairing, _Likeness.POINTS
            if is_convex and earlier._terms == terms:
                whole, likeness = earlier._whole, _Likeness.ALL_BUT_BOUNDS
        pairing = pairing or Pairing(X, codes, is_convex)
        own = pairing.leaders
        if lent and not whole:
            whole = lent.subset(own)
        elif not whole and can_share(kernel, len(own)) and _is_worth_sharing(request, len(own)):
            whole = Whole(kernel, X[own], codes[own])
        tournament = cls(pairing, whole, terms)
        fitting = _Fitting(request, pairing, whole, dict(starts), likeness, limits)
        tournament._paused = fitting, fitting.run()
        return tournament

    def advance(self, limits: Limits) -> Machines:
        assert self._paused
        (fitting, work), self._paused = self._paused, None  # an interrupt leaves nothing half done
        fitting.limits = limits
        with np.errstate(all="ignore"):
            is_done = advance(work, math.inf if limits.is_final else limits.deadline)
        if not is_done and fitting.is_unfinished:
            self._paused = fitting, work
        elif len(self.pairing.leaders) > REUSED_ROWS:
            self._whole = None
        return fitting.so_far()

    def known(self, kernel: Kernel, rows: Indices, points: slice) -> Floats | None:
        """The kernel's values between these training points, if they are kept."""
        if not self._whole or kernel != self._whole.fitting_kernel:
            return None
        groups = self.pairing.groups
        return self._whole.between(groups[rows], groups[points])


def _is_worth_sharing(request: Request, points: int) -> bool:
    """A few machines gain little, and neither do large ones whose values cannot be kept."""
    count = len(request.classes)
    are_small = points <= REUSED_ROWS or 2 * points <= count * lockstep.MOST_MULTIPLIERS
    return are_small and math.comb(count, 2) >= lockstep.FEWEST_PROBLEMS


@dataclass
class _Entry:
    """One machine's problem, as the solver sees it."""

    pair: Pair
    gram: Gram
    problem: Problem
    guess: Floats | None
    is_near: bool = False
    steps: int = 0


@dataclass
class _Fitting:
    request: Request
    pairing: Pairing
    whole: Whole | None
    starts: Machines
    likeness: _Likeness
    limits: Limits

    def __post_init__(self) -> None:
        self._machines: Machines = {}
        self._left = len(self.pairing.rows)

    @property
    def is_unfinished(self) -> bool:
        return self._left > 0

    def is_at(self, request: Request, limits: Limits) -> bool:
        """Given that the points and their codes are the same."""
        own = self.request
        asked = replace(limits, deadline=self.limits.deadline, is_final=self.limits.is_final)
        return (
            (asked, request.kernel, request.C) == (self.limits, own.kernel, own.C)
            and np.array_equal(request.bounds, own.bounds)
            and np.array_equal(request.classes, own.classes)
        )

    def so_far(self) -> Machines:
        for pair in self.pairing.rows.keys() - self._machines.keys():
            self._machines[pair] = self._stand_in(pair)
        return {pair: self._machines[pair] for pair in self.pairing.rows}

    def run(self) -> Work[None]:
        pairs = []
        for pair in self.pairing.rows:
            if self._carries_over(pair):
                start = self.starts.pop(pair)
                self._machines[pair] = self._machine(pair, replace(start.dual, steps=0), start.gram)
                self._left -= 1
                yield
            else:
                pairs.append(pair)
        if self.whole and pairs:
            yield from self.whole.prepare()
        widest = max(map(len, self.pairing.rows.values()))
        at_once = max(1, _BATCH_MULTIPLIERS // widest) if self.whole else 1
        for first in range(0, len(pairs), at_once):
            batch = []
            for pair in pairs[first : first + at_once]:
                batch.append(self._entry(pair))
                yield
            yield from self._approach(batch)
            while batch:
                yield from self._solve(batch.pop(0))

    def _carries_over(self, pair: Pair) -> bool:
        if self.likeness is not _Likeness.ALL_BUT_BOUNDS:
            return False
        start, bounds = self.starts[pair], self.request.bounds[self.pairing.rows[pair]]
        return (start.dual.is_unique or self.limits.any_optimum) and start.is_unmoved_by(bounds)

    def _entry(self, pair: Pair) -> _Entry:
        kernel, match, start = self.request.kernel, self.pairing.match(pair), self.starts.get(pair)
        bounds = self.request.bounds[self.pairing.rows[pair]]
        guess = start.coef_for(match.X, bounds, self.request.C) if start else None
        if match.twins:
            bounds = match.twins.merged(bounds)
            guess = None if guess is None else match.twins.merged(guess)
        if self.whole:
            gram = self.whole.part(match.own, match.own_X)
        else:
            gram = (start and start.gram_for(kernel, match.own_X)) or Gram(kernel, match.own_X)
        if guess is None and isinstance(gram, Part):
            guess = np.zeros(len(bounds))  # a start has the solver check for other optima
        box = classifier_box(match.own_targets, bounds)
        return _Entry(pair, gram, Problem(gram.rows, match.own_targets, *box, gram.convex), guess)

    def _approach(self, batch: list[_Entry]) -> Work[None]:
        batch = [e for e in batch if isinstance(e.gram, Part) and lockstep.suits(e.problem)]
        parts = [entry.gram for entry in batch if isinstance(entry.gram, Part)]
        has_steps = self.limits.max_steps > 2 * lockstep.MOST_MULTIPLIERS
        if not (self.whole and has_steps and len(batch) >= lockstep.FEWEST_PROBLEMS):
            return
        width = max(len(part.X) for part in parts)
        reader = self.whole.reader(parts, width)
        work = lockstep.approach(
            [e.problem for e in batch], [e.guess for e in batch], reader, width
        )
        while not (self.limits.is_final and time.monotonic() > self.limits.deadline):
            try:
                yield next(work)
            except StopIteration as end:
                for entry, (guess, steps) in zip(batch, end.value, strict=True):
                    entry.guess, entry.is_near, entry.steps = guess, True, steps
                return

    def _solve(self, entry: _Entry) -> Work[None]:
        pair, gram, problem = entry.pair, entry.gram, entry.problem
        match, is_running = self.pairing.match(pair), True
        while is_running:
            steps = self.limits.max_steps - entry.steps
            limits = replace(self.limits, max_steps=steps, starts_near=entry.is_near)
            # A hard pair may take up to half of the time that is left, but not starve the rest.
            if limits.is_final and self._left > 1:
                limits = replace(limits, deadline=(time.monotonic() + limits.deadline) / 2)
            box = problem.lower, problem.upper
            dual = solve_dual(gram, problem.linear, box, limits, entry.guess)
            dual, rows = replace(dual, steps=dual.steps + entry.steps), self.pairing.rows[pair]
            if match.twins:
                dual = match.twins.dealt(dual, self.request.bounds[rows], self._bounds_before[rows])
            is_kept = not self.whole and len(self.pairing.leaders) <= _KEPT_APART
            self._machines[pair] = self._machine(pair, dual, gram if is_kept else None)
            is_running = gram.paused is not None
            self._left -= not is_running
            self.starts.pop(pair, None)
            yield

    @cached_property
    def _bounds_before(self) -> Floats:
        return sums_before(self.pairing.groups, self.request.bounds)

    def _machine(self, pair: Pair, dual: Dual, gram: Gram | None = None) -> BinaryFit:
        kernel, _, _, classes, C, bounds, inputs = self.request
        match, bounds, labels = (
            self.pairing.match(pair),
            bounds[self.pairing.rows[pair]],
            classes[list(pair)],
        )
        return BinaryFit(
            kernel, match.X, dual, C, bounds, labels, match.targets, gram=gram, inputs=inputs
        )

    def _stand_in(self, pair: Pair) -> BinaryFit:
        """Until a pair's turn comes: its earlier machine, or that one's function, or f = 0."""
        start, X, size = self.starts.get(pair), self.pairing.X, len(self.pairing.rows[pair])
        function = Expansion(self.request.kernel, X[:0], np.zeros(0), 0.0)
        if start and start.X.shape[1] == X.shape[1]:
            function = start.dual.function
            if self.likeness is _Likeness.NONE:
                function = replace(function, rows=None)
            if len(start.X) == size:
                dual = replace(start.dual, function=function, stop=Stop.TIME, cautions=(_WAITING,))
                return replace(start, dual=dual, gram=None)
        zeros = np.zeros(size)  # β = 0 breaks optimality by the margin's width, 2
        return self._machine(
            pair, Dual(function, zeros, zeros, 0.0, 0.0, 2.0, 0, Stop.TIME, True, (_WAITING,))
        )
