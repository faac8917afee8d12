"""The letters that a course uses. Text on show asks `sym` for each, as in f"{sym.λ} = 0".

Only our own words are written that way, so a user's column called P or t keeps its name.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from .numbers import subscript
from .words import suggestion

MEANINGS = {
    "λ": "a point's multiplier",
    "t": "its class, −1 or +1",
    "w₀": "the bias",
    "P": "the number of points",
    "w": "the weight vector",
    "f": "the decision function",
    "C": "the price of slack",
    "ξ": "a point's slack",
    "ε": "the half-width of the tube",
    "K": "the kernel, and its matrix",
    "y": "the kernel's second point",
    "Φ": "the feature map",
    "μ": "an eigenvalue",
    "σ": "a kernel's width",
    "D": "a degree",
    "N": "the number of inputs",
    "c": "the polynomial's constant",
    "k": "the sigmoid's gain, and a sum's index",
    "k₀": "the sigmoid's threshold",
    "m": "the number of eigenvalues in use",
}
PRESETS = {"default": {}, "textbook": {"λ": "α", "t": "y", "w₀": "b", "P": "n"}}
# What one of our symbols becomes when a course gives its letter to another.
SPARES = {"y": "x′", "λ": "α", "N": "d", "D": "q", "k": "κ", "c": "c₀", "m": "r"}
_MOST_CHARACTERS = 8
_ANY_SYMBOL = re.compile(rf"(?<![\w'])({'|'.join(MEANINGS)})(?![\w'])")

NotationLike = str | Mapping[str, str] | Iterable[Any]


class Notation(tuple[tuple[str, str], ...]):
    """Our symbols that a course writes otherwise, each with the course's own."""

    def changed(self, given: NotationLike) -> "Notation":
        """A name starts afresh, a mapping changes single symbols, and a list does each in turn."""
        letters = dict(self)
        for step in given if isinstance(given, list | tuple) else [given]:
            if isinstance(step, str):
                if step not in PRESETS:
                    raise ValueError(f"There is no notation {step!r}. {suggestion(step, PRESETS)}")
                letters = dict(PRESETS[step])
            elif isinstance(step, Mapping) or (isinstance(step, list | tuple) and len(step) == 2):
                pairs = step.items() if isinstance(step, Mapping) else [step]
                letters |= {_ours(symbol): _letter(letter) for symbol, letter in pairs}
            else:
                raise TypeError(
                    f'notation must be "textbook", "default" or a dict such as {{"λ": "α"}}, not '
                    f"{step!r}."
                )
        notation = Notation((s, letters[s]) for s in MEANINGS if letters.get(s, s) != s)
        Symbols(notation)  # refuses two meanings for one letter
        return notation

    def __repr__(self) -> str:
        named = (name for name, letters in PRESETS.items() if letters == dict(self))
        return repr(next(named, dict(self)))


class Symbols:
    """With `uses_gamma`, the Gaussian is given by γ = 1 / (2σ²), and σ is left to other kernels."""

    def __init__(self, notation: Notation) -> None:
        chosen = dict(notation)
        self.uses_gamma = chosen.get("σ") == "γ"
        taken = {*chosen.values()}
        self.letters = {s: SPARES.get(s, s) if s in taken else s for s in MEANINGS} | chosen
        owners: dict[str, str] = {}
        for symbol, letter in self.letters.items():
            if (other := owners.setdefault(letter, symbol)) != symbol:
                raise ValueError(
                    f"{letter} would stand for both {MEANINGS[other]} ({other}) and "
                    f"{MEANINGS[symbol]} ({symbol}). Give one of them another symbol."
                )
        if self.uses_gamma:
            self.letters["σ"] = "σ"


_OURS = Symbols(Notation())
_in_force = ContextVar("notation", default=_OURS)


class _InForce:
    """Each of `MEANINGS` as an attribute, with w0 for w₀ and k0 for k₀."""

    def __getattr__(self, name: str) -> str:
        try:
            return _in_force.get().letters[name.replace("0", "₀")]
        except KeyError:
            raise AttributeError(f"There is no symbol {name!r}.") from None

    @property
    def uses_gamma(self) -> bool:
        return _in_force.get().uses_gamma


sym = _InForce()


@contextmanager
def written_in(notation: Notation) -> Iterator[None]:
    token = _in_force.set(Symbols(notation) if notation else _OURS)
    try:
        yield
    finally:
        _in_force.reset(token)


def reworded(declared: str) -> str:
    """A constant of our own, written before any notation was known. Never for a user's text."""
    symbols = _in_force.get()
    if symbols is _OURS:
        return declared
    return _ANY_SYMBOL.sub(lambda found: symbols.letters[found[0]], declared)


def greek_letter(name: str) -> str | None:
    """λ for "lambda", and Φ for "Phi"."""
    case = "CAPITAL" if name[0].isupper() else "SMALL"
    try:
        return unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('MBD', 'MD')}")
    except KeyError:
        return None


def _ours(given: object) -> str:
    if (symbol := _spelt(given)) not in MEANINGS:
        known = suggestion(symbol, MEANINGS)
        raise ValueError(f"notation names {given!r}, which is none of the panels' symbols. {known}")
    return symbol


def _letter(given: object) -> str:
    letter = _spelt(given)
    is_plain = all(c in "′*" or unicodedata.category(c)[0] in "LMN" for c in letter)
    if not (letter[:1].isalpha() and is_plain and len(letter) <= _MOST_CHARACTERS):
        raise ValueError(
            f"{given!r:.40} cannot be a symbol. Give a letter such as 'α', 'alpha' or 'w0', of at "
            f"most {_MOST_CHARACTERS} characters."
        )
    if letter == "x":
        raise ValueError("x stands for a point in every notation. Choose another symbol.")
    return letter


def _spelt(given: object) -> str:
    """Takes what a keyboard can type: lambda, \\Phi, w0, w_0 and x'."""
    if not isinstance(given, str):
        raise TypeError(f"A symbol is text such as 'α', not {given!r}.")
    parts = re.fullmatch(r"\\?([A-Za-z]+|\w)(?:_?\{?([0-9]{1,2})\}?)?(')?", given.strip("$ "))
    if not parts:
        return given
    # NFKC is for such as the micro sign, or ϵ.
    name = greek_letter(parts[1]) or unicodedata.normalize("NFKC", parts[1])
    return name + (subscript(int(parts[2])) if parts[2] else "") + "′" * bool(parts[3])
