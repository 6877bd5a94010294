from itertools import combinations

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.models.neural import hub
from rsp_core.models.neural.base import NeuralModel, common_noun
from rsp_core.models.neural.encoder import embed
from rsp_core.numeric.arrays import Floats, largest, ratio
from rsp_core.walk.ranking import Ranking, preferences

_TYPICAL = 20  # nouns, whose mean is a verb's prototype
_RANKING = Ranking("ar", 0.5, 0.5)


class Vectors(NeuralModel):
    """Word vectors: how near is the noun to the mean of the verb's typical nouns?

    The score is that cosine, in the space of a small pretrained encoder, over the 20 nouns that
    the verb prefers in the corpus. A verb that the corpus lacks stands for itself. An event also
    gains the cosine between its nouns.
    """

    name = "vectors"
    source = "the prototypes of Baroni & Lenci 2010, by default on all-MiniLM-L6-v2"
    network = hub.ENCODER

    def prepare_lists(self) -> None:
        embed(self.counts.arguments.words.tolist())

    def _part_scores(self, corpus: Corpus, pairs: pd.DataFrame) -> Floats:
        slots = pairs.groupby(["relation", "predicate"]).indices
        typical = [_typical_nouns(corpus, *slot) for slot in slots]
        embed([noun for nouns in typical for noun in nouns])  # together, which is far quicker
        nouns, scores = _nouns(pairs), np.empty(len(pairs))
        for rows, some in zip(slots.values(), typical, strict=True):
            prototype = embed(some).mean(axis=0)
            scores[rows] = nouns[rows] @ prototype / np.linalg.norm(prototype)
        return scores

    def _together(self, parts: pd.DataFrame) -> Floats:
        return weakest_link(parts, _nouns(parts))


def _nouns(pairs: pd.DataFrame) -> Floats:
    return embed(list(map(common_noun, pairs["argument"])))


def _typical_nouns(corpus: Corpus, relation: str, verb: str) -> list[str]:
    if relation not in corpus or verb not in corpus[relation].predicates:
        return [verb]
    counts = corpus[relation]
    preferred = preferences(counts, _RANKING)[[counts.predicates.position(verb)]]
    return counts.arguments.words[preferred.indices[largest(preferred.data, _TYPICAL)]].tolist()


def weakest_link(parts: pd.DataFrame, vectors: Floats) -> Floats:
    """For each item: of its nouns, the lowest mean cosine with the others. NaN where fewer than
    two have a vector. `vectors` has a row for each part."""
    usable = parts["item"].where(vectors.any(axis=1))
    links = [
        pair for rows in usable.groupby(usable).indices.values() for pair in combinations(rows, 2)
    ]
    first, second = np.array(links, int).reshape(-1, 2).T
    cosines = np.tile(np.vecdot(vectors[first], vectors[second]), 2)
    ends = np.r_[first, second]
    links_of = np.bincount(ends, minlength=len(parts))
    means = pd.Series(ratio(np.bincount(ends, cosines, len(parts)), links_of)).where(links_of > 0)
    return means.groupby(parts["item"].to_numpy()).min().to_numpy()
