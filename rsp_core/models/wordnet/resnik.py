import numpy as np
import pandas as pd
import scipy  # loads scipy.special only when it is used

from rsp_core.models.helpers.parts import leading_words
from rsp_core.models.protocols import Exhibit
from rsp_core.models.wordnet.classes import TaxonomyModel, best_class
from rsp_core.numeric.arrays import Floats, Indices, largest, ratio, sum_to_one


class Resnik(TaxonomyModel):
    """A noun scores as the one of its WordNet classes that the verb is most associated with.

    A(q,c) = p(c|q) · ln(p(c|q) / p(c)) / S(q), where S(q) is the sum of the numerators. A noun's
    count is spread evenly over its senses and all their ancestors.
    """

    name = "resnik"
    source = "Resnik 1997"

    def _learn(self) -> None:
        super()._learn()
        self._members = (self.classes.senses @ self.classes.ancestors).sign()
        self._spread = sum_to_one(self._members)
        totals = self.counts.argument_totals @ self._spread
        self._prior = (totals / totals.sum())[:, None]

    def _association(self, rows: Indices) -> Floats:
        """Classes × verbs; −∞ for a class that was never seen with the verb."""
        given = sum_to_one(self.counts.matrix[rows] @ self._spread).T.toarray()
        terms = scipy.special.xlogy(given, given / self._prior)
        strength = terms.sum(axis=0)
        association = ratio(terms, np.where(strength > 1e-12, strength, 0))
        return np.where(given > 0, association, -np.inf)

    def _noun_scores(self, rows: Indices, columns: Indices) -> Floats:
        scores = best_class(self._association(rows), self._members[columns])
        return np.where(np.isinf(scores), np.nan, scores)

    def describe(self, predicate: str, top: int = 10) -> list[Exhibit]:
        row = self.counts.predicates.position(predicate)
        association = self._association(np.array([row]))[:, 0]
        best = largest(association, top, np.isfinite(association))
        seen = self._members[:, best].T.toarray() * self.counts.row(row)
        table = pd.DataFrame(
            {
                "class": self.classes.names[best],
                "association": association[best],
                "nouns": [leading_words(self, "argument", counts) for counts in seen],
            }
        )
        reading = "The classes that the verb takes far more often than other verbs do."
        return [Exhibit("The verb's classes", reading, table)]
