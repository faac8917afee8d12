"""3-D plots, which the browser projects by itself."""

import re

import numpy as np
import pytest
from driving import scene
from looking import area, centre, drawn, next_frame, pixel
from playwright.sync_api import expect

import svmwidgets as sw
from svmwidgets.scene import Path, Points, Text

# Among them are views along an axis or a wall, where edges of the box tie.
VIEWS = [(0, 0), (90, 0), (180, 90), (45, -90), (270, 35), (135, -20), (17, 8), (311, 64)]
SHAPES = """(area) => [...area.querySelector(".svmw-shapes").children].map((layer) => ({
    places: layer.matches("g")
        ? [...layer.children].map((text) => ["x", "y"].map((name) => +text.getAttribute(name)))
        : [...layer.getAttribute("d").matchAll(/[ML]([-\\d.]+),([-\\d.]+)/g)].map(
            ([, x, y]) => [+x, +y]),
    strings: [...layer.children].map((text) => text.textContent),
}))"""


def places_of(layer):
    places = np.vstack([np.empty((0, 2)), *layer.lines]) if isinstance(layer, Path) else layer.xy
    return places[~np.isnan(places).any(axis=1)]


def assert_shows(view, panel):
    """Every layer of Python's projection is there, in its order and to a fifth of a pixel."""
    plot = area(view, "lifted")
    side, found = plot.bounding_box()["width"], plot.evaluate(SHAPES)
    layers = [layer for layer in scene(panel).plots["lifted"].layers if len(places_of(layer))]
    assert len(found) == len(layers)
    for shown, layer in zip(found, layers, strict=True):
        wanted = (places_of(layer) * (1, -1) + 1) * side / 2
        if not isinstance(layer, Text):
            np.testing.assert_allclose(shown["places"], wanted, atol=0.2)
            continue
        assert sorted(shown["strings"]) == sorted(layer.strings)
        if layer.offset == (0, 0):  # the box's labels, which only the plot's edge may push aside
            is_free = np.abs(layer.xy) < 0.8
            np.testing.assert_allclose(
                np.array(shown["places"])[is_free], wanted[is_free], atol=0.2
            )


@pytest.mark.parametrize(
    "make",
    [
        sw.XORPanel,
        lambda: sw.LiftPanel("circles", selected=3),
        lambda: sw.LiftPanel(
            (9 * sw.datasets.moons(30).X, sw.datasets.moons(30).y), shape="saddle"
        ),
    ],
    ids=["XOR", "to scale", "a cube"],
)
def test_the_browser_projects_as_python_does(make, page, tmp_path):
    panel = make()
    page.goto(panel.save_html(tmp_path / "solid.html", vary=[]).as_uri())
    view = drawn(page)
    assert_shows(view, panel)
    for azimuth, elevation in VIEWS:
        link = f"svmw=at_{azimuth}_{elevation}"
        next_frame(view, lambda link=link: page.evaluate("(to) => { location.hash = to; }", link))
        panel.update(azimuth=azimuth, elevation=elevation)
        assert_shows(view, panel)


def test_a_recorded_view_turns_and_stays_turned(page, tmp_path):
    panel = sw.XORPanel()
    page.goto(panel.save_html(tmp_path / "xor.html", vary={"c": [0, 4]}).as_uri())
    view = drawn(page)
    expect(view).to_contain_text("drag to turn")
    x, y = centre(area(view, "lifted"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 100, y - 70, steps=3)
    panel.update(azimuth=160, elevation=-22)
    assert_shows(view, panel)
    page.mouse.up()
    page.keyboard.press("ArrowLeft")
    next_frame(view, lambda: page.locator("input[type=range][name=c]").press("End"))
    panel.update(azimuth=165, c=4)
    assert_shows(view, panel)

    plot = scene(panel).plots["lifted"]
    marks = next(e for e in plot.layers if isinstance(e, Points) and e.link and len(e.xy))
    page.mouse.move(*pixel(view, "lifted", (plot.x, plot.y), *marks.xy[0]))
    tip = view.locator('[data-plot="lifted"] .svmw-tip')
    expect(tip).to_contain_text(f"point {marks.link.ids[0] + 1}")

    page.wait_for_url(re.compile("svmw=at.1_165_-22"))
    page.reload()
    assert_shows(drawn(page), panel)
