"""LIBSVM's sparse text: a label, then index:value pairs."""

import re
from array import array
from dataclasses import replace

import numpy as np

from ..datasets.table import Column, DataTable
from .columns import read_column
from .options import ReadingOptions, check_size
from .unpacking import lines_of

_PAIR = r"(?:qid|\d+):[-+]?(?:[\d.]+(?:[eE][-+]?\d+)?|nan|inf)"
# "2024-01-05 12:30" has the same shape, but its first field is no label.
_LINE = re.compile(rf"(?!\d+[-/.]\d+[-/.])[^\s:]+(?:\s+{_PAIR})+", re.IGNORECASE)


def recognises(text: str) -> bool:
    lines = [line.partition("#")[0].strip() for line in text[:500_000].splitlines()[:20]]
    paired = [line for line in lines if len(line.split(maxsplit=1)) > 1]
    return 2 * sum(bool(_LINE.fullmatch(line)) for line in paired) > len(paired)


def read(text: str, options: ReadingOptions) -> DataTable:
    labels: list[str] = []
    numbers, counts = [], []
    indices, values = array("q"), array("d")
    for number, line in enumerate(lines_of(text), start=1):
        fields = line.partition("#")[0].split()
        if not fields:
            continue
        pairs = [field.split(":") for field in fields[1:] if not field.startswith("qid:")]
        try:
            own = [int(index) for index, _ in pairs]
            if ":" in fields[0] or min(own, default=0) < 0 or len(set(own)) < len(own):
                raise ValueError
            values.extend(float(value) for _, value in pairs)
        except ValueError:
            raise ValueError(
                f"Line {number} is not LIBSVM's 'label index:value …' with each index once. "
                "Correct that line."
            ) from None
        check_size(len(labels) + 1, max(own, default=0))
        indices.extend(own)
        labels.append(fields[0])
        numbers.append(number)
        counts.append(len(own))
    asked = (re.fullmatch(r"x(\d{1,9})", str(name)) for name in options.features)
    named = {*indices, *(int(match[1]) for match in asked if match)}
    first, last = min({1, *named}), max(named, default=0)
    check_size(len(labels), last + 1 - first)
    matrix = np.zeros((last + 1 - first, len(labels)))
    matrix[np.array(indices, dtype=int) - first, np.repeat(np.arange(len(labels)), counts)] = values
    options = replace(options, decimal=".")
    target = read_column("label", labels, options, lambda row: f"line {numbers[row]}")
    features = (Column(f"x{first + index}", column) for index, column in enumerate(matrix))
    return DataTable((*features, target), declared_target="label")
