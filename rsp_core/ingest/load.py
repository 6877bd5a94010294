"""Open a corpus, ratings or a taxonomy, by name or from whatever holds them."""

import hashlib
import json
import statistics
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import TypeAlias

import pandas as pd

from rsp_core.corpora import catalog
from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.corpus_file import read_sealed
from rsp_core.corpora.taxonomy import TAXONOMY_COLUMNS, Taxonomy
from rsp_core.corpora.words import normalise
from rsp_core.errors import InputError, LimitError
from rsp_core.ingest.build import build_corpus
from rsp_core.ingest.kinds import kind_of
from rsp_core.ingest.rated import rated_items
from rsp_core.ingest.saved import genres_of, provenance_of, saved_table
from rsp_core.ingest.sources import Source, find_sources
from rsp_core.ingest.tables.cells import is_parquet, open_parquet
from rsp_core.ingest.tables.counting import add_table
from rsp_core.ingest.tables.hints import Hints
from rsp_core.ingest.tables.table import Table
from rsp_core.ingest.tally import Tally
from rsp_core.runtime.cache import cached_property

Given: TypeAlias = str | Path | Source | pd.DataFrame
MOST_RATINGS = 50_000


def load_corpus(
    given: Given | Table = "english",
    relation: str | None = None,
    *,
    hints: Hints | None = None,
    encoding: str | None = None,
) -> Corpus:
    """A bundled corpus by name, a file from `rsp build`, a table of pairs or counts, or a treebank.

    Args:
        given: A name, such as "english" or "english:stories", a path or a DataFrame.
            Raw text needs `build_corpus`.
        relation: Of a table's rows that name none. It also picks among columns such as `subject`
            and `object`. By default such a header decides, and without one it is dobj.
        hints: A table's columns, header and sheet, in answer to an `AmbiguousError`.
        encoding: Of a text file that is not UTF-8, UTF-16 or Windows-1252.

    Example:
        >>> pairs = pd.DataFrame({"verb": ["bark"], "subject": ["dog"], "hits": [3]})
        >>> load_corpus(pairs, hints=Hints({"value": "hits"})).to_frame().to_numpy().tolist()
        [['nsubj', 'bark', 'dog', 3]]
    """
    if isinstance(given, str) and catalog.is_bundled(given):
        return catalog.bundled_corpus(given)
    if isinstance(given, str | Path) and not Path(given).exists():
        raise InputError(
            f"There is no file {given}, and the bundled corpora are"
            f" {' and '.join(catalog.BUNDLED)}."
        )
    kind = None if hints in (None, Hints()) else "table"
    is_file = (
        isinstance(given, str | Path) and Path(given).suffix == ".parquet" and Path(given).is_file()
    )
    if is_file and not kind and (sealed := read_sealed(Path(str(given)))):
        return sealed
    sources = [] if isinstance(given, Table | pd.DataFrame) else find_sources([given], encoding)
    if len(sources) == 1 and (record := provenance_of(sources[0])):
        # Its pairs need no merging.
        tally = Tally(name=sources[0].path.stem, record=record, genres=genres_of(sources[0]))
        add_table(tally, saved_table(sources[0]))
        return build_corpus(tally)
    for source in sources:
        if not kind and kind_of(source) == "text":  # parsing takes long, and should be asked for
            raise InputError(
                f"{source.name} looks like raw text, not a table of pairs. Build a corpus from it "
                "first: on the Your data page, with rsp build, or with build_corpus."
            )
    return build_corpus(
        given, kind=kind, relation=relation, hints=hints, encoding=encoding, processes=1
    )


@dataclass(frozen=True, eq=False)
class Ratings:
    """`items` has `relation`, `predicate`, `argument`, `rating`. A pair may stand twice."""

    items: pd.DataFrame
    title: str
    note: str = ""  # whom to credit, or how the file was read
    are_lemmas: bool = False  # if so, a word that the corpus has is never a form of another

    def __repr__(self) -> str:
        return f"<Ratings {self.title}: {len(self.items):,} items>"

    @cached_property
    def digest(self) -> str:
        content = f"{self.are_lemmas}{self.items.to_csv(index=False)}"
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    def only(self, relations: list[str]) -> "Ratings":
        items = self.items[self.items["relation"].isin(relations)].reset_index(drop=True)
        if items.empty:
            raise InputError(f"{self.title} has no ratings of {' or '.join(relations)}.")
        return replace(self, items=items)


def load_ratings(
    given: Given | Table,
    relation: str | None = None,
    *,
    hints: Hints | None = None,
    encoding: str | None = None,
) -> Ratings:
    """A set of the catalogue by name, `"practice"`, or any table of rated pairs.

    A table with a row for each participant is averaged, and the `note` says so.

    Args:
        given: A name, a path or a DataFrame.
        relation, hints, encoding: How to read a table, as in `load_corpus`.

    Example:
        >>> rows = {"participant": [1, 2], "verb": "eat", "noun": "bread", "rating": [7, 6]}
        >>> load_ratings(pd.DataFrame(rows)).items.to_numpy().tolist()
        [['dobj', 'eat', 'bread', 6.5]]
    """
    if isinstance(given, str) and given == catalog.PRACTICE:
        practice = load_ratings(catalog.data_file("practice-ratings.csv"))
        note = "Labelled by a language model, to try the page with. Do not report results on it."
        return Ratings(practice.items, catalog.PRACTICE_TITLE, note, are_lemmas=True)
    if isinstance(given, str) and given in catalog.rating_sets():
        entry = catalog.rating_sets()[given]
        table = Table.of(entry.fetch(), "rating", entry.relations[0], Hints(entry.columns))
        items = _pap(table) if given == "pap" else table.pairs(table.whole())
        items = items.dropna(subset="rating")
        note = f"Human ratings by {entry.cite}."
        items = items.drop(columns="names", errors="ignore")
        return Ratings(items, entry.title, note, given != "pap").only(entry.relations)

    table = (
        given if isinstance(given, Table) else Table.of(given, "rating", relation, hints, encoding)
    )
    items, notes = rated_items(table)
    if len(items) > MOST_RATINGS:
        raise LimitError(f"{table.name} has {len(items):,} items; the limit is {MOST_RATINGS:,}.")
    return Ratings(items.reset_index(drop=True), PurePath(table.name).name, ". ".join(notes) + ".")


def _pap(table: Table) -> pd.DataFrame:
    """Its events stand in one cell, and so do all raters' ratings."""
    rows = table.whole()
    words = rows["event"].str.split(expand=True).set_axis(["subject", "verb", "object"], axis=1)
    events = Table.of(
        words.assign(rating=rows["rating"].map(json.loads).map(statistics.mean)), "rating"
    )
    return events.pairs(events.whole())


def load_taxonomy(given: Given) -> Taxonomy:
    """Classes of nouns for the WordNet models, to give to `Corpus.with_taxonomy`.

    Args:
        given: A path or a DataFrame with the columns `concept`, `parents` and `words`. Several
            parents or words are joined by "|".

    Example:
        >>> rows = {"concept": ["fruit"], "parents": ["food"], "words": ["apple|pear"]}
        >>> sorted(load_taxonomy(pd.DataFrame(rows)).senses)
        ['apple', 'pear']
    """
    if not isinstance(given, pd.DataFrame):
        source = find_sources([given])[0]
        if is_parquet(source):
            given = open_parquet(source).read().to_pandas()
        else:
            rows = [list(map(str, cells)) for _, cells in Table(source, "count").rows()]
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
