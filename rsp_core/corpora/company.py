"""The company that nouns keep: how often two stand in one sentence of a bundled corpus."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from rsp_core.corpora.catalog import data_file
from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.counts import Counts, Vocabulary
from rsp_core.numeric.arrays import Sparse


def company_file(corpus: Corpus) -> Path | None:
    """A genre has that of its whole corpus."""
    path = (
        data_file(f"{corpus.name.partition(':')[0]}-company.parquet") if corpus.is_bundled else None
    )
    return path if path and path.is_file() else None


def write_company(nouns: np.ndarray, upper: Sparse, path: Path) -> None:
    """A row for each noun, with the positions of the later nouns that it met, and how often."""
    table = pa.table(
        {
            "noun": pa.array(nouns, pa.string()),
            "others": pa.ListArray.from_arrays(upper.indptr, upper.indices.astype(np.int32)),
            "counts": pa.ListArray.from_arrays(upper.indptr, upper.data.astype(np.int32)),
        }
    )
    pq.write_table(
        table,
        path,
        compression="zstd",
        compression_level=19,
        use_dictionary=["counts.list.element"],
        column_encoding={"others.list.element": "DELTA_BINARY_PACKED"},
        write_page_checksum=True,
    )


def read_company(path: Path) -> Counts:
    """Nouns × nouns, symmetric."""
    table = pq.read_table(path, page_checksum_verification=True)
    others, counts = (table[name].combine_chunks() for name in ("others", "counts"))
    cells = (
        counts.values.to_numpy().astype(float),
        others.values.to_numpy(),
        others.offsets.to_numpy(),
    )
    upper, nouns = (
        Sparse(cells, shape=(len(table), len(table))),
        Vocabulary(table["noun"].to_numpy()),
    )
    return Counts(nouns, nouns, Sparse(upper + upper.T))
