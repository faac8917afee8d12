"""The table of checks in `checks.js`, on every panel, in every host and browser."""

import re
import shutil
from functools import cache
from urllib.parse import urljoin

import publishing
import pytest
from driving import scene
from inspecting import LAPTOP, LISTENER, PHONE, TABLET, Inspection, wait_for_panels, with_listener
from jupyter_host import LATE_START, JupyterHost, run_command
from looking import drag_sigma_to_its_end, drawn, readouts, serious_violations
from playwright.sync_api import expect
from pyodide_runtime import RUNTIME
from specimens import (
    CELLS,
    LONG_CONTROLS,
    LONG_LABELS,
    OPENING,
    OWN_WORK,
    PREAMBLE,
    TIGHT_LABELS,
    other_views,
    panel_of,
)
from web_host import WebHost
from windows import PlaywrightWindow

from svmwidgets.publish import page as pages

HOSTS = ["recorded page", "nbconvert", "slides", "Quarto", "live page", "live site"]
LIVE = ("live page", "live site")
ASK_ELSEWHERE = ("nbconvert", "slides", "Quarto", "voila")  # for their templates' scripts and fonts
_REFUSED = (
    r"https://(cdnjs\.cloudflare\.com|cdn\.jsdelivr\.net|fonts\.googleapis\.com)/"
    r"\S*(require|jquery|mathjax|mermaid|polyfill|fontawesome|family=)"
)
_JUPYTER = [
    r"^Plugin (@jupyter|@voila|anywidget)\S+ .* to activate",
    re.escape(LATE_START),
    # The `lite` extra installs this extension, which only JupyterLite can load.
    r"^Failed to create module: package: @jupyterlite/pyodide-kernel-extension;",
    r"^\w*Error: .*\n.*/@jupyterlite/pyodide-kernel-extension/",
]
# What hosts say of themselves, with or without a panel.
HOSTS_OWN = {
    "nbconvert": [_REFUSED],
    "slides": [_REFUSED, r"^ReferenceError: .*\bMathJax\b"],
    "Quarto": [_REFUSED, r"^ReferenceError: (define is not|Can't find variable: define)"],
    "lab": _JUPYTER,
    "notebook": [
        *_JUPYTER,
        r"^Menu entry for command \S+ is duplicated",
        r"^\[yjs#509\]",
        r"^TypeError: .*'schema'.*\n.*/static/notebook/",
    ],
    "voila": [
        *_JUPYTER,
        _REFUSED,
        r"shared (singleton )?module @jupyter",
        r"^Failed to create module: package: @jupyter-notebook/",
        r"RUNTIME-012(.*\n)+.*/labextensions/@jupyter-notebook/",
    ],
}


def own_page(folder, fragments):
    (folder / "all.html").write_text(pages.document("All", "".join(fragments)), encoding="utf-8")
    return folder / "all.html"


@pytest.fixture(scope="session")
def published(tmp_path_factory, needs, recorded_lesson):
    """Gives a host's address and the code of its panels. Each is built once, when first wanted."""
    root = tmp_path_factory.mktemp("published")

    @cache
    def build(host):
        here, codes = root / host.replace(" ", "-"), OPENING
        here.mkdir(exist_ok=True)
        if host in LIVE:
            needs(RUNTIME.exists(), "Pyodide: run python tests/pyodide_runtime.py")
        match host:
            case "recorded page":
                more = LONG_LABELS + TIGHT_LABELS + OWN_WORK + other_views()
                stills = [pages.fragment(panel_of(code)._session, []) for code in more]
                path = own_page(here, publishing.fragments_in(recorded_lesson()) + stills)
                codes = OPENING + more
            case "live page":
                codes = OPENING + LONG_CONTROLS
                sessions = (panel_of(code)._session for code in codes)
                path = own_page(here, (pages.fragment(s, [], True, runtime.url) for s in sessions))
            case "nbconvert":
                path = publishing.nbconvert_html(here, recorded_lesson())
            case "slides":
                needs(all(p.exists() for p in publishing.SLIDE_PACKAGES), "reveal.js: run npm ci")
                path = publishing.nbconvert_slides(here, recorded_lesson())
            case "Quarto":
                needs(shutil.which("quarto"), "Quarto on the PATH")
                shutil.copy(recorded_lesson(), here)
                path = publishing.quarto(here)
            case "live site":
                path = publishing.live_site(here, CELLS, runtime.url)
        assert "widget-state" not in path.read_text(encoding="utf-8")
        return web.url + with_listener(path).relative_to(root).as_posix(), codes

    with WebHost(root) as web, WebHost(RUNTIME) as runtime:
        yield build


def move_one_slider(inspection):
    """Its own panel follows, and is still whole. No other panel moves."""
    window, index = inspection.window, OPENING.index("sw.ClassifierPanel()")
    views = "[...document.querySelectorAll('.svmw-view')]"
    others = f"() => {views}.map((view) => view.dataset.frame).filter((_, at) => at !== {index})"
    before = window.run(others)
    inspection.turn_to(index)
    window.press_end("input[type=range][name=C]")
    window.wait_until(f"() => {views}[{index}].textContent.includes('C = 10,000')")
    inspection.look(index, "sw.ClassifierPanel(C=10_000)", "after a key")
    assert window.run(others) == before


def follow_the_front_page(page, lesson):
    page.goto(urljoin(lesson, "index.html"))
    expect(page.locator("h1")).to_contain_text(publishing.SITE_TITLE)
    page.locator(".contents").get_by_role("link", name="Lesson").click()
    page.wait_for_url("**/lesson.html")
    drawn(page)
    expect(page.locator("math msup:not(.svmw-page *)")).to_have_text("x2")
    expect(page.locator("math msup:not(.svmw-page *)")).to_be_visible()


@pytest.mark.parametrize("engine", ["chromium", "firefox", "webkit"])
@pytest.mark.parametrize("host", HOSTS)
def test_a_published_panel_is_whole(host, engine, published, other_browser, new_page):
    if engine == "chromium":
        window = PlaywrightWindow(new_page(allow_refused=host in ASK_ELSEWHERE))
    else:
        window = other_browser(engine)
    address, codes = published(host)
    window.open(address)
    wait_for_panels(window, len(codes), live=host in LIVE)

    def turn_to(index):
        if host == "slides":
            window.wait_until("() => document.querySelector('.reveal.ready')")
            window.run("(at) => { location.hash = `/${at}`; }", index + 2)  # title and preamble
            panel = f"document.querySelectorAll('.svmw-page')[{index}]"
            window.wait_until(f"() => {panel}.closest('.present')")

    inspection = Inspection(window, codes, "live" if host in LIVE else "recorded", turn_to)
    # Slides scale one layout. On a phone their markers are too small for a hit test.
    inspection.look_at_all(TABLET if host == "slides" else PHONE, LAPTOP)
    if host in ("recorded page", "live page"):
        inspection.measure_heights()
        inspection.look_while_presenting()
    move_one_slider(inspection)
    inspection.drag()
    inspection.assert_faultless(HOSTS_OWN.get(host, ()))
    if (host, engine) == ("live site", "chromium"):
        follow_the_front_page(window.page, address)


def look_in_jupyter(server, page, codes, *widths):
    page.add_init_script(LISTENER)
    window = PlaywrightWindow(page)
    server.open(page, [PREAMBLE, *codes])
    wait_for_panels(window, len(codes))
    inspection = Inspection(window, codes)
    inspection.look_at_all(*widths)
    return inspection


def assert_accessible_in_both_themes(page, axe, panels):
    assert serious_violations(page, axe, panels) == []
    run_command(page, "apputils:change-theme", theme="JupyterLab Dark")
    try:
        expect(drawn(page)).to_have_css("background-color", "rgb(17, 17, 17)")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        assert serious_violations(page, axe, panels) == []
    finally:  # other tests share the server
        run_command(page, "apputils:change-theme", theme="JupyterLab Light")


def test_jupyterlab(lab, page, axe):
    inspection = look_in_jupyter(lab, page, OPENING + LONG_CONTROLS, TABLET, LAPTOP)
    panels = page.locator(".svmw-panel").element_handles()[: len(OPENING)]
    for index, code in enumerate(OPENING):
        assert readouts(drawn(page, index)) == dict(scene(panel_of(code)).caption.readouts)
    inspection.measure_heights()
    inspection.drag()
    inspection.assert_faultless(HOSTS_OWN["lab"])
    assert_accessible_in_both_themes(page, axe, panels)


@pytest.mark.parametrize("app", ["notebook", "voila"])
def test_other_jupyter(app, new_page, tmp_path):
    with JupyterHost(tmp_path, app) as server:
        page = new_page(allow_refused=app in ASK_ELSEWHERE)
        inspection = look_in_jupyter(server, page, OPENING, PHONE, LAPTOP)
        drag_sigma_to_its_end(page)
        expect(drawn(page).locator(".svmw-formula")).to_contain_text("20²")
        inspection.drag()
        inspection.assert_faultless(HOSTS_OWN[app])
