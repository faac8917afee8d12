"""A formula, written once as plain text, that also knows how it is typeset.

    typeset("exp(−‖x − y‖² / (2·#²))", live(0.5))  ==  "exp(−‖x − y‖² / (2·0.5²))"

Each # takes a value, and `backticks` hold words. `tex.py` says how the text is read. latex2mathml
then makes the MathML for a browser, and matplotlib's mathtext sets it in a figure.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple, Self

from . import tex
from .numbers import number, subscript, superscript

_CLAUSE_GAP = ",   "


class Slot(NamedTuple):
    """A number with the width that is kept for it, in digits; or, with no `room`, any text."""

    text: str
    room: float = 0


class Typeset(str):
    """Reads as its plain text. `source` has a # for each slot, and so outlasts a change of them."""

    source: str
    slots: tuple[Slot, ...]

    def __new__(cls, plain: str, source: str, slots: Iterable[Slot] = ()) -> Self:
        formula = super().__new__(cls, plain)
        formula.source, formula.slots = source, tuple(slots)
        return formula

    def reading(self, plain: str) -> "Typeset":
        """With other plain text, where the two must differ."""
        return Typeset(plain, self.source, self.slots)

    @property
    def mathtext(self) -> list[str] | None:
        """For matplotlib, in pieces between which a line may break. None if a slot is text."""
        if not all(slot.room for slot in self.slots):
            return None
        numbers = iter(self.slots)

        def filled(piece: str) -> str:
            piece = piece.replace(r"\frac", r"\dfrac").replace(r"\tfrac", r"\frac")
            piece = re.sub(re.escape(tex.SLOT), lambda _: tex.numeral(next(numbers).text), piece)
            return re.sub(r"\\class\{[^}]*\}", "", piece)

        return [f"${filled(piece)}$" for piece in tex.pieces(self.source)]

    def __getnewargs__(self) -> tuple[str, str, tuple[Slot, ...]]:  # type: ignore[override]
        return "".join(self), self.source, self.slots


def typeset(template: str, *values: str) -> Typeset:
    """A value that is no `Typeset` is shown as it is, so a user's text never becomes markup."""
    first, *rest = template.split("#")
    plain, source, slots = first.replace("`", ""), first, list[Slot]()
    for value, after in zip(values, rest, strict=True):
        part = value if isinstance(value, Typeset) else Typeset(value, "#", [Slot(value)])
        plain += part + after.replace("`", "")
        source += part.source + after
        slots += part.slots
    return Typeset(plain, source, slots)


def joined(parts: Iterable[str], separator: str = _CLAUSE_GAP) -> Typeset:
    """By default as clauses, which stand well apart. Empty parts are left out."""
    kept = [part for part in parts if part or getattr(part, "source", "")]
    return typeset(separator.join("#" * len(kept)), *kept)


def live(value: float | str, digits: int = 4, room: float = 4.5) -> Typeset:
    """A number that a drag changes. It has a box of its own, so that nothing else moves."""
    text = value if isinstance(value, str) else number(value, digits)
    return Typeset(text, "#", [Slot(text, room)])


def live_term(value: float, digits: int = 4, room: float = 4.5) -> Typeset:
    """As a later term of a sum: " + 2" or " − 2"."""
    return typeset(" − #" if value < 0 else " + #", live(abs(value), digits, room))


def live_power(power: int) -> Typeset:
    return raised(live(str(power), room=2))


def raised(exponent: Typeset) -> Typeset:
    return typeset("^{#}", exponent).reading(superscript(exponent))


def lowered(index: Typeset) -> Typeset:
    return typeset("_{#}", index).reading(subscript(index))


def equation(symbol: str, value: float, role: str = "") -> Typeset:
    """As in "C = 10", with room for any stop of a slider."""
    return typeset("# = #", coloured(role, symbol), live(value, room=5.5))


def coloured(role: str, part: str) -> Typeset:
    """In the colour of its mark in the plot. A plain `part` is read as a template."""
    part = part if isinstance(part, Typeset) else typeset(part)
    return typeset(f"{{{role}:#}}", part).reading(part) if role else part


def binomial(upper: Typeset, lower: Typeset) -> Typeset:
    return typeset(r"{\binom{#}{#}}", upper, lower).reading(f"C({upper}, {lower})")
