"""Markdown and LaTeX as Jupyter reads them, put so that MyST reads the same."""

import html
import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

_CODE = r"(?P<code>^```.*?^```|`[^`\n]+`)"
_DISPLAY = r"(?P<display>\$\$.+?\$\$)"
_ENCODED_IMAGE = r"!\[(?P<alt>[^\]]*)\]\((?P<image>[^):\s]*%[^):\s]*)\)"
_TO_HEADING = r"\]\((?P<page>[^)#:\s]*)#(?P<heading>[^)\s]+)\)"
_DIFFERENT = re.compile(f"(?ms){_CODE}|{_DISPLAY}|{_ENCODED_IMAGE}|{_TO_HEADING}")
_IN_LATEX = re.compile(
    r"(?P<dollar>\\\$)|\$\$(?P<display>.+?)\$\$|\\\[(?P<bracketed>.+?)\\\]"
    r"|\$(?P<inline>(?:\\.|[^\\$])+)\$|\\\((?P<parenthesised>.+?)\\\)"
    r"|(?P<environment>\\begin\{(?P<name>[^}]+)\}.*?\\end\{(?P=name)\})",
    re.DOTALL,
)


def as_myst(source: str, attachments: Mapping[str, Mapping[str, str]], notebook: str) -> str:
    """One cell's text. `notebook` is that of all the cells."""

    def mended(found: re.Match[str]) -> str:
        if found["display"]:  # a line that began with a sign would begin a list
            return re.sub(r"\n\s*(?=[-+*=>])", " ", found[0])
        if found["image"]:  # Sphinx would look for a file with "%20" in its name
            file, words = html.escape(unquote(found["image"])), html.escape(found["alt"])
            return f'<img src="{file}" alt="{words}">'
        if found["heading"] and not re.search(f"=[\"']{re.escape(found['heading'])}", notebook):
            slug = re.sub(r"[^\w-]", "", unquote(found["heading"]).lower())
            return f"]({found['page']}#{slug})"
        return found[0]

    for name, forms in attachments.items():
        for kind, content in forms.items():
            address = f"data:{kind};base64,{''.join(content.split())}"
            for spelling in (quote(name), name):
                source = source.replace(f"attachment:{spelling}", address)
    return _DIFFERENT.sub(mended, source)


def mixed_latex_as_html(latex: str) -> str | None:
    """MyST-NB takes a whole `Latex` output for one formula. None, if it is one."""
    latex = latex.strip()
    parts = [*_IN_LATEX.finditer(latex)]
    if all(part["dollar"] or part[0] == latex for part in parts):
        return None
    markup, end = "", 0
    for part in parts:
        kind = str(part.lastgroup)
        style = "inline" if kind in ("inline", "parenthesised") else "display"
        # A dollar stands alone, so that no later step pairs it with another.
        inside = "<span>$</span>" if part["dollar"] else marked_tex(html.escape(part[kind]), style)
        markup += html.escape(latex[end : part.start()]) + inside
        end = part.end()
    return f"<p>{markup}{html.escape(latex[end:])}</p>"


def marked_tex(escaped: str, style: str) -> str:
    """As `bodies.py` marks the formulas that MyST finds."""
    return f'<span tex="{style}" number="">{escaped}</span>'
