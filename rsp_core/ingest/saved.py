"""A corpus that we saved, as an input beside others: its counts must not go in twice unnoticed."""

import hashlib
from collections.abc import Sequence
from typing import Any

import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.corpus_file import stored_genres, stored_provenance
from rsp_core.ingest.sources import Source
from rsp_core.ingest.tables.cells import is_parquet, open_parquet
from rsp_core.ingest.tables.hints import Hints
from rsp_core.ingest.tables.table import Table
from rsp_core.runtime.cache import Lazy

_MOST_RECORDED = 200  # inputs


def provenance_of(source: Source | pd.DataFrame) -> dict[str, Any]:
    """The record in a corpus file that we wrote; empty for any other input."""
    if isinstance(source, Source) and source.size and is_parquet(source):
        return stored_provenance(open_parquet(source))
    return {}


def genres_of(source: Source | pd.DataFrame) -> dict[str, Lazy[Corpus]]:
    """Those of a corpus file that we wrote; none for any other input."""
    if isinstance(source, Source) and provenance_of(source):
        return stored_genres(source.start(source.size))
    return {}


def saved_table(source: Source) -> Table:
    """Its columns are certain, so hints that are meant for other tables do not apply."""
    columns = {name: name for name in ("relation", "predicate", "argument", "count")}
    return Table(source, "count", None, Hints(columns))


def summands(sources: Sequence[Source | pd.DataFrame]) -> dict[str, list[str]]:
    """For the record: the `inputs`, the `digests` of all that is in them, and what is `doubled`."""
    names, doubled = [], []
    holders: dict[str, str] = {}
    for source in sources[:_MOST_RECORDED]:
        if isinstance(source, pd.DataFrame):
            names.append("a table")
            continue
        record, name = provenance_of(source), source.path.name
        names.append(f"{name} (a saved corpus)" if record else name)
        with source.open() as stream:
            own = hashlib.file_digest(stream, "sha256").hexdigest()[:16]  # type: ignore[arg-type]
        digests = [own, *record.get("digests", [])]
        if earlier := next((holders[digest] for digest in digests if digest in holders), None):
            doubled.append(f"{earlier} and {name} hold the same data")
        holders |= dict.fromkeys(digests, name)
    if len(sources) > _MOST_RECORDED:
        names.append(f"{len(sources) - _MOST_RECORDED:,} more")
    return {"inputs": names, "digests": list(holders), "doubled": doubled}
