"""The built-in labs' panels load on first use, so that a check needs no widgets."""

from collections.abc import Callable
from typing import Any

from .lab import Function


def panel_of(name: str) -> Callable[[Function], Any]:
    def opened(function: Function) -> Any:
        from .panels import open_panel

        return open_panel(name, function)

    return opened
