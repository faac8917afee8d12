"""The site's pages, put together from their bodies: lessons in a row, and a front page."""

import html
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment
from markupsafe import Markup

from .. import assets
from .article import Article, article
from .bodies import MARK
from .font import course_font
from .panels import FOLDER, Panel, Shelf

NOTEBOOKS, LITE = f"{FOLDER}/notebooks", "lite"  # folders of the site
_SHEETS = ("site", "navigation", "spreads", "code", "equations")


@dataclass(frozen=True)
class Course:
    """Notebooks are named by their paths within the course.

    `in_lite` gives the address, within the site, at which JupyterLite opens one.
    """

    title: str
    lessons: list[str]
    with_labs: list[str]
    in_lite: Callable[[str], str] | None


@dataclass(frozen=True)
class _Page:
    address: str
    root: str
    article: Article
    panels: list[Panel]
    lite: str

    @property
    def task_keys(self) -> list[list[str]]:
        return [panel.task_keys for panel in self.panels]


def write_pages(site: Path, course: Course) -> None:
    """Replace each body that Sphinx left in `site` by its page."""
    shelf, pages = Shelf(site), {}
    for path in sorted(site.rglob("*.html")):
        if (body := path.read_text(encoding="utf-8", errors="replace")).startswith(MARK):
            name = path.relative_to(site).as_posix().removesuffix(".html")
            pages[name] = _page(name, body.removeprefix(MARK), shelf, course)
    names = (name.removesuffix(".ipynb") for name in course.lessons)
    lessons = [pages[name] for name in names if name != "index"]
    showpiece = _showpiece(lessons) if not pages["index"].panels else None
    shared = {
        "course": pages["index"].article.name or course.title,
        "lessons": lessons,
        "showpiece": showpiece and Markup(shelf.element(showpiece, "")),
        "script": shelf.put(_script(), ".js"),
        "styles": shelf.put(_styles(shelf, [page.article for page in pages.values()]), ".css"),
    }
    layout = Environment(autoescape=True, trim_blocks=True).from_string(_read("page.html"))
    for name, page in pages.items():
        text = layout.render(shared, page=page, is_front=name == "index")
        (site / f"{name}.html").write_text(text, encoding="utf-8")


def _page(name: str, body: str, shelf: Shelf, course: Course) -> _Page:
    root, notebook = "../" * name.count("/"), f"{name}.ipynb"
    download = quote(f"{NOTEBOOKS}/{notebook}") if notebook in course.with_labs else ""
    lite = course.in_lite(notebook) if course.in_lite and notebook in course.lessons else ""
    links = [
        Markup('<a class="button" href="{}">Do it in your browser</a> ').format(root + lite)
        * bool(lite),
        Markup('<a class="button" href="{}" download>Download the notebook</a>').format(
            root + download
        )
        * bool(download),
    ]
    body, panels = shelf.take_panels(body, root)
    complain = partial(print, f"In {name}:", file=sys.stderr)
    shown = article(body, "".join(links), complain)
    return _Page(quote(f"{name}.html"), root, shown, panels, lite)


def _showpiece(lessons: Iterable[_Page]) -> Panel | None:
    """The course's first panel, or its first that asks nothing."""
    panels = (panel for lesson in lessons for panel in lesson.panels)
    return min(panels, key=lambda panel: bool(panel.task_keys), default=None)


def _read(name: str) -> str:
    return files("svmwidgets").joinpath("static", "site", name).read_text(encoding="utf-8")


def _script() -> bytes:
    entries = ("site/site.js", "hosts/page/page.js")
    return "\n".join(f'(() => {{"use strict";\n{assets.script(e)}}})();' for e in entries).encode()


def _styles(shelf: Shelf, articles: list[Article]) -> bytes:
    """With a maths font that has just the course's characters."""
    markup = "".join(one.title + one.body for one in articles)
    formulas = "".join(re.findall(r"<math.*?</math>", markup, re.DOTALL))
    font = shelf.put(course_font(html.unescape(formulas)), ".woff")
    face = f'@font-face{{font-family:"course-math";src:url({Path(font).name});font-display:swap}}'
    own = (_read(f"{sheet}.css") for sheet in _SHEETS)
    return "\n".join([*shelf.styles, face, *own]).encode()
