"""Panels under Colab's versions of the widgets, in a stand-in page. Colab itself is not run."""

import re

import numpy as np
import pytest
from colab_front_end import FRONT_END
from colab_host import run_cells, set_theme, stand_in
from driving import scene
from handling import drag, place_of
from inspecting import LAPTOP, LISTENER, PHONE, Inspection, wait_for_panels
from looking import drag_sigma_to_its_end, drawn, next_frame, readouts, serious_violations, unfold
from playwright.sync_api import expect
from specimens import OPENING, PREAMBLE
from windows import PlaywrightWindow

import svmwidgets as sw

THEMES = {
    "light": ("rgb(33, 33, 33)", "rgb(255, 255, 255)"),
    "dark": ("rgb(213, 213, 213)", "rgb(56, 56, 56)"),
}


@pytest.fixture
def colab(needs, lab, page, tmp_path):
    needs((FRONT_END / "public").exists(), "a front end: run python tests/colab_front_end.py")
    page.add_init_script(LISTENER)
    with stand_in(page, lab, tmp_path / "stand-in"):
        yield page


def test_every_panel_is_whole_in_both_themes(colab, axe):
    window = PlaywrightWindow(colab)
    no_stills = (
        "from svmwidgets.widgets import stills\nstills.are_wanted = lambda: False"  # for speed
    )
    run_cells(colab, no_stills, PREAMBLE, *OPENING)
    wait_for_panels(window, len(OPENING))
    inspection = Inspection(window, OPENING)
    inspection.look_at_all(PHONE)
    set_theme(colab, "dark")
    inspection.look_at_all(LAPTOP)
    inspection.measure_heights()
    inspection.look_while_presenting()
    inspection.drag()
    inspection.assert_faultless()

    unfold(colab)
    panels = colab.locator(".svmw-panel").element_handles()
    looked_at = [panels[OPENING.index(f"sw.{name}Panel()")] for name in ("Classifier", "SMO")]
    for theme, (ink, paper) in THEMES.items():
        set_theme(colab, theme)
        expect(drawn(colab)).to_have_css("color", ink)
        expect(drawn(colab)).to_have_css("background-color", paper)
        assert serious_violations(colab, axe, looked_at) == []


def test_the_stock_controls_files_and_play_work(colab, tmp_path):
    run_cells(colab, "import svmwidgets as sw\npanel = sw.ClassifierPanel(size=30)\npanel")
    view, twin = drawn(colab), sw.ClassifierPanel(size=30)
    expect(colab.locator(".svmw-still img")).to_have_count(1)
    expect(colab.locator(".svmw-still")).to_be_hidden()
    drag_sigma_to_its_end(colab)
    expect(view.locator(".svmw-formula")).to_contain_text("20²")
    run_cells(colab, "panel.update(sigma=0.4)")
    expect(colab.locator(".svmw-control-sigma input")).to_have_value("0.4")
    expect(colab.locator(".svmw-control-sigma .widget-label").first).to_have_attribute(
        "title", re.compile("width")
    )
    box = colab.locator(".svmw-control-C input")
    box.fill("3.3")
    box.press("Enter")
    expect(view.locator(".svmw-formula")).to_contain_text("C = 3.3")
    twin.update(sigma=0.4, C=3.3)
    assert readouts(view) == dict(scene(twin).caption.readouts)

    next_frame(view, lambda: drag(colab, place_of(view, twin, 0), np.array([25, 0])))
    colab.mouse.up()
    colab.get_by_role("button", name="Delete").click()
    colab.mouse.click(*place_of(view, twin, 5))
    colab.locator(".svmw-control-kernel select").select_option(label="Laplacian")
    expect(view.locator(".svmw-formula")).not_to_contain_text("²")

    unfold(colab)
    with colab.expect_download() as saving:
        colab.get_by_label("Save").select_option("json")
    saved = sw.from_json(saving.value.path())
    assert (len(saved.data), saved.settings["kernel"]) == (29, "laplacian")
    assert saved.data.X[0, 0] > twin.data.X[0, 0]
    (tmp_path / "few.csv").write_text("u,v,kind\n0.5,1,a\n0,2,a\n3,1,b\n4,0.5,b\n")
    colab.locator("input[type=file]").set_input_files(tmp_path / "few.csv")
    expect(view.locator('[data-plot="surface"] .svmw-name')).to_have_text(["u", "v"])

    run_cells(colab, "sw.SMOPanel(step=0)")
    step, play = colab.locator(".svmw-control-step input"), colab.locator(".widget-play button")
    play.first.click()
    expect(step).to_have_value(re.compile("^[2-9]"))
    colab.get_by_role("button", name="Reset").last.click()
    expect(step).to_have_value("0")
    colab.wait_for_timeout(900)  # two steps, had Reset not stopped it
    expect(step).to_have_value("0")
    assert colab.evaluate("complaints") == []


def test_a_slider_stays_where_python_puts_it(colab):
    """This front end rounds a handle's place down, and sends that back as a move."""
    run_cells(colab, "import svmwidgets as sw\npanel = sw.LossPanel(controls=['size'])\npanel")
    size = colab.locator(".svmw-control-size input")
    expect(size).to_have_value("20")
    listen = (
        "heard = []\npanel.parameters['size'].observe(lambda to: heard.append(to.new), 'value')"
    )
    run_cells(colab, listen, "for size in range(21, 27): panel.update(size=size)")
    expect(size).to_have_value("26")
    colab.locator(".svmw-control-size .noUi-handle").press("ArrowRight")
    expect(size).to_have_value("27")
    run_cells(colab, "heard")
    expect(colab.locator("body > div").last).to_have_text(str(list(range(21, 28))))
