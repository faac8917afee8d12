"""Which C and which kernel will do best on points that the model has not seen?"""

import math
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from ...kernels import Kernel
from ...machines import ClassifierFit
from ...machines.plan import FOLDS, GridSearch
from ...notation import number, percent, suggestion, sym
from ...notation.typeset import equation, joined
from ...parameters import PENALTY, Parameter, declare
from ...scene import Caption, Plot, Readout
from ..base import Drawings, KernelMenu, LabelledPoints, Study
from ..base.controls import Button, Control, adjusted
from ..base.declarations import OpenMenu, State, Toggle, optional
from ..base.events import Click, Event, Press
from ..base.gamma import shown_symbol, shown_value
from ..base.settings import Named, owners_of
from ..base.workspace import Job, cached, clock
from ..drawing import words
from ..drawing.surface import decision_plot, points_plot
from ..equivalents import svc_code
from .grid import Map, Request, Score, usual_values
from .plots import curve_plot, describe, map_plot
from .verdict import Tuning, score_readout, what_is_happening

_MOST_VALUES = 50
_MAPS_KEPT = 4  # Undo often leads back to one of them
_SCORING = Job("The boundary is final. Still cross-validating it.", False, patience=30)
_FILLING = Job("The boundary is final. The map is still filling in, cell by cell.", False, 30)
_SWEEP = OpenMenu("Map over", {}, "The kernel parameter that the map varies", "view")
_SEARCH = State(Toggle("search").check, "compute the map even if that is slow")
_ANY_NUMBER = Parameter("value", "", 0.1, 10)


def _values(spec: Parameter, of: str) -> State:
    def check(name: str, given: Any) -> tuple[float, ...] | None:
        if given is None:
            return None
        if np.ndim(given) != 1 or not 1 <= len(given) <= _MOST_VALUES:
            raise ValueError(f"{name} must be a list of 1 to {_MOST_VALUES} numbers, or None.")
        return tuple(sorted({spec.check(name, value) for value in given}))

    return State(check, f"the map's values of {of}; by default about ten round ones")


@dataclass(frozen=True, kw_only=True)
class TuningStudy(Study[Tuning]):
    """Cross-validated accuracy over C and a kernel parameter.

    The map covers C and the kernel parameter `sweep`, and the sliders move about on it.
    The map fills in by itself for up to 2,000 points, 20 folds and half a minute. Beyond those it
    waits for the Search button.
    """

    title = "Tuning by cross-validation"
    plot_names = ("map", "surface", "pinned", "curve")
    vary = ("kernel sliders", "C")
    plot_height = 270
    buttons = (
        Button("search", "Search", "Cross-validate every cell of the map", "view"),
        Button("best", "Best", "Show the map's best model", "view"),
        Button("pin", "Pin", "Keep this model, to compare others with it", "view"),
        Button("unpin", "Unpin", "Put the pinned model away", "view", comes_with=("pin",)),
    )

    points: LabelledPoints = LabelledPoints(
        size=120,
        noise=0.3,
        can_fit_all_features=True,
        can_project=True,
        can_test=True,
        weights_zone="folded",
        editable_plots=("surface", "pinned"),
    )
    menu: KernelMenu = KernelMenu()
    C: float = declare(10.0, PENALTY)
    folds: int = declare(5, FOLDS)
    sweep: str | None = declare(None, _SWEEP)
    sweep_values: tuple[float, ...] | None = declare(None, _values(_ANY_NUMBER, "`sweep`"))
    C_values: tuple[float, ...] | None = declare(None, _values(PENALTY, "C"))
    search: bool = declare(False, _SEARCH)
    pinned_kernel: Kernel | None = declare(None, optional(Kernel, "a model to compare others with"))
    pinned_C: float = declare(10.0, State(PENALTY.check, "the C of the pinned model"))
    # Not saved, since it can be computed again.
    maps: tuple[Map, ...] = field(default=(), compare=False, repr=False)

    @property
    def swept(self) -> str | None:
        return self.sweep or next(iter(self.menu.kernel.parameters()), None)

    @property
    def request(self) -> Request:
        grid, kernel = [("C", self.C_values or usual_values(PENALTY))], self.menu.kernel
        if name := self.swept:
            spec = kernel.parameters()[name][0].for_length(self.menu.length)
            values = tuple(spec.check(name, v) for v in self.sweep_values or usual_values(spec))
            grid.insert(0, (name, values))
            kernel = kernel.with_values(**{name: values[0]})  # so its slider leaves the map alone
        points = self.points
        return Request(
            points.data, kernel, tuple(grid), self.folds, points.standardise, points.weighting
        )

    def compute(self) -> Tuning:
        fit, pinned = self.points.fitted(self.menu.kernel, self.C), self.pinned_kernel
        pinned_fit = self.points.fitted(pinned, self.pinned_C, "pinned fit") if pinned else None
        known = self._known_map
        pinned_score = self._score(pinned_fit, known, "pinned score") if pinned_fit else None
        score, request = self._score(fit, known, "score"), self.request
        if self._is_searching:
            known = request.worked_on("map", self._job(_FILLING))
        return Tuning(fit, score, known or Map.empty(request), pinned_fit, pinned_score)

    def keeping(self, result: Tuning) -> Self:
        new = result.map
        if new.is_filling or new in self.maps or not (self.search or new.request.is_modest):
            return self
        others = [old for old in self.maps if old.request != new.request]
        return replace(self, maps=(new, *others)[:_MAPS_KEPT])

    def portable(self) -> Self:
        return replace(self, search=True) if self._map else self

    def drawings(self, result: Tuning) -> Drawings:
        current, drawn = self._current(), []

        def pinned() -> Plot | None:
            fit = result.pinned_fit
            key = fit, self.points.selected, self.points.framing
            if fit is None:
                return None
            drawn.append(fit)
            return cached("pinned plot", key, lambda: self._surface(fit, "Pinned: "))

        return {
            "map": lambda: map_plot(result.map, current),
            "surface": lambda: self._surface(result.fit),
            "pinned": pinned,
            # A fourth plot would not fit in the row.
            "curve": lambda: None if drawn else curve_plot(result.map, current),
        }

    def drawings_on_failure(self) -> Drawings:
        return {"surface": lambda: points_plot(self.points.cloud, self.points.selected)}

    def caption(self, result: Tuning) -> Caption:
        search, unseen = result.search, self.points.unseen
        readouts = [score_readout("cross-validated", "", result.score)]
        if unseen is not None:
            kind = "fresh" if self.points.cloud.test is None else "test"
            readouts.append(words.unseen_readout(unseen, result.fit, kind))
        if result.pinned_fit:
            readouts.append(
                score_readout("pinned, cross-validated", "pinned_", result.pinned_score)
            )
        cell = describe(self.request, search.best) if search else ""
        best = search and search.best_accuracy
        readouts += [
            Readout("best cell", lambda share: f"{percent(share)} at {cell}", best_accuracy=best),
            Readout(
                "support vectors", "{support_vectors:,}", support_vectors=len(result.fit.support)
            ),
        ]
        formula = joined([self.kernel_formula, equation(sym.C, self.C)])
        message = what_is_happening(result)
        return words.fit_caption(result.fit, formula, message, readouts)

    def notes(self) -> list[str]:
        notes, search = super().notes(), self._map
        if self.points.standardise:
            notes.append("Each fold is standardised by its own training rows, so nothing leaks.")
        if self.points.cloud.test is not None:
            notes.append(
                "The test set has no part in the map. Choose by the map, then read it once."
            )
        if self.points.is_projected:
            notes.append(f"The model uses all {self.points.cloud.X.shape[1]:,} features.")
        elif self.points.cloud.is_slice:
            cut = (
                "the median"
                if self.points.selected is None
                else f"point {self.points.selected + 1}"
            )
            notes.append(
                f"The model uses all {self.points.cloud.X.shape[1]} features. Any picture of its "
                f"boundary is a slice through {cut}, with the points projected onto them."
            )
        if search and not search.converged.all():
            notes.append("On the map, ? marks a fit that stopped early, and – one that failed.")
        return notes

    def sklearn_code(self) -> str | None:
        return svc_code(self.points, self.menu.kernel, self.C)

    def controls(self) -> list[Control]:
        parameters, has_map = self.menu.kernel.parameters(), bool(self._map)
        names = tuple((name, shown_symbol(spec)) for name, (spec, _) in parameters.items())
        # Whatever can empty the map comes with the button that fills it.
        spoiling = {*owners_of(self), *parameters, "formula", "undo", "files"} - {"C", self.swept}
        return adjusted(
            super().controls(),
            folds={"group": "view", "zone": "folded"},
            sweep=len(names) > 1 and {"value": self.swept, "options": names},
            search={
                "enabled": not (has_map or self._is_searching),
                "comes_with": tuple(sorted(spoiling)),
            },
            best={"enabled": has_map},
            unpin={"enabled": self.pinned_kernel is not None},
        )

    def settled(self, before: Self, named: Named) -> Self:
        """Drop or rescale what belonged to the earlier data or kernel, unless it was just given."""
        study, known = self, self.menu.kernel.parameters()
        if self.sweep is not None and self.sweep not in known:
            if "sweep" in named or self.menu.kernel is before.menu.kernel:
                raise ValueError(f"sweep cannot be {self.sweep!r}. {suggestion(self.sweep, known)}")
            study = replace(study, sweep=None)
        ratio = self.menu.length / before.menu.length
        if "sweep_values" not in named and (ratio != 1 or study.swept != before.swept):
            study = replace(study, sweep_values=None)
        if "pinned_kernel" not in named and self.pinned_kernel:
            pinned = self.menu.scale.took(self.pinned_kernel, before.menu.scale)
            study = replace(study, pinned_kernel=pinned)
        changed = study.request != before.request  # building the request also checks the values
        return replace(study, search=False) if changed and "search" not in named else study

    def after(self, event: Event) -> Self:
        match event:
            case Click("search"):
                return replace(self, search=True)
            case Click("pin"):
                return replace(self, pinned_kernel=self.menu.kernel, pinned_C=self.C)
            case Click("unpin"):
                return replace(self, pinned_kernel=None)
            case Click("best") if search := self._map:
                return self.with_settings(**search.best)
            case Press("map" | "curve"):
                grid = self.request.grid
                axes = grid[::-1] if event.plot == "map" else grid[:1]
                chosen = {
                    name: values[min(max(round(place), 0), len(values) - 1)]
                    for (name, values), place in zip(axes, (event.x, event.y), strict=False)
                }
                return self.with_settings(**chosen)
        study = super().after(event)
        return study if study.points.edits is self.points.edits else replace(study, search=False)

    def _current(self) -> dict[str, float]:
        values = {name: value for name, (_, value) in self.menu.kernel.parameters().items()}
        return values | {"C": self.C}

    @property
    def _known_map(self) -> Map | None:
        """One that is whole, or that was given up."""
        request = self.request
        return next((known for known in self.maps if known.request == request), None)

    @property
    def _map(self) -> GridSearch | None:
        known = self._known_map
        return known.search if known else None

    @property
    def _is_searching(self) -> bool:
        known, is_asked = self._known_map, self._is_asked
        return is_asked and not known.search if known else is_asked or self.request.is_modest

    @property
    def _is_asked(self) -> bool:
        """A recording has no Search button to take up a map that was given up."""
        return self.search or (not clock().is_attended and self.request.is_modest)

    def _job(self, job: Job) -> Job:
        return replace(job, patience=math.inf) if self._is_asked else job

    def _score(self, fit: ClassifierFit, known: Map | None, slot: str) -> Score | None:
        request = self.request
        if known and known.search and (cell := request.cell_of(fit.kernel, fit.C)):
            return Score.of(known.search, cell)
        alone = replace(request, kernel=fit.kernel, grid=(("C", (fit.C,)),))
        alone.plan()  # too few points are an error, whether or not a search is run
        if not fit.converged or not (request.is_modest or self.search):
            return None
        found = alone.worked_on(slot, self._job(_SCORING)).search
        return Score.of(found, (0,)) if found else None

    def _surface(self, fit: ClassifierFit, prefix: str = "") -> Plot:
        values = [
            (shown_symbol(spec), shown_value(spec, value))
            for spec, value in fit.kernel.parameters().values()
        ]
        listed = ", ".join(f"{name} = {number(v, 3)}" for name, v in (*values, (sym.C, fit.C)))
        plot = decision_plot(self.points.cloud, fit, selected=self.points.selected)
        return replace(plot, title=f"{prefix}{fit.kernel.name}, {listed}")
