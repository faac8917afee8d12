"""Keys and typed numbers, in JupyterLab and on a live page."""

import pytest
from jupyter_host import in_kernel
from looking import drawn, next_frame, unfold
from playwright.sync_api import expect
from specimens import panel_of

from svmwidgets.publish import page as pages

CELL_COUNT = "() => jupyterapp.shell.currentWidget.content.widgets.length"
FITS = "(box) => box.scrollWidth <= box.clientWidth + 1"
PANELS = [
    "sw.ClassifierPanel(size=20)",
    'sw.ClassifierPanel(size=20, controls=["C"])',
    "sw.SMOPanel(step=0)",
]


@pytest.fixture(params=["JupyterLab", "live page"])
def panels(request, tmp_path):
    """The root of each of PANELS, in a host."""
    if request.param == "JupyterLab":
        page = request.getfixturevalue("run_in_lab")(["import svmwidgets as sw", *PANELS])
        roots = page.locator(".svmw-panel")
    else:
        page, runtime = request.getfixturevalue("page"), request.getfixturevalue("runtime").url
        parts = (pages.fragment(panel_of(code)._session, [], True, runtime) for code in PANELS)
        path = tmp_path / "all.html"
        path.write_text(pages.document("All", "".join(parts)), encoding="utf-8")
        page.goto(path.as_uri())
        roots = page.locator(".svmw-page[data-mode=live]")
    expect(roots).to_have_count(len(PANELS), timeout=120_000)
    drawn(page, len(PANELS) - 1)
    return roots.all()


def box_of(panel, name):
    return panel.locator(f".svmw-control-{name}").get_by_role("textbox")


def enter(panel, name, text):
    box_of(panel, name).fill(text)
    box_of(panel, name).press("Enter")


def test_boxes_take_any_value_show_it_whole_and_keep_what_is_being_typed(panels):
    full, only_c, smo = panels
    page = full.page
    for text, printed in (
        ("250000", "250,000"),
        ("0.00001234567", "1.235×10⁻⁵"),
        ("1,000", "1,000"),
    ):
        enter(full, "C", text)
        expect(full.locator(".svmw-formula")).to_contain_text(f"C = {printed}")
        page.wait_for_timeout(300)  # for a slider that was clamped to say so
        assert float(box_of(full, "C").input_value()) == float(text.replace(",", ""))
        assert box_of(full, "C").evaluate(FITS)

    enter(only_c, "C", "inf")
    expect(box_of(only_c, "C")).to_have_value("∞")
    enter(only_c, "C", "3")
    expect(only_c.locator(".svmw-formula")).to_contain_text("C = 3")

    step, opening = box_of(smo, "step"), box_of(smo, "step").input_value()
    smo.locator(".svmw-control-step button").first.click()
    expect(step).not_to_have_value(opening)
    step.fill("1")
    for _ in range(2):  # by the second, the box has been sent the value of the first
        next_frame(drawn(smo), lambda: None)
    assert step.input_value() == "1"
    step.fill(opening)
    smo.locator(".svmw-control-reset").click()
    page.wait_for_timeout(1200)
    expect(step).to_have_value(opening)
    page.wait_for_timeout(800)
    assert step.input_value() == opening


def test_no_key_on_a_control_reaches_the_notebook(run_in_lab):
    page = run_in_lab(["import svmwidgets as sw\npanel = sw.ClassifierPanel(size=20)\npanel", "1"])
    drawn(page)
    kinds = ["kernel select", "save", "reset", "tool button", "C .noUi-handle", "hard_margin input"]
    unfold(page)
    for kind in [*(f"control-{kind}" for kind in kinds), "more", "present", "enlarge"]:
        page.locator(f".svmw-{kind}").first.focus()
        expect(page.locator(f".svmw-{kind}").first).to_be_focused()
        for key in "xddb":
            page.keyboard.press(key)
            assert page.evaluate(CELL_COUNT) == 2, (kind, key)
    assert in_kernel(page, "panel.error") is None
