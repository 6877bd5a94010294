"""A corpus: counts by relation, what they were made from, and a digest of the content."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from rsp_core.corpora.counts import Counts
from rsp_core.corpora.listing import Listing, is_offensive, usual_min_frequency
from rsp_core.corpora.taxonomy import Taxonomy
from rsp_core.corpora.words import describe_relation, normalise, normalise_relation
from rsp_core.errors import InputError, LimitError, SettingError
from rsp_core.numeric.arrays import Floats, Indices
from rsp_core.runtime.cache import Lazy, cached_property

COLUMNS = ["relation", "predicate", "argument", "count"]
MOST_PREDICATES, MOST_ARGUMENTS = 20_000, 500_000
_FIRST_RELATIONS = ("dobj", "nsubj", "amod")


@dataclass(frozen=True, eq=False)
class Corpus:
    """`corpus["dobj"]` gives one relation's `Counts`, which are assembled on first use.

    >>> import rsp_core
    >>> bool(rsp_core.load_corpus("english")["dobj"].count(["eat"], ["bread"])[0] > 100)
    True
    """

    _relations: Mapping[str, Lazy[Counts]]
    name: str = "corpus"
    provenance: Mapping[str, Any] = field(default_factory=dict)
    examples: Mapping[tuple[str, str, str], list[str]] = field(default_factory=dict)
    is_bundled: bool = False
    taxonomy: Taxonomy | None = None  # the user's own, in the place of WordNet
    listing: Listing = Listing()  # noqa: RUF009
    _genres: Mapping[str, Lazy[Corpus]] = field(default_factory=dict)
    genre_name: str = ""  # if it is one genre of a corpus
    _copied_bytes: int = 0  # of relations that `without` made

    @classmethod
    def from_pairs(cls, pairs: pd.DataFrame, **details: Any) -> Corpus:
        """From a table with the four `COLUMNS` and valid counts; `load_corpus` takes any table."""
        values = pairs["count"].to_numpy()
        names, relation_of = _coded(pairs["relation"], normalise_relation)
        predicates, rows = _coded(pairs["predicate"], normalise)
        arguments, columns = _coded(pairs["argument"], normalise)
        cells = predicates, arguments, rows, columns, values
        totals = dict(zip(names, np.bincount(relation_of, values, len(names)), strict=True))
        order = sorted(totals, key=lambda name: (_precedence(name), -totals[name], name))
        relations = {
            name: Lazy(_assemble, *cells, relation_of, list(names).index(name))
            for name in order
            if totals[name] > 0
        }
        if not relations:
            raise InputError("There is no pair with a count above 0, so there is no corpus.")
        corpus = cls(relations, **details)
        if len(predicates) > MOST_PREDICATES or len(arguments) > MOST_ARGUMENTS:
            for relation in relations:
                _check_size(relation, corpus[relation])
        return corpus

    def __repr__(self) -> str:
        more = ", …" * (len(self.relations) > 5)
        return f"<Corpus {self.name}: {', '.join(self.relations[:5])}{more}>"

    def __contains__(self, relation: str) -> bool:
        return relation in self._relations

    def __getitem__(self, relation: str) -> Counts:
        if relation not in self:
            raise SettingError(
                f"The corpus has no relation “{relation}”. It has: {', '.join(self.relations)}."
            )
        return self._relations[relation]()

    @property
    def relations(self) -> list[str]:
        return list(self._relations)

    @property
    def whole_name(self) -> str:
        """That of the corpus of which it is a genre; else its own."""
        return self.name.removesuffix(f":{self.genre_name}") if self.genre_name else self.name

    @property
    def title(self) -> str:
        """Its name in a sentence."""
        return f"{self.whole_name} (genre {self.genre_name})" if self.genre_name else self.name

    @property
    def language(self) -> str | None:
        return self.provenance.get("language")

    @property
    def is_public(self) -> bool:
        """Whether it holds nothing of a user's, so that fits on it may be kept on disk."""
        return self.is_bundled and self.taxonomy is None

    @property
    def has_deletions(self) -> bool:
        """Whether `without` made it."""
        return self._copied_bytes > 0

    @property
    def nbytes(self) -> int:
        """The memory that holding on to this corpus costs; a bundled one is loaded anyway."""
        if self.is_bundled:
            return self._copied_bytes
        return sum(self[name].nbytes for name in self.relations) + 600 * len(self.examples)

    @cached_property
    def digest(self) -> str:
        parts = [f"{name}:{self[name].digest}" for name in sorted(self.relations)]
        parts += [self.taxonomy.digest] if self.taxonomy else []
        return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:16]

    @property
    def genres(self) -> list[str]:
        """The kinds of text whose counts are also kept apart, if any."""
        return list(self._genres)

    def genre(self, name: str) -> Corpus:
        """One of `genres` as a corpus of its own.

        >>> import rsp_core
        >>> rsp_core.load_corpus("english").genre("stories").name
        'english:stories'
        """
        if name not in self._genres:
            known = f"It has: {', '.join(self.genres)}." if self.genres else "It has none."
            raise SettingError(f"The corpus {self.title} has no genre “{name}”. {known}")
        own = self._genres[name]()
        shared = {key: getattr(self, key) for key in ("is_bundled", "taxonomy", "listing")}
        return replace(own, name=f"{self.name}:{name}", genre_name=name, **shared)

    def with_genres(self, genres: Mapping[str, Lazy[Corpus]]) -> Corpus:
        return replace(self, _genres=genres)

    def with_listing(self, min_frequency: int | None = None, offensive: bool = False) -> Corpus:
        """The same counts, with other rules for which words the lists of best words show.

        Args:
            min_frequency: The fewest observations of a listed word in the relation. By default,
                up to 50, as far as the corpus is large enough.
            offensive: Also list the slurs and obscenities of a bundled corpus.

        >>> import rsp_core
        >>> common = rsp_core.load_corpus("english").with_listing(min_frequency=5000)
        >>> rsp_core.RSP().fit(common).prefer("eat", 1)["argument"].item()
        'food'
        """
        if min_frequency is not None and not min_frequency >= 1:
            raise SettingError(f"The least frequency must be 1 or more, not {min_frequency}.")
        return replace(self, listing=Listing(min_frequency, offensive))

    def min_frequency(self, relation: str) -> int:
        """The fewest observations that a word needs to be listed."""
        return self.listing.min_frequency or usual_min_frequency(self[relation].argument_totals)

    def shows(self, words: np.ndarray) -> np.ndarray:
        """Whether each word may appear unasked."""
        if self.listing.offensive or not self.is_bundled:
            return np.ones(len(words), bool)
        return ~is_offensive(words, self.language)

    def lists(self, relation: str, side: str) -> np.ndarray:
        """Whether each "predicate" or "argument" may stand in a list of the best ones."""
        words, totals = self[relation].side(side)
        is_listed = totals >= self.min_frequency(relation)
        is_listed[is_listed] = self.shows(words.words[is_listed])
        return is_listed

    def with_taxonomy(self, taxonomy: Taxonomy) -> Corpus:
        return replace(self, taxonomy=taxonomy)

    def without(
        self, relation: str, predicates: Iterable[object], arguments: Iterable[object]
    ) -> Corpus:
        """The corpus with every occurrence of these pairs deleted, and no way back to them."""
        remaining = self[relation].without(predicates, arguments)
        relations = {**self._relations, relation: Lazy.of(remaining)}
        if not remaining.matrix.nnz:
            del relations[relation]
        copied = self._copied_bytes + remaining.nbytes
        return replace(self, _relations=relations, examples={}, _genres={}, _copied_bytes=copied)

    def to_frame(self) -> pd.DataFrame:
        frames = (self[name].to_frame().assign(relation=name) for name in self.relations)
        return pd.concat(frames, ignore_index=True)[COLUMNS]

    def summary(self) -> pd.DataFrame:
        """One row a relation: its size, and the share of its matrix that was ever seen."""
        return pd.DataFrame(
            {
                "relation": name,
                "predicates": counts.shape[0],
                "arguments": counts.shape[1],
                "pairs": counts.matrix.nnz,
                "observations": int(counts.total),
                "filled": counts.matrix.nnz / (counts.shape[0] * counts.shape[1]),
            }
            for name in self.relations
            for counts in [self[name]]
        )


def _assemble(
    predicates: np.ndarray,
    arguments: np.ndarray,
    rows: Indices,
    columns: Indices,
    values: Floats,
    relation_of: Indices,
    relation: int,
) -> Counts:
    cells = relation_of == relation
    return Counts.from_cells(predicates, arguments, rows[cells], columns[cells], values[cells])


def _coded(column: pd.Series, spell: Callable[[object], str]) -> tuple[np.ndarray, Indices]:
    """The distinct words in order, and each row's position among them."""
    categorical = column.astype("category").cat
    spelled = [spell(word) for word in categorical.categories.tolist()]
    words = sorted(set(spelled))
    position = {word: index for index, word in enumerate(words)}
    positions = np.array([position[word] for word in spelled], dtype=np.int32)
    return np.array(words, dtype=object), positions[categorical.codes.to_numpy()]


def _precedence(relation: str) -> int:
    return (*_FIRST_RELATIONS, relation).index(relation)


def _check_size(relation: str, counts: Counts) -> None:
    for side, totals, limit in (
        ("predicate", counts.predicate_totals, MOST_PREDICATES),
        ("argument", counts.argument_totals, MOST_ARGUMENTS),
    ):
        if len(totals) > limit:
            enough = int(np.sort(totals)[-limit - 1]) + 1
            advice = (
                f"Prune it: keep the {side}s seen at least {enough} times "
                f"(rsp build --min-{side} {enough})."
                if totals.max() >= enough
                else "They are too alike in frequency to prune by it, so leave some out."
            )
            raise LimitError(
                f"The pairs with {describe_relation(relation)} have {len(totals):,} {side}s; "
                f"the limit is {limit:,}. {advice}"
            )
