import os
import re
from contextlib import ExitStack, contextmanager, suppress
from functools import cache

import publishing
import pytest
import windows
from jupyter_host import LATE_START, JupyterHost, chromium_path, launch_chromium, run_afresh
from playwright.sync_api import sync_playwright
from pyodide_runtime import ROOT, RUNTIME
from specimens import CELLS
from web_host import WebHost

# A pattern is matched in the driver; a function would be asked about each of Jupyter's files.
ELSEWHERE = re.compile(r"^\w+://(?!127\.0\.0\.1[:/]|/)")


def require(present, what):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this needs {what}")


@pytest.fixture(scope="session")
def needs():
    return require


@pytest.fixture(scope="module")
def browser():
    require(chromium_path(), "Chromium on the PATH, or named by SVMWIDGETS_CHROMIUM")
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@contextmanager
def watched_pages(browser, problems):
    """Pages that note if a script throws, or asks for anything beyond this machine."""
    contexts = []

    def make(allow_refused=False, **options):
        def refuse(route):
            if not allow_refused:
                problems.append(f"asked for {route.request.url}")
            route.abort()

        def note_error(error):
            # Notebook 7 throws one of its own at start-up, as do pages whose scripts were refused.
            stack = error.stack or ""
            is_the_hosts = allow_refused or "/static/notebook/" in stack or LATE_START in stack
            if "blob:" in stack or not is_the_hosts:
                problems.append(stack or error)

        context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | options)
        context.set_default_timeout(120_000)  # Voilà answers only once a whole lesson has run
        context.route(ELSEWHERE, refuse)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", note_error)
        return page

    yield make
    for context in contexts:
        context.close()


@pytest.fixture
def new_page(browser):
    problems = []
    with watched_pages(browser, problems) as make:
        yield make
    assert problems == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def other_browser(tmp_path_factory):
    """Gives the window of "firefox" or "webkit", each started when first wanted."""
    with ExitStack() as stack:

        @cache
        def start(name):
            require(not windows.lacking(name), " and ".join(windows.lacking(name)))
            return stack.enter_context(getattr(windows, name)(tmp_path_factory.mktemp(name)))

        yield start


@pytest.fixture(scope="session")
def recorded_lesson(tmp_path_factory):
    """Gives a notebook of every panel, run with recorded displays. It is dear, so workers share."""
    base = tmp_path_factory.getbasetemp()
    shared = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "recorded-lesson"

    def run_once():
        if not shared.exists():
            own = tmp_path_factory.mktemp("running")
            publishing.execute(own, CELLS)
            with suppress(OSError):  # another worker was quicker
                own.rename(shared)
        return shared / "lesson.ipynb"

    return run_once


@pytest.fixture(scope="session")
def lab_server(tmp_path_factory):
    require(chromium_path(), "Chromium on the PATH, or named by SVMWIDGETS_CHROMIUM")
    with JupyterHost(tmp_path_factory.mktemp("lab"), subshells=False) as host:
        yield host


@pytest.fixture
def lab(lab_server):
    with lab_server.own_kernels():
        yield lab_server


@pytest.fixture(scope="module")
def loaded_lab(lab_server, browser):
    problems = []
    with lab_server.own_kernels(), watched_pages(browser, problems) as make:
        page = make()
        lab_server.open(page, [""], run=False)
        yield page, problems


@pytest.fixture
def run_in_lab(loaded_lab):
    """Runs cells, and gives their page. Loading Lab and a kernel is dear, so tests share them."""
    page, problems = loaded_lab

    def run(cells, height=720):
        page.set_viewport_size({"width": 1280, "height": height})
        run_afresh(page, cells)
        return page

    yield run
    page.mouse.up()  # after a failure in the middle of a drag
    found, problems[:] = problems[:], []
    assert found == []


@pytest.fixture(scope="session")
def axe():
    path = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    require(path.exists(), "axe-core: run npm ci")
    return path


@pytest.fixture
def runtime():
    require((RUNTIME / "pyodide.mjs").exists(), "Pyodide: run python tests/pyodide_runtime.py")
    with WebHost(RUNTIME) as host:
        yield host


@pytest.fixture
def web(tmp_path):
    with WebHost(tmp_path) as host:
        yield host
