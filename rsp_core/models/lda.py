import numpy as np

from rsp_core.corpora.corpus import Corpus
from rsp_core.errors import LimitError
from rsp_core.models.helpers.latent import LatentModel
from rsp_core.models.parameters import Choice, Number
from rsp_core.numeric.arrays import Floats, Indices, Sparse, blocks
from rsp_core.runtime.disk_cache import Arrays, stored
from rsp_core.runtime.processes import in_subprocess
from rsp_core.runtime.progress import steps

MOST_OBSERVATIONS = 100_000_000  # the sampler holds each one in memory
_A_MOMENT = 2_000_000  # draws


class LDA(LatentModel):
    """A topic model in which each verb is a document and its nouns are the words.

    p(a|q) = Σ_z p(a|z) · p(z|q), by Gibbs sampling with α = 50/T and β = 200/n. With Bayes, the
    score is p(a|q) / (p(a|q) + p(a)).
    """

    name = "lda"
    source = "Ó Séaghdha 2010; Ritter et al. 2010"
    unit = "topic"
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
        return 24 * self.topics * sum(self.counts.shape)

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
    counts = corpus[relation]
    arguments = counts.matrix, topics, sweeps, seed
    # tomotopy holds the interpreter's lock, which would freeze every visitor's page.
    return (
        _sample(*arguments)
        if counts.total * sweeps < _A_MOMENT
        else in_subprocess(_sample, *arguments)
    )


def _sample(matrix: Sparse, topics: int, sweeps: int, seed: int) -> Arrays:
    import tomotopy

    sampler = tomotopy.LDAModel(k=topics, alpha=50 / topics, eta=200 / matrix.shape[1], seed=seed)
    sampler.optim_interval = 0  # keep α as the paper sets it
    tokens = np.array([str(column) for column in range(matrix.shape[1])], dtype=object)
    for row in steps(range(matrix.shape[0]), "reading"):
        cells = slice(*matrix.indptr[row : row + 2])
        sampler.add_doc(
            tokens[matrix.indices[cells]].repeat(matrix.data[cells].astype(int)).tolist()
        )
    for part in steps(blocks(sweeps, 5), "Gibbs sampling"):
        sampler.train(part.stop - part.start, workers=1)  # more workers would not repeat by seed
    emission = np.empty((matrix.shape[1], topics), np.float32)
    columns = [int(token) for token in sampler.used_vocabs]
    emission[columns] = np.array([sampler.get_topic_word_dist(z) for z in range(topics)]).T
    membership = np.array([document.get_topic_dist() for document in sampler.docs])
    return {"membership": membership, "emission": emission}
