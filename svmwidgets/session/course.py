"""The notation that new panels start with."""

from typing import Any

from ..notation.symbols import Notation, NotationLike
from ..studies.base import Study

_notation = Notation()


def set_notation(notation: NotationLike) -> None:
    """Choose the symbols of every panel that is made from now on.

    "textbook" writes α, y, b and n for λ, t, w₀ and P, and "default" goes back. A dict changes
    single symbols, as in {"λ": "a"}, and {"σ": "γ"} gives the Gaussian by γ = 1 / (2σ²). A list
    such as ["textbook", {"σ": "γ"}] does each in turn.
    """
    global _notation
    _notation = Notation().changed(notation)


def new_study(kind: type[Study[Any]]) -> Study[Any]:
    return kind(notation=_notation)
