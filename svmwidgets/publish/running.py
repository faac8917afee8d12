"""Running a course's notebook, so that a failure names its notebook, its cell and its error."""

import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

CELL_SECONDS = 900


def run_notebook(path: Path, name: str, environment: Mapping[str, str]) -> None:
    """Replace the file's outputs by fresh ones. `name` is what its author calls it."""
    import nbformat
    from nbclient import NotebookClient

    started: list[tuple[int, Any]] = []
    try:
        notebook = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
        wishes = notebook.metadata.get("mystnb", {})
        if wishes.get("execution_mode") == "off":
            return
        NotebookClient(
            notebook,
            kernel_name="python3",
            timeout=wishes.get("execution_timeout", CELL_SECONDS),
            allow_errors=wishes.get("execution_allow_errors", False),
            record_timing=False,
            resources={"metadata": {"path": path.parent}},
            on_cell_execute=lambda cell, cell_index: started.append((cell_index + 1, cell)),
        ).execute(env=environment)
    except Exception as error:  # the reader, the client and the kernel each have their own types
        where, cause = _failure(*started[-1], error) if started else ("could not be run", error)
        raise ValueError(f"The site was not built: {name} {where}: {cause}") from error
    draft = path.with_suffix(".run")  # the copy may be read-only, as its original was
    nbformat.write(notebook, draft)  # type: ignore[no-untyped-call]
    draft.replace(path)


def _failure(number: int, cell: Any, error: Exception) -> tuple[str, str]:
    # An error in showing a value is only in the outputs: the kernel's reply calls it "NoneType".
    shown = [f"{o.ename}: {o.evalue}" for o in cell.outputs if o.output_type == "error"]
    cause = shown[-1] if shown else f"{type(error).__name__}: {error}"
    return f"failed in cell {number} ({textwrap.shorten(cell.source, 80, placeholder=' …')})", cause
