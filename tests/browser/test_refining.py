"""Refining on a live page, of a map, and after mishaps. `test_hosts.py` has the drag in Lab."""

from hard_drag import HARD, WATCH, assert_interim_then_exact
from jupyter_host import in_kernel
from looking import drawn, readouts, unfold
from playwright.sync_api import expect

import svmwidgets as sw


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
    unfold(page)
    page.locator(".svmw-control-noise .noUi-handle").press("ArrowLeft")
    expect(view).to_have_attribute("data-tone", "filling")
    expect(best).to_be_disabled()
    page.locator(".svmw-control-C .noUi-handle").press("ArrowRight")
    expect(view.locator(".svmw-formula")).to_contain_text("C = 11")
    expect(best).to_be_enabled()
    assert readouts(view)["best cell"] != "–"


LOSSY = """import svmwidgets as sw
panel = sw.SMOPanel(size=10)
panel.result
drawing, losses = panel.children[1], [1]
def lossy(*message, answer=drawing._msg_callbacks.callbacks.pop()):
    losses.pop() if losses and "refine" in message[1] else answer(*message)
drawing._msg_callbacks.callbacks.append(lossy)
panel"""


def test_a_lost_request_is_repeated_and_end_reaches_a_slider_that_has_grown(run_in_lab):
    page = run_in_lab([LOSSY])
    view, size = drawn(page), page.locator(".svmw-control-size input")
    unfold(page)
    size.fill("600")
    size.press("Enter")
    expect(view).to_have_attribute("data-tone", "interim")
    expect(view).to_have_attribute("data-tone", "plain")
    assert in_kernel(page, "losses") == []
    page.locator(".svmw-control-step .noUi-handle").press("End")
    expect(view.locator(".svmw-message")).to_contain_text("This is the optimum")


def test_work_stops_when_the_last_view_has_gone(run_in_lab):
    page = run_in_lab(["import svmwidgets as sw\npanel = sw.TuningPanel(size=30)\npanel"])
    view, size = drawn(page), page.locator(".svmw-control-size input")
    unfold(page)
    size.fill("2000")
    size.press("Enter")
    expect(view.locator('[data-plot="map"]')).to_contain_text("of 70 cells")
    page.evaluate("() => jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    expect(view).to_have_count(0)
    worked = []
    for _ in range(3):
        worked.append(in_kernel(page, "panel._session.clock._worked"))
        page.wait_for_timeout(300)
    assert worked[1] == worked[2]
    assert in_kernel(page, "panel._session.is_interim")
