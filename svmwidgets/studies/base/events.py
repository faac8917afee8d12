"""What a person did to a panel, as plain data."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np

from ...scene import Sight


@dataclass(frozen=True)
class Event:
    """`type` is one of these, or the name of a Button.

    press    at (x, y) in `plot`; on a linked point or table row, `group` and `id` name it
    tap      a press on a handle that ended without a drag
    drag     of the draggable point `id` to (x, y)
    select   of the point `id`, by keyboard
    flip     and `delete`: the editing keys, for the point `id`
    orbit    to the azimuth x and the elevation y, in degrees
    set      the control `name` to `value`; `typed` is the same with a number as text
    upload   of the file `name`, whose bytes are `value`

    The events of one unbroken movement share a `gesture`, and are undone together.

    A picture may be out of date by the time that its event arrives. So a drawing also gives the
    `identity` of the point, and the `origin`, `axes` and `tool` that were on show.
    """

    type: str
    plot: str = ""
    x: float = 0.0
    y: float = 0.0
    group: str = ""
    id: int | None = None
    gesture: str = ""
    name: str = ""
    value: Any = None
    identity: int | None = None
    origin: str = ""
    axes: str = ""
    tool: str = ""
    spare_identity: int = -1  # for a new point: one that no other has had

    @classmethod
    def from_message(cls, message: Mapping[str, Any]) -> Self:
        event = cls(**{f.name: message[f.name] for f in fields(cls) if f.name in message})
        if not (math.isfinite(event.x) and math.isfinite(event.y)):
            raise ValueError("That position is outside the plot.")
        return event

    def as_meant(self, now: Sight, tool: str) -> Self | None:
        """With the row that its point has `now`, or None if that point has gone."""
        is_adding = self.type in ("press", "tap") and (self.tool or tool).startswith("add")
        is_adding &= self.plot in now.plots
        names_point = self.identity is not None and not is_adding
        uses_place = self.type in ("press", "tap", "drag") and self.plot in now.plots
        uses_place &= self.type == "drag" or not names_point
        if (names_point and self.origin != now.origin) or (
            uses_place and self.axes not in ("", now.axes)
        ):
            raise ValueError("The picture had changed under the pointer, so nothing was edited.")
        if not names_point:
            return self
        rows = np.flatnonzero(now.ids == self.identity)
        return replace(self, id=int(rows[0])) if len(rows) else None
