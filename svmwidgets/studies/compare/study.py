"""How do different models divide the same points, and what must each remember to do it?"""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from ...kernels import Kernel
from ...notation import number, sym
from ...notation.typeset import equation
from ...parameters import PENALTY, declare
from ...scene import Caption, Plot, Readout
from ..base import Drawings, LabelledPoints, Study
from ..base.controls import Control, adjusted
from ..base.declarations import Toggle
from ..base.gamma import shown_symbol, shown_value
from ..base.settings import Named
from ..base.workspace import HOLDING_OUT, cached, is_interim
from ..drawing.surface import slice_title
from ..models.given import Model, Outside
from ..models.trial import Trial, notes_for, tried
from .contest import Contest, Entry, about_point, entry_readout, what_is_happening
from .lineup import Lineup
from .plots import entry_plot

_DISAGREEMENTS = Toggle("disputed", "Ring the points on which the models disagree", "view")


@dataclass(frozen=True, kw_only=True)
class CompareStudy(Study[Contest]):
    """Two to six models side by side on the same points, each with its scores.

    A kernel is fitted at the panel's C. Any other model that is not fitted yet is copied, and
    fitted again as the points move; a fitted one is shown as it is. Those take the data in its own
    units. Each model's plot has its name, and its keywords and measures begin with that name.
    """

    title = "Models side by side"
    plot_height = 260
    vary = ("gaussian__sigma", "neighbours__k")

    points: LabelledPoints = LabelledPoints(
        size=100,
        noise=0.25,
        can_fit_all_features=True,
        starts_on_all_features=True,
        can_project=True,
        can_test=True,
        weights_zone="folded",
        editable_plots=tuple(name for name, _ in Lineup().models),
    )
    lineup: Lineup = Lineup()
    C: float = declare(1.0, PENALTY)
    disagreements: bool = declare(False, _DISAGREEMENTS)

    @property
    def plot_names(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(name for name, _ in self.lineup.models)

    def compute(self) -> Contest:
        models = enumerate(self.lineup.models)
        entries = {name: self._entry(name, model, f"model {at}") for at, (name, model) in models}
        return Contest(self.points.cloud, entries)

    def drawings(self, result: Contest) -> Drawings:
        return {name: partial(self._plot, result, name) for name in self.plot_names}

    def caption(self, result: Contest) -> Caption:
        unseen = self.points.unseen_name
        readouts = [entry_readout(name, entry, unseen) for name, entry in result.entries.items()]
        disputed = "{disputed:,} of {points:,}"
        counts = {"disputed": result.disagreement.sum(), "points": len(result.cloud)}
        readouts.append(Readout("disputed", disputed, **counts))
        formula = equation(sym.C, self.C) if self._has_kernels else ""
        for name, entry in result.entries.items():
            fit = entry.trial.fit if isinstance(entry.trial.model, Kernel) else None
            if trouble := entry.trial.trouble or (fit and fit.cautions and str(fit.cautions[-1])):
                return Caption(formula, f"{name}: {trouble}", readouts, "warning")
        if (row := self.points.selected) is not None:
            return Caption(formula, about_point(result, row), readouts)
        return Caption(formula, what_is_happening(result, self.disagreements), readouts)

    def model(self, result: Contest) -> dict[str, Any]:
        models = {name: e.trial.for_python(self.points) for name, e in result.entries.items()}
        return {name: model for name, model in models.items() if model is not None}

    def notes(self) -> list[str]:
        points = self.points
        notes = notes_for(points, [model for _, model in self.lineup.models])
        if points.cloud.is_slice and not points.is_projected:
            notes.append(slice_title(points.cloud, points.selected) + ".")
        if points.weighting and not all(isinstance(m, Kernel) for _, m in self.lineup.models):
            notes.append("The weights apply only to the kernels.")
        return notes

    def controls(self) -> list[Control]:
        return adjusted(super().controls(), C=self._has_kernels, class_weight=self._has_kernels)

    def settled(self, before: Self, named: Named) -> Self:
        return replace(self, points=replace(self.points, editable_plots=self.plot_names))

    @property
    def _has_kernels(self) -> bool:
        return any(isinstance(model, Kernel) for _, model in self.lineup.models)

    def _entry(self, name: str, model: Model, slot: str) -> Entry:
        points, changes = self.points, self.lineup.changes(name)
        trial = tried(points, model, slot, self.C, changes)
        if not (trial.own and len(points.cloud)):
            return Entry(trial, None)
        unseen, right = points.unseen, None
        if unseen and trial.unseen:
            right = ~trial.unseen.wrong(unseen)
        elif self._can_hold_out(trial) and (split := points.split()):
            again = tried(points, model, f"{slot}, ¾", self.C, changes, split.training, HOLDING_OUT)
            if again.own and (again.fit is None or again.fit.converged):
                right = ~again.own.wrong(points.cloud)[split.left_out]
        return Entry(trial, trial.own.accuracy(points.cloud), right)

    def _can_hold_out(self, trial: Trial) -> bool:
        fit = trial.fit
        return not trial.is_fixed and (fit is None or (not is_interim(fit) and fit.converged))

    def _plot(self, result: Contest, name: str) -> Plot:
        entry, points, slot = (
            result.entries[name],
            self.points,
            f"model {self.plot_names.index(name)}",
        )
        picked = result.disagreement if self.disagreements else None
        aspect = 1.0 if len(self.plot_names) == 4 else 1.25  # four fit in a row, and six in two
        title = self._title(name, entry.trial)
        draw = partial(
            entry_plot, title, entry, points.cloud, points.selected, picked, aspect, slot
        )
        if isinstance(entry.trial.model, Outside) or not entry.trial.predictor:
            return draw()
        rings = None if picked is None else picked.tobytes()
        key = entry.trial.predictor, title, points.framing, points.selected, rings, aspect
        return cached(f"{slot} plot", key, draw)

    def _title(self, name: str, trial: Trial) -> str:
        if trial.is_fixed:
            return f"{name} (as fitted)"
        values = (
            f"{shown_symbol(knob.spec)} = {number(shown_value(knob.spec, knob.value), 3)}"
            for knob in self.lineup.on_show.values()
            if knob.owner == name
        )
        return ", ".join([name, *values])
