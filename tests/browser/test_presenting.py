"""More, Present and Enlarge, and a layout that holds still."""

from functools import partial

import pytest
from driving import scene
from jupyter_host import in_kernel
from looking import area, centre, drawn, eventually, next_frame, pixel, serious_violations
from playwright.sync_api import expect

import svmwidgets as sw

PROJECTOR = {"width": 1920, "height": 1080}
CELL_COUNT = "() => jupyterapp.shell.currentWidget.content.widgets.length"
PLACES = """async (panel) => {
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    const origin = panel.getBoundingClientRect();
    return [...panel.querySelectorAll(".svmw-area, .svmw-caption, dt, .svmw-notes")].map((part) => {
        const { left, top } = part.getBoundingClientRect();
        return [Math.round(left - origin.left), Math.round(top - origin.top)];
    });
}"""


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def height_of(view, plot):
    return area(view, plot).bounding_box()["height"]


def click_along(page, track, share):
    box = track.bounding_box()
    page.mouse.click(box["x"] + share * box["width"], box["y"] + box["height"] / 2)


def test_presenting_in_a_notebook_keeps_every_gesture_accurate(run_in_lab):
    page = run_in_lab(["import svmwidgets as sw\npanel = sw.ClassifierPanel(size=20)\npanel", "1"])
    page.set_viewport_size(PROJECTOR)
    view, panel, twin = drawn(page), page.locator(".svmw-panel"), sw.ClassifierPanel(size=20)
    title = view.locator("figcaption").first
    usual = title.bounding_box()["height"]
    button(panel, "Present").press("Enter")
    page.wait_for_function("() => document.fullscreenElement")
    assert panel.bounding_box() == pytest.approx({"x": 0, "y": 0, **PROJECTOR}, abs=1)
    assert title.bounding_box()["height"] > 1.6 * usual
    eventually(lambda: height_of(view, "surface") > 450, True)

    button(panel, "Enlarge Decision surface").click()
    eventually(lambda: height_of(view, "surface") > 680, True)
    assert panel.evaluate("(panel) => panel.scrollHeight <= panel.clientHeight")
    plot = scene(twin).plots["surface"]
    page.mouse.move(*pixel(view, "surface", (plot.x, plot.y), *twin.data.X[0]))
    expect(view.locator(".svmw-tip").first).to_contain_text("point 1\n")
    page.mouse.down()
    page.mouse.move(*pixel(view, "surface", (plot.x, plot.y), 1, -1), steps=3)
    page.mouse.up()
    moved = pytest.approx([1, -1], abs=0.02)
    eventually(lambda: in_kernel(page, "panel.data.X[0].tolist()"), moved)
    click_along(page, panel.locator(".svmw-control-C .noUi-base"), 1 / 6)
    eventually(lambda: in_kernel(page, "panel.settings['C']"), 0.1)

    page.mouse.click(5, 600)  # on nothing, where Lab would take the focus and then the keys
    for key in "xddb":
        page.keyboard.press(key)
    assert page.evaluate(CELL_COUNT) == 2
    page.keyboard.press("Escape")
    expect(view.locator("figure:visible")).to_have_count(3)
    expect(panel).to_have_attribute("data-presenting", "")
    page.evaluate("() => document.exitFullscreen()")  # as the browser's own Escape does
    expect(button(panel, "Present")).to_be_focused()
    assert title.bounding_box()["height"] == usual
    assert page.locator("[inert] .jp-Cell, .jp-Cell[inert]").count() == 0


def test_more_opens_by_keyboard_and_words_move_nothing(run_in_lab):
    cells = ["sw.MarginPanel()", "sw.SMOPanel(step=0)", "sw.ClassifierPanel(size=60)"]
    page = run_in_lab(["import svmwidgets as sw", *cells])
    drawn(page, 2)
    margin, smo, classifier = page.locator(".svmw-panel").all()

    before = margin.evaluate(PLACES)[0], margin.bounding_box()["height"]
    next_frame(drawn(margin), margin.locator(".svmw-control-hard_margin input").click)
    expect(drawn(margin)).to_have_attribute("data-tone", "error")
    assert (margin.evaluate(PLACES)[0], margin.bounding_box()["height"]) == before

    before = classifier.evaluate(PLACES)
    for key in "nf":  # the key gains the selected point's marks, and a cross
        next_frame(drawn(classifier), partial(area(classifier, "surface").press, key))
        assert classifier.evaluate(PLACES) == before, key

    for panel, name, keys in (
        (smo, "step", ["ArrowRight", "PageUp", "End"]),
        (classifier, "C", ["End", "Home"]),
        (classifier, "sigma", ["Home", "End"]),
    ):
        before = panel.evaluate(PLACES)
        for key in keys:
            handle = panel.locator(f".svmw-control-{name} .noUi-handle")
            next_frame(drawn(panel), partial(handle.press, key))
            assert panel.evaluate(PLACES) == before, (name, key)

    more, noise = button(classifier, "More"), classifier.locator(".svmw-control-noise")
    expect(noise).to_be_hidden()
    more.press("Enter")
    expect(more).to_have_attribute("aria-expanded", "true")
    page.keyboard.press("Tab")
    expect(classifier.locator(".svmw-control-size .noUi-handle")).to_be_focused()
    more.press("Space")
    expect(noise).to_be_hidden()


def test_a_recorded_slider_for_gamma_rises_to_the_right(page, tmp_path):
    panel = sw.GramPanel(notation={"σ": "γ"})
    page.goto(panel.save_html(tmp_path / "gram.html", vary={"sigma": [0.5, 1, 2]}).as_uri())
    view, slider = drawn(page), page.get_by_role("slider", name="γ")
    for key, gamma in (("End", "2"), ("Home", "0.125")):
        next_frame(view, partial(slider.press, key))
        expect(slider).to_have_attribute("aria-valuetext", gamma)
        expect(view.locator(".svmw-live")).to_have_text(gamma)


def test_a_recorded_page_fills_a_frame_that_is_refused_the_screen(new_page, tmp_path, web, axe):
    sw.MarginPanel().save_html(tmp_path / "margin.html", vary={"C": [0.1, 1, 10]})
    (tmp_path / "course.html").write_text(
        '<body style="margin: 0"><iframe sandbox="allow-scripts" src="margin.html" width=1650 '
        'height=930 style="border: 0"></iframe>'
    )
    page = new_page(viewport=PROJECTOR, has_touch=True)
    page.goto(web.url + "course.html")
    frame = page.frame_locator("iframe")
    view, root = drawn(frame), frame.locator(".svmw-page")
    button(root, "Enlarge KKT conditions").tap()
    expect(view.locator("figure:visible")).to_have_attribute("data-plot", "table")
    button(root, "Present").tap()
    whole = {"x": 0, "y": 0, "width": 1650, "height": 930}
    assert root.bounding_box() == pytest.approx(whole, abs=1)
    assert page.evaluate("() => document.fullscreenElement") is None
    next_frame(view, lambda: click_along(page, root.locator("input[name=C]"), 0.95))
    expect(view.locator(".svmw-formula")).to_contain_text("C = 10")
    assert serious_violations(page.frames[1], axe, ".svmw-page") == []
    page.touchscreen.tap(*centre(button(root, "Back to all plots")))
    expect(view.locator("figure:visible")).to_have_count(3)
    page.keyboard.press("Escape")
    expect(button(root, "Present")).to_be_focused()
    assert root.bounding_box()["y"] > 20  # under its heading again
