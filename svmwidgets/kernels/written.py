"""A typed formula as it would be written by hand, from its tree and so with its own precedence."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import Any

import numpy as np

from ..notation import number, sym
from ..notation.typeset import Typeset, joined, live, raised, typeset
from .expression import Node
from .vocabulary import EULER, FUNCTIONS

_NAMES = {function: name for name, (function, _) in reversed(FUNCTIONS.items())}


class _Binds(IntEnum):
    SUM = 0
    DOT = 1  # x·y, which another product beside it would make ambiguous
    PRODUCT = 2
    ATOM = 3


def written(node: Node, values: Mapping[str, float], at_least: _Binds = _Binds.SUM) -> Typeset:
    """In brackets if it binds less tightly than `at_least`."""
    formula, binds = _call(node, values) if isinstance(node, tuple) else _leaf(node, values)
    return formula if binds >= at_least else typeset("(#)", formula)


def _leaf(node: float | str, values: Mapping[str, float]) -> tuple[Typeset, _Binds]:
    if isinstance(node, float) or node in values:
        shown = typeset(number(node, 12)) if isinstance(node, float) else live(values[node])
        return shown, _Binds.ATOM if shown[0].isdecimal() and shown[-1].isdecimal() else _Binds.SUM
    distance = f"‖x − {sym.y}‖"
    text, binds = {
        "dot": (f"x·{sym.y}", _Binds.DOT),
        "dist": (distance, _Binds.ATOM),
        "sqdist": (distance + "²", _Binds.PRODUCT),
        "l1": (distance + "₁", _Binds.ATOM),
        "xnorm": ("‖x‖", _Binds.ATOM),
        "ynorm": (f"‖{sym.y}‖", _Binds.ATOM),
        "pi": ("π", _Binds.ATOM),
        EULER: ("e", _Binds.ATOM),
    }[node]
    return typeset(text), binds


def _call(
    node: tuple[Callable[..., Any], tuple[Node, ...]], values: Mapping[str, float]
) -> tuple[Typeset, _Binds]:
    function, arguments = node

    def filled(template: str, *at_least: _Binds) -> Typeset:
        parts = (
            written(one, values, least) for one, least in zip(arguments, at_least, strict=True)
        )
        return typeset(template, *parts)

    match function:
        case np.add | np.subtract:
            return filled(
                "# + #" if function is np.add else "# − #", _Binds.SUM, _Binds.DOT
            ), _Binds.SUM
        case np.negative | np.positive:
            return filled("−#" if function is np.negative else "+#", _Binds.DOT), _Binds.SUM
        case np.multiply:
            return filled("#·#", _Binds.PRODUCT, _Binds.PRODUCT), _Binds.PRODUCT
        case np.divide:
            return filled("{{#}/{#}}", _Binds.SUM, _Binds.SUM), _Binds.PRODUCT
        case np.power:
            base, exponent = (
                written(arguments[0], values, _Binds.ATOM),
                written(arguments[1], values),
            )
            return typeset("##", base, raised(exponent)), _Binds.PRODUCT
        case np.sqrt:
            return filled("√{#}", _Binds.SUM), _Binds.PRODUCT
    inside = joined((written(one, values) for one in arguments), ", ")
    return typeset(f"`{_NAMES[function]}`(#)", inside), _Binds.PRODUCT
