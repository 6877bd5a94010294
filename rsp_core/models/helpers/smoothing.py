"""What RSP and Dagan's model share: a verb's scores are a weighted sum of other verbs' rows."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from rsp_core.models.base import Model
from rsp_core.models.helpers.parts import nearest_verbs, neighbour_table, verb_contributions
from rsp_core.models.protocols import Exhibit
from rsp_core.numeric.arrays import Floats, Indices, Sparse, dense_row
from rsp_core.numeric.linalg import times_sparse
from rsp_core.numeric.symmetric import Symmetric


class SmoothingModel(Model):
    """The large matrices are looked up when needed, so a fitted model keeps none alive."""

    is_vectorised = True

    @property
    @abstractmethod
    def similarities(self) -> Symmetric:
        """Of every two verbs, from 0 to 1."""

    @property
    @abstractmethod
    def propagated_preferences(self) -> Sparse:
        """Verbs × nouns: the rows that a verb's scores are a weighted sum of."""

    @abstractmethod
    def _verb_weights(self, row: int) -> Floats:
        """The weight of each verb in this one's scores."""

    def _similarity_rows(self, rows: Sequence[int]) -> Floats:
        return self.similarities[list(rows)]

    def walk(self, predicate: str) -> Floats:
        """The share of each predicate in this one's scores. In RSP, a row of P̃: the probability
        that a walk from the predicate ends there."""
        return self._verb_weights(self.counts.predicates.position(predicate)).copy()

    def unsmoothed(self, predicate: str) -> Floats:
        return dense_row(self.propagated_preferences, self.counts.predicates.position(predicate))

    def neighbours(self, predicate: str, top: int = 10) -> pd.DataFrame:
        row = self.counts.predicates.position(predicate)
        return neighbour_table(
            self, row, self._similarity_rows([row])[0], self._verb_weights(row), top
        )

    def similarity(self, predicates: Iterable[str]) -> Floats:
        rows = [self.counts.predicates.position(predicate) for predicate in predicates]
        return self._similarity_rows(rows)[:, rows]

    def explain(self, predicate: str, argument: str, top: int = 10) -> list[Exhibit]:
        weights = self._verb_weights(self.counts.predicates.position(predicate))
        return [verb_contributions(self, weights, self.propagated_preferences, argument, top)]

    def describe(self, predicate: str, top: int = 10) -> list[Exhibit]:
        return [nearest_verbs(self.neighbours(predicate, top))]


def collect_sceptically(ends: Floats, rows: Indices, collected: Sparse, seen: Sparse) -> Floats:
    """ends @ collected, without what each row's own verb lends to the pairs that it has `seen`
    once. That part is left out and not subtracted, since it can dwarf the rest."""
    own = np.arange(len(rows)), rows
    others = ends.copy()
    others[own] = 0
    lent = ends[own][:, None] * collected[rows].toarray() * (seen.toarray() != 1)
    return times_sparse(others, collected) + lent
