"""Which format a table has, and the cells of a Parquet or JSON file."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from rsp_core.corpora.corpus_file import check_intact
from rsp_core.errors import InputError, LimitError
from rsp_core.ingest.sources import Source

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
TABLES = (".csv", ".tsv", ".tab", ".jsonl", ".ndjson", ".parquet", *WORKBOOKS)
_MOST_KEYS = 1_000


def is_parquet(source: Source) -> bool:
    return source.suffix == ".parquet" or source.start(4) == b"PAR1"


def is_workbook(source: Source) -> bool:
    return source.suffix in WORKBOOKS or source.start(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def open_parquet(source: Source) -> pq.ParquetFile:
    is_on_disk = isinstance(source.content, Path) and source.content.name == source.path.name
    try:
        content = source.content if is_on_disk else pa.BufferReader(source.start(source.size))
        file = pq.ParquetFile(content, page_checksum_verification=True)
    except (pa.ArrowException, OSError, ValueError) as error:
        raise InputError(f"{source.name} cannot be read as Parquet: {error}") from error
    source.check_room(8 * file.metadata.num_rows * file.metadata.num_columns)
    return file


def parquet_frames(source: Source, rows: int) -> Iterator[pd.DataFrame]:
    """In Arrow's types, in which whole numbers stay whole beside an empty cell."""
    try:
        file = open_parquet(source)
        if b"checksum" in (file.metadata.metadata or {}):
            check_intact(source.start(source.size), source.name)
        for batch in file.iter_batches(rows):
            batch.validate(full=True)
            yield batch.to_pandas(ignore_metadata=True, types_mapper=_arrow_type)
    except (pa.ArrowException, OSError, ValueError) as error:
        raise InputError(f"{source.name} is damaged: {error}") from error


def _arrow_type(kind: pa.DataType) -> pd.ArrowDtype | None:
    return None if pa.types.is_dictionary(kind) else pd.ArrowDtype(kind)


def is_json(source: Source) -> bool:
    start = "".join(source.first_lines(3))
    return source.suffix == ".jsonl" or re.match(r'\s*(\[\s*)?\{\s*"', start) is not None


def json_rows(source: Source) -> Iterator[tuple[int, list[Any]]]:
    """Of objects on a line each, or in one list. Row 0 has the keys of them all."""
    keys = list(dict.fromkeys(key for _, record in _records(source) for key in record))
    if len(keys) > _MOST_KEYS:
        raise LimitError(f"{source.name} has {len(keys):,} keys; the limit is {_MOST_KEYS:,}.")
    yield 0, keys
    for number, record in _records(source):
        yield number, ["" if record.get(key) is None else record[key] for key in keys]


def _records(source: Source) -> Iterator[tuple[int, dict[str, Any]]]:
    is_list, number = "".join(source.first_lines(1)).lstrip().startswith("["), 1
    with source.text() as text:
        try:
            for number, entry in enumerate(json.load(text) if is_list else text, 1):
                record: Any = entry if is_list else json.loads(entry.strip() or "{}")
                str.encode("".join(map(str, [*record, *record.values()])))  # no half a character
                if record:
                    yield number, record
        except (ValueError, TypeError, AttributeError, RecursionError) as error:
            row = getattr(error, "lineno", number) if is_list else number
            raise InputError(f"{source.name}, row {row}: this is no valid JSON object.") from error
