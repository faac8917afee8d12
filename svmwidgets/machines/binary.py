"""The support vector classifier for two classes."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Indices, Labels
from .committee import Known
from .dual import settled_values
from .fit import SupportVectorFit


@dataclass(frozen=True, eq=False, repr=False)
class BinaryFit(SupportVectorFit):
    """`classes` holds the two labels, sorted, and `targets` each row's t: +1 for the last.

    Where f = 0 the machine has no opinion, and `predict` gives the first class.
    """

    classes: Labels
    targets: Floats

    def labels_at(self, points: Floats) -> Labels:
        return self.classes.take(self.values_at(points) > 0)

    def labels_from(self, points: Floats, known: Known) -> Labels:
        """`labels_at`, with the kernel's values that are `known`."""
        function = self.dual.function
        if function.digits or function.rows is None:
            return self.labels_at(points)
        if (matrix := known(function.kernel, function.rows, slice(None))) is None:
            return self.labels_at(points)
        values = function.weights @ matrix + function.offset
        return self.classes.take(settled_values(function, points, values) > 0)

    def is_unmoved_by(self, bounds: Floats) -> bool:
        """Whether these bounds leave the optimum alone, as its own do, and with as much room."""
        if not self.converged or len(self.bounded) or ((bounds > 0) != (self.bounds > 0)).any():
            return False
        return bool((bounds >= self.bounds).all() or (bounds >= 2 * self.multipliers).all())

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


def classifier_box(targets: Floats, bounds: Floats) -> tuple[Floats, Floats]:
    """With β = λt, the dual of the classifier is the solver's problem with p = t."""
    return np.where(targets > 0, 0.0, -bounds), np.where(targets > 0, bounds, 0.0)
