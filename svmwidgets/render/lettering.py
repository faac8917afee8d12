"""Text for a figure: set in fonts that have its characters, and fitted to its room by measuring."""

import textwrap
import unicodedata
import warnings
from typing import Any

from matplotlib import rcParams
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties

from ..notation import listed
from .fonts import covering, is_in_users_fonts, usual_families

_DPI = 100
_SLACK = 1.03  # text is a little wider at some resolutions than at others
_BOX = "\N{WHITE SQUARE}"


class Lettering:
    """Widths are in inches, and sizes in points. `lacking` collects what no font could draw."""

    def __init__(self) -> None:
        self.families, self.lacking = usual_families(), set[str]()
        self._ruler: RendererBase = RendererAgg(1, 1, _DPI)  # type: ignore[no-untyped-call]

    def drawable(self, text: str) -> str:
        """On one line, with a box for each character that no installed font has."""
        text = "".join(map(_visible, unicodedata.normalize("NFC", text)))
        self.families, lacking = covering(set(text) - self.lacking, self.families)
        self.lacking |= lacking
        return "".join(_BOX if c in self.lacking else c for c in text)

    def style(self, size: float) -> dict[str, Any]:
        """A text's keywords, once it has been through `drawable`. A user's $ is a dollar sign."""
        return {"family": self.families, "size": size, "parse_math": False, "usetex": False}

    def needs(self, text: str) -> dict[str, Any]:
        """The keywords without which the caller's own style could not draw a `drawable` text."""
        fonts = {} if is_in_users_fonts(text) else {"family": self.families}
        # LaTeX stops at most of Unicode, and gives these a meaning.
        is_safe_in_latex = text.isascii() and not set(text) & set("\\$&#%_^~{}<>|")
        return fonts if is_safe_in_latex else fonts | {"usetex": False}

    def width(self, line: str, size: float, first: tuple[str, ...] = ()) -> float:
        """`first` names fonts that come before the usual ones."""
        font = FontProperties(family=[*first, *self.families], size=size)
        return _SLACK * self._ruler.get_text_width_height_descent(line, font, False)[0] / _DPI

    def math_width(self, mathtext: str, size: float) -> float:
        font = FontProperties(family=self.families, size=size)
        return _SLACK * self._ruler.get_text_width_height_descent(mathtext, font, True)[0] / _DPI

    def fitted(self, text: str, size: float, room: float, most_lines: int = 3) -> str:
        """Wrapped to `room`. Too long a text loses its middle, since names differ at their ends."""
        text = self.drawable(text)
        kept = min(len(text), most_lines * int(room * 400 / size))  # more could never fit
        while True:
            head, tail = text[: kept - kept // 3], text[len(text) - kept // 3 :]
            lines = self._wrapped(text if kept == len(text) else f"{head}…{tail}", size, room)
            if len(lines) <= most_lines or not kept:
                return "\n".join(lines)
            kept = int(kept * min(0.93, (most_lines + 1) / len(lines)))

    def warn(self, stacklevel: int) -> None:
        """Of any characters that are `lacking`."""
        if self.lacking:
            warnings.warn(self._complaint(), stacklevel=stacklevel + 1)

    def _complaint(self) -> str:
        shown = listed([f"{c} (U+{ord(c):04X})" for c in sorted(self.lacking)], 3)
        return (
            f"No installed font has {shown}, so the figure draws a box in place of each. Install "
            "a font that has them, such as Noto Sans CJK for Chinese, Japanese and Korean, and "
            "restart Python."
        )

    def _wrapped(self, text: str, size: float, room: float) -> list[str]:
        columns = max(1, len(text))
        while True:
            lines = textwrap.wrap(text, columns, break_on_hyphens=False)
            widest = max((self.width(line, size) for line in lines), default=0)
            if widest <= room or columns == 1:
                return lines
            columns = max(1, min(columns - 1, int(max(map(len, lines)) * room / widest) + 1))


def literal(text: str) -> str:
    """For a text that matplotlib searches for mathtext: a user's $ stays a dollar sign."""
    is_at_risk = rcParams["text.parse_math"] and (text.count("$") > 1 or "\\$" in text)
    return text.replace("$", "\\$") if is_at_risk else text


def _visible(character: str) -> str:
    if character.isspace() and character != "\N{NBSP}":
        return " "
    is_mark = unicodedata.category(character) in ("Cc", "Cf", "Cs")
    return "" if is_mark or "VARIATION SELECTOR" in unicodedata.name(character, "") else character
