"""The part of a taxonomy that lies above a relation's nouns."""

from dataclasses import dataclass

import numpy as np

from rsp_core.corpora.catalog import wordnet
from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.counts import Counts
from rsp_core.corpora.taxonomy import Taxonomy
from rsp_core.errors import UnavailableError
from rsp_core.models.base import Model
from rsp_core.numeric.arrays import Floats, Indices, Sparse, blocks
from rsp_core.numeric.parallel import in_rounds
from rsp_core.runtime.cache import cached

_LEAST_COVERAGE = 0.5


@dataclass(frozen=True, eq=False)
class Classes:
    """Numbered with parents before children; 0 is the root."""

    names: np.ndarray
    parents: list[list[int]]
    senses: Sparse  # nouns × classes: 1 where the noun can mean the class
    ancestors: Sparse  # classes × classes: 1 at the class itself and at each one above it
    digest: str

    @property
    def has_sense(self) -> np.ndarray:
        return np.diff(self.senses.indptr) > 0


class TaxonomyModel(Model):
    """Scores a few verbs at a time, since each needs a value for every class."""

    is_vectorised = True

    def _check(self, corpus: Corpus, relation: str) -> None:
        classes_of(corpus, relation)

    def _learn(self) -> None:
        self.classes = classes_of(self.corpus, self.relation)

    def _noun_scores(self, rows: Indices, columns: Indices) -> Floats:
        raise NotImplementedError

    def block(self, rows: Indices, columns: Indices) -> Floats:
        scores = np.full((len(rows), len(columns)), np.nan)
        known = self.classes.has_sense[columns]

        def score(part: slice) -> None:
            scores[part, known] = self._noun_scores(rows[part], columns[known])

        if known.any():
            in_rounds(score, blocks(len(rows), 32), 4, "generalising")
        return scores


def best_class(values: Floats, members: Sparse) -> Floats:
    """For classes × verbs values, each noun's largest among its classes: verbs × nouns."""
    firsts, sizes = members.indptr[:-1], np.diff(members.indptr)
    best = values[members.indices[firsts]]
    for nth in range(1, sizes.max()):  # faster than np.maximum.reduceat
        nouns = np.flatnonzero(sizes > nth)
        best[nouns] = np.maximum(best[nouns], values[members.indices[firsts[nouns] + nth]])
    return best.T


def classes_of(corpus: Corpus, relation: str) -> Classes:
    counts = corpus[relation]
    if corpus.taxonomy or corpus.language in (None, "en"):
        classes = _classes(counts, corpus.taxonomy or wordnet())
        coverage = counts.argument_totals[classes.has_sense].sum() / counts.total
        if coverage >= _LEAST_COVERAGE or (corpus.taxonomy and coverage):
            return classes
    raise UnavailableError(
        "This model needs a taxonomy of the corpus's nouns. "
        + ("Yours has none of them." if corpus.taxonomy else "The bundled WordNet is English.")
        + " Supply a table with the columns concept, parents and words: on the Your data page, "
        "or on the command line (--taxonomy)."
    )


@cached
def _classes(counts: Counts, taxonomy: Taxonomy) -> Classes:
    return classes_above(counts.arguments.words, taxonomy, counts.digest)


def classes_above(nouns: np.ndarray, taxonomy: Taxonomy, digest: str = "") -> Classes:
    senses = [taxonomy.senses.get(word, []) for word in nouns]
    needed = {0}.union(*senses)
    for concept in reversed(range(len(taxonomy.names))):
        if concept in needed:
            needed.update(taxonomy.parents[concept])
    number = {concept: position for position, concept in enumerate(sorted(needed))}
    parents = [[number[parent] for parent in taxonomy.parents[concept]] for concept in number]
    above: list[set[int]] = []
    for position, direct in enumerate(parents):
        above.append({position}.union(*(above[parent] for parent in direct)))
    return Classes(
        np.array([taxonomy.names[concept] for concept in number], dtype=object),
        parents,
        indicator([[number[sense] for sense in some] for some in senses], len(number)),
        indicator([sorted(some) for some in above], len(number)),
        digest + taxonomy.digest,
    )


def indicator(rows: list[list[int]], width: int) -> Sparse:
    columns = np.array([column for row in rows for column in row], dtype=np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return Sparse((np.ones(len(columns)), columns, starts), shape=(len(rows), width))
