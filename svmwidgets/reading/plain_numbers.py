"""Numbers such as -1.5, 0,25 and 3e-07, picked from among a file's cells and read all at once.

Each value is exactly what `float` gives. `np.loadtxt` stops at the first cell that is no number,
knows no decimal comma, and takes several times as long over numbers of 17 digits.
"""

from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Indices, Mask

Bytes = NDArray[np.uint8]

MARGIN = _LONGEST = 24  # digits and a mark
_LARGEST_POWER = 99 + _LONGEST

# A cell's form is the sum of these, and 0 if it is not plain. They are all that `numerals` heeds.
PLAIN, POINT, COMMA, EITHER_WAY, ZERO = map(np.uint8, (1, 2, 4, 8, 16))
FORMS = 32


def read(content: Bytes, starts: Indices, ends: Indices) -> tuple[Floats, Bytes]:
    """Each cell's value, if it is plain, and its form. No cell is in the first MARGIN bytes."""
    sign = content.take(starts)
    is_negative = sign == ord("-")
    starts = starts + (is_negative | (sign == ord("+")))
    has_exponent, exponent = _exponents(content, ends)
    ends = ends - np.uint8(4) * has_exponent
    first, length = content.take(starts), ends - starts
    is_plain = (length <= _LONGEST) & (first <= ord("9"))  # words would only lengthen the work
    length = length.astype(np.uint8) * is_plain

    height = max(4, (int(length.max()) + 3) // 4 * 4)
    digits = _last_characters(content, ends, height) - ord("0")
    place = np.arange(height, 0, -1, dtype=np.uint8)[:, None]  # counted from the end
    is_inside = place <= length
    is_other = ((digits > 9) & is_inside).view(np.uint8)
    mark_place, others = (is_other * place).max(axis=0), is_other.sum(axis=0, dtype=np.uint8)
    mark, has_mark = content.take(ends - mark_place), (others == 1) & (mark_place > 1)
    has_point, has_comma = has_mark & (mark == ord(".")), has_mark & (mark == ord(","))
    is_plain &= (length > 0) & ((others == 0) | has_point | has_comma)

    digits *= is_inside.view(np.uint8) - is_other
    # The digits before the mark move up to close its gap. Without a mark, 0 - 1 wraps to 255.
    moving = digits * (place > mark_place - 1).view(np.uint8)
    digits -= moving
    digits[1:] += moving[:-1]
    integers, fits = _integers(digits)
    decimals = mark_place - has_mark
    values, is_exact = _scaled(integers, (exponent - decimals) * is_plain)
    values *= 1 - 2 * is_negative.view(np.int8)
    may_be_grouped = (decimals == 3) & (length < 8) & (first > ord("0")) & ~has_exponent
    forms = PLAIN + POINT * has_point + COMMA * has_comma
    forms += EITHER_WAY * may_be_grouped + ZERO * (integers == 0)
    return values, forms * (is_plain & fits & is_exact)


def _last_characters(content: Bytes, ends: Indices, count: int) -> Bytes:
    """A column for each end, so that one operation on a row covers all the cells."""
    runs = np.ndarray(len(content) - count + 1, f"V{count}", content, strides=1)
    return runs[ends - count].view(np.uint8).reshape(-1, count).T.copy()


def _exponents(content: Bytes, ends: Indices) -> tuple[Mask, NDArray[np.int16]]:
    """Which cells end as nearly all programs write an exponent, as in e+07; and its value."""
    found, exponents = content.take(ends - 4) | 32 == ord("e"), np.zeros(len(ends), np.int16)
    some = np.flatnonzero(found)
    sign, tens, units = _last_characters(content, ends[some], 3)
    tens, units = tens - ord("0"), units - ord("0")
    direction = (sign == ord("+")).astype(np.int16) - (sign == ord("-"))
    found[some] = (direction != 0) & (tens < 10) & (units < 10)
    exponents[some] = direction * (10 * tens + units)
    return found, exponents * found


def _integers(digits: Bytes) -> tuple[NDArray[np.uint64], Mask]:
    """The number that each column spells, and whether it has at most 19 digits."""
    fits = np.asarray(~digits[:-19].any(axis=0))
    digits[:-19] = 0
    twos = digits[::2] * 10 + digits[1::2]  # narrow types are faster
    fours = twos[::2] * np.uint16(100) + twos[1::2]
    total = np.zeros(digits.shape[1], np.uint64)
    for group in fours[-5:]:
        total *= 10_000
        total += group
    return total, fits


def _scaled(integers: NDArray[np.uint64], powers: NDArray[Any]) -> tuple[Floats, Any]:
    """The floats nearest to integer × 10^power, and where that is certain: all but near ties."""
    if integers.max() <= 2**53 and -22 <= powers.min() <= powers.max() <= 0:
        return integers / _powers_of_ten()[0].take(_LARGEST_POWER - powers), True  # both are exact
    at = np.add(powers, _LARGEST_POWER, dtype=np.intp)
    ten, ten_head, ten_tail = (part.take(at) for part in _powers_of_ten())
    head = _head(integers.astype(float))
    tail = (integers - head.astype(np.uint64)).view(np.int64)
    # `most` is exact, and `rest` is 2²⁴ times smaller, so their sum errs by less than `doubt`.
    most, rest = head * ten_head, head * ten_tail + tail * ten
    doubt = most * 2.0**-70
    values = most + (rest - doubt)
    return values, values == most + (rest + doubt)


@cache
def _powers_of_ten() -> tuple[Floats, Floats, Floats]:
    """Each as the nearest float, as its head, and as what the head lacks."""
    exact = [Fraction(10) ** power for power in range(-_LARGEST_POWER, _LARGEST_POWER + 1)]
    heads = _head(nearest := np.array(exact, float))
    tails = [ten - Fraction(head) for ten, head in zip(exact, heads, strict=True)]
    return nearest, heads, np.array(tails, float)


def _head(values: Floats) -> Floats:
    """The first 26 bits, so that the product of two heads is exact."""
    return (values.view(np.int64) & -(2**27)).view(float)
