"""Numbers, symbols and formulas, written the way a lecturer would write them."""

from .numbers import number, percent, read_number, signed, significant, subscript, superscript
from .symbols import reworded, sym
from .words import counted, listed, suggestion

__all__ = [
    "counted",
    "listed",
    "number",
    "percent",
    "read_number",
    "reworded",
    "signed",
    "significant",
    "subscript",
    "suggestion",
    "superscript",
    "sym",
]
