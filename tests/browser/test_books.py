"""An unchanged notebook, published through each tool that the manual names."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from jupyter_host import private_environment, write_notebook
from looking import drawn, next_frame
from playwright.sync_api import expect

CELLS = [
    'import svmwidgets as sw\nsw.ClassifierPanel(size=20, controls=["C"])',
    'sw.GramPanel(controls=["sigma"])',
]


def publish(folder, *command, cells=CELLS, **variables):
    write_notebook(folder / "lesson.ipynb", cells)
    notebook = nbformat.read(folder / "lesson.ipynb", 4)
    notebook.cells.insert(0, nbformat.v4.new_markdown_cell("# Lesson\n\nWith $x^2$ in it."))
    nbformat.write(notebook, folder / "lesson.ipynb")
    environment = private_environment(folder / ".home") | variables
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def assert_both_panels_work_apart(page):
    first, second = drawn(page), drawn(page, 1)
    untouched = second.get_attribute("data-frame")
    next_frame(first, lambda: page.locator("input[name=C]").press("End"))
    expect(first.locator(".svmw-formula")).to_contain_text("C = 10,000")
    assert second.get_attribute("data-frame") == untouched
    assert first.locator(".svmw-area").first.bounding_box()["width"] > 150


@pytest.mark.parametrize(
    ("kind", "name"), [("html", "lesson.html"), ("slides", "lesson.slides.html")]
)
def test_nbconvert(new_page, tmp_path, web, needs, kind, name):
    command = [sys.executable, "-m", "nbconvert", "--execute", f"--to={kind}", "lesson.ipynb"]
    if kind == "slides":  # reveal.js and its loader come from npm, since no test leaves the machine
        from pyodide_runtime import ROOT

        for package in ("reveal.js", "requirejs"):
            needs((ROOT / "node_modules" / package).exists(), f"{package}: run npm ci")
            shutil.copytree(ROOT / "node_modules" / package, tmp_path / package)
        command += [
            "--reveal-prefix=reveal.js",
            "--SlidesExporter.require_js_url=requirejs/require.js",
        ]
    publish(tmp_path, *command, SVMWIDGETS_DISPLAY="recorded")
    assert "widget-state" not in (tmp_path / name).read_text(encoding="utf-8")
    page = new_page(allow_refused=True)  # nbconvert's own templates ask for outside scripts
    page.goto(web.url + name)
    if kind == "slides":
        expect(page.locator(".reveal.ready")).to_be_visible()
    assert_both_panels_work_apart(page)


def test_panels_inside_boxes(new_page, tmp_path, web):
    cells = [
        "from ipywidgets import *\nimport svmwidgets as sw",
        'pair = HBox([sw.ClassifierPanel(size=20, controls=["C"]), sw.GramPanel(controls=[])])',
        'VBox([Label("<b>Both"), Button(description="dead"), Tab([pair], titles=["<i>Pair"])])',
    ]
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to=html", "--no-input"]
    publish(tmp_path, *command, "lesson.ipynb", cells=cells, SVMWIDGETS_DISPLAY="recorded")
    page = new_page(allow_refused=True)
    page.goto(web.url + "lesson.html")
    assert_both_panels_work_apart(page)
    assert drawn(page).bounding_box()["x"] + 300 < drawn(page, 1).bounding_box()["x"]
    expect(page.get_by_text("<b>Both")).to_be_visible()
    expect(page.get_by_role("heading", name="<i>Pair")).to_be_visible()
    expect(page.get_by_text("dead")).to_have_count(0)


def test_quarto(new_page, tmp_path, web, needs):
    needs(shutil.which("quarto"), "Quarto on the PATH")
    command = ["quarto", "render", "lesson.ipynb", "--execute", "--to", "html"]
    publish(tmp_path, *command, SVMWIDGETS_DISPLAY="recorded", QUARTO_PYTHON=sys.executable)
    page = new_page(allow_refused=True)  # for its MathJax
    page.goto(web.url + "lesson.html")
    assert_both_panels_work_apart(page)


def test_a_live_site_through_sphinx_and_myst_nb(page, tmp_path, web, runtime):
    options = ["--source=.", "--title=<i>My course", "--live", f"--runtime={runtime.url}"]
    publish(tmp_path, sys.executable, "-m", "svmwidgets", "site", "site", *options)
    page.goto(web.url + "site/index.html")
    expect(page.locator("h1")).to_contain_text("<i>My course")
    page.locator("article").get_by_role("link", name="Lesson").click()
    expect(page.locator("math msup")).to_be_visible()
    expect(page.locator(".svmw-page[data-mode=live]")).to_have_count(2, timeout=120_000)
    assert_both_panels_work_apart(page)
