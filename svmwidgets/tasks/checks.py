"""The checks of a task that need its panel."""

from collections.abc import Callable, Iterable
from typing import Any

from ..notation import suggestion
from ..studies.base import Study
from ..studies.base.controls import Choice
from ..studies.base.settings import keywords_of
from .quantities import QUANTITIES
from .task import Task

NUMBERS = "numbers"  # in `hide`: the formula, the sentence and the readouts
_OTHER_OPTIONS = ("own", "formula")  # which join a menu once they are in use


def check_names(
    task: Task, study: Study[Any], known: Iterable[str], more: Callable[[], Iterable[str]]
) -> None:
    """`more` gives the names that take a computation to learn."""
    keywords = keywords_of(study)
    names = {*known, *task.given, *QUANTITIES, *(n for n, k in keywords.items() if k.has_control)}
    expressions = task._expressions()
    if unknown := {name for one in expressions for name in one.names} - names:
        names |= {*more()}
    texts = [pair for one in expressions for pair in one.texts]
    controls = study.controls() if texts or unknown else []  # some panels fit a model for these
    menus = {control.name: control for control in controls if isinstance(control, Choice)}
    for name, text in texts:
        options = dict(menus[name].options) if name in menus else {}
        if options and text not in (*options, *_OTHER_OPTIONS):
            raise ValueError(f"{name} is never {text!r}. {suggestion(text, options)}")
    for name in sorted(unknown - names):
        if any(name in dict(menu.options) for menu in menus.values()):
            raise ValueError(f'Write "{name}" in quotes, since it is a text.')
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
