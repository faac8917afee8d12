"""Python that rebuilds a panel. Users' text appears only inside string literals."""

import textwrap
from dataclasses import replace
from typing import Any

import numpy as np

from ..datasets import Dataset
from ..kernels import Custom, Kernel
from ..kernels.base import Combination, Multiple, Product, Sum
from ..parameters import declarations
from ..studies.base import SourceStudy, Study
from ..studies.base.memo import Memo
from .arrangement import Arrangement
from .registry import panel_name

_ONLY_MENU_ENTRIES = ("own_kernel", "last_formula", "set_aside")


def to_code(study: Study[Any], arrangement: Arrangement) -> str:
    arguments = _settings(study) | {
        name: value for name, value in vars(arrangement).items() if value not in (None, {})
    }
    lines = ["import svmwidgets as sw", ""]
    if _has_function(arguments.get("kernel")):
        lines += ["# Define the kernel's own function before this line.", ""]
    for name, value in arguments.items():
        if isinstance(value, Dataset):
            lines += [f"{name} = {_dataset_code(value)}", ""]
    listed = "".join(
        f"    {name}={name if isinstance(value, Dataset) else _value_code(value)},\n"
        for name, value in arguments.items()
    )
    lines.append(
        f"panel = sw.{panel_name(study)}(\n{listed})"
        if listed
        else f"panel = sw.{panel_name(study)}()"
    )
    if equivalent := study.sklearn_code():
        lines += ["", "# The same model in scikit-learn", equivalent]
    return "\n".join([*lines, "", "panel", ""])


def _settings(study: Study[Any]) -> dict[str, Any]:
    """The keywords that lead from the defaults to `study`, allowing for their side effects."""
    wanted = {name: getattr(study, name) for name in declarations(study)}
    settings = {"kernel": wanted["kernel"]} if "kernel" in wanted else {}
    if isinstance(study, SourceStudy):
        del wanted["own"], wanted["target"], wanted["edits"], wanted["shelved_edits"]
        if study.all_edits:
            wanted["edited"] = replace(study.data, notes=())
        if study.is_own:  # only the columns and rows in use
            settings = {"data": replace(study.base, table=None, notes=()), **settings}
            del wanted["x_feature"], wanted["y_feature"]
            if len(study.base.feature_names) > len(study.plotted_names):
                settings |= zip(("x_feature", "y_feature"), study.plotted_names, strict=False)
    for _ in wanted:
        rebuilt = type(study)(memo=Memo()).with_settings(**settings)
        differing = {
            name: value
            for name, value in wanted.items()
            if name not in (*settings, *_ONLY_MENU_ENTRIES) and getattr(rebuilt, name) != value
        }
        if not differing:
            break
        # One at a time, in the order in which they apply: the first may settle the others.
        first = min(differing, key=rebuilt.setting_names().index)
        settings[first] = differing[first]
    return settings


def _has_function(kernel: object) -> bool:
    if isinstance(kernel, Combination):
        return any(map(_has_function, kernel.parts.values()))
    return isinstance(kernel, Custom)


def _value_code(value: object) -> str:
    match value:
        case Sum():
            return f"({_value_code(value.left)} + {_value_code(value.right)})"
        case Product():
            return f"({_value_code(value.left)} * {_value_code(value.right)})"
        case Multiple():
            return f"({value.weight!r} * {_value_code(value.kernel)})"
        case Kernel():
            return f"sw.{value!r}"
    return repr(value)


def _dataset_code(data: Dataset) -> str:
    labels = [label.item() if isinstance(label, np.generic) else label for label in data.y.tolist()]
    if not all(isinstance(label, str | int | float | tuple | bytes) for label in labels):
        labels = list(map(str, labels))
    rows = f"[\n{_wrapped(data.X.tolist())}    ]"
    return (
        f"sw.datasets.Dataset(\n    X={rows},\n    y=[\n{_wrapped(labels)}    ],\n"
        f"    feature_names={data.feature_names!r},\n    target_name={data.target_name!r},\n)"
    )


def _wrapped(items: list[Any]) -> str:
    """Lines are broken only between items, never inside a string."""
    lines = [""]
    for item in map(repr, items):
        if lines[-1] and len(lines[-1]) + len(item) > 90:
            lines.append("")
        lines[-1] += item + ", "
    return textwrap.indent("".join(line.rstrip() + "\n" for line in lines), " " * 8)
