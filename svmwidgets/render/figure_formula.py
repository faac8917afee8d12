"""A text that may be a typeset formula, fitted to its room. Lengths are in inches."""

from contextlib import suppress
from typing import Any

from ..notation.typeset import Typeset
from .fonts import is_bundled
from .lettering import Lettering

_LEAST_SHARE = 0.6  # of its size: a formula that would have to be smaller is wrapped as plain text


def set_out(
    text: str, size: float, room: float, lettering: Lettering, most_lines: int
) -> dict[str, Any]:
    """A matplotlib text's keywords. A formula breaks between pieces, and shrinks to the widest."""
    if isinstance(text, Typeset) and (pieces := text.mathtext) and is_bundled(text):
        with suppress(ValueError):  # a course's own symbol may be more than mathtext can read
            lines, widest = _wrapped(pieces, size, room, lettering)
            if (share := room / max(widest, room)) >= _LEAST_SHARE:
                style = lettering.style(share * size)
                return style | {"text": "\n".join(lines), "parse_math": True}
    return lettering.style(size) | {"text": lettering.fitted(text, size, room, most_lines)}


def _wrapped(
    pieces: list[str], size: float, room: float, lettering: Lettering
) -> tuple[list[str], float]:
    """The lines, and the width of the widest."""
    whole = "".join(pieces)
    if (width := lettering.math_width(whole, size)) <= room:
        return [whole], width
    lines, widths = [""], [0.0]
    for piece in pieces:
        width = lettering.math_width(piece, size)
        if lines[-1] and widths[-1] + width > room:
            lines.append("")
            widths.append(0)
        lines[-1] += piece
        widths[-1] += width
    return lines, max(widths)
