"""Reading and touching a drawing in a browser, as a person would."""

import re
import time

from playwright.sync_api import expect

expect.set_options(timeout=30_000)


def drawn(scope, index=0):
    view = scope.locator(".svmw-view").nth(index)
    expect(view).to_have_attribute("data-frame", re.compile(r"\d"), timeout=90_000)
    at_rest(view)
    return view


def area(view, plot):
    found = view.locator(f'[data-plot="{plot}"] .svmw-area')
    found.scroll_into_view_if_needed()
    return found


def pixel(view, plot, axes, x, y):
    """The page position of a point of a plot whose (x, y) axes are given."""
    box, (across, up) = area(view, plot).bounding_box(), axes
    return (
        box["x"] + box["width"] * (x - across.low) / (across.high - across.low),
        box["y"] + box["height"] * (up.high - y) / (up.high - up.low),
    )


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def unfold(scope):
    """Opens More in the first panel, unless it is open."""
    more = scope.locator(".svmw-more").first
    if more.get_attribute("aria-expanded") == "false":
        more.click()


def drag_sigma_to_its_end(page):
    x, y = centre(page.locator(".svmw-control-sigma .noUi-handle").first)
    length = page.locator(".svmw-control-sigma .noUi-base").first.bounding_box()["width"]
    page.mouse.move(x, y)
    page.mouse.down()
    for step in range(30):
        page.mouse.move(x + length * step / 24, y)
        page.wait_for_timeout(20)
    page.mouse.up()


def at_rest(view):
    expect(view).not_to_have_attribute("data-tone", re.compile("interim|filling"))


def readouts(view):
    at_rest(view)
    return dict(zip(*(view.locator(tag).all_inner_texts() for tag in ("dt", "dd")), strict=True))


def any_next_frame(view, action):
    before = view.get_attribute("data-frame")
    action()
    expect(view).not_to_have_attribute("data-frame", before)


def next_frame(view, action):
    any_next_frame(view, action)
    at_rest(view)


def eventually(read, expected):
    """For what no locator can wait on. `read` must call the browser, which then gets its turn."""
    deadline = time.monotonic() + 30
    while (found := read()) != expected:
        assert time.monotonic() < deadline, found
        time.sleep(0.05)


def serious_violations(page, axe, within):
    page.add_script_tag(path=axe)
    found = page.evaluate("async (within) => (await axe.run(within)).violations", within)
    return [
        (violation["id"], node["html"][:200], node["failureSummary"][:250])
        for violation in found
        for node in violation["nodes"][:2]
        if violation["impact"] in ("serious", "critical")
    ]
