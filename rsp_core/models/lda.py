import numpy as np

from rsp_core.corpora.corpus import Corpus
from rsp_core.errors import LimitError
from rsp_core.models.helpers.latent import LatentModel
from rsp_core.models.parameters import Choice, Number
from rsp_core.numeric.arrays import Floats, Indices, blocks, cell_rows
from rsp_core.runtime.disk_cache import Arrays, stored
from rsp_core.runtime.progress import steps

MOST_OBSERVATIONS = 100_000_000  # each is drawn anew in every sweep
_AT_ONCE = 2_000_000  # observations between two reports


class LDA(LatentModel):
    """A topic model in which each verb is a document and its nouns are the words.

    p(a|q) = Σ_z p(a|z) · p(z|q), by Gibbs sampling with α = 50/T and β = 200/n. With Bayes, the
    score is p(a|q) / (p(a|q) + p(a)).
    """

    name = "lda"
    source = "Ó Séaghdha 2010; Ritter et al. 2010"
    unit = "topic"
    rescaling = "1 / (p(a|q) + p(a))"
    presets = {"bayes": {"prediction": "bayes"}}

    topics = Number(
        100,
        "How many topics there are.",
        symbol="T",
        least=1,
        most=32_767,
        stops=[1, 2, 5, 10, 20, 50, 100, 200, 300],
        tune=[50, 100, 200, 300],
    )
    sweeps = Number(
        200,
        "Rounds of Gibbs sampling; the paper has 1,000.",
        least=1,
        stops=[10, 50, 100, 200, 500, 1000],
    )
    prediction = Choice(
        "plain",
        "What the score is.",
        tune=["plain", "bayes"],
        meanings={"plain": "p(a|q)", "bayes": "p(a|q) against the noun's own probability"},
    )

    def _bytes_needed(self) -> int:
        return 24 * self.topics * sum(self.counts.shape) + 2 * int(self.counts.total)

    def _learn(self) -> None:
        if self.counts.total > MOST_OBSERVATIONS:
            raise LimitError(f"LDA takes at most {MOST_OBSERVATIONS:,} observations of a relation.")
        fit = _fit(self.corpus, self.relation, self.topics, self.sweeps, self.seed)
        self.membership, self.emission = fit["membership"], fit["emission"]

    def _rescale(self, conditional: Floats, rows: Indices, columns: Indices) -> Floats:
        if self.prediction == "plain":
            return conditional
        return conditional / (
            conditional + self.counts.argument_totals[columns] / self.counts.total
        )


@stored
def _fit(corpus: Corpus, relation: str, topics: int, sweeps: int, seed: int) -> Arrays:
    from rsp_core.models.helpers.kernels import resample_topics

    matrix, random = corpus[relation].matrix, np.random.default_rng(seed)
    alpha, beta = 50 / topics, 200 / matrix.shape[1]
    rows, ends = cell_rows(matrix), np.r_[0, np.cumsum(matrix.data, dtype=np.int64)]
    assigned = np.full(ends[-1], -1, np.int16)
    by_verb, by_noun = (np.zeros((size, topics), np.int32) for size in matrix.shape)
    totals = np.zeros(topics, np.int32)
    parts = blocks(len(assigned), _AT_ONCE)
    for turn in steps(range((1 + sweeps) * len(parts)), "Gibbs sampling"):
        part = parts[turn % len(parts)]
        dice = random.random(part.stop - part.start, np.float32)
        cells = rows, matrix.indices, ends
        resample_topics(*cells, part.start, dice, assigned, by_verb, by_noun, totals, alpha, beta)
    membership = (by_verb + alpha) / (by_verb.sum(axis=1, keepdims=True) + 50)
    emission = (by_noun + beta) / (totals + 200)
    return {"membership": membership.astype(np.float32), "emission": emission.astype(np.float32)}
