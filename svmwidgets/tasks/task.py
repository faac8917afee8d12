"""What every kind of task has, and the checks that need no panel."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import islice
from numbers import Real
from typing import Any, ClassVar

import numpy as np

from .language import Expression, Scope, parse
from .marking import Key, Mark
from .measure_names import MEASURES
from .quantities import QUANTITIES
from .text import check_text, expressions_in, filled

MAX_CHOICES = 10_000
MAX_SLIPS = 50
_KNOWN_NAMES = frozenset(name for names in MEASURES.values() for name in names)
# Compared models, and the points of XOR, have measures under their own names and numbers.
_OF_ONE_PANEL = re.compile(r"__|\d$|_(training_accuracy|held_out_accuracy|kept)$")


@dataclass(frozen=True)
class Task:
    """What `Predict`, `Reach`, `Work` and `Choose` share.

    `start` holds the settings that it begins with. `explanation` shows once it is done or on
    request, and `hint` on request or after a wrong answer that fits none of `slips`. `given` names
    its own numbers: each is a list to draw from, or an expression. `hide` names plots, or
    "numbers", that stay covered meanwhile, and `plots` those to show in place of the panel's.
    Texts take $TeX$, **bold** and [[an expression]].
    """

    question: str
    _: KW_ONLY
    start: Mapping[str, Any] = field(default_factory=dict)
    explanation: str = ""
    hint: str = ""
    slips: Mapping[str, str] = field(default_factory=dict)
    given: Mapping[str, Any] = field(default_factory=dict)
    hide: Sequence[str] = ()
    plots: Sequence[str] = ()

    _SETTINGS: ClassVar[tuple[str, ...]] = ("start",)  # the fields that hold a panel's settings

    def __post_init__(self) -> None:
        for name in (*self._SETTINGS, "slips", "given"):
            value = getattr(self, name)
            if not isinstance(value, Mapping) or not all(isinstance(key, str) for key in value):
                raise TypeError(f"A task's {name} must be a dict by text, not {value!r:.60}.")
            self._set(name, dict(value))
        for name, names in (("hide", self.hide), ("plots", self.plots)):
            self._set(name, (names,) if isinstance(names, str) else tuple(names))
        self._set("given", {name: _choices(name, one) for name, one in self.given.items()})
        if len(self.slips) > MAX_SLIPS:
            raise ValueError(f"A task has at most {MAX_SLIPS} slips.")
        for name, text in self._texts():
            check_text(name, text)
        if not self.question.strip():
            raise ValueError("A task needs a question.")
        _check_order(self.given)
        for name in {name for one in self._expressions() for name in one.names} - {*self.given}:
            _check_spelling(name)

    # The rest are for the package's own layers.

    @property
    def _pick(self) -> str:
        """What is clicked, if anything."""
        return ""

    @property
    def _option_texts(self) -> tuple[str, ...]:
        return ()

    @property
    def _typed(self) -> str:
        """The expression whose value is typed, if any is."""
        return ""

    def _key(self, scope: Scope) -> Key:
        raise ValueError("This task takes no answer: it notices by itself when its goal is met.")

    def _formulas(self) -> Iterator[str]:
        """Those outside its texts."""
        yield from (one for one in self.given.values() if isinstance(one, str))

    def _texts(self) -> Iterator[tuple[str, Any]]:
        yield from ((name, getattr(self, name)) for name in ("question", "explanation", "hint"))
        yield from (("hint for a slip", hint) for hint in self.slips.values())
        yield from (("option", text) for text in self._option_texts)

    def _expressions(self) -> list[Expression]:
        written = [*(text for _, text in self._texts()), *map(vars(self).get, self._SETTINGS)]
        formulas = [*self._formulas(), *expressions_in(written)]
        for formula in (one for one in formulas if not isinstance(one, str)):
            raise TypeError(f'An expression is text such as "margin > 1", not {formula!r:.60}.')
        return list(map(parse, formulas))

    def _miss(self, scope: Scope, hint: str = "") -> Mark:
        return Mark(False, f"Not yet. {filled(hint or self.hint, scope) or 'Try again.'}")

    def _set(self, name: str, value: Any) -> None:
        object.__setattr__(self, name, value)


def _choices(name: str, given: Any) -> str | list[Any]:
    if not name.isidentifier():
        raise ValueError(f"{name!r} cannot name a given number. Use letters and digits.")
    if isinstance(given, str):
        return given
    if isinstance(given, tuple):
        raise TypeError(
            f"given[{name!r}] is a tuple. Write [{given!r:.30}] for one vector, or a list of "
            "numbers to draw from."
        )
    choices = list(islice(given, MAX_CHOICES + 1)) if isinstance(given, Iterable) else [given]
    if not 0 < len(choices) <= MAX_CHOICES:
        raise ValueError(f"given[{name!r}] needs 1 to {MAX_CHOICES:,} values to draw from.")
    for choice in choices:
        if not isinstance(choice, str | Real) and np.asarray(choice).dtype.kind not in "biuf":
            raise TypeError(f"given[{name!r}] takes numbers, vectors or texts, not {choice!r:.60}.")
    return [np.asarray(choice).tolist() for choice in choices]


def _check_order(given: Mapping[str, Any]) -> None:
    """So that none is defined by way of itself."""
    later = {*given}
    for name, one in given.items():
        for early in later.intersection(parse(one).names) if isinstance(one, str) else ():
            raise ValueError(f"given[{name!r}] uses {early!r}, which must come before it.")
        later.remove(name)


def _check_spelling(name: str) -> None:
    """Only a panel knows all its names, but one that is nearly a measure's is surely a slip."""
    known = _KNOWN_NAMES | {*QUANTITIES}
    if name in known or _OF_ONE_PANEL.search(name):
        return
    for close in difflib.get_close_matches(name, sorted(known), 1, 0.82):
        if not name.endswith(f"_{close}"):
            raise ValueError(f"There is no measure {name!r}. Did you mean {close!r}?")
