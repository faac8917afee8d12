"""What the panels ask of marimo. It is never imported unless the user's program has done so."""

import sys
from contextlib import suppress
from importlib import import_module


def is_running() -> bool:
    """Whether this code belongs to a marimo notebook, be it edited, served or run as a script."""
    app_meta = getattr(sys.modules.get("marimo"), "app_meta", None)
    return app_meta is not None and app_meta().mode in ("edit", "run", "script")


def is_served() -> bool:
    return is_running() and bool(sys.modules["marimo"].running_in_notebook())


def running_cell() -> str | None:
    """The id of the cell. marimo does not promise to tell it, so nothing may depend on it."""
    if is_served():
        with suppress(ImportError, AttributeError):
            cell: str | None = import_module("marimo._runtime.context").get_context().cell_id
            return cell
    return None
