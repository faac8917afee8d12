"""What each possible answer earns. It is plain data, so a recorded page can mark with it too."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats
from ..notation import significant
from .language import UnknownError

USUAL_TOLERANCE = 0.01
_COUNT_SLACK = 0.4  # so that the next whole number is never near enough
_NOTHING = 1e-9  # of a vector's largest entry


class Mark(NamedTuple):
    is_right: bool
    text: str


class Target(NamedTuple):
    values: list[float]
    slacks: list[float]

    def is_hit_by(self, typed: Sequence[float]) -> bool:
        entries = zip(typed, self.values, self.slacks, strict=True)
        return all(own == value or abs(own - value) <= slack for own, value, slack in entries)


@dataclass(frozen=True, eq=False)
class Key:
    """An option or a clicked thing finds the place of its mark in `table`. Typed numbers earn the
    mark at the place of the first of `targets` that they hit, or else the last.
    """

    marks: Sequence[Mark]
    solution: str
    table: NDArray[np.uint8] | None = None
    targets: Sequence[Target] = ()

    def of_choice(self, places: Sequence[int]) -> Mark:
        table = self.table
        if table is None or len(places) != table.ndim:
            raise ValueError("That is not the kind of thing that this task asks for.")
        if not all(0 <= place < size for place, size in zip(places, table.shape, strict=True)):
            raise ValueError("There is no such thing to choose.")
        return self.marks[int(table[tuple(places)])]

    def of_numbers(self, typed: Sequence[float]) -> Mark:
        hits = (place for place, target in enumerate(self.targets) if target.is_hit_by(typed))
        return self.marks[next(hits, -1)]


def choice_key(cases: Sequence[tuple[NDArray[np.bool_], Mark]], other: Mark, solution: str) -> Key:
    """Each thing gets the mark of the first case that holds of it."""
    table = np.select([holds for holds, _ in cases], list(range(len(cases))), len(cases))
    return Key([*(mark for _, mark in cases), other], solution, table.astype(np.uint8))


def accepted(right: Floats, tolerance: float | None) -> list[Target]:
    if np.isnan(right).any():
        raise UnknownError("the answer has no value now")
    scale = float(np.abs(right[np.isfinite(right)]).max(initial=0)) or 1.0
    values = [0.0 if abs(value) < _NOTHING * scale else value for value in right.tolist()]
    share = USUAL_TOLERANCE if tolerance is None else tolerance

    def is_whole(value: float) -> bool:
        return not math.isfinite(value) or math.isclose(value, round(value), rel_tol=1e-9)

    def near(entries: list[float]) -> Target:
        slacks = [share * (abs(v) or scale / 10) if math.isfinite(v) else 0 for v in entries]
        if tolerance is None:
            pairs = zip(slacks, values, strict=True)
            slacks = [min(slack, _COUNT_SLACK) if is_whole(v) else slack for slack, v in pairs]
        return Target(entries, [slack * (1 + 1e-9) for slack in slacks])

    rounded = [value if is_whole(value) else significant(value, 2) for value in values]
    return [near(values), *[near(rounded)] * (tolerance is None and rounded != values)]


def number_key(
    right: Floats,
    tolerance: float | None,
    marks: tuple[Mark, Mark],
    slips: Iterable[tuple[Floats, str]],
    solution: str,
) -> Key:
    """`marks` are for a right answer, and for a wrong one that fits no slip."""
    entries = [(target, marks[0]) for target in accepted(right, tolerance)]
    for wrong, hint in slips:
        if wrong.shape == right.shape and not np.isnan(wrong).any():
            entries += [(target, Mark(False, hint)) for target in accepted(wrong, tolerance)]
    targets = [target for target, _ in entries]
    return Key([*(mark for _, mark in entries), marks[1]], solution, targets=targets)


def usual_slips(right: Floats) -> Iterator[tuple[Floats, str]]:
    with np.errstate(all="ignore"):
        slips = [
            (-right, "Check the sign."),
            (right[::-1], "Check the order of the numbers."),
            (2 * right, "That is twice too large. Is a ½ missing?"),
            (right / 2, "That is half of it. Is a factor of 2 missing?"),
            (1 / right, "That is the reciprocal. Is a fraction upside down?"),
            (right**2, "That is the square of it. Is a root missing?"),
            (np.sqrt(right), "That is the square root of it. Is a square missing?"),
        ]
    yield from slips
    if len(right) > 1:
        for place, flipped in enumerate(right * (1 - 2 * np.eye(len(right)))):
            yield flipped, f"Check the sign of number {place + 1}."
    elif 0 < right[0] <= 1:
        yield 100 * right, "If that is a percentage, add the % sign."
