"""The bundled lessons, and copies of them for a student to work in or a lecturer to adapt."""

import ast
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ..notation.rewriting import Rewriter
from ..notation.symbols import Notation, Symbols

FRONT_PAGE = "index.md"
_IMPORT = "import svmwidgets as sw"
_IMPORTS = ast.Import | ast.ImportFrom
_ABOUT_OUR_NOTATION = re.compile(r' ?<span class="default-notation">.*?</span>')


def bundled_notebooks() -> Path:
    """Inside the package when it is installed from a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def copy_notebooks(
    folder: Path, notation: Notation | None = None, front: bool = False
) -> list[str]:
    """Copy the lessons that the folder lacks, and return the names of those left as they were."""
    if notation and Symbols(notation).uses_gamma:
        raise ValueError(
            "The lessons' text and tasks give widths as σ, and γ = 1 / (2σ²) would change their "
            "numbers. Leave σ as it is, or give it another letter."
        )
    folder.mkdir(parents=True, exist_ok=True)
    kept = []
    originals = sorted(bundled_notebooks().glob("*.ipynb"))
    for original in originals + [bundled_notebooks() / FRONT_PAGE] * front:
        content = original.read_bytes()
        if notation and original.suffix == ".ipynb":
            content = _in_notation(json.loads(content), notation)
        try:
            with (folder / original.name).open("xb") as copy:
                copy.write(content)
        except FileExistsError:
            kept.append(original.name)
    return kept


def _in_notation(notebook: dict[str, Any], notation: Notation) -> bytes:
    """Its text, its tasks and its panels. Code keeps its names."""
    cells = [(cell, "".join(cell["source"])) for cell in notebook["cells"]]
    prose = [_ABOUT_OUR_NOTATION.sub("", s) for c, s in cells if c["cell_type"] == "markdown"]
    strings = [text for c, s in cells if c["cell_type"] == "code" for text in _texts(ast.parse(s))]
    own = notebook["metadata"].get("svmwidgets", {}).get("own_letters", ())
    rewriter = Rewriter(notation, prose + strings, own)
    for cell, source in cells:
        if cell["cell_type"] == "markdown":
            source = rewriter.markdown(_ABOUT_OUR_NOTATION.sub("", source))
        else:
            source = _with_strings(source, rewriter.formulas)
            if "labs.show(" in source:
                ours, theirs = (", ".join(letters) for letters in zip(*notation, strict=True))
                source = f"# This code writes {ours} where the lesson writes {theirs}.\n{source}"
            if _IMPORT in source:
                imports = ast.parse(source).body
                end = max(s.end_lineno or 0 for s in imports if isinstance(s, _IMPORTS))
                lines = source.split("\n")
                lines[end:end] = ["", f"sw.set_notation({notation!r})"]
                source = "\n".join(lines)
        cell["source"] = source.splitlines(keepends=True)
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def _strings(tree: ast.AST) -> Iterator[ast.Constant]:
    return (n for n in ast.walk(tree) if isinstance(n, ast.Constant) and isinstance(n.value, str))


def _texts(tree: ast.AST) -> list[str]:
    return [str(node.value) for node in _strings(tree)]


def _with_strings(code: str, rewrite: Callable[[str], str]) -> str:
    """The code's layout stays, but for the literals that change."""
    tree, encoded = ast.parse(code), code.encode()
    formatted = [node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr)]
    inner = {part for node in formatted for part in ast.walk(node) if part is not node}
    literals: list[ast.expr] = [n for n in (*formatted, *_strings(tree)) if n not in inner]
    starts = [0, *(found.end() for found in re.finditer(b"\n", encoded))]
    for literal in sorted(literals, key=lambda n: (n.lineno, n.col_offset), reverse=True):
        before = _texts(literal)
        for node in _strings(literal):
            node.value = rewrite(str(node.value))
        if _texts(literal) != before:
            start = starts[literal.lineno - 1] + literal.col_offset
            end = starts[(literal.end_lineno or 0) - 1] + (literal.end_col_offset or 0)
            encoded = encoded[:start] + ast.unparse(literal).encode() + encoded[end:]
    return encoded.decode()
