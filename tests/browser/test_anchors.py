"""The panels' states in an address that also names a heading."""

import pytest
from looking import drawn, eventually
from playwright.sync_api import expect

import svmwidgets as sw
from svmwidgets.publish import page as pages

GAP = '<div style="height: 1500px"></div>'
# As a theme that scrolls by itself.
THEMED = """event.preventDefault(); history.pushState(null, '', this.href);
    document.getElementById('last').scrollIntoView()"""


@pytest.fixture(scope="module")
def article():
    panel = pages.fragment(sw.CostPanel()._session, {"degree": [1, 2, 3, 4, 5]})
    menu = f"""<nav style="position: fixed; right: 0; top: 0; z-index: 9">
        <a href="#größe">Size</a> <a href="#last">Last</a> <a href="#svmw1=at.1">Try</a>
        <a href="#last" onclick="{THEMED}">Themed</a></nav>"""
    body = f'{menu}{panel}{panel}{GAP}<h2 id="größe">Größe</h2>{GAP}<h2 id="last">Last</h2>{GAP}'
    return pages.document("Article", body)


def at(page, fragment, places, heading):
    eventually(lambda: page.evaluate("location.hash"), fragment)
    for index, place in enumerate(places):
        drawn(page, index)
        expect(page.locator("input[name=degree]").nth(index)).to_have_value(str(place))
    expect(page.locator(heading)).to_be_in_viewport()


@pytest.mark.parametrize("is_served", [True, False], ids=["served", "from disk"])
def test_links_outlast_anchors_back_reload_and_copying(new_page, tmp_path, web, article, is_served):
    (path := tmp_path / "article.html").write_text(article, encoding="utf-8")
    page, size = new_page(), "#gr%C3%B6%C3%9Fe"
    page.goto(f"{web.url + path.name if is_served else path.as_uri()}?a=b%20c#svmw=at.0&svmw1=at.4")
    at(page, "#svmw=at.0&svmw1=at.4", (0, 4), "h1")
    page.get_by_role("link", name="Size").click()
    at(page, f"{size}&svmw=at.0&svmw1=at.4", (0, 4), "#größe")
    page.locator("input[name=degree]").first.evaluate("(e) => e.focus({ preventScroll: true })")
    page.keyboard.press("ArrowRight")
    at(page, f"{size}&svmw=at.1&svmw1=at.4", (1, 4), "#größe")
    page.reload()
    at(page, f"{size}&svmw=at.1&svmw1=at.4", (1, 4), "#größe")

    friend = new_page()
    friend.add_init_script(  # as Safari, which does not keep the reader's place by itself
        "addEventListener('DOMContentLoaded', () => document.body.style.overflowAnchor = 'none')"
    )
    friend.goto(page.evaluate("location.href"))
    at(friend, f"{size}&svmw=at.1&svmw1=at.4", (1, 4), "#größe")
    friend.evaluate("location.hash = 'last&svmw=at.3&svmw1=at.0'")
    at(friend, "#last&svmw=at.3&svmw1=at.0", (3, 0), "#last")

    page.go_back()  # to the top, and not to before the move
    at(page, "#svmw=at.1&svmw1=at.4", (1, 4), "h1")
    page.get_by_role("link", name="Try").click()
    at(page, "#svmw=at.1&svmw1=at.1", (1, 1), "h1")
    page.go_back()
    at(page, "#svmw=at.1&svmw1=at.4", (1, 4), "h1")
    page.get_by_role("link", name="Themed").click()
    at(page, "#last&svmw=at.1&svmw1=at.4", (1, 4), "#last")
    assert page.evaluate("location.search") == "?a=b%20c"


def test_a_move_joins_a_heading_and_back_leaves_a_link(page, tmp_path, web, article):
    (tmp_path / "article.html").write_text(article, encoding="utf-8")
    page.goto(web.url + "article.html#last")
    drawn(page, 1)
    opening = page.locator("input[name=degree]").last.input_value()
    page.evaluate("location.hash = 'last&svmw1=at.0'")
    at(page, "#last&svmw1=at.0", (opening, 0), "#last")
    page.go_back()
    at(page, "#last", (opening, opening), "#last")
    page.locator("input[name=degree]").first.press("Home")
    eventually(lambda: page.evaluate("location.hash"), "#last&svmw=at.0")


def test_slides_keep_the_hash_to_themselves(page, tmp_path, web, article):
    slides = article.replace("<main>", '<main class="reveal">')
    (tmp_path / "slides.html").write_text(slides, encoding="utf-8")
    page.goto(web.url + "slides.html?svmw1=at.4#/2")
    drawn(page, 1)
    page.locator("input[name=degree]").first.press("Home")
    eventually(lambda: page.evaluate("location.search"), "?svmw=at.0&svmw1=at.4")
    page.evaluate("location.hash = '/3'")
    page.reload()
    at(page, "#/3", (0, 4), "h1")
