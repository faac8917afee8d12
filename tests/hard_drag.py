"""A hard setting in a real browser: a marked picture at once, and the exact one at rest."""

from functools import cache

from driving import scene
from jupyter_host import in_kernel
from looking import centre, drawn, readouts
from playwright.sync_api import expect

import svmwidgets as sw

HARD = {"size": 1500, "noise": 0.3}
CELL = f"import svmwidgets as sw\npanel = sw.ClassifierPanel(**{HARD})\npanel"
WATCH = """(view) => {
    globalThis.shown = [];
    const formula = view.querySelector(".svmw-formula");
    const note = () => shown.push([view.dataset.tone, formula.textContent]);
    new MutationObserver(note).observe(view, { attributeFilter: ["data-frame"] });
}"""


@cache
def exact_readouts():
    return dict(scene(sw.ClassifierPanel(**HARD, sigma=0.02)).caption.readouts)


def assert_interim_then_exact(page, view):
    expect(view.locator(".svmw-formula")).to_contain_text("0.02²")
    expect(view).to_have_attribute("data-tone", "plain", timeout=90_000)
    tones = [tone for tone, formula in page.evaluate("shown") if "0.02²" in formula]
    assert tones[0] == "interim"
    assert readouts(view) == exact_readouts()


def drag_to_the_narrowest(page):
    view = drawn(page)
    expect(view).to_have_attribute("data-tone", "plain")
    view.evaluate(WATCH)
    x, y = centre(page.locator(".svmw-control-sigma .noUi-handle"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 200, y, steps=20)
    page.mouse.up()
    assert_interim_then_exact(page, view)
    assert in_kernel(page, "panel._session.is_interim") is False
