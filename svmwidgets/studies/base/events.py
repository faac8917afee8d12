"""What a person did to a panel, as plain data."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self


@dataclass(frozen=True)
class Event:
    """`type` is one of these, or the name of a Button.

    press    at (x, y) in `plot`; on a linked point or table row, `group` and `id` name it
    drag     of the draggable point `id` to (x, y)
    select   of the point `id`, by keyboard
    flip     and `delete`: the editing keys, for the point `id`
    orbit    to the azimuth x and the elevation y, in degrees
    set      the control `name` to `value`; `typed` is the same with a number as text
    upload   of the file `name`, whose bytes are `value`

    The events of one unbroken movement share a `gesture`, and are undone together.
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

    @classmethod
    def from_message(cls, message: Mapping[str, Any]) -> Self:
        event = cls(**{f.name: message[f.name] for f in fields(cls) if f.name in message})
        if not (math.isfinite(event.x) and math.isfinite(event.y)):
            raise ValueError("That position is outside the plot.")
        return event
