"""An author's folder of notebooks, and the folder that it is built into."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

LITE_CONFIGURATION, SITE_RECORD = "jupyter-lite.json", "svmw/files.json"
_UNWANTED = (".", "_build", "__pycache__", "node_modules")
_MARKS = ("pyvenv.cfg", "pyodide-lock.json", LITE_CONFIGURATION, SITE_RECORD)


def check_folder(folder: Path) -> None:
    """That files can be put there, before the long work of making them. It creates nothing."""
    nearest = next(one for one in (folder, *folder.absolute().parents) if os.path.lexists(one))
    if not nearest.is_dir():
        raise NotADirectoryError(f"{str(nearest)!r} is a file, where a folder is needed.")
    try:
        TemporaryDirectory(".part", ".", nearest).cleanup()
    except OSError as error:
        raise OSError(f"Nothing can be written in {str(nearest)!r}: {error.strerror}.") from error


def copy_course(source: Path, copy: Path, out: Path) -> list[Path]:
    """All but hidden files, environments, runtimes and builds. Gives the copied notebooks."""

    def is_left_out(path: Path) -> bool:
        is_marked = any((path / mark).exists() for mark in _MARKS)
        return path.name.startswith(_UNWANTED) or is_marked or path.resolve() == out

    def left_out(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if is_left_out(Path(folder, name))]

    if not source.is_dir():
        raise ValueError(f"There is no folder {str(source)!r}. Name a folder of .ipynb files.")
    if any(source.rglob("*.ipynb")):
        shutil.copytree(source, copy, ignore=left_out, copy_function=shutil.copyfile)
        for folder in (copy, *filter(Path.is_dir, copy.rglob("*"))):
            folder.chmod(0o755)  # the original may be read-only
    if not (notebooks := sorted(copy.rglob("*.ipynb"))):
        raise ValueError(f"There is no notebook in {str(source)!r}. Name a folder of .ipynb files.")
    return notebooks
