"""latex2mathml's output, mended so that Chromium, Firefox and WebKit all show what TeX would."""

import html
import re
import unicodedata
from itertools import pairwise
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from ...render.alphabets import spell_out_variants
from .respelling import respelt
from .spacing import STROKE, WITH_SCRIPTS, atoms, space, spaced

_ROWS = ("mrow", "mtd", "mstyle", "msqrt", "mpadded", "mphantom")
# Chromium and WebKit misplace the combining forms.
_ACCENTS = {"¯": "¯", "~": "˜", "^": "ˆ", "˙": "˙", "¨": "¨", "→": "→"}
_ENCLOSURES = {"box": "boxed", "top": "overlined", "bottom": "underlined"}
_WORD_SPACE = 0.3  # em
_LIMITS = {"msub": "munder", "msubsup": "munderover"}
_WITH_LIMITS = re.compile(r"[∑∏⋃⋂]|max|min|sup|inf|lim.*|det|gcd|Pr|arg\W?m(ax|in)")


def converted(tex: str, is_display: bool) -> list[Element]:
    """The formula's outermost row, not yet spaced. A ValueError says what cannot be typeset."""
    try:
        formula = convert_to_element(respelt(tex), display="block" if is_display else "inline")
    except Exception as error:  # the converter has an error type for each mistake
        cause = re.sub("(?<=.)(?=[A-Z])", " ", type(error).__name__.removesuffix("Error"))
        raise ValueError(cause.lower()) from error
    for element in formula.iter():
        if (element.tag, element.text) == ("mi", "&"):  # \& comes as an entity
            raise ValueError("an & stands outside any environment that is known")
        element.text = element.text and html.unescape(element.text)
        if "minsize" in element.attrib and (element.text or "").startswith("\\"):
            element.text = converted(element.text or "", False)[0].text  # as after \big
        if element.tag in ("mi", "mo") and re.match(r"\\.", element.text or ""):
            raise ValueError(f"{element.text} is unknown")
        if element.tag == "mtext" and (command := re.search(r"\\[a-zA-Z]+", element.text or "")):
            raise ValueError(f"{command[0]} is unknown in text")
    for parent in [*formula.iter()]:
        _join_negations(parent)
    spell_out_variants(formula)
    row = list(formula[0]) if len(formula) else []
    for element in row:
        _mend(element, is_display, is_script=False)
    return row


def _join_negations(parent: Element) -> None:
    r"""The slash of \not would stand beside its sign."""
    for slash, sign in pairwise([*parent]):
        if slash.tag == "mpadded" and slash.findtext("mtext") == "\N{BIG SOLIDUS}" and sign.text:
            sign.text = unicodedata.normalize("NFC", sign.text + STROKE)
            parent.remove(slash)


def _mend(element: Element, is_display: bool, is_script: bool) -> None:
    element.attrib.pop("href", None)
    if element.tag in ("mi", "mo"):
        _mend_token(element)
    if element.tag in ("mover", "munder") and len(element) == 2:
        _mend_accent(element)
    if element.tag == "mtable":
        _rule(element)
    if element.tag == "menclose":
        notation = element.attrib.pop("notation", "")
        element.tag, element.attrib["class"] = "mrow", _ENCLOSURES.get(notation, "struck")
    if element.tag in _LIMITS and is_display and _WITH_LIMITS.fullmatch(element[0].text or ""):
        element.tag = _LIMITS[element.tag]
    if element.tag == "mtext":
        _mend_text(element)
    for place, child in enumerate(element):
        is_lower = element.tag in WITH_SCRIPTS and place > 0
        keeps_style = not is_lower and element.tag != "mfrac"
        _mend(child, is_display and keeps_style, is_script or is_lower)
    if element.tag in _ROWS and len(element) > 1:
        element[:] = spaced(atoms(list(element), is_script))


def _mend_token(token: Element) -> None:
    text = token.text or ""
    if token.tag == "mi" and len(text) == 1 and ("Α" <= text <= "Ω" or text in "∇∞"):
        token.set("mathvariant", "normal")
    if token.tag == "mo":
        token.attrib |= {"lspace": "0", "rspace": "0"}
        _keep_size(token)


def _mend_text(token: Element) -> None:
    """Browsers measure a token by its ink, so a space at either end would vanish."""
    text = token.text or ""
    if (words := text.strip()) != text:
        inner = Element("mtext", token.attrib)
        inner.text = words
        before, after = ([space(_WORD_SPACE)] * end.isspace() for end in (text[0], text[-1]))
        token.tag, token.text, token.attrib = "mrow", None, {}
        token[:] = [*before, inner, *after] if words else before


def _keep_size(token: Element) -> None:
    r"""Only \left, \big and their kin make a bracket grow."""
    if token.tag == "mo" and (token.text or "?") in "()[]{}|‖⟨⟩⌊⌋⌈⌉/∣":
        grows = token.get("fence") == "true" or "minsize" in token.attrib
        token.attrib |= {"stretchy": str(grows).lower(), "symmetric": "true"}


def _mend_accent(over: Element) -> None:
    base, mark = over
    letter = base[0] if base.tag == "mrow" and len(base) == 1 else base
    if mark.text == "―":
        side = "top" if over.tag == "mover" else "bottom"
        over.tag, over[:] = "menclose", [base]
        over.attrib = {"notation": side}
    elif mark.text in _ACCENTS and len(letter.text or "") == 1:
        over.set("accent", "true")
        over[0] = letter
        mark.text, mark.attrib = _ACCENTS[mark.text], {"stretchy": "false"}
        mark.set("class", "arrow-accent" if mark.text == "→" else "accent")


def _rule(table: Element) -> None:
    across, down = (table.attrib.pop(name, "").split() for name in ("rowlines", "columnlines"))
    for row, line in enumerate(table):
        for column, cell in enumerate(line):
            sides = {"below": across[row : row + 1], "right": down[column : column + 1]}
            if ruled := [f"ruled-{side}" for side, kind in sides.items() if kind == ["solid"]]:
                cell.set("class", " ".join(ruled))
