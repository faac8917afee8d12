"""An author's TeX as one line of text, such as (1/2)‖w‖², for where nothing is typeset."""

import html
import re
from functools import lru_cache
from itertools import pairwise
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

_RAISED = str.maketrans("0123456789+−-Dkn⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ᴰᵏⁿᵀ")
_LOWERED = str.maketrans("0123456789+−=ijkmn", "₀₁₂₃₄₅₆₇₈₉₊₋₌ᵢⱼₖₘₙ")
_RELATIONS, _SIGNS = {*"=<>≤≥≈≠→∈"}, {*"+−±"}
_ONE_THING = re.compile(r"[\d.,]+|\D")


@lru_cache(maxsize=512)
def untex(source: str) -> str:
    """What has no form on one line, such as a matrix or an accent, stays TeX."""
    try:
        return " ".join(_text(convert_to_element(source)).split())
    except Exception:  # the converter has an error type for each mistake
        return f"${source}$"


def _text(node: Element) -> str:
    own, parts = html.unescape(node.text or ""), [*map(_text, node)]
    match node.tag:
        case "mo" if own == ",":
            return ", "
        case "mrow" if parts == [", "]:  # {,} parts thousands
            return ","
        case "mi" | "mn" | "mo" | "mtext" if "\\" not in own:
            return f" {own} " if node.tag != "mtext" and own.isalpha() and own[1:] else own
        case "mspace":
            return " "
        case "math" | "mrow" | "mstyle":
            return _row(parts)
        case "mfrac" if node.get("linethickness") == "0":
            return f"{parts[0]} choose {parts[1]}"
        case "mfrac":
            return f"({_grouped(parts[0])}/{_grouped(parts[1])})"
        case "msqrt":
            return "√" + _grouped(_row(parts))
        case "msub":
            return parts[0].rstrip() + _script(parts[1], "_", _LOWERED)
        case "msup":
            return parts[0].rstrip() + _script(parts[1], "^", _RAISED)
        case "msubsup":
            return parts[0] + _script(parts[1], "_", _LOWERED) + _script(parts[2], "^", _RAISED)
    raise ValueError(node.tag)


def _row(parts: list[str]) -> str:
    line = ""
    for part, following in pairwise([*parts, ""]):
        is_between = part in _SIGNS and not re.search(r"(^|[(\[,=<>≤≥≈≠/·×]) *$", line)
        if part in _RELATIONS or is_between:
            part = f" {part} "
        elif re.search(r"[\^_√][\w∞]+$", part) and re.match(r"[\w(]", following):
            part += " "  # or √2 x would read as the root of 2x
        line += part.rstrip() if part.strip().isalpha() and following == "(" else part
    return line


def _grouped(text: str) -> str:
    text = text.strip()
    return text if _ONE_THING.fullmatch(text) else f"({text})"


def _script(text: str, mark: str, small: dict[int, int]) -> str:
    tight = text.replace(" ", "")
    if tight == "′":
        return tight
    if all(ord(letter) in small for letter in tight):
        return tight.translate(small)
    return mark + _grouped(text)
