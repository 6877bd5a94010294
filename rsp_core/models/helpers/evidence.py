"""What the counts say about a pair, kind by kind, for the `event` model to weigh."""

from itertools import product

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.names import split_name
from rsp_core.models.helpers.stand_ins import Nearest, StandIns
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


def with_stand_ins(
    corpus: Corpus, relation: str, parts: pd.DataFrame, nearest: Nearest | None
) -> tuple[pd.DataFrame, list[str]]:
    """Each part's evidence, as the mean over its stand-ins, and a note that names them."""
    stand_ins, counts = StandIns(corpus, relation, nearest), corpus[relation]
    cells, notes = [], []
    for at, verb, noun in zip(parts.index, parts["predicate"], parts["argument"], strict=True):
        verbs, nouns = stand_ins.find(verb, "predicate"), stand_ins.find(noun, "argument")
        cells += [(at, *words) for words in product(verbs, nouns)]
        said = (_stood_in(verb, verbs), _stood_in(noun, nouns)) if verbs and nouns else ()
        notes.append("; ".join(filter(None, said)))
    if not cells:
        return pd.DataFrame(dtype=float), notes
    owners, verbs, nouns = map(list, zip(*cells, strict=True))
    rows, columns = counts.predicates.find(verbs), counts.arguments.find(nouns)
    evidence = pd.DataFrame(CountEvidence(corpus, relation).of_cells(rows, columns))
    return evidence.groupby(np.array(owners)).mean(), notes


def _stood_in(word: str, others: list[str]) -> str:
    listed = ", ".join(f"“{other}”" for other in others)
    return f"“{split_name(word)[0]}” counted as {listed}" * (others != [word])
