"""The support vector classifier, for two classes and, one against one, for several."""

import itertools
import math
import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from ..advice import PYTHON, Advice, Remedy
from ..arrays import EPS, Floats, Indices, Labels, as_labels, encode_labels
from ..kernels import Kernel
from ..solver import Limits
from .dual import (
    MAX_STEPS,
    TIME_LIMIT,
    Gram,
    check_kernel,
    check_limits,
    check_penalty,
    solve_dual,
)
from .fit import SupportVectorFit, box_sizes, check_weights, training_points, warn_of
from .inputs import Inputs, column_names
from .noise import TOLERANCE

MAX_CLASSES = 100


@dataclass(frozen=True, eq=False, repr=False)
class BinaryFit(SupportVectorFit):
    """Two classes. `classes[1]`, which sorts last, has the target +1."""

    classes: Labels
    targets: Floats

    def predict(self, Z: ArrayLike) -> Labels:
        """Where f = 0 the machine has no opinion, and the first class is given."""
        return self.labels_at(self._points(Z))

    def labels_at(self, points: Floats) -> Labels:
        return self.classes.take(self.values_at(points) > 0)

    @property
    def margin(self) -> float:
        """1/‖w‖, from the boundary to either margin; NaN if the kernel leaves it undefined."""
        if not self.dual.concave:
            return math.nan
        return 1 / math.sqrt(self.w_norm_squared) if self.w_norm_squared > 0 else math.inf

    def _shortfalls(self) -> Floats:
        return 1 - self.targets * self.values


@dataclass(frozen=True, eq=False, repr=False)
class MulticlassFit:
    """A machine for each pair (a, b) of class positions, a < b, with b as its positive class."""

    kernel: Kernel
    X: Floats
    C: float
    classes: Labels
    machines: dict[tuple[int, int], BinaryFit]
    rows: dict[tuple[int, int], Indices]
    inputs: Inputs = field(default_factory=Inputs, kw_only=True)

    def decision_function(self, Z: ArrayLike) -> Floats:
        """A score for each class: its votes, and less than ±⅓ more from its summed f."""
        return self.values_at(self._points(Z))

    def values_at(self, points: Floats) -> Floats:
        """The scores at points that are known to have the columns and the units of `X`."""
        return self.scores(machine.values_at(points) for machine in self.machines.values())

    def _points(self, Z: ArrayLike) -> Floats:
        return self.inputs.points(Z, self.X)

    def scores(self, pairwise: Iterable[Floats]) -> Floats:
        """The scores, on a new last axis, from each machine's f at the same points."""
        votes = sums = np.zeros(0)
        for (a, b), values in zip(self.machines, pairwise, strict=True):
            if not votes.size:
                votes, sums = np.zeros((2, len(self.classes), *values.shape))
            votes[b] += values > 0
            votes[a] += values <= 0
            sums[b] += values
            sums[a] -= values
        scores: Floats = votes + sums / (3 * (np.abs(sums) + 1))
        # Noise must not break a tie, so scores that only it keeps from the top are made equal.
        floor = max(machine.noise.floor for machine in self.machines.values())
        top, doubt = scores.max(axis=0), min(floor + 4 * EPS, 0.01) * len(self.classes)
        return np.moveaxis(np.where(top - scores <= doubt, top, scores), 0, -1)

    def predict(self, Z: ArrayLike) -> Labels:
        """The class with the top score: most votes, with ties going to the largest summed f."""
        return self.labels_at(self._points(Z))

    def labels_at(self, points: Floats) -> Labels:
        return np.asarray(self.classes[self.values_at(points).argmax(axis=1)])

    @property
    def coef(self) -> Floats:
        """One line for each machine, with a signed weight for each training row."""
        coef = np.zeros((len(self.machines), len(self.X)))
        for line, (pair, machine) in zip(coef, self.machines.items(), strict=True):
            line[self.rows[pair]] = machine.coef
        return coef

    @property
    def bias(self) -> Floats:
        return np.array([machine.bias for machine in self.machines.values()])

    @property
    def support(self) -> Indices:
        return np.flatnonzero(self.coef.any(axis=0))

    @property
    def objective(self) -> float:
        return sum(machine.objective for machine in self.machines.values())

    @property
    def primal_objective(self) -> float:
        return sum(machine.primal_objective for machine in self.machines.values())

    @property
    def duality_gap(self) -> float:
        return sum(machine.duality_gap for machine in self.machines.values())

    @property
    def kkt_violation(self) -> float:
        return max(machine.kkt_violation for machine in self.machines.values())

    @property
    def converged(self) -> bool:
        return all(machine.converged for machine in self.machines.values())

    @property
    def iterations(self) -> int:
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
    """Fit a support vector classifier. `C=math.inf` asks for a hard margin.

    Labels may be of any type. `start`, an earlier fit, makes a nearby fit quicker and does not
    change it. Stopping at `max_iter` steps or `time_limit` seconds gives a ConvergenceWarning.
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
    points, kernel, C = training_points(X), check_kernel(kernel), check_penalty(C)
    if not isinstance(start, ClassifierFit | None):
        raise TypeError(f"start must be an earlier result of fit_svc, not {start!r}.")
    weights = check_weights(sample_weight, len(points))
    classes, codes = weighted_classes(y, weights)
    inputs = Inputs(column_names(X))
    if len(classes) == 2:
        earlier = start if isinstance(start, BinaryFit) else None
        return _fit_pair(points, codes == 1, classes, kernel, C, weights, limits, earlier, inputs)
    starts = start.machines if isinstance(start, MulticlassFit) else {}
    machines, rows = {}, {}
    for pair in itertools.combinations(range(len(classes)), 2):
        # A hard pair may take up to half of the time that is left, but must not starve the rest.
        now, is_last = time.monotonic(), pair[0] == len(classes) - 2
        share = limits if is_last else replace(limits, deadline=(now + limits.deadline) / 2)
        rows[pair] = own = np.flatnonzero((codes == pair[0]) | (codes == pair[1]))
        machines[pair] = machine = _fit_pair(
            points[own],
            codes[own] == pair[1],
            classes[list(pair)],
            kernel,
            C,
            weights[own],
            share,
            starts.get(pair),
            inputs,
        )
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


def _fit_pair(
    X: Floats,
    positive: Labels,
    classes: Labels,
    kernel: Kernel,
    C: float,
    weights: Floats,
    limits: Limits,
    start: BinaryFit | None,
    inputs: Inputs,
) -> BinaryFit:
    targets, bounds = np.where(positive, 1.0, -1.0), box_sizes(C, weights)
    gram = (start and start.gram_for(kernel, X)) or Gram(kernel, X)
    guess = start.coef_for(X, bounds, C) if start else None
    dual = solve_dual(gram, targets, classifier_box(targets, bounds), limits, guess)
    return BinaryFit(kernel, X, dual, C, bounds, classes, targets, gram=gram, inputs=inputs)
