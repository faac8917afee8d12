"""Cutting delimited text into rows of cells: by blocks where it is regular, and else by `csv`."""

import csv
import re
from array import array
from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np

from .columns import clean, is_value
from .options import MAX_COLUMNS, check_size
from .raw_table import RawTable
from .text_rows import ERRORS, ROW_END, TextRows, packed_row
from .unpacking import lines_of

_BLOCK = 2**16  # characters, and then the rest of that line


def cut(text: str, separator: str) -> RawTable:
    numbers, packed, blocks = array("q"), bytearray(), _blocks(text)
    waiting: deque[str] = deque()
    line = 1

    def lines_from(block: str) -> Iterator[str]:
        """A quoted cell may run on into the next blocks."""
        nonlocal line
        while block:
            waiting.extend(lines_of(block))
            line += len(waiting)
            while waiting:
                yield waiting.popleft()
            block = next(blocks, "")

    for block in blocks:
        if regular := _cut_at_once(block, separator):
            rows, count = regular
            numbers.frombytes(np.arange(line, line + count, dtype=np.int64).tobytes())
            packed += rows
            line += count
            continue
        for number, row in rows_of(lines_from(block), separator, line):
            check_size(1, len(row))
            numbers.append(number)
            packed += packed_row(row)
            if not waiting:
                break
    return RawTable(TextRows(packed), numbers, "line", separator)


def rows_of(lines: Iterable[str], separator: str, top: int = 1) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of its first line. The separator " " means any white space."""
    padding = _padding(separator)
    lines = (line.rstrip(padding) + "\n" for line in lines)
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    first = top
    try:
        for row in reader:
            following = top + reader.line_num
            if following > first + 1 and _swallows_rows(row, separator):
                raise csv.Error("the rows after it would become part of one cell")
            if row:
                yield first, row
            first = following
    except csv.Error as error:
        raise ValueError(
            f"A quote that opens on line {first} is not closed, or a cell is too long ({error}). "
            "Correct that line."
        ) from None


def _padding(separator: str) -> str:
    """A spreadsheet that misread the file has padded its lines with another separator."""
    return ",;\n".replace(separator, "")


def _swallows_rows(row: list[str], separator: str) -> bool:
    later_lines = (line for cell in row for line in cell.split("\n")[1:])
    cells = ([clean(part) for part in line.split(separator)] for line in later_lines)
    return any(len(parts) > 1 and 2 * sum(map(is_value, parts)) >= len(parts) for parts in cells)


def _blocks(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK) + 1 or len(text)
        yield text[start:end]
        start = end


def _cut_at_once(block: str, separator: str) -> tuple[bytes, int] | None:
    """What `rows_of` gives, packed, and how many rows that is.

    None unless each line is one row of a modest length, and quotes only wrap simple cells.
    """
    if len(block) > 2 * _BLOCK or not separator.isascii() or separator in '"\r\n':
        return None
    block = "\n" + block + "\n" * (block[-1] != "\n")
    if separator == " ":
        block = block.replace("\t", " ")
    if " " in block:
        spaced, block = block, _without_indents(block, separator)
        if '"' in block and block != spaced:  # those spaces may have been in quotes
            return None
    content = np.frombuffer(bytearray(block, "utf-8", ERRORS), np.uint8)
    is_end = content == ord("\n")
    breaks = np.flatnonzero(is_end)
    # Blank and padded lines end with these.
    endings = set(content.take(breaks[1:] - 1).tobytes())
    if endings & set((_padding(separator) + separator * (separator == " ")).encode()):
        return None
    if np.diff(breaks).max() > MAX_COLUMNS:
        return None
    is_end |= content == ord(separator)
    if '"' in block:
        quotes = np.flatnonzero(content == ord('"'))
        are_outermost = is_end[quotes[::2] - 1].all() and is_end[quotes[1::2] + 1].all()
        if not are_outermost or np.logical_or.reduceat(is_end, quotes)[::2].any():
            return None
    content *= (~is_end).view(np.uint8)
    content[breaks] = ord(ROW_END)
    return content[1:].tobytes().replace(b'"', b""), len(breaks) - 1


def _without_indents(block: str, separator: str) -> str:
    """No cell starts with a space."""
    for end in ("\n", separator):
        block = end.join(re.split(f"{re.escape(end)} +", block))
    return block
