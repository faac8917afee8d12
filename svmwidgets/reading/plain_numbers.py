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

LONGEST = 24  # digits and a mark
_LARGEST_POWER = 99 + LONGEST

# A cell's form is the sum of these, and 0 if it is not plain. They are all that `numerals` heeds.
PLAIN, POINT, COMMA, EITHER_WAY, ZERO = map(np.uint8, (1, 2, 4, 8, 16))
FORMS = 32


def read(content: Bytes, starts: Indices, ends: Indices) -> tuple[Floats, Bytes]:
    """Each cell's value, if it is plain, and its form. `content` goes on for LONGEST bytes more."""
    first = content.take(starts)
    is_negative = first == ord("-")
    starts = starts + (is_negative | (first == ord("+")))
    has_exponent, exponent = _exponents(content, ends)
    length = (ends - starts).clip(max=255).astype(np.uint8) - np.uint8(4) * has_exponent
    is_plain = (length <= LONGEST) & (first <= ord("9"))
    length *= is_plain

    height = max(4, (int(length.max()) + 3) // 4 * 4)
    digits = _characters(content, starts, height) - ord("0")
    place = np.arange(1, height + 1, dtype=np.uint8)[:, None]
    is_inside = place <= length
    is_digit = ((digits < 10) & is_inside).view(np.uint8)
    is_other = is_inside.view(np.uint8) - is_digit
    mark_place, others = (is_other * place).max(axis=0), is_other.sum(axis=0, dtype=np.uint8)
    mark = content.take(starts + mark_place - 1)
    has_point, has_comma = ((mark == ord(sign)) & (others == 1) for sign in ".,")
    is_plain &= (mark_place < length) & ((others == 0) | has_point | has_comma)

    integers, fits = _integers(digits, is_digit)
    decimals = (length - mark_place) * (others == 1)
    values, is_exact = _scaled(integers, (exponent - decimals) * is_plain)
    values *= 1 - 2 * is_negative.view(np.int8)
    may_be_grouped = (decimals == 3) & (length > 4) & (length < 8) & (digits[0] > 0) & ~has_exponent
    forms = PLAIN + POINT * has_point + COMMA * has_comma
    forms += EITHER_WAY * may_be_grouped + ZERO * (integers == 0)
    return values, forms * (is_plain & fits & is_exact)


def _characters(content: Bytes, starts: Indices, count: int) -> Bytes:
    """A column from each start, so that one operation on a row covers all the cells."""
    runs = np.ndarray(len(content) - count + 1, f"V{count}", content, strides=1)
    return runs[starts].view(np.uint8).reshape(-1, count).T.copy()


def _exponents(content: Bytes, ends: Indices) -> tuple[Mask, NDArray[np.int16]]:
    """Which cells end as nearly all programs write an exponent, as in e+07; and its value."""
    found, exponents = content.take(ends - 4) | 32 == ord("e"), np.zeros(len(ends), np.int16)
    some = np.flatnonzero(found)
    sign, tens, units = _characters(content, ends[some] - 3, 3)
    tens, units = tens - ord("0"), units - ord("0")
    direction = (sign == ord("+")).astype(np.int16) - (sign == ord("-"))
    found[some] = (direction != 0) & (tens < 10) & (units < 10)
    exponents[some] = direction * (10 * tens + units)
    return found, exponents * found


def _integers(digits: Bytes, counted: Bytes) -> tuple[NDArray[np.uint64], Mask]:
    """The number that each column's counted digits spell, and whether it is below 10¹⁹."""
    terms: NDArray[Any] = digits * counted
    factors: NDArray[Any] = 1 + 9 * counted
    for kind in (np.uint8, np.uint16):  # by twos and fours first, since narrow types are faster
        lower = factors[1::2].astype(kind, copy=False)
        terms, factors = terms[::2] * lower + terms[1::2], factors[::2] * lower
    total, fits = terms[0].astype(np.uint64), np.ones(digits.shape[1], bool)
    for at in range(1, len(terms)):
        if at >= 4:
            fits &= total * factors[at].astype(float) < 1e19
            total *= fits
        total *= factors[at]
        total += terms[at]
    return total, fits


@cache
def _powers_of_ten() -> tuple[Floats, Floats]:
    """Each as the nearest float, and what that lacks."""
    exact = [Fraction(10) ** power for power in range(-_LARGEST_POWER, _LARGEST_POWER + 1)]
    return np.array(exact, float), np.array([ten - Fraction(float(ten)) for ten in exact], float)


def _scaled(integers: NDArray[np.uint64], powers: NDArray[Any]) -> tuple[Floats, Any]:
    """The floats nearest to integer × 10^power, and where that is certain: all but near ties."""
    tens, lacking = _powers_of_ten()
    rounded = integers.astype(float)
    if integers.max() <= 2**53 and -22 <= powers.min() <= powers.max() <= 0:
        return rounded / tens.take(_LARGEST_POWER - powers), True  # both are exact
    lost = (integers - rounded.astype(np.uint64)).view(np.int64)
    ten = tens.take(at := np.add(powers, _LARGEST_POWER, dtype=np.intp))
    # Dekker's product: `rest` is what `product` lacks, to about 2⁻¹⁰⁰ of the whole.
    product, (a, b), (c, d) = rounded * ten, _halves(rounded), _halves(ten)
    rest = a * c - product + a * d + b * c + b * d
    rest += lost * ten + rounded * lacking.take(at)
    doubt = product * 2.0**-90
    values = product + (rest - doubt)
    return values, values == product + (rest + doubt)


def _halves(values: Floats) -> tuple[Floats, Floats]:
    """Two floats of 26 bits that add up to each value, so that their products are exact."""
    spread = values * (2**27 + 1)
    high = spread - (spread - values)
    return high, values - high
