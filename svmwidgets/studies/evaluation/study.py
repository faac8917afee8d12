"""Accuracy is one number. What does it hide, and what does moving the threshold trade?"""

import operator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self, cast

import numpy as np

from ...advice import Advice, Remedy
from ...kernels import Gaussian, Kernel
from ...notation import significant, suggestion, sym
from ...notation.typeset import equation, joined
from ...parameters import OptionalNumber, declare
from ...scene import Caption, Plot
from ...scene.axes import round_step
from ..base import Drawings, KernelMenu, LabelledPoints, Penalty, Study
from ..base.controls import Button, Control, adjusted
from ..base.declarations import OpenMenu, State
from ..base.events import Click, Drag, Event, OnPlot, Pointer, Press
from ..base.settings import Named, Settings
from ..base.workspace import cached, latest
from ..drawing.projection import height_range
from ..drawing.surface import points_plot
from ..equivalents import svc_code
from ..models.given import Outside, outside
from ..models.plots import state_layers
from ..models.predictors import places_of
from ..models.trial import Trial, notes_for, tried
from . import plots, words
from .rule import ANSWER, Rule
from .surface import ASPECT, Judgement, surface_plot

_MODEL = State(
    lambda _, given: None if given is None else outside(given),
    "a kernel, a result of `fit_svc`, a panel's model, or a classifier in scikit-learn's style; "
    "by default the panel fits its own",
)
_THRESHOLD = OptionalNumber(
    "θ", "the score above which a point is called positive; by default the model decides", -3, 3
)


class _Label(OpenMenu):
    def check(self, name: str, value: Any) -> str | None:
        return None if value is None else str(value)


_POSITIVE = _Label(
    "Positive",
    {},
    "The class that precision and recall are about",
    "view",
    zone="folded",
    meaning="the class that is judged against the rest; by default the last",
)


def _check_cell(name: str, value: Any) -> tuple[int, int] | None:
    if value is None:
        return None
    if not (
        isinstance(value, tuple | list) and [*map(type, value)] == [int, int] and min(value) >= 0
    ):
        raise ValueError(f"{name} must be a (row, column) of the matrix, from 0; not {value!r}.")
    return value[0], value[1]


@dataclass(frozen=True, kw_only=True)
class OwnModel(Settings):
    """A group of its own, since a study's `model` is a method."""

    model: Any = declare(None, _MODEL)


@dataclass(frozen=True, kw_only=True)
class EvaluationStudy(Study[Judgement]):
    """Scores, a threshold, the confusion matrix, and the ROC and precision–recall curves.

    It judges the test set. Without one it judges fresh points of a built-in set, or a quarter of
    your data that the model is not fitted to; a model that came fitted is judged on all of it.
    Precision, recall, F₁ and the curves are for the class `positive` against the rest.
    """

    title = "Beyond accuracy"
    plot_names = ("surface", "matrix", "roc", "precision", "scores")
    task_plots = ("surface", "matrix", "roc")
    plot_height = 235
    vary = ("threshold", "C")
    buttons = (
        Button(
            "own_threshold",
            "Model’s own",
            "Let the model decide again",
            "view",
            True,
            ("threshold",),
            "folded",
        ),
    )

    points: LabelledPoints = LabelledPoints(
        dataset="imbalanced",
        size=100,
        noise=0.6,
        seed=7,
        can_fit_all_features=True,
        starts_on_all_features=True,
        can_project=True,
        can_test=True,
        weights_zone="main",
    )
    menu: KernelMenu = KernelMenu(kernel=Gaussian(1.0))
    penalty: Penalty = Penalty(C=1.0)
    own: OwnModel = OwnModel()
    threshold: float | None = declare(None, _THRESHOLD)
    positive: str | None = declare(None, _POSITIVE)
    cell: tuple[int, int] | None = declare(
        None, State(_check_cell, "the (row, column) of the matrix whose points are marked")
    )

    @property
    def kernel_formula(self) -> str:
        if not (model := self.own.model):
            return super().kernel_formula
        return f"{model.kind}, {'as fitted' if model.is_fitted else 'fitted here'}"

    def compute(self) -> Judgement:
        trial = self._trial()
        if trial.is_pending and (earlier := latest("judgement")):
            return replace(cast(Judgement, earlier), is_stale=True)
        if trial.predictor is None:
            raise ValueError(trial.trouble or "Waiting for the model.")
        key = trial.predictor, self.threshold, self.positive
        return cached("judgement", key, lambda: self._judged(trial))

    def drawings(self, result: Judgement) -> Drawings:
        cloud, selected = self.points.cloud, self.points.selected
        space, marked = result.rule.predictor.space, result.in_cell(self.cell)
        return {
            "scores": lambda: plots.scores_plot(result, result.measure, space, marked),
            "surface": lambda: (
                self._bare_plot()
                if result.is_stale
                else surface_plot(result, cloud, selected, marked)
            ),
            "matrix": lambda: plots.matrix_plot(result, space, self.cell),
            "roc": lambda: plots.roc_plot(result),
            "precision": lambda: plots.precision_plot(result),
        }

    def drawings_on_failure(self) -> Drawings:
        return {"surface": self._bare_plot}

    def caption(self, result: Judgement) -> Caption:
        formula, fit, readouts = self.kernel_formula, result.trial.fit, words.readouts(result)
        if not self.own.model:
            formula = joined([formula, equation(sym.C, self.penalty.value)])
            if fit and fit.cautions:
                return Caption(formula, str(fit.cautions[-1]), readouts, "warning")
        message = words.what_is_happening(result, self.cell, bool(self.points.weighting))
        return Caption(formula, message, readouts)

    def model(self, result: Judgement) -> Any:
        return result.trial.for_python(self.points)

    def sklearn_code(self) -> str | None:
        if self.own.model or self.points.unseen is None:
            return None
        return svc_code(self.points, self.menu.kernel, self.penalty.value)

    def notes(self) -> list[str]:
        model = self.own.model
        notes = notes_for(self.points, [model or self.menu.kernel])
        if model and (result := self._result()) and result.measure.name == ANSWER:
            notes.append("The model gives answers and no scores, so each curve has one corner.")
        if self.points.unseen is not None:
            return notes
        if model and model.is_fitted:
            return [*notes, "If the model was fitted to these points, their scores flatter it."]
        return [*notes, "With no test set, a quarter of the points is held out and judged."]

    def controls(self) -> list[Control]:
        space, slider = self.points.space, dict[str, object](enabled=False, value=0.0)
        if result := self._result():
            low, high = height_range(result.scores, result.measure)
            low, high = (0.0, 1.0) if result.measure.is_share else (low, high)
            value = (
                self.threshold if self.threshold is not None else significant(result.threshold, 3)
            )
            slider = {"value": value, "low": low, "high": high}
        options = tuple(zip(map(str, space.classes.tolist()), space.class_names, strict=True))
        positive = {"value": options[self._positive][0], "options": options}
        controls = adjusted(
            super().controls(),
            threshold=slider,
            positive=positive | {"zone": "main" if len(options) > 2 else "folded"},
            own_threshold={"enabled": self.threshold is not None},
            hard_margin={"zone": "folded"},
        )
        unused = {c.name for c in self._machine_controls()} if self.own.model else ()
        return [control for control in controls if control.name not in unused]

    def with_settings(self, **changes: Any) -> Self:
        """A kernel that is given as the model goes to the panel's own machine."""
        if isinstance(changes.get("model"), Kernel | str):
            changes |= {"kernel": changes["model"], "model": None}
        elif changes.get("kernel") is not None:
            if changes.get("model") is not None:
                raise TypeError("kernel is for the panel's own machine. Give it or a model.")
            changes["model"] = None
        return super().with_settings(**changes)

    def settled(self, before: Self, named: Named) -> Self:
        """A threshold and a cell mean nothing for other classes, or for another model's scores."""
        labels, study = [*map(str, self.points.classes.tolist())], self
        if self.own.model:
            now, then = ({c.name: c for c in one._machine_controls()} for one in (self, before))
            for name in (name for name in named if name in now and now[name] != then.get(name)):
                raise TypeError(f"{name} is for the panel's own machine. Set it on your model.")
        if self.positive is not None and self.positive not in labels:
            if "positive" in named:
                raise ValueError(
                    f"There is no class {self.positive!r}. {suggestion(self.positive, labels)}"
                )
            study = replace(study, positive=None)
        if self.cell and max(self.cell) >= len(labels) and "cell" in named:
            raise ValueError(f"The matrix has {len(labels)} rows, so no cell {self.cell}.")
        subjects = (
            (one.points.dataset, one.points.own, one.points.target, one.own, one._positive)
            for one in (study, before)
        )
        stale: dict[str, Any] = {name: None for name in ("threshold", "cell") if name not in named}
        return study if operator.eq(*subjects) else replace(study, **stale)

    def after(self, event: Event) -> Self:
        match event:
            case Click("own_threshold"):
                return replace(self, threshold=None)
            case Press("matrix"):
                last = len(self.points.classes) - 1
                row, column = (min(max(int(at), 0), last) for at in (event.y, event.x))
                return replace(self, cell=None if self.cell == (row, column) else (row, column))
            case Press("scores" | "roc" | "precision") | Drag("scores" | "roc" | "precision"):
                return self._with_threshold_at(event)
            case OnPlot("scores" | "roc" | "precision" | "matrix"):
                return self
        return super().after(event)

    @property
    def _positive(self) -> int:
        labels = [*map(str, self.points.classes.tolist())]
        if self.positive in labels:
            return labels.index(self.positive)
        with suppress(AttributeError, ValueError):  # a fitted model has its own last class
            known = np.asarray(self.own.model.thing.classes_).tolist()
            return int(places_of(known, self.points.space)[-1])
        return len(labels) - 1

    def _machine_controls(self) -> list[Control]:
        """Those that mean nothing to a model of the user's."""
        weights = (c for c in self.points.controls() if "class_weight" in (c.name, *c.comes_with))
        return [*self.menu.controls(), *self.penalty.controls(), *weights]

    def _trial(self) -> Trial:
        points, model = self.points, self.own.model or self.menu.kernel
        is_fixed, part = isinstance(model, Outside) and model.is_fitted, None
        if points.unseen is None and not is_fixed:
            if not (split := points.split()):
                cause = (
                    "There are too few points to hold a quarter out and still learn every class."
                )
                return Trial(model, trouble=Advice(cause, Remedy("open a test set", "files")))
            part = split.training
        if points.unseen is None and not len(points.cloud):
            return Trial(
                model, trouble=Advice("There are no points.", Remedy("press Undo", "undo"))
            )
        return tried(points, model, "model", self.penalty.value, {}, part, is_rough=True)

    def _judged(self, trial: Trial) -> Judgement:
        points, unseen = self.points, self.points.unseen
        assert trial.predictor
        assert trial.own
        rows = np.full(len(points.cloud), unseen is None)
        if unseen is None and not trial.is_fixed and (split := points.split()):
            rows = split.left_out
        answers = trial.unseen or trial.own.only(rows)
        truth = points.cloud.codes[rows] if unseen is None else unseen.codes
        rule = Rule(trial.predictor, self._positive, self.threshold)
        measure = rule.measure(answers)
        decided = truth, rule.given(answers), rule.scores(answers), measure.level
        return Judgement(
            points.classes, rule.positive, *decided, trial, rule, measure, unseen, rows
        )

    def _result(self) -> Judgement | None:
        try:
            return self.compute()
        except ValueError:
            return None

    def _bare_plot(self) -> Plot:
        trial, cloud = self._trial(), self.points.cloud
        plot = points_plot(cloud, self.points.selected, ASPECT)
        if not isinstance(trial.model, Outside):
            return plot
        state = state_layers(plot, trial.trouble, trial.is_pending, 0)
        return replace(plot, title=trial.model.kind, layers=[*plot.layers, *state])

    def _with_threshold_at(self, event: Pointer) -> Self:
        if not (result := self._result()):
            return self
        curves = result.curves
        if event.plot == "scores":
            low, high = height_range(result.scores, result.measure)
            step = round_step((high - low) / 600)
            place = min(max(event.x, low), high)
            return replace(self, threshold=significant(step * round(place / step), 12))
        if not curves.exist:
            return self
        is_roc = event.plot == "roc"
        places = curves.roc if is_roc else curves.precision_recall
        nearest = int(np.hypot(*(places - (event.x, event.y)).T).argmin())
        return replace(self, threshold=curves.threshold_catching(nearest + (not is_roc)))
