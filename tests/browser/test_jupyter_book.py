"""Books built by Jupyter Book 2, and shown by the parts of its theme that `book_theme.py` names."""

import io
import re

import nbformat
import publishing
import pytest
from book_theme import THEME
from inspecting import LAPTOP, PHONE, Inspection, wait_for_panels, with_listener
from looking import drawn, eventually, next_frame, serious_violations
from PIL import Image
from playwright.sync_api import expect
from pyodide_runtime import RUNTIME
from specimens import OPENING, panel_of
from web_host import WebHost
from windows import PlaywrightWindow

from svmwidgets.publish import page as pages

ASKING = 'sw.ClassifierPanel(controls=["C"], tasks=[sw.tasks.Reach("Raise C.", "C > 5000")])'
TABLED = 'sw.CostPanel(controls=["degree"])'
MATHJAX = r"https://cdnjs\.cloudflare\.com/ajax/libs/mathjax/"  # thebe-core asks, for any HTML


def write_already_run(path, fragments):
    cells = [nbformat.v4.new_markdown_cell("# Every panel")]
    for fragment in fragments:
        output = nbformat.v4.new_output("display_data", {"text/html": fragment, "text/plain": "<>"})
        cells.append(nbformat.v4.new_code_cell("panel", outputs=[output]))
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"execute": {"skip": True}})
    nbformat.write(notebook, path)


@pytest.fixture(scope="module")
def book(tmp_path_factory, needs, recorded_lesson):
    """Its pages are `recorded` and `live`, of every panel, and `lesson`, which it runs itself."""
    needs((THEME / "public" / "theme.css").exists(), "a theme: run python tests/book_theme.py")
    needs(publishing.has_node_for_books(), "Node 22 or later, on the PATH or in build/node")
    needs(RUNTIME.exists(), "Pyodide: run python tests/pyodide_runtime.py")
    folder = tmp_path_factory.mktemp("book")
    with WebHost(RUNTIME) as runtime, WebHost(folder / "_build" / "html") as web:
        live = (pages.fragment(panel_of(code)._session, [], True, runtime.url) for code in OPENING)
        write_already_run(folder / "live.ipynb", live)
        write_already_run(folder / "recorded.ipynb", publishing.fragments_in(recorded_lesson()))
        publishing.write_lesson(folder, ["import svmwidgets as sw", TABLED, ASKING])
        (folder / "index.md").write_text("# Book\n", encoding="utf-8")
        built = publishing.jupyter_book(folder, THEME, web.url)
        for name in ("recorded", "live"):
            with_listener(built / name / "index.html")
        yield web


@pytest.fixture
def page(page):
    page.route(re.compile(MATHJAX), lambda route: route.abort())
    return page


@pytest.mark.parametrize("mode", ["recorded", "live"])
def test_every_panel_is_whole(mode, book, page):
    window = PlaywrightWindow(page)
    window.open(f"{book.url}{mode}/heard-index.html")
    wait_for_panels(window, len(OPENING), live=mode == "live")
    inspection = Inspection(window, OPENING, mode)
    inspection.look_at_all(PHONE, LAPTOP)
    inspection.look_while_presenting()
    index = OPENING.index("sw.ClassifierPanel()")
    next_frame(drawn(page, index), lambda: window.press_end("input[type=range][name=C]"))
    inspection.look(index, "sw.ClassifierPanel(C=10_000)", "after a key")
    inspection.drag()
    inspection.assert_faultless([MATHJAX])


def open_in_turn(page, address, first):
    """The theme fetches each output apart, so any panel may be the first to appear."""
    held = []
    page.route("**/*.html", lambda route: held.append(route))
    page.goto(address)
    eventually(lambda: page.title() and len(held), 2)
    content = page.request.get(address.partition("lesson/")[0] + "content/lesson.json").text()
    held.sort(key=lambda route: content.index(route.request.url.rpartition("/")[2]))
    for count, route in enumerate([held[first], held[1 - first]]):
        route.continue_()
        expect(page.locator(".svmw-view[data-frame]")).to_have_count(count + 1)
    page.unroute("**/*.html")


def test_links_and_progress_find_their_panel_whichever_arrives_first(book, page):
    open_in_turn(page, book.url + "lesson/", first=0)
    page.locator("input[name=C]").first.press("End")
    expect(page.locator(".svmw-outcome")).to_be_visible()
    page.wait_for_url("**/#svmw*")
    link = page.url
    page.goto("about:blank")
    open_in_turn(page, link, first=1)
    expect(drawn(page, 1).locator(".svmw-formula")).to_contain_text("C = 10,000")
    page.goto("about:blank")
    open_in_turn(page, book.url + "lesson/", first=1)
    expect(page.locator(".svmw-outcome")).to_be_visible()


def colour_of(row):
    """As it is painted, in the padding at its right end."""
    picture = Image.open(io.BytesIO(row.screenshot())).convert("RGB")
    return picture.getpixel((picture.width - 3, picture.height // 2))


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_marked_row_shows_through_the_themes_stripes(theme, book, page, axe):
    page.goto(book.url + "lesson/")
    page.evaluate("(theme) => document.documentElement.classList.add(theme)", theme)
    expect(page.locator(".svmw-view[data-frame]")).to_have_count(2)
    paper = "rgb(17, 17, 17)" if theme == "dark" else "rgb(255, 255, 255)"
    expect(drawn(page)).to_have_css("background-color", paper)
    first, marked, fifth = (drawn(page).locator("tbody tr").nth(at) for at in (0, 2, 4))
    assert colour_of(first) == colour_of(fifth) != colour_of(marked)
    assert serious_violations(page, axe, ".svmw-page") == []
