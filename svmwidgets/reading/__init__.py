"""Reading the user's data. A file's format is told from its content, whatever it is called."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, cast

from ..arrays import is_frame
from ..datasets.dataset import Dataset
from ..datasets.table import DataTable, TargetKind
from . import arff, delimited, libsvm, matlab, spreadsheet, wav
from .inputs import from_bunch, from_frame, from_pair
from .options import MAX_BYTES, ReadingOptions, check_bytes
from .questions import AmbiguityError, Question
from .unpacking import decoded, unpacked

__all__ = ["AmbiguityError", "Question", "ReadingOptions", "as_dataset", "read_data", "read_table"]

Source = str | os.PathLike[str] | IO[bytes] | IO[str]


def read_data(
    path: Source,
    target: str | int | None = None,
    features: Sequence[str | int] | None = None,
    sheet: str | int | None = None,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    header: bool | int | None = None,
    day_first: bool | None = None,
    missing: str | float | Iterable[str | float] = (),
    start: float | None = None,
    duration: float = 0.045,
) -> Dataset:
    """Read delimited text, a spreadsheet, LIBSVM, ARFF, KEEL, MATLAB or a window of a WAV file.

    Columns and sheets are named, or counted from 0. The result's `notes` tell every decision
    made. The keywords are needed only when an error asks for one, except `start` and `duration`,
    which choose a WAV file's window in seconds.
    """
    features = [features] if isinstance(features, str | int) else features
    named = () if features is None else features
    options = ReadingOptions(
        sheet, separator, decimal, encoding, header, day_first, missing, start, duration, named
    )
    return Dataset.from_table(read_table(path, options), target, features)


def as_dataset(data: Any, kind: TargetKind) -> Dataset:
    """From a Dataset, `(X, y)`, a pandas or Polars frame, a scikit-learn bunch or a path."""
    if isinstance(data, Dataset):
        return data
    if isinstance(data, os.PathLike):
        return Dataset.from_table(read_table(data, ReadingOptions()), kind=kind)
    if is_frame(data):
        return from_frame(data, kind)
    if isinstance(data, Mapping) and {"data", "target"} <= data.keys():
        return from_bunch(data, kind)
    if isinstance(data, tuple | list) and len(data) == 2:
        return from_pair(*data)
    cause = f"data cannot be a {type(data).__name__} like this one"
    raise TypeError(
        f"{'An array needs its targets' if hasattr(data, 'shape') else cause}. Give a pair (X, y), "
        "a pandas or Polars frame, the result of sw.read_data, or the name of a built-in set."
    )


def read_table(source: Source, options: ReadingOptions) -> DataTable:
    if isinstance(source, str | os.PathLike):
        with Path(source).expanduser().open("rb") as file:
            return read_table(file, options)
    content = source.read(MAX_BYTES + 1)
    if isinstance(content, str):
        content, options = content.encode(), replace(options, encoding="utf-8")
    check_bytes(len(content), "The file")
    content = unpacked(content)
    if options.sheet is not None and not re.match(spreadsheet.SIGNATURE, content):
        raise ValueError("This file is not a spreadsheet, so it has no sheets. Leave sheet= out.")
    for binary in (spreadsheet, matlab, wav):
        if re.match(binary.SIGNATURE, content):
            return cast(DataTable, binary.read(content, options))
    text, notes = decoded(content, options)
    del content  # up to 100 MB
    reader = arff if arff.recognises(text) else libsvm if libsvm.recognises(text) else delimited
    table: DataTable = reader.read(text, options)
    return replace(table, notes=(*notes, *table.notes))
