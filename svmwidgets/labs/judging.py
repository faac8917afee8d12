"""Trying a function on a lab's cases, and saying what is wrong with it."""

import copy
import inspect
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats
from ..studies.student import StudentCode, StudentError, UnfinishedError, numbers, several
from .lab import Case, Lab
from .writing import written

_LEAST_SCALE = 1e-3  # an answer of 0 comes with the rounding of the terms that cancelled
_LEAST_EVIDENCE = 2  # wrong answers that a slip must explain, since one may be luck
_DIGITS = 6, 12  # the second serves when the first cannot tell two answers apart

Answer = Floats | tuple[Floats, ...]


@dataclass(frozen=True)
class Outcome:
    """`answer` is what is compared, if there are numbers to compare. `fault` is a predicate."""

    returned: Any = None
    answer: Answer | None = None
    fault: str = ""


def complaint(lab: Lab, function: Any) -> str | None:
    """What is wrong with the function, or None. One that is not written raises UnfinishedError."""
    if function is ...:
        raise UnfinishedError
    if not callable(function):
        return (
            f"{lab.name} must be a function, not a {type(function).__name__}. Give its name, with "
            "no brackets after it."
        )
    if signature := _unfit_signature(lab, function):
        return f"{lab.name} must take the arguments of {lab._heading}, and yours takes {signature}."
    rights = [_right(lab, case) for case in lab._sorted_cases]
    for case, right in zip(lab._sorted_cases, rights, strict=True):
        outcome = _tried(lab, function, case, right)
        if outcome.fault or not _agree(lab, outcome.answer, right):
            return _message(lab, case, outcome, right, _slips(lab, function, rights))
    return None


def _unfit_signature(lab: Lab, function: Any) -> str:
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # a compiled function has none to read
        return ""
    try:
        signature.bind(*lab._parameters)
    except TypeError:
        return str(signature)
    return ""


def _right(lab: Lab, case: Case) -> Answer:
    outcome = _tried(lab, lab.solution, case, None, is_students=False)
    if outcome.answer is None:  # the lecturer's fault, which must not pass for the student's
        raise ValueError(f"The solution of the lab {lab.name} {outcome.fault}, on {written(case)}.")
    return outcome.answer


def _tried(
    lab: Lab, function: Any, case: Case, right: Answer | None, is_students: bool = True
) -> Outcome:
    code, arguments = StudentCode(function), list(map(copy.deepcopy, case))
    returned = judged = None
    try:
        returned = code.on(*arguments)
        judged = _judged(lab, code, case) if lab.judged_by else returned
        answer = _as_numbers(judged, right)
    except StudentError as error:
        if isinstance(error, UnfinishedError) and is_students:
            raise
        return Outcome(returned, _of_any_shape(judged), error.predicate)  # a slip may explain it
    for name, given, left in zip(lab._parameters, case, arguments, strict=True):
        if is_students and not _is_unchanged(given, left):
            fault = f"changed its argument {name}, which the caller still needs: work on a copy"
            return Outcome(returned, answer, fault)
    return Outcome(returned, answer)


def _judged(lab: Lab, code: StudentCode, case: Case) -> Any:
    assert lab.judged_by
    try:
        with np.errstate(all="ignore"):
            return lab.judged_by(code, *map(copy.deepcopy, case))
    except StudentError:
        raise
    except Exception as error:  # it works on the solution, so the answer is to blame
        raise StudentError(f"returned something that cannot be judged ({error!r})") from None


def _as_numbers(value: Any, like: Answer | None) -> Answer:
    if isinstance(like, tuple):
        return several(value, tuple(part.shape for part in like))
    if like is not None:
        return numbers(value, like.shape)
    if isinstance(value, tuple):
        return tuple(numbers(v, part=f"value {place}") for place, v in enumerate(value, 1))
    return numbers(value)


def _of_any_shape(value: Any) -> Answer | None:
    try:
        return _as_numbers(value, None)
    except StudentError:
        return None


def _is_unchanged(given: Any, left: Any) -> bool:
    if isinstance(given, np.ndarray):
        return np.array_equal(given, left, equal_nan=given.dtype.kind == "f")
    return not isinstance(given, list | tuple | dict | set) or written(given) == written(left)


def _parts(answer: Answer) -> tuple[Floats, ...]:
    return answer if isinstance(answer, tuple) else (answer,)


def _agree(lab: Lab, one: Answer | None, other: Answer | None) -> bool:
    """Two failures agree: a slip can raise on some cases, as a wrong axis does."""
    if one is None or other is None:
        return one is other
    ones, others = _parts(one), _parts(other)
    if [part.shape for part in ones] != [part.shape for part in others]:
        return False
    allowed = lab.tolerance * max(np.abs(part).max(initial=_LEAST_SCALE) for part in others)
    return all((np.abs(a - b) <= allowed).all() for a, b in zip(ones, others, strict=True))


def _slips(lab: Lab, function: Any, rights: list[Answer]) -> list[str]:
    cases = list(zip(lab._sorted_cases, rights, strict=True))
    theirs = [_tried(lab, function, *case, is_students=False).answer for case in cases]
    wrong = sum(not _agree(lab, one, right) for one, right in zip(theirs, rights, strict=True))
    if wrong < _LEAST_EVIDENCE or all(answer is None for answer in theirs):
        return []
    return [
        words
        for words, model in lab.slips.items()
        if all(
            _agree(lab, answer, _tried(lab, model, *case, is_students=False).answer)
            for answer, case in zip(theirs, cases, strict=True)
        )
    ]


def _message(lab: Lab, case: Case, outcome: Outcome, right: Answer, slips: list[str]) -> str:
    lines = [f"{lab.name} is not right yet."]
    lines += [f"Likely slip: {words.rstrip('.')}." for words in slips]
    lines.append("The smallest failing input:")
    for name, value in zip(lab._parameters, case, strict=True):
        lines.append(f"    {name} = {written(value, indent=len(name) + 7)}")
    if outcome.fault:
        lines.append(f"Your function {outcome.fault}.")
    else:
        broken = (words for words, rule in lab.rules.items() if not rule(outcome.answer, *case))
        lines += [f"Here {words.rstrip('.')}." for words in broken]
    return "\n".join(lines + _answers(lab, outcome, right))


def _without_rounding(answer: Answer) -> Answer:
    """What is left of terms that cancelled is shown as 0."""
    parts = [np.where(abs(p) < 1e-13 * abs(p).max(initial=0), 0.0, p) for p in _parts(answer)]
    return tuple(parts) if isinstance(answer, tuple) else parts[0]


def _answers(lab: Lab, outcome: Outcome, right: Answer) -> list[str]:
    rows: dict[str, Any] = {}
    shown = _of_any_shape(outcome.returned) if lab.judged_by else outcome.answer
    if shown is not None:  # or else the fault says what came back
        rows["It returned"] = shown
    if not lab.judged_by:
        rows["The right answer"] = right
    else:
        name = getattr(lab.judged_by, "__name__", "")
        name = name.replace("_", " ").strip() if name.isidentifier() else "numbers to compare"
        if outcome.answer is not None:
            rows[f"Its {name}"] = _without_rounding(outcome.answer)
        rows[f"The right {name}"] = _without_rounding(right)
    short, long = _DIGITS
    look_alike = not outcome.fault and written(outcome.answer, short) == written(right, short)
    width = max(map(len, rows)) + 2
    return [
        f"{label + ':':{width}}{written(value, long if look_alike else short, width)}"
        for label, value in rows.items()
    ]
