"""The four kinds of task."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from numbers import Real
from typing import Any

import numpy as np

from ..arrays import Floats
from ..notation import listed
from .language import Scope, UnknownError, parse, truth
from .marking import USUAL_TOLERANCE, Key, Mark, accepted, choice_key, number_key, usual_slips
from .options import Options, checked_options, conditions_of, holding, option_key, right_options
from .task import Task
from .text import filled, written

_RIGHT = Mark(True, "Right.")
_DIRECTIONS = {"It falls": "<", "It stays the same": "==", "It rises": ">"}
_SHARES = ("accuracy", "recall", "precision", "baseline")
_THINGS = {"point": "point", "cell": "gram", "eigenvalue": "eigenvalue"}  # with their shapes
_MOST_NUMBERS = 20


@dataclass(frozen=True)
class Reach(Task):
    """Meet `goal` by any means on show. The panel notices by itself, and the task stays done.

    `solution` holds settings that meet it. A hint of `slips` shows while its condition holds.
    """

    goal: str
    _: KW_ONLY
    solution: Mapping[str, Any] = field(default_factory=dict)

    _SETTINGS = ("start", "solution")

    def _formulas(self) -> Iterator[str]:
        yield from (*super()._formulas(), self.goal, *self.slips)

    def _coaching(self, scope: Scope) -> str:
        hints = (hint for slip, hint in self.slips.items() if parse(slip).holds(scope))
        return filled(next(hints, ""), scope)


@dataclass(frozen=True)
class Work(Task):
    """Type the number or vector `answer`, worked out by hand.

    It is right within 1% or when rounded to two digits, and a count must be exact; or else within
    the share `tolerance`. `slips` go by the expression for a wrong value.
    """

    answer: str
    _: KW_ONLY
    tolerance: float | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.answer, str):  # a fixed number or vector
            self._set("answer", ", ".join(map(repr, _fixed_numbers(self.answer))))
        _check_tolerance(self.tolerance)
        super().__post_init__()

    @property
    def _typed(self) -> str:
        return self.answer

    def _formulas(self) -> Iterator[str]:
        yield from (*super()._formulas(), self.answer, *self.slips)

    def _key(self, scope: Scope) -> Key:
        right = numbers_of(self.answer, scope)
        slips = [*_slipped_values(self, scope), *usual_slips(right)]
        slips = [(wrong, f"Not yet. {hint}") for wrong, hint in slips]
        is_share = self.answer.endswith(_SHARES) or re.search("%|percent", self.question)
        share = f", or {_shown(right, '%')}" if is_share and 0 < right.max() <= 1 else ""
        marks, solution = (_RIGHT, self._miss(scope)), f"The answer is {_shown(right, '4')}{share}."
        key = number_key(right, self.tolerance, marks, slips, solution)
        close = accepted(right, 5 * (self.tolerance or USUAL_TOLERANCE))
        nearly = Mark(False, "Not yet, but close. Check the details, and keep more digits.")
        return replace(
            key, marks=[*key.marks[:-1], nearly, key.marks[-1]], targets=[*key.targets, *close]
        )


@dataclass(frozen=True)
class Choose(Task):
    """Pick one of `options`, or click the `point`, `cell` or `eigenvalue` that meets a condition.

    `options` are texts, of which `answer` is the right one, or a dict from each text to the
    condition under which it is right. `slips` go by an option's text, or for a click by condition.
    """

    options: Options = ()
    answer: str | None = None
    _: KW_ONLY
    point: str | None = None
    cell: str | None = None
    eigenvalue: str | None = None

    def __post_init__(self) -> None:
        clicked = [thing for thing in _THINGS if getattr(self, thing) is not None]
        if len(clicked) + bool(self.options) != 1 or (clicked and self.answer is not None):
            raise ValueError("Choose takes just one of: options, point=, cell= or eigenvalue=.")
        self._set("options", checked_options(self, self.options, self.answer))
        super().__post_init__()

    @property
    def _pick(self) -> str:
        return next((thing for thing in _THINGS if getattr(self, thing) is not None), "")

    @property
    def _option_texts(self) -> tuple[str, ...]:
        return tuple(self.options)

    def _formulas(self) -> Iterator[str]:
        yield from super()._formulas()
        if self._pick:
            yield from (getattr(self, self._pick), *self.slips)
        yield from conditions_of(self.options, self.answer).values()

    def _key(self, scope: Scope) -> Key:
        if not (thing := self._pick):
            holds = holding(conditions_of(self.options, self.answer), scope)
            misses = [self._miss(scope, self.slips.get(text, "")) for text in self.options]
            marks = [_RIGHT if right else miss for right, miss in zip(holds, misses, strict=True)]
            return option_key(marks, f"The answer is: {right_options(self, holds, scope)}")
        shape = np.shape(scope.value(_THINGS[thing]))

        def where(condition: str) -> Any:
            try:
                return np.broadcast_to(truth(parse(condition).value(scope)), shape)
            except ValueError as error:
                raise UnknownError(str(error)) from None

        right = where(getattr(self, thing))
        if not right.any():
            raise UnknownError(f"no {thing} fits now")
        names = [thing_name("", places) for places in np.argwhere(right)[:40].tolist()]
        few = listed(names, 4) if right.sum() <= 40 else f"{names[0]}, and many others"
        solution = f"The answer is {thing} {few}." if len(names) == 1 else f"Any of these: {few}."
        slips = [(where(slip), self._miss(scope, hint)) for slip, hint in self.slips.items()]
        return choice_key([(right, _RIGHT), *slips], self._miss(scope), solution)


@dataclass(frozen=True)
class Predict(Task):
    """Commit to a guess. The panel then makes the `change` of settings, and says what happened.

    The guess is whether the expression `answer` falls, stays or rises; or its new value, within the
    share `tolerance`; or one of `options`, as for `Choose`. One guess finishes it, right or wrong.
    """

    change: Mapping[str, Any]
    answer: str | None = None
    _: KW_ONLY
    options: Options = ()
    tolerance: float | None = None

    _SETTINGS = ("start", "change")

    def __post_init__(self) -> None:
        _check_tolerance(self.tolerance)
        if not self.change:
            raise ValueError('Predict needs a change of settings, such as {"C": 100}.')
        if not self.options and self.answer in (None, *_DIRECTIONS):
            raise ValueError(
                'Predict needs an answer, which is what to watch, such as "margin"; or options.'
            )
        if self.options and self.tolerance is not None:
            raise ValueError("Predict takes options or a tolerance, and not both.")
        if self.options:
            self._set("options", checked_options(self, self.options, self.answer))
        else:
            self._set("options", ())
            checked_options(self, dict.fromkeys(self._option_texts, "1"), None)  # for its slips
        super().__post_init__()

    @property
    def _option_texts(self) -> tuple[str, ...]:
        return () if self._typed else tuple(self.options or _DIRECTIONS)

    @property
    def _typed(self) -> str:
        return (self.answer or "") if self.tolerance is not None else ""

    def _formulas(self) -> Iterator[str]:
        yield from super()._formulas()
        yield from self.slips if self._typed else ()
        answers: Any = conditions_of(self.options, self.answer).values() or [self.answer]
        yield from answers

    def _key(self, scope: Scope) -> Key:
        """The scope is that of the panel after the change."""
        if self.options:
            holds = holding(conditions_of(self.options, self.answer), scope)
            lead = "What happened" if isinstance(self.options, Mapping) else "The answer is"
            outcome = f"{lead}: {right_options(self, holds, scope.before())}"
            said = ""
        else:
            answer = str(self.answer)
            old, new = (numbers_of(answer, one) for one in (scope.before(), scope))
            said = outcome = _went(old, new, answer.endswith(_SHARES))
            ways = {t: f"({answer}) {sign} before({answer})" for t, sign in _DIRECTIONS.items()}
        right, wrong = f"As you predicted. {said}".strip(), f"Not as you predicted. {outcome}"
        if self._typed:
            slips = [(value, f"{wrong} {hint}") for value, hint in _slipped_values(self, scope)]
            marks = Mark(True, right), Mark(False, wrong)
            return number_key(new, self.tolerance, marks, slips, outcome)
        holds = holds if self.options else holding(ways, scope)
        hints = [filled(self.slips.get(text, ""), scope) for text in self._option_texts]
        misses = (Mark(False, f"{wrong} {hint}".strip()) for hint in hints)
        each = [Mark(True, right) if one else miss for one, miss in zip(holds, misses, strict=True)]
        return option_key(each, outcome)


def numbers_of(expression: str, scope: Scope) -> Floats:
    value = parse(expression).value(scope)
    if isinstance(value, str) or np.size(value) > _MOST_NUMBERS:
        raise UnknownError(f"the answer is not a number, or a vector of up to {_MOST_NUMBERS}")
    return np.ravel(value).astype(float)


def thing_name(thing: str, places: Sequence[int]) -> str:
    numbers = ", ".join(str(place + 1) for place in places)
    return f"{thing} {numbers if len(places) == 1 else f'({numbers})'}".strip()


def _shown(values: Floats, form: str) -> str:
    is_count = form != "%" and bool((values == values.round()).all())
    return written(values[0] if len(values) == 1 else values, "" if is_count else form)


def _went(old: Floats, new: Floats, is_share: bool) -> str:
    forms = ["%"] * is_share + ["3", "5", "7"]
    if np.allclose(new, old, 1e-6, 0):
        return f"It stayed at {_shown(new, forms[0])}."
    form = next((one for one in forms if _shown(old, one) != _shown(new, one)), forms[-1])
    return f"It went from {_shown(old, form)} to {_shown(new, form)}."


def _slipped_values(task: Task, scope: Scope) -> Iterator[tuple[Floats, str]]:
    for slip, hint in task.slips.items():
        try:
            yield numbers_of(slip, scope), filled(hint, scope)
        except UnknownError:
            continue


def _check_tolerance(tolerance: object) -> None:
    if tolerance is not None and not (isinstance(tolerance, Real) and 0 <= float(tolerance) <= 1):
        raise ValueError(f"tolerance is a share from 0 to 1, such as 0.05; not {tolerance!r:.60}.")


def _fixed_numbers(answer: Any) -> list[float]:
    if np.asarray(answer).dtype.kind not in "iuf":
        raise TypeError(f'An answer is a number, or text such as "margin"; not {answer!r:.60}.')
    numbers: list[float] = np.ravel(answer).tolist()
    return numbers
