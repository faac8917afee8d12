"""The notebooks and data files that a JupyterLite site starts with."""

import json
from pathlib import Path

from ..folders import copy_course

_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


def copy_contents(notebooks: Path, copy: Path, out: Path) -> None:
    for path in copy_course(notebooks, copy, out):
        try:
            _name_the_kernel(path)
        except (ValueError, AttributeError, KeyError, TypeError):
            raise ValueError(
                f"{path.relative_to(copy).as_posix()} is not a notebook that Jupyter can open. "
                "Save it again, or move it out of the folder."
            ) from None


def _name_the_kernel(path: Path) -> None:
    """Or a notebook that names its author's kernel would open on a question."""
    notebook = json.loads(path.read_bytes())
    if notebook["metadata"].get("kernelspec", {}).get("language", "python").lower() == "python":
        notebook["metadata"]["kernelspec"] = _KERNEL
        path.write_text(json.dumps(notebook, indent=1), encoding="utf-8")
