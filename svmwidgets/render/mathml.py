"""A typeset formula as MathML, for `view/math.js`."""

import html
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from ..notation import tex


@lru_cache(maxsize=256)
def mathml(source: str) -> list[Any]:
    """A <math> for each piece, as nested [tag, attributes, *children]."""
    return [_nested(convert_to_element(piece)) for piece in tex.pieces(source)]


def _nested(element: Element) -> list[Any]:
    attributes = {name: value for name, value in element.attrib.items() if name != "xmlns"}
    children = [html.unescape(element.text)] if element.text else map(_nested, element)
    return [element.tag, attributes, *children]
