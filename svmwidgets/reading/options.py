"""The reader's limits, and the arguments that settle what a file leaves open."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..parameters import Parameter
from .questions import Question

MAX_BYTES = 100_000_000
MAX_COLUMNS = 20_000

_SECONDS = Parameter("s", "seconds", 0, 10, minimum=0)


@dataclass(frozen=True)
class ReadingOptions:
    sheet: str | int | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    header: bool | int | None = None
    day_first: bool | None = None
    missing: str | float | Iterable[str | float] = ()
    start: float | None = None
    duration: float = 0.045
    features: Sequence[str | int] = ()  # a sparse file need not name them all
    likely_decimal: str | None = None  # what the rest of the file suggests
    offer: Callable[[Question], None] = lambda _: None  # is told of each guess worth a menu

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ',', not {self.decimal!r}.")
        if self.separator is not None and len(self.separator) != 1:
            raise ValueError("separator must be one character; ' ' means any run of spaces.")
        if not isinstance(self.header, int | None):
            raise TypeError("header must be True, False, or the number of the header's line.")
        _SECONDS.check("start", self.start or 0)
        _SECONDS.check("duration", self.duration)

    @cached_property
    def gaps(self) -> frozenset[str]:
        given = [self.missing] if isinstance(self.missing, str | int | float) else self.missing
        return frozenset(str(text).casefold() for text in given)


def check_bytes(count: int, what: str = "The unpacked file") -> None:
    if count > MAX_BYTES:
        raise ValueError(
            f"{what} is larger than the limit of {MAX_BYTES // 1_000_000} MB. Save a sample of "
            "the rows, or only the columns that you need."
        )


def check_size(rows: int, columns: int) -> None:
    """For a table that may be sparse in the file, once its zeros are filled in."""
    if (size := 8 * rows * columns) > MAX_BYTES:  # this runs at every row, so the words wait
        check_bytes(size, f"A full table of {rows:,} rows and {columns:,} columns")
    if columns > MAX_COLUMNS:
        raise ValueError(f"{columns:,} columns are more than the limit of {MAX_COLUMNS:,}.")
