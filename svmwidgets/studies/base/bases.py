"""Base classes that each bring one group of settings, whose attributes read as the study's own."""

from dataclasses import dataclass, fields, replace
from inspect import get_annotations
from typing import Any

from .kernel_menu import KernelMenu
from .penalty import Penalty
from .points import LabelledPoints
from .settings import Settings
from .study import Result, Study


@dataclass(frozen=True, kw_only=True)
class _Flat(Study[Result]):
    def __init_subclass__(cls) -> None:
        """A subclass that declares one of a group's fields again only changes its default."""
        super().__init_subclass__()
        annotations, given = get_annotations(cls), dict(vars(cls))
        for slot in ("_points", "_menu", "_penalty"):
            group = getattr(cls, slot, None)
            if group and (names := given.keys() & {f.name for f in fields(group)}):
                values = {n: getattr(given[n], "default", given[n]) for n in names}
                for name in names:
                    delattr(cls, name)
                    annotations.pop(name, None)
                setattr(cls, slot, replace(group, **values))
                cls.__annotations__ = annotations = annotations | {slot: type(group)}

    def __getattr__(self, name: str) -> Any:
        for group in vars(self).values():
            if isinstance(group, Settings) and hasattr(type(group), name):
                return getattr(group, name)
        raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")


@dataclass(frozen=True, kw_only=True)
class PointsStudy(_Flat[Result]):
    _points: LabelledPoints = LabelledPoints()  # noqa: RUF009


@dataclass(frozen=True, kw_only=True)
class KernelStudy(_Flat[Result]):
    _menu: KernelMenu = KernelMenu()  # noqa: RUF009


@dataclass(frozen=True, kw_only=True)
class PenaltyStudy(_Flat[Result]):
    _penalty: Penalty = Penalty()  # noqa: RUF009

    @property
    def penalty(self) -> float:
        return self._penalty.value
