"""The reader's limits, and the arguments that settle what a file leaves open."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..parameters import Parameter
from .columns import Conventions

MAX_BYTES = 100_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = MAX_BYTES // 8  # of a sparse file, once its zeros are filled in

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

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ',', not {self.decimal!r}.")
        if self.separator is not None and len(self.separator) != 1:
            raise ValueError("separator must be one character; ' ' means any run of spaces.")
        if not isinstance(self.header, int | None):
            raise TypeError("header must be True, False, or the number of the header's line.")
        _SECONDS.check("start", self.start or 0)
        _SECONDS.check("duration", self.duration)

    @property
    def conventions(self) -> Conventions:
        given = [self.missing] if isinstance(self.missing, str | int | float) else self.missing
        gaps = frozenset(str(text).casefold() for text in given)
        return Conventions(self.decimal, self.day_first, gaps)


def too_large(what: str) -> ValueError:
    return ValueError(
        f"{what} is larger than the limit of {MAX_BYTES // 1_000_000} MB. Save a sample of the "
        "rows, or only the columns that you need."
    )


def check_size(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise too_large(f"A full table of {rows:,} rows and {columns:,} columns")
    check_width(columns)


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise ValueError(
            f"There are {columns:,} columns, and the limit is {MAX_COLUMNS:,}. Keep fewer."
        )
