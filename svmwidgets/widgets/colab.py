"""Colab pairs ipywidgets 7 in the kernel with an early draft of version 8 in the browser."""

import sys
from typing import Any

import ipywidgets as widgets
import traitlets


def _is_running() -> bool:
    return "google.colab.output" in sys.modules


def first_stop() -> int:
    """The number that a slider gives its first stop.

    That draft rounds a handle's place down, so 14.999… goes back to the kernel as a move to 14.
    Added to a large number, such an error is too small for a float to hold.
    """
    return 2**24 if _is_running() else 0


def with_later_traits(widget: widgets.Widget, **values: Any) -> widgets.Widget:
    """Give `widget` traits under the names that the draft reads, where its class lacks them."""
    for name, value in values.items():
        if _is_running() and not widget.has_trait(name):
            widget.add_traits(**{name: traitlets.Any(value).tag(sync=True)})
    return widget
