"""The lessons in Voilà, and JupyterLab with widget messages on and off their own thread."""

import nbformat
import pytest
from hard_drag import CELL, drag_to_the_narrowest
from jupyter_host import JupyterHost, in_kernel, run_afresh, run_command
from lesson_panels import NOTEBOOKS
from looking import drag_sigma_to_its_end, drawn
from playwright.sync_api import expect

PANEL = "import svmwidgets as sw\npanel = sw.ClassifierPanel(size=60)\npanel"
UPDATING = """import time
for step in range(1, 41):
    panel.update(C=step + 0.123)
    time.sleep(0.03)
print("finished")"""


@pytest.mark.parametrize("subshells", [False, True])
def test_a_cell_updates_a_panel_during_a_drag_and_a_hard_drag_is_refined(page, tmp_path, subshells):
    with JupyterHost(tmp_path, subshells=subshells) as host:
        host.open(page, [PANEL, UPDATING], run=False)
        run_command(page, "notebook:run-cell-and-select-next")
        view = drawn(page)
        page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell'); }")
        expect(view.locator(".svmw-formula")).to_contain_text(".12")
        drag_sigma_to_its_end(page)
        expect(page.locator(".jp-OutputArea").last).to_contain_text("finished")
        expect(view.locator(".svmw-formula")).to_contain_text("(2·20²)),   C = 40.12")
        assert in_kernel(page, "[panel.result.kernel.sigma, panel.result.C]") == [20, 40.123]
        threads = in_kernel(page, "[t.name for t in __import__('threading').enumerate()]")
        assert any("subshell" in name for name in threads) == subshells

        run_afresh(page, [CELL])
        drag_to_the_narrowest(page)


TASKS_FIT_A_LAPTOP = """() => [...document.querySelectorAll(".svmw-panel:has(.svmw-task)")].every(
    (panel) => panel.offsetWidth === 930 && panel.offsetHeight <= 530)"""


def test_the_lessons_run_under_voila(new_page, tmp_path):
    with JupyterHost(tmp_path, "voila") as host:
        for path in sorted(NOTEBOOKS.glob("*.ipynb")):
            # Voilà's own template asks for outside fonts.
            page = new_page(allow_refused=True, viewport={"width": 1020, "height": 720})
            host.open(page, path)
            view = drawn(page)
            code = "".join(c.source for c in nbformat.read(path, 4).cells if c.cell_type == "code")
            expect(page.locator(".svmw-view[data-frame]")).to_have_count(code.count("Panel("))
            page.add_style_tag(content=".svmw-panel { width: 930px !important }")
            page.wait_for_function(TASKS_FIT_A_LAPTOP, timeout=20_000)
            if path.stem == "00-tour":
                drag_sigma_to_its_end(page)
                expect(view.locator(".svmw-formula")).to_contain_text("20²")
            page.close()
