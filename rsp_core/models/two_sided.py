from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.errors import LimitError
from rsp_core.models.base import Model
from rsp_core.models.helpers.contexts import seen_elsewhere
from rsp_core.models.helpers.embedding import closeness, vectors
from rsp_core.models.helpers.parts import (
    nearest_verbs,
    neighbour_table,
    sum_exhibit,
    verb_contributions,
    weighed,
    word_table,
)
from rsp_core.models.parameters import MOST_EXPONENT, Choice, Number, evenly
from rsp_core.models.protocols import Exhibit
from rsp_core.numeric.arrays import Floats, Indices, Sparse, blocks, ratio, scale_rows
from rsp_core.numeric.linalg import times_sparse
from rsp_core.runtime.disk_cache import Arrays, stored
from rsp_core.runtime.progress import steps
from rsp_core.walk.ranking import PAPER, preferences

MOST_NOUNS = 100_000  # every noun is compared with every other
_VERB_FLOOR, _NOUN_FLOOR = 0.1, 0.03
_PAIRS_AT_ONCE = 10_000_000


class TwoSided(Model):
    """Walks to similar verbs and to similar nouns, with similarity from all relations.

    score = (P_Q · R)^(1 − balance) · (R · P_Aᵀ)^balance, times (1 + count)^evidence,
    (1 + count in other relations)^crossover and (verb's total / average verb's)^prior. Each side is
    divided by its mean over the relation's noun occurrences. So scores compare across verbs and
    relations, with about 1 for an average noun in the slot.
    """

    name = "two-sided"
    source = "the future work of Tian et al. 2013"
    compares_relations = True
    is_vectorised = True

    balance = Number(
        0.5,
        "0 asks only similar verbs, 1 only similar nouns.",
        least=0,
        most=1,
        stops=evenly(0, 1, 0.1),
        tune=[0.3, 0.4, 0.5, 0.6, 0.7],
        prominent=True,
    )
    verb_focus = Number(
        2.0,
        "Higher keeps the walk among the nearest verbs.",
        least=0,
        stops=evenly(1, 8, 0.5),
        tune=[1.5, 2, 3, 4],
        prominent=True,
        applies=lambda model: model.balance < 1,
    )
    noun_focus = Number(
        3.0,
        "Higher keeps the walk among the nearest nouns.",
        least=0,
        stops=evenly(1, 8, 0.5),
        tune=[2, 3, 4, 5],
        prominent=True,
        applies=lambda model: model.balance > 0,
    )
    evidence = Number(
        0.4,
        "How much a pair's own count adds.",
        least=0,
        most=MOST_EXPONENT,
        stops=evenly(0, 1, 0.05),
    )
    prior = Number(
        0.1,
        "How much the verb's frequency in this relation adds.",
        least=0,
        most=MOST_EXPONENT,
        stops=evenly(0, 0.5, 0.05),
    )
    crossover = Number(
        0.1,
        "How much the pair's count in the verb's other relations adds.",
        least=0,
        most=MOST_EXPONENT,
        stops=evenly(0, 0.5, 0.05),
        applies=lambda model: model.links != "own",
    )
    links = Choice(
        "all",
        "What makes words similar.",
        tune=["own", "corpus", "all"],
        meanings={
            "own": "this relation",
            "corpus": "all relations",
            "all": "all relations, and the noun taxonomy where there is one",
        },
    )
    dimensions = Number(
        250,
        "The length of the words' vectors.",
        least=1,
        stops=[10, 50, 100, 150, 250, 400],
        tune=[100, 250],
    )

    def _bytes_needed(self) -> int:
        contexts = sum(sum(self.corpus[name].shape) for name in self.corpus.relations)
        return 16 * min(self.dimensions, max(self.counts.shape)) * contexts

    def _learn(self) -> None:
        if self.counts.shape[1] > MOST_NOUNS:
            raise LimitError(
                f"The model {self.name} takes at most {MOST_NOUNS:,} nouns in a relation. "
                "Prune the rare ones (rsp build --min-argument)."
            )
        space = self.corpus, self.relation, self.links, self.dimensions
        self.verbs, self.nouns = vectors(*space)["verbs"], vectors(*space)["nouns"]
        walk = _noun_walk(*space, self.noun_focus)
        self._noun_totals, self._visits = walk["totals"], walk["visits"]
        self.preferences = preferences(self.counts, PAPER)
        self._average_preference = self.preferences @ (
            self.counts.argument_totals / self.counts.total
        )

    # Each side takes any starting point, so that a personalised walk can use it too.

    def verb_step(self, starts: Floats) -> Floats:
        """From each of these vectors, the probability of stepping to each verb."""
        weights = closeness(starts, self.verbs, self.verb_focus)
        return ratio(weights, weights.sum(axis=1, keepdims=True))

    def noun_step(self, starts: Indices, ends: Indices) -> Floats:
        """A block of P_A."""
        weights = closeness(self.nouns[starts], self.nouns[ends], self.noun_focus)
        weights *= ratio(1, self._noun_totals[starts, None])
        return weights

    def verb_side(self, step: Floats, columns: Indices) -> Floats:
        collected = times_sparse(step, self.preferences[:, columns])
        return ratio(collected, (step @ self._average_preference)[:, None]) + _VERB_FLOOR

    def noun_side(self, preferred: Sparse, columns: Indices) -> Floats:
        """How near each of these nouns is to the nouns in each row of `preferred`."""
        seen = np.unique(preferred.indices)
        weights = scale_rows(preferred, ratio(1, preferred @ self._visits))[:, seen].astype(
            np.float32
        )
        by_noun = weights.T.tocsr()
        parts = steps(blocks(len(columns), _PAIRS_AT_ONCE // len(seen)), "walking over nouns")
        near = [times_sparse(self.noun_step(columns[part], seen), by_noun) for part in parts]
        return np.vstack(near).T + _NOUN_FLOOR

    def combine(self, verb_side: Floats, noun_side: Floats) -> Floats:
        return verb_side ** (1 - self.balance) * noun_side**self.balance

    def sides(self, rows: Indices, columns: Indices) -> tuple[Floats, Floats]:
        step, preferred = self.verb_step(self.verbs[rows]), self.preferences[rows]
        by_verbs, by_nouns = self.verb_side(step, columns), self.noun_side(preferred, columns)
        if self._is_sceptical:  # on each side, the step that stays brought the pair itself
            at, to = (self.counts.matrix[rows][:, columns] == 1).nonzero()
            own = preferred[:, columns].toarray()[at, to]
            by_verbs[at, to] -= own * ratio(
                step[at, rows[at]], (step @ self._average_preference)[at]
            )
            by_nouns[at, to] -= own * ratio(
                1, self._noun_totals[columns[to]] * (preferred @ self._visits)[at]
            )
            return np.maximum(by_verbs, _VERB_FLOOR), np.maximum(by_nouns, _NOUN_FLOOR)
        return by_verbs, by_nouns

    def with_counts(self, scores: Floats, rows: Indices, columns: Indices) -> Floats:
        """Add what the pair's and the verb's own counts say, in place."""
        seen, totals = self.counts.matrix[rows][:, columns].tocoo(), self.counts.predicate_totals
        trusted = seen.data * (seen.data > self._is_sceptical)
        scores[seen.coords] *= (1 + trusted) ** self.evidence
        scores *= (totals[rows, None] / totals.mean()) ** self.prior
        return scores

    def block(self, rows: Indices, columns: Indices) -> Floats:
        scores = self.combine(*self.sides(rows, columns))
        if self.evidence + self.prior + self.crossover > 2:  # float32 could overflow
            scores = scores.astype(float)
        if self.links != "own":
            elsewhere = seen_elsewhere(self.corpus, self.relation)[rows][:, columns].tocoo()
            scores[elsewhere.coords] *= (1 + elsewhere.data) ** self.crossover
        return self.with_counts(scores, rows, columns)

    def neighbours(self, predicate: str, top: int = 10) -> pd.DataFrame:
        row = self.counts.predicates.position(predicate)
        step = self.verb_step(self.verbs[[row]])[0]
        return neighbour_table(self, row, self.verbs @ self.verbs[row], step, top)

    def similarity(self, predicates: Iterable[str]) -> Floats:
        some = self.verbs[[self.counts.predicates.position(predicate) for predicate in predicates]]
        return np.clip(some @ some.T, 0, 1)

    def explain(self, predicate: str, argument: str, top: int = 10) -> list[Exhibit]:
        row, column = (
            self.counts.predicates.position(predicate),
            self.counts.arguments.position(argument),
        )
        by_verbs, by_nouns = (
            side.item() for side in self.sides(np.array([row]), np.array([column]))
        )
        evidence = {
            "similar verbs": (by_verbs, 1 - self.balance),
            "similar nouns": (by_nouns, self.balance),
            **self.count_evidence(row, column),
        }
        if self.links != "own":
            elsewhere = seen_elsewhere(self.corpus, self.relation)[row, column]
            evidence["1 + count in other relations"] = 1 + elsewhere, self.crossover
        return [weighed(evidence), *self.explain_sides(row, column, top)]

    def count_evidence(self, row: int, column: int) -> dict[str, tuple[float, float]]:
        """What `with_counts` multiplies by: values and their exponents."""
        totals = self.counts.predicate_totals
        return {
            "1 + count": (1 + self.counts.matrix[row, column], self.evidence),
            "verb's frequency": (totals[row] / totals.mean(), self.prior),
        }

    def explain_sides(self, row: int, column: int, top: int) -> list[Exhibit]:
        nouns, preferred = self.counts.arguments, self.preferences[[row]]
        to_verbs = self.verb_step(self.verbs[[row]])[0]
        to_nouns = self.noun_step(np.array([column]), preferred.indices)[0]
        by_verbs = verb_contributions(
            self, to_verbs, self.preferences, nouns.words[column], top, "the sum"
        )
        by_nouns = sum_exhibit(
            self,
            "From similar nouns",
            "Each noun seen with the verb adds the probability of stepping to it from this noun × "
            "the verb's preference for it.",
            "argument",
            nouns.words[preferred.indices],
            to_nouns * preferred.data,
            top,
            "the sum",
            count=self.counts.row(row)[preferred.indices].astype(int),
            probability=to_nouns,
            preference=preferred.data,
        )
        scaled = "{} The value above is the sum / {:.3g}, which an average noun gets, + {:g}."
        return [
            replace(side, reading=scaled.format(side.reading, average, floor))
            for side, average, floor in (
                (by_verbs, to_verbs @ self._average_preference, _VERB_FLOOR),
                (by_nouns, (preferred @ self._visits).item(), _NOUN_FLOOR),
            )
        ]

    def describe(self, predicate: str, top: int = 10) -> list[Exhibit]:
        preferred = self.preferences[[self.counts.predicates.position(predicate)]].toarray()[0]
        table = word_table(
            self, "argument", self.counts.arguments.words, preferred, top, "preference"
        )
        reading = "The seen nouns that weigh most; nouns like them score high."
        return [
            nearest_verbs(self.neighbours(predicate, top)),
            Exhibit("The nouns behind the scores", reading, table),
        ]


@stored
def _noun_walk(corpus: Corpus, relation: str, links: str, dimensions: int, focus: float) -> Arrays:
    """P_A's row sums before scaling, and where one step leads from an average occurrence."""
    nouns, counts = vectors(corpus, relation, links, dimensions)["nouns"], corpus[relation]
    totals, visits = np.zeros(len(nouns), np.float32), np.zeros(len(nouns))
    for part in steps(blocks(len(nouns), _PAIRS_AT_ONCE // len(nouns)), "linking nouns"):
        weights = closeness(nouns[part], nouns, focus)
        totals[part] = weights.sum(axis=1)
        visits += (
            ratio(counts.argument_totals[part] / counts.total, totals[part]).astype(np.float32)
            @ weights
        )
    return {"totals": totals, "visits": visits}
