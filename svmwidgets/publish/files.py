"""A panel's contents as files."""

import csv
import io
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..datasets import Dataset
from ..session.registry import panel_name
from ..session.session import Session

FIGURE_FORMATS = ("png", "svg", "pdf")


def contents(session: Session, file_format: str) -> bytes:
    """`file_format` is "json" for the state, "csv" for the points, or a figure's."""
    if file_format == "json":
        return session.to_text().encode()
    if file_format == "csv" and (data := session.data) is not None:
        return _csv(data).encode("utf-8-sig", "replace")  # the mark tells Excel that it is UTF-8
    if file_format not in FIGURE_FORMATS:
        raise ValueError(f"This panel cannot be saved as {file_format!r}.")
    from ..render.figure import saved, to_figure

    return saved(to_figure(session.scene), file_format)


def file_bar_options(session: Session, figures: bool) -> dict[str, Any] | None:
    """For the Upload and Save buttons, if they show. Each format comes with its label."""
    if not session.arrangement.shows("files"):
        return None
    formats = [("json", "State (JSON)")]
    if session.study.source:
        formats.append(("csv", "Points (CSV)"))
    formats += [(name, f"Figure ({name.upper()})") for name in FIGURE_FORMATS if figures]
    stem = panel_name(type(session.study)).removesuffix("Panel").lower()
    source = session.study.source
    takes = {"takesData": bool(source), "takesTest": bool(source and source.can_test)}
    return {**takes, "formats": formats, "stem": stem}


def write_atomically(path: str | os.PathLike[str], content: bytes) -> Path:
    with drafted(path) as draft:
        draft.write_bytes(content)
    return Path(path).expanduser().resolve()


@contextmanager
def drafted(path: str | os.PathLike[str]) -> Iterator[Path]:
    """A place to write, so that the file has all its old content or all the new, come what may.

    The draft has the file's name, by which a writer may choose a format and name files beside it.
    """
    target = Path(path).expanduser().resolve()
    check_writable(target)
    with TemporaryDirectory(".part", ".", target.parent) as folder:
        yield (draft := Path(folder, Path(path).name))
        if draft.exists():
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        for companion in Path(folder).iterdir():
            copy: Any = (
                partial(shutil.copytree, dirs_exist_ok=True) if companion.is_dir() else shutil.copy
            )
            copy(companion, target.with_name(companion.name))


def check_writable(path: str | os.PathLike[str]) -> None:
    target = Path(path).expanduser()
    if not target.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {str(target.parent)!r}. Create it first.")
    if target.is_dir():
        raise IsADirectoryError(f"{str(target)!r} is a folder. Give a file's name.")


def _csv(data: Dataset) -> str:
    def inert(cell: object) -> object:
        """A spreadsheet would run text that starts like a formula; an apostrophe stops it."""
        is_risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if is_risky else cell

    text = io.StringIO()
    writer = csv.writer(text)
    names = range(1, len(data) + 1) if data.kind == "matrix" else data.feature_names
    writer.writerow(map(inert, (*names, data.target_name)))
    rows = (
        [[inert(string)] for string in data.X.tolist()]
        if data.kind == "strings"
        else data.X.tolist()
    )
    writer.writerows([*row, inert(label)] for row, label in zip(rows, data.y.tolist(), strict=True))
    return text.getvalue()
