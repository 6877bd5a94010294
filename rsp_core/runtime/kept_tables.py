"""Tables that a build keeps so that it need not make them again. A damaged one counts as absent."""

from contextlib import suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from rsp_core.runtime.checksum import is_sealed, seal, write_blank
from rsp_core.runtime.folders import atomically


def keep_table(table: pa.Table, path: Path) -> None:
    content = pa.BufferOutputStream()
    with pq.ParquetWriter(content, table.schema, compression="zstd") as writer:
        writer.write_table(table)
        write_blank(writer)
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomically(path) as partial:
        partial.write_bytes(seal(content.getvalue().to_pybytes()))


def kept_table(path: Path) -> pa.Table | None:
    with suppress(OSError):
        content = path.read_bytes()
        return pq.read_table(pa.BufferReader(content)) if is_sealed(content) else None
    return None
