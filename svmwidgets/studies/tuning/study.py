"""Which C and which kernel will do best on points that the model has not seen?"""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Self

import numpy as np

from ...kernels import Formula, Kernel
from ...machines import ClassifierFit
from ...machines.search import FOLDS, GridSearch
from ...notation import number, percent, suggestion
from ...parameters import PENALTY, Parameter, declarations, declare
from ...scene import Caption, Plot
from ..base import Drawings, Event, KernelStudy, PointsStudy
from ..base.controls import Button, Choice, Control, State, Toggle, optional
from ..base.model import ClassifierModel, result_of
from ..drawing import words
from ..drawing.surface import decision_plot, points_plot
from ..equivalents import svc_code
from .grid import Request, Score, Starts, usual_values
from .plots import ASPECT, curve_plot, describe, map_plot
from .verdict import Tuning, what_is_happening, with_error

_MOST_VALUES = 50
_SCORE_SECONDS = 0.8
_SMALL_SET, _OPENING_SECONDS = 200, 6.0
_ANY_NUMBER = Parameter("value", "", 0.1, 10)


def _values(spec: Parameter) -> State:
    def check(name: str, given: Any) -> tuple[float, ...] | None:
        if given is None:
            return None
        if np.ndim(given) != 1 or not 1 <= len(given) <= _MOST_VALUES:
            raise ValueError(f"{name} must be a list of 1 to {_MOST_VALUES} numbers, or None.")
        return tuple(sorted({spec.check(name, value) for value in given}))

    return State(check)


@dataclass(frozen=True, kw_only=True)
class TuningStudy(PointsStudy[Tuning], KernelStudy[Tuning]):
    """The map covers C and the kernel parameter `sweep`, and the sliders move about on it.

    A map that is quick comes by itself on opening and after a choice from a menu. Otherwise it
    waits for `search`, which the Search button turns on and a change that spoils the map turns off.
    """

    title: ClassVar[str] = "Tuning by cross-validation"
    plot_names: ClassVar[tuple[str, ...]] = ("map", "surface", "pinned", "curve")
    vary: ClassVar[tuple[str, ...]] = ("kernel sliders", "C")
    plot_height: ClassVar[int] = 270
    can_fit_all_features: ClassVar[bool] = True
    editable_plots: ClassVar[tuple[str, ...]] = ("surface", "pinned")

    size: int = declare(120, declarations(PointsStudy)["size"])
    noise: float = declare(0.3, declarations(PointsStudy)["noise"])
    C: float = declare(10.0, PENALTY)
    folds: int = declare(5, FOLDS)
    sweep: str | None = declare(None, optional(str))
    sweep_values: tuple[float, ...] | None = declare(None, _values(_ANY_NUMBER))
    C_values: tuple[float, ...] | None = declare(None, _values(PENALTY))
    search: bool = declare(False, State(Toggle("search").check))
    pinned_kernel: Kernel | None = declare(None, optional(Kernel))
    pinned_C: float = declare(10.0, State(PENALTY.check))

    @property
    def swept(self) -> str | None:
        return self.sweep or next(iter(self.kernel.parameters()), None)

    @property
    def request(self) -> Request:
        grid, kernel = [("C", self.C_values or usual_values(PENALTY))], self.kernel
        if name := self.swept:
            spec = kernel.parameters()[name][0].for_length(self.length)
            values = tuple(spec.check(name, v) for v in self.sweep_values or usual_values(spec))
            grid.insert(0, (name, values))
            kernel = kernel.with_values(**{name: values[0]})  # so its slider leaves the map alone
        return Request(self.data, kernel, tuple(grid), self.folds, self.standardise)

    def compute(self) -> Tuning:
        fit, pinned = self.fitted(self.kernel, self.C), self.pinned_kernel
        pinned_fit = self.fitted(pinned, self.pinned_C, "pinned fit") if pinned else None
        search = self._map()
        score = self._score(fit, search, "score")
        pinned_score = self._score(pinned_fit, search, "pinned score") if pinned_fit else None
        pinned_fit = result_of(self, pinned_fit, "pinned result") if pinned_fit else None
        return Tuning(result_of(self, fit), score, search, pinned_fit, pinned_score)

    def model(self, result: Tuning) -> ClassifierModel:
        return ClassifierModel.of(result.fit, self.data, self.space)

    def drawings(self, result: Tuning) -> Drawings:
        request, current, drawn = self.request, self._current(), []

        def pinned() -> Plot | None:
            fit, key = result.pinned_fit, (result.pinned_fit, self.selected)
            if fit is None:
                return None
            drawn.append(fit)
            return self.memo.get("pinned plot", key, lambda: self._surface(fit, "Pinned: "))

        return {
            "map": lambda: map_plot(request, result.search, current),
            "surface": lambda: self._surface(result.fit),
            "pinned": pinned,
            # A fourth plot would not fit in the row.
            "curve": lambda: None if drawn else curve_plot(request, result.search, current),
        }

    def sketches(self) -> Drawings:
        return {"surface": lambda: points_plot(self.cloud, self.selected, ASPECT)}

    def caption(self, result: Tuning) -> Caption:
        search, unseen = result.search, self.fresh_sample()
        readouts = [("cross-validated", with_error(result.score))]
        if unseen is not None:
            right = np.mean(result.fit.labels_at(unseen.X) == unseen.y)
            readouts.append((f"on {len(unseen)} fresh points", percent(float(right))))
        if result.pinned_fit:
            readouts.append(("pinned, cross-validated", with_error(result.pinned_score)))
        best = "–"
        if search:
            best = f"{percent(search.best_accuracy)} at {describe(self.request, search.best)}"
        readouts += [("best cell", best), ("support vectors", f"{len(result.fit.support):,}")]
        formula = f"{self.kernel_formula},   C = {number(self.C)}"
        message = what_is_happening(result, self._edits_spoiled_the_map())
        return words.fit_caption(result.fit, formula, message, readouts)

    def notes(self) -> list[str]:
        notes, search = super().notes(), self._known_map()
        if self.standardise:
            notes.append("Each fold is standardised by its own training rows, so nothing leaks.")
        if self.cloud.is_slice:
            cut = "the median" if self.selected is None else f"point {self.selected + 1}"
            notes.append(
                f"The model uses all {self.cloud.X.shape[1]} features. Any picture of its "
                f"boundary is a slice through {cut}, with the points projected onto them."
            )
        if search and not search.converged.all():
            notes.append("On the map, ? marks a fit that stopped early, and – one that failed.")
        return notes

    def portable(self) -> Self:
        return replace(self, search=True) if self._known_map() else self

    def sklearn_code(self) -> str | None:
        return svc_code(self.space, self.kernel, self.C)

    def controls(self) -> list[Control]:
        controls = [
            replace(c, group="view") if c.name == "folds" else c for c in super().controls()
        ]
        names = tuple((name, spec.symbol) for name, (spec, _) in self.kernel.parameters().items())
        if len(names) > 1 and self.swept:
            hint = "The kernel parameter that the map varies"
            controls.append(
                Choice("sweep", "Map over", hint, "view", value=self.swept, options=names)
            )
        has_map, pinned = self._known_map() is not None, self.pinned_kernel is not None
        return [
            *controls,
            Button("search", "Search", "Cross-validate every cell of the map", "view", not has_map),
            Button("best", "Best", "Show the map's best model", "view", has_map),
            Button("pin", "Pin", "Keep this model, to compare others with it", "view"),
            Button("unpin", "Unpin", "Put the pinned model away", "view", pinned),
        ]

    def control_names(self) -> set[str]:
        return super().control_names() | {"sweep"}

    def brought_by(self, name: str) -> set[str]:
        """Whatever can empty the map comes with the button that fills it."""
        harmless = name in ("C", self.swept, "best", "pin", "unpin", "reset")
        along = {"unpin"} if name == "pin" else set() if harmless else {"search"}
        return super().brought_by(name) | along

    def with_settings(self, **changes: Any) -> Self:
        """New data may be standardised afterwards, which must not undo what came with it."""
        late = {name: changes.pop(name) for name in ("sweep_values", "search") if name in changes}
        study = super().with_settings(**changes)
        return super(TuningStudy, study).with_settings(**late) if late else study

    def settled(self, before: Self, named: frozenset[str]) -> Self:
        study, known = super().settled(before, named), self.kernel.parameters()
        if study.sweep is not None and study.sweep not in known:
            if "sweep" in named:
                raise ValueError(f"sweep cannot be {self.sweep!r}. {suggestion(self.sweep, known)}")
            study = replace(study, sweep=None)
        return study._following(before, named)

    def restored(self, earlier: Self) -> Self:
        return super().restored(earlier)._following(self, frozenset())

    def after(self, event: Event) -> Self:
        if event.type == "search":
            return replace(self, search=True)
        if event.type == "pin":
            return replace(self, pinned_kernel=self.kernel, pinned_C=self.C)
        if event.type == "unpin":
            return replace(self, pinned_kernel=None)
        if event.type == "best":
            search = self._known_map()
            return self.with_settings(**search.best) if search else self
        if event.plot not in ("map", "curve"):
            study = super().after(event)
            return study if study.edits is self.edits else replace(study, search=False)
        if event.type != "press":
            return self
        grid = self.request.grid
        axes = grid[::-1] if event.plot == "map" else grid[:1]
        chosen = {
            name: values[min(max(round(place), 0), len(values) - 1)]
            for (name, values), place in zip(axes, (event.x, event.y), strict=False)
        }
        return self.with_settings(**chosen)

    def _following(self, before: Self, named: frozenset[str]) -> Self:
        """Drop or rescale what belonged to the earlier data or kernel, unless it was just given."""
        study, earlier = self, before.request
        ratio = self.length / before.length
        if "sweep_values" not in named and (ratio != 1 or self.swept != before.swept):
            study = replace(study, sweep_values=None)
        if "pinned_kernel" not in named and self.pinned_kernel and ratio != 1:
            parameters = self.pinned_kernel.parameters().items()
            values = {name: spec.rescale(value, ratio) for name, (spec, value) in parameters}
            study = replace(study, pinned_kernel=self.pinned_kernel.with_values(**values))
        changed = study.request != earlier  # building the request also checks the values
        return replace(study, search=False) if changed and "search" not in named else study

    def _current(self) -> dict[str, float]:
        return {name: value for name, (_, value) in self.kernel.parameters().items()} | {
            "C": self.C
        }

    def _known_map(self) -> GridSearch | None:
        request = self.request
        found = (self.memo.last(slot) for slot in ("map", "quick map"))
        return next((pair[1] for pair in found if pair and pair[0] == request and pair[1]), None)

    def _edits_spoiled_the_map(self) -> bool:
        made = self.memo.last("map")
        return bool(made and made[0] == replace(self.request, data=self.base) != self.request)

    def _map(self) -> GridSearch | None:
        request, memo, kernel = self.request, self.memo, self.kernel
        search = self._known_map()
        if search is None and self.search:
            search = request.in_full(memo.progress)
        # One try for each choice of data and kernel: a slider or a drag cannot wait for a map.
        data = self.source if self.is_own else (self.dataset, self.seed)
        kind = kernel.text if isinstance(kernel, Formula) else (kernel.name, *kernel.parameters())
        choices = data, self.standardise, kind, request.grid
        # On a slow machine, a small panel should still open on its map.
        is_opening = memo.last("quick map") is None and len(self.data) <= _SMALL_SET
        attempt = partial(request.if_quick, _OPENING_SECONDS) if is_opening else request.if_quick
        memo.get("quick map", choices, lambda: (request, search or attempt()))
        search = search or self._known_map()
        if search:
            memo.get("map", request, lambda: (request, search))
        return search

    def _score(self, fit: ClassifierFit, search: GridSearch | None, slot: str) -> Score | None:
        request = self.request
        if search and (cell := request.cell_of(fit.kernel, fit.C)):
            return Score.of(search, cell)
        if not fit.converged:
            return None
        alone = replace(request, kernel=fit.kernel, grid=(("C", (fit.C,)),))
        starts: Starts = self.memo.get(f"{slot} starts", self.folds, lambda: defaultdict(list))
        found = self.memo.get(slot, alone, lambda: alone.if_quick(_SCORE_SECONDS, starts))
        return Score.of(found, (0,)) if found else None

    def _surface(self, fit: ClassifierFit, prefix: str = "") -> Plot:
        values = [(spec.symbol, value) for spec, value in fit.kernel.parameters().values()]
        listed = ", ".join(f"{name} = {number(v, 3)}" for name, v in (*values, ("C", fit.C)))
        plot = decision_plot(self.cloud, fit, selected=self.selected, aspect=ASPECT)
        return replace(plot, title=f"{prefix}{fit.kernel.name}, {listed}")
