"""A task's own numbers, which a seed makes different for each student."""

import random
from collections.abc import Mapping
from numbers import Integral
from typing import Any

_seed = ""


def set_seed(seed: str | int | None) -> None:
    """Choose the `given` numbers of every panel that is made from now on.

    A student's name will do, whatever its case and spacing. None goes back to each list's first.
    """
    global _seed
    _seed = "" if seed is None else checked_seed(seed)


def checked_seed(seed: object) -> str:
    """None stands for the one that `set_seed` chose."""
    if seed is None:
        return _seed
    if not isinstance(seed, str | Integral) or len(str(seed)) > 200:
        raise TypeError(f"A tasks' seed is a name or a whole number, not {seed!r:.60}.")
    return " ".join(str(seed).split()).casefold()


def drawn(given: Mapping[str, Any], seed: str, question: str) -> dict[str, Any]:
    """A text is an expression, and stays. `random()` is the one method that Python keeps stable."""

    def draw(name: str, choices: list[Any]) -> Any:
        share = random.Random(f"{seed} {name} {question}").random() if seed else 0
        return (choices[int(share * len(choices))],)

    return {name: one if isinstance(one, str) else draw(name, one) for name, one in given.items()}
