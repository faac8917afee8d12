"""Whatever a user passes as data, as a Dataset."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import is_missing
from .columns import Conventions, read_column
from .dataset import Dataset, distinct_names
from .table import Column, Table, TargetKind


def as_dataset(data: Any, kind: TargetKind) -> Dataset:
    """From a Dataset, `(X, y)`, a pandas or Polars frame, a scikit-learn bunch or a path."""
    if isinstance(data, Dataset):
        return data
    if isinstance(data, os.PathLike):
        from .reading import Options, read_table

        return read_table(data, Options()).dataset(kind=kind)
    if _is_frame(data):
        return _table(_frame_columns(data)).dataset(kind=kind)
    if isinstance(data, Mapping) and {"data", "target"} <= data.keys():
        return _from_bunch(data, kind)
    if isinstance(data, tuple | list) and len(data) == 2:
        return _from_pair(*data)
    raise TypeError(
        f"data cannot be a {type(data).__name__} like this one. Give a pair (X, y), a pandas or "
        "Polars frame, the result of sw.read_data, or the name of a built-in set."
    )


def _is_frame(data: Any) -> bool:
    return hasattr(data, "columns") and hasattr(data, "to_numpy")


def _frame_columns(frame: Any) -> list[tuple[str, Any]]:
    if hasattr(frame, "get_columns"):
        return [(series.name, series) for series in frame.get_columns()]
    columns = [(str(name), series) for name, series in frame.items()]
    index = frame.index.to_timestamp() if hasattr(frame.index, "to_timestamp") else frame.index
    if index.dtype.kind == "M":  # a pandas time series keeps its dates in the index
        columns.insert(0, (str(index.name or "date"), index))
    return columns


def _table(columns: list[tuple[str, Any]]) -> Table:
    if not columns or not len(columns[0][1]):
        raise ValueError("The frame is empty. Give one with some rows and columns.")
    names = distinct_names(tuple(name for name, _ in columns))
    return Table(tuple(map(_column, names, (series for _, series in columns))))


def _column(name: str, series: Any) -> Column:
    values = series if isinstance(series, np.ndarray) else np.asarray(series.to_numpy())
    if values.dtype.kind in "fiu":
        return Column(name, values.astype(float))
    cells = [None if is_missing(cell) else cell for cell in _listed(series)]
    if all(isinstance(cell, bool | None) for cell in cells):
        return Column(name, np.array(cells, dtype=object))
    column = read_column(name, cells, Conventions(likely_decimal="."), lambda row: f"row {row}")
    if column.is_numeric:
        return column
    # A frame's labels are already what its owner meant: "NA" is a label, and "Aa" is not "AA".
    labels = (cell if isinstance(cell, str | None) else str(cell) for cell in cells)
    return Column(name, np.fromiter(labels, object, len(cells)))


def _listed(series: Any) -> list[Any]:
    if isinstance(series, np.ndarray):
        return list(series.astype("datetime64[us]").tolist())
    return list(series.to_list())


def _from_pair(X: Any, y: Any) -> Dataset:
    """Every column of X is a feature, and a gap is an error: the user chose these rows."""
    target = str(getattr(y, "name", None) or "y")
    are_dates = isinstance(X, np.ndarray) and X.dtype.kind == "M" and X.ndim == 1
    if not (_is_frame(X) or are_dates or (hasattr(X, "to_list") and hasattr(X, "name"))):
        return Dataset(X, y, target_name=target)
    series = (
        _frame_columns(X)[-len(X.columns) :]
        if _is_frame(X)
        else [(str(getattr(X, "name", None) or "x"), X)]
    )
    columns = [_column(name, values) for name, values in series]
    for column in columns:
        if column.problem or not column.can_be_feature:
            raise ValueError(
                column.problem or f"Column {column.name!r} of X is not numeric. Drop it."
            )
    notes = tuple(note for column in columns for note in column.notes)
    names = tuple(column.name for column in columns)
    return Dataset(
        np.column_stack([column.values.astype(float) for column in columns]),
        y,
        names,
        target,
        notes,
    )


def _from_bunch(bunch: Mapping[str, Any], kind: TargetKind) -> Dataset:
    data = _from_pair(bunch["data"], bunch["target"])
    if kind != "numbers" and bunch.get("target_names") is not None and data.y.dtype.kind == "i":
        data = replace(data, y=np.asarray(bunch["target_names"])[data.y])
    return replace(data, feature_names=tuple(bunch.get("feature_names", data.feature_names)))
