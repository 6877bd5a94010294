"""Open a corpus, ratings or a taxonomy, by name or from whatever holds them."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePath
from typing import TypeAlias

import pandas as pd

from rsp_core.corpora import catalog
from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.corpus_file import stored_provenance
from rsp_core.corpora.taxonomy import TAXONOMY_COLUMNS, Taxonomy
from rsp_core.corpora.words import normalise
from rsp_core.errors import InputError, LimitError
from rsp_core.ingest.prune import Pruning, make_corpus
from rsp_core.ingest.sources import Source, find_sources
from rsp_core.ingest.tables.cells import is_parquet, open_parquet, read_rows
from rsp_core.ingest.tables.counting import add_table
from rsp_core.ingest.tables.layout import Hints
from rsp_core.ingest.tables.table import Table
from rsp_core.ingest.tally import Tally

Given: TypeAlias = str | Path | Source | pd.DataFrame
MOST_RATINGS = 50_000


def load_corpus(given: Given | Table = "english", relation: str | None = None) -> Corpus:
    """A bundled corpus by name, a file from `rsp build`, or any table of pairs or counts.

    `relation` is that of a table without a relation column.
    """
    if isinstance(given, str) and given in catalog.BUNDLED:
        return catalog.bundled_corpus(given)
    if isinstance(given, str | Path) and not Path(given).exists():
        raise InputError(
            f"There is no file {given}, and the bundled corpora are"
            f" {' and '.join(catalog.BUNDLED)}."
        )
    table = given if isinstance(given, Table) else Table.of(given, "count", relation)
    tally = Tally()
    add_table(tally, table)
    name = PurePath(table.name).stem if isinstance(table.source, Source) else "corpus"
    return make_corpus(tally, Pruning(), name, **provenance_of(table.source))


def provenance_of(source: Source | pd.DataFrame) -> dict[str, object]:
    """The record in a file that we wrote."""
    if isinstance(source, Source) and is_parquet(source):
        return stored_provenance(open_parquet(source))
    return {}


@dataclass(frozen=True, eq=False)
class Ratings:
    """`items` has `relation`, `predicate`, `argument`, `rating`. Repeated pairs stay separate."""

    items: pd.DataFrame
    title: str
    note: str = ""  # whom to credit, or how the file was read

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.items.to_csv(index=False).encode()).hexdigest()[:16]

    def only(self, relations: list[str]) -> "Ratings":
        items = self.items[self.items["relation"].isin(relations)].reset_index(drop=True)
        if items.empty:
            raise InputError(f"{self.title} has no ratings of {' or '.join(relations)}.")
        return replace(self, items=items)


def load_ratings(given: Given | Table, relation: str | None = None) -> Ratings:
    """A set of the catalogue by name, `"practice"`, or any table of rated pairs."""
    if isinstance(given, str) and given == catalog.PRACTICE:
        practice = load_ratings(catalog.data_file("practice-ratings.csv"))
        note = "Labelled by a language model, to try the page with. Do not report results on it."
        return Ratings(practice.items, catalog.PRACTICE_TITLE, note)
    if isinstance(given, str) and given in catalog.rating_sets():
        entry = catalog.rating_sets()[given]
        hints = Hints({"predicate": "2", "argument": "1"} if entry.noun_first else {})
        items = load_ratings(Table.of(entry.fetch(), "rating", entry.relations[0], hints)).items
        return Ratings(items, entry.title, f"Human ratings by {entry.cite}.").only(entry.relations)

    table = given if isinstance(given, Table) else Table.of(given, "rating", relation)
    rows = table.whole()
    if len(rows) > MOST_RATINGS:
        raise LimitError(f"{table.name} has more than {MOST_RATINGS:,} ratings. Split it.")
    items = table.pairs(rows).dropna().reset_index(drop=True)
    if items.empty:
        raise InputError(f"{table.name} has no row with two words and a rating.")
    left_out = len(rows) - len(items)
    gaps = f". Rows left out for lack of a word or a rating: {left_out}" if left_out else ""
    return Ratings(items, PurePath(table.name).name, table.describe() + gaps)


def load_taxonomy(given: Given) -> Taxonomy:
    """A table with the columns `concept`, `parents` and `words`; lists are joined by "|"."""
    if not isinstance(given, pd.DataFrame):
        source = find_sources([given])[0]
        if is_parquet(source):
            given = open_parquet(source).read().to_pandas()
        else:
            rows = [cells for _, cells in read_rows(source)]
            start = next((i for i, row in enumerate(rows) if "concept" in map(normalise, row)), 0)
            header, *body = rows[start:] or [[]]
            given = pd.DataFrame(
                [(row + [""] * len(header))[: len(header)] for row in body], columns=header
            )
    table = given.rename(columns=normalise)
    if any(list(table.columns).count(column) != 1 for column in TAXONOMY_COLUMNS) or table.empty:
        raise InputError(f"A taxonomy needs rows under the columns {', '.join(TAXONOMY_COLUMNS)}.")
    return Taxonomy.from_table(table[TAXONOMY_COLUMNS].astype("str").fillna(""))


def open_corpus(name_or_file: str, relation: str | None, taxonomy: Path | None) -> Corpus:
    """As `load_corpus`, with the user's own taxonomy if there is one."""
    corpus = load_corpus(name_or_file, relation)
    return corpus.with_taxonomy(load_taxonomy(taxonomy)) if taxonomy else corpus
