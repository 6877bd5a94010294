"""Short vectors for verbs and nouns, from their links in all relations of the corpus."""

import numpy as np
from scipy import sparse

from rsp_core.corpora.corpus import Corpus
from rsp_core.errors import UnavailableError
from rsp_core.models.helpers.contexts import noun_contexts, realigned, sister_relations
from rsp_core.models.wordnet.classes import Classes, classes_of
from rsp_core.numeric.arrays import (
    Floats,
    Sparse,
    column_support,
    ratio,
    sum_to_one,
    unit_length,
    with_values,
)
from rsp_core.numeric.parallel import in_place
from rsp_core.numeric.svd import truncated_svd
from rsp_core.runtime.disk_cache import Arrays, stored
from rsp_core.runtime.progress import report
from rsp_core.walk.ranking import positive_pmi

_OWN_RELATION = 2.0  # how much more a verb's own relation says about it than each other one
_CLASSES = 0.4  # the length of a noun's taxonomy links, beside 1 for its links in the corpus


@stored
def vectors(corpus: Corpus, relation: str, links: str, dimensions: int) -> Arrays:
    """`links` is "own" (this relation), "corpus" (all relations) or "all" (and the taxonomy)."""
    among = (relation,) if links == "own" else tuple(corpus.relations)
    report(0.1, "describing nouns")
    nouns = unit_length(positive_pmi(noun_contexts(corpus, relation, among).matrix))
    if links == "all":
        nouns = sparse.hstack([nouns, _CLASSES * _class_links(corpus, relation)], format="csr")
    noun_vectors = reduced(nouns, dimensions)

    report(0.5, "describing verbs")
    wanted = corpus[relation].predicates
    verbs = [
        positive_pmi(realigned(corpus[name].matrix, corpus[name].predicates, wanted))
        * (_OWN_RELATION if name == relation else 1)
        for name in sister_relations(corpus, relation)
        if name in among
    ]
    return {"nouns": noun_vectors, "verbs": reduced(sparse.hstack(verbs, format="csr"), dimensions)}


def _class_links(corpus: Corpus, relation: str) -> Sparse:
    """Nothing where there is no taxonomy."""
    try:
        return class_links(classes_of(corpus, relation))
    except UnavailableError:
        return Sparse((corpus[relation].shape[1], 0))


def class_links(classes: Classes) -> Sparse:
    """Each noun's classes, weighted by their rarity."""
    links = sum_to_one(classes.senses) @ classes.ancestors
    rarity = np.log(links.shape[0] / column_support(links)[links.indices])
    return unit_length(with_values(links, np.sqrt(links.data) * rarity))


def reduced(rows: Sparse, dimensions: int) -> Floats:
    """U · Σ^½ of the rows' truncated SVD, at unit length."""
    units = unit_length(rows).astype(np.float32)
    u, singular = truncated_svd(units, dimensions)
    scaled = u * np.sqrt(singular) * (np.diff(units.indptr) > 0)[:, None]
    return ratio(scaled, np.linalg.norm(scaled, axis=1, keepdims=True))


def closeness(left: Floats, right: Floats, power: float) -> Floats:
    """Cosines, clipped at 0, to a power."""

    def sharpen(rows: slice, cosines: Floats) -> None:
        is_linked = cosines > 1e-4
        np.clip(cosines, 1e-4, 1, out=cosines)  # np.power is slow on zeros
        np.power(cosines, np.float32(power), out=cosines)
        cosines *= is_linked

    return in_place(left @ right.T, sharpen)
