"""Notebooks and Markdown as bare HTML, by Sphinx with MyST-NB, whose extension this also is."""

import html
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from .running import CELL_SECONDS

MARK = "<!-- body -->"  # begins each page that Sphinx made, and no file that it only copied
_EMBEDDED = re.compile(
    r"""<(?:img|video|audio|source|iframe)\b[^>]*?\bsrc=["']([^"':]{1,250})["']"""
)
_SETTINGS = {
    "project": "course",
    "extensions": ["myst_nb", __name__],
    "myst_enable_extensions": [
        "amsmath",
        "colon_fence",
        "dollarmath",
        "linkify",
        "strikethrough",
    ],
    "myst_dmath_double_inline": True,
    "myst_linkify_fuzzy_links": False,
    "myst_heading_anchors": 4,
    "nb_execution_mode": "force",
    "nb_execution_excludepatterns": ["*.ipynb"],  # they have run; Markdown notebooks have not
    "nb_execution_timeout": CELL_SECONDS,
    "nb_execution_raise_on_error": True,
    "nb_execution_show_tb": True,
    "nb_kernel_rgx_aliases": {".*": "python3"},
    "nb_merge_streams": True,
    "html_theme": "basic",
    "templates_path": ["."],
    "html_math_renderer": "tex",
    "html_permalinks": False,
    "html_copy_source": False,
    "html_use_index": False,
    "suppress_warnings": ["toc.not_included", "myst.header", "myst.strikethrough"],
}


def write_bodies(pages: Path, built: Path, scratch: Path, environment: Mapping[str, str]) -> None:
    """A file for each page, beside the images and downloads that they use."""
    scratch.mkdir()
    lines = (f"{name} = {value!a}\n" for name, value in _SETTINGS.items())
    (scratch / "conf.py").write_text("".join(lines), encoding="utf-8")
    (scratch / "page.html").write_text(MARK + "{{ body }}", encoding="utf-8")
    command = ("sphinx", "--quiet", "-c", scratch, "-d", scratch / "trees", pages, built)
    done = subprocess.run(
        [sys.executable, "-m", *command],
        env={**environment, "PYTHONUTF8": "1"},
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )
    # Its warnings name our copies of the files, and lines that no notebook has.
    said = re.sub(r"(?<=\.ipynb):\d+:", ":", done.stderr.replace(f"{pages.resolve()}/", ""))
    print(said, end="", file=sys.stderr)
    if done.returncode:
        raise ValueError("The site was not built; the lines above say why. Nothing was changed.")
    for page in [*built.rglob("*.html")]:
        _copy_embedded_files(page, pages, built)


def _copy_embedded_files(page: Path, pages: Path, built: Path) -> None:
    """Sphinx does not look for those of an author's own HTML, such as a centred picture."""
    folder, top = pages / page.parent.relative_to(built), pages.resolve()
    for address in _EMBEDDED.findall(page.read_text(encoding="utf-8", errors="replace")):
        file = (folder / unquote(html.unescape(address))).resolve()
        if file.is_relative_to(top) and file.is_file():
            (copy := built / file.relative_to(top)).parent.mkdir(parents=True, exist_ok=True)
            if not copy.exists():
                shutil.copyfile(file, copy)


def setup(app: Any) -> None:
    from docutils import nodes

    def visit(translator: Any, node: Any) -> None:
        """The TeX as it is, for `equations.py`."""
        style = "display" if isinstance(node, nodes.math_block) else "inline"
        number = node["number"] if node.get("label") and not node.get("nowrap") else ""
        tag = translator.starttag(node, "span", "", tex=style, number=number or "")
        translator.body.append(f"{tag}{translator.encode(node.astext())}</span>")
        raise nodes.SkipNode

    app.add_html_math_renderer("tex", (visit, None), (visit, None))
    app.connect("builder-inited", lambda _: setattr(app.builder, "search", False))
