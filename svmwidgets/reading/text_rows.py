"""A text file's cells in one run of bytes. A cell becomes a string only when it is asked for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Floats, Indices
from . import plain_numbers
from .plain_numbers import Bytes, runs

_JOINT = "\0"  # text with this character in it is refused before it gets here
ROW_END = b"\xff"  # which UTF-8 never uses
ERRORS = "surrogatepass"
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # 2⁶⁴ over the golden ratio
_STEP_BYTES, _STEP_CELLS = 2**18, 2**15  # at a time, to stay in the processor's cache


def packed_row(cells: list[str]) -> bytes:
    return _JOINT.join(cells).encode(errors=ERRORS) + ROW_END


class TextRows:
    """Cells are numbered through the whole file. One more, the last, is empty and in no row."""

    def __init__(self, packed: bytearray) -> None:
        packed[:0] = bytes(plain_numbers.MARGIN)
        packed.append(ord(_JOINT))
        self._packed, self._bytes = packed, np.frombuffer(packed, np.uint8)
        starts, firsts = [np.array([plain_numbers.MARGIN], np.int32)], [np.ones(1, bool)]
        for at in range(plain_numbers.MARGIN, len(packed), _STEP_BYTES):
            piece = self._bytes[at : at + _STEP_BYTES]
            ends = np.flatnonzero(piece + 1 < 2)  # 255 wraps round to 0
            starts.append((ends + (at + 1)).astype(np.int32))
            firsts.append(piece.take(ends) > 0)
        self._starts = np.concatenate(starts)  # of each cell, in bytes
        self._firsts = np.flatnonzero(np.concatenate(firsts))  # of each row, in cells
        self.widths = np.diff(self._firsts)

    def __len__(self) -> int:
        return len(self.widths)

    def __getitem__(self, index: int) -> list[str]:
        index = range(len(self))[index]
        start, end = self._starts[self._firsts[index]], self._starts[self._firsts[index + 1]]
        return self._packed[start : end - 1].decode(errors=ERRORS).split(_JOINT)

    def columns(self, rows: Indices, places: Iterable[int]) -> Iterator["TextCells"]:
        """A row that is too short gives an empty cell."""
        firsts, widths = self._firsts.take(rows), self.widths.take(rows)
        for at in places:
            cells = firsts + at
            cells[widths <= at] = self._firsts[-1]
            yield TextCells(self, cells)

    def cells_of(self, rows: Indices) -> "TextCells":
        return TextCells(self, runs(self._firsts[rows], self.widths[rows]))

    def openings(self, rows: Indices, length: int) -> Bytes:
        """The first few bytes of each row."""
        starts = self._starts.take(self._firsts.take(rows))
        return np.column_stack([self._bytes.take(starts + at, mode="clip") for at in range(length)])

    def texts(self, cells: Indices) -> list[str]:
        starts = self._starts.take(cells)
        lengths = self._starts.take(cells + 1) - starts
        steps = np.flatnonzero(np.diff(np.cumsum(lengths) // _STEP_BYTES)) + 1
        texts: list[str] = []
        for step in map(slice, [0, *steps], [*steps, None]):
            run = self._bytes.take(runs(starts[step], lengths[step])).tobytes()
            texts += run.replace(ROW_END, b"\0").decode(errors=ERRORS).split(_JOINT)[:-1]
        return texts

    def first_alike(self, cells: Indices) -> Indices:
        """For each of the cells, the position of an earlier one with the same text, or its own.

        Cells are hashed into slots, and compared with the first in theirs. Long ones stand alone.
        """
        ends = self._starts.take(cells + 1) - 1
        lengths, own = ends - self._starts.take(cells), np.arange(len(cells))
        eights = np.ndarray(len(self._bytes) - 7, "<u8", self._bytes, strides=1)
        words, hashes = [], np.zeros(len(cells), np.uint64)
        for back in range(8, min(lengths.max(), plain_numbers.MARGIN) + 8, 8):
            words.append(eights[ends - back] >> (8 * (back - lengths).clip(0, 8)).astype(np.uint8))
            hashes = (hashes ^ words[-1]) * _MIXER
        slots = (hashes >> 48).astype(np.intp)
        firsts = np.full(2**16, len(cells))
        np.minimum.at(firsts, slots, own)
        firsts = firsts.take(slots)
        is_alike = (lengths <= plain_numbers.MARGIN) & (lengths == lengths.take(firsts))
        for word in words:
            is_alike &= word == word.take(firsts)
        return np.where(is_alike, firsts, own)

    @cached_property
    def numbers(self) -> tuple[Floats, Bytes]:
        """Every cell's value and form, as `plain_numbers` reads them."""
        count = len(self._starts) - 1
        values, forms = np.empty(count), np.empty(count, np.uint8)
        for at in range(0, count, _STEP_CELLS):
            edges = self._starts[at : at + _STEP_CELLS + 1].astype(np.intp)
            read = plain_numbers.read(self._bytes, edges)
            values[at : at + _STEP_CELLS], forms[at : at + _STEP_CELLS] = read
        return values, forms


@dataclass(frozen=True, eq=False)
class TextCells(Sequence[str]):
    """Some of the cells of `rows`. Indexed by a slice or an array, they give a list."""

    rows: TextRows
    cells: Indices
    doubted: Sequence[float] = ()  # numbers that do not count as plain

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, index: Any) -> Any:
        cells = self.cells[index]
        return self.rows.texts(cells) if cells.ndim else self.rows.texts(cells[None])[0]

    def __iter__(self) -> Iterator[str]:
        return iter(self.rows.texts(self.cells))

    def __contains__(self, text: object) -> bool:
        return text in self.spellings()[0]

    def spellings(self) -> tuple[list[str], Indices]:
        """The texts in order, without most repeats, and each cell's position among them."""
        firsts = self.rows.first_alike(self.cells)
        is_first = firsts == np.arange(len(self))
        return self[is_first], (np.cumsum(is_first) - 1).take(firsts)

    @cached_property
    def forms(self) -> Bytes:
        forms = self.rows.numbers[1].take(self.cells)
        if self.doubted:
            forms[np.isin(self.values(), self.doubted)] = 0
        return forms

    def values(self) -> Floats:
        """They mean nothing where the form is 0."""
        return self.rows.numbers[0].take(self.cells)

    @cached_property
    def examples(self) -> Indices:
        """The first cell of each form."""
        firsts = map(self.forms.tobytes().find, range(plain_numbers.FORMS))
        return np.array([at for at in firsts if at >= 0], np.intp)

    @property
    def telling(self) -> Indices:
        """The examples, and every cell that is no plain number."""
        chosen = self.forms == 0
        chosen[self.examples] = True
        return np.flatnonzero(chosen)
