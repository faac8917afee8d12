"""A file's or a frame's columns, and the choice of features and target among them."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..arrays import Labels, Mask
from ..notation import counted, listed, suggestion
from .dataset import Dataset

TARGET_NAMES = (
    "target",
    "label",
    "labels",
    "class",
    "classes",
    "class label",
    "class name",
    "outcome",
    "response",
    "output",
    "species",
    "diagnosis",
    "category",
)
_REMARKS = re.compile(r"(notes?|comments?|remarks?|description|source)")
_ID_NAME = re.compile(
    r"(.* )?id|id .*|#|no|nr|num|idx|index|obs|unnamed 0"
    r"|(row|case|record|sample|serial)( ?(no|nr|number|names?))?"
)
_AXIS_NAME = re.compile(r"[xt]\d*|time.*|day|week|month|year|step|age")
MAX_PANEL_CLASSES = 10

TargetKind = Literal["any", "classes", "numbers"]


@dataclass(frozen=True, eq=False)
class Column:
    """`values` are floats with NaN for a gap, or labels (dtype object) with None for one.

    `problem` is raised, and `notes` are told, only if the column is used. `order` lists the
    classes that a file or a frame declares.
    """

    name: str
    values: NDArray[Any]
    notes: tuple[str, ...] = ()
    problem: str = ""
    is_named: bool = True
    is_date: bool = False
    order: tuple[Any, ...] = ()

    @property
    def is_numeric(self) -> bool:
        return not self.values.dtype.hasobject

    @cached_property
    def can_be_feature(self) -> bool:
        """A frame's True and False count as 1 and 0."""
        return self.is_numeric or all(isinstance(value, bool | None) for value in self.values)

    @cached_property
    def missing(self) -> Mask:
        if self.is_numeric:
            return np.asarray(~np.isfinite(self.values))
        return np.array([value is None for value in self.values], dtype=bool)

    @cached_property
    def distinct(self) -> int:
        present = self.values[~self.missing]
        return len(np.unique(present) if self.is_numeric else set(present))

    @cached_property
    def is_whole(self) -> bool:
        present = self.values[~self.missing]
        return self.is_numeric and bool(np.all((present % 1 == 0) & (np.abs(present) < 2**53)))

    @cached_property
    def words(self) -> str:
        """The name in lower case, with its words apart: "sampleID" is "sample id"."""
        apart = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.name)
        return re.sub(r"[\s_.:-]+", " ", apart).strip().casefold()

    def labels(self, rows: Mask) -> Labels:
        values = self.values[rows]
        if self.is_numeric:
            return values.astype(np.int64) if self.is_whole else values
        kinds = set(map(type, values))
        is_short = kinds == {str} and max(map(len, values)) <= 100
        return np.array(values.tolist()) if is_short or kinds == {bool} else values


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """`declared_target` is the column that the file's own format marks as the target."""

    columns: tuple[Column, ...]
    notes: tuple[str, ...] = ()
    declared_target: str | None = None

    @cached_property
    def feature_choices(self) -> tuple[str, ...]:
        """The numeric columns, row numbers and IDs aside."""
        usable = (c for c in self.columns if c.can_be_feature and not c.missing.all())
        return tuple(column.name for column in usable if column.name not in self._identifiers)

    def target_choices(self, kind: TargetKind) -> list[str]:
        usable = [
            c for c in self.columns if c.name not in self._identifiers and not c.missing.all()
        ]
        if kind == "numbers":
            usable = [column for column in usable if column.is_numeric]
        if kind == "classes":
            usable = [column for column in usable if 2 <= column.distinct <= MAX_PANEL_CLASSES]
        return [column.name for column in usable]

    def dataset(
        self,
        target: str | int | None = None,
        features: Sequence[str | int] | None = None,
        kind: TargetKind = "any",
    ) -> Dataset:
        """`kind` says what a default target should be, if such a column exists."""
        notes = list(self.notes)
        chosen = None if features is None else [self._column(name) for name in features]
        goal = (
            self._default_target(kind, chosen or [], notes)
            if target is None
            else self._column(target)
        )
        if chosen is None:
            chosen = self._default_features(goal, notes)
        self._check(goal, chosen)
        for column in (*chosen, goal):
            notes += column.notes
        gaps = np.logical_or.reduce([column.missing for column in (*chosen, goal)])
        holed = listed([repr(column.name) for column in (*chosen, goal) if column.missing.any()])
        if gaps.all():
            raise ValueError(
                f"Every row has a missing value in {holed}. Leave that out of features=."
            )
        if gaps.any():
            dropped = counted(int(gaps.sum()), "row")
            notes.append(f"Dropped {dropped} of {len(gaps):,} for a missing value in {holed}.")
        X = np.column_stack([column.values[~gaps].astype(float) for column in chosen])
        names = tuple(column.name for column in chosen)
        return Dataset(X, goal.labels(~gaps), names, goal.name, tuple(notes), self, goal.order)

    def _check(self, goal: Column, features: list[Column]) -> None:
        if not features:
            raise ValueError(
                f"Besides the target {goal.name!r} there is no numeric column to use as a feature. "
                "Name another column with target=, or check separator= and decimal=."
            )
        for column in (*features, goal):
            if column.problem:
                raise ValueError(column.problem)
        for column in features:
            if column is goal:
                raise ValueError(f"{goal.name!r} cannot be both a feature and the target.")
            if not column.can_be_feature:
                example = next(iter(column.values[~column.missing]), "")
                raise ValueError(
                    f"Column {column.name!r} holds text such as {example!r}, so it cannot be a "
                    f"feature. {suggestion('', self.feature_choices)}"
                )

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def _column(self, name: str | int) -> Column:
        if isinstance(name, Integral):
            if not -len(self.columns) <= int(name) < len(self.columns):
                raise ValueError(f"There are {len(self.columns)} columns, so none is at {name}.")
            return self.columns[int(name)]
        if name in self._by_name:
            return self._by_name[str(name)]
        alike = [c for c in self.columns if c.name.casefold() == str(name).strip().casefold()]
        if len(alike) != 1:
            raise ValueError(f"There is no column {name!r}. {suggestion(name, self._by_name)}")
        return alike[0]

    def _default_target(self, kind: TargetKind, features: list[Column], notes: list[str]) -> Column:
        names = self.target_choices(kind) or self.target_choices("any")
        candidates = [self._by_name[name] for name in names if self._by_name[name] not in features]
        if not candidates:
            raise ValueError("No column is left to be the target. Name one with target=.")
        for column in candidates:
            if column.name == self.declared_target:
                return column
        by_words = {column.words: column for column in candidates}
        spelt = [column.words for column in self.columns]
        # Between x and a further column, y is a coordinate.
        y_is_target = "x" not in spelt or "y" not in spelt or spelt.index("y") < spelt.index("x")
        for words in (*TARGET_NAMES, *["y"] * y_is_target):
            if words in by_words:
                notes.append(f"The target is {by_words[words].name!r}, going by its name.")
                return by_words[words]
        filled = [
            c
            for c in candidates
            if c.missing.mean() <= 0.5 and not (c.is_date or _REMARKS.fullmatch(c.words))
        ]
        last = (filled or candidates)[-1]
        suits = "" if last is self.columns[-1] else " that suits"
        notes.append(f"The target is {last.name!r}, the last column{suits}.")
        return last

    def _default_features(self, goal: Column, notes: list[str]) -> list[Column]:
        others = [column for column in self.columns if column is not goal]
        reasons = {
            "row numbers or IDs": [c for c in others if c.name in self._identifiers],
            "text": [c for c in others if not c.can_be_feature],
            "mostly empty": [c for c in others if c.missing.mean() > 0.5],
        }
        left_out: set[Column] = set()
        for reason, columns in reasons.items():
            if fresh := [column for column in columns if column not in left_out]:
                notes.append(f"Not used, as {reason}: {listed([repr(c.name) for c in fresh])}.")
                left_out.update(fresh)
        return [column for column in others if column not in left_out]

    @cached_property
    def _identifiers(self) -> set[str]:
        named = {
            column.name
            for column in self.columns
            if _ID_NAME.fullmatch(column.words)
            and (column.is_whole or not column.is_numeric)
            and ("id" in column.words.split() or _could_number_rows(column))
        }
        first, rest = self.columns[0], [c for c in self.columns[1:] if c.name not in named]
        # With only one other column, a counter is the x axis of a series.
        if len(rest) > 1 and any(c.is_numeric for c in rest[:-1]) and _looks_like_ids(first):
            named.add(first.name)
        # An index that pandas or R wrote has a blank name in the header, in whatever order.
        is_blank = not first.is_named and any(column.is_named for column in rest)
        if is_blank and len(rest) > 1 and first.is_whole and first.distinct == len(first.values):
            named.add(first.name)
        return named - {self.declared_target}

    @cached_property
    def _fingerprint(self) -> bytes:
        digest = hashlib.blake2b()
        for column in self.columns:
            values = column.values
            digest.update(column.name.encode(errors="replace"))
            digest.update(
                values.tobytes() if column.is_numeric else ascii(values.tolist()).encode()
            )
        return digest.digest()

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Table) and self._fingerprint == other._fingerprint
        )

    def __hash__(self) -> int:
        return hash(self._fingerprint)

    def __repr__(self) -> str:
        return f"<Table: {listed(list(self._by_name))}>"


def _could_number_rows(column: Column) -> bool:
    """A column called NO may be nitric oxide, unless it only ever rises."""
    if column.is_numeric and len(column.words) <= 3:
        return bool(np.all(np.diff(column.values[~column.missing]) > 0))
    return column.distinct > len(column.values) / 2


def _looks_like_ids(column: Column) -> bool:
    values = column.values[~column.missing]
    if (
        not column.is_whole
        or column.is_date
        or len(values) < 4
        or _AXIS_NAME.fullmatch(column.words)
    ):
        return False
    steps = np.diff(values)
    counts_rows = np.mean(steps == 1) > 0.9 and steps.min() > 0
    if column.is_named:
        return bool(counts_rows and values[0] in (0, 1))
    is_clock = values.min() >= 1e9 and steps.min() >= 0
    are_codes = values.min() >= 10_000 and column.distinct > 0.9 * len(values) > 9 and not is_clock
    return bool((counts_rows and not 1800 <= values[0] <= 2100) or are_codes)
