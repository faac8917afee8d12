"""Numbers as they are written around the world."""

import re
import unicodedata
from typing import NamedTuple

from .questions import Question

_PLAIN = str.maketrans("−–—‐‑﹣－＋．，\u00a0\u202f\u2009’", "-------+.,    ")
_NUMERAL = re.compile(
    r"""(?P<open>\()? (?P<sign>[-+])? \s* (?P<before>[$€£¥₹]|USD|EUR|GBP|CHF)? \s* (?P<late_sign>-)?
    (?P<digits> \d{1,3}(?:\ \d{3})+(?:[.,]\d*)? | \d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d*)?
              | \d{1,3}(?:\.\d{3})+(?:,\d*)? | \d+(?:[.,]\d*)? | [.,]\d+ )
    (?P<exponent>(?:[eE][-+]?|[dD][-+])\d{1,3})? (?P<last_sign>-)?
    (?P<after>\s*[%€$£°]|\s*°[CF]|\s(?:USD|EUR|GBP|CHF)|\s?(?:[mck]?m|[mk]?g|m?s|k?Hz))?
    (?(open)\))""",
    re.VERBOSE | re.ASCII,
)
_SIMPLE = re.compile(r"-?[0-9]{1,99}(?:[.,][0-9]{1,99})?")  # many times faster
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_DECIMAL = Question("decimal", "Decimal mark", {"point, as in 1.5": ".", "comma, as in 1,5": ","})


class Unreadable(Exception):
    def __init__(self, text: str, why: str, *questions: Question, repair: str = "") -> None:
        self.text, self.why, self.questions, self.repair = text, why, questions, repair


class Numeral(NamedTuple):
    sign: str
    digits: str
    exponent: str
    unit: str

    @property
    def decimal(self) -> str | None:
        """The decimal mark that this number alone proves: 1,5 and 1.000.000 prove a comma."""
        marks = [mark for mark in self.digits if mark in ".,"]
        if not marks or (_EITHER_WAY.fullmatch(self.digits) and not self.exponent):
            return None
        if marks.count(marks[-1]) > 1:
            return "," if marks[-1] == "." else "."
        return marks[-1]

    def value(self, decimal: str) -> float:
        grouping = "," if decimal == "." else "."
        digits = self.digits.replace(" ", "").replace(grouping, "").replace(",", ".")
        return float(self.sign + digits + self.exponent)


def is_numeral(text: str) -> bool:
    return _SIMPLE.fullmatch(text) is not None or split(text) is not None


def split(text: str) -> Numeral | None:
    if not text.isascii():  # full-width and other scripts' digits count, but not the ² of 10²
        text = "".join(str(unicodedata.decimal(c, c)) for c in text).translate(_PLAIN)
    match = _NUMERAL.fullmatch(text.replace("'", " ")) if len(text) < 400 else None
    if not match:
        return None
    negative = match["open"] or "-" in (match["sign"], match["late_sign"], match["last_sign"])
    exponent = "e" + match["exponent"][1:] if match["exponent"] else ""
    unit = (match["before"] or match["after"] or "").strip()
    return Numeral("-" if negative else "", match["digits"], exponent, unit)


def read(texts: list[str], given: str | None, likely: str | None) -> tuple[dict[str, float], str]:
    """Each text's value, and a note on how they were read."""
    numerals = {text: parts for text in texts if (parts := split(text))}
    proven = {parts.decimal for parts in numerals.values()} - {None}
    usual = given or (next(iter(proven)) if len(proven) == 1 else None if proven else likely)
    values, unit, notes = {}, "", []
    for text, parts in numerals.items():
        own = parts.decimal
        if given and own and own != given:
            raise Unreadable(text, f"is not a number with the decimal mark {given!r}")
        if not (own or usual) and _EITHER_WAY.fullmatch(parts.digits):
            readings = f"{parts.value('.'):g} with a decimal point and {parts.value(','):g}"
            raise Unreadable(text, f"is ambiguous: it is {readings} with a decimal comma", _DECIMAL)
        if unit and parts.unit not in ("", unit):
            raise Unreadable(text, f"is not in {unit}, as others are. Convert it")
        values[text], unit = parts.value(own or usual or "."), unit or parts.unit
    bare = (text for text, parts in numerals.items() if not parts.unit and values[text])
    if unit == "%" and (text := next(bare, "")):
        raise Unreadable(text, "is ambiguous, since others are percentages. Write all one way")
    if len(proven) == 2:
        notes.append("mixes decimal points and decimal commas")
    if unit:
        notes.append(f"is in {unit}")
    return values, " and ".join(notes)
