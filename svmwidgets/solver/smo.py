"""Sequential minimal optimisation, with Newton steps on the free multipliers."""

import math
from collections.abc import Generator
from typing import Any

import numpy as np

from ..arrays import Floats, Indices, Mask
from .active_set import Subproblem
from .arithmetic import largest, scalar
from .bordered import bordered, is_definite
from .newton import newton_move
from .precision import Precision
from .problem import Limits, Problem, Solution, Stop
from .work import Work

# The rising index, the falling index, and the step before the box clipped it.
PairStep = tuple[int, int, float]
NewtonStep = tuple[()]

_SMALL = 100  # multipliers, up to which the solver stays close to the SMO that lessons replay
_NEAR = 1.5  # violation, below which the multipliers that matter are few enough to take along
# Free multipliers from which solving beats inverting; an inverse that also releases is worth more.
_BLOCKS_FROM = {False: 64, True: 400}
_MAX_NEWTON = 2000  # free multipliers in one Newton step, whose matrices take 32 MB each
_MAX_EAGER = 250  # bounded multipliers that it takes along
_MAX_CHECKED = 5000  # free multipliers in the test of uniqueness, whose two matrices take 400 MB
_HOPELESS = 0.01  # rounding error in f at which a hard margin can no longer be told from none
_RUNAWAY = 10**4  # growth in one Newton step that suggests a direction with no summit
_HEADWAY = 0.9  # share of the violation, below which a Newton step earns another at once
_EXACT = 1e5  # times below the aim, at which a violation needs no polishing step
_STEEPNESS_ENTRIES = 1_000_000  # 8 MB
_PATIENCE = 12  # fresh residuals that may fail to confirm the optimum, or rounding could loop
# Past this many multipliers, one so often lies within the aim of the margin by chance that starting
# again each time slows a sweep by a quarter. The test then looks only for much closer ties.
_CROWDED = 1000


class Smo:
    """The solver's state. `run` moves it, and yields after every step."""

    def __init__(self, problem: Problem, limits: Limits, start: Floats | None = None) -> None:
        self.problem, self.limits = problem, limits
        linear = problem.linear
        self.beta = linear * 0 if start is None else problem.feasible_near(start)
        self.steps = 0
        self.stop = Stop.RUNNING
        self.is_unique = False  # until `run` has shown it
        self._precision = Precision(problem, limits.tolerance)
        self._zero = scalar(0, linear)
        self._infinity = scalar(np.inf, linear)
        self._has_open_box = max(problem.upper.max(), -problem.lower.min()) == self._infinity
        self._half_diagonal = problem.rows.diagonal / 2
        self._burst = 8 if len(linear) <= _SMALL else 12  # pair steps between looks at the rest
        self._few_pins = start is None
        self._releases = problem.convex and len(linear) > _SMALL and not linear.dtype.hasobject
        self._steepness: dict[int, Floats] = {}
        # Added to the residual, these hide the multipliers that cannot rise, or cannot fall.
        self._no_rise, self._no_fall = linear * 0, linear * 0
        self._mark_bounds(np.arange(len(linear)))
        self.residual = linear.copy()
        # Kβ as it was last added up, and the length of all the steps since.
        self._summed, self._travel = linear * 0, self._zero
        self.knows_residual = start is None

    def run(
        self, checks_unique: bool = False
    ) -> Generator[PairStep | NewtonStep | None, None, None]:
        """Yields each step, and None wherever else it can be paused."""
        if not self.knows_residual:
            yield from self._recompute_residual()
            self.knows_residual = True
            if self._best_multiple() * 1000 < 1:  # made for quite another K
                yield from self._scale(self._zero)
        self.stop = yield from self._descend()
        if checks_unique and self.stop is Stop.OPTIMAL:
            self.is_unique = yield from self._has_one_optimum()

    def _descend(self) -> Generator[PairStep | NewtonStep | None, None, Stop]:
        aim, doubts, violation = self._aim(), 0, self.violation()
        credit = math.inf if self.beta.dtype.hasobject or self.limits.starts_near else 0.0
        polished = self._releases and violation * _EXACT <= aim
        while self.steps < self.limits.max_steps:
            free, settled, stepped = self._free(), violation <= aim, False
            # A step on only some of the free multipliers polishes nothing.
            polished = polished or (settled and len(free) > _MAX_NEWTON)
            due = not polished if settled else credit >= self._newton_cost(len(free))
            if due:
                credit, polished = 0.0, settled
                reach = self._has_open_box and largest(np.abs(self.beta))
                releasing = self._releases and aim < violation < _NEAR
                if stepped := (yield from self._newton_step(free, aim if releasing else None)):
                    if reach and largest(np.abs(self.beta)) > _RUNAWAY * reach:
                        credit = math.inf  # pair steps would now only chase rounding error
                    before, violation = violation, self.violation()
                    yield ()
            if due or settled or self.steps % 64 < self._burst:  # the aim costs a pass over β
                aim = self._aim()
                if self._has_open_box and self._precision.rounding(self.beta) > _HOPELESS:
                    return Stop.UNBOUNDED
            polished = polished or (stepped and self._releases and violation * _EXACT <= aim)
            if stepped and releasing and aim < violation < min(before * _HEADWAY, _NEAR / 3):
                credit = math.inf  # pair steps would free multipliers for the next step to pin
            elif not (due or settled) or violation > aim:
                credit += yield from self._pair_steps(aim)
                if self.stop is Stop.UNBOUNDED:
                    return self.stop
                polished, violation = polished and self.steps % 64 > self._burst, self.violation()
            elif polished:
                # Drift below a hundredth of the aim cannot have faked the optimum.
                if self._precision.drift(self._travel) * 100 < aim or doubts > _PATIENCE:
                    break
                doubts += 1
                yield from self._recompute_residual()
                violation = self.violation()
        else:
            if 0 < (multiple := self._best_multiple()) * 2 < 1:  # still worse than β = 0
                yield from self._scale(multiple)
            return Stop.STEPS
        self._aim_reached = aim
        yield from self._snap_to_bounds(aim)
        if not len(self._free()):  # w₀ then rests on digits of Kβ that the residual rounds away
            yield from self._recompute_residual()
        doubt = max(self.violation(), self._precision.rounding(self.beta))
        return Stop.OPTIMAL if doubt <= self._precision.tolerance else Stop.ROUNDING

    def violation(self) -> Any:
        """By how much the worst pair breaks the optimality conditions."""
        falling = self.residual + self._no_fall
        return largest(self.residual + self._no_rise) - falling[falling.argmin()]

    def solution(self) -> Solution:
        """The current state, whether or not the run has ended."""
        response = self.problem.linear - self.residual if self._travel else self._summed
        return self._solution(self.beta.copy(), response, self.stop)

    def interim(self) -> Solution:
        """The best that is quick to give while paused. Without the residual, Kβ is only a guess."""
        if self.knows_residual:
            multiple = self._best_multiple()
            factor = multiple if 0 < multiple * 2 < 1 else 1  # or it is worse than β = 0
            response = self.problem.linear - self.residual
            return self._solution(self.beta * factor, response * factor, Stop.TIME)
        linear, free = self.problem.linear, self._free()
        probes = np.random.default_rng(0).permutation(free if len(free) else len(linear))
        sums = self.problem.rows.block(probes) @ self.beta
        residuals = linear[probes[: len(sums)]] - sums
        bias, terms = residuals.sum() / len(sums), self._precision.terms(self.beta)
        violation = max(float(np.ptp(residuals)), 1.0)
        return Solution(self.beta.copy(), bias, linear - bias, violation, 0, Stop.TIME, terms)

    def _solution(self, beta: Floats, response: Floats, stop: Stop) -> Solution:
        rises, falls = beta < self.problem.upper, beta > self.problem.lower
        residual = self.problem.linear - response
        if len(free := (rises & falls).nonzero()[0]):
            bias = residual[free].sum() / len(free)
        else:
            bias = self._interval_midpoint(response, rises, falls)
        highest = residual[rises].max(initial=-self._infinity)
        gap = highest - residual[falls].min(initial=self._infinity)
        violation, terms = (
            float(max(gap, self._precision.rounding(beta))),
            self._precision.terms(beta),
        )
        return Solution(beta, bias, response, violation, self.steps, stop, terms)

    def _has_one_optimum(self) -> Work[bool]:
        """Whether every path must end with the same multipliers free, and so at the same β.

        No bounded one may be within the aim of coming loose. Nor may a free one reach its bound, d
        away, at a cost in violation below the aim: K − diag(aim / d) must be positive on Σβ = 0.
        """
        free, aim = self._free(), self._aim_reached
        if len(self.beta) > _CROWDED:
            aim = max(aim / 100, 2 * self._precision.rounding(self.beta))
        bias = self.residual[free].sum() / len(free) if len(free) else self.solution().bias
        if np.count_nonzero(np.abs(self.residual - bias) <= aim) > len(free):
            return False
        if not 2 <= len(free) <= _MAX_CHECKED:
            return len(free) < 2
        shift = -aim / self._rooms(free)
        system = yield from bordered((yield from self.problem.rows.square(free)), shift)
        return (yield from is_definite(system))

    def _pair_steps(self, aim: Any) -> Generator[PairStep, None, float]:
        """A burst of steps. Returns the credit they earn towards a Newton step."""
        beta, residual, no_rise, no_fall = self.beta, self.residual, self._no_rise, self._no_fall
        lower, upper, row = self.problem.lower, self.problem.upper, self.problem.rows.row
        zero, infinity = self._zero, self._infinity
        snap = 1 - 4 * self._precision.eps  # a step within rounding of its room lands on the bound
        credit, sorting = 0.0, 0.0 if self._releases else 0.2
        for _ in range(min(self._burst, self.limits.max_steps - self.steps)):
            i = int((residual + no_rise).argmax())
            row_i = row(i)
            # Second-order selection: the partner whose step gains most, gap² / curvature.
            gaps = residual[i, ...] - residual  # an array of no dimensions is quicker than a number
            gaps -= no_fall
            steepness = self._steepness.get(i)
            if steepness is None:
                steepness = self._new_steepness(i, row_i)
            j = int((gaps * steepness).argmax())
            if (gap := gaps.item(j)) <= aim:
                j = int(gaps.argmax())
                if (gap := gaps.item(j)) <= aim:
                    break
            # Python's own numbers are several times as quick as NumPy's scalars.
            old_i, old_j, slope = beta.item(i), beta.item(j), steepness.item(j)
            wanted = gap * slope * slope / 2
            top, bottom = upper.item(i), lower.item(j)
            room_i, room_j = top - old_i, old_j - bottom
            step = min(wanted, room_i, room_j)
            if step == infinity:
                self.stop = Stop.UNBOUNDED
                break
            change = row_i - row(j)
            change *= step
            residual -= change
            full_i, full_j = step >= room_i * snap, step >= room_j * snap
            beta[i] = top if full_i else old_i + step
            beta[j] = bottom if full_j else old_j - step
            no_rise[i], no_fall[i] = -infinity if full_i else zero, zero
            no_rise[j], no_fall[j] = zero, infinity if full_j else zero
            # Steps that reach a bound are sorting the points out, which Newton does no better.
            credit += sorting if full_i or full_j else 1.0
            self._travel += step
            self.steps += 1
            yield i, j, wanted
        return credit

    def _new_steepness(self, i: int, row: Floats) -> Floats:
        """1 / √(half the curvature) of the objective along each pair that includes i."""
        halves = self._half_diagonal - row
        halves += self._half_diagonal[i, ...]
        np.maximum(halves, self._precision.flat[i, ...], out=halves)
        steepness: Floats = np.reciprocal(np.sqrt(halves, out=halves), out=halves)
        if len(self._steepness) * len(row) < _STEEPNESS_ENTRIES:
            self._steepness[i] = steepness
        return steepness

    def _newton_cost(self, free: int) -> float:
        """In pair steps, from microseconds: overhead, reading rows, swaps, and inverting K."""
        size = len(self.beta)
        if self.beta.dtype.hasobject:
            return 1 + free**3 / (8 * size)
        pair_step, reading = 17 + size / 140, 90 + free * size / 1500
        if self._releases:
            return (reading + 140 + 7.5 * free + free**2 / 120 + free**3 / 20_000) / pair_step
        return (reading + free**2 / 60 + free**3 / 9000) / pair_step

    def _newton_step(self, free: Indices, aim: Any | None) -> Work[bool]:
        """With an `aim`, it also releases bounded multipliers that violate by more than that."""
        if len(free) > _MAX_NEWTON:
            free = np.sort(np.random.default_rng(self.steps).permutation(free)[:_MAX_NEWTON])
        if len(free) < 2:
            return False
        # Few pins last time suggest a well-conditioned K, where whole blocks can move at once.
        in_blocks = self._few_pins and len(free) >= _BLOCKS_FROM[aim is not None]
        # Only a few are taken along, since the cost grows with the cube of the system's size.
        if in_blocks:
            eager = self._most_eager(free, 4 + len(free) // 20, self._precision.tolerance)
            free, aim = np.concatenate([free, eager]), None
        elif aim is not None:
            free = np.concatenate(
                [
                    free,
                    self._most_eager(
                        free, min(55 + len(free) // 3, _MAX_EAGER), -self.violation() / 2
                    ),
                ]
            )
        problem, beta = self.problem, self.beta[free]
        lower, upper = problem.lower[free], problem.upper[free]
        gram, ridge = (yield from problem.rows.square(free)), self._precision.ridge(free, beta)
        part = Subproblem(gram, self.residual[free], lower - beta, upper - beta, ridge)
        move = yield from newton_move(part, problem.convex, in_blocks, aim)
        if move is None:
            return False
        moved = move.nonzero()[0]
        self.residual -= yield from problem.rows.times(free[moved], move[moved])
        at_lower, at_upper = move <= part.below, move >= part.above
        self.beta[free] = np.where(at_lower, lower, np.where(at_upper, upper, beta + move))
        self._mark_bounds(free)
        self._few_pins = 16 * int(np.count_nonzero(move[at_lower | at_upper])) < len(free)
        self._travel += np.abs(move).sum()
        self.steps += 1
        return True

    def _most_eager(self, free: Indices, count: int, least: Any) -> Indices:
        """The bounded multipliers that most want to move, which the Newton step takes along."""
        excess = self.residual - self.residual[free].sum() / len(free)
        pull = np.maximum(excess + self._no_rise, -excess - self._no_fall)
        eager: Indices = ((pull > least) & (self._no_rise != self._no_fall)).nonzero()[0]
        return eager[pull[eager].argpartition(-count)[-count:]] if len(eager) > count else eager

    def _aim(self) -> Any:
        """The violation to stop at: relative to Kβ when a tiny C keeps that small."""
        response = self.problem.linear - self.residual
        spread = min(largest(response) - response[response.argmin()], 1)
        return max(self._precision.tolerance * spread, 2 * self._precision.rounding(self.beta))

    def _best_multiple(self) -> Any:
        """The factor, up to 1, by which scaling β would lower the objective most."""
        slope = self.problem.linear @ self.beta
        curvature = slope - self.residual @ self.beta
        return slope / curvature if curvature > 0 and curvature > slope else 1

    def _scale(self, factor: Any) -> Work[None]:
        yield from self._recompute_residual(self.beta * factor)
        self._mark_bounds(np.arange(len(self.beta)))

    def _free(self) -> Indices:
        return np.equal(self._no_rise, self._no_fall).nonzero()[0]

    def _rooms(self, free: Indices) -> Floats:
        beta = self.beta[free]
        return np.minimum(beta - self.problem.lower[free], self.problem.upper[free] - beta)

    def _mark_bounds(self, indices: Indices) -> None:
        beta, zero = self.beta[indices], self._zero
        self._no_rise[indices] = np.where(beta < self.problem.upper[indices], zero, -self._infinity)
        self._no_fall[indices] = np.where(beta > self.problem.lower[indices], zero, self._infinity)

    def _recompute_residual(self, beta: Floats | None = None) -> Work[None]:
        """A new `beta` takes effect only together with its residual."""
        beta = self.beta if beta is None else beta
        support = beta.nonzero()[0]
        self._summed = yield from self.problem.rows.times(support, beta[support])
        self.beta, self.residual, self._travel = (
            beta,
            self.problem.linear - self._summed,
            self._zero,
        )

    def _snap_to_bounds(self, aim: Any) -> Work[None]:
        """A multiplier that only rounding keeps off its bound is not a free support vector."""
        free = self._free()
        beta, lower, upper = self.beta[free], self.problem.lower[free], self.problem.upper[free]
        nearest = np.where(beta - lower < upper - beta, lower, upper)
        if not self._precision.is_tiny(np.abs(nearest - beta), self.beta).any():
            return
        snapped = self._precision.is_at(nearest, free, self.beta, aim)
        self.beta[free[snapped]] = nearest[snapped]
        self._mark_bounds(free[snapped])
        strays = self._precision.is_tiny(np.abs(nearest - beta), self.beta) & ~snapped
        if strays.any() and self.problem.convex:
            yield from self._try_without(free[strays], nearest[strays], aim)

    def _try_without(self, strays: Indices, bounds: Floats, aim: Any) -> Work[None]:
        """Where the optimum is not unique, rounding drifts multipliers off their bounds.

        They are put back and the others solved for again, unless that is a worse optimum.
        """
        kept, steps = (self.beta.copy(), self.residual, self._summed, self._travel), self.steps
        # A violation of the same order of magnitude as before is no worse.
        allowed = min(aim, 10 * max(self.violation(), self._precision.rounding(self.beta)))
        excess = (bounds - self.beta[strays]).sum()
        self.beta[strays] = bounds
        self._mark_bounds(strays)
        if len(free := self._free()):
            rooms = self._rooms(free)
            if largest(rooms) > abs(excess):
                self.beta[free[rooms.argmax()]] -= excess
                excess = 0
        yield from self._recompute_residual()
        yield from self._newton_step(free, None)
        if (
            abs(excess) > self._precision.eps * largest(np.abs(self.beta))
            or self.violation() > allowed
        ):
            self.beta, self.residual, self._summed, self._travel = kept
            self._mark_bounds(np.arange(len(self.beta)))
        self.steps = steps

    def _interval_midpoint(self, response: Floats, rises: Mask, falls: Mask) -> Any:
        """With no free multiplier any w₀ in an interval is optimal."""
        linear, constants, variations = self.problem.linear, [], []
        # p and Kβ are kept apart, since under a tiny C their difference rounds Kβ away.
        for movable, sign in ((rises, 1), (falls, -1)):
            if movable.any():
                constant = sign * (sign * linear[movable]).max()
                constants.append(constant)
                variations.append(sign * (sign * (linear - constant - response)[movable]).max())
        return (sum(constants) + sum(variations)) / len(constants)
