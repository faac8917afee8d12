"""The notebooks and data files that a JupyterLite site starts with."""

import json
import shutil
from pathlib import Path

CONFIGURATION = "jupyter-lite.json"
_UNWANTED = (".", "_build", "__pycache__", "node_modules")
_MARKS = ("pyvenv.cfg", "pyodide-lock.json", CONFIGURATION)
_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


def copy_contents(notebooks: Path, copy: Path, out: Path) -> None:
    """Everything is published but hidden files, environments, runtimes and earlier builds."""

    def is_left_out(path: Path) -> bool:
        is_marked = any((path / mark).exists() for mark in _MARKS)
        return path.name.startswith(_UNWANTED) or is_marked or path.resolve() == out

    def left_out(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if is_left_out(Path(folder, name))]

    if notebooks.is_dir():
        shutil.copytree(notebooks, copy, ignore=left_out, copy_function=shutil.copyfile)
    found = sorted(copy.rglob("*.ipynb"))
    if not found:
        raise ValueError(
            f"There is no notebook in {str(notebooks)!r}. Name a folder of .ipynb files."
        )
    for path in found:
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
