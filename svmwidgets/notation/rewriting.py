"""Prose that was written in our symbols, put into a course's. Only for our own lessons."""

import re
from collections.abc import Iterable

from .symbols import Notation, Symbols, greek_letter

# Code, a link's address and a task's [[expression]] stay as they are.
_PARTS = re.compile(r"(`[^`]*`|\]\([^)]*\)|\[\[.*?\]\])|(\$\$.+?\$\$|\$[^$]+\$)", re.DOTALL)
_TEX_TOKEN = re.compile(
    r"\[\[.*?\]\]|\\(?:text\w*|operatorname|math(?:rm|bb|cal)|begin|end)\s*\{[^}]*\}"
    r"|[a-z]_(?:0|\{0\})|x'|\\[a-zA-Z]+|\\.|[^\W\d_]"
)
_IN_WORDS = re.compile(r"(?<![\w'’-])([Α-ωA-Z])(?![\w'’-]|\. [A-Z])")
_PLAIN_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


class Rewriter:
    """For one lesson: `texts` are all its prose, and `own` our letters that it uses otherwise.

    A letter of the lesson's own that the course needs for one of our symbols gets a tilde.
    """

    def __init__(self, notation: Notation, texts: Iterable[str], own: Iterable[str] = ()) -> None:
        formulas = (found[2] or "" for text in texts for found in _PARTS.finditer(text))
        used = {_symbol(token) for tex in formulas for token in _TEX_TOKEN.findall(tex)}
        ours = Symbols(notation).letters
        self._letters = {s: ours[s] for s in used & ours.keys() - {*own} if ours[s] != s}
        self._displaced = used & {*self._letters.values()} - self._letters.keys()

    def formulas(self, text: str) -> str:
        """Only what stands between dollar signs."""
        return _PARTS.sub(lambda found: found[1] or _TEX_TOKEN.sub(self._token, found[2]), text)

    def markdown(self, text: str) -> str:
        """Also a capital or a Greek letter that stands alone among the words."""
        parts = _PARTS.split(text)
        parts[::3] = (_IN_WORDS.sub(lambda s: self._letters.get(s[0], s[0]), p) for p in parts[::3])
        return self.formulas("".join(filter(None, parts)))

    def _token(self, found: re.Match[str]) -> str:
        symbol = _symbol(found[0])
        if symbol in self._displaced:
            return rf"{{\tilde {_tex(symbol)}}}"
        if symbol not in self._letters:
            return found[0]
        tex = _tex(self._letters[symbol])
        could_join = len(found[0]) > 1 and re.search(r"\\[a-zA-Z]+$", found.string[: found.start()])
        return f"{{{tex}}}" if could_join or len(tex) > 1 else tex


def _symbol(token: str) -> str:
    """As a notation spells it: λ for \\lambda, and w₀ for w_0."""
    name = re.fullmatch(r"\\(?:var)?([a-zA-Z]+)", token)
    if letter := name and greek_letter(name[1]):
        return letter
    return re.sub(r"_\{?0\}?$", "₀", token).replace("'", "′")


def _tex(letter: str) -> str:
    lowered = re.sub("[₀-₉]+", lambda digits: f"_{{{digits[0].translate(_PLAIN_DIGITS)}}}", letter)
    return lowered.replace("′", "'").replace("*", "^*")
