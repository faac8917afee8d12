"""Whether panels display as widgets, or as HTML for books, slides and sites."""

import os
from typing import Literal

from ..notation import suggestion

Mode = Literal["widgets", "recorded", "live"]
_MODES = ("widgets", "recorded", "live")
_chosen: tuple[str, str | None] | None = None


def set_display(mode: Mode, runtime: str | None = None) -> None:
    """Make displayed panels "widgets", or "recorded" or "live" HTML that needs no kernel.

    This overrides the environment variables SVMWIDGETS_DISPLAY and SVMWIDGETS_RUNTIME.
    """
    global _chosen
    _chosen = _checked("mode", mode), runtime


def current() -> tuple[str, str | None]:
    """The mode, and the runtime's address if the mode is "live"."""
    mode, runtime = _chosen or (os.environ.get("SVMWIDGETS_DISPLAY") or "widgets", None)
    runtime = runtime or os.environ.get("SVMWIDGETS_RUNTIME") or None
    return _checked("SVMWIDGETS_DISPLAY", mode), runtime if mode == "live" else None


def _checked(name: str, mode: str) -> str:
    if mode not in _MODES:
        raise ValueError(f"{name} cannot be {mode!r}. {suggestion(mode, _MODES)}")
    return mode
