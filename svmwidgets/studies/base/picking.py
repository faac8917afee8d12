"""Picking a panel's columns and rows out of the user's own data."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...advice import PYTHON, Advice, Remedy
from ...arrays import as_numbers, encode_labels
from ...datasets.dataset import Dataset, stratified_sample
from ...datasets.table import TargetKind
from ...notation import suggestion
from .edits import Numbered

MAX_POINTS = 5000
_MAX_MENU = 200


def offered_features(own: Dataset, target: str | None) -> list[str]:
    """The data's own features first, then the other columns of its file."""
    others = own.table.feature_choices if own.table else ()
    names = dict.fromkeys((*own.feature_names, *others))
    return [name for name in names if own.table is None or name != (target or own.target_name)]


def column_menu(value: str, columns: Sequence[str]) -> dict[str, object]:
    """The fields of a menu of columns."""
    options = tuple((column, column) for column in dict.fromkeys([*columns[:_MAX_MENU], value]))
    return {"value": value, "options": options}


def picked(
    own: Dataset, target: str | None, plotted: tuple[str, ...], all_features: bool, kind: TargetKind
) -> Numbered:
    data = _picked_columns(own, target, plotted, all_features)
    if kind == "numbers":
        return _picked_rows(_with_numeric_target(data), by_class=False)
    return _picked_rows(data, by_class=True)


def _picked_columns(
    own: Dataset, target: str | None, plotted: tuple[str, ...], all_features: bool
) -> Dataset:
    offered, wanted = offered_features(own, target), plotted
    for name in plotted:
        if name not in offered:
            raise ValueError(f"There is no feature {name!r}. {suggestion(name, offered)}")
    if all_features:
        wanted = tuple(dict.fromkeys(n for n in (*own.feature_names, *plotted) if n in offered))
    data = own.select(target, wanted)
    if all_features or len(offered) == len(wanted):
        return data
    used = f"{' and '.join(wanted)} {'are' if len(wanted) > 1 else 'is'}"
    return data.noting(f"Of {len(offered):,} features, only {used} in use.")


def _with_numeric_target(data: Dataset) -> Dataset:
    if data.y.dtype.kind == "U":
        raise ValueError(
            Advice(
                f"The target {data.target_name!r} holds text, and this panel needs numbers.",
                Remedy("name a numeric column with target=", PYTHON),
            )
        )
    return replace(data, y=as_numbers(data.y, len(data), data.target_name))


def _picked_rows(data: Dataset, by_class: bool) -> Numbered:
    points = _in_table(data)
    if len(data) <= MAX_POINTS:
        return points
    codes = encode_labels(data.y)[1] if by_class else np.zeros(len(data), np.intp)
    kind = "seeded, stratified" if by_class else "seeded"
    note = f"The panel uses a {kind} sample of {MAX_POINTS:,} of the {len(data):,} rows."
    return points.take(stratified_sample(codes, MAX_POINTS), note)


def in_order(data: Dataset) -> Numbered:
    return Numbered(data, np.arange(len(data)))


def _in_table(data: Dataset) -> Numbered:
    """Rows keep their number in the whole table, whichever others a gap has cost."""
    used = {*data.feature_names, data.target_name}
    gaps = [c.missing for c in data.table.columns if c.name in used] if data.table else []
    rows = np.flatnonzero(~np.any(gaps, axis=0)) if gaps else ()
    return Numbered(data, np.asarray(rows)) if len(rows) == len(data) else in_order(data)
