"""The rows of a sheet in an Excel or OpenDocument workbook. Numbers and dates keep their types."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any
from xml.parsers import expat

from rsp_core.errors import AmbiguousError, InputError, LimitError
from rsp_core.ingest.sources import Source
from rsp_core.ingest.tables.headers import MOST_TITLES, is_known_header
from rsp_core.phrases import quoted

MOST_CELLS = 20_000_000  # in the rectangle from A1 to the farthest cell that is filled
_REPEATED_ROWS = "table:number-rows-repeated"


@dataclass(frozen=True)
class Sheet:
    file: str
    cells: Any  # calamine's sheet
    is_ods: bool

    def rows(self) -> Iterator[tuple[int, list[Any]]]:
        """A cell merged downwards, as pandas writes a grouped table, holds for each of its rows."""
        left = self.cells.start[1] if self.cells.start else 0
        merged = [] if self.is_ods else self.cells.merged_cell_ranges or []
        last_rows = {(top, column - left): bottom for (top, column), (bottom, _) in merged}
        held: dict[int, tuple[int, Any]] = {}
        at = -1
        try:
            for at, row in enumerate(self.cells.iter_rows()):
                cells = list(map(_plain, row))
                for column in range(len(cells) if merged else 0):
                    if (at, column) in last_rows:
                        held[column] = last_rows[at, column], cells[column]
                    elif column in held and at <= held[column][0]:
                        cells[column] = held[column][1]
                if "".join(map(str, cells)).strip():
                    yield at + 1, cells
        except (OverflowError, ValueError) as error:
            raise InputError(
                f"{self.file}, sheet “{self.cells.name}”, row {at + 2}: a cell is formatted as a "
                "date or a time, and its number is out of range for one. Format it as a number."
            ) from error

    def has_known_header(self) -> bool:
        top = [list(map(str, cells)) for _, cells in islice(self.rows(), MOST_TITLES)]
        return any(is_known_header(cells, cells is top[0]) for cells in top)


def open_sheet(source: Source, name: str | None) -> tuple[Sheet, list[str]]:
    """The named sheet, or the only one with a table; and the names of the others."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with source.open() as stream:
            content = io.BytesIO(stream.read())
            is_ods = zipfile.is_zipfile(content) and _check_size(source, zipfile.ZipFile(content))
        content.seek(0)
        book = CalamineWorkbook.from_filelike(content)
        names = [name] if name in book.sheet_names else book.sheet_names
        found = [book.get_sheet_by_name(each, load_merged_cells=not is_ods) for each in names]
    except (CalamineError, expat.ExpatError, ValueError) as error:
        raise InputError(f"{source.name} cannot be read as a workbook: {error}") from error
    sheets = [Sheet(source.name, cells, is_ods) for cells in found if cells.width]
    if not sheets:
        raise InputError(f"{source.name} is empty.")
    filled, is_missing = [sheet.cells.name for sheet in sheets], name and name not in names
    if len(sheets) > 1:  # a single column without a header that we know holds notes
        sheets = [sheet for sheet in sheets if sheet.cells.width > 1 or sheet.has_known_header()]
    if is_missing or len(sheets) != 1 or (len(filled) > 1 and not sheets[0].has_known_header()):
        fault = f"no sheet “{name}”" if is_missing else "several sheets"
        message = f"{source.name} has {fault}. Choose the one to read (--sheet): {quoted(filled)}."
        raise AmbiguousError(message, "sheet", filled)
    return sheets[0], [other for other in book.sheet_names if other != sheets[0].cells.name]


def _plain(cell: Any) -> Any:
    return int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15 else cell


def _check_size(source: Source, book: zipfile.ZipFile) -> bool:
    """Calamine would end the process making room for too many cells. True for OpenDocument."""
    source.check_room(sum(entry.file_size for entry in book.infolist()))
    for name in book.namelist():
        if name == "content.xml" or ("worksheets/" in name and name.endswith(".xml")):
            height, width = _extent(book.open(name))
            if height * width > MOST_CELLS:
                raise LimitError(
                    f"{source.name} has cells as far out as row {height:,} and column {width:,}; "
                    f"the limit is {MOST_CELLS:,} cells. Copy the table alone into a new workbook."
                )
    return "content.xml" in book.namelist()


def _extent(xml: IO[bytes]) -> tuple[int, int]:
    """The last row and column that are filled. Excel has addresses, OpenDocument runs of cells."""
    row = column = height = width = 0

    def start(tag: str, given: dict[str, str]) -> None:
        nonlocal row, column, height, width
        tag = tag.rpartition(":")[2]
        if tag == "c" and "r" in given:
            letters = given["r"].rstrip("0123456789")
            row = int(given["r"][len(letters) :])
            column = sum((ord(c) - 64) * 26**place for place, c in enumerate(letters[:-5:-1]))
        elif tag in ("c", "table-cell", "covered-table-cell"):
            column += int(given.get("table:number-columns-repeated", 1))
        elif tag in ("row", "table-row"):
            row, column = int(given.get("r", row + int(given.get(_REPEATED_ROWS, 1)))), 0
        elif tag == "table":
            row = 0
        if tag in ("v", "is", "f") or "office:value-type" in given or "table:formula" in given:
            height, width = max(height, row), max(width, column)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.ParseFile(xml)
    return height, width
