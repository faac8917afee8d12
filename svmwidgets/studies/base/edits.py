"""What a user did to points, kept by row and column, so that it holds on any axes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from typing import Any, NamedTuple, Self

import numpy as np

from ...arrays import Indices, Labels
from ...datasets import Dataset
from ...notation import counted, listed

Cell = tuple[int, str]  # a point's identity, and a column's name


class Numbered(NamedTuple):
    """Points with their identities: a row of the whole table, or below 0 for an added point."""

    data: Dataset
    ids: Indices

    def take(self, rows: Indices, note: str) -> "Numbered":
        return Numbered(self.data.take(rows).noting(note), self.ids[rows])


@dataclass(frozen=True)
class Edits:
    """`labels` holds the `repr` of a class, which can be saved whatever the class's type."""

    deleted: frozenset[int] = frozenset()
    numbers: Mapping[Cell, float] = field(default_factory=dict, hash=False)
    labels: Mapping[Cell, str] = field(default_factory=dict, hash=False)

    @property
    def added(self) -> list[int]:
        return sorted({point for point, _ in (*self.numbers, *self.labels) if point < 0})[::-1]

    def __bool__(self) -> bool:
        return bool(self.deleted or self.numbers or self.labels)

    def moved(self, point: int, numbers: Mapping[str, float]) -> Self:
        cells = {(point, name): float(value) for name, value in numbers.items()}
        return replace(self, numbers={**self.numbers, **cells})

    def labelled(self, point: int, target: str, label: Any) -> Self:
        return replace(self, labels={**self.labels, (point, target): repr(label)})

    def without(self, point: int) -> Self:
        deleted = self.deleted | {point} if point >= 0 else self.deleted
        return replace(self._keeping(lambda cell: cell[0] != point), deleted=deleted)

    def within(self, columns: set[str]) -> Self:
        return self._keeping(lambda cell: cell[1] in columns)

    def _keeping(self, is_kept: Callable[[Cell], bool]) -> Self:
        numbers = {cell: value for cell, value in self.numbers.items() if is_kept(cell)}
        labels = {cell: label for cell, label in self.labels.items() if is_kept(cell)}
        return replace(self, numbers=numbers, labels=labels)

    def applied(self, base: Numbered, classes: Labels | None) -> tuple[Numbered, list[str]]:
        """The edited points, and notes on them. `classes` is None if the target is a number."""
        data, added = base.data, self.added
        ids = np.append(base.ids, added).astype(np.intp)
        row_of = {point: row for row, point in enumerate(ids.tolist())}
        names = (*data.feature_names, data.target_name)
        column_of = {name: at for at, name in enumerate(names if classes is None else names[:-1])}
        cells = np.full((len(ids), len(names)), np.nan)
        cells[: len(data), :-1] = data.X
        if classes is None:
            cells[: len(data), -1] = data.y
        else:
            code_of = {repr(label): code for code, label in enumerate(classes.tolist())}
            by_value = {label: code for code, label in enumerate(classes.tolist())}
            cells[: len(data), -1] = [by_value[label] for label in data.y.tolist()]
            for (point, target), label in self.labels.items():
                if point in row_of and target == data.target_name and label in code_of:
                    cells[row_of[point], -1] = code_of[label]
        for (point, name), value in self.numbers.items():
            if point in row_of and name in column_of:
                cells[row_of[point], column_of[name]] = value

        notes, has_target = [], ~np.isnan(cells[:, -1])
        if unshown := int((~has_target).sum()):
            notes.append(
                f"Left out, for want of a value of {data.target_name}: "
                f"{counted(unshown, 'added point')}."
            )
        kept = has_target & ~np.isin(ids, list(self.deleted))
        X, y = cells[kept, :-1], cells[kept, -1]
        if (gaps := np.isnan(X)).any():
            X = np.where(gaps, np.median(data.X, axis=0) if len(data) else 0.0, X)
            unset = listed([names[at] for at in np.flatnonzero(gaps.any(axis=0))])
            count = counted(int(gaps.any(axis=1).sum()), "added point")
            notes.append(f"The median of {unset} stands in for the unknown value at {count}.")
        labels = y if classes is None else classes[y.astype(np.intp)]
        return Numbered(replace(data, X=X, y=labels, table=None), ids[kept]), notes

    def stored(self) -> dict[str, Any]:
        numbers = [[*cell, value] for cell, value in self.numbers.items()]
        labels = [[*cell, label] for cell, label in self.labels.items()]
        return {"deleted": sorted(self.deleted), "numbers": numbers, "labels": labels}

    @classmethod
    def opened(cls, stored: dict[str, Any]) -> Self:
        numbers = {(int(point), str(name)): float(x) for point, name, x in stored["numbers"]}
        labels = {(int(point), str(name)): str(label) for point, name, label in stored["labels"]}
        return cls(frozenset(map(int, stored["deleted"])), numbers, labels)

    @classmethod
    def between(
        cls, base: Numbered, edited: Dataset, classes: Labels | None
    ) -> tuple["Edits", Indices]:
        """The edits that lead to points given outright, and the identity of each of those."""
        old, new = (
            list(zip(map(tuple, data.X.tolist()), data.y.tolist(), strict=True))
            for data in (base.data, edited)
        )
        rows = np.full(len(new), -1)
        for _, first, end, start, stop in SequenceMatcher(None, old, new).get_opcodes():
            paired = min(end - first, stop - start)
            rows[start : start + paired] = range(first, first + paired)
        ids = -np.cumsum((rows < 0).astype(np.intp))
        ids[rows >= 0] = base.ids[rows[rows >= 0]]
        numbers: dict[Cell, float] = {}
        labels: dict[Cell, str] = {}
        names, target = base.data.feature_names, base.data.target_name
        for point, row, (place, label) in zip(ids.tolist(), rows.tolist(), new, strict=True):
            if row < 0 or place != old[row][0]:
                numbers |= {(point, name): x for name, x in zip(names, place, strict=True)}
            if row < 0 or label != old[row][1]:
                if classes is None:
                    numbers[point, target] = float(label)
                else:  # the class 1 may have been given as 1.0
                    labels[point, target] = repr(
                        next((c for c in classes.tolist() if c == label), label)
                    )
        return cls(frozenset(base.ids.tolist()) - set(ids.tolist()), numbers, labels), ids
