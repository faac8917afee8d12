"""xlsx, xls and ods workbooks."""

import io
import re
from dataclasses import replace
from typing import TYPE_CHECKING

from ..datasets.table import DataTable
from ..notation import listed, suggestion
from .finding import NO_TABLE, find_table
from .grid import Grid
from .options import ReadingOptions, check_size
from .unpacking import checked_zip, damage_reported

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook


def recognises(content: bytes) -> bool:
    return content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0"))


def sheet_names(content: bytes) -> list[str]:
    """A workbook's visible sheets; none for any other file, or one that cannot be opened."""
    try:
        return _opened(content)[1] if recognises(content) else []
    except (ValueError, ImportError):
        return []


def read(content: bytes, options: ReadingOptions) -> DataTable:
    book, visible = _opened(content)
    names = book.sheet_names
    wanted = visible if options.sheet is None else [_sheet_name(options.sheet, names)]
    failures, found = [], []
    for name in wanted:
        with damage_reported("spreadsheet"):
            sheet = book.get_sheet_by_name(name)
            rows, first = sheet.to_python(), (sheet.start or (0, 0))[0] + 1
        try:
            grid = Grid(rows, range(first, first + len(rows)), "row")
            found.append((name, find_table(grid, options)))
        except ValueError as error:
            failures.append(f"In the sheet {name!r}: {error}")
            if not (found or NO_TABLE in error.args):
                raise ValueError(failures[-1]) from None
        if found and len(found[-1][1].columns[0].values) >= 5:  # fewer rows may be a cover sheet
            break
    if not found:
        raise ValueError(failures[0] if failures else "The workbook has no visible sheet.")
    name, table = max(found, key=lambda entry: len(entry[1].columns[0].values))
    if len(names) == 1 or options.sheet is not None:
        return table
    others = listed([repr(other) for other in names if other != name])
    note = f"Read the sheet {name!r}; sheet= can name {others}."
    return replace(table, notes=(note, *table.notes))


def _opened(content: bytes) -> tuple["CalamineWorkbook", list[str]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    if content.startswith(b"PK"):
        _check_extent(content)
    with damage_reported("spreadsheet"):
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return book, [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]


def _sheet_name(sheet: str | int, names: list[str]) -> str:
    if isinstance(sheet, int) and -len(names) <= sheet < len(names):
        return names[sheet]
    if sheet not in names:
        raise ValueError(f"There is no sheet {sheet!r}. {suggestion(sheet, names)}")
    return str(sheet)


def _check_extent(content: bytes) -> None:
    """The parser fills in every cell between the corners, so one far cell can exhaust memory."""
    archive = checked_zip(content)
    for name in archive.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            with damage_reported("spreadsheet"):
                sheet = archive.read(name)
            cells = re.findall(rb'c r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>', sheet)
            letters = max({column for column, _ in cells}, key=lambda c: (len(c), c), default=b"")
            columns = sum((code - 64) * 26**power for power, code in enumerate(letters[::-1]))
            check_size(max((int(row) for _, row in cells), default=0), columns)
