"""A panel with no kernel behind it shows its picture, and says how to bring it to life."""

from jupyter_host import run_command, wait_for_kernel
from looking import drawn
from playwright.sync_api import expect

CELLS = [
    "import ipywidgets, svmwidgets as sw\npanel = sw.ClassifierPanel(size=20)\npanel",
    "ipywidgets.VBox([sw.XORPanel(), sw.CostPanel()])",
    "display(sw.GramPanel())",
]
SESSION = "jupyterapp.shell.currentWidget.sessionContext"


def run_all(page):
    run_command(page, "notebook:run-all-cells")
    drawn(page, 3)
    expect(page.locator(".svmw-still:visible, .svmw-dead:visible")).to_have_count(0)
    expect(page.locator(".jp-OutputArea img:visible")).to_have_count(0)


def test_last_weeks_notebook_shows_each_picture_and_what_to_do(lab, page):
    lab.open(page, CELLS, run=False)
    run_all(page)
    run_command(page, "docmanager:save")
    page.evaluate(f"() => {SESSION}.shutdown()")
    page.reload()
    wait_for_kernel(page)
    expect(page.get_by_text("Run its cell to bring it to life")).to_have_count(4)
    expect(page.get_by_text("model not found")).to_have_count(3)
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()
    pictures = page.locator(".jp-OutputArea img:visible")
    assert [picture.bounding_box()["width"] > 300 for picture in pictures.all()] == [True] * 4
    run_all(page)


def test_a_panel_that_loses_its_kernel_says_so(lab, page):
    lab.open(page, CELLS, run=False)
    for end in ("restartKernel", "shutdown"):
        run_all(page)
        page.evaluate(f"() => {SESSION}.{end}()")
        expect(page.locator(".svmw-dead:visible")).to_have_count(4)
        assert page.locator(".svmw-control-save").first.evaluate("(e) => !!e.closest('[inert]')")
        expect(page.locator(".svmw-view:visible")).to_have_count(4)
    panel = page.locator(".svmw-panel").first
    for name in ("More", "Present", "Enlarge Gram matrix"):  # these need no kernel
        panel.get_by_role("button", name=name).click()
    expect(panel.locator(".svmw-control-noise")).to_be_visible()
    expect(page.locator("[data-presenting] figure:visible")).to_have_count(1)
    drawn(page).evaluate("(view) => { view.dataset.tone = 'interim'; }")  # as if it died solving
    expect(panel.locator(".svmw-message")).to_be_hidden()
