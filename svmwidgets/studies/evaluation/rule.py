"""From a model's answers to decisions for one class, at a threshold."""

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats, Indices
from ..base.answers import Answers
from ..drawing.projection import Measure
from ..models.foreign import best_cut
from ..models.predictors import Predictor

ANSWER = "answer"  # the score of a model that has none


@dataclass(frozen=True, eq=False)
class Rule:
    """With no `threshold` the model decides for itself."""

    predictor: Predictor
    positive: int
    threshold: float | None

    def scores(self, answers: Answers) -> Floats:
        """They rise towards the positive class. A model that only answers scores 0 or 1."""
        scores = answers.scores
        if scores is None:
            return np.where(answers.codes == self.positive, 1.0, 0.0)
        if scores.ndim > 1:
            return scores[:, self.positive]
        return scores if self.positive else float(self.predictor.measure.is_share) - scores

    def given(self, answers: Answers) -> Indices:
        """A point that does not pass the threshold goes to the best of the other classes."""
        if self.threshold is None:
            return answers.codes
        count, scores = len(self.predictor.space.classes), answers.scores
        if scores is None or scores.ndim == 1:
            scores = 1.0 * (answers.codes[:, None] == np.arange(count))
        rivals = np.where(np.arange(count) == self.positive, -np.inf, scores).argmax(axis=1)
        rivals = np.where(answers.codes == self.positive, rivals, answers.codes)
        return np.where(self.scores(answers) > self.threshold, self.positive, rivals)

    def measure(self, answers: Answers) -> Measure:
        """Of `scores`. Its level is the threshold, or else the nearest to the model's decisions."""
        own, scores = self.predictor.measure, answers.scores
        if scores is None:
            measure = Measure(ANSWER, 0.5, is_share=True)
        elif scores.ndim > 1:
            name = self.predictor.space.class_names[self.positive]
            kind = "probability" if own.is_share else "score"
            level = best_cut(self.scores(answers), answers.codes == self.positive)
            measure = Measure(f"{kind} of {name}", level, is_share=own.is_share)
        else:
            measure = own if self.positive else own.reversed()
        return measure if self.threshold is None else replace(measure, level=self.threshold)
