"""Formulas as each engine sets them, with no network and no maths font of the computer's."""

import pytest
from inspecting import wait_for_panels, with_listener
from windows import PlaywrightWindow

import svmwidgets as sw
from svmwidgets.publish import page as pages

# The boxes of the first formula's parts, as [left, top, right, bottom].
_BOXES = """() => {
    const formula = document.querySelector(".svmw-view .svmw-formula");
    const box = (element) => ["left", "top", "right", "bottom"].map(
        (side) => element.getBoundingClientRect()[side]);
    const [fraction, power] = ["mfrac", "mfrac msup"].map((tag) => formula.querySelector(tag));
    const bracket = formula.querySelector('mo[stretchy="true"]');
    const parts = [fraction, ...fraction.children, ...power.children, bracket].map(box);
    const colour = (selector) => getComputedStyle(formula.querySelector(selector)).color;
    const font = [...document.fonts].find(({ family }) => family.includes("svmw-math"));
    return { parts, font: font.status, colours: [colour("math"), colour(".svmw-accent mi")] };
}"""
# Where every symbol of a panel's formula is, and what its numbers are, at each stop of a slider.
_DRAG = """(index, name) => {
    const panel = document.querySelectorAll(".svmw-page")[index];
    const slider = panel.querySelector(`input[type=range][name=${name}]`);
    const all = (selector) => [...panel.querySelectorAll(`.svmw-formula ${selector}`)];
    return Array.from({ length: Number(slider.max) + 1 }, (_, stop) => {
        slider.value = stop;
        slider.dispatchEvent(new Event("input"));
        const places = all(":is(mi, mfrac, .svmw-live)").map((one) => one.getBoundingClientRect());
        return {
            places: places.map(({ left, bottom }) => [Math.round(left), Math.round(bottom)]),
            numbers: all(".svmw-live").map((one) => one.textContent),
            slider: slider.getAttribute("aria-valuetext"),
        };
    });
}"""


@pytest.fixture(scope="module")
def formulas():
    gaussian = sw.GramPanel(plots=[])
    in_gamma = sw.GramPanel(plots=[], notation=["textbook", {"σ": "γ"}])
    widths = {"sigma": [0.022, 0.5, 20]}
    recorded = [(gaussian, widths), (in_gamma, widths), (sw.MarginPanel(plots=[]), ["C"])]
    fragments = (pages.fragment(panel._session, vary) for panel, vary in recorded)
    return pages.document("Formulas", "".join(fragments))


@pytest.mark.parametrize("engine", ["chromium", "firefox", "webkit"])
def test_formulas_are_typeset_and_hold_still_in_a_drag(engine, formulas, request, web, tmp_path):
    if engine == "chromium":
        window = PlaywrightWindow(request.getfixturevalue("page"))
    else:
        window = request.getfixturevalue("other_browser")(engine)
    (tmp_path / "page.html").write_text(formulas, encoding="utf-8")
    window.open(web.url + with_listener(tmp_path / "page.html").name)
    wait_for_panels(window, 3)
    window.run("() => document.fonts.ready.then(() => true)")

    found = window.run(_BOXES)
    fraction, numerator, denominator, base, exponent, bracket = found["parts"]
    assert found["font"] == "loaded"
    assert numerator[3] <= denominator[1]
    assert exponent[0] >= base[2] - 1
    assert exponent[3] < base[3] - 3
    assert bracket[3] - bracket[1] > 0.8 * (fraction[3] - fraction[1]) > 20
    assert found["colours"][0] != found["colours"][1]

    drags = [window.run(_DRAG, *one) for one in enumerate(["sigma", "sigma", "C"])]
    for stops in drags:
        assert all(stop["places"] == stops[0]["places"] for stop in stops)
    assert [stop["numbers"] for stop in drags[0]] == [["0.022"], ["0.5"], ["1"], ["20"]]
    assert [stop["numbers"] for stop in drags[1]] == [["0.00125"], ["0.5"], ["2"], ["1,033"]]
    assert [stop["slider"] for stop in drags[1]] == ["0.00125", "0.5", "2", "1033"]
    assert len({tuple(stop["numbers"]) for stop in drags[2]}) == len(drags[2]) > 20
