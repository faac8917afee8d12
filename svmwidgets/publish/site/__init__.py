"""A folder of notebooks as a static course, built by Sphinx with MyST-NB.

This module is also the Sphinx extension that typesets the mathematics as MathML while building,
so that the pages need no script or font from anywhere else.
"""

import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from .running import CELL_SECONDS, run_notebooks

_STYLES = """
body { --jp-ui-font-color0: var(--color-foreground-primary);
  --jp-layout-color0: var(--color-background-primary); }
.content { width: 58em; max-width: 100%; }
.toc-drawer, .toc-overlay-icon { display: none !important; }
math[display="block"] { margin: 0.8em 0; overflow-x: auto; overflow-y: hidden; padding: 2px 0; }
math { font-size: 1.08em; }
details { margin: 0.5em 0 1em; padding: 0.3em 0.8em; border-left: 3px solid #9560e0; }
summary { cursor: pointer; font-weight: 600; }
"""


def build_site(
    source: Path, out: Path, title: str, live: bool, runtime: str | None, jobs: int | None = None
) -> None:
    """`jobs` notebooks run at once: by default, one for each core that this process may use."""
    for module in ("myst_nb", "furo", "ipykernel", "nbclient", "joblib"):
        if importlib.util.find_spec(module) is None:
            raise ValueError(f"Building a site needs {module}. Install svmwidgets with [site].")
    from joblib import cpu_count  # which knows of a container's quota

    out = out.resolve()

    def is_left_out(folder: str, names: list[str]) -> list[str]:
        hidden = (".", "_build", "__pycache__", "node_modules")
        return [n for n in names if n.startswith(hidden) or Path(folder, n).resolve() == out]

    if not source.is_dir() or not any(source.rglob("*.ipynb")):
        raise ValueError(f"There is no notebook in {str(source)!r}. Name a folder of .ipynb files.")
    if out == source.resolve():
        raise ValueError("The site needs a folder of its own, apart from the notebooks.")
    with tempfile.TemporaryDirectory() as scratch:
        pages, settings, built = (Path(scratch, name) for name in ("pages", "settings", "built"))
        shutil.copytree(source, pages, ignore=is_left_out)
        _write_settings(settings, title, _write_contents(pages, title))
        environment = os.environ | {"SVMWIDGETS_DISPLAY": "live" if live else "recorded"}
        environment["PATH"] = os.pathsep.join(
            [str(Path(sys.executable).parent), os.environ["PATH"]]
        )
        if runtime:
            environment["SVMWIDGETS_RUNTIME"] = runtime
        run_notebooks(pages, environment, jobs or cpu_count())
        command = ("sphinx", "-c", settings, "-d", Path(scratch, "trees"), pages, built)
        if subprocess.run([sys.executable, "-m", *command], env=environment).returncode:
            raise ValueError(
                "The site was not built; the lines above say why. Nothing was changed."
            )
        shutil.copytree(built, out, dirs_exist_ok=True)


def _write_contents(pages: Path, title: str) -> str:
    """A front page that links the notebooks in the order of their names."""
    notebooks = sorted(path.relative_to(pages).as_posix() for path in pages.rglob("*.ipynb"))
    name = "contents" if (pages / "index.ipynb").exists() else "index"
    heading = "".join(
        c if c.isalnum() or c == " " or not c.isascii() else f"&#{ord(c)};" for c in title
    )
    own = pages / f"{name}.md"
    opening = own.read_text(encoding="utf-8") if own.exists() else f"# {heading}"
    entries = "\n".join(notebooks)
    own.write_text(
        f"{opening}\n\n```{{toctree}}\n:maxdepth: 1\n\n{entries}\n```\n", encoding="utf-8"
    )
    return name


def _write_settings(folder: Path, title: str, root: str) -> None:
    (folder / "static").mkdir(parents=True)
    (folder / "static" / "course.css").write_text(_STYLES, encoding="utf-8")
    settings = {
        "project": "course",
        # Themes put the title into pages unescaped.
        "html_title": title.replace("<", "‹").replace(">", "›").replace('"', "”"),
        "root_doc": root,
        "extensions": ["myst_nb", __name__],
        "myst_enable_extensions": ["dollarmath", "amsmath"],
        "nb_execution_mode": "force",
        "nb_execution_excludepatterns": ["*.ipynb"],  # they have run; Markdown notebooks have not
        "nb_execution_timeout": CELL_SECONDS,
        "nb_execution_raise_on_error": True,
        "nb_execution_show_tb": True,
        "nb_kernel_rgx_aliases": {".*": "python3"},
        "html_theme": "furo",
        "html_math_renderer": "mathml",
        "html_static_path": ["static"],
        "html_css_files": ["course.css"],
        "html_copy_source": False,
        "html_show_copyright": False,
    }
    lines = (f"{name} = {value!a}\n" for name, value in settings.items())
    (folder / "conf.py").write_text("".join(lines), encoding="utf-8")


def setup(app: Any) -> None:
    from docutils import nodes
    from latex2mathml.converter import convert

    def visit(translator: Any, node: Any) -> None:
        display = "block" if isinstance(node, nodes.math_block) else "inline"
        latex = node.astext().replace("{aligned}", "{align*}")
        try:
            translator.body.append(convert(latex, display=display))
        except Exception:  # the converter has an error type for each mistake; show the source
            translator.body.append(f"<code>{translator.encode(latex)}</code>")
        raise nodes.SkipNode

    app.add_html_math_renderer("mathml", (visit, None), (visit, None))
