"""The rows of a sheet in an Excel or OpenDocument workbook. Numbers and dates keep their types."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import IO, Any

from rsp_core.errors import AmbiguousError, InputError, LimitError
from rsp_core.ingest.sources import Source

MOST_CELLS = 20_000_000  # in the rectangle from A1 to the farthest cell that is filled
_BLOCK = 1 << 22
_FILLED_XLSX_CELL = re.compile(rb"<(?:\w+:)?c [^>]*?\br=.([A-Z]{1,3})(\d{1,7})[^>]*(?<!/)>")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)((?: [^>]*)?)>")
_ODS_REPEATS = re.compile(rb"number-(?:rows|columns)-repeated=.(\d{1,12})")


def workbook_rows(source: Source, sheet: str | None) -> Iterator[tuple[int, list[Any]]]:
    """Of the named sheet, or of the only one with a table."""
    from python_calamine import CalamineError, CalamineWorkbook

    with source.open() as stream:
        content = io.BytesIO(stream.read())
        is_ods = zipfile.is_zipfile(content) and _check_size(source, zipfile.ZipFile(content))
    try:
        content.seek(0)
        book = CalamineWorkbook.from_filelike(content)
        if sheet and sheet not in book.sheet_names:
            raise _which_sheet(f"{source.name} has no sheet “{sheet}”", book.sheet_names)
        names = [sheet] if sheet else book.sheet_names
        sheets = [book.get_sheet_by_name(name, load_merged_cells=not is_ods) for name in names]
    except CalamineError as error:
        raise InputError(f"{source.name} cannot be read as a workbook: {error}") from error
    tables = [s for s in sheets if s.width > 1] or [s for s in sheets if s.width][:1]
    if len(tables) > 1:
        raise _which_sheet(f"{source.name} has several sheets", [table.name for table in tables])
    for table in tables:
        left = table.start[1] if table.start else 0
        # A cell merged downwards, as pandas writes a grouped table, holds for each of its rows.
        merged = [] if is_ods else table.merged_cell_ranges or []
        last_rows = {(top, column - left): bottom for (top, column), (bottom, _) in merged}
        held: dict[int, tuple[int, Any]] = {}
        for number, row in enumerate(table.iter_rows()):
            cells = [int(c) if isinstance(c, float) and _is_whole(c) else c for c in row]
            for column in range(len(cells) if merged else 0):
                if (number, column) in last_rows:
                    held[column] = last_rows[number, column], cells[column]
                elif column in held and number <= held[column][0]:
                    cells[column] = held[column][1]
            yield number + 1, cells


def _is_whole(number: float) -> bool:
    return number.is_integer() and abs(number) < 1e15


def _which_sheet(fault: str, names: list[str]) -> AmbiguousError:
    listed = " or ".join(f"“{name}”" for name in names)
    return AmbiguousError(f"{fault}. Choose the one to read (--sheet): {listed}.", "sheet", names)


def _check_size(source: Source, book: zipfile.ZipFile) -> bool:
    """The reader makes room for every cell up to the farthest, and would end the process trying.

    Says whether the workbook is OpenDocument.
    """
    source.check_room(sum(entry.file_size for entry in book.infolist()))
    for name in book.namelist():
        if name == "content.xml" or "worksheets/" in name:
            height = width = 0
            with book.open(name) as xml:
                for row, column in (_ods_cells if name == "content.xml" else _xlsx_cells)(xml):
                    height, width = max(height, row), max(width, column)
            if height * width > MOST_CELLS:
                raise LimitError(
                    f"{source.name} has cells as far out as row {height:,} and column {width:,}. "
                    "Copy the table alone into a new workbook, or save it as CSV."
                )
    return "content.xml" in book.namelist()


def _xlsx_cells(xml: IO[bytes]) -> Iterator[tuple[int, int]]:
    """The farthest row and column that are filled, block by block."""
    for block in _blocks(xml):
        if found := _FILLED_XLSX_CELL.findall(block):
            letters = max({letters for letters, _ in found}, key=lambda name: (len(name), name))
            column = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
            yield max(int(row) for _, row in found), column


def _ods_cells(xml: IO[bytes]) -> Iterator[tuple[int, int]]:
    """The row and column of each filled cell. The file has no addresses, only runs of cells."""
    row = column = 0
    for block in _blocks(xml):
        for tag, attributes in _ODS_TAG.findall(block):
            run = int(repeats[1]) if (repeats := _ODS_REPEATS.search(attributes)) else 1
            if tag == b"table":
                row = 0
            elif tag == b"table-row":
                row, column = row + run, 0
            else:
                column += run
                if b"value" in attributes or b"formula" in attributes:
                    yield row, column


def _blocks(xml: IO[bytes]) -> Iterator[bytes]:
    """Cut between tags."""
    rest = b""
    while block := xml.read(_BLOCK):
        whole, end, rest = (rest[-_BLOCK:] + block).rpartition(b">")
        yield whole + end
