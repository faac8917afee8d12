"""An author's sentences: text as it is, but for $TeX$ and **bold**."""

import re
from collections.abc import Iterator
from typing import Literal

from .untex import untex

Style = Literal["text", "bold", "tex"]
# As in Pandoc, so that "$5 or $10" is money: no space inside either sign, and no digit after.
_MARKED = re.compile(r"\\([$*])|\$(?=\S)((?:\\.|[^$\\])+)(?<=\S)\$(?!\d)|(?<!\w)\*\*(\w[^*]*)\*\*")


def runs(prose: str, style: Style = "text") -> Iterator[tuple[Style, str]]:
    place = 0
    for found in _MARKED.finditer(prose):
        escaped, tex, bold = found.groups()
        if text := prose[place : found.start()] + (escaped or ""):
            yield style, text
        if tex:
            yield "tex", tex
        yield from runs(bold or "", "bold")
        place = found.end()
    if rest := prose[place:]:
        yield style, rest


def verbatim(text: str) -> str:
    """Prose that shows just this."""
    return re.sub(r"[$*]", r"\\\g<0>", text)


def plain(prose: str) -> str:
    """For a text file."""
    return "".join(untex(text) if style == "tex" else text for style, text in runs(prose))
