import numpy as np
import scipy  # loads scipy.special only when it is used

from rsp_core.corpora.corpus import Corpus
from rsp_core.models.base import Model
from rsp_core.models.helpers.contexts import noun_contexts
from rsp_core.models.helpers.parts import leading_words, sum_exhibit, word_table
from rsp_core.models.parameters import Choice, Number
from rsp_core.models.protocols import Exhibit
from rsp_core.numeric.arrays import (
    Floats,
    Indices,
    Sparse,
    blocks,
    column_support,
    largest,
    ratio,
    sum_to_one,
    unit_length,
    with_values,
    without_zeros,
)
from rsp_core.numeric.linalg import cross_pairs, times_sparse
from rsp_core.numeric.parallel import in_place
from rsp_core.runtime.cache import cached
from rsp_core.runtime.progress import steps
from rsp_core.walk.ranking import association

_SIMILARITIES_AT_ONCE = 15_000_000
_AS_IN_TIAN = {"similarity": "ngcm", "contexts": 2000}


class Erk(Model):
    """A noun is plausible if it is like the nouns that were seen with the verb.

    score(q,a) = Σ_b wt(b) · sim(a,b) / Σ_b wt(b), over the nouns b seen with q. A noun's vector
    holds its log-likelihood ratios with the most frequent (verb, relation) contexts.
    """

    name = "erk"
    source = "Erk, Padó & Padó 2010"
    is_vectorised = True
    presets = {
        "freq": {"weighting": "freq", **_AS_IN_TIAN},
        "discr": {"weighting": "discr", **_AS_IN_TIAN},
        "uni": {"weighting": "uni", **_AS_IN_TIAN},
    }

    weighting = Choice(
        "freq",
        "How much each seen noun counts.",
        tune=["freq", "discr", "uni"],
        meanings={"freq": "by its count", "discr": "by how few verbs take it", "uni": "all alike"},
    )
    similarity = Choice(
        "lin",
        "How two nouns are compared.",
        tune=["ngcm", "cosine", "jaccard", "lin"],
        meanings={
            "ngcm": "exp(−distance) on unit vectors",
            "cosine": "the cosine",
            "jaccard": "Σmin / Σmax",
            "lin": "the share of weight on shared contexts",
        },
    )
    contexts = Number(
        2000,
        "How many contexts describe a noun.",
        least=1,
        stops=[100, 500, 1000, 2000, 5000],
        tune=[500, 2000, 5000],
    )

    def _learn(self) -> None:
        self._vectors = _noun_vectors(self.corpus, self.relation, self.contexts)
        seen = self.counts.matrix
        if self.weighting == "discr":
            slots = _verb_contexts(self.corpus, self.relation)
            rarity = np.log(slots.shape[1] / column_support(slots.T.tocsr()))
            seen = with_values(seen, rarity[seen.indices])
        self._weights = sum_to_one(seen.sign() if self.weighting == "uni" else seen)

    def block(self, rows: Indices, columns: Indices) -> Floats:
        weights = self._weights[rows].astype(np.float32)
        seen = np.unique(weights.indices)
        by_noun = weights[:, seen].T.tocsr()
        parts = steps(blocks(len(columns), _SIMILARITIES_AT_ONCE // len(seen)), "comparing nouns")
        scores = [times_sparse(self._similarities(columns[part], seen), by_noun) for part in parts]
        return np.vstack(scores).T

    def _similarities(self, nouns: Indices, others: Indices) -> Floats:
        left, right = self._vectors[nouns], self._vectors[others]
        if self.similarity in ("cosine", "ngcm"):
            cosines = cross_pairs(unit_length(left), unit_length(right), "product")
            return cosines if self.similarity == "cosine" else in_place(cosines, _from_distance)
        is_lin = self.similarity == "lin"
        own, theirs = (side.sum(axis=1).astype(np.float32) for side in (left, right))

        def divide(rows: slice, shared: Floats) -> None:
            both = own[rows, None] + theirs
            shared[:] = ratio(shared, both if is_lin else both - shared)

        return in_place(cross_pairs(left, right, "sum" if is_lin else "minimum"), divide)

    def explain(self, predicate: str, argument: str, top: int = 10) -> list[Exhibit]:
        row, nouns = self.counts.predicates.position(predicate), self.counts.arguments
        weights = self._weights[[row]]
        alike = self._similarities(np.array([nouns.position(argument)]), weights.indices)[0]
        reading = "Each noun seen with the verb adds its weight × its similarity to this noun."
        parts = nouns.words[weights.indices], alike * weights.data
        details = {"similarity": alike, "weight": weights.data}
        return [
            sum_exhibit(
                self, "From similar nouns", reading, "argument", *parts, top, "the score", **details
            )
        ]

    def describe(self, predicate: str, top: int = 10) -> list[Exhibit]:
        weights = self._weights[[self.counts.predicates.position(predicate)]].toarray()[0]
        nouns = self.counts.arguments
        heaviest = largest(weights, top, (weights > 0) & self.corpus.shows(nouns.words))
        alike = self._similarities(heaviest, np.arange(len(nouns)))
        alike[np.arange(len(heaviest)), heaviest] = np.nan
        table = word_table(self, "argument", nouns.words, weights, top, "weight")
        table["nearest nouns"] = [leading_words(self, "argument", row, 6) for row in alike]
        reading = "The seen nouns that weigh most, and the nouns that they lend plausibility to."
        return [Exhibit("The nouns behind the scores", reading, table)]


def _from_distance(rows: slice, cosines: Floats) -> None:
    # The root would turn float32's rounding of 1 into a distance of 0.001.
    cosines[cosines > 1 - 2e-6] = 1
    np.exp(-np.sqrt(2 - 2 * cosines), out=cosines)


def _verb_contexts(corpus: Corpus, relation: str) -> Sparse:
    among = tuple(name for name in corpus.relations if name != "amod" or name == relation)
    return noun_contexts(corpus, relation, among).matrix


@cached
def _noun_vectors(corpus: Corpus, relation: str, size: int) -> Sparse:
    counts = _verb_contexts(corpus, relation)
    ratios = with_values(counts, log_likelihood_ratios(counts) * (association(counts) > 1))
    return without_zeros(ratios[:, np.sort(largest(counts.sum(axis=0), size))])


def log_likelihood_ratios(counts: Sparse) -> Floats:
    """Dunning's G² of each stored cell against its row and column."""
    both, total = counts.data, counts.data.sum()
    row = np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    column = counts.sum(axis=0)[counts.indices]
    table = (
        (both, row * column),
        (row - both, row * (total - column)),
        (column - both, (total - row) * column),
        (total - row - column + both, (total - row) * (total - column)),
    )
    return np.maximum(
        2 * sum(scipy.special.xlogy(n, ratio(n * total, margins)) for n, margins in table), 0
    )
