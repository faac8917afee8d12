"""Bold, script and the other mathematical alphabets, as the Unicode letters that stand for them.

MathML Core, which is all that Chromium has, ignores every `mathvariant` but "normal".
"""

import html
import unicodedata
from contextlib import suppress
from xml.etree.ElementTree import Element

_UNICODE_STYLES = {
    "bold-sans-serif": "sans-serif bold",
    "double-struck": "double-struck",
    "sans-serif-italic": "sans-serif italic",
    "sans-serif-bold-italic": "sans-serif bold italic",
    "sans-serif": "sans-serif",
}


def in_alphabet(text: str, variant: str) -> str:
    """Characters that the alphabet lacks, such as signs, stay as they are."""
    style = _UNICODE_STYLES.get(variant, variant.replace("-", " ")).upper()
    return "".join(_letter(character, style) for character in text)


def spell_out_variants(formula: Element) -> None:
    for token in formula.iter():
        if token.text and token.get("mathvariant", "normal") != "normal":
            token.text = in_alphabet(html.unescape(token.text), token.attrib.pop("mathvariant"))


def _letter(character: str, style: str) -> str:
    name = unicodedata.name(character, "")
    for word in ("LATIN ", "GREEK ", "LETTER ", "LUNATE "):
        name = name.replace(word, "")
    if character.isdigit():
        style = style.replace("BOLD ITALIC", "BOLD")  # digits never slant
    # A few letters, such as ℝ, were in Unicode before their alphabets were.
    for prefix in (f"MATHEMATICAL {style}", style.replace("FRAKTUR", "BLACK-LETTER")):
        with suppress(KeyError):
            return unicodedata.lookup(f"{prefix} {name}")
    return "ℎ" if (character, style) == ("h", "ITALIC") else character
