"""A panel's signature and help, from its study's declarations."""

import inspect
import re
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

from ..studies.base import KernelMenu, Study
from ..studies.base.settings import Keyword, group_of, keywords_of
from ..tasks import Task

_POSITIONAL = ("data", "y")


def describe(panel: Any, kind: type[Study[Any]]) -> None:
    """Give the class its help, and its signature unless it has an `__init__` of its own."""
    study, summary = kind(), panel.__doc__ or kind.__doc__ or ""
    is_automatic = re.match(r"\w+\(", summary)  # a dataclass with none gets its signature
    panel.__doc__ = documented(study, study.title if is_automatic else summary)

    def __init__(self: Any, *arguments: Any, **settings: Any) -> None:
        super(panel, self).__init__(*arguments, **settings)

    if "__init__" not in vars(panel):
        vars(__init__)["__signature__"] = signature(study)
        panel.__init__ = __init__


def keywords(study: Study[Any]) -> list[Keyword]:
    plots = f"which plots show, of: {', '.join(study.plot_names)}"
    return [
        *keywords_of(study).values(),
        Keyword("controls", None, Iterable[str] | None, "which controls show, by their keywords"),
        Keyword("ranges", None, Mapping[str, tuple[float, float]] | None, "sliders' (low, high)"),
        Keyword("plots", None, Iterable[str] | None, plots),
        Keyword("tasks", None, Iterable[Task] | None, "questions and goals, shown one at a time"),
        Keyword("task_seed", None, str | int | None, "draws the tasks' given numbers"),
        Keyword("layout", None, Any, "an ipywidgets layout"),
    ]


def signature(study: Study[Any]) -> inspect.Signature:
    """Of `__init__`. A formula or a kernel of the user's own may bring further keywords."""
    new, listed = inspect.Parameter, keywords(study)
    leading = _POSITIONAL if listed[0].name == "data" else ()
    parameters = [new("self", new.POSITIONAL_OR_KEYWORD)]
    for name, default, annotation, *_ in listed:
        kind = new.POSITIONAL_OR_KEYWORD if name in leading else new.KEYWORD_ONLY
        parameters.append(new(name, kind, default=default, annotation=annotation))
    if group_of(study, KernelMenu):
        parameters.append(new("kernel_parameters", new.VAR_KEYWORD, annotation=float))
    return inspect.Signature(parameters)


def documented(study: Study[Any], summary: str) -> str:
    """In the numpydoc style, which editors show beside the keyword that is being typed."""
    lines = [inspect.cleandoc(summary), "", "Parameters", "----------"]
    for keyword in keywords(study):
        lines.append(f"{keyword.name} : default {keyword.default!r}")
        lines += textwrap.wrap(keyword.meaning, 92, initial_indent="    ", subsequent_indent="    ")
    return "\n".join(lines)
