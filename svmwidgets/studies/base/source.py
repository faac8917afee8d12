"""Where a study's data comes from: a built-in set or the user's own, perhaps edited."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from ...arrays import Indices, Labels, encode_labels
from ...datasets.dataset import Dataset
from ...datasets.table import TargetKind
from ...parameters import declare
from ...reading import as_dataset
from .controls import ROW, Control, Menu, State, Toggle, optional
from .edits import Edits, Numbered
from .first_axes import separating_pair, varying
from .picking import (
    MAX_POINTS,
    column_menu,
    in_order,
    offered_features,
    picked_columns,
    picked_rows,
    with_numeric_target,
)
from .study import Result, Study

_EDITS = State(lambda name, edits: optional(Edits).check(name, edits) or Edits())
_ALL_FEATURES = Toggle("fit all features", "The plot is then a slice through them", "data")


@dataclass(frozen=True, kw_only=True)
class SourceStudy(Study[Result]):
    """`data=` takes a built-in set's name, a Dataset, `(X, y)` or a frame."""

    takes_data: ClassVar[bool] = True
    built_in: ClassVar[Mapping[str, str]]  # name → label
    plotted_features: ClassVar[int] = 2
    can_fit_all_features: ClassVar[bool] = False
    numeric_target: ClassVar[bool] = False
    # The fields that `generated` reads. Changing one discards the edits, which undo brings back.
    generator_fields: ClassVar[tuple[str, ...]] = ()

    own: Dataset | None = declare(None, optional(Dataset))
    dataset: str = declare("", State(lambda _, name: name))
    target: str | None = declare(None, optional(str))
    x_feature: str | None = declare(None, optional(str))
    y_feature: str | None = declare(None, optional(str))
    all_features: bool = declare(False, State(_ALL_FEATURES.check))
    edits: Edits = declare(Edits(), _EDITS)
    # The edits of the user's own data wait here while a built-in set is on show.
    shelved_edits: Edits = declare(Edits(), _EDITS)
    # Edited points given outright, as `panel.code()` and older saved states give them.
    edited: Dataset | None = declare(None, optional(Dataset))
    selected: int | None = declare(None, ROW)

    @abstractmethod
    def generated(self) -> Dataset:
        """The built-in set that `dataset` names."""

    @property
    def is_own(self) -> bool:
        return self.dataset == "own"

    @property
    def data(self) -> Dataset:
        """The points on show, in their own units."""
        return self.points.data if self.edited is None else self.edited

    @property
    def base(self) -> Dataset:
        """The points before any edit."""
        return self.unedited.data

    @property
    def unedited(self) -> Numbered:
        def made() -> Numbered:
            return self._picked() if self.is_own else in_order(self.generated())

        return self.memo.get("base", self.source, made)

    @property
    def points(self) -> Numbered:
        """`data`, with each point's identity."""
        if self.edited is not None:
            return Numbered(self.edited, self._inferred(self.edited)[1])
        return self._applied()[0]

    @property
    def all_edits(self) -> Edits:
        return self.edits if self.edited is None else self._inferred(self.edited)[0]

    @property
    def classes(self) -> Labels | None:
        """The labels that a point can be given, or None if the target is a number."""
        return None if self.numeric_target else encode_labels(self.base.y)[0]

    def row_of(self, identity: int | None) -> int | None:
        rows = np.flatnonzero(self.points.ids == identity)
        return int(rows[0]) if len(rows) else None

    @property
    def origin(self) -> tuple[Any, ...]:
        """All that decides which point an identity names."""
        return (self.own,) if self.is_own else self.source

    @property
    def source(self) -> tuple[Any, ...]:
        """All that `base` depends on."""
        if self.is_own:
            return self.own, self.target, self.x_feature, self.y_feature, self.all_features
        return self.dataset, *(getattr(self, name) for name in self.generator_fields)

    @property
    def undo_fields(self) -> tuple[str, ...]:
        picks = "own", "dataset", "target", "x_feature", "y_feature", "all_features"
        return *picks, *self.generator_fields, "edits", "shelved_edits", "edited"

    @property
    def plotted_names(self) -> tuple[str, ...]:
        """The features on the axes."""
        if not (self.is_own and self.own is not None):
            return self.base.feature_names[: self.plotted_features]
        offered = offered_features(self.own, self.target)
        picks = [self.x_feature, self.y_feature][: self.plotted_features]
        spare = [name for name in offered[:4] if name not in picks]
        return tuple(name or spare.pop(0) for name in picks if name or spare)

    def notes(self) -> list[str]:
        return [*self.base.notes, *self._applied()[1]]

    def controls(self) -> list[Control]:
        own: list[Control] = [self._menu().control("dataset", self.dataset)]
        if self.is_own and self.own is not None:
            own += self._pickers(self.own)
            unused = set(self.generator_fields)
            return own + [control for control in super().controls() if control.name not in unused]
        return own + super().controls()

    def setting_names(self) -> list[str]:
        first = ["data", "own", "dataset"]
        return first + [name for name in super().setting_names() if name not in first]

    def control_names(self) -> set[str]:
        return super().control_names() | {"target", "x_feature", "y_feature", "all_features"}

    def with_setting(self, name: str, value: Any) -> Self:
        if name == "data" and not isinstance(value, str):
            own = as_dataset(value, self.target_kind)
            fit_all = self.can_fit_all_features and own.X.shape[1] > 2 and own.table is None
            study = replace(self, own=own, dataset="own", all_features=fit_all)
            study = replace(study, edits=Edits(), shelved_edits=Edits(), edited=None)
            return replace(study, target=None, x_feature=None, y_feature=None, selected=None)
        if name == "edited" and value is not None:
            return replace(super().with_setting(name, value), edits=Edits())
        if name == "data" and "." in value:
            raise ValueError(
                f"{value!r} is no built-in set. For a file, use sw.read_data({value!r})."
            )
        if name in ("data", "dataset"):
            return replace(self, dataset=self._menu().check(name, value))
        if name in ("x_feature", "y_feature") and value is not None and self.is_own:
            shown = self.plotted_names
            if len(shown) == 2 and value == shown[name == "x_feature"]:  # the axes trade places
                return replace(self, x_feature=shown[1], y_feature=shown[0])
            if len(shown) == 2:
                return replace(self, **{"x_feature": shown[0], "y_feature": shown[1], name: value})
        if name == "target" and value is not None:
            freed: Any = {a: None for a in ("x_feature", "y_feature") if getattr(self, a) == value}
            return replace(super().with_setting(name, value), **freed)
        return super().with_setting(name, value)

    def settled(self, before: Self, named: frozenset[str]) -> Self:
        is_new = self.source != before.source or self._has_new_data(named)
        study = self._on_new_source(before, named) if is_new else self
        study._check_data()
        return super(SourceStudy, study).settled(before, named)

    def restored(self, earlier: Self) -> Self:
        return super().restored(earlier)._selecting_as(self)

    def _on_new_source(self, before: Self, named: frozenset[str]) -> Self:
        """The edits and the selection follow their rows to other columns of the same table."""
        study = self._with_first_axes(before, named)
        own_edits = Edits()
        if self.own is before.own and not self._has_new_data(named):
            own_edits = before.all_edits if before.is_own else before.shelved_edits
        study = replace(study, shelved_edits=Edits() if self.is_own else own_edits)
        if not named & {"edits", "edited"}:
            study = replace(study, edits=own_edits if self.is_own else Edits(), edited=None)
        return study if "selected" in named else study._selecting_as(before)

    def _has_new_data(self, named: frozenset[str]) -> bool:
        return self.is_own and "data" in named

    def _selecting_as(self, other: Self) -> Self:
        if other.selected is None or other.origin != self.origin:
            return replace(self, selected=None)
        return replace(self, selected=self.row_of(other.points.ids[other.selected]))

    def _with_first_axes(self, before: Self, named: frozenset[str]) -> Self:
        """An axis is chosen when data arrives, and when its column becomes the target."""
        own, axes = self.own, ("x_feature", "y_feature")[: self.plotted_features]
        is_new = self._has_new_data(named)
        free = [
            axis
            for axis in axes
            if axis not in named
            and (is_new or (getattr(self, axis) is None and getattr(before, axis) is not None))
        ]
        if own is None or not self.is_own or not free:
            return self
        features = tuple(name for name in own.feature_names if name != self.target)
        if len(features) <= len(axes):
            return self
        data = own.select(self.target, features)
        kept = next((getattr(self, axis) for axis in axes if axis not in free), None)
        # An author who names one axis counts on the other, and one who gives arrays on their order.
        if is_new and (kept or (own.table is None and not self.all_features)):
            best = [name for name in self.plotted_names if name in varying(data)]
        else:
            best = [] if self.numeric_target or len(axes) == 1 else separating_pair(data, kept)
        spare = [name for name in dict.fromkeys((*best, *varying(data), *features)) if name != kept]
        chosen: dict[str, Any] = dict(zip(free, spare, strict=False))
        return replace(self, **chosen)

    def _applied(self) -> tuple[Numbered, list[str]]:
        if not self.edits:
            return self.unedited, []
        key = self.source, self.edits
        return self.memo.get("edits", key, lambda: self.edits.applied(self.unedited, self.classes))

    def _inferred(self, edited: Dataset) -> tuple[Edits, Indices]:
        key = self.source, edited
        return self.memo.get(
            "inferred", key, lambda: Edits.between(self.unedited, edited, self.classes)
        )

    @property
    def target_kind(self) -> TargetKind:
        return "numbers" if self.numeric_target else "classes"

    def _check_data(self) -> None:
        self._menu().check("dataset", self.dataset)
        if self.all_features and not self.can_fit_all_features:
            raise ValueError("This panel fits only the features that it plots.")
        if self.data.X.shape[1] != self.base.X.shape[1]:
            raise ValueError("The edited points must have the same features as the data.")
        if len(self.data) > 2 * MAX_POINTS:
            raise ValueError(f"A panel edits at most {2 * MAX_POINTS:,} points.")
        if self.selected is not None and self.selected >= len(self.data):
            raise ValueError(f"There are {len(self.data)} points, so none is row {self.selected}.")

    def _menu(self) -> Menu:
        own = {} if self.own is None else {"own": "Your data"}
        return Menu("Data", {**self.built_in, **own}, group="data")

    def _pickers(self, own: Dataset) -> list[Control]:
        pickers: list[Control] = []
        offered = offered_features(own, self.target)
        if own.table:
            targets = own.table.target_choices(self.target_kind)
            pickers.append(column_menu("target", "Target", self.base.target_name, targets))
        if len(offered) > self.plotted_features:
            axes = zip(("x_feature", "y_feature"), "xy", self.plotted_names, strict=False)
            pickers += [column_menu(name, label, value, offered) for name, label, value in axes]
            if self.can_fit_all_features:
                pickers.append(_ALL_FEATURES.control("all_features", self.all_features))
        return pickers

    def _picked(self) -> Numbered:
        assert self.own is not None
        data = picked_columns(self.own, self.target, self.plotted_names, self.all_features)
        if self.numeric_target:
            data = with_numeric_target(data)
        return picked_rows(data, by_class=not self.numeric_target)
