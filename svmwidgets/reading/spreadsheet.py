"""xlsx, xls and ods workbooks."""

import io
import re
from dataclasses import replace

from ..datasets.table import DataTable
from ..notation import listed, suggestion
from .finding import NoTableError, TableFinder
from .options import ReadingOptions, check_size
from .questions import Question
from .raw_table import RawTable
from .unpacking import checked_zip, damage_reported

SIGNATURE = rb"PK\x03\x04|\xd0\xcf\x11\xe0"


def read(content: bytes, options: ReadingOptions) -> DataTable:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    if content.startswith(b"PK"):
        _check_extent(content)
    with damage_reported("spreadsheet"):
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = book.sheet_names
    visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    which = Question("sheet", "Sheet", {name: name for name in visible})
    if len(visible) > 1:  # before any sheet can fail, since another may serve
        options.offer(which)
    wanted = visible if options.sheet is None else [_sheet_name(options.sheet, names)]
    failures, found = [], []
    for name in wanted:
        with damage_reported("spreadsheet"):
            sheet = book.get_sheet_by_name(name)
            rows, first = sheet.to_python(), (sheet.start or (0, 0))[0] + 1
        try:
            raw = RawTable(rows, range(first, first + len(rows)), "row")
            found.append((name, TableFinder(raw, options).table()))
        except ValueError as error:
            error.args = (f"In the sheet {name!r}: {error.args[0]}", *error.args[1:])
            failures.append(error)
            if not (found or isinstance(error, NoTableError)):
                raise
        if found and len(found[-1][1].columns[0].values) >= 5:  # fewer rows may be a cover sheet
            break
    if not found:
        raise failures[0] if failures else ValueError("The workbook has no visible sheet.")
    name, table = max(found, key=lambda entry: len(entry[1].columns[0].values))
    if len(visible) > 1:
        options.offer(which._replace(assumed=name))
    if len(names) == 1 or options.sheet is not None:
        return table
    others = listed([repr(other) for other in names if other != name])
    return replace(table, notes=(f"Read the sheet {name!r}, and not {others}.", *table.notes))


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
