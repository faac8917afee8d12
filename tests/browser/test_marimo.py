"""Panels in marimo: all of them as an app, and a lesson that is worked in the editor."""

import json
import re
import subprocess
import sys

import numpy as np
import pytest
from driving import scene
from handling import drag, place_of
from hard_drag import HARD, WATCH, assert_interim_then_exact
from inspecting import LAPTOP, LISTENER, PHONE, Inspection, wait_for_panels
from looking import area, centre, drawn, readouts, serious_violations, unfold
from marimo_server import marimo_environment, marimo_serving, write_marimo_notebook
from playwright.sync_api import expect
from specimens import OPENING, PREAMBLE
from windows import PlaywrightWindow

import svmwidgets as sw

MARIMOS_OWN = [r"/assets/\S+ was preloaded using link preload but not used"]
PAPER = """(element) => {
    const pen = document.createElement("canvas").getContext("2d");
    pen.fillStyle = getComputedStyle(element).backgroundColor;
    pen.fillRect(0, 0, 1, 1);
    return [...pen.getImageData(0, 0, 1, 1).data];
}"""
IMPORTS = "import itertools, json\nimport marimo as mo\nimport svmwidgets as sw"
TASKS = """sw.XORPanel(tasks=[sw.tasks.Work("Two?", "2"), sw.tasks.Work("Three?", "3")])"""
LESSON = {
    "imports": f"{IMPORTS}\nruns = itertools.count(1)",
    "panel": "panel = sw.ClassifierPanel(size=30)\nwatched = mo.ui.anywidget(panel)\npanel",
    "reader": """_read = {
    "run": next(runs), "C": watched.value["C"], "sigma": watched.settings["sigma"],
    "margin": watched.measures["margin"], "points": len(watched.data),
    "first": watched.data.X[0].tolist(), "has_result": watched.result is not None,
    "f": float(watched.model.decision_function(watched.data.X[:1])[0]),
}
mo.Html(f"<pre id='read' style='white-space: normal'>{json.dumps(_read)}</pre>")""",
    "update": "panel.update(C=3)",
    "tasks": TASKS,
    "rival": "rival = mo.ui.anywidget(sw.MarginPanel(layout={'max_width': '600px'}))\nrival",
    "one": "rival.update(size=20)",
    "other": "rival.update(size=22)\nmo.Html(f'<p id=rival-runs>{next(runs)}</p>')",
    "row": "mo.hstack([sw.ClassifierPanel(size=8, plots=['gram']) for _ in range(2)])",
    "hard": "hard = sw.ClassifierPanel(size=8)\nhard",
    "count": """import gc
gc.collect()
_panels = [one for one in gc.get_objects() if type(one).__name__ == "XORPanel"]
mo.Html(f"<p id=kept>{len(_panels)}</p>")""",
}


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """Every panel, or with `tasks` in its address only one that has tasks."""
    opening = f"import marimo as mo\n{PREAMBLE}\nmo.stop(mo.query_params().get('tasks'))"
    tasks = f"""import marimo as _mo, svmwidgets as _sw
{TASKS.replace("sw.", "_sw.")} if _mo.query_params().get("tasks") else None"""
    with marimo_serving(tmp_path_factory.mktemp("app"), "run", [opening, *OPENING, tasks]) as at:
        yield at


def test_every_panel_is_whole_in_an_app(app, page, axe):
    page.add_init_script(LISTENER)
    window = PlaywrightWindow(page)
    window.open(app)
    wait_for_panels(window, len(OPENING))
    inspection = Inspection(window, OPENING)
    inspection.look_at_all(PHONE, LAPTOP)
    inspection.measure_heights()
    inspection.look_while_presenting()
    inspection.drag()
    inspection.assert_faultless(MARIMOS_OWN)
    fonts = "[...document.fonts].filter((font) => font.status === 'loaded')"
    assert "svmw-math" in page.evaluate(f"{fonts}.map((font) => font.family)")

    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_class(re.compile("dark"))
    assert drawn(page).evaluate(PAPER) == page.locator("body").evaluate(PAPER)
    assert serious_violations(page, axe, page.locator(".svmw-panel").element_handles()[:1]) == []


def answer(root, text):
    root.locator("input[name=svmw-answer]").click()
    root.page.keyboard.type(f"{text}\n")


def test_readers_of_an_app_do_not_share_their_progress(app, new_page):
    for page in (new_page(), new_page()):
        page.goto(f"{app}&tasks=1")
        expect(drawn(page).locator(".svmw-question")).to_have_text("Two?")
        answer(drawn(page), "2")
        expect(page.locator(".svmw-feedback")).to_have_text("Right.")


def test_a_notebook_runs_as_a_script(tmp_path):
    cells = [IMPORTS, LESSON["panel"], "print(watched.value['C'], len(watched.data))"]
    command = [sys.executable, write_marimo_notebook(tmp_path / "lesson.py", cells)]
    ran = subprocess.run(command, env=marimo_environment(tmp_path), capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("10.0 30\n", "")


@pytest.fixture(scope="module")
def editor(browser, tmp_path_factory):
    """Loading the editor is dear, so tests share one page."""
    problems, home = [], tmp_path_factory.mktemp("editor")
    with (
        marimo_serving(home, "edit", LESSON.values(), "compact") as address,
        browser.new_context(viewport={"width": 1280, "height": 900}) as context,
    ):
        elsewhere = re.compile(r"^\w+://(?!127\.0\.0\.1:)")
        context.route(elsewhere, lambda route: (problems.append(route.request.url), route.abort()))
        context.on("weberror", lambda report: problems.append(report.error.stack))
        page = context.new_page()
        page.goto(address)
        page.locator("#kept").wait_for(timeout=120_000)
        yield page
    assert problems == []


def cell(page, name):
    return page.locator(".marimo-cell").nth(list(LESSON).index(name))


def run(page, name, code=None):
    cell(page, name).scroll_into_view_if_needed()  # or it has no editor yet
    box = cell(page, name).locator(".cm-content")
    if code:
        box.fill(code)
    box.press("ControlOrMeta+Enter")


def read(page, **wanted):
    """What the dependent cell has read, once that includes these values."""
    for name, value in wanted.items():
        expect(page.locator("#read")).to_contain_text(f'"{name}": {value},')
    return json.loads(page.locator("#read").inner_text())


def afresh(page):
    """The first panel's cell is run again, and then the one that updates it."""
    old = cell(page, "panel").locator(".svmw-panel").element_handle()
    run(page, "panel")
    page.wait_for_function("(old) => !old.isConnected", arg=old)
    root = cell(page, "panel").locator(".svmw-panel")
    expect(root.locator(".svmw-formula")).to_contain_text("C = 3")
    read(page, C=3.0, points=30)
    return root, drawn(root), sw.ClassifierPanel(size=30, C=3)


def test_a_cell_reacts_to_sliders_typing_points_and_updates(editor):
    root, view, twin = afresh(editor)
    assert cell(editor, "panel").bounding_box()["height"] > root.bounding_box()["height"] > 700

    x, y = centre(root.locator("input[name=C]"))
    editor.mouse.move(x, y)
    editor.mouse.down()
    for across in (-90, 60, -40, 300):
        editor.mouse.move(x + across, y + across / 9, steps=8)
    editor.mouse.up()
    read(editor, C=10000.0)

    box = root.locator(".svmw-control-sigma .svmw-number")
    box.fill("abc")
    box.press("Enter")
    expect(view).to_have_attribute("data-tone", "error")
    expect(box).to_have_value("0.5")
    box.fill("0.77")
    box.press("Enter")
    twin.update(C=10_000, sigma=0.77)
    found = read(editor, sigma=0.77)
    assert found["has_result"]
    assert found["margin"] == pytest.approx(twin.measures["margin"], rel=1e-4)
    assert found["f"] == pytest.approx(twin.model.decision_function(twin.data.X[:1])[0], rel=1e-4)
    assert readouts(view) == dict(scene(twin).caption.readouts)

    start = place_of(view, twin, 0)
    drag(editor, start, np.array([25, 0]))
    editor.mouse.up()
    expect(editor.locator("#read")).not_to_contain_text(str(found["first"]))
    assert read(editor)["first"][0] > found["first"][0]

    run(editor, "update")
    expect(root.locator(".svmw-control-C .svmw-number")).to_have_value("3")
    before = read(editor, C=3.0)["run"]

    # Pointing asks the kernel for values, and changes nothing that a cell could read.
    editor.mouse.move(*centre(area(view, "gram")))
    expect(view.locator('[data-plot="gram"] .svmw-tip')).to_contain_text(re.compile(r"= \d"))
    editor.wait_for_timeout(400)
    assert read(editor)["run"] == before


def test_cells_that_change_what_they_depend_on_come_to_rest(editor):
    root, runs = cell(editor, "rival").locator(".svmw-panel"), editor.locator("#rival-runs")
    expect(root).to_have_css("max-width", "600px")
    before = runs.inner_text()
    root.locator("[type=range]:enabled").first.press("ArrowRight")
    expect(runs).not_to_have_text(before)
    editor.wait_for_timeout(400)
    settled = runs.inner_text()
    editor.wait_for_timeout(1000)
    assert runs.inner_text() == settled


def test_panels_in_a_row_share_its_width(editor):
    row = cell(editor, "row")
    drawn(row, 1)
    widths = [panel.bounding_box()["width"] for panel in row.locator(".svmw-panel").all()]
    assert widths == pytest.approx([0.47 * row.bounding_box()["width"]] * 2, rel=0.05)


def test_upload_and_save(editor, tmp_path):
    root, _, _ = afresh(editor)
    unfold(root)
    rows = "".join(f"{at / 2},{at % 7},{'ab'[at < 20]}{' ' * 60_000}\n" for at in range(40))
    (tmp_path / "long.csv").write_text(f"u,v,kind\n{rows}")  # it takes two pieces
    with editor.expect_file_chooser() as asking:
        root.get_by_role("button", name="Upload…").click()
    asking.value.set_files(tmp_path / "long.csv")
    read(editor, points=40)
    with editor.expect_download() as saving:
        root.get_by_label("Save").select_option("json")
    assert saving.value.suggested_filename == "classifier.json"
    assert sw.from_json(saving.value.path()).data.X[-1].tolist() == [19.5, 4]


def test_keys_and_presenting_stay_in_the_panel(editor):
    root, view, _ = afresh(editor)
    for target in (area(view, "surface"), root.locator("input[name=sigma]")):
        target.focus()
        for key in ("a", "b", "j", "ArrowDown", "Shift+Backspace"):
            editor.keyboard.press(key)
        expect(target).to_be_focused()
    expect(editor.locator(".marimo-cell")).to_have_count(len(LESSON))

    root.get_by_role("button", name="Present").click()
    expect(root).to_have_attribute("data-presenting", "")
    assert cell(editor, "imports").evaluate("(cell) => Boolean(cell.closest('[inert]'))")
    root.locator("input[name=C]").press("End")
    read(editor, C=10000.0)
    enlarge = view.locator('[data-plot="gram"]').get_by_role("button", name=re.compile("Enlarge"))
    enlarge.click()
    expect(view.locator('[data-plot="surface"]')).to_be_hidden()
    editor.keyboard.press("Escape")
    expect(view.locator('[data-plot="surface"]')).to_be_visible()
    expect(root).to_have_attribute("data-presenting", "")
    editor.keyboard.press("Escape")
    expect(root).not_to_have_attribute("data-presenting", "")
    assert not cell(editor, "imports").evaluate("(cell) => cell.closest('[inert]')")


def test_tasks_outlast_a_new_run_which_frees_the_old_panel(editor):
    root = cell(editor, "tasks").locator(".svmw-panel")
    answer(root, "2")
    expect(root.locator(".svmw-outcome")).to_be_focused()
    run(editor, "tasks")
    expect(root.locator(".svmw-question")).to_have_text("Three?")
    with editor.expect_download() as saving:
        root.get_by_role("button", name="Summary").click()
    assert "1. [done] Two?" in saving.value.path().read_text("utf-8")
    run(editor, "count", LESSON["count"].replace("kept>", "kept>now "))
    expect(editor.locator("#kept")).to_have_text("now 1")


def test_an_interim_frame_is_refined_and_a_reload_keeps_it(editor):
    run(editor, "hard", f"sw.ClassifierPanel(**{HARD})")
    root = cell(editor, "hard").locator(".svmw-panel")
    expect(root.locator(".svmw-control-size .svmw-number")).to_have_value(re.compile("1,?500"))
    view = drawn(root)
    view.evaluate(WATCH)
    root.locator("input[name=sigma]").press("Home")
    assert_interim_then_exact(editor, view)
    shown = readouts(view)
    editor.reload()
    assert readouts(drawn(root)) == shown
    root.locator("input[name=sigma]").press("End")
    expect(view.locator(".svmw-formula")).to_contain_text("20²")
