"""One task of a search: a kernel on a fold, fitted at each C in rising order."""

import math
import time
from collections import deque
from dataclasses import replace

import numpy as np

from ..arrays import Floats, Indices, Labels
from ..kernels import Kernel
from ..solver import Limits, Problem, lockstep
from ..solver.rows import REUSED_ROWS
from .binary import BinaryFit, classifier_box
from .classification import ClassifierFit, classify
from .dual import ConvergenceWarning, Dual, Gram, solve_dual
from .plan import Outcome, Task
from .scaling import Scaling
from .sharing import Whole


class Climb:
    """Each fit starts from `guess`, or else from `fit`, the one before.

    `whole` holds the kernel's values on all the points, if the folds share them.
    """

    def __init__(self, task: Task) -> None:
        self.task = task
        self.fit: ClassifierFit | None = None
        self.whole: Whole | None = None
        self.guess: Floats | None = None
        self.waiting = deque[int](np.argsort(task.penalties).tolist())
        self._rows, self._held_out = (~task.held_out).nonzero()[0], task.held_out.nonzero()[0]
        self._weights = task.factors[task.codes[self._rows]]
        count, self._is_binary = len(task.penalties), task.codes.max() == 1
        correct, converged = np.zeros((count, len(self._held_out)), bool), np.zeros(count, bool)
        self.outcome = Outcome(correct, np.full(count, np.nan), converged, "")
        self._spent = 0.0
        self._gram: Gram | None = None
        self._points: tuple[Floats, Floats] | None = None
        self._last_labels: tuple[Dual, Labels] | None = None

    def borrow(self, lender: "Climb") -> None:
        """Start from the fit of a climb on nearly the same problem."""
        self.fit, task, other = lender.fit, self.task, lender.task
        is_same = (task.kernel, task.standardise) == (other.kernel, other.standardise)
        if is_same and np.array_equal(task.X, other.X):
            self.whole = lender.whole

    @property
    def suits_lockstep(self) -> bool:
        """A start that was lent is near the optimum already."""
        is_small = len(self._rows) <= lockstep.MOST_MULTIPLIERS
        return bool(
            self._is_binary and is_small and self.task.kernel.theorem.holds and not self.fit
        )

    def unmoved_fit(self) -> BinaryFit | None:
        """The last fit, if it is also the optimum at the next C."""
        fit, is_convex = self.fit, self.task.kernel.theorem.holds
        if is_convex and isinstance(fit, BinaryFit) and fit.X is self._split()[0]:
            return fit if fit.is_unmoved_by(self._bounds) else None
        return None

    def gram(self) -> Gram:
        """This and the next two describe the next fit, if it has two classes."""
        if not self._gram:
            kernel, (X, _) = self.task.kernel, self._split()
            kept = isinstance(self.fit, BinaryFit) and self.fit.gram_for(kernel, X)
            self._gram = kept or (self.whole.part(self._rows, X) if self.whole else Gram(kernel, X))
        return self._gram

    def problem(self) -> Problem:
        gram, targets = self.gram(), 2.0 * self.task.codes[self._rows] - 1
        return Problem(gram.rows, targets, *classifier_box(targets, self._bounds), gram.convex)

    def start(self) -> Floats | None:
        if self.guess is not None or not isinstance(fit := self.fit, BinaryFit):
            return self.guess
        X, _ = self._split()
        if fit.X is X and 2 * len(fit.bounded) <= len(fit.free):  # then most do not grow with C
            return fit.coef
        return fit.coef_for(X, self._bounds, self._C)

    def advance(self, deadline: float) -> None:
        """Work on the next fit until it ends or the deadline comes."""
        began, index, outcome = time.monotonic(), self.waiting[0], self.outcome
        codes, last_moment = self.task.codes, began + self.task.seconds - self._spent
        is_final = last_moment <= deadline
        limits = Limits(deadline=min(deadline, last_moment), any_optimum=True, is_final=is_final)
        try:
            self.fit = fit = self._fitted(limits)
            if fit.is_paused and not is_final:
                self._spent += time.monotonic() - began
                return
            outcome.correct[index] = self._predicted(fit) == codes[self._held_out]
        except ValueError as error:  # an overflow or a missing hard margin spoils only this cell
            self.outcome = outcome._replace(trouble=str(error))
        else:
            outcome.training_accuracy[index] = np.mean(fit.training_labels == codes[self._rows])
            outcome.converged[index] = fit.converged
            if not fit.converged:
                trouble = next(c for c in fit.cautions if isinstance(c, ConvergenceWarning))
                self.outcome = outcome._replace(trouble=str(trouble))
            if fit.is_paused:  # a larger C is slower
                self.waiting = deque([index])
        self.waiting.popleft()
        self._spent, self.guess = 0.0, None
        if not self.waiting or len(self._rows) > REUSED_ROWS:
            self._gram = self._points = self._last_labels = None

    @property
    def _C(self) -> float:
        return self.task.penalties[self.waiting[0]]

    @property
    def _bounds(self) -> Floats:
        return self._C * self._weights

    def _split(self) -> tuple[Floats, Floats]:
        """The training points, and those that are held out."""
        if not self._points:
            X = self.task.X
            if self.task.standardise:
                X = Scaling.standardising(X[self._rows]).applied(X)
            self._points = X[self._rows], X[self._held_out]
        return self._points

    def _fitted(self, limits: Limits) -> ClassifierFit:
        kernel, (X, _), C = self.task.kernel, self._split(), self._C
        if not self._is_binary:
            whole = self.whole and self.whole.subset(self._rows)
            codes = self.task.codes[self._rows]
            return classify(X, codes, kernel, C, limits, self._weights, self.fit, whole)
        if fit := self.unmoved_fit():
            return replace(fit, C=C, bounds=self._bounds)
        gram, problem = self.gram(), self.problem()
        limits = replace(limits, starts_near=self.guess is not None)
        targets, box = problem.linear, (problem.lower, problem.upper)
        dual = solve_dual(gram, targets, box, limits, self.start())
        return BinaryFit(kernel, X, dual, C, self._bounds, np.arange(2), targets, gram=gram)

    def _predicted(self, fit: ClassifierFit) -> Labels:
        whole, points = self.whole, self._split()[1]

        def known(kernel: Kernel, rows: Indices, part: slice) -> Floats | None:
            if whole and kernel == whole.fitting_kernel:
                return whole.between(self._rows[rows], self._held_out[part])
            return None

        if not isinstance(fit, BinaryFit):
            return fit.labels_from(points, known)
        if not self._last_labels or self._last_labels[0] is not fit.dual:  # it has moved with C
            self._last_labels = fit.dual, fit.labels_from(points, known)
        return self._last_labels[1]


def run_task(task: Task) -> Outcome:
    climb = Climb(task)
    while climb.waiting:
        climb.advance(math.inf)
    return climb.outcome
