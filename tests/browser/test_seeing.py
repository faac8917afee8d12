"""The table of checks in `checks.js`, on every panel, in every host and browser."""

import shutil
from contextlib import ExitStack
from functools import cache

import nbformat
import publishing
import pytest
import windows
from inspecting import LAPTOP, LISTENER, PHONE, faults, wait_for_panels, with_listener
from jupyter_host import JupyterHost
from pyodide_runtime import RUNTIME
from specimens import LONG_LABELS, OPENING, PREAMBLE, other_views, panel_of
from web_host import WebHost

from svmwidgets.render import page as pages

CELLS = [PREAMBLE, *OPENING]
LIVE = ("live page", "live site")
# What hosts say of themselves, mostly because their scripts from elsewhere are refused.
HOSTS_OWN = {"nbconvert": [], "slides": [], "Quarto": []}


def assert_none(found):
    assert not found, "\n".join(found)


@pytest.fixture(scope="session")
def other_browser(tmp_path_factory, needs):
    with ExitStack() as stack:

        @cache
        def start(name):
            needs(not windows.lacking(name), " and ".join(windows.lacking(name)))
            return stack.enter_context(getattr(windows, name)(tmp_path_factory.mktemp(name)))

        yield start


@pytest.fixture(scope="session")
def published(tmp_path_factory, needs):
    """Gives a host's page and the code of its panels. Each is built once, when first wanted."""
    root = tmp_path_factory.mktemp("published")

    def folder(name):
        (root / name).mkdir(exist_ok=True)
        return root / name

    @cache
    def executed():
        return publishing.execute(folder("executed"), CELLS)

    def own_page(here, fragments):
        (here / "all.html").write_text(pages.document("All", "".join(fragments)), encoding="utf-8")
        return here / "all.html"

    @cache
    def build(host):
        here, codes = folder(host.replace(" ", "-")), OPENING
        if host in LIVE:
            needs((RUNTIME / "pyodide.mjs").exists(), "Pyodide: run python tests/pyodide_runtime.py")
        match host:
            case "recorded page":
                outputs = (o for c in nbformat.read(executed(), 4).cells for o in c.get("outputs", ()))
                more = LONG_LABELS + other_views()
                codes = OPENING + more
                recorded = [output.data["text/html"] for output in outputs if "data" in output]
                path = own_page(here, recorded + [pages.fragment(panel_of(c)._session, []) for c in more])
            case "live page":
                codes = OPENING + LONG_LABELS
                sessions = (panel_of(code)._session for code in codes)
                path = own_page(here, (pages.fragment(s, [], True, runtime.url) for s in sessions))
            case "nbconvert":
                path = publishing.nbconvert_html(here, executed())
            case "slides":
                needs(all(p.exists() for p in publishing.SLIDE_PACKAGES), "reveal.js: run npm ci")
                path = publishing.nbconvert_slides(here, executed())
            case "Quarto":
                needs(shutil.which("quarto"), "Quarto on the PATH")
                path = publishing.quarto(here, CELLS)
            case "live site":
                path = publishing.live_site(here, CELLS, runtime.url)
        return web.url + with_listener(path).relative_to(root).as_posix(), codes

    with WebHost(root) as web, WebHost(RUNTIME) as runtime:
        yield build


@pytest.mark.parametrize("engine", ["chromium", "firefox", "webkit"])
@pytest.mark.parametrize(
    "host", ["recorded page", "nbconvert", "slides", "Quarto", "live page", "live site"]
)
def test_a_published_panel_is_whole(host, engine, published, other_browser, new_page):
    if engine == "chromium":
        window = windows.PlaywrightWindow(new_page(allow_refused=host in HOSTS_OWN))
    else:
        window = other_browser(engine)
    address, codes = published(host)
    window.open(address)
    wait_for_panels(window, len(codes), live=host in LIVE)

    def turn_to(index):  # after the title and the preamble
        window.run("(slide) => { location.hash = `/${slide}`; }", index + 2)
        window.wait_until(f"() => document.querySelectorAll('.svmw-page')[{index}].closest('.present')")

    options = {"recorded": host not in LIVE, "hosts_own": HOSTS_OWN.get(host, ())}
    turning = turn_to if host == "slides" else None
    assert_none(faults(window, codes, [LAPTOP, PHONE], turn_to=turning, **options))


def look_in_jupyter(server, page, codes, widths):
    page.add_init_script(LISTENER)
    window = windows.PlaywrightWindow(page)
    server.open(page, [PREAMBLE, *codes])
    wait_for_panels(window, len(codes))
    assert_none(faults(window, codes, widths, hosts_own=HOSTS_OWN.get(server.app, ())))


def test_jupyterlab(lab, page):
    look_in_jupyter(lab, page, OPENING + LONG_LABELS, [LAPTOP, 800])


@pytest.mark.parametrize("app", ["notebook", "voila"])
def test_other_jupyter(app, new_page, tmp_path):
    server = JupyterHost(tmp_path, app)
    try:
        look_in_jupyter(server, new_page(allow_refused=app == "voila"), OPENING, [LAPTOP, PHONE])
    finally:
        server.stop()
