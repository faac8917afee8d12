"""What Python can observe and link on a panel."""

from collections.abc import Callable
from typing import Any

import traitlets


class SliderState(traitlets.HasTraits):
    """One slider of a panel. Its `value` can be set, observed and linked."""

    value = traitlets.Any()
    low = traitlets.Any(read_only=True)
    high = traitlets.Any(read_only=True)

    def __init__(self, apply: Callable[[float], None]) -> None:
        super().__init__()
        self._apply = apply

    @traitlets.validate("value")
    def _applied(self, proposal: Any) -> Any:
        self._apply(proposal.value)
        return proposal.value

    def __repr__(self) -> str:
        return f"<{self.value!r} in {self.low!r} to {self.high!r}>"


class AtRest(traitlets.TraitType[Any, Any]):
    """To read it is to wait for the exact frame."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        obj._finish()
        return super().get(obj, cls)
