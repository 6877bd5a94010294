import numpy as np
import pandas as pd
import scipy  # loads scipy.special only when it is used

from rsp_core.models.parameters import Number
from rsp_core.models.protocols import Exhibit
from rsp_core.models.wordnet.classes import TaxonomyModel, best_class, indicator
from rsp_core.numeric.arrays import Floats, Indices, largest, ratio, sum_to_one


class ClarkWeir(TaxonomyModel):
    """From each sense, climb WordNet while a χ² test finds that the verb treats sisters alike.

    p(s|q) ∝ p(q | the subtree of the class where the climb stops) · p(s). A noun takes its best
    sense.
    """

    name = "clark-weir"
    source = "Clark & Weir 2002"

    alpha = Number(
        0.3,
        "The test's level: higher stops the climb sooner.",
        symbol="α",
        above=0,
        below=1,
        stops=[0.0005, 0.005, 0.05, 0.3, 0.75, 0.995],
        tune=[0.0005, 0.05, 0.3, 0.75, 0.995],
    )

    def _learn(self) -> None:
        super()._learn()
        parents = self.classes.parents
        self._own = sum_to_one(self.classes.senses)
        self._under = self._own @ self.classes.ancestors
        self._sense_totals = (self.counts.argument_totals @ self._own)[:, None]
        self._totals = (self.counts.argument_totals @ self._under)[:, None]
        self._children = indicator(parents, len(parents)).T.tocsr()
        sisters = np.diff(self._children.indptr)
        self._critical = np.where(
            sisters > 1, scipy.special.chdtri(np.maximum(sisters - 1, 1), self.alpha), np.inf
        )

        depths = [0] * len(parents)
        for concept in range(1, len(parents)):
            depths[concept] = 1 + max(depths[parent] for parent in parents[concept])
        self._levels = [np.flatnonzero(np.equal(depths, d)) for d in range(1, max(depths) + 1)]
        width = max(map(len, parents))  # short lists are padded with their first parent
        self._parents = np.array([((some or [0]) * width)[:width] for some in parents])

    def _climb(self, rows: Indices) -> tuple[Indices, Floats]:
        """Classes × verbs: where the climb from each class stops, and p(q | class)."""
        with_verb = (self.counts.matrix[rows] @ self._under).T.toarray("C")
        rates = with_verb / self._totals
        seen, size = self._children @ with_verb, self._children @ self._totals
        pooled = ratio(seen, size)
        statistic = ratio(
            self._children @ (with_verb * rates) - seen * pooled, pooled * (1 - pooled)
        )

        verbs = np.arange(len(rows))
        tops = np.zeros(with_verb.shape, int)
        for level in self._levels:
            parents = self._parents[level]
            parent = np.take_along_axis(parents, statistic[parents].argmin(axis=1), axis=1)
            differs = statistic[parent, verbs] > self._critical[parent]
            tops[level] = np.where(differs, level[:, None], tops[parent, verbs])
        return tops, rates

    def _sense_probabilities(self, tops: Indices, rates: Floats) -> Floats:
        weights = np.take_along_axis(rates, tops, axis=0) * self._sense_totals
        totals = weights.sum(axis=0)
        return np.where(totals > 0, ratio(weights, totals), np.nan)

    def _noun_scores(self, rows: Indices, columns: Indices) -> Floats:
        return best_class(
            self._sense_probabilities(*self._climb(rows)), self.classes.senses[columns]
        )

    def describe(self, predicate: str, top: int = 10) -> list[Exhibit]:
        row = self.counts.predicates.position(predicate)
        tops, rates = self._climb(np.array([row]))
        probabilities = self._sense_probabilities(tops, rates)[:, 0]
        senses, seen = self.classes.senses, self.counts.row(row)
        nouns = largest(seen, top, (seen > 0) & self.classes.has_sense & self.lists("argument"))
        best = [max(senses[[noun]].indices, key=probabilities.__getitem__) for noun in nouns]
        table = pd.DataFrame(
            {
                "argument": self.counts.arguments.words[nouns],
                "count": seen[nouns].astype(int),
                "sense": self.classes.names[best],
                "generalised to": self.classes.names[tops[best, 0]],
            }
        )
        reading = "The verb's commonest nouns, their likeliest sense, and where its climb stops."
        return [Exhibit("How far the verb generalises", reading, table)]
