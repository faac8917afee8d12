"""Markdown as Jupyter reads it, put so that MyST reads the same."""

import html
import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

_CODE = r"(?P<code>^```.*?^```|`[^`\n]+`)"
_DISPLAY = r"(?P<display>\$\$.+?\$\$)"
_ENCODED_IMAGE = r"!\[(?P<alt>[^\]]*)\]\((?P<image>[^):\s]*%[^):\s]*)\)"
_TO_HEADING = r"\]\((?P<page>[^)#:\s]*)#(?P<heading>[^)\s]+)\)"
_DIFFERENT = re.compile(f"(?ms){_CODE}|{_DISPLAY}|{_ENCODED_IMAGE}|{_TO_HEADING}")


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
