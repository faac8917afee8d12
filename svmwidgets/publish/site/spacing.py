"""TeX's spacing of a row of MathML, written out, since each browser has ideas of its own."""

import unicodedata
from dataclasses import dataclass
from xml.etree.ElementTree import Element

_SIGNS = {
    "binary": "+−±∓×÷·⋅∗∘⊙⊕⊗∪∩∧∨∖*",
    "relation": "=<>≤≥≠≈≡∼≃≅∝≪≫∈∉∋⊂⊆⊃⊇→←↔⇒⇐⇔⟹⟸⟺⟶⟵↦:≔∣⊥⪰⪯≻≺∥⩽⩾≜",
    "opening": "([{⟨⌊⌈",
    "closing": ")]}⟩⌋⌉!",
    "punctuation": ",;",
    "operator": "∑∏∫∬∭∮⋃⋂⨁⨂",
    "dots": "…⋯",
}
_KINDS = {sign: kind for kind, signs in _SIGNS.items() for sign in signs}
STROKE = "\N{COMBINING LONG SOLIDUS OVERLAY}"
WITH_SCRIPTS = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
_NO_OPERAND = ("", "binary", "relation", "opening", "punctuation", "operator")
_THIN, _MEDIUM, _THICK = 3 / 18, 4 / 18, 5 / 18


@dataclass
class Atom:
    """`gap` is the space before it, in ems, and `depth` counts the brackets around it."""

    element: Element
    kind: str
    gap: float = 0.0
    depth: int = 0


def atoms(row: list[Element], is_script: bool = False) -> list[Atom]:
    found = [Atom(element, _kind(element)) for element in row]
    inked = [atom for atom in found if atom.kind != "space"]
    before, depth = "", 0
    bars: list[str] = []
    for atom in inked:
        sign = nucleus(atom.element).text or ""
        if atom.kind == "bar":  # one that has a twin opens or closes, so |−x| has no binary minus
            twins = [
                one for one in inked if one.kind == "bar" and nucleus(one.element).text == sign
            ]
            if bars[-1:] == [sign] and before not in _NO_OPERAND:
                atom.kind, _ = "closing", bars.pop()
            elif len(twins) > 1:
                atom.kind = "opening"
                bars.append(sign)
            else:
                atom.kind = "ordinary"
        if atom.kind == "binary" and (before in _NO_OPERAND or atom is inked[-1]):
            atom.kind = "ordinary"
        atom.gap = _gap(before, atom.kind, is_script) if before else 0
        depth -= atom.kind == "closing" and sign != "!" and depth > 0
        atom.depth = depth
        depth += atom.kind == "opening"
        before = atom.kind
    return found


def spaced(row: list[Atom]) -> list[Element]:
    elements = []
    for atom in row:
        elements += [*([space(atom.gap)] if atom.gap else []), atom.element]
    return elements


def space(ems: float) -> Element:
    return Element("mspace", width=f"{ems:.3g}em")


def nucleus(element: Element) -> Element:
    return nucleus(element[0]) if element.tag in WITH_SCRIPTS and len(element) else element


def _kind(element: Element) -> str:
    if element.tag == "mspace":
        return "space"
    core = nucleus(element)
    text = core.text or ""
    if core.tag not in ("mi", "mo"):
        return "ordinary"
    if text in ("|", "‖"):
        return "bar"
    unstruck = unicodedata.normalize("NFD", text).removesuffix(STROKE)
    is_name = len(text) > 1 and text[0].isalpha() and text[0].isascii()
    return "operator" if is_name else _KINDS.get(unstruck, "ordinary")


def _gap(before: str, after: str, is_script: bool) -> float:
    """The table of The TeXbook, chapter 18, in short."""
    pair = (before, after)
    if before == "opening" or after == "closing":
        return 0
    if is_script:
        return _THIN * ("operator" in pair and set(pair) <= {"operator", "ordinary", "closing"})
    if after == "punctuation":
        return _THIN * (before in ("dots", "punctuation"))
    if before == "punctuation":
        return _THIN
    if "relation" in pair:
        return _THICK * (before != after)
    if "binary" in pair:
        return _MEDIUM
    return _THIN * ("dots" in pair or ("operator" in pair and after != "opening"))
