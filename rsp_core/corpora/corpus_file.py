"""The corpus on disk: one Parquet table, with its version and provenance in the metadata."""

import json
import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from rsp_core.corpora.corpus import COLUMNS, Corpus
from rsp_core.corpora.counts import Counts
from rsp_core.errors import InputError
from rsp_core.numeric.arrays import cell_rows
from rsp_core.runtime.cache import Lazy
from rsp_core.runtime.checksum import is_sealed, seal, write_blank

FORMAT_VERSION = 2
_KEY = b"rsp-explorer"
_GENRE = "genre:"  # and its name: the column of its counts


def write_corpus(corpus: Corpus, target: str | Path | IO[bytes]) -> None:
    """Save a corpus as Parquet, for `load_corpus` and `--corpus`.

    Args:
        corpus: Its counts, genres, example sentences and record are kept.
        target: A path, or a file open for bytes.

    >>> import io, pandas as pd, rsp_core
    >>> file = io.BytesIO()
    >>> write_corpus(rsp_core.load_corpus(pd.DataFrame({"verb": ["eat"], "noun": ["pie"]})), file)
    >>> pd.read_parquet(file).values.tolist()
    [['dobj', 'eat', 'pie', 1]]
    """
    genres = {name: corpus.genre(name) for name in corpus.genres}
    details = {
        "format_version": FORMAT_VERSION,
        **_outline(corpus),
        "genres": {name: _outline(genre) for name, genre in genres.items()},
    }
    tables = [_table(corpus, relation, genres) for relation in corpus.relations]
    schema = tables[0].schema.with_metadata({_KEY: json.dumps(details)})
    options = {"compression": "zstd", "compression_level": 12, "write_page_checksum": True}
    stream = pa.BufferOutputStream()
    with pq.ParquetWriter(stream, schema, **options) as writer:
        for table in tables:  # a relation of its own can be read without the others
            writer.write_table(table, row_group_size=len(table))
        write_blank(writer)
    content = seal(stream.getvalue().to_pybytes())
    if isinstance(target, str | os.PathLike):
        Path(target).write_bytes(content)
    else:
        target.write(content)


def check_intact(content: bytes, name: str) -> bool:
    """Whether it has our checksum. Format 1 has none."""
    if (is_intact := is_sealed(content)) is False:
        raise InputError(f"{name} is damaged: its checksum does not match. Copy or build it again.")
    return bool(is_intact)


def _outline(corpus: Corpus) -> dict[str, Any]:
    return {"provenance": dict(corpus.provenance), "relations": corpus.relations}


def _table(corpus: Corpus, relation: str, genres: Mapping[str, Corpus]) -> pa.Table:
    counts = corpus[relation]
    rows, columns = cell_rows(counts.matrix), counts.matrix.indices
    verbs, nouns = (
        pa.array(side.words, pa.string()) for side in (counts.predicates, counts.arguments)
    )
    table = {
        "relation": pa.repeat(relation, len(rows)),
        "predicate": verbs.take(rows),
        "argument": nouns.take(columns),
        "count": counts.matrix.data.astype(np.int64),
    }
    for name, genre in genres.items():
        own = counts.aligned(genre[relation]) if relation in genre else np.zeros(len(rows))
        table[_GENRE + name] = own.astype(np.int64)
    if corpus.examples:
        pairs = zip(counts.predicates.words[rows], counts.arguments.words[columns], strict=True)
        sentences = [corpus.examples.get((relation, *pair), []) for pair in pairs]
        table["examples"] = pa.array(sentences, pa.list_(pa.string()))
    return pa.table(table)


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
        return _checked(details["provenance"])
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError("The record in this corpus file's metadata is damaged.") from error


def _checked(provenance: Mapping[str, Any]) -> dict[str, Any]:
    return {k: _FACTS.get(k, str)(fact) for k, fact in provenance.items() if fact is not None}


def _tallies(numbers: dict[str, int]) -> dict[str, int]:
    return {what: int(number) for what, number in numbers.items()}


def _lines(entries: list[str]) -> list[str]:
    return [str(entry) for entry in entries]


_FACTS: dict[str, Callable[[Any], Any]] = {
    "read": _tallies,
    "skipped": _tallies,
    "dependencies": _tallies,
    **dict.fromkeys(["notes", "inputs", "digests", "doubled"], _lines),
    "min_predicate": int,
    "min_argument": int,
}


def read_bundled(path: Path, name: str) -> Corpus:
    content = path.read_bytes()
    check_intact(content, path.name)
    return replace(_lazily(content, True), name=name, is_bundled=True)


def read_sealed(path: Path) -> Corpus | None:
    """The quick way in, for a file that is just as we wrote it and has no example sentences."""
    content = path.read_bytes()
    if not check_intact(content, path.name) or _KEY not in (
        pq.read_schema(pa.BufferReader(content)).metadata or {}
    ):
        return None
    file = pq.ParquetFile(pa.BufferReader(content))
    stored_provenance(file)  # refuses a later format
    return (
        None if "examples" in file.schema_arrow.names else replace(_lazily(content), name=path.stem)
    )


def _lazily(content: bytes, is_public: bool = False) -> Corpus:
    """Each relation is read when it is needed."""
    return _part(content, _details(content), "count", is_public).with_genres(stored_genres(content))


def stored_genres(content: bytes) -> dict[str, Lazy[Corpus]]:
    """Of a file that we wrote. Format 1 has none."""
    try:
        outlines = _details(content).get("genres", {}).items()
        return {name: Lazy.of(_part(content, own, _GENRE + name)) for name, own in outlines}
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError("The record of this corpus file's genres is damaged.") from error


def _details(content: bytes) -> dict[str, Any]:
    return json.loads(pq.read_schema(pa.BufferReader(content)).metadata[_KEY])


def _part(
    content: bytes, outline: Mapping[str, Any], column: str, is_public: bool = False
) -> Corpus:
    relations = {
        name: Lazy(_read_counts, content, name, column, is_public) for name in outline["relations"]
    }
    return Corpus(relations, provenance=_checked(outline["provenance"]))


def _read_counts(content: bytes, relation: str, column: str, is_public: bool) -> Counts:
    try:
        file = pq.ParquetFile(
            pa.BufferReader(content), read_dictionary=COLUMNS[:3], page_checksum_verification=True
        )
        ranges = (
            file.metadata.row_group(n).column(0).statistics for n in range(file.num_row_groups)
        )
        groups = [n for n, own in enumerate(ranges) if not own or own.min <= relation <= own.max]
        pairs = file.read_row_groups(groups, [*COLUMNS[:3], column]).to_pandas()
        counts = Corpus.from_pairs(pairs.set_axis(COLUMNS, axis=1))[relation]
        return replace(counts, is_public=is_public)
    except (pa.ArrowException, OSError, ValueError, TypeError) as error:
        raise InputError(f"The corpus file is damaged in “{column}” of {relation}.") from error
