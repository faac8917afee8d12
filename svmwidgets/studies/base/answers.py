"""What a classifier says of some points."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Indices, Labels, Mask
from ...machines import BinaryFit, ClassifierFit, MulticlassFit
from .cloud import Cloud
from .workspace import cached, is_interim


@dataclass(frozen=True, eq=False)
class Answers:
    """`codes` are the classes given, as positions among the cloud's.

    With two classes `scores` has a number for each point that rises towards the second, and with
    more a column for each class. `heights` place the points in the view of f: with two classes they
    are the scores, and with more they are positive where a point's own class beats every rival.
    """

    codes: Indices
    scores: Floats | None = None
    heights: Floats | None = None

    def only(self, kept: Mask) -> "Answers":
        scores, heights = (
            None if one is None else one[kept] for one in (self.scores, self.heights)
        )
        return Answers(self.codes[kept], scores, heights)

    def wrong(self, cloud: Cloud) -> Mask:
        return np.asarray(self.codes != cloud.codes)

    def accuracy(self, cloud: Cloud) -> float:
        return float(np.mean(self.codes == cloud.codes))


def codes_of(labels: Labels, classes: Labels) -> Indices:
    known = classes.tolist()
    return np.array([known.index(label) for label in labels.tolist()], dtype=np.intp)


def own_answers(fit: ClassifierFit, cloud: Cloud) -> Answers:
    """At the points that it was fitted to, where f is known already."""
    places = codes_of(fit.classes, cloud.space.classes)
    if isinstance(fit, BinaryFit):
        return of_values(fit.values, places, cloud.codes, len(cloud.space.classes))
    heights = np.full(len(cloud), np.inf)
    for pair, machine in fit.machines.items():
        rows = fit.rows[pair]
        heights[rows] = np.minimum(heights[rows], machine.targets * machine.values)
    winners = (fit.training_labels[:, None] == fit.classes).argmax(axis=1)
    return Answers(places[winners], None, heights)


def answers_at(
    fit: ClassifierFit, X: Floats, places: Indices, truth: Indices | None, count: int
) -> Answers:
    """`places` gives each of the fit's classes its position among the `count` that there are."""
    if isinstance(fit, BinaryFit):
        return of_values(fit.values_at(X), places, truth, count)
    pairwise = fit.committee(X)
    scores = fit.scores(pairwise)
    heights = None if truth is None else _hardest(fit, pairwise, places, truth)
    return Answers(places[scores.argmax(axis=1)], in_columns(scores, places, count), heights)


def unseen_answers(fit: ClassifierFit, unseen: Cloud | None) -> Answers | None:
    """None while the fit is still being solved."""
    if unseen is None or is_interim(fit):
        return None
    classes = unseen.space.classes
    about = codes_of(fit.classes, classes), unseen.codes, len(classes)
    return cached("unseen answers", (fit, unseen), lambda: answers_at(fit, unseen.X, *about))


def of_values(values: Floats, places: Indices, truth: Indices | None, count: int) -> Answers:
    """From the f of a machine that knows two classes, which may not be all that there are."""
    codes = places.take(values > 0)
    if count == 2:
        return with_scores(codes, values if places[1] == 1 else -values, truth)
    scores = in_columns(np.column_stack([-values, values]) / 2, places, count)
    return with_scores(codes, scores, truth)


def with_scores(codes: Indices, scores: Floats, truth: Indices | None) -> Answers:
    if scores.ndim == 1:
        return Answers(codes, scores, scores)
    return Answers(codes, scores, None if truth is None else _leads(scores, truth))


def in_columns(scores: Floats, places: Indices, count: int) -> Floats:
    """A class that the model never saw scores below all others."""
    columns = np.full((len(scores), count), scores.min(initial=0) - 1)
    columns[:, places] = scores
    return columns


def _leads(scores: Floats, truth: Indices) -> Floats:
    """By how much each point's own class beats its best rival."""
    is_own = truth[:, None] == np.arange(scores.shape[1])
    lead: Floats = scores[is_own] - np.where(is_own, -np.inf, scores).max(axis=1)
    return lead


def _hardest(fit: MulticlassFit, pairwise: Floats, places: Indices, truth: Indices) -> Floats:
    """The least t·f among the machines that know a point's class."""
    heights = np.full(len(truth), np.inf)
    for pair, values in zip(fit.machines, pairwise, strict=True):
        for sign, side in zip((-1, 1), pair, strict=True):
            own = truth == places[side]
            heights[own] = np.minimum(heights[own], sign * values[own])
    return np.where(np.isinf(heights), -1.0, heights)
