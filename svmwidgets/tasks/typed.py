"""Numbers as a student types them. `static/hosts/page/typed.js` reads the same forms."""

import math
import re
import unicodedata
from contextlib import suppress
from typing import Any

import numpy as np

from ..notation import counted, read_number
from ..notation.numbers import with_carets
from .language import parse

MAX_CHARACTERS = 200
_NUMBER = r"[\d.]+(?:e[+-]?\d+)?"
_IN_BRACKETS = r"\((?:[^()]|\([^()]*\))*\)"
_VULGAR = r"(\d*) ?([¼-¾⅐-⅞])"


def read_answer(text: str, count: int, near: float = math.inf) -> list[float]:
    """Raises a ValueError, which says how to type it, unless it is `count` numbers.

    The comma of 1,875 may be a decimal mark or not, and is read as brings it nearer to `near`.
    """
    example = "0.5, 1/3 or 2√2" if count == 1 else ", ".join(["1/2", "−1", *["0"] * count][:count])
    example = (
        f"Type a number with no unit, such as {example}."
        if count == 1
        else f"Type them as {example}."
    )
    try:
        if len(text) > MAX_CHARACTERS:
            raise ValueError
        values = [_number(part) for part in _parts(text, count)]
    except ValueError:
        raise ValueError(f"That cannot be read. {example}") from None
    if len(values) != count:
        raise ValueError(f"It takes {counted(count, 'number')}, not {len(values)}. {example}")
    is_ambiguous = count == 1 and re.fullmatch(r"\s*[−–-]?[1-9]\d{0,2},\d{3}\s*", text)
    return [values[0] / 1000] if is_ambiguous and abs(values[0]) > 30 * abs(near) else values


def _parts(text: str, count: int) -> list[str]:
    """They are parted by semicolons, or else commas, or else gaps. A lone one may hold a comma."""
    text = re.split("[=≈~]", text)[-1].strip().removesuffix(".")
    text = text.translate(str.maketrans("[]⟨⟩–", "()()-"))
    if count == 1 and not re.search(r";|,\s", text):
        return [text]
    if re.fullmatch(r"\((?:[^()]|" + _IN_BRACKETS + r")*\)", text):
        text = text[1:-1].strip()
    return text.split(next((sign for sign in ";," if sign in text), None))


def _number(text: str) -> float:
    text = text.strip().lower().replace("−", "-")
    text = re.sub(r"(?<=\d)\s(?=\d{3}(?![\d/]))", "", text)  # thousands
    if not re.search(r"\d\s+\d|nan|_", text):  # "1 1/2" is no 11/2
        with suppress(ValueError):
            return read_number(text)
    text = re.sub(_VULGAR, lambda m: f"({m[1] or 0}+{unicodedata.numeric(m[2])!r})", text)
    text = with_carets(text, "()")
    text = re.sub(r"(?<=\d),(?=\d)", ".", text).replace("π", "pi").replace("∞", "inf")
    text = re.sub(rf"(?:√|sqrt)\s*({_NUMBER}|pi|e\b)", r"sqrt(\1)", text).replace("√", "sqrt")
    text = re.sub(r"(?<=[\d.)])(?<!log2)(?<!log10)\s*(?=\(|(?!e[+-]?\d)[a-z])", "*", text).replace(
        "%", "/100"
    )
    if re.search("[<>!,'\"]", text):
        raise ValueError
    value = float(parse(text).value(_OnlyConstants()))
    if np.isnan(value):
        raise ValueError
    return value


class _OnlyConstants:
    def value(self, name: str) -> Any:
        if name != "e":
            raise ValueError
        return np.float64(np.e)

    def before(self) -> Any:
        raise ValueError

    def at(self, changes: object) -> Any:
        raise ValueError
