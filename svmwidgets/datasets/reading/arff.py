"""Weka's ARFF, and KEEL's dialect of it."""

import re
from dataclasses import replace

from ..columns import clean
from ..table import Table
from .delimited import split_rows
from .grid import Grid, TextRows, table_of
from .options import Options, check_size

_FLAGS = re.IGNORECASE | re.MULTILINE
_ATTRIBUTE = re.compile(r"""^[ \t]*@attribute\s+('[^']*'|"[^"]*"|[^\s{\[]+)[ \t]*(.*)""", _FLAGS)
_OUTPUT = re.compile(r"^[ \t]*@outputs?[ \t]+([^,\n]+)", _FLAGS)
_COMMENT = re.compile(r"""^[ \t]*%.*|[ \t]%[^'"\n]*$""", _FLAGS)
_DATA = re.compile(r"^[ \t]*@data\b.*", _FLAGS)


def recognises(text: str) -> bool:
    return re.search(r"^[ \t]*@(relation|attribute)\b", text[:200_000], _FLAGS) is not None


def read(text: str, options: Options) -> Table:
    mark = _DATA.search(text)
    heading = text[: mark.start()] if mark else ""
    attributes = _ATTRIBUTE.findall(heading)
    if not mark or not attributes:
        raise ValueError("An ARFF or KEEL file needs @attribute lines and then a @data line.")
    body = _COMMENT.sub("", text[mark.end() :])
    # An entry that a sparse row leaves out is 0, or the first of the attribute's listed values.
    zeros = [
        kind[1:].split(",")[0].strip("} ") if kind.startswith("{") else "0"
        for _, kind in attributes
    ]
    separator = "," if "," in body or "{" in body else " "
    quote = "'" if body.count("'") > body.count('"') else '"'
    rows = TextRows()
    numbers, offset = [], heading.count("\n")
    for line, row in split_rows(body, separator, quote):
        if row[0].lstrip().startswith("{"):
            check_size(len(rows) + 1, len(zeros))
            row = _filled_in(row, zeros, offset + line)
        if len(row) > len(zeros) and not row[-1].strip().partition("{")[0]:
            row.pop()  # a trailing comma, or an instance weight
        if any(cell.strip() for cell in row):
            if len(row) != len(zeros):
                raise ValueError(
                    f"Line {offset + line} has {len(row)} values but there are {len(zeros)} "
                    "attributes. Correct that line."
                )
            rows.append(row)
            numbers.append(offset + line)
    if not rows:
        raise ValueError("There are no rows after @data.")
    names = [clean(name) for name, _ in attributes]
    grid, plain = Grid(rows, numbers, "line"), replace(options, decimal=".")
    table = table_of(grid, list(range(len(rows))), names, plain, [])
    output = _OUTPUT.search(heading)
    return replace(table, declared_target=clean(output[1]) if output else None)


def _filled_in(entries: list[str], zeros: list[str], line: int) -> list[str]:
    row = zeros.copy()
    for entry in filter(None, (entry.strip("{} \t") for entry in entries)):
        index, _, value = entry.partition(" ")
        if not (index.isdecimal() and len(index) < 9 and int(index) < len(row)):
            raise ValueError(f"Line {line} names no attribute in {entry!r}. Correct that line.")
        row[int(index)] = value
    return row
