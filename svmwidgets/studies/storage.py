"""A panel's state as JSON. Opening one runs nothing, and checks every value as an argument."""

import json
import math
from typing import Any

import numpy as np

from ..arrays import Labels
from ..datasets import Dataset
from ..datasets.table import Column, Table
from ..kernels import BUILT_IN, Formula, Kernel
from ..kernels.base import Combination, Multiple, Product, Sum
from ..parameters import declarations
from .arrangement import Arrangement
from .base import Study
from .catalogue import panel_name, study_type

FORMAT, VERSION = "svmwidgets", 1
_COMBINATIONS: dict[str, Any] = {"sum": Sum, "product": Product, "multiple": Multiple}
_MAX_KERNEL_DEPTH = 50


class UnsavableError(ValueError):
    """The state holds something that JSON cannot."""


def to_text(study: Study[Any], arrangement: Arrangement) -> str:
    state = {"format": FORMAT, "version": VERSION, "panel": panel_name(study)}
    state |= {"settings": stored_settings(study), **vars(arrangement)}
    return json.dumps(state, allow_nan=False)


def stored_settings(study: Study[Any]) -> dict[str, Any]:
    """Every field, so that a later change of a default cannot change a saved panel."""
    settings = {}
    for name in declarations(study):
        try:
            settings[name] = _stored(getattr(study, name))
        except UnsavableError:
            if name != "own_kernel":  # only a menu entry, unless it is also the kernel in use
                raise
    return settings


def is_saved_state(content: bytes) -> bool:
    start = content[:300].removeprefix(b"\xef\xbb\xbf").lstrip()
    return start.startswith(b"{") and FORMAT.encode() in content


def from_text(text: str) -> tuple[Study[Any], Arrangement]:
    try:
        state = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        hint = " To open a file, pass a pathlib.Path." if text.endswith(".json") else ""
        raise ValueError(
            f"This is not a saved panel: it is not whole JSON ({error}).{hint}"
        ) from None
    if not isinstance(state, dict) or state.get("format") != FORMAT:
        raise ValueError("This JSON is not a saved panel. Make one with panel.to_json().")
    if state.get("version") != VERSION:
        raise ValueError(
            f"This panel was saved in format version {state.get('version')!r}, and this release "
            f"reads version {VERSION}. Upgrade svmwidgets."
        )
    study = with_stored(study_type(str(state.get("panel")))(), state.get("settings"))
    try:
        return study, Arrangement.checked(study, *map(state.get, ("controls", "ranges", "plots")))
    except TypeError as error:
        raise ValueError(f"The saved panel is damaged: {error}") from None


def with_stored(study: Study[Any], settings: Any) -> Study[Any]:
    """`study` with these stored fields, taken as they are and with no side effects."""
    declared = declarations(study)
    try:
        if unknown := settings.keys() - declared.keys():
            raise ValueError(f"it has the unknown setting {min(unknown)!r}.")
        values = {name: declared[name].check(name, _opened(v)) for name, v in settings.items()}
        opened = type(study)(**{name: getattr(study, name) for name in declared} | values)
        opened = opened.settled(opened, frozenset(declared))
        opened.controls()
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as error:
        reason = error if isinstance(error, ValueError | TypeError) else repr(error)
        raise ValueError(f"The saved panel is damaged: {reason}") from None
    return opened


def _stored(value: Any) -> Any:
    if isinstance(value, Kernel):
        return {"kernel": _stored_kernel(value)}
    if isinstance(value, Dataset):
        return {"dataset": _stored_dataset(value)}
    if isinstance(value, tuple):
        return [_stored(item) for item in value]
    if isinstance(value, np.generic):
        return value.item()
    if not isinstance(value, str | int | float | None):
        raise UnsavableError(
            f"A label of type {type(value).__name__} cannot be saved. Use text or numbers."
        )
    return value


def _opened(value: Any) -> Any:
    if isinstance(value, dict):
        return (
            _opened_kernel(value["kernel"], 0)
            if "kernel" in value
            else _opened_dataset(value["dataset"])
        )
    return tuple(map(_opened, value)) if isinstance(value, list) else value


def _stored_kernel(kernel: Kernel) -> dict[str, Any]:
    name, values = kernel.name.lower(), {n: getattr(kernel, n) for n in declarations(kernel)}
    if isinstance(kernel, Formula):
        return {"name": "formula", "text": kernel.text, "values": dict(kernel.values)}
    if isinstance(kernel, Combination):
        parts = [_stored_kernel(part) for part in kernel.parts.values()]
        return {"name": name, "parts": parts, "values": values}
    if type(kernel) is not BUILT_IN.get(name):
        raise UnsavableError(
            f"A {kernel.name} kernel cannot be saved: it is Python code, and a saved panel must "
            "be safe to open. Write it as a sw.Formula."
        )
    return {"name": name, "values": values}


def _opened_kernel(stored: dict[str, Any], depth: int) -> Kernel:
    name, values = stored["name"], stored["values"]
    if depth > _MAX_KERNEL_DEPTH:
        raise ValueError(f"its kernel is nested more than {_MAX_KERNEL_DEPTH} deep.")
    if name == "formula":
        return Formula(stored["text"], **values)
    if name in _COMBINATIONS:
        parts = (_opened_kernel(part, depth + 1) for part in stored["parts"])
        combined: Kernel = _COMBINATIONS[name](*parts, **values)
        return combined
    return BUILT_IN[name](**values)


def _stored_labels(labels: Labels) -> dict[str, Any]:
    if labels.dtype.kind in "MS":
        return {
            "type": labels.dtype.name if labels.dtype.kind == "M" else "bytes",
            "values": labels.astype(str).tolist(),
        }
    kind = {"b": "bool", "i": "int", "u": "int", "f": "float", "U": "str"}.get(labels.dtype.kind)
    return {"type": kind or "object", "values": [_stored(label) for label in labels.tolist()]}


def _opened_labels(stored: dict[str, Any]) -> Labels:
    kind, values = stored["type"], stored["values"]
    if kind == "object":
        return np.fromiter(map(_opened, values), object, len(values))
    if kind not in ("bool", "int", "float", "str", "bytes") and not kind.startswith("datetime64"):
        raise ValueError(f"its labels have the unknown type {kind!r}.")
    return np.array(values, dtype="int64" if kind == "int" else kind)


def _stored_dataset(data: Dataset) -> dict[str, Any]:
    stored = {"X": data.X.tolist(), "y": _stored_labels(data.y), "notes": data.notes}
    stored |= {"feature_names": data.feature_names, "target_name": data.target_name}
    if data.table:
        stored["table"] = {
            "columns": [_stored_column(column) for column in data.table.columns],
            "notes": data.table.notes,
            "declared_target": data.table.declared_target,
        }
    return stored


def _opened_dataset(stored: dict[str, Any]) -> Dataset:
    names, table = tuple(stored["feature_names"]), stored.get("table")
    if table:
        columns = tuple(map(_opened_column, table["columns"]))
        if len({len(column.values) for column in columns}) != 1:
            raise ValueError("its table has columns of different lengths.")
        table = Table(columns, _texts(table["notes"]), table["declared_target"])
    y, target = _opened_labels(stored["y"]), str(stored["target_name"])
    return Dataset(stored["X"], y, names, target, _texts(stored["notes"]), table)


def _stored_column(column: Column) -> dict[str, Any]:
    values = column.values.tolist()
    if column.is_numeric:
        values = [value if math.isfinite(value) else None for value in values]
    flags = {"numeric": column.is_numeric, "named": column.is_named, "date": column.is_date}
    return {
        "name": column.name,
        "values": values,
        "notes": column.notes,
        "problem": column.problem,
        **flags,
    }


def _opened_column(stored: dict[str, Any]) -> Column:
    values = stored["values"]
    if stored["numeric"]:
        array = np.array(values, dtype=float).reshape(len(values))
    else:
        array = np.fromiter(map(_opened, values), object, len(values))
    about = (
        _texts(stored["notes"]),
        str(stored["problem"]),
        bool(stored["named"]),
        bool(stored["date"]),
    )
    return Column(str(stored["name"]), array, *about)


def _texts(values: Any) -> tuple[str, ...]:
    return tuple(map(str, values))
