import numpy as np
from scipy import sparse

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.counts import Vocabulary
from rsp_core.models.helpers.contexts import realigned
from rsp_core.models.helpers.latent import LatentModel, expected_counts, normalised
from rsp_core.models.parameters import Choice, Number
from rsp_core.numeric.arrays import Floats, Indices, Sparse
from rsp_core.runtime.disk_cache import Arrays, stored
from rsp_core.runtime.progress import steps


class LSC(LatentModel):
    """Soft clusters of verbs and nouns: a pair is plausible if a cluster holds both.

    p(q,a) = Σ_c p(c) · p(q|c) · p(a|c), fitted by EM from a random start.
    """

    name = "lsc"
    rescaling = "p(q)"
    source = "Rooth et al. 1999; Schulte im Walde 2010"

    clusters = Number(
        50,
        "How many clusters there are.",
        least=1,
        stops=[1, 2, 5, 10, 20, 50, 100, 200, 500],
        tune=[20, 50, 100, 200],
    )
    iterations = Number(
        50, "Rounds of EM.", least=1, stops=[1, 5, 10, 20, 50, 100, 200], tune=[20, 50, 100]
    )
    relations = Choice(
        "all",
        "What the clusters are fitted on.",
        tune=["one", "all"],
        meanings={
            "one": "this relation",
            "all": "all relations, each (verb, relation) a predicate",
        },
    )
    probability = Choice(
        "conditional",
        "What the score is.",
        meanings={"conditional": "p(a|q)", "joint": "p(q,a), as in the slides"},
    )

    @property
    def _among(self) -> tuple[str, ...]:
        return tuple(self.corpus.relations) if self.relations == "all" else (self.relation,)

    def _bytes_needed(self) -> int:
        verbs, nouns = zip(*(self.corpus[name].shape for name in self._among), strict=True)
        return 40 * self.clusters * (sum(verbs) + max(nouns))

    def _learn(self) -> None:
        among = self._among
        fit = _fit(self.corpus, among, self.clusters, self.iterations, self.seed)
        start = sum(self.corpus[name].shape[0] for name in among[: among.index(self.relation)])
        self.membership = normalised(fit["joint"][start : start + self.counts.shape[0]], axis=1)
        self.emission = fit["emission"][
            _nouns(self.corpus, among).find(self.counts.arguments.words)
        ]
        self.likelihoods = fit["likelihoods"]

    def _rescale(self, conditional: Floats, rows: Indices, columns: Indices) -> Floats:
        if self.probability == "conditional":
            return conditional
        return conditional * self.counts.predicate_totals[rows] / self.counts.total


def _nouns(corpus: Corpus, among: tuple[str, ...]) -> Vocabulary:
    words = set().union(*(corpus[name].arguments.words for name in among))
    return Vocabulary(np.array(sorted(words), dtype=object))


@stored
def _fit(
    corpus: Corpus, among: tuple[str, ...], clusters: int, iterations: int, seed: int
) -> Arrays:
    nouns = _nouns(corpus, among)
    parts = [realigned(corpus[name].matrix.T, corpus[name].arguments, nouns).T for name in among]
    return expectation_maximisation(Sparse(sparse.vstack(parts)), clusters, iterations, seed)


def expectation_maximisation(counts: Sparse, clusters: int, iterations: int, seed: int) -> Arrays:
    random = np.random.default_rng(seed)
    joint = normalised(random.random((counts.shape[0], clusters)), axis=None)
    emission = normalised(random.random((counts.shape[1], clusters)), axis=0)
    likelihoods = []
    for _ in steps(range(iterations), "EM"):
        by_predicate, by_argument, likelihood = expected_counts(counts, joint, emission)
        joint, emission = normalised(by_predicate, axis=None), normalised(by_argument, axis=0)
        likelihoods.append(likelihood)
    return {"joint": joint, "emission": emission, "likelihoods": np.array(likelihoods)}
