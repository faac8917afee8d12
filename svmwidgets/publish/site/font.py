"""The maths font of a course: the characters that its equations have."""

from typing import Any

from ...render.alphabets import in_alphabet
from ..maths_font import font_part

_PRIMES = "′″‴"


def course_font(written: str) -> bytes:
    characters = "".join(sorted({*written}))
    # A browser shows a variable in italic letters, and draws a root's sign by itself.
    return font_part(characters + in_alphabet(characters, "italic") + "√", _as_in_tex)


def _as_in_tex(font: Any) -> None:
    """Chromium would raise a prime twice, and lower the subscript of a letter with a tail."""
    for table in font["cmap"].tables:
        table.cmap = {c: name + ".ssty" * (chr(c) in _PRIMES) for c, name in table.cmap.items()}
    font["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 0
