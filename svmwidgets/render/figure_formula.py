"""Text that may hold typeset formulas, fitted to its room. Lengths are in inches."""

from collections.abc import Sequence
from typing import Any

from ..notation.typeset import Typeset
from .fonts import is_bundled
from .lettering import Lettering

_LEAST_SHARE = 0.6  # of its size: a formula that would have to be smaller is wrapped as plain text


def set_out(
    parts: Sequence[str], size: float, room: float, lettering: Lettering, most_lines: int
) -> dict[str, Any]:
    """The keywords of a matplotlib text that has the parts side by side.

    A formula breaks between its pieces, and shrinks if one of them is too wide.
    """
    if any(map(_mathtext, parts)) and is_bundled("".join(parts)):
        try:
            lines, widest = _wrapped(_pieces(parts), size, room, lettering)
        except ValueError:  # a course's own symbol may be more than mathtext can read
            pass
        else:
            if (share := room / max(widest, room)) >= _LEAST_SHARE:
                style = lettering.style(share * size)
                return style | {"text": "\n".join(lines), "parse_math": True}
    text = lettering.fitted("  ".join(parts), size, room, most_lines)
    return lettering.style(size) | {"text": text}


def _mathtext(text: str) -> list[str] | None:
    return text.mathtext if isinstance(text, Typeset) else None


def _pieces(parts: Sequence[str]) -> list[str]:
    pieces = []
    for part in parts:
        words = (word.replace("$", r"\$") + " " for word in part.split())
        pieces += [*(_mathtext(part) or words), "  "]
    return pieces


def _wrapped(
    pieces: list[str], size: float, room: float, lettering: Lettering
) -> tuple[list[str], float]:
    """The lines, and the width of the widest."""

    def width(line: str) -> float:
        is_math = line.count("$") > line.count(r"\$")
        return lettering.width(line.strip(), size, is_math=is_math)

    lines = ["".join(pieces)]
    if width(lines[0]) > room:
        lines, left = [""], room
        for piece in pieces:
            needed = width(piece) + size / 72 / 3 * piece.endswith(" ")
            if needed > left and lines[-1].strip() and piece.strip():
                lines, left = [*lines, ""], room
            lines[-1], left = lines[-1] + piece, left - needed
    return [line.strip() for line in lines], max(map(width, lines))
