"""Quick and clumsy gestures while the kernel is busy, against a model of what they meant."""

import re

import numpy as np
import pytest
from driving import scene
from jupyter_host import in_kernel
from looking import area, drawn, pixel
from playwright.sync_api import expect

import svmwidgets as sw

SET_UP = """import time
import numpy as np
import svmwidgets as sw
X = np.array([(x, y) for x in range(6) for y in range(6)], dtype=float)
y = (X.sum(axis=1) > 5).astype(int)"""
SLOW_PANEL = """def slow(X, Z):
    time.sleep(0.05)
    return X @ Z.T
panel = sw.ClassifierPanel((X, y), kernel=sw.Custom(slow), plots=["surface"], standardise=False)
panel"""
TOOLS = {"drag": "Move", "add": "Add ▲", "flip": "Flip", "delete": "Delete"}


class Hand:
    """Acts on a grid of points without waiting, and keeps a list of the points that it means."""

    def __init__(self, page, view):
        names = {}
        exec(SET_UP, names)
        plot = scene(sw.ClassifierPanel((names["X"], names["y"]))).plots["surface"]
        self.page, self.view, self.tool = page, view, "Move"
        self.points = np.column_stack([names["X"], names["y"]]).tolist()
        corners = (pixel(view, "surface", (plot.x, plot.y), at, at) for at in (0, 1))
        self.origin, unit = map(np.array, corners)
        self.scale = unit - self.origin

    def at(self, point, offset=(0, 0)):
        return self.origin + self.scale * point[:2] + offset

    def choose(self, action):
        if self.tool != TOOLS[action]:
            self.tool = TOOLS[action]
            self.page.locator(".svmw-control-tool").get_by_role("button", name=self.tool).click()

    def delete(self, point, clicks):
        self.page.mouse.click(*self.at(point), click_count=clicks)
        self.points.remove(point)

    def flip(self, point):
        self.page.mouse.click(*self.at(point))
        point[2] = 1 - point[2]

    def add(self, point):
        """Well within the reach of a point that is there already."""
        self.page.mouse.click(*self.at(point, (5, 0)))
        self.points.append([point[0] + 5 / self.scale[0], point[1], 1])

    def drag(self, point):
        self.page.mouse.move(*self.at(point))
        self.page.mouse.down()
        point[:2] = point[0] + 0.4, point[1] + 0.4
        self.page.mouse.move(*self.at(point), steps=3)
        self.page.mouse.up()

    def assert_was_understood(self):
        self.page.locator(".svmw-control-C input").click()  # leaving the plot sends what waits
        found = in_kernel(self.page, "np.column_stack([panel.data.X, panel.data.y]).tolist()")
        np.testing.assert_allclose(found, self.points, atol=1.5 / self.scale[0])
        count = re.compile(f"{len(self.points)} points")
        expect(area(self.view, "surface")).to_have_attribute("aria-label", count)
        assert in_kernel(self.page, "panel.error") is None


@pytest.fixture
def hand(run_in_lab):
    page = run_in_lab([SET_UP, SLOW_PANEL], height=1000)
    return Hand(page, drawn(page))


def test_a_double_click_deletes_one_point_and_add_works_beside_another(hand):
    hand.choose("delete")
    hand.delete(hand.points[7], clicks=2)
    hand.assert_was_understood()
    hand.choose("add")
    hand.add(hand.points[20])
    hand.assert_was_understood()


def test_a_seeded_run_of_quick_gestures_does_what_was_meant(hand):
    """No point is touched twice, so the hand never needs a picture that has yet to come."""
    rng, untouched = np.random.default_rng(0), list(hand.points)
    for row in rng.permutation(len(untouched))[:28]:
        action = rng.choice([*TOOLS, "delete"])
        hand.choose(action)
        clicks = {"clicks": int(rng.integers(1, 3))} if action == "delete" else {}
        getattr(hand, action)(untouched[row], **clicks)
    hand.assert_was_understood()
