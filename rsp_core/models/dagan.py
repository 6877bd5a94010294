import numpy as np

from rsp_core.corpora.counts import Counts
from rsp_core.models.helpers.smoothing import SmoothingModel
from rsp_core.models.parameters import Number, evenly
from rsp_core.numeric.arrays import Floats, Indices, Sparse, ratio, stacked, sum_to_one
from rsp_core.numeric.linalg import all_pairs, times_sparse
from rsp_core.numeric.symmetric import Symmetric
from rsp_core.runtime.cache import cached
from rsp_core.walk.ranking import Ranking, preferences

_LN2 = np.log(2)


class Dagan(SmoothingModel):
    """A verb takes the nouns of its nearest verbs, the more so the nearer they are.

    p(a|q) = Σ W(q,q′) · p(a|q′) / Σ W over the k nearest q′ other than q, with W = 10^(−β · JS)
    and the Jensen–Shannon divergence in nats.
    """

    name = "dagan"
    source = "Dagan, Lee & Pereira 1999"

    beta = Number(
        15.0,
        "Focus: higher gives the nearest verbs more of the weight.",
        symbol="β",
        least=0,
        stops=evenly(0, 60, 1),
        tune=[5, 10, 15, 20, 30, 40],
    )
    k = Number(
        200,
        "How many of the nearest verbs count.",
        least=1,
        stops=[1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 20_000],
        tune=[50, 200, 1000, 20_000],
    )

    @property
    def similarities(self) -> Symmetric:
        return _closeness(self.counts)

    @property
    def propagated_preferences(self) -> Sparse:
        return preferences(self.counts, Ranking("cp"))

    def _bytes_needed(self) -> int:
        return 2 * self.counts.shape[0] ** 2

    def _learn(self) -> None:
        _closeness(self.counts)

    def _weights(self, rows: Indices) -> Floats:
        closeness = self.similarities[rows].astype(float)
        closeness[np.arange(len(rows)), rows] = -1
        # Relative to the nearest verb, or at a large β every weight would round to 0.
        weights = 10 ** (self.beta * _LN2 * (closeness - closeness.max(axis=1, keepdims=True)))
        weights[np.arange(len(rows)), rows] = 0
        if self.k < weights.shape[1] - 1:
            # Verbs that tie for the last place all stay.
            weights[closeness < np.partition(closeness, -self.k)[:, [-self.k]]] = 0
        return ratio(weights, weights.sum(axis=1, keepdims=True))

    def block(self, rows: Indices, columns: Indices) -> Floats:
        collected = self.propagated_preferences[:, columns]
        return stacked(
            len(rows), 1024, lambda part: times_sparse(self._weights(rows[part]), collected)
        )

    def _verb_weights(self, row: int) -> Floats:
        return self._weights(np.array([row]))[0]


@cached
def _closeness(counts: Counts) -> Symmetric:
    """1 − JS / ln 2: 1 for equal distributions, 0 for those that share nothing."""
    shared = all_pairs(sum_to_one(counts.matrix), "jensen")
    shared.cells[:] /= np.float32(2 * _LN2)
    return shared
