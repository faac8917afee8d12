"""Weka's ARFF, and KEEL's dialect of it."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np

from ..datasets.dataset import distinct_names
from ..datasets.table import Column, DataTable
from .columns import LabelColumn, Place, read_column
from .options import ReadingOptions, check_size
from .text_rows import TextRows, packed_row
from .unpacking import lines_of

_FLAGS = re.IGNORECASE | re.MULTILINE
_QUOTED = r"""(?<!\w)(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")"""
_CELL, _WORD = (re.compile(rf"(?:[\w.]+|{_QUOTED}|[^{mark}])+") for mark in (",", r"\s"))
_COMMENT = re.compile(rf"({_QUOTED})|(?<!\S)%.*")
_WEIGHT = re.compile(r"\{(?<=[,}\s]\{)\s*[\d.eE+-]+\s*\}$")
_LIST = rf"\{{(?:{_QUOTED}|[^{{}}])*+\}}"
_ATTRIBUTE = re.compile(rf"^@attribute\s+({_QUOTED}|[^\s{{\[]+)[ \t]*({_LIST}|.*)", _FLAGS)
_OUTPUT = re.compile(r"^@outputs?[ \t]+([^,\n]+)", _FLAGS)
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
# Java's date fields, by their letters, as strptime knows them.
_DATE_FIELDS = {"yy": "y", "MMM": "b", "MMMM": "B", "EEEE": "A"}
_DATE_FIELDS |= dict(zip("yMdDEHhmsSaZXz", "YmdjaHIMSfpzzZ", strict=True))


def recognises(text: str) -> bool:
    return re.search(r"^[ \t]*@(relation|attribute)\b", text[:200_000], _FLAGS) is not None


def read(text: str, options: ReadingOptions) -> DataTable:
    bare = (_COMMENT.sub(r"\1", line) if "%" in line else line for line in lines_of(text))
    lines = enumerate(map(str.strip, bare), start=1)
    above = takewhile(lambda line: line[:5].lower() != "@data", (line for _, line in lines))
    heading = "\n".join(above)
    attributes = _ATTRIBUTE.findall(heading)
    # An entry that a sparse row leaves out is 0, or the first of the attribute's listed values.
    zeros = [(*_listed(kind), "0")[0] for _, kind in attributes]
    packed, notes = bytearray(), set()
    numbers: list[int] = []
    for number, line in lines:
        line, weights = _WEIGHT.subn("", line)
        notes |= {"The rows' weights are not used."} if weights else set()
        if row := _row(line, zeros, number):
            check_size(len(numbers) + 1, len(row))
            packed += packed_row(row)
            numbers.append(number)
    if not numbers:
        raise ValueError("An ARFF or KEEL file needs @attribute lines, then @data, then rows.")
    names = distinct_names(tuple(_unquoted(name) for name, _ in attributes))
    options = replace(options, decimal=".")
    cells = TextRows(packed).columns(np.arange(len(numbers)), range(len(names)))
    columns = (
        _column(name, kind, values, options, lambda row: f"line {numbers[row]}")
        for name, (_, kind), values in zip(names, attributes, cells, strict=True)
    )
    output = _OUTPUT.search(heading)
    return DataTable(tuple(columns), tuple(notes), _unquoted(output[1]) if output else None)


def _listed(kind: str) -> list[str]:
    return _CELL.findall(kind.strip("{}, \t\n")) if kind.startswith("{") else []


def _unquoted(text: str) -> str:
    if not re.fullmatch(_QUOTED, text := text.strip()):
        return text
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text[1:-1])


def _row(line: str, zeros: list[str], number: int) -> list[str]:
    if line.startswith("{"):
        row = zeros.copy()
        for entry in _CELL.findall(line.strip("{}, \t")):
            parts = re.fullmatch(r"\s*(\d{1,8})\s+(.+)", entry)
            if not parts or int(parts[1]) >= len(row):
                raise ValueError(f"Line {number} names no attribute in {entry!r}. Correct it.")
            row[int(parts[1])] = parts[2]
        return row
    row = _CELL.findall(line.rstrip(", \t"))
    row = _WORD.findall(line) if len(row) == 1 else row
    if row and len(row) != len(zeros):
        counts = f"{len(row)} values but there are {len(zeros)} attributes"
        raise ValueError(f"Line {number} has {counts}. Correct that line.")
    return row


def _column(
    name: str, kind: str, cells: Sequence[str], options: ReadingOptions, place: Place
) -> Column:
    if not kind.lower().startswith(("{", "string", "date")):
        return read_column(name, cells, options, place, numeric=True)
    cells, order = list(cells), tuple(map(_unquoted, _listed(kind)))
    gaps, texts = {"?", "<null>", *options.gaps}, {}
    for cell in dict.fromkeys(cells):
        if cell.strip().casefold() not in gaps:
            try:
                texts[cell] = _declared(_unquoted(cell), kind, order)
            except (ValueError, re.error):
                culprit = f"{cell.strip()} ({place(cells.index(cell))})"
                problem = f"In column {name!r}, {culprit} is not a declared value. Correct it."
                return Column(name, np.zeros(len(cells)), problem=ValueError(problem))
    values = list(map(texts.get, cells))
    if kind.lower().startswith("date"):
        return read_column(name, values, options, place)
    if order and all(re.fullmatch(r"0|-?[1-9]\d{0,14}", label) for label in order):
        return Column(name, np.array(values, float), order=tuple(map(int, order)))
    return LabelColumn(name, np.array(values, object), order=order)


def _declared(text: str, kind: str, order: tuple[str, ...]) -> str:
    """One of the listed values, or a date turned from its declared format into ISO's."""
    if order and text not in order:  # files do list "Yes" or 1.0, and then write "yes" or 1
        loose = [label.casefold().removesuffix(".0") for label in order]
        return order[loose.index(text.casefold().removesuffix(".0"))]
    if not (kind.lower().startswith("date") and (pattern := _unquoted(kind[4:]))):
        return text
    fields = re.sub(r"'([^']*)'|([a-zA-Z])\2*", _date_field, pattern)
    return dt.datetime.strptime(text, fields).isoformat()


def _date_field(match: re.Match[str]) -> str:
    return match[1] or "%" + _DATE_FIELDS.get(match[0], _DATE_FIELDS.get(match[2], "!"))
