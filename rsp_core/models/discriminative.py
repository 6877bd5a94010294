import copy
from typing import Self

import numpy as np
import pandas as pd

from rsp_core.corpora.confounders import draw_confounders, hold_out
from rsp_core.corpora.corpus import Corpus
from rsp_core.models.base import Model
from rsp_core.models.ease import EASE
from rsp_core.models.helpers.contexts import seen_elsewhere
from rsp_core.models.helpers.parts import weighed
from rsp_core.models.parameters import Number
from rsp_core.models.protocols import Exhibit
from rsp_core.models.two_sided import TwoSided
from rsp_core.numeric.arrays import Floats, Indices, blocks
from rsp_core.runtime.disk_cache import Arrays, stored
from rsp_core.runtime.progress import each

FEATURES = ("similar verbs", "similar nouns", "EASE", "noun frequency", "count in other relations")
EASE_PENALTY = 300
_WITHOUT_DATA = np.array([1.0, 1.0, 0.0, 0.0, 0.2])  # the two-sided walk
_PULL = 5.0  # towards those weights, as strong as a few pairs
_DRAWS = 6
_EASE_UNIT = 0.02  # above it, EASE's scores are compressed like the logarithms beside them
_CELLS_AT_ONCE = 10_000_000


class Discriminative(Model):
    """Learns how far to trust each of several models, from pairs that it hides from the corpus.

    The base models are fitted without the hidden pairs, and a logistic regression learns to rank
    each above its confounders from their scores. Its weights then combine the base models fitted
    on everything. The scale is that of `two-sided`.
    """

    name = "discriminative"
    source = "the future work of Tian et al. 2013, after Bergsma et al. 2008"
    compares_relations = True
    is_vectorised = True

    seed = Number(0, "Which pairs are hidden.", least=0, stops=range(10), below=2**31)

    def _bytes_needed(self) -> int:
        return 24 * self.counts.shape[0] ** 2  # EASE, with and without the hidden pairs

    def _learn(self) -> None:
        weights = _weights(self.corpus, self.relation, self.seed)["weights"]
        self.weights = weights / np.abs(weights[:3]).sum()
        self._bases = _Bases(self.corpus, self.relation)

    def sceptical(self) -> Self:
        other = super().sceptical()
        other._bases = copy.copy(self._bases)
        other._bases.walk = self._bases.walk.sceptical()
        return other

    def block(self, rows: Indices, columns: Indices) -> Floats:
        features = zip(self.weights.tolist(), self._bases.features(rows, columns), strict=True)
        scores = np.exp(sum(weight * feature for weight, feature in features))
        return self._bases.walk.with_counts(scores, rows, columns)

    def explain(self, predicate: str, argument: str, top: int = 10) -> list[Exhibit]:
        row, column = (
            self.counts.predicates.position(predicate),
            self.counts.arguments.position(argument),
        )
        walk, features = self._bases.walk, self._bases.features(np.array([row]), np.array([column]))
        values = (np.exp(feature.item()) for feature in features)
        learned = dict(zip(FEATURES, zip(values, self.weights, strict=True), strict=True))
        return [
            weighed(learned | walk.count_evidence(row, column)),
            *walk.explain_sides(row, column, top),
        ]

    def describe(self, predicate: str, top: int = 10) -> list[Exhibit]:
        table = pd.DataFrame({"evidence": FEATURES, "weight": self.weights})
        reading = "The exponent that each kind of evidence earned on this corpus, for every verb."
        return [
            Exhibit("What it trusts", reading, table),
            *self._bases.walk.describe(predicate, top),
        ]


class _Bases:
    def __init__(self, corpus: Corpus, relation: str) -> None:
        self.walk, self.ease = TwoSided(), EASE(penalty=EASE_PENALTY)
        each(
            [self.walk, self.ease],
            lambda model: model.name,
            lambda model: model.fit(corpus, relation),
        )

    def features(self, rows: Indices, columns: Indices) -> list[Floats]:
        """A block for each of `FEATURES`."""
        totals = self.walk.counts.argument_totals
        usual = np.average(np.log(totals), weights=totals)
        frequency = (np.log(totals[columns]) - usual).astype(np.float32)
        ease = np.arcsinh(self.ease.block(rows, columns).astype(np.float32) / _EASE_UNIT)
        by_verbs, by_nouns = map(np.log, self.walk.sides(rows, columns))
        elsewhere = seen_elsewhere(self.walk.corpus, self.walk.relation)[rows][:, columns]
        crossed = elsewhere.astype(np.float32).log1p().toarray()
        return [by_verbs, by_nouns, ease, np.broadcast_to(frequency, ease.shape), crossed]


@stored
def _weights(corpus: Corpus, relation: str, seed: int) -> Arrays:
    random = np.random.default_rng(seed)
    hidden = hold_out(corpus[relation], random)
    bases = _Bases(corpus.without(relation, hidden["predicate"], hidden["argument"]), relation)
    left = bases.walk.counts
    rows = left.predicates.find(hidden["predicate"])
    columns = left.arguments.find(hidden["argument"])
    drawn = draw_confounders(left, rows, columns, _DRAWS, random)
    nouns = np.column_stack([columns, drawn["random"], np.tile(drawn["nearest"], _DRAWS // 2)])

    leads = [np.empty((0, len(FEATURES)))]
    verbs = np.unique(rows[nouns[:, 1] >= 0])
    for part in blocks(len(verbs), _CELLS_AT_ONCE // left.shape[1]):
        pairs = np.flatnonzero(np.isin(rows, verbs[part]) & (nouns[:, 1] >= 0))
        cells = np.searchsorted(verbs[part], rows[pairs])[:, None], nouns[pairs]
        values = np.stack(
            [f[cells] for f in bases.features(verbs[part], np.arange(left.shape[1]))], -1
        )
        leads.append((values[:, :1] - values[:, 1:])[nouns[pairs, 1:] >= 0])
    return {"weights": rank_weights(np.concatenate(leads), _WITHOUT_DATA, _PULL * 2 * _DRAWS)}


def rank_weights(leads: Floats, prior: Floats, pull: float) -> Floats:
    """Logistic regression under which each row of `leads` comes out positive, pulled to `prior`."""
    from scipy.optimize import minimize
    from scipy.special import expit

    def loss(weights: Floats) -> tuple[float, Floats]:
        margins, away = leads @ weights, weights - prior
        value = np.logaddexp(0, -margins).sum() + pull / 2 * away @ away
        return value, pull * away - expit(-margins) @ leads

    return minimize(loss, prior, jac=True, method="L-BFGS-B").x
