"""The panels that a student's function drives."""

from typing import Any

from ..lab import Function


def open_panel(name: str, function: Function) -> Any:
    return None
