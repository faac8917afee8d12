"""Interim frames on a live page, and a map that fills in. `test_hosts.py` has the drag in Lab."""

from hard_drag import HARD, WATCH, assert_interim_then_exact
from looking import drawn, readouts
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
    page.locator(".svmw-control-noise .noUi-handle").press("ArrowLeft")
    expect(view).to_have_attribute("data-tone", "filling")
    expect(best).to_be_disabled()
    page.locator(".svmw-control-C .noUi-handle").press("ArrowRight")
    expect(view.locator(".svmw-formula")).to_contain_text("C = 11")
    expect(best).to_be_enabled()
    assert readouts(view)["best cell"] != "–"
