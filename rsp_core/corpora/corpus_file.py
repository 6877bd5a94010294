"""The corpus on disk: one Parquet table, with its version and provenance in the metadata."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from rsp_core.corpora.corpus import COLUMNS, Corpus
from rsp_core.errors import InputError

FORMAT_VERSION = 1
_KEY = b"rsp-explorer"


def write_corpus(corpus: Corpus, target: str | Path | IO[bytes]) -> None:
    """Save a corpus as Parquet, for `load_corpus` and `--corpus`.

    Args:
        corpus: Its counts, example sentences and record are kept.
        target: A path, or a file open for bytes.

    >>> import io, pandas as pd, rsp_core
    >>> file = io.BytesIO()
    >>> write_corpus(rsp_core.load_corpus(pd.DataFrame({"verb": ["eat"], "noun": ["pie"]})), file)
    >>> pd.read_parquet(file).values.tolist()
    [['dobj', 'eat', 'pie', 1]]
    """
    pairs = corpus.to_frame()
    table = pa.Table.from_pandas(pairs, preserve_index=False)
    if corpus.examples:
        keys = zip(pairs["relation"], pairs["predicate"], pairs["argument"], strict=True)
        sentences = pa.array([corpus.examples.get(key, []) for key in keys], pa.list_(pa.string()))
        table = table.append_column("examples", sentences)
    details = {"format_version": FORMAT_VERSION, "provenance": dict(corpus.provenance)}
    table = table.replace_schema_metadata({_KEY: json.dumps(details)})
    pq.write_table(table, target, compression="zstd", compression_level=12)


def stored_provenance(file: pq.ParquetFile) -> dict[str, Any]:
    """The record in a file that we wrote; empty for any other Parquet table."""
    metadata = file.schema_arrow.metadata or {}
    if _KEY not in metadata:
        return {}
    try:
        details = json.loads(metadata[_KEY])
        if (version := details["format_version"]) > FORMAT_VERSION:
            raise InputError(
                f"This corpus has format version {version}, from a newer RSP Explorer; this one "
                f"reads up to {FORMAT_VERSION}. Upgrade to open it."
            )
        return {
            name: _FACTS.get(name, str)(fact)
            for name, fact in details["provenance"].items()
            if fact is not None
        }
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError("The record in this corpus file's metadata is damaged.") from error


def _tallies(numbers: dict[str, int]) -> dict[str, int]:
    return {what: int(number) for what, number in numbers.items()}


_FACTS: dict[str, Callable[[Any], Any]] = {
    "read": _tallies,
    "skipped": _tallies,
    "dependencies": _tallies,
    "notes": lambda notes: [str(note) for note in notes],
    "min_predicate": int,
    "min_argument": int,
}


def read_bundled(path: Path, name: str) -> Corpus:
    """The quick way in for our own files, which need none of the table reader's checks."""
    file = pq.ParquetFile(path, read_dictionary=COLUMNS[:3])
    pairs = file.read().to_pandas()
    return Corpus.from_pairs(pairs, name=name, provenance=stored_provenance(file), is_bundled=True)
