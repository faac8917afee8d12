"""Panels in a real JupyterLab, under real mouse, touch and keyboard input."""

import re
from pathlib import Path

import pytest
from driving import scene
from jupyter_host import LATE_START, in_kernel, run_command, wait_for_kernel
from looking import area, centre, drawn, eventually, next_frame, pixel, readouts, unfold
from playwright.sync_api import expect

import svmwidgets as sw

CLASSIFIER = "import svmwidgets as sw\npanel = sw.ClassifierPanel(size=40)\npanel"
PICTURES = """(view) => [...view.querySelectorAll("figure")].map((figure) =>
    figure.querySelector(".svmw-shapes").innerHTML + figure.querySelector("canvas")?.toDataURL())"""


@pytest.fixture(scope="module")
def twin():
    """The same panel in this process, to know where things are drawn."""
    return sw.ClassifierPanel(size=40)


def place(view, twin, x, y):
    plot = scene(twin).plots["surface"]
    return pixel(view, "surface", (plot.x, plot.y), x, y)


def test_sliders_kernels_errors_and_recovery(run_in_lab):
    page = run_in_lab([CLASSIFIER])
    view = drawn(page)
    formula, message = view.locator(".svmw-formula"), view.locator(".svmw-message")
    x, y = centre(page.locator(".svmw-control-sigma .noUi-handle"))
    assert in_kernel(page, "panel.settings['sigma']") == 0.5
    page.mouse.move(x, y)
    page.mouse.down()
    for shift in (-8, -16, -24):  # all three plots follow before the button is released
        before = view.evaluate(PICTURES)
        next_frame(view, lambda shift=shift: page.mouse.move(x + shift, y))
        assert all(a != b for a, b in zip(before, view.evaluate(PICTURES), strict=True))
    page.mouse.move(x - 200, y, steps=30)
    page.mouse.up()
    expect(formula).to_contain_text("0.02²")

    box = page.locator(".svmw-control-sigma input")
    box.fill("0.004")
    box.press("Enter")
    expect(formula).to_contain_text("0.004²")
    box.fill("-1")
    box.press("Enter")
    expect(message).to_contain_text("must be positive")

    page.locator(".svmw-control-kernel select").select_option("Linear")
    expect(page.locator(".svmw-control-sigma")).to_have_count(0)
    page.locator(".svmw-control-hard_margin input").click()
    expect(message).to_contain_text("not separable")
    expect(view.locator('[data-plot="surface"] canvas')).to_have_count(0)
    page.locator(".svmw-control-kernel select").select_option("Polynomial")
    expect(view).to_have_attribute("data-tone", "plain")
    expect(page.locator(".svmw-control-degree")).to_be_visible()


def test_editing_by_mouse_and_linked_views(run_in_lab, twin):
    page = run_in_lab([CLASSIFIER])
    view, row = drawn(page), int(twin.result.free[0])
    page.mouse.move(*place(view, twin, *twin.data.X[row]))
    expect(view.locator(".svmw-tip").first).to_contain_text(f"point {row + 1}")
    next_frame(view, page.mouse.down)
    objective = readouts(view)["dual objective"]
    next_frame(view, lambda: page.mouse.move(*place(view, twin, 1.5, 1.5)))
    assert readouts(view)["dual objective"] != objective
    next_frame(view, lambda: page.mouse.move(*place(view, twin, 2, 1.5)))
    page.mouse.up()
    assert in_kernel(page, f"panel.data.X[{row}].tolist()") == pytest.approx([2, 1.5], abs=0.04)
    next_frame(view, page.locator(".svmw-control-undo").click)
    assert readouts(view)["dual objective"] == objective

    page.mouse.move(*centre(area(view, "gram")))
    tip = view.locator('[data-plot="gram"] .svmw-tip')
    expect(tip).to_have_text(re.compile(r"= \d"))
    i, j, value = re.fullmatch(r"K\((\d+), (\d+)\) = (.*)", tip.inner_text()).groups()
    pair = twin.data.X[[int(i) - 1, int(j) - 1]]
    assert float(value.replace("−", "-")) == pytest.approx(sw.Gaussian(0.5)(pair)[0, 1], rel=1e-3)
    assert view.locator('[data-plot="surface"] .svmw-marks').get_attribute("d").count("M") == 2

    next_frame(view, page.get_by_role("button", name="Add ▲").click)
    for step in range(6):  # faster than the kernel answers, and none may be lost
        page.mouse.click(*place(view, twin, -2 + 0.4 * step, -1.6))
    expect(area(view, "surface")).to_have_attribute("aria-label", re.compile("46 points"))


def test_editing_by_keyboard(run_in_lab, twin):
    page = run_in_lab([CLASSIFIER])
    view = drawn(page)
    page.locator(".svmw-control-C .noUi-handle").press("ArrowRight")
    expect(view.locator(".svmw-formula")).to_contain_text("C = 11")
    area(view, "surface").focus()
    for key in ("n", "n", "Shift+ArrowUp", "f"):
        next_frame(view, lambda key=key: page.keyboard.press(key))
    moved, label = in_kernel(page, "[panel.data.X[1].tolist(), int(panel.data.y[1])]")
    assert moved[1] > twin.data.X[1, 1] + 0.2
    assert label == -twin.data.y[1]
    for key, count in (("Delete", 39), ("z", 40)):
        next_frame(view, lambda key=key: page.keyboard.press(key))
        assert in_kernel(page, "len(panel.data)") == count


def touch_drag(page, start, end):
    device = page.context.new_cdp_session(page)
    middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    touches = ("touchStart", [start]), ("touchMove", [middle]), ("touchMove", [end])
    for kind, places in (*touches, ("touchEnd", [])):
        points = [{"x": x, "y": y} for x, y in places]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for_timeout(60)


def test_touch_and_turning_in_three_dimensions(lab, new_page, twin):
    page = new_page(has_touch=True)
    lab.open(page, [CLASSIFIER, "xor = sw.XORPanel()\nxor"])
    view, solid = drawn(page), drawn(page, 1)
    touch_drag(page, place(view, twin, *twin.data.X[0]), place(view, twin, 2, 1.5))
    moved = pytest.approx([2, 1.5], abs=0.05)
    eventually(lambda: in_kernel(page, "panel.data.X[0].tolist()"), moved)
    x, y = centre(page.locator(".svmw-control-C .noUi-handle").first)
    touch_drag(page, (x, y), (x + 150, y))
    expect(view.locator(".svmw-formula")).to_contain_text("C = 10,000")
    x, y = centre(area(solid, "lifted"))
    next_frame(solid, lambda: touch_drag(page, (x, y), (x + 50, y)))
    page.wait_for_timeout(500)
    next_frame(solid, lambda: area(solid, "lifted").press("ArrowLeft"))
    assert in_kernel(page, "xor._session.study.camera.azimuth") == 220 - 30 + 5


def test_a_second_view_outlives_the_first(run_in_lab):
    page = run_in_lab([CLASSIFIER, "panel"])
    drawn(page, 1)
    page.evaluate("() => jupyterapp.shell.currentWidget.content.model.sharedModel.deleteCell(0)")
    expect(page.locator(".svmw-view")).to_have_count(1)
    area(drawn(page), "surface").focus()
    for key in ("n", "Delete"):
        page.keyboard.press(key)
    expect(area(drawn(page), "surface")).to_have_attribute("aria-label", re.compile("39 points"))


def test_shown_twice_and_reloaded(lab, page):
    lab.open(page, [CLASSIFIER, "panel.update(C=3.3333)\npanel"])
    views = drawn(page), drawn(page, 1)
    page.locator(".svmw-control-kernel select").last.select_option("Laplacian")
    for view in views:
        expect(view.locator(".svmw-formula")).to_contain_text("/ 0.5),   C = 3.333")
    in_kernel(page, "panel.update(C=7)")
    run_command(page, "docmanager:save")
    page.reload()
    wait_for_kernel(page)
    view = drawn(page)
    expect(view.locator("canvas")).to_have_count(2)
    page.locator(".svmw-control-C .noUi-handle").first.press("ArrowRight")
    expect(view.locator(".svmw-formula")).to_contain_text("C = 7.9")


def test_a_panel_works_though_anywidget_tired_of_waiting_for_its_script(lab, page):
    page.add_init_script("""{
        const timeout = AbortSignal.timeout.bind(AbortSignal);
        AbortSignal.timeout = (wait) => timeout(wait === 2000 ? 0 : wait);
    }""")
    thrown = []
    page.on("pageerror", lambda error: thrown.append(error.message))
    lab.open(page, [CLASSIFIER, "panel.update(C=7)"])
    formula = drawn(page).locator(".svmw-formula")
    expect(formula).to_contain_text("C = 7")
    page.locator(".svmw-control-C .noUi-handle").press("ArrowRight")
    expect(formula).to_contain_text("C = 7.9")
    unfold(page)
    with page.expect_download():
        page.locator(".svmw-control-save").select_option("json")
    assert LATE_START in thrown


def test_upload_and_download(run_in_lab, tmp_path):
    page = run_in_lab([CLASSIFIER])
    view, path = drawn(page), tmp_path / "<b>big.csv"
    rows = (
        f"{i % 97}.5;{i % 89 * 100};{'x' * 120};{'<i>ab'[: 4 + (i % 97 > 48)]}\n"
        for i in range(90_000)
    )
    path.write_text("<u>u;v;padding;label\n" + "".join(rows), encoding="utf-8")
    assert path.stat().st_size > 11e6  # more than one websocket message may hold
    unfold(page)
    with page.expect_file_chooser() as chooser:
        page.locator(".svmw-control-upload").click()
    chooser.value.set_files(path)
    expect(view.locator(".svmw-notes")).to_contain_text("5,000 of the 90,000", timeout=90_000)
    expect(view.locator(".svmw-legend").first).to_contain_text("<i>ab")
    assert page.locator(".svmw-panel u").count() == 0
    page.locator(".svmw-files input").set_input_files(
        {"name": "bad.csv", "mimeType": "", "buffer": b"a,b"}
    )
    expect(view.locator(".svmw-message")).to_contain_text("bad.csv was not loaded")
    assert in_kernel(page, "len(panel.data)") == 5000
    page.locator(".svmw-control-dataset select").select_option("Circles")
    expect(view.locator(".svmw-notes")).to_be_empty()
    for kind, start in {
        "json": b"{",
        "csv": b"\xef",
        "png": b"\x89PNG",
        "svg": b"<?xml",
        "pdf": b"%PDF",
    }.items():
        with page.expect_download() as download:
            page.locator(".svmw-control-save").select_option(kind)
        assert Path(download.value.path()).read_bytes().startswith(start)
