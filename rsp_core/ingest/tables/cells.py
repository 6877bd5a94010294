"""The cells of a delimited text file, a workbook or a Parquet file, as rows of text."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import pyarrow as pa
import pyarrow.parquet as pq

from rsp_core.errors import InputError, LimitError
from rsp_core.ingest.sources import Source

Row = tuple[int, list[str]]  # its number as the user's editor shows it, and its cells

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
TABLES = (".csv", ".tsv", ".tab", ".parquet", *WORKBOOKS)
_DELIMITERS = "\t;,|"
_MOST_CELLS = 3_000_000  # up to the nearest column that an address of that length can name
_CELL_ADDRESS = re.compile(rb" r=.([A-Z]{1,3})(\d{1,7})")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*')


def is_parquet(source: Source) -> bool:
    return source.suffix == ".parquet" or source.start(4) == b"PAR1"


def is_workbook(source: Source) -> bool:
    return source.suffix in WORKBOOKS or source.start(4) == b"PK\x03\x04"


def read_rows(source: Source, sheet: str | None = None) -> Iterator[Row]:
    """The rows that are not empty."""
    if is_parquet(source):
        rows = _parquet_rows(source)
    else:
        rows = _workbook_rows(source, sheet) if is_workbook(source) else _delimited_rows(source)
    return (row for row in rows if "".join(row[1]).strip())


def first_lines(source: Source, most: int = 200) -> list[str]:
    with source.text() as text:
        lines = text.read(100_000).split("\n")
    if "\0" in lines[0]:
        raise InputError(f"{source.name} is not a text file, a workbook or a Parquet file.")
    return list(islice(filter(str.strip, lines), most))


def find_delimiter(lines: list[str]) -> str:
    """The one that cuts most lines into the same number of cells; a space where none does."""
    if lines and (hint := _EXCEL_HINT.fullmatch(lines[0])):
        return hint[1]

    def agreement(delimiter: str) -> int:
        widths = Counter(len(next(csv.reader([line], delimiter=delimiter))) for line in lines)
        return max((times for width, times in widths.items() if width > 1), default=0)

    best = max(_DELIMITERS, key=agreement)
    return best if 2 * agreement(best) >= agreement(" ") and agreement(best) else " "


def _delimited_rows(source: Source) -> Iterator[Row]:
    delimiter = find_delimiter(first_lines(source))
    with source.text() as text:
        if delimiter == " ":
            yield from enumerate((line.split() for line in text), 1)
            return
        if delimiter == "\t":
            yield from enumerate(map(_tab_cells, text), 1)
            return
        reader = csv.reader(text, delimiter=delimiter, skipinitialspace=True)
        number = 1
        try:
            for cells in reader:
                yield number, cells
                number = reader.line_num + 1
        except csv.Error as error:
            raise InputError(
                f"{source.name}, row {number}: {error}. Is a quotation mark left open?"
            ) from error


def _tab_cells(line: str) -> list[str]:
    """Line by line, since a lone quotation mark is a word in many files of counts."""
    cells = line.rstrip("\n").split("\t")
    if '"' not in line:
        return cells
    return [c[1:-1].replace('""', '"') if len(c) > 1 and c[0] == c[-1] == '"' else c for c in cells]


def _workbook_rows(source: Source, sheet: str | None) -> Iterator[Row]:
    from python_calamine import CalamineError, CalamineWorkbook

    with source.open() as stream:
        content = io.BytesIO(stream.read())
        if zipfile.is_zipfile(content):
            _check_size(source, zipfile.ZipFile(content))
    try:
        content.seek(0)
        workbook = CalamineWorkbook.from_filelike(content)
        names = [sheet] if sheet else workbook.sheet_names
        sheets = {name: workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names}
    except CalamineError as error:
        raise InputError(f"{source.name} cannot be read as a workbook: {error}") from error
    tables = {name: cells for name, cells in sheets.items() if cells.width > 1}
    if len(tables) > 1:
        raise InputError(
            f"{source.name} has several sheets with tables ({', '.join(tables)}). "
            "Name the one to read (--sheet)."
        )
    for cells in tables.values():
        for number, row in enumerate(cells.iter_rows(), 1):
            yield number, [_as_text(cell) for cell in row]


def _check_size(source: Source, workbook: zipfile.ZipFile) -> None:
    """The reader makes room for every cell up to the farthest, and would end the process trying."""
    source.check_room(sum(entry.file_size for entry in workbook.infolist()))
    for name in workbook.namelist():
        width = height = 0
        with workbook.open(name) as sheet:
            overlap = b""
            while "worksheets/" in name and (block := sheet.read(1 << 22)):
                for letters, number in _CELL_ADDRESS.findall(overlap + block):
                    width, height = max(width, len(letters)), max(height, int(number))
                overlap = block[-32:]
        if 26 ** (width - 1) * height > _MOST_CELLS:
            raise LimitError(
                f"{source.name} has cells as far out as row {height:,} and beyond column "
                f"{'Z' * (width - 1)}. Copy the table alone into a new workbook."
            )


def open_parquet(source: Source) -> pq.ParquetFile:
    try:
        if source.suffix == ".parquet" and source.name.endswith(".parquet") and not source.member:
            content = source.content
            file = pq.ParquetFile(
                pa.BufferReader(content) if isinstance(content, bytes) else content
            )
        else:
            file = pq.ParquetFile(pa.BufferReader(source.start(source.size)))
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{source.name} cannot be read as Parquet: {error}") from error
    source.check_room(8 * file.metadata.num_rows * file.metadata.num_columns)
    return file


def _parquet_rows(source: Source) -> Iterator[Row]:
    file = open_parquet(source)
    yield 0, file.schema_arrow.names
    for batch in file.iter_batches(200):
        for number, row in enumerate(zip(*batch.to_pydict().values(), strict=True), 1):
            yield number, [_as_text(cell) for cell in row]
        return  # enough to see the layout; the whole is read by column


def _as_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell)
