"""Zooming and panning under a real wheel, fingers and keys, and the page that still scrolls."""

from functools import partial

import fingers
import numpy as np
import pytest
from driving import scene
from handling import MARKERS, RUN, busy, drag, markers_at, place_of
from jupyter_host import in_kernel
from looking import area, centre, drawn, eventually, next_frame, serious_violations
from playwright.sync_api import expect

import svmwidgets as sw
from svmwidgets.publish.assets import script
from svmwidgets.scene.axes import linear_axis

# Standardised, so that the plot's coordinates are not the data's units.
SET_UP = """import os, time
import svmwidgets as sw
X = [(100 + 10 * x, y / 10) for x in range(4) for y in range(4)]
panel = sw.ClassifierPanel(X, [x > 110 for x, _ in X], plots=["surface"], standardise=True)"""
SCROLLED = """(area) => {
    let sum = 0;
    for (let around = area; around; around = around.parentElement) sum += around.scrollTop;
    return sum;
}"""
TICKS = "(area) => [...area.querySelectorAll('.svmw-axes text')].map((text) => text.textContent)"
ZOOMED_TO = "panel._session.study.source.zoomed_to"


class Shown:
    """A panel in Lab, above enough to scroll, and its twin here."""

    def __init__(self, run_in_lab):
        self.page = run_in_lab([f"{SET_UP}\npanel", "print('\\n' * 80)"], height=900)
        self.view, names = drawn(self.page), {}
        exec(SET_UP, names)
        self.twin, self.plot = names["panel"], area(self.view, "surface")
        self.back = self.view.get_by_role("button", name="Reset view")

    def place(self, row):
        cloud, box = self.twin._session.study.source.cloud, self.plot.bounding_box()
        plot = scene(self.twin).plots["surface"]
        low, high = np.array([(axis.low, axis.high) for axis in (plot.x, plot.y)]).T
        across, up = (cloud.xy[row] - low) / (high - low)
        return np.array([box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]])

    def gap(self):
        """The middle of four points."""
        return (self.place(5) + self.place(10)) / 2

    def points(self):
        return in_kernel(self.page, "panel.data.X.tolist()")

    def choose(self, tool):
        next_frame(self.view, lambda: self.page.evaluate(RUN, f"panel.update(tool={tool!r})"))

    def touch(self, *steps):
        fingers.touch(self.page, *steps)

    def swipe(self, start, shift, rest=0):
        fingers.swipe(self.page, start, shift, rest)


@pytest.fixture
def shown(run_in_lab):
    return Shown(run_in_lab)


def wheel_with_control(page, place, turns):
    page.mouse.move(*place)
    page.keyboard.down("Control")
    for _ in range(abs(turns)):
        page.mouse.wheel(0, -100 * np.sign(turns).item())
    page.keyboard.up("Control")


def test_the_view_moves_ahead_of_python_and_edits_land_where_they_were_seen(shown, tmp_path):
    page, plot, view = shown.page, shown.plot, shown.view
    fixed, other, gap = shown.place(5), shown.place(10), shown.gap()
    expect(shown.back).to_be_hidden()
    with busy(page, tmp_path / "zoom"):
        wheel_with_control(page, fixed.round(), 2)
        times = np.exp(0.5)
        eventually(lambda: markers_at(plot, (other - fixed.round()) * times + fixed.round()) > 0, 1)
        expect(shown.back).to_be_visible()
        expect(plot).to_contain_text("Waiting for Python")
        drag(page, gap, (-20, 10))
        page.mouse.up()
        other = (other - fixed.round()) * times + fixed.round() + (-20, 10)
        assert markers_at(plot, other)
        ticks = plot.evaluate(TICKS)
        step = (shown.place(9) - fixed)[0] * times  # 10 of the data's units
        drag(page, other, (step / 4, 0))
    expect(view.locator(".svmw-unknown")).to_be_hidden()
    assert markers_at(plot, np.add(other, (step / 4, 0)))
    page.mouse.up()
    assert plot.evaluate(TICKS) == ticks
    np.testing.assert_allclose(shown.points()[10], [122.5, 0.2], rtol=2e-3)
    canvas, box = plot.locator("canvas").bounding_box(), plot.bounding_box()
    assert canvas["width"] < 1.02 * box["width"]  # it is redrawn, and no longer stretched

    with busy(page, tmp_path / "back"):
        shown.back.click()
        assert markers_at(plot, fixed)
        expect(view.locator(".svmw-unknown")).to_be_visible()
        expect(plot).to_be_focused()
    eventually(lambda: in_kernel(page, ZOOMED_TO), None)

    for key in "++dw-":
        page.keyboard.press(key)
    eventually(lambda: round((in_kernel(page, ZOOMED_TO) or [0])[-1], 6), 1.5)
    page.keyboard.press("n")  # the first point has gone out of view, and is brought back
    assert markers_at(plot, centre(plot))
    page.locator(".svmw-control-reset").click()
    expect(shown.back).to_be_hidden()

    before = plot.evaluate(SCROLLED)
    page.mouse.move(*shown.gap())
    page.mouse.wheel(0, 40)
    eventually(lambda: plot.evaluate(SCROLLED) > before, True)
    expect(shown.back).to_be_hidden()


def test_one_finger_scrolls_or_drags_a_point_and_two_zoom(shown):
    page, plot, points = shown.page, shown.plot, shown.points()
    on_a_point = partial(shown.place, 5)
    swipes = [("add1", shown.gap, -45), ("move", on_a_point, 45), ("delete", on_a_point, -45)]
    for tool, start, way in swipes:
        shown.choose(tool)
        before = plot.evaluate(SCROLLED)
        shown.swipe(start(), (0, way))
        eventually(lambda: abs(plot.evaluate(SCROLLED) - before) > 10, True)  # noqa: B023
    assert shown.points() == points
    shown.touch([shown.place(15)])
    eventually(shown.points, points[:15])

    shown.choose("add1")
    before, start = plot.evaluate(SCROLLED), shown.place(0)
    shown.swipe(start, (0, -30), rest=0.3)
    eventually(lambda: shown.points()[0][1] > 0.02, True)
    assert markers_at(plot, np.add(start, (0, -30)))

    middle, first = shown.gap(), shown.place(5)  # one of the two starts on a point
    reach = first - middle
    steps = [
        (np.add(middle, (0, 20 * share)), reach * (1 + share)) for share in np.linspace(0, 1, 5)
    ]
    shown.touch([first], *([at + arm, at - arm] for at, arm in steps))
    eventually(lambda: round((in_kernel(page, ZOOMED_TO) or [0])[-1], 2), 2)
    assert markers_at(plot, np.add(middle, (0, 20)) + 2 * reach)
    assert shown.points()[1:] == points[1:15]
    assert plot.evaluate(SCROLLED) == before
    shown.touch([np.add(middle, (0, 20))])
    eventually(lambda: len(shown.points()), 16)
    np.testing.assert_allclose(shown.points()[-1], [115, 0.15], rtol=0.01)


def test_a_recording_zooms_within_what_it_has_and_stays_zoomed(page, tmp_path, axe):
    panel = sw.ClassifierPanel(size=20, plots=["surface"], xlabel="<b>width</b>")
    panel.save_html(tmp_path / "page.html", vary={"C": [1, 10], "dataset": ["moons", "circles"]})
    page.goto((tmp_path / "page.html").as_uri())
    view = drawn(page)
    plot, back = area(view, "surface"), view.get_by_role("button", name="Reset view")
    opening, home = plot.evaluate(MARKERS), place_of(view, panel, 0)
    assert "<b>width</b>" in plot.evaluate(TICKS)
    expect(view.get_by_role("button", name="Zoom out")).to_be_disabled()
    wheel_with_control(page, centre(plot), -2)
    drag(page, np.array(centre(plot)), (40, 40))
    page.mouse.up()
    assert plot.evaluate(MARKERS) == opening

    view.get_by_role("button", name="Zoom in").press("Enter")
    zoomed = centre(plot) + 1.5 * (home - centre(plot))
    assert markers_at(plot, zoomed)
    next_frame(view, lambda: page.locator("input[name=C]").press("ArrowLeft"))
    assert markers_at(plot, zoomed)
    assert serious_violations(page, axe, ".svmw-page") == []
    drag(page, np.array(centre(plot)), (300, 0))
    page.mouse.up()
    assert abs(plot.locator("canvas").bounding_box()["x"] - plot.bounding_box()["x"]) < 3

    next_frame(view, lambda: page.locator(".svmw-control-dataset select").select_option(index=1))
    expect(back).to_be_hidden()


def test_the_browsers_ticks_are_pythons(page):
    rng, cases = np.random.default_rng(0), []
    for _ in range(400):
        shift, stretch = rng.normal(size=2) * 10.0 ** rng.integers(-7, 10, 2)
        low, length = rng.normal() * 3, 10 ** rng.uniform(-3, 1.5)
        if abs(shift) < 1e9 * abs(stretch) * length:
            cases.append((low, low + length, "x", int(rng.integers(5, 7)), shift, abs(stretch)))
    found = page.evaluate(
        f"""(cases) => {{ {script("view/ticks.js")}
            return cases.map(([low, high, name, count, shift, stretch]) =>
                axisAlong({{ name, count, shift, stretch }}, low, high));
        }}""",
        cases,
    )
    for case, axis in zip(cases, found, strict=True):
        wanted = linear_axis(*case)
        places, texts = zip(*axis["ticks"], strict=True)
        assert (axis["label"], texts) == (wanted.label, tuple(text for _, text in wanted.ticks))
        expected = [place for place, _ in wanted.ticks]
        np.testing.assert_allclose(places, expected, atol=1e-5 * (wanted.high - wanted.low))
