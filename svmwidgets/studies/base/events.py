"""What a person did to a panel. A host sends each as its fields, with its `type` in lower case."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np

from ...scene import Sight

TEST_POINT = "test point"  # the group of points that can be pointed at, but not edited


@dataclass(frozen=True)
class Set:
    """The control `name` was given `value`."""

    name: str
    value: Any


@dataclass(frozen=True)
class Typed:
    """A number was typed into the box of the slider `name`."""

    name: str
    value: str


@dataclass(frozen=True)
class Click:
    """On the button `name`."""

    name: str


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes
    is_test: bool = False


@dataclass(frozen=True)
class Orbit:
    """A 3-D view was turned to these angles, in degrees."""

    azimuth: float
    elevation: float


@dataclass(frozen=True)
class Look:
    """A plot of this `subject` was zoomed or panned to (x, y, magnification), or else back."""

    at: tuple[float, float, float] | None
    subject: str


@dataclass(frozen=True)
class OnTask:
    """On the card of the task `index`: "go", "answer", "hint", "reveal", "replay" or "clear"."""

    action: str
    index: int
    value: Any = None


@dataclass(frozen=True)
class OnPlot:
    """`group` and `id` name the linked point or table row that was acted on, if any.

    A picture may be out of date by the time that its event arrives. So a drawing also gives the
    point's `identity`, and the `origin` of the `Sight` that was on show.
    """

    plot: str
    group: str = ""
    id: int | None = None
    identity: int | None = None
    origin: str = ""

    def as_meant(self, now: Sight, tool: str) -> Self | None:
        """With the row that its point has `now`, or None if that point has gone."""
        if self.identity is None:
            return self
        _require_same(self.origin, now.origin)
        rows = np.flatnonzero(now.ids == self.identity)
        return replace(self, id=int(rows[0])) if len(rows) else None


class Select(OnPlot):
    """By keyboard."""


class Flip(OnPlot):
    """The key that changes a point's class."""


class Delete(OnPlot):
    """The key that deletes a point."""


@dataclass(frozen=True, kw_only=True)
class Pointer(OnPlot):
    """At (x, y), on the `axes` and with the `tool` that were on show.

    The events of one unbroken movement share a `gesture`, and are undone together.
    """

    x: float = 0.0
    y: float = 0.0
    gesture: str = ""
    axes: str = ""
    tool: str = ""
    spare_identity: int = -1  # for a new point: one that no other has had

    def as_meant(self, now: Sight, tool: str) -> Self | None:
        is_editable, is_drag = self.plot in now.plots, isinstance(self, Drag)
        is_adding = is_editable and not is_drag and (self.tool or tool).startswith("add")
        if is_editable and (is_drag or is_adding or self.identity is None):
            _require_same(self.axes or now.axes, now.axes)
        return self if is_adding else super().as_meant(now, tool)


class Press(Pointer):
    """A pointer went down."""


class Tap(Pointer):
    """A press on a handle ended without a drag."""


class Drag(Pointer):
    """A draggable point was moved."""


Event = Set | Typed | Click | Upload | Orbit | Look | OnTask | OnPlot
_KINDS: dict[str, Any] = {
    kind.__name__.lower(): kind
    for kind in (Set, Typed, Click, Upload, Orbit, Look, Select, Flip, Delete, Press, Tap, Drag)
} | {"task": OnTask}


def event_from(message: Mapping[str, Any]) -> Event:
    kind = _KINDS[message["type"]]
    given = {f.name: message[f.name] for f in fields(kind) if f.name in message}
    if not all(math.isfinite(given.get(name, 0)) for name in ("x", "y", "azimuth", "elevation")):
        raise ValueError("That position is outside the plot.")
    if given.get("group") == TEST_POINT:  # as if it were not there
        given |= {"group": "", "id": None}
    event: Event = kind(**given)
    return event


def _require_same(seen: str, now: str) -> None:
    if seen != now:
        raise ValueError("The picture had changed under the pointer, so nothing was edited.")
