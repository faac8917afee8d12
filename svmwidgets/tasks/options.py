"""The options of a `Choose` or a `Predict`: texts with one answer, or each with its condition."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..notation import suggestion
from .language import Scope, UnknownError, parse
from .marking import Key, Mark
from .task import Task
from .text import filled

Options = Sequence[str] | Mapping[str, str]
MAX_OPTIONS = 12


def conditions_of(options: Options, answer: str | None) -> dict[str, str]:
    if isinstance(options, Mapping):
        return dict(options)
    return {text: str(int(text == answer)) for text in options}


def holding(conditions: Mapping[str, str], scope: Scope) -> list[bool]:
    holds = [parse(condition).holds(scope) for condition in conditions.values()]
    if not any(holds):
        raise UnknownError("none of the options fits now")
    return holds


def right_options(task: Task, holds: list[bool], scope: Scope) -> str:
    texts = (text for text, right in zip(task._option_texts, holds, strict=True) if right)
    return " ".join(filled(text, scope).rstrip(".") + "." for text in texts)


def option_key(marks: list[Mark], solution: str) -> Key:
    return Key(marks, solution, np.arange(len(marks), dtype=np.uint8))


def checked_options(task: Task, options: Any, answer: str | None) -> Options:
    if not options:
        return ()
    if isinstance(options, str) or not 2 <= len(options) == len({*options}) <= MAX_OPTIONS:
        raise ValueError(f"A task's options are a list of 2 to {MAX_OPTIONS} different texts.")
    if isinstance(options, Mapping) and answer is not None:
        raise ValueError("Options that have their own conditions take no answer.")
    for name in [*task.slips, *[answer] * (not isinstance(options, Mapping))]:
        if name not in options:
            known = suggestion(name, map(str, options))
            raise ValueError(f"{name!r} is not the text of an option. {known}")
    return dict(options) if isinstance(options, Mapping) else tuple(options)
