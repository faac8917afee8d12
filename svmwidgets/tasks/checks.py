"""The checks of a task that need its panel."""

from collections.abc import Callable, Iterable
from typing import Any

from ..notation import suggestion
from ..studies.base import Study
from ..studies.base.settings import keywords_of
from .quantities import QUANTITIES
from .task import Task

NUMBERS = "numbers"  # in `hide`: the formula, the sentence and the readouts


def check_names(
    task: Task, study: Study[Any], known: Iterable[str], more: Callable[[], Iterable[str]]
) -> None:
    """`more` gives the names that take a computation to learn."""
    keywords = keywords_of(study)
    names = {*known, *task.given, *QUANTITIES, *(n for n, k in keywords.items() if k.has_control)}
    expressions = task._expressions()
    if unknown := {name for one in expressions for name in one.names} - names:
        names |= {*more()}
    for name in sorted(unknown - names):
        raise ValueError(
            f"{name!r} is no measure or setting of this panel. {suggestion(name, sorted(names))}"
        )
    for name in (name for one in expressions for name in one.changed if name not in keywords):
        if name not in {*more()}:
            raise ValueError(
                f"at() names {name!r}, which is no setting. {suggestion(name, keywords)}"
            )
    for keyword, choices in (("hide", (NUMBERS, *study.plot_names)), ("plots", study.plot_names)):
        for name in (name for name in getattr(task, keyword) if name not in choices):
            raise ValueError(
                f"{keyword} names {name!r}, which is unknown. {suggestion(name, choices)}"
            )
