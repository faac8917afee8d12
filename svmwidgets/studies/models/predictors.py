"""What a panel asks of a fitted classifier, and our own two kinds."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Floats, Indices, Labels
from ...machines import BinaryFit, ClassifierFit
from ...machines.expansion import check_features, grid_points
from ...machines.inputs import by_name, positions_of
from ...machines.scaling import Scaling
from ...notation import counted, listed, number
from ..base import Cloud
from ..base.answers import Answers, answers_at, in_columns, of_values, with_scores
from ..base.cloud import InputSpace
from ..base.matching import codes_by_label
from ..base.model import ClassifierModel, frame_names
from ..drawing.mesh import Mesh, cost_for_side
from ..drawing.projection import Measure, machine_measure
from ..drawing.surface import grid_cost, support_kinds

_BLOCK_ENTRIES = 500_000


class Predictor(ABC):
    """It takes points in the data's own units.

    `kept` counts the training points that it needs in order to predict, if that is known. `free`
    and `bounded` are its support vectors. Unless it `is_faithful`, the level of its `measure` only
    comes near to its own decisions.
    """

    def __init__(self, space: InputSpace, measure: Measure) -> None:
        self.space, self.measure = space, measure
        self.kept: int | None = None
        self.free = self.bounded = np.empty((0, len(space.names)))
        self.grid_cost = cost_for_side(90)
        self.is_faithful = True

    @abstractmethod
    def answers_at(self, raw: Floats, truth: Indices | None = None) -> Answers:
        """`truth` has the right classes, if they are known."""

    def answers(self, cloud: Cloud) -> Answers:
        return self.answers_at(cloud.raw, cloud.codes)

    def on_grid(self, grid: Mesh) -> Answers:
        """Row by row."""
        if grid.is_line:
            return self.answers_at(self.space.scaling.undone(grid.xs[:, None]))
        across, up = self.space.axes
        points = grid_points(grid.xs, grid.ys, grid.through, (across, up))
        return self.answers_at(self.space.scaling.undone(points))


class Machine(Predictor):
    """One of our fits, which works in the units that `scaling` gives to the data's `columns`."""

    def __init__(
        self, fit: ClassifierFit, space: InputSpace, scaling: Scaling, columns: Sequence[int]
    ) -> None:
        super().__init__(space, machine_measure(len(space.classes)))
        self.fit, self._scaling, self._columns = fit, scaling, list(columns)
        self._places, self.kept = places_of(fit.classes.tolist(), space), len(fit.support)
        self.measure = facing(self.measure, self._places)
        self.grid_cost = max(self.grid_cost, len(fit.support))
        if sorted(columns) == list(range(len(space.names))):
            raw = scaling.undone(fit.X)[:, np.argsort(columns)]
            self.free, self.bounded = (raw[kind] for kind in support_kinds(fit))

    @classmethod
    def as_fitted(cls, given: ClassifierFit | ClassifierModel, space: InputSpace) -> "Machine":
        fit = given.fit if isinstance(given, ClassifierModel) else given
        names, count = fit.inputs.names, fit.X.shape[1]
        if names and frame_names(space.names):
            columns = positions_of(names, space.names)
        else:
            require_features(count, space)
            columns = list(range(count))
        return cls(fit, space, fit.inputs.scaling or Scaling.identity(count), columns)

    def answers_at(self, raw: Floats, truth: Indices | None = None) -> Answers:
        points = self._scaling.applied(raw[:, self._columns])
        return answers_at(self.fit, points, self._places, truth, len(self.space.classes))


class PanelsMachine(Machine):
    """One that was fitted in the panel's own coordinates, and so has a quick way to a grid."""

    def __init__(self, fit: ClassifierFit, space: InputSpace) -> None:
        super().__init__(fit, space, space.scaling, range(len(space.names)))
        self.grid_cost = grid_cost(fit)

    def on_grid(self, grid: Mesh) -> Answers:
        fit, count = self.fit, len(self.space.classes)
        if isinstance(fit, BinaryFit):
            return of_values(grid.values(fit.dual.function).ravel(), self._places, None, count)
        scores = fit.scores(grid.values(fit.committee)).reshape(-1, len(fit.classes))
        return Answers(self._places[scores.argmax(axis=1)], in_columns(scores, self._places, count))


class Neighbours(Predictor):
    """The k nearest points vote, and a tie goes to the first class."""

    def __init__(self, cloud: Cloud, k: int) -> None:
        if not len(cloud):
            raise ValueError("There are no points to vote.")
        is_pair = len(cloud.space.classes) == 2
        name, level = ("vote", 0.5) if is_pair else ("lead in the vote", 0.0)
        super().__init__(cloud.space, Measure(name, level, is_signed=is_pair, is_share=True))
        self._cloud, self._k, self.kept = cloud, min(k, len(cloud)), len(cloud)
        self.grid_cost = max(self.grid_cost, 3 * len(cloud))

    def predict(self, X: ArrayLike) -> Labels:
        """The class of each row, given in the data's own units."""
        points = check_features(by_name(X, frame_names(self.space.names)), self._cloud.X)
        return self.space.classes[self.answers_at(points).codes]

    def __repr__(self) -> str:
        return f"<Neighbours: the {self._k} nearest of {counted(len(self._cloud), 'point')} vote>"

    def answers_at(self, raw: Floats, truth: Indices | None = None) -> Answers:
        cloud, count = self._cloud, len(self.space.classes)
        # About their centre, or the sum below would lose the differences between far points.
        centre, unit = cloud.X.mean(axis=0), self.space.length
        known, asked = ((X - centre) / unit for X in (cloud.X, self.space.scaling.applied(raw)))
        squares, shares = (known**2).sum(axis=1), np.empty((len(raw), count))
        height = max(1, _BLOCK_ENTRIES // len(known))
        for first in range(0, len(raw), height):
            distances = squares - asked[first : first + height] @ (2 * known.T)
            nearest = cloud.codes[np.argpartition(distances, self._k - 1)[:, : self._k]]
            shares[first : first + height] = (nearest[..., None] == np.arange(count)).mean(axis=1)
        return with_scores(shares.argmax(axis=1), shares[:, 1] if count == 2 else shares, truth)


def facing(measure: Measure, places: Indices) -> Measure:
    """Scores rise towards the data's last class, which may be the model's first."""
    is_reversed = measure.is_signed and not measure.is_share and places.tolist() == [1, 0]
    return measure.reversed() if is_reversed else measure


def require_features(count: int, space: InputSpace) -> None:
    if count != len(space.names):
        raise ValueError(
            f"It was fitted on {counted(count, 'feature')}, but the panel gives it "
            f"{len(space.names):,}: {listed(space.names)}."
        )


def places_of(labels: Sequence[Any], space: InputSpace) -> Indices:
    """Where a model's labels stand among the data's classes."""
    known = codes_by_label(space.classes, space.class_order)
    places = [known.get(label, known.get(str(label))) for label in labels]
    for label in (label for label, place in zip(labels, places, strict=True) if place is None):
        classes = listed([*map(repr, space.classes.tolist())], 10)
        if isinstance(label, float) and not label.is_integer():
            raise ValueError(f"It is no classifier of {classes}: it answers {number(label)}.")
        raise ValueError(f"It gives the label {label!r}, but the data's classes are {classes}.")
    return np.array(places, dtype=np.intp)
