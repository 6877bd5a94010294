"""What the counts say about a pair, kind by kind, for the `event` model to weigh."""

import numpy as np

from rsp_core.corpora.corpus import Corpus
from rsp_core.models.two_sided import TwoSided
from rsp_core.numeric.arrays import Floats, Indices, blocks

OPPOSITE = {"dobj": "nsubj", "nsubj": "dobj"}


class CountEvidence:
    """A pair that was seen once gets no credit for that."""

    def __init__(self, corpus: Corpus, relation: str) -> None:
        self.walk = TwoSided().fit(corpus, relation).sceptical()
        other = OPPOSITE.get(relation, "")
        self._other = TwoSided().fit(corpus, other).sceptical() if other in corpus else None

    def of_block(self, rows: Indices, columns: Indices) -> dict[str, Floats]:
        """Each is about 0 for an average pair, and most are logarithms."""
        walk, counts = self.walk, self.walk.counts
        by_verbs, by_nouns = map(np.log, walk.sides(rows, columns))
        seen = counts.matrix[rows][:, columns].astype(np.float32).toarray()
        nouns, verbs = np.log(counts.argument_totals), np.log(counts.predicate_totals)
        evidence = {
            "similar verbs": by_verbs,
            "similar nouns": by_nouns,
            "count": np.log(np.maximum(seen, 1)),
            "lag behind the other role": self._lag(by_verbs + by_nouns, rows, columns),
            "noun's frequency": nouns[columns] - np.average(nouns, weights=counts.argument_totals),
            "verb's frequency": verbs[rows, None]
            - np.average(verbs, weights=counts.predicate_totals),
        }
        return {name: np.broadcast_to(values, seen.shape) for name, values in evidence.items()}

    def of_cells(self, rows: Indices, columns: Indices) -> dict[str, Floats]:
        found: dict[str, Floats] = {}
        order = np.argsort(rows, kind="stable")
        for some in (order[part] for part in blocks(len(rows), 1000)):
            verbs, row_at = np.unique(rows[some], return_inverse=True)
            nouns, column_at = np.unique(columns[some], return_inverse=True)
            for name, block in self.of_block(verbs, nouns).items():
                found.setdefault(name, np.empty(len(rows)))[some] = block[row_at, column_at]
        return found

    def _lag(self, own: Floats, rows: Indices, columns: Indices) -> Floats:
        lead = np.zeros(own.shape, np.float32)
        if self._other is not None:
            ours, theirs = self.walk.counts, self._other.counts
            verbs = theirs.predicates.find(ours.predicates.words[rows])
            nouns = theirs.arguments.find(ours.arguments.words[columns])
            if (verbs >= 0).any() and (nouns >= 0).any():
                known = np.ix_(verbs >= 0, nouns >= 0)
                by_verbs, by_nouns = self._other.sides(verbs[verbs >= 0], nouns[nouns >= 0])
                lead[known] = own[known] - np.log(by_verbs * by_nouns)
        return np.minimum(lead, 0)
