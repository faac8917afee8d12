"""A panel's live view comes first, and its still is filled in afterwards without being seen."""

import nbformat
from jupyter_host import run_command, wait_for_kernel
from looking import drawn
from nbconvert import HTMLExporter
from playwright.sync_api import expect

HELD_BACK = """import pathlib, time, svmwidgets as sw
from svmwidgets.widgets import stills
def held_back(scene, png=stills.png):
    while not pathlib.Path("seen").exists():
        time.sleep(0.05)
    return png(scene)
stills.png = held_back
display(sw.XORPanel())
sw.CostPanel()"""
SLOW_TO_LOAD = """import svmwidgets as sw
from svmwidgets.widgets import stills
from svmwidgets.widgets.drawing import Drawing
stills.png = lambda scene: ""  # at once, so that it is there before the view
Drawing._esm = "await new Promise((done) => setTimeout(done, 1000));" + Drawing._esm
sw.XORPanel()"""
IN_AN_OUTPUT = """import ipywidgets
out = ipywidgets.Output()
display(out)
with out:
    display(sw.CostPanel())"""
WATCH = """() => {
    window.flashes = 0;
    const look = () => {
        for (const still of document.querySelectorAll(".svmw-still")) {
            window.flashes += still.closest(".jp-OutputArea-child").offsetHeight > 0;
        }
        requestAnimationFrame(look);
    };
    look();
}"""


def test_views_wait_for_no_still_and_the_saved_notebook_has_each_once(lab, page):
    lab.open(page, [HELD_BACK], run=False)
    page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells'); }")
    drawn(page, 0)
    drawn(page, 1)
    views = page.locator(".svmw-view").element_handles()
    places = [view.bounding_box() for view in views]
    expect(page.locator(".svmw-still")).to_have_count(0)
    (lab.folder / "seen").touch()
    expect(page.locator(".svmw-still")).to_have_count(2)
    assert [view.bounding_box() for view in views] == places

    wait_for_kernel(page)
    run_command(page, "docmanager:save")
    saved = lab.folder / page.evaluate("() => jupyterapp.shell.currentWidget.context.path")
    assert "<script" not in saved.read_text(encoding="utf-8")
    static, _ = HTMLExporter(template_name="basic").from_notebook_node(nbformat.read(saved, 4))
    page.goto("about:blank")
    page.set_content(static)
    pictures = page.locator("img:visible").all()
    assert [picture.bounding_box()["width"] > 300 for picture in pictures] == [True] * 2


def test_no_still_shows_while_a_view_loads_and_an_output_widget_shows_its_panel(lab, page):
    lab.open(page, [SLOW_TO_LOAD, IN_AN_OUTPUT], run=False)
    page.evaluate(WATCH)
    run_command(page, "notebook:run-all-cells")
    expect(page.locator(".svmw-view:visible")).to_have_count(2)
    expect(page.locator(".svmw-still").first).to_be_attached()
    assert page.evaluate("window.flashes") == 0
