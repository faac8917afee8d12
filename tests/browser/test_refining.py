"""A hard setting in a real browser: a marked picture at once, and the exact one at rest."""

from functools import cache

from driving import scene
from jupyter_host import JupyterHost, in_kernel
from looking import centre, drawn, readouts
from playwright.sync_api import expect

import svmwidgets as sw

HARD = {"size": 1500, "noise": 0.3}
CELL = f"import svmwidgets as sw\npanel = sw.ClassifierPanel(**{HARD})\npanel"
WATCH = """(view) => {
    globalThis.shown = [];
    const formula = view.querySelector(".svmw-formula");
    const note = () => shown.push([view.dataset.tone, formula.textContent]);
    new MutationObserver(note).observe(view, { attributeFilter: ["data-frame"] });
}"""


@cache
def exact_readouts():
    return dict(scene(sw.ClassifierPanel(**HARD, sigma=0.02)).caption.readouts)


def assert_interim_then_exact(page, view):
    expect(view.locator(".svmw-formula")).to_contain_text("0.02²")
    expect(view).to_have_attribute("data-tone", "plain", timeout=90_000)
    tones = [tone for tone, formula in page.evaluate("shown") if "0.02²" in formula]
    assert tones[0] == "interim"
    assert readouts(view) == exact_readouts()


def drag_to_the_narrowest(page):
    view = drawn(page)
    expect(view).to_have_attribute("data-tone", "plain")
    view.evaluate(WATCH)
    x, y = centre(page.locator(".svmw-control-sigma .noUi-handle"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 200, y, steps=20)
    page.mouse.up()
    assert_interim_then_exact(page, view)
    assert in_kernel(page, "panel._session.is_interim") is False


def test_in_lab(run_in_lab):
    drag_to_the_narrowest(run_in_lab([CELL]))


def test_in_lab_with_subshells_while_a_cell_runs(page, tmp_path):
    waiting = "import os, time\nwhile not os.path.exists('done'):\n    time.sleep(0.1)"
    with JupyterHost(tmp_path, subshells=True) as host:
        host.open(page, [CELL, waiting])
        view = drawn(page)
        view.evaluate(WATCH)
        page.locator(".svmw-control-sigma input").fill("0.02")
        page.keyboard.press("Enter")
        assert_interim_then_exact(page, view)
        (host.folder / "done").touch()


def test_on_a_live_page(page, tmp_path, runtime):
    options = {"vary": [], "live": True, "runtime": runtime.url}
    page.goto(sw.ClassifierPanel(**HARD).save_html(tmp_path / "hard.html", **options).as_uri())
    page.locator(".svmw-page[data-mode=live]").wait_for()
    view = drawn(page)
    view.evaluate(WATCH)
    page.locator("input[name=sigma]").press("Home")
    assert_interim_then_exact(page, view)


def test_a_map_fills_in_by_itself_after_an_edit(run_in_lab):
    page = run_in_lab(["import svmwidgets as sw\nsw.TuningPanel(size=400)"])
    view, best = drawn(page), page.locator(".svmw-control-best")
    expect(best).to_be_enabled()
    page.locator(".svmw-control-noise .noUi-handle").press("ArrowLeft")
    expect(view).to_have_attribute("data-tone", "filling")
    expect(best).to_be_disabled()
    page.locator(".svmw-control-C .noUi-handle").press("ArrowRight")
    expect(view.locator(".svmw-formula")).to_contain_text("C = 11")
    expect(best).to_be_enabled()
    assert readouts(view)["best cell"] != "–"
