"""Counts and curves for one class against the rest."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Floats, Indices, Labels, Mask


@dataclass(frozen=True, eq=False)
class Curves:
    """What calling positive every score from each of `scores` up would catch, rightly and wrongly.

    The scores are the distinct ones, falling. Points that tie are caught together.
    """

    scores: Floats
    hits: Indices
    false_alarms: Indices

    @classmethod
    def of(cls, scores: Floats, is_positive: Mask) -> "Curves":
        values, ranks = np.unique(-scores, return_inverse=True)
        hits, others = (
            np.bincount(ranks[side], minlength=len(values)).cumsum()
            for side in (is_positive, ~is_positive)
        )
        return cls(-values, hits, others)

    @property
    def exist(self) -> bool:
        """They need points of both kinds."""
        return bool(self.hits[-1] and self.false_alarms[-1])

    @property
    def roc(self) -> Floats:
        """(false-positive rate, recall), from (0, 0)."""
        rates = [np.append(0, counts) / counts[-1] for counts in (self.false_alarms, self.hits)]
        return np.column_stack(rates)

    @property
    def precision_recall(self) -> Floats:
        """(recall, precision). With nothing called positive there is no precision."""
        return np.column_stack(
            [self.hits / self.hits[-1], self.hits / (self.hits + self.false_alarms)]
        )

    @property
    def auc(self) -> float:
        """The chance that a positive scores above a negative, with a tie counting half."""
        if not self.exist:
            return math.nan
        across, up = self.roc.T
        return float(np.diff(across) @ (up[1:] + up[:-1]) / 2)

    @property
    def average_precision(self) -> float:
        if not self.hits[-1]:
            return math.nan
        recall, precision = self.precision_recall.T
        return float(np.diff(recall, prepend=0) @ precision)

    def threshold_catching(self, count: int) -> float:
        """A short number that exactly the top `count` distinct scores are above."""
        step = 0.02 * (np.ptp(self.scores) or 1.0)
        edges = np.concatenate([self.scores[:1] + step, self.scores, self.scores[-1:] - step])
        high, low = edges[count : count + 2].tolist()
        first = -math.floor(math.log10(max(abs(high), abs(low)))) + 1
        short = (round((low + high) / 2, digits) + 0.0 for digits in range(first, first + 17))
        return float(next((value for value in short if low < value < high), low))


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """The points that are judged have the classes `truth`, and are `given` classes.

    Both are positions in `classes`, as is `positive`. `scores` rise towards that class, and
    `matrix` has a row for each true class and a column for each given one.
    """

    classes: Labels
    positive: int
    truth: Indices
    given: Indices
    scores: Floats
    threshold: float

    @cached_property
    def matrix(self) -> Indices:
        count = len(self.classes)
        return np.bincount(count * self.truth + self.given, minlength=count**2).reshape(
            count, count
        )

    @cached_property
    def curves(self) -> Curves:
        return Curves.of(self.scores, self.truth == self.positive)

    @property
    def hits(self) -> int:
        return int(self.matrix[self.positive, self.positive])

    @property
    def positives(self) -> int:
        return int(self.matrix[self.positive].sum())

    @property
    def called(self) -> int:
        """How many are called positive."""
        return int(self.matrix[:, self.positive].sum())

    @property
    def accuracy(self) -> float:
        return float(self.matrix.trace() / len(self.truth))

    @property
    def baseline(self) -> float:
        """The accuracy of always answering the commonest class."""
        return float(self.matrix.sum(axis=1).max() / len(self.truth))

    # As in scikit-learn, a share of nothing counts as 0.

    @property
    def precision(self) -> float:
        return self.hits / max(self.called, 1)

    @property
    def recall(self) -> float:
        return self.hits / max(self.positives, 1)

    @property
    def f1(self) -> float:
        return 2 * self.hits / max(self.called + self.positives, 1)

    @property
    def false_positive_rate(self) -> float:
        return (self.called - self.hits) / max(len(self.truth) - self.positives, 1)

    def in_cell(self, cell: tuple[int, int] | None) -> Mask:
        row, column = cell or (-1, -1)
        return np.asarray((self.truth == row) & (self.given == column))

    def __repr__(self) -> str:
        return f"<Evaluation: {len(self.truth):,} points, accuracy {self.accuracy:.4f}>"
