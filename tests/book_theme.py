"""Make a MyST template for the tests of Jupyter Book 2:

    python tests/book_theme.py

The book theme itself is on GitHub alone. npm has the parts that show a notebook: its renderers,
its style sheets and thebe-core. `book_theme/` puts those in a page, without the theme's menus.
"""

import shutil
import subprocess
import tarfile
from pathlib import Path

SOURCE = Path(__file__).with_suffix("")
THEME = Path(__file__).parents[1] / "build" / "book-theme"
# These would bring a gigabyte of dependencies, for kernels and for Plotly.
_ALONE = {"@myst-theme/jupyter": "1.4.1", "thebe-core": "0.5.0", "thebe-react": "0.5.0"}


def _run(*command):
    return subprocess.run(command, cwd=THEME, check=True, stdout=subprocess.PIPE, text=True).stdout


def assemble():
    shutil.rmtree(THEME, ignore_errors=True)
    shutil.copytree(SOURCE, THEME)
    _run("npm", "ci", "--no-audit", "--no-fund", "--ignore-scripts")
    modules, public = THEME / "node_modules", THEME / "public"
    for name, version in _ALONE.items():
        packed = _run("npm", "pack", "--silent", f"{name}@{version}").strip()
        with tarfile.open(THEME / packed) as archive:
            archive.extractall(THEME, filter="data")
        (THEME / "package").rename(modules / name)
    shutil.copytree(modules / "thebe-core/dist/lib", public, ignore=shutil.ignore_patterns("*.map"))
    unused = ["--external:thebe-core", "--external:jupyterlab-plotly"]
    bundle = ["page.js", "--bundle", "--minify", "--log-level=error", *unused]
    _run(modules / ".bin/esbuild", *bundle, "--outfile=public/page.js")
    sheet = modules / "@myst-theme/styles/app.css"
    _run(modules / ".bin/tailwindcss", "--input", sheet, "--output", public / "theme.css")


if __name__ == "__main__":
    assemble()
