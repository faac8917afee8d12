"""Notebooks that the publishing tools run themselves. `test_seeing.py` looks at every panel."""

import shutil

from looking import drawn, next_frame
from playwright.sync_api import expect
from publishing import NBCONVERT, quarto, run_tool, write_lesson

CELLS = [
    'import svmwidgets as sw\nsw.ClassifierPanel(size=20, controls=["C"])',
    'sw.GramPanel(controls=["sigma"])',
]


def assert_both_panels_work_apart(page):
    first, second = drawn(page), drawn(page, 1)
    untouched = second.get_attribute("data-frame")
    next_frame(first, lambda: page.locator("input[name=C]").press("End"))
    expect(first.locator(".svmw-formula")).to_contain_text("C = 10,000")
    assert second.get_attribute("data-frame") == untouched
    assert first.locator(".svmw-area").first.bounding_box()["width"] > 150


def test_panels_inside_boxes(new_page, tmp_path, web):
    cells = [
        "from ipywidgets import *\nimport svmwidgets as sw",
        'pair = HBox([sw.ClassifierPanel(size=20, controls=["C"]), sw.GramPanel(controls=[])])',
        'VBox([Label("<b>Both"), Button(description="dead"), Tab([pair], titles=["<i>Pair"])])',
    ]
    write_lesson(tmp_path, cells)
    command = [*NBCONVERT, "--execute", "--to=html", "--no-input", "lesson.ipynb"]
    run_tool(tmp_path, *command, SVMWIDGETS_DISPLAY="recorded")
    # The author's own boxes are stored as widgets, but no panel's drawing is.
    assert "AnyModel" not in (tmp_path / "lesson.html").read_text(encoding="utf-8")
    page = new_page(allow_refused=True)
    page.goto(web.url + "lesson.html")
    assert_both_panels_work_apart(page)
    assert drawn(page).bounding_box()["x"] + 300 < drawn(page, 1).bounding_box()["x"]
    expect(page.get_by_text("<b>Both")).to_be_visible()
    expect(page.get_by_role("heading", name="<i>Pair")).to_be_visible()
    expect(page.get_by_text("dead")).to_have_count(0)


def test_quarto(new_page, tmp_path, web, needs):
    needs(shutil.which("quarto"), "Quarto on the PATH")
    write_lesson(tmp_path, CELLS)
    quarto(tmp_path, "--execute")
    page = new_page(allow_refused=True)  # for its MathJax
    page.goto(web.url + "lesson.html")
    assert_both_panels_work_apart(page)
