"""A task's card and its prose, for `view/card.js`."""

from functools import lru_cache
from typing import Any

from ..notation.prose import plain, runs
from ..scene.card import Card
from .mathml import authors_mathml

_PROSE = ("question", "feedback", "explanation")


@lru_cache(maxsize=512)
def prose(source: str) -> dict[str, Any]:
    shown = [[style, _tex(text) if style == "tex" else text] for style, text in runs(source)]
    return {"source": source, "plain": plain(source), "runs": shown}


def card_part(card: Card) -> dict[str, Any]:
    texts = {name: prose(getattr(card, name)) for name in _PROSE}
    lists = {name: list(map(prose, getattr(card, name))) for name in ("options", "answers")}
    return vars(card) | texts | lists


def _tex(source: str) -> list[Any]:
    try:
        return authors_mathml(source)
    except Exception:  # a saved state's progress may hold anything; the converter has many errors
        return [["math", {}, ["mtext", {}, source]]]
