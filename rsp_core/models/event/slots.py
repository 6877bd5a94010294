"""What each verb takes in one relation, with its words numbered as in the corpus's space."""

from dataclasses import dataclass

import numpy as np

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.counts import Counts
from rsp_core.models.event.space import Space
from rsp_core.numeric.arrays import Floats, Indices, Sparse, cell_rows, largest, with_values
from rsp_core.runtime.cache import cached

BEST = 60  # nouns that stand for a verb's slot


@dataclass(frozen=True, eq=False)
class Slots:
    """A cell's `weight` says how telling its noun is of the verb: more for a high count, and for
    one above chance. One occurrence weighs little, since it may be a parser's slip."""

    counts: Sparse
    weights: Sparse
    verb_totals: Floats
    noun_totals: Floats
    total: float

    def expected(self, verbs: Indices, nouns: Indices) -> Floats:
        """The counts that chance would give."""
        return self.verb_totals[verbs] * self.noun_totals[nouns] / self.total

    def best_nouns(self, verbs: Indices) -> Indices:
        """For each verb its `BEST` nouns, best first, and -1 where it has no more."""
        best = np.full((len(verbs), BEST), -1)
        for at, verb in enumerate(verbs.tolist()):
            cells = slice(*self.weights.indptr[verb : verb + 2])
            order = largest(self.weights.data[cells], BEST)
            best[at, : len(order)] = self.weights.indices[cells][order]
        return best


def slots_of(corpus: Corpus, space: Space, relation: str) -> Slots:
    """They are empty if the corpus lacks the relation."""
    if relation not in corpus:
        return _slots(None, space, relation)
    return _slots(corpus[relation], space, relation)


@cached
def _slots(counts: Counts | None, space: Space, relation: str) -> Slots:
    verbs, nouns = space.predicates(relation).vocabulary, space.nouns.vocabulary
    matrix = Sparse((len(verbs), len(nouns)), dtype=np.float32)
    if counts is not None:  # both vocabularies are in alphabetical order, so cells keep theirs
        sizes = np.zeros(len(verbs) + 1, np.int32)
        sizes[verbs.find(counts.predicates.words) + 1] = np.diff(counts.matrix.indptr)
        columns = nouns.find(counts.arguments.words).astype(np.int32)[counts.matrix.indices]
        cells = counts.matrix.data.astype(np.float32), columns, np.cumsum(sizes, dtype=np.int32)
        matrix = Sparse(cells, shape=matrix.shape)
    verb_totals, noun_totals = matrix.sum(axis=1), matrix.sum(axis=0)
    total = max(float(verb_totals.sum()), 1.0)
    expected = verb_totals[cell_rows(matrix)] * noun_totals[matrix.indices] / total
    weights = np.sqrt(np.maximum(matrix.data - 0.7, 0)) * np.log1p(matrix.data / (expected + 0.1))
    return Slots(matrix, with_values(matrix, weights), verb_totals, noun_totals, total)


def cells_at(matrix: Sparse, rows: Indices, columns: Indices) -> Floats:
    rows, columns = np.broadcast_arrays(rows, columns)
    if not rows.size:
        return np.zeros(rows.shape, matrix.dtype)
    return matrix[rows.ravel(), columns.ravel()].reshape(rows.shape)
