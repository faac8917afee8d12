"""The task that a panel is asking, as its reader sees it."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["right", "wrong", "plain"]
Replay = Literal["", "before", "after", "it"]


@dataclass(frozen=True)
class Card:
    """Its texts are `notation.prose`. `done` has an entry for each of the panel's tasks.

    An answer is one of `options`, so many typed `numbers`, or a click on a thing to `pick`.
    `replay` is what can be shown next: a side of a prediction, or "it" for a goal's solution.
    `covered` is kept from sight.
    """

    index: int
    done: tuple[bool, ...]
    kind: str
    question: str
    options: tuple[str, ...]
    numbers: int
    pick: str
    covered: tuple[str, ...]
    answers: tuple[str, ...]
    feedback: str
    verdict: Verdict
    explanation: str
    has_hint: bool
    replay: Replay
    summary: str
