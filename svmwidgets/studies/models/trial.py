"""Trying a model on a panel's points. Whatever goes wrong stays with that model."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from ...kernels import Kernel
from ...machines import BinaryFit, ClassifierFit
from ..base import Cloud, LabelledPoints
from ..base.answers import Answers, own_answers
from ..base.errand import Errand
from ..base.workspace import SOLVING, Job, aside, cached
from .foreign import Foreign
from .given import NEIGHBOURS, Model, Outside
from .predictors import Machine, Neighbours, PanelsMachine, Predictor

T = TypeVar("T")
_WAITING = Job("Still waiting for a model of yours, as its plot says.", False, math.inf)
_ALL_WAITING = Job("Still waiting for your model: this picture is not final.", True, math.inf)
FIRST_K = 5


@dataclass(frozen=True, eq=False)
class Trial:
    """`own` answers for the panel's points, and `unseen` for its test set or fresh sample.

    With no `predictor` it is pending, or else `trouble` says what went wrong.
    """

    model: Model
    predictor: Predictor | None = None
    own: Answers | None = None
    unseen: Answers | None = None
    trouble: str = ""
    seconds: float = field(default=0.0, repr=False)

    @property
    def is_pending(self) -> bool:
        return self.predictor is None and not self.trouble

    @property
    def is_fixed(self) -> bool:
        return isinstance(self.model, Outside) and self.model.is_fitted

    @property
    def fit(self) -> ClassifierFit | None:
        """If it is one of ours."""
        return self.predictor.fit if isinstance(self.predictor, Machine) else None

    @property
    def estimator(self) -> Any:
        """The panel's fitted copy, if it is in scikit-learn's style."""
        return self.predictor.model if isinstance(self.predictor, Foreign) else None

    def for_python(self, points: LabelledPoints) -> Any:
        """As `panel.model` gives it."""
        if isinstance(self.model, Outside):
            return self.model.thing if self.model.is_ours else self.estimator
        return points.model(self.fit) if self.fit else self.predictor


def tried(
    points: LabelledPoints,
    model: Model,
    slot: str,
    C: float,
    changes: Mapping[str, float],
    part: Cloud | None = None,
    job: Job = SOLVING,
    is_rough: bool = False,
) -> Trial:
    """The model as it is, or fitted to the points or a `part` of them, with these `changes`.

    With `is_rough`, nothing on show is final while a user's model is at work.
    """
    cloud, unseen = points.cloud, points.unseen
    training, fit = cloud if part is None else part, None
    if isinstance(model, Kernel):
        try:
            fit = points.fitted(model, C, f"{slot} fit", part, job)
        except ValueError as error:
            return Trial(model, trouble=str(error))

    def predictor() -> Predictor:
        if fit:
            return PanelsMachine(fit, cloud.space)
        if model == NEIGHBOURS:
            return Neighbours(training, int(changes.get("k", FIRST_K)))
        assert isinstance(model, Outside)
        if model.is_ours:
            return Machine.as_fitted(model.thing, cloud.space)
        return Foreign(model, changes, training)

    def work() -> Trial:
        found = predictor()
        is_known = isinstance(fit, BinaryFit) and part is None
        own = own_answers(fit, cloud) if fit and is_known else found.answers(cloud)
        return Trial(model, found, own, found.answers(unseen) if unseen else None)

    key = fit or model, dict(changes), cloud, training, unseen
    done = attempted(model, f"{slot} trial", key, work, _ALL_WAITING if is_rough else _WAITING)
    if done.value is None:
        return Trial(model, trouble=done.trouble)
    return replace(done.value, seconds=done.seconds)


def notes_for(points: LabelledPoints, models: Sequence[Model]) -> list[str]:
    """A user's own models are not standardised for, since their pipelines may do that or not."""
    outsiders = [isinstance(model, Outside) for model in models]
    if not (points.standardise and any(outsiders)):
        return points.notes()
    use = "the picture" if all(outsiders) else "the picture and the panel's own models"
    note = f"Features are standardised only for {use}; your models get the data as it is."
    return [*points.notes_on_data(), note]


def attempted(
    model: Model, slot: str, key: object, work: Callable[[], T], job: Job = _WAITING
) -> Errand[T]:
    """Only a user's code is sent aside. Ours is brief, and must also run without threads."""
    if isinstance(model, Outside) and not model.is_ours:
        return aside(slot, key, work, job)
    return cached(slot, key, lambda: Errand.done(work))
