"""A group of settings, and how a study's groups and its own fields make one flat list of them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeVar

from ...notation import reworded
from ...notation.symbols import Notation, NotationLike
from ...parameters import Parameter, declarations
from .controls import Choice, Control
from .declarations import Menu, State
from .events import Event
from .gamma import parameter_slider

Named = Mapping[str, Any]  # the settings that a change gave outright, with their values
_GIVEN_AS: dict[Any, Any] = {Notation: NotationLike}  # a keyword takes more than its field holds


class Keyword(NamedTuple):
    """What help, completion and the reference tell of a setting."""

    name: str
    default: Any
    annotation: Any
    meaning: str
    has_control: bool = False
    slider: Parameter | None = None


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A few declared fields, with the rules that keep them in line. A study holds it as a field.

    Fields that are not declared are the study's choices, and are neither keywords nor saved.
    """

    rank: ClassVar[int] = 2  # the data comes first and the kernel next, since each sets units

    def keywords(self) -> list[Keyword]:
        return list(declared_keywords(self))

    def controls(self) -> list[Control]:
        return [c for name in declarations(self) for c in declared_controls(self, name)]

    def after(self, event: Event) -> Self:
        return self

    def following(self, data: Any) -> Self:
        """In the units of the study's `data` group, which may have changed."""
        return self

    def taking(self, changes: dict[str, Any]) -> Self:
        """With those of `changes` that are its own, which it removes."""
        group, named = self, dict(changes)
        while name := next((name for name in group._names() if name in changes), None):
            group = group._with(name, changes.pop(name))
        return group._settled(self, named)

    def _names(self) -> list[str]:
        """In the order in which they apply. One may decide which later ones exist."""
        return list(declarations(self))

    def _with(self, name: str, value: Any) -> Self:
        return replace(self, **{name: declarations(self)[name].check(name, value)})

    def _settled(self, before: Self, named: Named) -> Self:
        return self


Kind = TypeVar("Kind", bound=Settings)


def parts_of(study: Any) -> dict[str, Any]:
    """A study's groups and its own settings, by field name, in the order of their controls."""
    parts = [(f, getattr(study, f.name)) for f in fields(study)]
    parts.sort(key=lambda part: (part[1] if isinstance(part[1], Settings) else Settings).rank)
    return {f.name: part for f, part in parts if f.metadata or isinstance(part, Settings)}


def groups_of(study: Any) -> dict[str, Settings]:
    return {name: part for name, part in parts_of(study).items() if isinstance(part, Settings)}


def group_of(study: Any, kind: type[Kind]) -> Kind | None:
    return next((part for part in vars(study).values() if isinstance(part, kind)), None)


def owners_of(study: Any) -> dict[str, Any]:
    """For every saved setting, the group that declares it, or else the study."""
    owners: dict[str, Any] = {}
    for name, part in parts_of(study).items():
        is_group = isinstance(part, Settings)
        owners |= dict.fromkeys(declarations(part), part) if is_group else {name: study}
    return owners


def values_of(study: Any) -> dict[str, Any]:
    return {name: getattr(owner, name) for name, owner in owners_of(study).items()}


def keywords_of(study: Any) -> dict[str, Keyword]:
    own = {keyword.name: [keyword] for keyword in declared_keywords(study)}
    return {
        keyword.name: keyword
        for name, part in parts_of(study).items()
        for keyword in (part.keywords() if isinstance(part, Settings) else own.get(name, ()))
    }


def declared_controls(owner: Any, name: str) -> list[Control]:
    declared, value = declarations(owner)[name], getattr(owner, name)
    if isinstance(declared, Parameter):
        return [parameter_slider(name, declared, value)]
    if isinstance(declared, State):
        return []
    control = declared.control(name, value)
    if isinstance(control, Choice):
        control = replace(control, options=tuple((v, reworded(t)) for v, t in control.options))
    return [replace(control, hint=reworded(control.hint))]


def declared_keywords(owner: Any) -> Iterator[Keyword]:
    annotations = {f.name: _GIVEN_AS.get(f.type, f.type) for f in fields(owner)}
    for name, declared in declarations(owner).items():
        value, annotation = getattr(owner, name), annotations[name]
        if isinstance(declared, Parameter):
            yield slider_keyword(name, declared, value, annotation)
        elif isinstance(declared, State):
            if declared.meaning:
                yield Keyword(name, value, annotation, declared.meaning)
        else:
            if isinstance(declared, Menu) and declared.labels:
                annotation = Literal[tuple(declared.labels)]
            hint = re.sub(r"^[A-Z](?=[a-z])", lambda first: first[0].lower(), declared.hint)
            meaning = declared.meaning or hint or declared.label
            yield Keyword(name, value, annotation, meaning, True)


def slider_keyword(name: str, spec: Parameter, default: Any, annotation: Any) -> Keyword:
    meaning = spec.meaning if spec.symbol == name else f"{spec.meaning} ({spec.symbol})"
    return Keyword(name, default, annotation, meaning, True, spec)
