"""The price of slack."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

from ...parameters import PENALTY, declare
from .controls import Control, Overruled, adjusted
from .declarations import Toggle
from .settings import Settings


@dataclass(frozen=True, kw_only=True)
class Penalty(Settings):
    """C with a hard-margin switch. `C=math.inf` turns the switch on, and a finite C off."""

    C: float = declare(10.0, PENALTY)
    hard_margin: bool = declare(False, Toggle("hard margin", "C = ∞: no point may violate it"))

    @property
    def value(self) -> float:
        return math.inf if self.hard_margin else self.C

    def controls(self) -> list[Control]:
        overruled = {"enabled": False, "overruled": Overruled("hard_margin", "∞")}
        return adjusted(super().controls(), C=overruled if self.hard_margin else True)

    def _with(self, name: str, value: Any) -> Self:
        if name != "C":
            return super()._with(name, value)
        if isinstance(value, float) and value == math.inf:
            return replace(self, hard_margin=True)
        return replace(super()._with(name, value), hard_margin=False)
