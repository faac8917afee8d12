"""Inputs and answers as Python that can be pasted, and how big an input is to work by hand."""

from collections.abc import Iterator
from numbers import Real
from typing import Any

import numpy as np

_WIDEST = 70  # characters of a matrix on one line


def written(value: Any, digits: int | None = None, indent: int = 0) -> str:
    """With no `digits` every number is exact, so that a pasted input fails in the same way."""
    if isinstance(value, np.ndarray) and value.ndim and value.size:
        rows = [written(row, digits) for row in value.tolist()]
        is_wide = value.ndim > 1 and sum(map(len, rows)) > _WIDEST
        gap = ",\n" + " " * (indent + len("np.array([")) if is_wide else ", "
        return f"np.array([{gap.join(rows)}])"
    if isinstance(value, np.ndarray) and value.ndim:
        return f"np.empty({value.shape})"
    if isinstance(value, np.ndarray | np.generic):
        return written(value.item(), digits)
    if isinstance(value, list | tuple):
        items = ", ".join(written(item, digits, indent) for item in value)
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    if isinstance(value, float):
        if not np.isfinite(value):
            return repr(value).replace("inf", "np.inf").replace("nan", "np.nan")
        return repr((float(f"{value:.{digits}g}") if digits else value) + 0.0)  # −0 is 0
    return repr(value)


def size_of(case: tuple[Any, ...]) -> tuple[int, int, float]:
    """Fewer numbers come first, then those that are shorter to write, then smaller ones."""
    items = list(_items(case))
    values = [float(item) for item in items if isinstance(item, Real) and item == item]
    return len(items), sum(len(repr(value + 0.0)) for value in values), sum(map(abs, values))


def _items(value: Any) -> Iterator[Any]:
    if isinstance(value, np.ndarray | np.generic):
        yield from value.ravel().tolist()
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _items(item)
    elif isinstance(value, str):
        yield from value
    else:
        yield value
