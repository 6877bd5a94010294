"""What the whole corpus says about the words of one relation."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.counts import Vocabulary
from rsp_core.corpora.words import predicate_kind
from rsp_core.numeric.arrays import Sparse
from rsp_core.runtime.cache import cached


class Contexts(NamedTuple):
    """Counts of nouns × contexts. A context is a predicate in a relation."""

    matrix: Sparse
    relations: np.ndarray
    predicates: np.ndarray


@cached
def noun_contexts(corpus: Corpus, relation: str, among: tuple[str, ...]) -> Contexts:
    nouns = corpus[relation].arguments
    parts = [realigned(corpus[name].matrix.T, corpus[name].arguments, nouns) for name in among]
    return Contexts(
        sparse.hstack(parts, format="csr"),
        np.repeat(np.array(among, dtype=object), [part.shape[1] for part in parts]),
        np.concatenate([corpus[name].predicates.words for name in among]),
    )


def sister_relations(corpus: Corpus, relation: str) -> list[str]:
    """Those with the same kind of predicate: the adjective "open" is not the verb."""
    return [name for name in corpus.relations if predicate_kind(name) == predicate_kind(relation)]


@cached
def seen_elsewhere(corpus: Corpus, relation: str) -> Sparse:
    """How often each of this relation's pairs occurs in the predicate's other relations."""
    own, total = corpus[relation], Sparse(corpus[relation].shape)
    for other in (corpus[name] for name in sister_relations(corpus, relation) if name != relation):
        by_verb = realigned(other.matrix, other.predicates, own.predicates)
        total += realigned(by_verb.T, other.arguments, own.arguments).T
    return total


def realigned(matrix: sparse.sparray, words: Vocabulary, wanted: Vocabulary) -> Sparse:
    """A matrix with a row for each of `words`, as one with a row for each of `wanted`."""
    found = words.find(wanted.words)
    rows = np.flatnonzero(found >= 0)
    picker = Sparse((np.ones(len(rows)), (rows, found[rows])), shape=(len(wanted), len(words)))
    aligned = picker @ matrix.tocsr()
    aligned.sort_indices()
    return aligned
