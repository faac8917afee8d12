"""Course sites as their readers meet them: the real course, and a lecturer's own notebooks."""

import re
import sys
from base64 import b64encode

import fingers
import nbformat
from lesson_panels import NOTEBOOKS
from looking import area, centre, drawn, eventually, next_frame, serious_violations
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image
from playwright.sync_api import expect
from publishing import run_tool
from windows import PlaywrightWindow

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
ALL_DRAWN = """() => document.fonts.status === "loaded" && document.readyState === "complete" &&
    [...document.querySelectorAll(".svmw-page")].every((p) => p.querySelector("[data-frame]"))"""
SIDEWAYS = """() => {
    for (const fold of document.querySelectorAll("article details")) fold.open = true;
    const scrolls = (one) => one.scrollWidth > one.clientWidth + 1 &&
        (one === document.documentElement || /auto|scroll/.test(getComputedStyle(one).overflowX));
    const all = [document.documentElement, ...document.querySelectorAll("body *:not(svg *)")];
    return all.filter(scrolls).map((one) => `${one.className}: ${one.textContent.slice(0, 60)}`);
}"""
JUPYTER_TALK = re.compile(r"Run All|run (the|this) cell|running notebook|folded cell|not written")


def windows_of(new_page, other_browser):
    yield "chromium", PlaywrightWindow(new_page())
    for name in ("firefox", "webkit"):
        yield name, other_browser(name)


def build(folder, *options):
    run_tool(folder, sys.executable, "-m", "svmwidgets", "site", "course", *options)
    return folder / "course"


def without_python(page):
    page.route("**/pyodide.mjs", lambda route: None)  # never answered
    return page


# One test, since the build takes minutes and workers could not share it.
def test_the_real_course(tmp_path, web, runtime, new_page, axe):
    site = build(tmp_path, "--live", f"--runtime={runtime.url}")
    address = web.url + "course/"
    every_lesson_reads_on_a_phone(without_python(new_page(**PHONE)), address, site)
    a_panel_stays_beside_its_text(without_python(new_page(color_scheme="dark")), address, axe)
    the_front_page_works_and_counts_progress(new_page(), address, axe)


def every_lesson_reads_on_a_phone(page, address, site):
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        cells = nbformat.read(path, 4).cells
        code = "".join(cell.source for cell in cells if cell.cell_type == "code")
        page.goto(f"{address}{path.stem}.html")
        page.wait_for_function(ALL_DRAWN)
        assert page.locator(".stage .svmw-view").count() == code.count("Panel("), path.name
        prose = "".join(page.locator(".text").all_inner_texts())
        assert not JUPYTER_TALK.search(prose), path.name
        assert not re.search(r"[$\\]", prose), path.name
        assert page.locator(".cell_input:visible, .untypeset").count() == 0, path.name
        assert page.evaluate(SIDEWAYS) == [], path.name
        offers = page.locator(".lab a[download]").all()
        assert len(offers) == code.count("labs.show("), path.name
        for offer in offers:
            assert nbformat.read(site / offer.get_attribute("href"), 4).cells == cells
    page.close()


def a_panel_stays_beside_its_text(page, address, axe):
    page.goto(address + "02-duality-and-soft-margins.html")
    page.wait_for_function(ALL_DRAWN)
    spread = page.locator(".spread", has=page.locator("#the-dual"))
    for words in ("Give each margin constraint", "strong duality", "takes one slice"):
        text = spread.locator("p", has_text=words).first
        text.evaluate("(one) => one.scrollIntoView()")
        expect(spread.locator(".svmw-page")).to_be_in_viewport(ratio=1)
        beside, card = text.bounding_box(), spread.locator(".svmw-task").bounding_box()
        assert beside["x"] + beside["width"] < card["x"]
        assert card["x"] + card["width"] <= area(spread, "surface").bounding_box()["x"]
    assert serious_violations(page, axe, "html") == []
    page.close()


def the_front_page_works_and_counts_progress(page, address, axe):
    page.goto(address)
    expect(page.locator(".contents li")).to_have_count(len([*NOTEBOOKS.glob("*.ipynb")]))
    expect(page.locator(".svmw-page[data-mode=live]")).to_have_count(1, timeout=120_000)
    page.get_by_role("textbox", name="Value of σ").fill("0.123")
    page.keyboard.press("Enter")
    expect(drawn(page).locator(".svmw-formula")).to_contain_text("0.123")
    assert serious_violations(page, axe, "html") == []
    card = page.locator(".contents li", has_text="Duality and soft margins")
    expect(card.locator(".progress")).to_have_text("10 tasks")
    card.click()
    page.get_by_role("button", name="A narrower margin, and less slack").click()
    expect(page.locator("header .progress")).to_have_text("1 of 10 tasks done")
    page.locator(".top > a").click()
    expect(card.locator(".progress")).to_have_text("1 of 10 tasks done")
    expect(page.locator(".progress", has_text="done")).to_have_count(1)


MATHS = r"""$\newcommand{\R}{\mathbb{R}}$ Light $ww$ and bold $\mathbf{ww}$, in $\R$ with $\hat{x}$.

$$\boxed{a = b}$$

\begin{align} L &= \sum_i a_i + b \tag{7} \\[2pt] \nabla_w L(w, b) &= c \tag{8} \end{align}

$$\left(\begin{array}{lr} 1 & 2 \\ 3000 & 4000 \end{array}\right)$$

$$\operatorname*{arg\,max}_w \ell = \begin{cases} 1 - m & \text{if $m < 1$, in 5\% of cases} \\
0 & \text{otherwise} \end{cases} \tag{9.10}$$

$$f = a_1 + a_2 + a_3 + a_4 + a_5 + a_6 + a_7 + a_8 + a_9 + b_1 + b_2 + b_3 + b_4 + b_5 + b_6$$
"""
CELLS = [
    new_markdown_cell(MATHS),
    new_code_cell("import svmwidgets as sw"),
    new_code_cell("sw.ClassifierPanel(size=60, controls=['C'], plots=['surface'])"),
    new_markdown_cell("## Next\n\n" + "Words.\n\n" * 40),
    new_code_cell("sw.LiftPanel('circles', controls=[])"),
    new_markdown_cell("More words.\n\n" * 40),
]
PICTURES = """![pasted](attachment:a%20b.png) ![linked](../a%20b.png)

<center><img src="../a b.png" alt="centred"></center>"""
MEASURES = """() => {
    const box = (one) => one.getBoundingClientRect();
    const find = (selector, text) =>
        [...document.querySelectorAll(selector)].filter((one) => one.textContent === text);
    const number = (text) => box(find(".equation mn", text)[0]);
    const [first, second] = find(".alignment mo", "=").map(box);
    const [hat, letter] = [document.querySelector(".accent"), find(".maths mi", "x")[0]].map(box);
    const [bracket, table] = [find(".equation mo", "(").at(-1), document.querySelector("mtable")];
    const cases = find(".equation mtext", "otherwise")[0].closest("mtable");
    const long = [...document.querySelectorAll(".equation")].at(-1);
    return {
        font: [...document.fonts].some((f) => /course/.test(f.family) && f.status === "loaded"),
        bold: box(find(".maths mi", "𝐰")[0]).width > box(find(".maths mi", "w")[0]).width,
        macro: find(".maths mi", "ℝ").length === 1,
        box: getComputedStyle(document.querySelector(".boxed")).borderLeftWidth === "1px" &&
            box(document.querySelector(".boxed")).width > box(find(".boxed mi", "b")[0]).right -
            box(find(".boxed mi", "a")[0]).left + 6,
        "aligned signs": Math.abs(first.left - second.left) < 1 && second.top > first.bottom,
        "a tag for each line, at the margin": [first, second].every((sign, line) => {
            const tag = box(find(".equation mtext", `(${7 + line})`)[0]);
            return Math.abs(tag.right - box(long).right) < 3 &&
                tag.top < sign.bottom && sign.top < tag.bottom;
        }),
        "room for a tag": box(cases).right < box(cases.closest("math")).right + 1 &&
            box(cases).right + 8 < box(find(".equation mtext", "(9.10)")[0]).left,
        "left column": Math.abs(number("1").left - number("3000").left) < 1,
        "right column": Math.abs(number("2").right - number("4000").right) < 1,
        "tall bracket": box(bracket).height > 0.75 * box(table).height,
        accent: hat.top < letter.top && hat.top > letter.top - letter.height,
        "wrapped at full size": !long.style.fontSize && box(long).height > 50,
    };
}"""


def test_a_lecturers_own_notebooks(tmp_path, web, new_page, other_browser):
    (tmp_path / "own" / "week 2").mkdir(parents=True)
    Image.new("RGB", (900, 9)).save(picture := tmp_path / "own" / "a b.png")
    pasted = {"a b.png": {"image/png": b64encode(picture.read_bytes()).decode()}}
    pictures = new_markdown_cell(PICTURES, attachments=pasted)
    notebook = new_notebook(cells=[*CELLS, pictures])
    nbformat.write(notebook, tmp_path / "own" / "week 2" / "no_heading.ipynb")
    site = build(tmp_path, "--source=own", "--title=<i>Mine")
    lesson = web.url + "course/week%202/no_heading.html"

    page = new_page(offline=True)
    page.goto((site / "index.html").as_uri())
    expect(page.locator("h1")).to_have_text("<i>Mine")
    drawn(page)
    page.get_by_role("link", name="No heading").click()
    expect(page.locator("h1")).to_have_text("No heading")
    page.wait_for_load_state()
    assert page.evaluate("[...document.images].map((one) => one.naturalWidth)") == [900] * 3
    next_frame(drawn(page), lambda: page.locator("input[name=C]").press("End"))
    expect(drawn(page).locator(".svmw-formula")).to_contain_text("C = 10,000")

    for name, window in windows_of(new_page, other_browser):
        window.open(lesson)
        window.set_width(390)
        window.wait_until(ALL_DRAWN)
        assert [check for check, holds in window.run(MEASURES).items() if not holds] == [], name
        assert window.run(SIDEWAYS) == [], name
    pictures_come_before_recordings(new_page(), lesson)
    a_swipe_scrolls_and_a_sideways_drag_turns(new_page(**PHONE), lesson)


def pictures_come_before_recordings(page, lesson):
    def hold_recordings(route):
        own = page.evaluate("[...document.querySelectorAll('[data-file], script[defer]')]"
                            ".map((one) => one.dataset.file ?? one.src).join()")  # fmt: skip
        if route.request.url.rpartition("/")[2] in own:
            route.continue_()
        else:
            held.append(route)

    held = []
    page.route("**/svmw/*.js", hold_recordings)
    page.goto(lesson, wait_until="commit")
    view, slider = drawn(page), page.locator("input[name=C]")
    drawn(page, 1)
    slider.press("End")
    expect(view).to_have_attribute("data-stale", "")
    expect(view).to_contain_text("Loading the pictures")
    eventually(
        lambda: page.wait_for_timeout(20) or len(held), 1
    )  # the far panel's is not asked for
    held.pop().abort()
    expect(view).to_contain_text("did not arrive")
    page.unroute("**/svmw/*.js")
    slider.press("Home")
    expect(view.locator(".svmw-formula")).to_contain_text("C = 0.01")
    expect(view).not_to_have_attribute("data-stale", "")


def a_swipe_scrolls_and_a_sideways_drag_turns(page, lesson):
    page.goto(lesson)
    page.wait_for_function(ALL_DRAWN)
    solid = page.locator(".svmw-area[data-pointer=orbit]")

    def names():
        return [name.get_attribute("x") for name in solid.locator("text").all()]

    for plot in page.locator(".svmw-area").all():
        start, before, picture = centre(plot), page.evaluate("scrollY"), names()
        fingers.swipe(page, start, (4, -90))
        eventually(lambda: page.evaluate("scrollY") > before + 40, True)  # noqa: B023
        assert names() == picture
    slider, formula = page.locator("input[name=C]"), drawn(page).locator(".svmw-formula")
    (x, y), place = centre(slider), slider.input_value()
    fingers.swipe(page, (x + 90, y), (2, -90))
    assert slider.input_value() == place
    expect(formula.locator(".svmw-plain")).to_have_text(re.compile("C = 10$"))
    fingers.swipe(page, centre(slider), (-170, 0))
    expect(formula).to_contain_text("C = 0.01")
    for shift, rest in (((90, 4), 0), ((0, -60), 0.3)):
        start, before, picture = centre(solid), page.evaluate("scrollY"), names()
        fingers.swipe(page, start, shift, rest)
        eventually(lambda: names() != picture, True)  # noqa: B023
        assert page.evaluate("scrollY") == before
