"""A typeset formula as MathML, for `view/math.js`."""

import html
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from ..notation import tex
from .alphabets import spell_out_variants

_BREAKS = "=+−≤≥≈,"
_TIGHT = {"lspace": "0", "rspace": "0"}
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
    depth = 0
    formula = convert_to_element(source)
    spell_out_variants(formula)
    for node in (one for row in formula for one in _harmless(_nested(row))[2:]):
        rows[-1].append(node)
        depth += _is_sign(node, "([") - _is_sign(node, ")]")
        is_break = _is_sign(node, _BREAKS) and "form" not in node[1]
        if is_break and not depth and len(rows[-1]) > 4:
            rows[-1].append(["mrow", {}])  # or the sign would be spaced as a postfix
            rows.append([])
    return [["math", {}, ["mrow", {}, *row]] for row in rows if row]


def _is_sign(node: Any, signs: str) -> bool:
    return bool(node[0] == "mo" and node[2:] and node[2] in [*signs])


def _harmless(node: Any) -> Any:
    """Without the links, classes and styles that TeX can ask for, and spaced as TeX would."""
    if isinstance(node, str):
        return node
    tag, attributes, *children = node
    kept = {name: value for name, value in attributes.items() if name in _SHAPING.split()}
    if attributes.get("notation") == "box":  # Chromium has no <menclose>
        tag, kept = "mrow", {"class": "svmw-boxed"}
    if _is_sign(node, "()[]|‖") and "fence" not in kept:
        kept["stretchy"] = "false"
    if _is_sign(node, "|‖∞"):
        kept |= _TIGHT
    children = list(map(_harmless, children))
    row: list[Any] = [["mo", {}, "="], *children] if tag == "mrow" else []
    for earlier, one in pairwise(row):
        if _is_sign(one, "+−±") and _is_sign(earlier, _BREAKS + "([<>"):
            one[1] |= _TIGHT | {"form": "prefix"}
    return [tag, kept, *(_with_names_apart(children) if row else children)]


def _with_names_apart(row: list[Any]) -> Iterator[Any]:
    """Or "cos x cos y" would run together."""
    for earlier, one in pairwise([["mo", {}], *row]):
        if "mo" not in (earlier[0], one[0]) and (_is_name(earlier) or _is_name(one)):
            yield ["mspace", {"width": "0.167em"}]
        yield one


def _is_name(node: Any) -> bool:
    return bool(node[0] == "mi" and node[2:] and len(node[2]) > 1)
