"""Editing points by pointer and by key, the same in every panel."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from ...parameters import declare
from ...scene import Sight
from .controls import Control, Menu, State
from .edits import Edits
from .events import Event
from .source import SourceStudy
from .study import Result


@dataclass(frozen=True, kw_only=True)
class EditingStudy(SourceStudy[Result]):
    """A plot named in `editable_plots` edits the points, given `pointer="edit"`."""

    editable_plots: ClassVar[tuple[str, ...]]

    tool: str = declare("move", State(lambda _, name: name))

    @property
    @abstractmethod
    def tool_labels(self) -> dict[str, str]:
        """Of "move", "flip", "delete", and tools such as "add1", which adds to class 1."""

    @property
    @abstractmethod
    def coordinates(self) -> tuple[object, ...]:
        """All that decides what a position on an editable plot stands for."""

    @abstractmethod
    def numbers_at(self, x: float, y: float, is_new: bool) -> dict[str, float]:
        """The columns' values for a point that is put at this position on the plot."""

    def sight(self) -> Sight:
        origin, axes = hash(self.origin), hash(self.coordinates)
        return Sight(self.points.ids, f"{origin:x}", f"{axes:x}", self.editable_plots)

    def controls(self) -> list[Control]:
        return [*super().controls(), self._tools().control("tool", self.tool)]

    def with_setting(self, name: str, value: object) -> Self:
        if name == "tool":
            return replace(self, tool=self._tools().check(name, value))
        return super().with_setting(name, value)

    def settled(self, before: Self, named: frozenset[str]) -> Self:
        return super().settled(before, named)._with_a_known_tool()

    def restored(self, earlier: Self) -> Self:
        return super().restored(earlier)._with_a_known_tool()

    def after(self, event: Event) -> Self:
        if event.type not in ("press", "tap", "drag", "select", "flip", "delete"):
            return super().after(event)
        row = event.id if event.group == "point" and event.id in range(len(self.data)) else None
        editable = event.plot in self.editable_plots
        tool = event.tool if event.tool in self.tool_labels else self.tool
        action = tool if event.type in ("press", "tap") and editable else event.type
        if action.startswith("add") and event.group in ("", "point"):
            return self._with_point_added(event, action.removeprefix("add"))
        if event.type == "tap":
            return self
        if row is None:
            return replace(self, selected=None) if editable and not event.group else self
        point, edits, classes = int(self.points.ids[row]), self.all_edits, self.classes
        if action == "drag":
            if not editable or tool in ("flip", "delete"):
                return self
            return self._edited(edits.moved(point, self.numbers_at(event.x, event.y, False)), point)
        if action == "flip" and classes is not None:
            labels = classes.tolist()
            following = labels[(labels.index(self.data.y.tolist()[row]) + 1) % len(labels)]
            return self._edited(edits.labelled(point, self.base.target_name, following), point)
        if action == "delete":
            return self._edited(edits.without(point), None)
        return replace(self, selected=row)

    def _with_point_added(self, event: Event, code: str) -> Self:
        edits, classes = self.all_edits, self.classes
        point = min(event.spare_identity, min(edits.added, default=0) - 1)
        edits = edits.moved(point, self.numbers_at(event.x, event.y, True))
        if classes is not None:
            edits = edits.labelled(point, self.base.target_name, classes.tolist()[int(code)])
        return self._edited(edits, point)

    def _edited(self, edits: Edits, selecting: int | None) -> Self:
        study = replace(self, edits=edits, edited=None)
        return replace(study, selected=study.row_of(selecting))

    def _tools(self) -> Menu:
        return Menu("Points", self.tool_labels, "What a click on the plot does", "edit", True)

    def _with_a_known_tool(self) -> Self:
        return self if self.tool in self.tool_labels else replace(self, tool="move")
