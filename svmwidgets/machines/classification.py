"""The support vector classifier, for two classes and, one against one, for several."""

import itertools
import math
import time
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..advice import PYTHON, Advice, Remedy
from ..arrays import EPS, Floats, Indices, Labels, as_labels, encode_labels
from ..kernels import Kernel
from ..solver import Limits, Stop
from .committee import Committee
from .dual import MAX_STEPS, TIME_LIMIT, Gram, check_limits, solve_dual
from .expansion import check_features
from .fit import Machine, SupportVectorFit, box_sizes, check_problem, check_weights, warn_of
from .inputs import Inputs, column_names
from .noise import TOLERANCE

MAX_CLASSES = 100


@dataclass(frozen=True, eq=False, repr=False)
class BinaryFit(SupportVectorFit):
    """`classes` holds the two labels, sorted, and `targets` each row's t: +1 for the last.

    Where f = 0 the machine has no opinion, and `predict` gives the first class.
    """

    classes: Labels
    targets: Floats

    def labels_at(self, points: Floats) -> Labels:
        return self.classes.take(self.values_at(points) > 0)

    @cached_property
    def training_labels(self) -> Labels:
        """What `predict` gives at the training rows."""
        return self.classes.take(self.values > 0)

    @cached_property
    def support(self) -> Indices:
        """The rows whose weight is not zero."""
        return super().support

    @property
    def margin(self) -> float:
        """1/‖w‖, from the boundary to either margin; NaN if the kernel leaves it undefined."""
        if not self.dual.concave:
            return math.nan
        return 1 / math.sqrt(self.w_norm_squared) if self.w_norm_squared > 0 else math.inf

    def _shortfalls(self) -> Floats:
        return 1 - self.targets * self.values


@dataclass(frozen=True, eq=False, repr=False)
class MulticlassFit(Machine):
    """One against one: a two-class fit with the penalty `C` for each pair of the sorted `classes`.

    `machines` holds them by positions (a, b), a < b, with b positive; `rows` holds the training
    rows of each. A class's score is its votes, and less than ±⅓ more from its summed f to break
    ties. `predict` takes the top score.
    """

    C: float
    classes: Labels
    machines: dict[tuple[int, int], BinaryFit]
    rows: dict[tuple[int, int], Indices]

    @cached_property
    def committee(self) -> Committee:
        """The machines' functions, to be evaluated together."""
        codes = np.zeros(len(self.X), dtype=np.intp)
        for pair, machine in self.machines.items():
            codes[self.rows[pair]] = np.where(machine.targets > 0, pair[1], pair[0])
        functions = [machine.dual.function for machine in self.machines.values()]
        return Committee(functions, list(self.rows.values()), self.X, codes)

    def values_at(self, points: Floats) -> Floats:
        blocks = self.committee.blocks(check_features(points, self.X))
        return np.concatenate([self.scores(block) for block in blocks])

    def scores(self, pairwise: Floats) -> Floats:
        """The scores, on a new last axis, from each machine's f at the same points."""
        count = len(self.classes)
        sums = np.zeros((count, *pairwise.shape[1:]))
        votes = np.zeros(sums.shape, dtype=np.int8)
        against_later = np.split(pairwise, np.cumsum(np.arange(count - 1, 1, -1)))
        for a, values in enumerate(against_later):
            lost = values > 0
            votes[a + 1 :] += lost
            votes[a] += len(values) - lost.sum(axis=0, dtype=np.int8)
            sums[a + 1 :] += values
            sums[a] -= values.sum(axis=0)
        scores: Floats = votes + sums / (3 * (np.abs(sums) + 1))
        # Noise must not break a tie, so scores that only it keeps from the top are made equal.
        floor = max(machine.noise.floor for machine in self.machines.values())
        top, doubt = scores.max(axis=0), min(floor + 4 * EPS, 0.01) * len(self.classes)
        return np.moveaxis(np.where(top - scores <= doubt, top, scores), 0, -1)

    def labels_at(self, points: Floats) -> Labels:
        return np.asarray(self.classes[self.values_at(points).argmax(axis=1)])

    @cached_property
    def training_labels(self) -> Labels:
        """What `predict` gives at the training rows."""
        return self.labels_at(self.X)

    @cached_property
    def coef(self) -> Floats:
        """One line for each machine, with a signed weight for each training row."""
        coef = np.zeros((len(self.machines), len(self.X)))
        for line, (pair, machine) in zip(coef, self.machines.items(), strict=True):
            line[self.rows[pair]] = machine.coef
        return coef

    @property
    def bias(self) -> Floats:
        """Each machine's w₀."""
        return np.array([machine.bias for machine in self.machines.values()])

    @cached_property
    def support(self) -> Indices:
        """The rows that are a support vector of any machine."""
        used = [self.rows[pair][machine.support] for pair, machine in self.machines.items()]
        return np.bincount(np.concatenate(used)).nonzero()[0]

    @property
    def objective(self) -> float:
        """The sum of the machines' maximised duals."""
        return sum(machine.objective for machine in self.machines.values())

    @property
    def primal_objective(self) -> float:
        """The sum of the machines' primals."""
        return sum(machine.primal_objective for machine in self.machines.values())

    @property
    def duality_gap(self) -> float:
        """The sum of the machines' gaps."""
        return sum(machine.duality_gap for machine in self.machines.values())

    @property
    def kkt_violation(self) -> float:
        """The largest violation of optimality in any machine."""
        return max(machine.kkt_violation for machine in self.machines.values())

    @property
    def converged(self) -> bool:
        """Whether every machine reached its optimum."""
        return all(machine.converged for machine in self.machines.values())

    @property
    def is_paused(self) -> bool:
        """Whether time ran out. Given as `start` for the same problem, the fit then carries on."""
        return any(machine.dual.stop is Stop.TIME for machine in self.machines.values())

    @property
    def iterations(self) -> int:
        """The solver's steps, over all the machines."""
        return sum(machine.iterations for machine in self.machines.values())

    @property
    def cautions(self) -> tuple[Warning, ...]:
        """One warning of each kind."""
        given = (caution for machine in self.machines.values() for caution in machine.cautions)
        return tuple({type(caution): caution for caution in given}.values())

    def __repr__(self) -> str:
        return f"<MulticlassFit: {self.kernel!r}, {len(self.classes)} classes>"


ClassifierFit = BinaryFit | MulticlassFit


def fit_svc(
    X: ArrayLike,
    y: ArrayLike,
    kernel: Kernel,
    C: float = 1.0,
    sample_weight: ArrayLike | None = None,
    start: ClassifierFit | None = None,
    *,
    tol: float = TOLERANCE,
    max_iter: int = MAX_STEPS,
    time_limit: float = TIME_LIMIT,
) -> ClassifierFit:
    """Fit a support vector classifier, f(x) = Σλᵢtᵢ K(xᵢ, x) + w₀ with targets tᵢ = ±1.

    It maximises Σλᵢ − ½ΣΣλᵢλⱼtᵢtⱼKᵢⱼ, with 0 ≤ λᵢ ≤ C and Σλᵢtᵢ = 0.

    `X` has a row for each of any number of points; NaN and masked values are refused. `y` has
    labels of any type, and the one that sorts last is positive. Three to 100 classes are fitted one
    against one. `C` is the price of slack, `math.inf` for a hard margin, and `sample_weight`
    multiplies it for each row. `start`, an earlier fit, makes a nearby one quicker.

    The solver stops when optimality is violated by at most `tol`, in units of f, or with a
    ConvergenceWarning after `max_iter` steps or `time_limit` seconds. A `kernel` whose centred Gram
    matrix is not positive semidefinite gives a UserWarning.
    """
    fit = classify(X, y, kernel, C, check_limits(tol, max_iter, time_limit), sample_weight, start)
    warn_of(fit.cautions)
    return fit


def classify(
    X: ArrayLike,
    y: ArrayLike,
    kernel: Kernel,
    C: float,
    limits: Limits,
    sample_weight: ArrayLike | None = None,
    start: ClassifierFit | None = None,
) -> ClassifierFit:
    """`fit_svc`, with its warnings left in `cautions` and not issued."""
    points, kernel, C = check_problem(X, kernel, C)
    if not isinstance(start, ClassifierFit | None):
        raise TypeError(f"start must be an earlier result of fit_svc, not {start!r}.")
    weights = check_weights(sample_weight, len(points))
    classes, codes = weighted_classes(y, weights)
    inputs = Inputs(column_names(X))
    resumes = isinstance(start, MulticlassFit) and start.is_paused and not limits.is_final

    def fit_pair(
        pair: tuple[int, int], own: Indices | slice, limits: Limits, start: BinaryFit | None
    ) -> BinaryFit:
        X, labels = points[own], classes[list(pair)]
        targets, bounds = np.where(codes[own] == pair[1], 1.0, -1.0), box_sizes(C, weights[own])
        if resumes and start and start.dual.stop is not Stop.TIME and start.kernel == kernel:
            arrays = (start.X, X), (start.targets, targets), (start.bounds, bounds)
            if all(np.array_equal(*both) for both in arrays):  # it only waits for the others
                return replace(start, C=C, classes=labels, inputs=inputs)
        gram = (start and start.gram_for(kernel, X)) or Gram(kernel, X)
        guess = start.coef_for(X, bounds, C) if start else None
        dual = solve_dual(gram, targets, classifier_box(targets, bounds), limits, guess)
        return BinaryFit(kernel, X, dual, C, bounds, labels, targets, gram=gram, inputs=inputs)

    if len(classes) == 2:
        earlier = start if isinstance(start, BinaryFit) else None
        return fit_pair((0, 1), slice(None), limits, earlier)
    starts = start.machines if isinstance(start, MulticlassFit) else {}
    machines, rows = {}, {}
    for pair in itertools.combinations(range(len(classes)), 2):
        # A hard pair may take up to half of the time that is left, but must not starve the rest.
        now, is_last = time.monotonic(), pair[0] == len(classes) - 2
        is_short = is_last or limits.deadline < now + 1
        share = limits if is_short else replace(limits, deadline=(now + limits.deadline) / 2)
        rows[pair] = own = np.flatnonzero((codes == pair[0]) | (codes == pair[1]))
        machines[pair] = machine = fit_pair(pair, own, share, starts.get(pair))
        if len(points) > 1500:  # all the machines' kernel rows together would be too much to keep
            machine.forget_gram()
    return MulticlassFit(kernel, points, C, classes, machines, rows, inputs=inputs)


def weighted_classes(y: ArrayLike, weights: Floats) -> tuple[Labels, Indices]:
    """The classes that have some weight, and each row's position among them (or −1)."""
    classes, codes = encode_labels(as_labels(y, len(weights)))
    present = np.bincount(codes, weights) > 0
    if not present.all():
        classes, codes = classes[present], np.where(present, present.cumsum() - 1, -1)[codes]
    if len(classes) < 2:
        cause = f"There is only one class ({classes.tolist()[0]!r}), and a classifier needs two."
        raise ValueError(Advice(cause, Remedy("add a point of another class", "tool")))
    if len(classes) > MAX_CLASSES:
        cause = f"y has {len(classes):,} different labels, and the limit is {MAX_CLASSES} classes."
        raise ValueError(Advice(cause, Remedy("if it is a measurement, use fit_svr", PYTHON)))
    return classes, codes


def classifier_box(targets: Floats, bounds: Floats) -> tuple[Floats, Floats]:
    """With β = λt, the dual of the classifier is the solver's problem with p = t."""
    return np.where(targets > 0, 0.0, -bounds), np.where(targets > 0, bounds, 0.0)
