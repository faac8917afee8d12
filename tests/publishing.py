"""An unchanged notebook, published through each tool that the manual names."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import nbformat
from jupyter_host import private_environment, write_notebook
from pyodide_runtime import ROOT

NBCONVERT = [sys.executable, "-m", "nbconvert"]
# reveal.js and its loader come from npm, since no test leaves the machine.
SLIDE_PACKAGES = [ROOT / "node_modules" / name for name in ("reveal.js", "requirejs")]
SITE_TITLE = "<i>My course"
_BOOK_PATH = os.pathsep.join(
    [str(Path(sys.executable).parent), str(ROOT / "build" / "node" / "bin"), os.environ["PATH"]]
)


def write_lesson(folder, cells):
    """A title, and then a slide for each cell."""
    write_notebook(folder / "lesson.ipynb", cells)
    notebook = nbformat.read(folder / "lesson.ipynb", 4)
    for cell in notebook.cells:
        cell.metadata.slideshow = {"slide_type": "slide"}
    notebook.cells.insert(0, nbformat.v4.new_markdown_cell("# Lesson\n\nWith $x^2$ in it."))
    nbformat.write(notebook, folder / "lesson.ipynb")


def run_tool(folder, *command, **variables):
    environment = private_environment(folder / ".home") | variables
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def execute(folder, cells):
    """Recording is the dear part, so nbconvert and Quarto share one run of the notebook."""
    write_lesson(folder, cells)
    command = [*NBCONVERT, "--execute", "--to=notebook", "--inplace", "lesson.ipynb"]
    run_tool(folder, *command, SVMWIDGETS_DISPLAY="recorded")


def fragments_in(executed):
    outputs = (one for cell in nbformat.read(executed, 4).cells for one in cell.get("outputs", ()))
    return [output.data["text/html"] for output in outputs if "data" in output]


def nbconvert_html(folder, executed):
    run_tool(folder, *NBCONVERT, "--to=html", "--output-dir=.", executed)
    return folder / "lesson.html"


def nbconvert_slides(folder, executed):
    for package in SLIDE_PACKAGES:
        shutil.copytree(package, folder / package.name)
    options = ["--reveal-prefix=reveal.js", "--SlidesExporter.require_js_url=requirejs/require.js"]
    options.append("--SlidesExporter.reveal_transition=none")
    run_tool(folder, *NBCONVERT, "--to=slides", "--output-dir=.", *options, executed)
    return folder / "lesson.slides.html"


def quarto(folder, *options):
    command = ["quarto", "render", "lesson.ipynb", *options, "--to", "html"]
    run_tool(folder, *command, SVMWIDGETS_DISPLAY="recorded", QUARTO_PYTHON=sys.executable)
    return folder / "lesson.html"


def has_node_for_books():
    """Jupyter Book needs Node 22, which `.ci/run` puts in build/node."""
    node = shutil.which("node", path=_BOOK_PATH)
    return node and int(subprocess.check_output([node, "-v"])[1:].split(b".")[0]) >= 22


def jupyter_book(folder, template, nowhere):
    """Builds the folder's notebooks, and runs those that do not say `skip`.

    It asks npm's registry for its latest version, and is sent to the address `nowhere`.
    """
    settings = {"version": 1, "project": {"title": "Book"}, "site": {"template": str(template)}}
    (folder / "myst.yml").write_text(json.dumps(settings), encoding="utf-8")
    private = private_environment(folder / ".home")
    own = Path(private["JUPYTER_CONFIG_DIR"])
    own.mkdir(parents=True)
    (own / "jupyter_server_config.json").write_text('{"ServerApp": {"allow_root": true}}', "utf-8")
    command = [sys.executable, "-m", "jupyter_book", "build", "--execute", "--html", "--strict"]
    variables = {"SVMWIDGETS_DISPLAY": "recorded", "npm_config_registry": nowhere}
    try:
        run_tool(folder, *command, **variables, PATH=_BOOK_PATH)
    finally:  # it leaves its Jupyter server running
        for record in Path(private["JUPYTER_RUNTIME_DIR"]).glob("jpserver-*.json"):
            with suppress(ProcessLookupError):
                os.kill(json.loads(record.read_bytes())["pid"], signal.SIGTERM)
    return folder / "_build" / "html"


def live_site(folder, cells, runtime):
    write_lesson(folder, cells)
    options = ["--source=.", f"--title={SITE_TITLE}", "--live", f"--runtime={runtime}"]
    run_tool(folder, sys.executable, "-m", "svmwidgets", "site", "site", *options)
    return folder / "site" / "lesson.html"
