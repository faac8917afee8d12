"""A classifier in scikit-learn's style. All is asked of the object, so nothing is imported."""

import copy
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ...arrays import Floats, Indices, Mask, densified, encode_labels
from ...machines.inputs import positions_of
from ...notation import sym
from ..base import Cloud
from ..base.answers import Answers, in_columns, with_scores
from ..base.model import frame_names
from ..drawing.projection import Measure
from .given import Outside
from .predictors import Predictor, facing, places_of, require_features

_SAME = 1e-6  # of the points' spread: a pipeline may work in single precision


class Foreign(Predictor):
    """An unfitted model is copied and fitted to `training`, with `changes` to its parameters."""

    def __init__(self, given: Outside, changes: Mapping[str, float], training: Cloud) -> None:
        space, self.model = training.space, given.thing
        super().__init__(space, Measure(""))
        if not given.is_fitted:
            self.model = copy.deepcopy(given.thing)
            if changes:
                self.model.set_params(**changes)
            self._names = frame_names(space.names)
            self.model.fit(self._input(training.raw), np.array(training.y))
        names = getattr(self.model, "feature_names_in_", None)
        if given.is_fitted:
            self._names = None if names is None else tuple(map(str, names))
            if not (self._names and frame_names(space.names)):
                require_features(getattr(self.model, "n_features_in_", len(space.names)), space)
        labels = getattr(self.model, "classes_", encode_labels(training.y)[0])
        self._places = places_of(np.asarray(labels).tolist(), space)
        self._choose_measure(training)
        self._find_support(training)

    def answers_at(self, raw: Floats, truth: Indices | None = None) -> Answers:
        codes, scores = self._codes(raw), self._scores(raw)
        return Answers(codes) if scores is None else with_scores(codes, scores, truth)

    def _input(self, raw: Floats) -> Any:
        """A frame if the columns have names, by which a pipeline may pick them."""
        names, pandas = self._names, sys.modules.get("pandas")
        if names and frame_names(self.space.names):
            raw = raw[:, positions_of(names, self.space.names)]
        own = np.array(raw)  # some transformers write on what they are given
        return pandas.DataFrame(own, columns=list(names)) if names and pandas else own

    def _codes(self, raw: Floats) -> Indices:
        answers = np.ravel(self.model.predict(self._input(raw)))
        if len(answers) != len(raw):
            raise ValueError(f"Its predict gave {len(answers):,} answers for {len(raw):,} points.")
        labels, positions = encode_labels(answers)
        return places_of(labels.tolist(), self.space)[positions]

    def _scores(self, raw: Floats) -> Floats | None:
        if not self._method:
            return None
        scores = np.asarray(getattr(self.model, self._method)(self._input(raw)), dtype=float)
        if not np.isfinite(scores).all():
            raise ValueError(f"Its {self._method} gave a value that is not a finite number.")
        places, count, is_share = self._places, len(self.space.classes), self.measure.is_share
        if scores.size == len(raw) and len(places) == 2:
            second = scores.ravel()
            scores = np.column_stack([1 - second, second] if is_share else [-second, second])
        columns = in_columns(scores, places, count)
        columns = columns.clip(0) if is_share else columns
        return columns[:, 1] if count == 2 else columns

    def _choose_measure(self, cloud: Cloud) -> None:
        """f if it has one for each class, or else its probabilities, or else only its answers."""
        final, is_pair = _last_step(self.model)[1], len(self.space.classes) == 2
        if getattr(final, "decision_function_shape", "") == "ovo":
            final.decision_function_shape = "ovr"  # on our copy: the same machines, scored by class
        methods = "decision_function", "predict_proba"
        self._method = next((name for name in methods if hasattr(self.model, name)), "")
        is_share = self._method != "decision_function"
        name = "probability" if is_share else f"{sym.f}(x)"
        has_margins = hasattr(final, "support_") or "hinge" in str(getattr(final, "loss", ""))
        self.measure = Measure(name, 0.5 * is_share, has_margins and not is_share, True, is_share)
        self.measure = facing(self.measure, self._places)
        if not is_pair:
            self.measure = Measure("lead of own class", is_signed=False, is_share=is_share)
        answers = self.answers(cloud) if is_pair and len(cloud) else None
        if answers and answers.scores is not None:
            is_second = answers.codes == 1
            decided = answers.scores != self.measure.level
            if ((answers.scores > self.measure.level) != is_second)[decided].any():
                level = best_cut(answers.scores, is_second)
                self.measure, self.is_faithful = replace(self.measure, level=level), False

    def _find_support(self, cloud: Cloud) -> None:
        steps, final = _last_step(self.model)
        self.kept = getattr(final, "n_samples_fit_", None)
        if not (hasattr(final, "support_") and hasattr(final, "support_vectors_")):
            return
        self.kept = len(final.support_)
        with suppress(Exception):  # a model that hides them is still shown, without the marks
            vectors, sizes = _dense(final.support_vectors_), np.abs(_dense(final.dual_coef_))
            sizes = np.atleast_2d(sizes).max(axis=0)
            caps = getattr(final, "C", 0) * np.ravel(getattr(final, "class_weight_", 1.0))
            caps = caps if caps.any() else sizes.max(keepdims=True)  # NuSVC has no C
            is_bounded = np.isclose(sizes[:, None], caps, rtol=1e-9, atol=0).any(axis=1)
            kinds = vectors[~is_bounded], vectors[is_bounded]
            self.free, self.bounded = self._in_own_units(kinds, steps, cloud)

    def _in_own_units(self, kinds: Sequence[Floats], steps: Any, cloud: Cloud) -> Sequence[Floats]:
        """Back through a pipeline if it can be undone, and otherwise among the points on show."""
        is_same_order = not self._names or not frame_names(self.space.names)
        is_same_order = is_same_order or self._names == self.space.names
        if steps is None and is_same_order:
            return kinds
        given = self._input(cloud.raw)
        seen = _dense(steps.transform(given) if steps is not None else given)
        if is_same_order and hasattr(steps, "inverse_transform"):
            undone = _dense(steps.inverse_transform(seen))
            if np.allclose(undone, cloud.raw, _SAME, _SAME * np.ptp(cloud.raw)):
                return [
                    _dense(steps.inverse_transform(k)) if len(k) else cloud.raw[:0] for k in kinds
                ]
        return [cloud.raw[among(seen, kind)] for kind in kinds]


def among(points: Floats, others: Floats) -> Mask:
    """Which of the points are, but for rounding, one of the others."""
    if not (len(points) and len(others)):
        return np.zeros(len(points), bool)
    units = np.where(np.ptp(points, axis=0) > 0, np.ptp(points, axis=0), 1.0)
    own, rest = ((X - points[0]) / units for X in (points, others))
    blend = np.sqrt(np.arange(points.shape[1]) + np.pi)
    rest = rest[np.argsort(rest @ blend)]
    keys = rest @ blend
    nearest = np.searchsorted((keys[:-1] + keys[1:]) / 2, own @ blend)
    return np.asarray(np.abs(own - rest[nearest]).max(axis=1) <= _SAME)


def best_cut(scores: Floats, is_above: Mask) -> float:
    """The threshold that comes nearest to these decisions."""
    values, ranks = np.unique(scores, return_inverse=True)
    gains = np.append(0, np.bincount(ranks, np.where(is_above, -1, 1)).cumsum())
    step = 0.01 * (np.ptp(values) or 1.0)
    cuts = np.concatenate([values[:1] - step, (values[:-1] + values[1:]) / 2, values[-1:] + step])
    return float(cuts[gains.argmax()])


def _last_step(model: Any) -> tuple[Any, Any]:
    """A pipeline's transformers, or None; and the classifier itself."""
    model = getattr(model, "best_estimator_", model)
    if type(model).__name__.startswith("OneVs") and len(getattr(model, "estimators_", ())) == 1:
        return _last_step(model.estimators_[0])  # two classes need only one machine
    if not hasattr(model, "steps"):
        return None, model
    inner, final = _last_step(model.steps[-1][1])
    if inner is not None:
        return type(model)([*model.steps[:-1], ("inner", inner)]), final
    return model[:-1] if len(model.steps) > 1 else None, final


def _dense(values: Any) -> Floats:
    return np.asarray(densified(values), dtype=float)
