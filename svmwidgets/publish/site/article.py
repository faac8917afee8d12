"""A notebook's HTML as an article: code folded, labs offered, and each panel beside its text."""

import ast
import html
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement

from .dialect import marked_tex
from .equations import Equations
from .sources import LAB_CALL
from .tags import REFERENCE

_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
# As in Pandoc, so that "$5 or $10" is money.
_FORMULA = re.compile(r"\$\$([^$]+)\$\$|\$(?=\S)([^$]+)(?<=\S)\$(?!\d)")
_VERBATIM = {"pre", "code", "script", "style", "textarea", "table", "svg"}
_UNWRITTEN = "is not written yet"
_ABOUT_A_LAB = '<p class="aside">The notebook is this whole lesson. Run it from its top.</p>'
_WIDGET_STAND_IN = '<p class="aside">A widget stands here, which needs a running notebook.</p>'


@dataclass(frozen=True)
class Article:
    """`name` is the title as text, and the rest is markup."""

    name: str
    title: str
    summary: str
    minutes: str
    body: str


def article(body: str, offers: str, complain: Callable[[str], None]) -> Article:
    """`offers` is the markup of the links to its notebook, for its labs."""
    soup = _parsed(body)
    _leave_out_jupyters(soup)
    heading = soup.find("h1")
    name = heading.get_text() if heading else ""
    _mark_formulas_in_html(soup)
    _mark_references(soup)
    _typeset(soup, complain)
    _flatten(soup)
    _unlink_what_is_missing(soup)
    title = heading.extract().decode_contents() if heading else ""
    for later in soup.find_all("h1"):
        later.name = "h2"
    for section in soup.find_all(_HEADINGS, id=True, recursive=False):
        link = f'<a class="anchor" href="#{section["id"]}" aria-label="Link to this section">#</a>'
        section.append(_parsed(link))
    for cell in soup.select("div.cell"):
        _fold(cell, offers)
    for table in soup.select("table"):
        table.wrap(soup.new_tag("div", attrs={"class": "fitted"}))
    minutes = re.search(r"It takes about (\d+) minutes", soup.get_text())
    summary = _summary(soup)
    return Article(name, title, summary, minutes[1] if minutes else "", _spreads(soup))


def _parsed(markup: str) -> BeautifulSoup:
    return BeautifulSoup(markup, "html.parser")


def _leave_out_jupyters(soup: BeautifulSoup) -> None:
    for sentence in soup.select(".notebook-only"):
        holder = sentence.parent
        sentence.extract()
        if holder and holder.name in ("p", "li") and not holder.decode_contents().strip():
            holder.decompose()
    for script in soup.select('script[type^="application/vnd.jupyter.widget-view"]'):
        script.replace_with(_parsed(_WIDGET_STAND_IN))


def _mark_formulas_in_html(soup: BeautifulSoup) -> None:
    """Jupyter also typesets those in an author's own HTML and in outputs, which MyST leaves."""

    def marked(found: re.Match[str]) -> str:
        return marked_tex(found[1] or found[2], "display" if found[1] else "inline")

    for text in _prose(soup, _FORMULA):
        if text.find_parent(["div", "center", "details"]):
            text.replace_with(_parsed(_FORMULA.sub(marked, html.escape(text))))


def _mark_references(soup: BeautifulSoup) -> None:
    """In Jupyter they need no dollars."""
    for text in _prose(soup, REFERENCE):
        marked = REFERENCE.sub(lambda found: marked_tex(found[0], "inline"), html.escape(text))
        text.replace_with(_parsed(marked))


def _prose(soup: BeautifulSoup, pattern: re.Pattern[str]) -> list[NavigableString]:
    return [
        text
        for text in soup.find_all(string=pattern)
        if type(text) is NavigableString
        and not {parent.name for parent in text.parents} & _VERBATIM
        and not text.find_parent(tex=True)
    ]


def _typeset(soup: BeautifulSoup, complain: Callable[[str], None]) -> None:
    sources = soup.select("span[tex]")
    equations = Equations(complain, (source.get_text() for source in sources))
    for source in sources:
        is_display, around = source["tex"] == "display", ("", "")
        if not is_display:
            around = (
                _taken(source.previous_sibling, r"[(“]+$"),
                _taken(source.next_sibling, r"^[.,;:?!)”]+"),
            )
        markup = equations.markup(source.get_text(), is_display, str(source["number"]), around)
        anchor = f'<span id="{html.escape(str(source["id"]))}"></span>' if source.get("id") else ""
        source.replace_with(_parsed(anchor + markup))


def _taken(text: PageElement | None, pattern: str) -> str:
    if not isinstance(text, NavigableString) or not (found := re.search(pattern, text)):
        return ""
    text.replace_with(re.sub(pattern, "", text))
    return found[0]


def _flatten(soup: BeautifulSoup) -> None:
    """Spreads cut across sections, so each section's anchor moves to its heading."""
    for section in soup.select("section[id]"):
        if heading := section.find(_HEADINGS, recursive=False):
            heading["id"] = section["id"]
            section.unwrap()


def _unlink_what_is_missing(soup: BeautifulSoup) -> None:
    """Such as a lesson that was left out. MyST has warned of it."""
    anchors = {one.get(name) for one in soup.select("[id], a[name]") for name in ("id", "name")}
    for link in soup.select("a[href]:has(> .xref.myst)"):
        if unquote(str(link["href"]).removeprefix("#")) not in anchors:
            link.unwrap()


def _fold(cell: Tag, offers: str) -> None:
    code = cell.select_one(":scope > .cell_input")
    outputs = cell.select(".cell_output > *")
    source = code.get_text() if code else ""
    if LAB_CALL.search(source) and code:
        for notice in outputs:
            if _UNWRITTEN in notice.get_text() and "stream" in notice.get_attribute_list("class"):
                notice.decompose()
        cell["class"] = "cell lab"
        cell.append(_parsed(f'<p class="offers">{offers}</p>{_ABOUT_A_LAB}'))
        _put_away(code, "The lab’s starting code")
    elif not outputs and not cell.find("details") and _only_sets_up(source):
        cell.decompose()
    elif code and "tag_show-input" not in cell.get_attribute_list("class"):
        fold = _put_away(code, "Code")
        if _has_panel(cell):
            cell.append(fold)  # the picture comes first


def _put_away(code: Tag, label: str) -> Tag:
    fold = code.wrap(Tag(name="details", attrs={"class": "code"}))
    fold.insert(0, _parsed(f"<summary>{label}</summary>"))
    return fold


def _only_sets_up(source: str) -> bool:
    lines = (line for line in source.splitlines() if not line.startswith("%"))
    with suppress(SyntaxError):
        return all(
            isinstance(one, ast.Import | ast.ImportFrom) or ".set_notation(" in ast.unparse(one)
            for one in ast.parse("\n".join(lines)).body
        )
    return False


def _has_panel(block: Tag) -> bool:
    return block.select_one(".svmw-page") is not None


def _summary(soup: BeautifulSoup) -> str:
    """The whole sentences of the first paragraph, unless they run long."""
    paragraphs = (one for one in soup.find_all("p", recursive=False) if one.get_text().strip())
    first = _parsed(str(next(paragraphs, "")))
    for link in first.find_all("a"):
        link.unwrap()
    said, shown = "", ""
    for part in first.p.contents if first.p else ():
        for piece in (
            [str(part)] if isinstance(part, Tag) else re.split(r"(?<=[.?!])(?=\s|$)", str(part))
        ):
            said += piece if isinstance(part, Tag) else html.escape(piece)
            if _parsed(said).get_text().endswith((".", "?", "!")):
                if shown and len(_parsed(said).get_text()) > 240:
                    return shown
                shown = said
    return shown


def _spreads(soup: BeautifulSoup) -> str:
    """Each panel with the text that leads to it, and that which follows until the next one's lead.

    A lead begins at its section's heading, or else with the last paragraph before the panel.
    """
    blocks = [one for one in soup.contents if str(one).strip()]
    tags = {at: one for at, one in enumerate(blocks) if isinstance(one, Tag)}
    panels = [at for at, one in tags.items() if _has_panel(one)]

    def lead(earlier: int, panel: int) -> int:
        between = {at: one.name for at, one in tags.items() if earlier < at < panel}
        headings = [at for at, name in between.items() if name in _HEADINGS]
        start = max(headings or [at for at, name in between.items() if name == "p"] or [panel])
        while start - 1 in headings:
            start -= 1
        return start

    def text(kind: str, start: int, end: int) -> str:
        inside = "".join(
            str(one) if at in tags else one.output_ready()  # type: ignore[attr-defined]
            for at, one in enumerate(blocks[start:end], start)
        )
        return f'<div class="text {kind}">{inside}</div>' if inside else ""

    if not panels:
        return text("alone", 0, len(blocks))
    starts = [*map(lead, [-1, *panels], panels), len(blocks)]
    openings = [text("opening", 0, starts[0]), *[""] * (len(panels) - 1)]
    return "\n".join(
        f'<div class="spread">{opening}{text("lead", start, at)}'
        f'<div class="stage">{blocks[at]}</div>{text("sequel", at + 1, end)}</div>'
        for opening, start, at, end in zip(openings, starts[:-1], panels, starts[1:], strict=True)
    )
