"""Reading data files. The format is told from the content, whatever the file is called."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO

from ..datasets.dataset import Dataset
from ..datasets.table import DataTable, TargetKind
from . import arff, delimited, libsvm, matlab, spreadsheet, wav
from .inputs import as_dataset
from .options import MAX_BYTES, ReadingOptions, too_large
from .spreadsheet import sheet_names
from .unpacking import decoded, unpacked

__all__ = ["ReadingOptions", "as_dataset", "read_data", "read_table", "read_upload", "sheet_names"]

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
    return read_table(path, options).dataset(target, features)


def read_table(source: Source, options: ReadingOptions) -> DataTable:
    if isinstance(source, str | os.PathLike):
        with Path(source).expanduser().open("rb") as file:
            return read_table(file, options)
    content = source.read(MAX_BYTES + 1)
    if isinstance(content, str):
        return _parsed(content.encode(), replace(options, encoding=None))
    return _parsed(content, options)


def read_upload(name: str, content: bytes, kind: TargetKind, options: ReadingOptions) -> Dataset:
    try:
        return _parsed(content, options).dataset(kind=kind)
    except ValueError as error:
        raise ValueError(f"{name} was not loaded. {error}") from None
    except ImportError as error:
        remedy = f"{error.name} is not available here. Save it as CSV."
        raise ValueError(f"{name} was not loaded: {remedy}") from None


def _parsed(content: bytes, options: ReadingOptions) -> DataTable:
    if len(content) > MAX_BYTES:
        raise too_large("The file")
    content = unpacked(content)
    if spreadsheet.recognises(content):
        return spreadsheet.read(content, options)
    if options.sheet is not None:
        raise ValueError("This file is not a spreadsheet, so it has no sheets. Leave sheet= out.")
    if matlab.recognises(content):
        return matlab.read(content, options)
    if wav.recognises(content):
        return wav.read(content, options)
    text, notes = decoded(content, options.encoding)
    reader = arff if arff.recognises(text) else libsvm if libsvm.recognises(text) else delimited
    table: DataTable = reader.read(text, options)
    return replace(table, notes=(*notes, *table.notes))
