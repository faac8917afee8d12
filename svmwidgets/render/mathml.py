"""A typeset formula as MathML, for `view/math.js`."""

import html
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from ..notation import tex

_BREAKS = ("=", "+", "−", "≤", "≥", "≈", ",")
_SHAPING = (
    "accent columnalign depth displaystyle fence form height linethickness lspace mathvariant "
    "maxsize minsize movablelimits rspace scriptlevel stretchy width"
)


@lru_cache(maxsize=256)
def mathml(source: str) -> list[Any]:
    """A <math> for each piece, as nested [tag, attributes, *children]."""
    return [_nested(convert_to_element(piece)) for piece in tex.pieces(source)]


def _nested(element: Element) -> list[Any]:
    attributes = {name: value for name, value in element.attrib.items() if name != "xmlns"}
    children = [html.unescape(element.text)] if element.text else map(_nested, element)
    return [element.tag, attributes, *children]


def authors_mathml(source: str) -> list[Any]:
    """From an author's TeX, in pieces that end at a relation, so that a line can break there."""
    rows: list[list[Any]] = [[]]
    for row in convert_to_element(source):
        for node in map(_nested, row):
            rows[-1].append(_harmless(node))
            if node[0] == "mo" and node[2:] and node[2] in _BREAKS and len(rows[-1]) > 4:
                rows[-1].append(["mrow", {}])  # or the sign would be spaced as a postfix
                rows.append([])
    return [["math", {}, ["mrow", {}, *row]] for row in rows if row]


def _harmless(node: Any) -> Any:
    """TeX can ask for links, classes and styles."""
    if isinstance(node, str):
        return node
    tag, attributes, *children = node
    kept = {name: value for name, value in attributes.items() if name in _SHAPING.split()}
    if tag == "mo" and children and children[0] in "()[]|‖" and "fence" not in kept:
        kept["stretchy"] = "false"
    return [tag, kept, *map(_harmless, children)]
