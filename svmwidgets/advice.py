"""A message whose remedies each name the controls they need, so a panel offers only its own."""

from collections.abc import Container
from typing import Self

from .notation import reworded

# Besides the controls' names, a remedy may need these, or a plot by way of `on_plot`.
PYTHON = "python"  # an argument of a function, which no panel has
PARAMETERS = "kernel parameters"  # any one of them
TURNING = "turning"  # a 3-D plot, which even a recorded page can do


def on_plot(name: str) -> str:
    """What a remedy needs if it is a click or a drag on that plot."""
    return f"plot {name}"


class Remedy:
    """`phrase` is an order in lower case, such as "raise C", that needs all of `controls`."""

    def __init__(self, phrase: str, *controls: str) -> None:
        self.phrase, self.controls = phrase, controls

    @property
    def text(self) -> str:
        """A control is named as it is labelled. Any other phrase may quote the user."""
        return reworded(self.phrase) if {*self.controls} - {PYTHON} else self.phrase


class Advice(str):
    """Text that reads as the cause and all its remedies. It stays itself inside an exception.

    After a sentence the remedies make another: "It is flat. Raise C, or try another kernel."
    After a title they follow a colon: "Input space: drag the query".
    """

    cause: str
    remedies: tuple[Remedy, ...]

    def __new__(cls, cause: str, *remedies: Remedy) -> Self:
        phrases = [remedy.text for remedy in remedies]
        orders = ", or ".join(filter(None, [", ".join(phrases[:-1]), *phrases[-1:]]))
        if not orders:
            text = cause
        elif cause.endswith((".", "?")):
            text = f"{cause} {orders[0].upper()}{orders[1:]}."
        else:
            text = f"{cause}: {orders}"
        advice = super().__new__(cls, text)
        advice.cause, advice.remedies = cause, remedies
        return advice

    def within(self, reach: Container[str]) -> "Advice":
        """Without the remedies that need something out of `reach`."""
        usable = (r for r in self.remedies if all(name in reach for name in r.controls))
        return Advice(self.cause, *usable)

    def after(self, text: str) -> "Advice":
        """With `text` in front. An f-string would flatten the remedies into plain text."""
        return Advice(text + self.cause, *self.remedies)

    def __str__(self) -> Self:
        return self

    def __getnewargs__(self) -> tuple[str | Remedy, ...]:  # type: ignore[override]
        return self.cause, *self.remedies
