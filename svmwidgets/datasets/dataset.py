"""Points with their targets, as a value."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from ..arrays import Floats, Indices, Labels, as_labels, as_points, digest
from ..notation import subscript

if TYPE_CHECKING:
    from .table import DataTable


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Read-only arrays `X` and `y`. It unpacks as `X, y = data`.

    `table` is the whole file or frame that they were picked from, if there was one.
    `class_order` is the order that the source gave its labels; some may be in no row.
    """

    X: Floats
    y: Labels
    feature_names: tuple[str, ...] = ()
    target_name: str = "y"
    notes: tuple[str, ...] = ()
    table: "DataTable | None" = None
    class_order: tuple[Any, ...] = ()

    def __post_init__(self) -> None:
        points = np.array(as_points(self.X), order="C")
        if not len(points):  # an empty list has no width of its own
            points = np.empty((0, len(self.feature_names) or points.shape[1]))
        targets = np.array(as_labels(self.y, len(points)))
        points.flags.writeable = targets.flags.writeable = False
        count = points.shape[1]
        names = tuple(map(str, self.feature_names)) or default_feature_names(count)
        if len(names) != count:
            raise ValueError(f"There are {count} features but {len(names)} feature names.")
        names = distinct_names(names)
        vars(self).update(X=points, y=targets, feature_names=names)
        vars(self).update(notes=tuple(self.notes), class_order=tuple(self.class_order))

    def take(self, rows: Indices) -> Self:
        return replace(self, X=self.X[rows], y=self.y[rows], table=None)

    def noting(self, note: str) -> Self:
        return replace(self, notes=(*self.notes, note))

    def select(self, target: str | None, features: tuple[str, ...]) -> "Dataset":
        """Other columns. From a table, rows that only unused columns had cost come back."""
        if target in (None, self.target_name) and features == self.feature_names:
            return self
        if self.table:
            return self.table.dataset(target or self.target_name, features)
        if target not in (None, self.target_name):
            raise ValueError(f"This data has only the target {self.target_name!r}.")
        columns = [self.feature_names.index(name) for name in features]
        return replace(self, X=self.X[:, columns], feature_names=features)

    @cached_property
    def _fingerprint(self) -> tuple[Any, ...]:
        about = self.feature_names, self.target_name, self.notes, self.class_order
        return digest(self.X), digest(self.y), *about

    def __eq__(self, other: object) -> bool:
        same = isinstance(other, Dataset) and self._fingerprint == other._fingerprint
        return same and self.table == getattr(other, "table", None)

    def __hash__(self) -> int:
        return hash(self._fingerprint)

    def __iter__(self) -> Any:
        return iter((self.X, self.y))

    def __len__(self) -> int:
        return len(self.X)

    def __repr__(self) -> str:
        names = ", ".join(self.feature_names[:8]) + (", …" if self.X.shape[1] > 8 else "")
        heading = f"<Dataset: {len(self):,} rows; features {names}; target {self.target_name}>"
        return "\n  ".join([heading, *self.notes])


def default_feature_names(count: int) -> tuple[str, ...]:
    return ("x",) if count == 1 else tuple(f"x{subscript(i + 1)}" for i in range(count))


def distinct_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """Repeats get a number: "mass", "mass (2)"."""
    distinct: dict[str, None] = {}
    copies: dict[str, int] = {}
    for name in names:
        candidate = name
        while candidate in distinct:
            copies[name] = copies.get(name, 1) + 1
            candidate = f"{name} ({copies[name]})"
        distinct[candidate] = None
    return tuple(distinct)


def stratified_sample(codes: Indices, size: int, seed: int = 0) -> Indices:
    """At most `size` rows, in order, with each class in proportion and none left out."""
    if len(codes) <= size:
        return np.arange(len(codes))
    shuffled = np.random.default_rng(seed).permutation(len(codes))
    by_class = shuffled[np.argsort(codes[shuffled], kind="stable")]
    counts, sorted_codes = np.bincount(codes), codes[by_class]
    place_in_class = np.arange(len(codes)) - (np.cumsum(counts) - counts)[sorted_codes]
    turns = np.argsort(place_in_class / counts[sorted_codes], kind="stable")
    return np.sort(by_class[turns[:size]])
