"""Recorded and live pages, with no Jupyter."""

import base64
import re
import zlib
from functools import partial

import numpy as np
import pytest
from driving import PANELS, scene
from looking import (
    area,
    centre,
    drawn,
    eventually,
    next_frame,
    pixel,
    readouts,
    serious_violations,
    unfold,
)
from playwright.sync_api import expect
from publishing import fragments_in
from released_links import LIVE, RECORDED, linked_panel
from specimens import OPENING, panel_of

import svmwidgets as sw
from svmwidgets.publish import page as pages
from svmwidgets.studies.base.controls import Slider

SPILLS = """() => [...document.querySelectorAll("html, .svmw-page")].some(
    (element) => element.scrollWidth > element.clientWidth + 1)"""


def live(page):
    expect(page.locator(".svmw-page:not([data-mode=live])")).to_have_count(0, timeout=120_000)
    return drawn(page)


def test_a_recorded_page_works_offline_from_disk(new_page, tmp_path):
    panel = sw.ClassifierPanel(size=100, sigma=0.37)
    path = panel.save_html(tmp_path / "svm.html", vary=["sigma", "C"])
    assert path.stat().st_size <= 3_000_000
    page = new_page(offline=True)
    page.goto(path.as_uri())
    view = drawn(page)
    assert readouts(view) == dict(scene(panel).caption.readouts)
    assert page.locator("input, select").count() == 2
    shown = page.locator("button:visible:not(.svmw-zoom button)").all()
    buttons = [button.get_attribute("class") for button in shown]
    assert buttons == ["svmw-present", *["svmw-enlarge"] * 3]
    sigma = page.get_by_role("slider", name="σ")
    expect(sigma).to_have_attribute("max", "14")
    next_frame(view, lambda: sigma.press("ArrowLeft"))
    next_frame(view, lambda: page.locator("input[type=range][name=C]").press("End"))
    panel.update(sigma=float(sigma.get_attribute("aria-valuetext")), C=10_000)
    assert readouts(view) == dict(scene(panel).caption.readouts)
    expect(view.locator(".svmw-formula .svmw-plain")).to_have_text(scene(panel).caption.formula)
    page.mouse.move(*centre(area(view, "gram")))
    expect(view.locator('[data-plot="gram"] .svmw-tip')).to_have_text(re.compile(r"K\(.*\) = \d"))

    page.wait_for_url(re.compile("svmw=at"))
    page.reload()
    assert readouts(drawn(page)) == dict(scene(panel).caption.readouts)
    page.goto(path.as_uri() + "#svmw=at.99.1")
    expect(page.locator(".svmw-status")).to_contain_text("damaged")


def test_users_text_stays_text_inside_a_sandboxed_frame(page, tmp_path, web):
    X, y = sw.datasets.moons(20)
    hostile = "</script><img src=x onerror=alert(1)>"
    data = sw.datasets.Dataset(X, np.where(y > 0, hostile, "b"), ["<b>x", hostile])
    vary = {"C": [1, 100], "kernel": ["linear"], "sigma": [1]}
    sw.ClassifierPanel(data).save_html(tmp_path / "svm.html", vary, title=hostile)
    (tmp_path / "course.html").write_text(
        '<iframe sandbox="allow-scripts" src="svm.html" width=1000 height=600></iframe>'
    )
    page.goto(web.url + "course.html")
    frame = page.frame_locator("iframe")
    view = drawn(frame)
    expect(frame.locator("h1")).to_have_text(hostile)
    expect(view.locator(".svmw-legend").first).to_contain_text(hostile)
    expect(frame.locator("img")).to_have_count(0)
    frame.locator("select").select_option("linear")
    expect(frame.locator("input[name=sigma]")).to_have_count(0)
    frame.locator("input[name=C]").press("End")
    expect(view.locator(".svmw-formula")).to_contain_text("x·y,   C = 100")
    page.wait_for_timeout(400)  # for the attempt to write the address, which must not throw


# 640 px is what a 1280 px window leaves at 200% zoom.
@pytest.mark.parametrize(("width", "scheme"), [(400, "light"), (640, "dark")])
def test_every_panel_records_and_suits_small_screens_and_screen_readers(
    new_page, tmp_path, axe, recorded_lesson, width, scheme
):
    markup = pages.document("All", "".join(fragments_in(recorded_lesson())))
    (tmp_path / "all.html").write_text(markup, encoding="utf-8")
    page = new_page(viewport={"width": width, "height": 720}, color_scheme=scheme)
    page.goto((tmp_path / "all.html").as_uri())
    for index, code in enumerate(OPENING):
        root = page.locator(".svmw-page").nth(index)
        view = drawn(root)
        assert readouts(view) == dict(scene(panel_of(code)).caption.readouts), code
        before = view.inner_html()
        slider = root.locator("input[type=range], .svmw-row button[aria-pressed=false]").last
        key = "Enter" if slider.inner_text() else "Home" if int(slider.input_value()) else "End"
        next_frame(view, partial(slider.press, key))
        assert view.inner_html() != before, code
    assert not page.evaluate(SPILLS)
    assert serious_violations(page, axe, "html") == []


def numbers_in(text):
    """Without those at the level of rounding, in which two builds of NumPy may differ."""
    return re.sub(r"[\d.]*×?10⁻[¹²][⁰¹²³⁴⁵⁶⁷⁸⁹]|(?<=\.\d{9})\d+", "", text)


def test_live_panels_share_a_runtime_and_match_cpython(page, tmp_path, web, runtime, axe):
    names = sorted(PANELS, key=lambda name: name != "CostPanel")  # it takes no data, and goes first
    panels = [getattr(sw, name)() for name in names]
    fragments = (pages.fragment(panel._session, [], True, runtime.url) for panel in panels)
    (tmp_path / "all.html").write_text(pages.document("All", "".join(fragments)), encoding="utf-8")
    page.goto(web.url + "all.html")
    live(page)
    assert sum(path.endswith(".wasm") for path in runtime.requests) == 1
    assert sorted(path[1:].split("-")[0] for path in runtime.requests if ".whl" in path) == [
        "contourpy",
        "numpy",
    ]
    for index, panel in enumerate(panels):
        root, view = page.locator(".svmw-page").nth(index), drawn(page, index)
        unfold(root)
        for slider in [c for c in panel._session.controls() if isinstance(c, Slider)][-2:]:
            place = slider.place + (1 if slider.place == 0 else -1)
            next_frame(view, lambda: root.locator(f"input[name={slider.name}]").fill(str(place)))  # noqa: B023
            panel.update(**{slider.name: slider.stops[place]})
        expected = scene(panel).caption
        expect(view.locator(".svmw-formula .svmw-plain")).to_have_text(expected.formula)
        assert numbers_in(str(readouts(view))) == numbers_in(str(dict(expected.readouts))), panel
    assert serious_violations(page, axe, "html") == []
    table = {"name": "t.csv", "mimeType": "", "buffer": "é,v,k\n1,2,a\n2,1,b\n".encode("cp1252")}
    root = page.locator(".svmw-page").nth(names.index("ClassifierPanel"))
    root.locator(".svmw-files input").set_input_files(table)
    expect(root.locator(".svmw-notes")).to_contain_text("read as cp1252")


def settings_in(address):
    link = address.partition("svmw=")[2]
    is_packed = link and not link.startswith("at.")
    return zlib.decompress(base64.urlsafe_b64decode(link + "==")).decode() if is_packed else ""


def test_a_live_page_from_disk_edits_types_uploads_and_keeps_its_state_in_the_address(
    page, tmp_path, runtime
):
    panel = sw.ClassifierPanel(size=40)
    address = panel.save_html(tmp_path / "svm.html", live=True, runtime=runtime.url).as_uri()
    page.goto(address)
    drawn(page)
    page.locator("input[name=C]").press("End")  # while Python starts
    view, plot = live(page), scene(panel).plots["surface"]
    formula = view.locator(".svmw-formula")
    expect(formula).to_contain_text("C = 10,000")
    page.mouse.move(*pixel(view, "surface", (plot.x, plot.y), *panel.data.X[0]))
    page.mouse.down()
    page.mouse.move(*pixel(view, "surface", (plot.x, plot.y), 1, -1), steps=8)
    page.mouse.up()
    page.locator("select[name=kernel]").select_option("formula")
    page.locator("input[name=formula]").fill("exp(-l1 / w)")
    page.keyboard.press("Enter")
    page.get_by_role("textbox", name="Value of w").fill("0.123")
    page.keyboard.press("Enter")
    expect(formula).to_contain_text("exp(-l1 / 0.123)")
    unfold(page)
    with page.expect_download() as download:
        page.locator(".svmw-control-save").select_option("json")
    saved = sw.from_json(download.value.path())
    assert saved.data.X[0] == pytest.approx([1, -1], abs=0.03)
    eventually(lambda: "0.123" in settings_in(page.evaluate("location.hash")), True)
    page.reload()
    assert readouts(live(page)) == dict(scene(saved).caption.readouts)

    page.goto(page.url[:-20])
    expect(page.locator(".svmw-status")).to_contain_text("damaged")
    expect(formula.locator(".svmw-plain")).to_have_text(scene(panel).caption.formula)
    table = {"name": "t.csv", "mimeType": "", "buffer": b"u;v;k\n1,5;2;a\n2,5;1;b\n0,5;3;a\n"}
    page.locator(".svmw-files input").set_input_files(table)
    expect(view.locator(".svmw-notes")).to_contain_text("decimal commas")
    for encoding in ("cp1252", "utf-8", "utf-16", "utf-8-sig"):
        text = f"u,v,thé {encoding} €\n1.5,2,a\n2.5,1,b\n0.5,3,a\n"
        page.locator(".svmw-files input").set_input_files(table | {"buffer": text.encode(encoding)})
        expect(view.locator(".svmw-notes")).to_contain_text(f"'thé {encoding} €'")
    text = "u,v,класс\n1.5,2,a\n2.5,1,b\n0.5,3,a\n"
    page.locator(".svmw-files input").set_input_files(table | {"buffer": text.encode("cp1251")})
    page.locator("select[name=upload_encoding]").select_option("Cyrillic")
    expect(view.locator(".svmw-notes")).to_contain_text("'класс'")


def test_links_of_the_first_release_open_from_the_address(page, tmp_path, runtime):
    cases = [
        (LIVE["ClassifierPanel: other columns of an upload, edited"], [], runtime.url),
        (RECORDED["GramPanel: live"], None, runtime.url),
        (chosen := RECORDED["ClassifierPanel: chosen values"], chosen["options"]["vary"], None),
    ]
    fragments = (
        pages.fragment(linked_panel(case)._session, vary, bool(url), url)
        for case, vary, url in cases
    )
    (tmp_path / "all.html").write_text(pages.document("All", "".join(fragments)), encoding="utf-8")
    links = (f"svmw{index or ''}={case['link']}" for index, (case, *_) in enumerate(cases))
    page.goto(f"{(tmp_path / 'all.html').as_uri()}#{'&'.join(links)}")
    expect(page.locator(".svmw-page[data-mode=live]")).to_have_count(2, timeout=120_000)
    for index, (case, *_) in enumerate(cases):
        view = drawn(page, index)
        assert readouts(view).items() >= case["readouts"].items(), case["name"]
        assert view.get_attribute("data-stale") is None
    assert page.locator(".svmw-status").all_inner_texts() == [""] * 3


def test_a_live_page_runs_in_a_sandboxed_frame(page, tmp_path, web, runtime):
    sw.CostPanel().save_html(tmp_path / "cost.html", live=True, runtime=runtime.url)
    (tmp_path / "course.html").write_text(
        '<iframe sandbox="allow-scripts" src="cost.html" width=1000 height=600></iframe>'
    )
    page.goto(web.url + "course.html")
    frame = page.frame_locator("iframe")
    view = live(frame)
    frame.locator("input[name=degree]").press("ArrowLeft")
    frame.get_by_role("button", name="Time both").click()
    expect(view.locator(".svmw-message")).to_contain_text("The features took")


def test_without_its_runtime_a_live_page_says_so_and_replays(page, tmp_path, web):
    sw.GramPanel().save_html(tmp_path / "gram.html", live=True, runtime="missing")
    page.goto(web.url + "gram.html")
    expect(page.locator(".svmw-status")).to_contain_text("could not load")
    view = drawn(page)
    next_frame(view, lambda: page.locator("input[name=sigma]").press("End"))
    expect(view.locator(".svmw-formula")).to_contain_text("20²")
