"""A solve that can be paused at a deadline, and taken up again."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..arrays import Floats
from .problem import Limits, Problem, Solution, Stop
from .smo import Smo
from .work import advance


def solve(problem: Problem, limits: Limits, start: Floats | None = None) -> Solution:
    return Solving(problem, replace(limits, any_optimum=True), start).within(limits)


def solve_warm(problem: Problem, limits: Limits, start: Floats) -> Solution:
    """What `solve` gives with no start, sooner; or the best in reach, if the limits forbid that."""
    return Solving(problem, limits, start).within(limits)


class Solving:
    """Unless `limits.any_optimum`, an answer that may depend on `start` is solved for again."""

    def __init__(self, problem: Problem, limits: Limits, start: Floats | None) -> None:
        self._solver = Smo(problem, limits, start)
        self._is_on_trial = start is not None and not limits.any_optimum
        self._work: Iterator[object] = self._solver.run(checks_unique=self._is_on_trial)
        self._warm: Solution | None = None

    def within(self, limits: Limits) -> Solution:
        """Go on until `limits.deadline`. After Stop.TIME, another call goes on from there."""
        with np.errstate(all="ignore"):
            while advance(self._work, limits.deadline):
                solver, solution = self._solver, self._solver.solution()
                if solution.stop is Stop.STEPS:
                    return self._warm or solution
                if not self._is_on_trial or solver.is_unique:
                    return replace(solution, is_unique=solver.is_unique)
                self._warm = solution if solution.stop is Stop.OPTIMAL else None
                problem = replace(solver.problem, rows=solver.problem.rows.afresh())
                self._solver, self._is_on_trial = Smo(problem, solver.limits), False
                self._work = self._solver.run()
            return self._best_so_far(limits.is_final)

    def _best_so_far(self, is_final: bool) -> Solution:
        solver = self._solver
        optimum = solver.solution() if solver.stop is Stop.OPTIMAL else self._warm
        if optimum:
            return optimum if is_final else replace(optimum, stop=Stop.TIME)
        while is_final and not solver.knows_residual:
            advance(self._work, -math.inf)
        return solver.interim()
