"""The cells of a delimited text file, a workbook or a Parquet file, row by row."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.corpus_file import check_intact, stored_genres, stored_provenance
from rsp_core.errors import InputError
from rsp_core.ingest.sources import Source
from rsp_core.ingest.tables.delimited import delimited_rows
from rsp_core.ingest.tables.workbooks import workbook_rows
from rsp_core.runtime.cache import Lazy

Row = tuple[int, list[Any]]  # its number as the user's editor shows it, and its cells

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
TABLES = (".csv", ".tsv", ".tab", ".parquet", *WORKBOOKS)


def is_parquet(source: Source) -> bool:
    return source.suffix == ".parquet" or source.start(4) == b"PAR1"


def is_workbook(source: Source) -> bool:
    return source.suffix in WORKBOOKS or source.start(4) == b"PK\x03\x04"


def read_rows(source: Source, sheet: str | None = None) -> Iterator[Row]:
    """The rows of a workbook or a text file that are not empty."""
    if not source.size:
        return iter(())
    if is_workbook(source):
        return (row for row in workbook_rows(source, sheet) if "".join(map(str, row[1])).strip())
    return (row for row in delimited_rows(source) if "".join(row[1]).strip())


def open_parquet(source: Source) -> pq.ParquetFile:
    if not source.size:
        raise InputError(f"{source.name} is empty.")
    try:
        if source.suffix == ".parquet" and source.name.endswith(".parquet") and not source.member:
            content = source.content
            file = pq.ParquetFile(
                pa.BufferReader(content) if isinstance(content, bytes) else content,
                page_checksum_verification=True,
            )
        else:
            file = pq.ParquetFile(pa.BufferReader(source.start(source.size)))
    except (pa.ArrowException, OSError, ValueError) as error:
        raise InputError(f"{source.name} cannot be read as Parquet: {error}") from error
    source.check_room(8 * file.metadata.num_rows * file.metadata.num_columns)
    return file


def provenance_of(source: Source | pd.DataFrame) -> dict[str, Any]:
    """The record in a corpus file that we wrote; empty for any other table."""
    if isinstance(source, Source) and is_parquet(source):
        return stored_provenance(open_parquet(source))
    return {}


def genres_of(source: Source | pd.DataFrame) -> dict[str, Lazy[Corpus]]:
    """Those of a corpus file that we wrote; none for any other table."""
    if not isinstance(source, Source) or not provenance_of(source):
        return {}
    with source.open() as file:
        return stored_genres(file.read())


def parquet_frames(source: Source, rows: int) -> Iterator[pd.DataFrame]:
    """In Arrow's types, in which whole numbers stay whole beside an empty cell."""
    try:
        file = open_parquet(source)
        if b"checksum" in (file.metadata.metadata or {}):
            with source.open() as stream:
                check_intact(stream.read(), source.name)
        for batch in file.iter_batches(rows):
            batch.validate(full=True)
            yield batch.to_pandas(ignore_metadata=True, types_mapper=_arrow_type)
    except (pa.ArrowException, OSError, ValueError) as error:
        raise InputError(f"{source.name} is damaged: {error}") from error


def _arrow_type(kind: pa.DataType) -> pd.ArrowDtype | None:
    return None if pa.types.is_dictionary(kind) else pd.ArrowDtype(kind)
