"""From where a 3-D plot is seen."""

from dataclasses import dataclass, replace
from typing import Self

from ...parameters import Parameter, declare
from .declarations import State
from .events import Event, Orbit
from .settings import Settings

_ANGLE = Parameter("angle", "degrees", -90, 90).check


@dataclass(frozen=True, kw_only=True)
class Camera(Settings):
    azimuth: float = declare(-60.0, State(_ANGLE, "degrees by which the 3-D view is turned"))
    elevation: float = declare(14.0, State(_ANGLE, "degrees by which it is seen from above"))

    @property
    def angles(self) -> tuple[float, float]:
        return self.azimuth, self.elevation

    def after(self, event: Event) -> Self:
        if not isinstance(event, Orbit):
            return self
        elevation = min(max(event.elevation, -90), 90)
        return replace(self, azimuth=event.azimuth % 360, elevation=elevation)
