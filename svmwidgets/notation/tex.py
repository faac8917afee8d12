"""From a formula's plain text to TeX.

    a / b        a fraction of the runs on each side, up to a space or a sign, less their brackets
    a`/`b        stays on one line
    x², λᵢ, x′   scripts; ^{…} raises anything, and _{…} lowers it
    √2, Σ, ∏, ∫  roots and large operators
    {…}          an unseen group; {role:…} has that colour

Every letter is a variable, but for `words` in backticks and the names of common functions.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

SLOT = r"\class{svmw-slot}{0}"
_RAISED, _LOWERED = "⁰¹²³⁴-⁹⁺⁻ᴰᵏⁿᵀ", "₀-₉₊₋₌ᵢⱼₖₘₙ"
_TOKEN = re.compile(
    rf"`[^`]*`|\\[a-z]+|\{{(?:\w+:)?|exp|sin|cos|tanh|max|,   |[0-9]+(?:[.,][0-9]+)*"
    rf"|[{_RAISED}]+|[{_LOWERED}]+|.",
    re.DOTALL,
)
_CLOSERS = {"(": ")", "[": "]", "‖": "‖", "{": "}"}
_SIGNS = {"+": "+", "−": "-", "=": "=", "<": "<", ">": ">", "≤": r"\leq ", "≥": r"\geq "}
_SIGNS |= {",": ",", "±": r"\pm ", ",   ": r",\quad "}
_SPELLINGS = {
    **{name: rf"\{name} " for name in ("exp", "sin", "cos", "tanh", "max")},
    **{"Σ": r"\sum ", "∏": r"\prod ", "∫": r"\int ", "½": r"\tfrac{1}{2}", "∞": r"\infty "},
    **{"·": r"\cdot ", "×": r"\times ", "…": r"\ldots ", "‖": r"\|", "#": SLOT},
    **_SIGNS,
}
_TALL = re.compile(r"\\(frac|binom|sum)")
_PIECE_ATOMS = 9  # after this many, a line may break before a sign


@dataclass
class _Atom:
    """`inside` is a round bracket's content, which is all that a fraction or a root shows."""

    token: str
    base: str
    inside: str = ""
    below: str = ""
    above: str = ""

    @property
    def tex(self) -> str:
        scripts = (f"{mark}{{{s}}}" for mark, s in (("_", self.below), ("^", self.above)) if s)
        return self.base + "".join(scripts)

    @property
    def ends_run(self) -> bool:
        return self.token in _SIGNS or self.token == " "


@lru_cache(maxsize=256)
def pieces(source: str) -> tuple[str, ...]:
    """The formula in parts between which a line may break."""
    rows: list[list[_Atom]] = [[]]
    for atom in _row(iter(_TOKEN.findall(source)), ""):
        tokens = [one.token for one in rows[-1] if one.token != " "]
        ends_a_kernel = tokens[-1:] == ["["] and atom.token in ("·", "+")  # of a sum or product
        if ends_a_kernel or (len(tokens) >= _PIECE_ATOMS and atom.token in ("=", "+", "−")):
            rows.append([_Atom("{", "{}")])  # or the sign would be spaced as a prefix
        rows[-1].append(atom)
        if atom.token == ",   ":
            rows.append([])
    return tuple(_tex(row) for row in rows if row)


def numeral(text: str) -> str:
    """A number as `number` writes it."""
    if text.isalpha():
        return rf"\mathrm{{{text}}}"
    return "{" + "".join(pieces(text)) + "}"


def _row(tokens: Iterator[str], closer: str) -> list[_Atom]:
    atoms: list[_Atom] = []
    for token in tokens:
        if token == closer:
            break
        if token == "^":
            atoms[-1].above += _atom(next(tokens), tokens).tex
        elif token == "_":
            atoms[-1].below += _atom(next(tokens), tokens).tex
        elif atoms and token == "′":  # a font has it raised already
            atoms[-1].base = f"{{{atoms[-1].base}′}}"
        elif atoms and re.match(f"[{_RAISED}]", token):
            atoms[-1].above += _script(token)
        elif atoms and re.match(f"[{_LOWERED}]", token):
            atoms[-1].below += _script(token)
        else:
            atoms.append(_atom(token, tokens))
    return _with_fractions(atoms)


def _atom(token: str, tokens: Iterator[str]) -> _Atom:
    if token == "√":
        return _Atom(token, rf"\sqrt{{{_bare([_atom(next(tokens), tokens)])}}}")
    if token[0] == "`":
        return _Atom(token, rf"\text{{{token[1:-1]}}}")
    if token[0].isdecimal():
        return _Atom(token, token.replace(",", "{,}"))
    if token[0] not in _CLOSERS:
        return _Atom(token, _SPELLINGS.get(token, token))
    closer = _CLOSERS[token[0]]
    inside = _tex(_row(tokens, closer))
    if closer == "}":
        role = token[1:-1]
        return _Atom(token, (rf"\class{{svmw-{role}}}" if role else "") + f"{{{inside}}}")
    left, right = (r"\left", r"\right") if _TALL.search(inside) else ("", "")
    opening, closing = (_SPELLINGS.get(bracket, bracket) for bracket in (token, closer))
    return _Atom(token, f"{{{left}{opening}{{{inside}}}{right}{closing}}}", inside * (token == "("))


def _script(token: str) -> str:
    return "".join(_SPELLINGS.get(c, c) for c in unicodedata.normalize("NFKC", token))


def _with_fractions(atoms: list[_Atom]) -> list[_Atom]:
    while bar := next((at for at, atom in enumerate(atoms) if atom.token == "/"), None):
        start = end = bar - (atoms[bar - 1].token == " ")
        while start and not atoms[start - 1].ends_run:
            start -= 1
        first = last = bar + 1 + (atoms[bar + 1].token == " ")
        while last < len(atoms) and not (atoms[last].ends_run or atoms[last].token in "/·"):
            last += 1
        fraction = rf"\frac{{{_bare(atoms[start:end])}}}{{{_bare(atoms[first:last])}}}"
        atoms[start:last] = [_Atom("{", f"{{{fraction}}}")]
    return atoms


def _bare(atoms: list[_Atom]) -> str:
    is_bracket = len(atoms) == 1 and atoms[0].inside and atoms[0].tex == atoms[0].base
    return atoms[0].inside if is_bracket else _tex(atoms)


def _tex(atoms: list[_Atom]) -> str:
    """TeX spaces signs by itself, so only a space between two other things is kept."""
    parts: list[str] = []
    for at, atom in enumerate(atoms):
        around = [one.token for one in atoms[max(at - 1, 0) : at + 2]]
        if atom.token == "−" and parts and parts[-1] in _SIGNS.values():
            parts.append("{-}")  # in a group of its own, so that it is not spaced as a subtraction
        elif atom.token != " ":
            parts.append(atom.tex)
        elif not any(token in _SIGNS or token == "·" for token in around):
            parts.append(r"\ " if any(token[0] == "`" for token in around) else r"\,")
    return "".join(parts)
