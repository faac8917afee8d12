"""Numbers such as -1.5, 0,25 and 3e-07, picked from among a file's cells for NumPy to parse."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Indices, Mask

Bytes = NDArray[np.uint8]

MARGIN = _LONGEST = 24  # digits and a mark
_EXACT_DIGITS = 15
_POWERS_OF_TEN = (10 ** np.arange(_EXACT_DIGITS, dtype=np.int64)).astype(float)
_SPACED = bytes.maketrans(b",\0\xff", b".  ")  # a decimal comma, and the ends of a cell and a row

# A cell's form is the sum of these, and 0 if it is not plain. They are all that `numerals` heeds.
PLAIN, POINT, COMMA, EITHER_WAY, ZERO = map(np.uint8, (1, 2, 4, 8, 16))
FORMS = 32


def read(content: Bytes, edges: Indices) -> tuple[Floats, Bytes]:
    """Each cell's value, if it is plain, and its form. No cell is in the first MARGIN bytes."""
    starts, ends = edges[:-1], edges[1:] - 1
    sign, has_exponent = content.take(starts), _have_exponent(content, ends)
    is_negative = sign == ord("-")
    starts, ends = starts + (is_negative | (sign == ord("+"))), ends - np.uint8(4) * has_exponent
    first, length = content.take(starts), ends - starts
    is_plain = (length <= _LONGEST) & (first <= ord("9"))  # words would only lengthen the work
    length = length.astype(np.uint8) * is_plain

    height = max(1, int(length.max()))
    place = np.arange(height, 0, -1, dtype=np.uint8)[:, None]  # counted from the end
    is_other = (_last_characters(content, ends, height) - ord("0") > 9) & (place <= length)
    mark_place, others = (is_other * place).max(axis=0), is_other.sum(axis=0, dtype=np.uint8)
    mark, has_mark = content.take(ends - mark_place), (others == 1) & (mark_place > 1)
    has_point, has_comma = has_mark & (mark == ord(".")), has_mark & (mark == ord(","))
    is_plain &= (length > 0) & ((others == 0) | has_point | has_comma)
    decimals = mark_place - has_mark

    # Integers parse many times as fast, and one division of exact floats rounds as `float` does.
    is_short = is_plain & ~has_exponent & (length <= _EXACT_DIGITS)
    is_long, values = is_plain & ~is_short, np.zeros(len(starts))
    values[is_short] = np.fromstring(_only(content, edges, is_short, b"-.,"), np.int64, sep=" ")
    values /= _POWERS_OF_TEN.take(decimals * is_short)
    values *= 1 - 2 * is_negative.view(np.int8)
    values[is_long] = np.fromstring(_only(content, edges, is_long), sep=" ")

    may_be_grouped = (decimals == 3) & (length < 8) & (first > ord("0")) & ~has_exponent
    forms = PLAIN + POINT * has_point + COMMA * has_comma
    return values, (forms + EITHER_WAY * may_be_grouped + ZERO * (values == 0)) * is_plain


def runs(starts: NDArray[Any], lengths: NDArray[Any]) -> Indices:
    """The ranges of these starts and lengths, end to end."""
    shifts = starts - (np.cumsum(lengths) - lengths)
    return np.asarray(np.repeat(shifts, lengths) + np.arange(lengths.sum()))


def _only(content: Bytes, edges: Indices, chosen: Mask, without: bytes = b"") -> bytes:
    """The chosen cells, with spaces between. The work follows the fewer of them and the others."""
    are_few = 2 * np.count_nonzero(chosen) < len(chosen)
    cells = np.flatnonzero(chosen == are_few)
    places = runs(edges[cells] - edges[0], edges[cells + 1] - edges[cells])
    text = content[edges[0] : edges[-1]]
    if are_few:
        text = text.take(places)
    else:
        text = text.copy()
        text[places] = 0
    return text.tobytes().translate(_SPACED, without)


def _last_characters(content: Bytes, ends: Indices, count: int) -> Bytes:
    """A column for each end, so that one operation on a row covers all the cells."""
    windows = np.ndarray(len(content) - count + 1, f"V{count}", content, strides=1)
    return windows[ends - count].view(np.uint8).reshape(-1, count).T.copy()


def _have_exponent(content: Bytes, ends: Indices) -> Mask:
    """Which cells end as nearly all programs write an exponent, as in e+07."""
    found: Mask = content.take(ends - 4) | 32 == ord("e")
    some = np.flatnonzero(found)
    sign, tens, units = _last_characters(content, ends[some], 3)
    is_signed = (sign == ord("+")) | (sign == ord("-"))
    found[some] = is_signed & (tens - ord("0") < 10) & (units - ord("0") < 10)
    return found
