import threading
from collections.abc import Sequence
from contextlib import nullcontext

import numpy as np

from rsp_core.corpora.counts import Counts
from rsp_core.models.helpers.smoothing import SmoothingModel, collect_sceptically
from rsp_core.models.parameters import MOST_EXPONENT, Choice, Number, evenly
from rsp_core.numeric.arrays import Floats, Indices, Sparse
from rsp_core.numeric.linalg import times_sparse
from rsp_core.numeric.symmetric import Symmetric
from rsp_core.runtime.cache import cached
from rsp_core.runtime.priority import holding
from rsp_core.walk.distance import DISTANCES, cosine_rows, similarities
from rsp_core.walk.propagation import FACTORISING, LONGEST_ITERATED, short_walk, spread, walk_from
from rsp_core.walk.ranking import RANKINGS, Ranking, preferences, rank
from rsp_core.walk.transition import Graph, steps_from, transitions

D_STOPS = [0.0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, *evenly(0.1, 0.9, 0.1), 0.95, 0.99]
# Many walks at once take hundreds of MB and every core, so a class's evaluations take turns.
_MANY, _ONE_LARGE = 64, threading.Lock()


class RSP(SmoothingModel):
    """A random walk from the verb to similar verbs collects the nouns that those verbs prefer.

    R = Ψ(counts), P ∝ (1 − Φ(R))^δ, P̃ = (1 − d) · P · (I − dP)⁻¹, and the scores are P̃ · R.

    >>> RSP(delta=3).label
    'rsp (delta=3.0)'
    """

    name = "rsp"
    source = "Tian, Xiang, Liu & Zheng 2013"
    is_slow = False
    presets = {
        "naive": {"ranking": "cp", "mode": "cp", "delta": 1},
        "rank": {"mode": "cp", "delta": 1},
        "pp": {"delta": 1},
        "delta": {},
    }

    alpha1 = Number(
        0.2,
        "Popularity: higher favours pairs that are seen often.",
        symbol="α1",
        least=0,
        most=MOST_EXPONENT,
        stops=evenly(0, 1, 0.05),
        tune=evenly(0, 0.6, 0.1),
        prominent=True,
        applies=lambda model: model.ranking == "ar",
    )
    alpha2 = Number(
        0.6,
        "Association: higher favours nouns special to the verb.",
        symbol="α2",
        least=0,
        most=MOST_EXPONENT,
        stops=evenly(0, 1, 0.05),
        tune=evenly(0.3, 0.9, 0.1),
        prominent=True,
        applies=lambda model: model.ranking == "ar",
    )
    delta = Number(
        1.75,
        "Focus: higher keeps the walk among the nearest verbs.",
        symbol="δ",
        least=0,
        stops=evenly(0, 8, 0.25),
        tune=[1, 1.75, 2.5, 3, 3.5, 4, 5],
        prominent=True,
    )
    d = Number(
        0.005,
        "Reach: the chance that the walk takes one more step.",
        least=0,
        stops=D_STOPS,
        below=1,
        tune=[0, 0.005, 0.05, 0.3],
        prominent=True,
    )
    ranking = Choice("ar", "Ψ: how a count becomes a preference.", meanings=RANKINGS)
    distance = Choice("cosine", "Φ: how two verbs' preferences are compared.", meanings=DISTANCES)
    mode = Choice(
        "pp",
        "What the walk collects from the verbs that it reaches.",
        meanings={"pp": "their ranked preferences", "cp": "their conditional probabilities"},
        applies=lambda model: model.ranking != "cp",
    )

    @property
    def preferences(self) -> Sparse:
        """R: each seen pair's count, turned into a preference by the ranking function Ψ."""
        return preferences(self.counts, self._ranking)

    @property
    def similarities(self) -> Symmetric:
        """1 − D: how alike every two verbs' preferences are, from 0 to 1."""
        return similarities(self.counts, self._ranking, self.distance)

    @property
    def graph(self) -> Graph:
        """P: the probability of one step from each verb to each other."""
        return transitions(self.counts, self._ranking, self.distance, self.delta)

    @property
    def propagated_preferences(self) -> Sparse:
        """What the walk collects: R in PP mode, and p(a|q) in CP mode."""
        return self.preferences if self.mode == "pp" else preferences(self.counts, Ranking("cp"))

    @property
    def _ranking(self) -> Ranking:
        exponents = (self.alpha1, self.alpha2) if self.ranking == "ar" else ()
        return Ranking(self.ranking, *exponents)

    def _bytes_needed(self) -> int:
        return (FACTORISING if self.d > LONGEST_ITERATED else 4) * self.counts.shape[0] ** 2

    def short_walk(self, row: int, alike: Symmetric | None = None) -> tuple[Floats, Sparse]:
        """Nearly `walk` at a small d, and what it collects, in far less time. Without the
        similarities `alike`, it takes the cosines of just a few verbs. Nothing is cached."""
        ranked = rank(self.counts, self._ranking) if alike is None else self.preferences
        rows_of = cosine_rows(ranked) if alike is None else alike.__getitem__
        ends = short_walk(lambda rows: steps_from(rows_of(rows), rows, self.delta), row, self.d)
        return ends, ranked if self.mode == "pp" else self.propagated_preferences

    def _verb_weights(self, row: int) -> Floats:
        return _walk(self.counts, self._ranking, self.distance, self.delta, self.d, row)

    def _similarity_rows(self, rows: Sequence[int]) -> Floats:
        return _similarity_rows(self.counts, self._ranking, self.distance, rows)

    def block(self, rows: Indices, columns: Indices) -> Floats:
        if len(rows) == 1:  # scoring all nouns is quicker than picking some out
            return self._row(int(rows[0]))[None, columns]
        with holding(_ONE_LARGE) if min(len(rows), len(columns)) >= _MANY else nullcontext():
            return self._rows(rows, columns)

    def _row(self, row: int) -> Floats:
        ends, collected = self._verb_weights(row), self.propagated_preferences
        if not self._is_sceptical:
            return ends @ collected
        rows = np.array([row])
        return collect_sceptically(ends[None], rows, collected, self.counts.matrix[rows])[0]

    def _rows(self, rows: Indices, columns: Indices) -> Floats:
        collected = self.propagated_preferences
        if self._is_sceptical:
            ends, seen = walk_from(self.graph, rows, self.d), self.counts.matrix[rows][:, columns]
            return collect_sceptically(ends, rows, collected[:, columns], seen)
        if len(columns) < len(rows):
            return spread(self.graph, collected[:, columns].T.toarray(), self.d).T[rows]
        ends = walk_from(self.graph, rows, self.d)
        # Faint probabilities times small preferences can leave the range of float32.
        some = collected[:, columns]
        faintest = ends.min(where=ends > 0, initial=1) * some.data.min(initial=1)
        fits = len(rows) >= 16 and faintest > 1e-36 and some.data.max(initial=1) < 1e36
        return times_sparse(ends.astype(np.float32) if fits else ends, some)


# These few rows are all that a page needs, and outlast the large matrices in the cache.
@cached
def _walk(
    counts: Counts, ranking: Ranking, distance: str, delta: float, d: float, row: int
) -> Floats:
    return walk_from(transitions(counts, ranking, distance, delta), np.array([row]), d)[0]


@cached
def _similarity_rows(
    counts: Counts, ranking: Ranking, distance: str, rows: Sequence[int]
) -> Floats:
    return similarities(counts, ranking, distance)[list(rows)]
