"""A panel's state as JSON. Opening one runs nothing, and checks every value as an argument."""

import json
from typing import Any

from ..datasets import Dataset
from ..kernels import SAVED, Formula, Kernel
from ..kernels.base import Combination, Multiple, Product, Sum
from ..parameters import declarations
from ..studies.base import Study
from ..studies.base.edits import Edits
from ..studies.base.settings import owners_of, values_of
from ..studies.base.study import restored
from ..studies.models.given import Outside
from ..studies.student import StudentCode
from .arrangement import Arrangement
from .course import new_study
from .registry import panel_name, study_type
from .stored_data import UnsavableError, opened_dataset, opened_plain, stored_dataset, stored_plain

FORMAT, VERSION = "svmwidgets", 1
_COMBINATIONS: dict[str, Any] = {"sum": Sum, "product": Product, "multiple": Multiple}
_MAX_KERNEL_DEPTH = 50


def to_text(study: Study[Any], arrangement: Arrangement, tasks: Any = None) -> str:
    """`tasks` are as `stored_tasks.py` gives them."""
    state = {"format": FORMAT, "version": VERSION, "panel": panel_name(type(study))}
    state |= {"settings": stored_settings(study), **vars(arrangement)}
    state |= {"tasks": tasks} if tasks else {}
    return json.dumps(state, allow_nan=False)


def stored_settings(study: Study[Any]) -> dict[str, Any]:
    """Every field, so that a later change of a default cannot change a saved panel."""
    settings = {}
    for name, value in values_of(study).items():
        try:
            settings[name] = stored_value(value)
        except UnsavableError:
            if name != "own_kernel":  # only a menu entry, unless it is also the kernel in use
                raise
    return settings


def is_saved_state(content: bytes) -> bool:
    start = content[:300].removeprefix(b"\xef\xbb\xbf").lstrip()
    return start.startswith(b"{") and FORMAT.encode() in content


def from_text(
    text: str, expected: type[Study[Any]] | None = None
) -> tuple[Study[Any], Arrangement, Any]:
    """With its tasks still as they are stored, or None.

    `expected` serves for a state of its name, even if a later class has taken that name.
    """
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
    name = str(state.get("panel"))
    kind = expected if expected and panel_name(expected) == name else study_type(name)
    study = with_stored(new_study(kind), _migrated(state.get("settings"), kind))
    try:
        arrangement = Arrangement.checked(study, *map(state.get, ("controls", "ranges", "plots")))
        return study, arrangement, state.get("tasks")
    except TypeError as error:
        raise ValueError(f"The saved panel is damaged: {error}") from None


def _migrated(settings: Any, kind: type[Study[Any]]) -> Any:
    """A state that names no projection is from when many features were always sliced."""
    is_sliced = isinstance(settings, dict) and settings.get("all_features")
    if is_sliced and "projection" in owners_of(kind()):
        return {"projection": "slice"} | settings
    return settings


def with_stored(study: Study[Any], settings: Any) -> Study[Any]:
    """`study` with these stored fields, taken as they are and with no side effects."""
    declared = {name: declarations(owner)[name] for name, owner in owners_of(study).items()}
    try:
        if unknown := settings.keys() - declared.keys():
            raise ValueError(f"it has the unknown setting {min(unknown)!r}.")
        values = {name: declared[name].check(name, opened_value(v)) for name, v in settings.items()}
        opened = restored(type(study)(), values_of(study) | values)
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


def stored_value(value: Any) -> Any:
    if isinstance(value, Kernel):
        return {"kernel": _stored_kernel(value)}
    if isinstance(value, Dataset):
        return {"dataset": stored_dataset(value)}
    if isinstance(value, Edits):
        return {"edits": value.stored()}
    if isinstance(value, Outside):
        which = f"the model {value.name!r}" if value.name else "its model"
        which = f"the function {value!r}" if isinstance(value, StudentCode) else which
        raise UnsavableError(
            f"This panel cannot be saved as a state, nor run live on a page: {which} is a Python "
            f"object ({value.kind}), and a state must be safe to open, so it holds only settings. "
            "Save a figure, or a recorded page with save_html."
        )
    if isinstance(value, tuple):
        return [*map(stored_value, value)]
    return stored_plain(value)


def opened_value(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(opened_value, value))
    if not isinstance(value, dict):
        return opened_plain(value)
    if "kernel" in value:
        return _opened_kernel(value["kernel"], 0)
    return Edits.opened(value["edits"]) if "edits" in value else opened_dataset(value["dataset"])


def _stored_kernel(kernel: Kernel) -> dict[str, Any]:
    name, values = kernel.name.lower(), {n: getattr(kernel, n) for n in declarations(kernel)}
    if isinstance(kernel, Formula):
        return {"name": "formula", "text": kernel.text, "values": dict(kernel.values)}
    if isinstance(kernel, Combination):
        parts = [_stored_kernel(part) for part in kernel.parts.values()]
        return {"name": name, "parts": parts, "values": values}
    if type(kernel) is not SAVED.get(name):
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
    return SAVED[name](**values)
