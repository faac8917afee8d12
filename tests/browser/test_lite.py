"""JupyterLite as `build_lite` makes it, below the root of a plain file server."""

import inspect
import json
import re
import shutil

import openpyxl
import pytest
from inspecting import LAPTOP, LISTENER, PHONE, Inspection, wait_for_panels
from jupyter_host import LATE_START, run_afresh, run_command, write_notebook
from labs.solved_centre_rows import centre_rows
from lesson_panels import NOTEBOOKS
from lite_runtime import LITE_RUNTIME
from looking import drag_sigma_to_its_end, drawn, unfold
from playwright.sync_api import expect
from specimens import CELLS, OPENING
from web_host import WebHost
from windows import PlaywrightWindow

from svmwidgets.publish.lite import build_lite, lite_address

LESSON = "week 2/λ & more.ipynb"
# This binds the workers too, whose requests Playwright may not see.
STAY_HERE = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'"
LITES_OWN = [
    r"^Menu entry for command \S+ is duplicated",
    r"^Skipping \S+.* default shortcut because it collides",
    r"^Uploader widget not found",
    re.escape(LATE_START),
]
ROWS = [
    ["width", "height", "kind"],
    *([n, n * n % 7, "жук" if n % 2 else "оса"] for n in range(12)),
]
OWN_MODEL = """import svmwidgets as sw
class Halves:
    def fit(self, X, y):
        self.classes = sorted(set(y))
        return self
    def predict(self, X):
        return [self.classes[int(x[0] > 0)] for x in X]
sw.ComparePanel(models={"halves": Halves(), "near": "neighbours"})"""


@pytest.fixture(scope="module")
def built(tmp_path_factory, needs):
    needs(LITE_RUNTIME.exists(), "Pyodide with IPython: run python tests/lite_runtime.py")
    source, root = tmp_path_factory.mktemp("notebooks"), tmp_path_factory.mktemp("served")
    (source / "week 2").mkdir()
    shutil.copy(NOTEBOOKS / "14-kernel-pca.ipynb", source / LESSON)
    write_notebook(source / "all.ipynb", CELLS)
    workbook = openpyxl.Workbook()
    for row in ROWS:
        workbook.active.append(row)
    workbook.save(source / "insects.xlsx")
    build_lite(source, root / "course" / "lite", "../pyodide")
    (root / "course" / "pyodide").symlink_to(LITE_RUNTIME)
    settings = json.loads((path := root / "course/lite/jupyter-lite.json").read_bytes())
    settings["jupyter-config-data"]["exposeAppInBrowser"] = True
    path.write_text(json.dumps(settings), encoding="utf-8")
    return root


@pytest.fixture
def lite(built):
    with WebHost(built) as web:
        web.headers = {"Content-Security-Policy": STAY_HERE}
        yield web


def open_and_run_all(page, lite, notebook):
    """As soon as there is a notebook to see, which is long before Python is ready."""
    page.goto(f"{lite.url}course/lite/{lite_address(notebook)}")
    page.wait_for_selector(".jp-Cell")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()


def test_a_student_works_a_lesson(lite, page):
    open_and_run_all(page, lite, LESSON)
    expect(page.get_by_text("is not written yet")).to_be_attached(timeout=240_000)
    wait_for_panels(PlaywrightWindow(page), 3)
    expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
    asking = page.locator(".jp-CodeCell", has=page.locator(".svmw-panel")).first
    expect(asking.get_by_text("bring its panel to life")).to_be_hidden()

    a = int(asking.locator(".svmw-question mn").nth(2).text_content())
    asking.locator("input[name=svmw-answer]").fill(f"1 + {a}^2 - (1 + {a})^2 / 3")
    page.keyboard.press("Enter")
    expect(asking.locator(".svmw-feedback")).to_have_text("Right.")
    asking.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")  # a new run keeps the progress, and goes on from it
    expect(asking.get_by_role("button", name="Task 2 of")).to_have_attribute("aria-current", "step")

    lab = page.locator(".jp-CodeCell", has_text="def centre_rows")
    lab.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(
        inspect.getsource(centre_rows) + 'labs.show("centre_rows", centre_rows)'
    )
    page.keyboard.press("Control+Enter")
    expect(lab).to_contain_text("centre_rows is right")
    expect(drawn(lab)).to_have_attribute("data-tone", "plain")

    run_command(page, "docmanager:save")
    page.reload()
    # In the notebook's model, since cells far below the window are drawn only when it is idle.
    text = "globalThis.jupyterapp?.shell.currentWidget?.content?.model?.toString()"
    page.wait_for_function(f"{text}?.includes('whole = sum(columns)')")
    expect(page.get_by_text("bring its panel to life").first).to_be_visible()


def look_at_every_panel(page):
    window = PlaywrightWindow(page)
    wait_for_panels(window, len(OPENING))
    inspection = Inspection(window, OPENING, "live")  # which allows for WebAssembly's rounding
    inspection.look_at_all(PHONE, LAPTOP)
    inspection.look_while_presenting()
    drag_sigma_to_its_end(page)
    expect(drawn(page).locator(".svmw-formula")).to_contain_text("20²")
    inspection.drag()
    inspection.assert_faultless(LITES_OWN)


def read_files(page, lite):
    """A reader is fetched when a file needs it, and again if that failed."""
    unneeded = "calamine|dateutil|scipy|pillow|cycler"  # the last comes before matplotlib
    assert [path for path in lite.requests if re.search(unneeded, path)] == []
    run_afresh(page, ["import svmwidgets as sw\npanel = sw.ClassifierPanel()\npanel"])
    view, upload = drawn(page), page.locator(".svmw-files input").set_input_files
    text = "\n".join(";".join(map(str, row)) for row in ROWS)
    upload({"name": "insects.csv", "mimeType": "", "buffer": text.encode("utf-16")})
    expect(view.locator(".svmw-legend").first).to_contain_text("жук")

    lite.faults["*calamine*"] = 503
    run_afresh(page, ['import svmwidgets as sw\nsw.ClassifierPanel(sw.read_data("insects.xlsx"))'])
    expect(page.locator(".jp-OutputArea")).to_contain_text(re.compile("needs python-calamine.*503"))
    lite.faults.clear()
    run_command(page, "notebook:run-all-cells")
    expect(drawn(page).locator(".svmw-legend").first).to_contain_text("жук")


def save_a_state_and_no_figure(page):
    """This runtime has no matplotlib."""
    unfold(page)
    with page.expect_download() as download:
        page.locator(".svmw-control-save").select_option("json")
    assert "жук" in str(json.loads(download.value.path().read_bytes()))
    page.locator(".svmw-control-save").select_option("png")
    expect(drawn(page).locator(".svmw-message")).to_contain_text("This needs matplotlib")


def test_every_panel_and_a_teachers_own_work(lite, page):
    """One kernel does for all, since its start is the dear part."""
    page.add_init_script(LISTENER)
    open_and_run_all(page, lite, "all.ipynb")
    look_at_every_panel(page)
    run_afresh(page, [OWN_MODEL])
    expect(drawn(page)).to_contain_text(re.compile(r"halves.*\d%"))
    read_files(page, lite)
    save_a_state_and_no_figure(page)
