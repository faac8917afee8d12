"""An author's notebooks, made ready for Sphinx, and as the copies that readers may take."""

import re
from pathlib import Path
from typing import Any

from .dialect import as_myst, mixed_latex_as_html

LAB_CALL = re.compile(r"\blabs\.(?:show|check)\(")


def read_notebook(path: Path, name: str) -> Any:
    """`name` is what its author calls it."""
    import nbformat

    try:
        return nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)  # type: ignore[no-untyped-call]
    except Exception as error:  # the reader has many types
        raise ValueError(f"Nothing was built: {name} could not be run: {error}") from error


def write_notebook(notebook: Any, path: Path) -> None:
    import nbformat

    nbformat.write(notebook, path)  # type: ignore[no-untyped-call]


def for_readers(folder: Path) -> list[str]:
    """Take out old outputs, and cells that are not to be published. Gives those that hold a lab."""
    with_labs = []
    for path in sorted(folder.rglob("*.ipynb")):
        name = path.relative_to(folder).as_posix()
        notebook = read_notebook(path, name)
        notebook.cells = [cell for cell in notebook.cells if not _is_removed(cell)]
        notebook.metadata.pop("widgets", None)
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        for cell in code:
            cell.outputs, cell.execution_count = [], None
        write_notebook(notebook, path)
        with_labs += [name] * any(LAB_CALL.search(cell.source) for cell in code)
    return with_labs


def for_sphinx(folder: Path, title: str) -> None:
    """It would take a first heading of any level for a page's title."""
    from nbformat.v4 import new_markdown_cell

    for path in folder.rglob("*.ipynb"):
        notebook = read_notebook(path, path.name)
        prose = [c for c in notebook.cells if c.cell_type == "markdown" and not _is_removed(c)]
        whole = "\n\n".join(cell.source for cell in prose)
        for cell in prose:
            cell.source = as_myst(cell.source, cell.pop("attachments", {}), whole)
        for cell in notebook.cells:
            for forms in (output.get("data", {}) for output in cell.get("outputs", ())):
                if markup := mixed_latex_as_html(forms.get("text/latex", "")):
                    forms.setdefault("text/html", markup)
        if not _is_titled(whole):
            words = " ".join(re.split(r"[-_\s]+", path.stem))
            own = title if path == folder / "index.ipynb" else words[:1].upper() + words[1:]
            heading = _heading(str(notebook.metadata.get("title") or own))
            notebook.cells.insert(0, new_markdown_cell(heading))  # type: ignore[no-untyped-call]
        write_notebook(notebook, path)
    front = folder / "index.md"
    if not (folder / "index.ipynb").exists():
        text = front.read_text(encoding="utf-8-sig") if front.exists() else ""
        if not _is_titled(text) and not text.startswith("---"):
            front.write_text(f"{_heading(title)}\n\n{text}", encoding="utf-8")


def _is_removed(cell: Any) -> bool:
    return bool({"remove-cell", "remove_cell"} & {*cell.metadata.get("tags", ())})


def _is_titled(markdown: str) -> bool:
    from markdown_it import MarkdownIt

    tokens = MarkdownIt().parse(markdown)
    levels = (t.tag for t in tokens if t.type == "heading_open" or "<h1" in t.content)
    return next(levels, None) in ("h1", "")


def _heading(text: str) -> str:
    plain = (c if c.isalnum() or c == " " or not c.isascii() else f"&#{ord(c)};" for c in text)
    return "# " + "".join(plain)
