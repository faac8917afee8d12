"""Tasks and progress, as the JSON of a saved state holds them."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, fields
from typing import Any

import numpy as np

from ..studies.base import Study
from ..tasks import Choose, Predict, Reach, Task, Work
from .progress import Record
from .storage import opened_value, stored_settings, stored_value, with_stored
from .stored_data import UnsavableError
from .worksheet import Worksheet

_KINDS: dict[str, Any] = {kind.__name__: kind for kind in (Choose, Predict, Reach, Work)}


def stored_worksheet(sheet: Worksheet, study: Study[Any]) -> dict[str, Any]:
    """`base` holds what differs from `study`, so that a user's data is there once."""
    now = stored_settings(study)
    base = {name: v for name, v in stored_settings(sheet.base).items() if v != now.get(name)}
    tasks = list(map(_stored_task, sheet.tasks))
    return {"list": tasks, "seed": sheet.seed, "base": base, "progress": stored_progress(sheet)}


def stored_progress(sheet: Worksheet) -> dict[str, Any]:
    """A web page keeps the same in the reader's browser."""
    records = zip(sheet.keys, sheet.records, strict=True)
    return {"current": sheet.keys[sheet.current], "records": {k: asdict(r) for k, r in records}}


def opened_worksheet(stored: Any, study: Study[Any], seed: str | None = None) -> Worksheet:
    with _as_damage():
        tasks = list(map(_opened_task, stored["list"]))
        base = with_stored(study, stored["base"]) if stored["base"] else study
        sheet = Worksheet(tasks, base, stored["seed"] if seed is None else seed)
        if not tasks:
            raise ValueError("its list of tasks is empty.")
        take_progress(sheet, stored["progress"])
    return sheet


def take_progress(sheet: Worksheet, stored: Any) -> None:
    """That of tasks which the panel does not have is left aside. Nothing done is undone."""
    with _as_damage():
        records = {key: Record.opened(record) for key, record in stored["records"].items()}
        current, keys = stored["current"], sheet.keys
    for index, key in enumerate(keys):
        if key in records and not sheet.records[index].done:
            sheet.records[index] = records[key]
    if current in keys:
        sheet.go(keys.index(current))


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        reason = error if isinstance(error, ValueError | TypeError) else repr(error)
        raise ValueError(f"The saved tasks are damaged: {reason}") from None


def _stored_task(task: Task) -> dict[str, Any]:
    kind = next(name for name, one in _KINDS.items() if isinstance(task, one))
    return {"kind": kind, **{f.name: _stored(getattr(task, f.name)) for f in fields(_KINDS[kind])}}


def _opened_task(stored: dict[str, Any]) -> Task:
    values = {name: _opened(value) for name, value in stored.items() if name != "kind"}
    task: Task = _KINDS[stored["kind"]](**values)
    return task


def _stored(value: Any) -> Any:
    """A task's settings are as its author typed them, so they keep their kinds of container."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {"pairs": [[_stored(key), _stored(part)] for key, part in value.items()]}
    if isinstance(value, list | tuple | range):
        parts = list(map(_stored, value))
        return {"tuple": parts} if isinstance(value, tuple) else parts
    if isinstance(value, float) and not math.isfinite(value):
        return {"float": str(value)}
    try:
        return stored_value(value)
    except UnsavableError as error:
        if type(value).__module__.startswith("svmwidgets."):
            raise
        raise UnsavableError(
            f"A task's settings hold a {type(value).__name__}, which cannot be saved. Use "
            "numbers, texts, lists, arrays, kernels or a sw.datasets.Dataset."
        ) from error


def _opened(value: Any) -> Any:
    match value:
        case list():
            return list(map(_opened, value))
        case {"pairs": pairs}:
            return {_opened(key): _opened(part) for key, part in pairs}
        case {"tuple": parts}:
            return tuple(map(_opened, parts))
        case {"float": text}:
            return float(text)
    return opened_value(value)
