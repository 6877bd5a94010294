from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.models.base import Model
from rsp_core.models.helpers.association import company_vectors, weakest_link
from rsp_core.models.helpers.event_weights import Weights, weights_for
from rsp_core.models.helpers.evidence import CountEvidence, with_stand_ins
from rsp_core.models.helpers.parts import weighed
from rsp_core.models.neural import hub, lm, vectors
from rsp_core.models.parameters import Choice
from rsp_core.models.protocols import EventScores, Exhibit
from rsp_core.numeric.arrays import Floats, Indices, stacked
from rsp_core.runtime.progress import each


class Event(Model):
    """Scores whole events, and words that the corpus lacks, by weighing several kinds of evidence.

    A pair's score is a product of evidence to learned exponents: the two sides of `two-sided`, the
    pair's count, and how far it lags behind the same noun in the other role. An event's joins
    those of its parts with how often its nouns share sentences. The exponents were fitted to
    English ratings, and 1 is an average item.
    """

    name = "event"
    source = "this project"
    compares_relations = True
    is_vectorised = True
    presets = {"neural": {"sources": "neural"}}

    sources = Choice(
        "counts",
        "What it learns from.",
        meanings={"counts": "the corpus alone", "neural": "also word vectors and a language model"},
    )

    @property
    def is_costly(self) -> bool:  # type: ignore[override]
        return self.sources == "neural"

    has_own_data = is_costly

    @property
    def identity(self) -> Hashable:
        return super().identity, self.is_costly and hub.chosen()

    @property
    def weights(self) -> Weights:
        return weights_for(self.sources)

    def _check(self, corpus: Corpus, relation: str) -> None:
        if self.is_costly:
            hub.check(corpus, hub.ENCODER, hub.LANGUAGE_MODEL)

    def _learn(self) -> None:
        self._counted = CountEvidence(self.corpus, self.relation)

    def block(self, rows: Indices, columns: Indices) -> Floats:
        scores = self._by_counts(rows, columns)
        return scores * self._by_neural(*np.broadcast_arrays(rows[:, None], columns))

    def _cells(self, rows: Indices, columns: Indices) -> Floats:
        if not self.is_costly:
            return super()._cells(rows, columns)
        return np.exp(self._sum(self._counted.of_cells(rows, columns))) * self._by_neural(
            rows, columns
        )

    def _by_counts(self, rows: Indices, columns: Indices) -> Floats:
        return stacked(
            len(rows),
            2_000_000 // len(columns),
            lambda part: np.exp(self._sum(self._counted.of_block(rows[part], columns))),
        )

    def _by_neural(self, rows: Indices, columns: Indices) -> Floats | float:
        if not self.is_costly:
            return 1.0
        found = _neural_evidence(self._pairs(rows.ravel(), columns.ravel()))
        return np.exp(self._sum(found, with_constant=False)).reshape(rows.shape)

    def _pairs(self, rows: Indices, columns: Indices) -> pd.DataFrame:
        verbs, nouns = self.counts.predicates.words[rows], self.counts.arguments.words[columns]
        return pd.DataFrame({"relation": self.relation, "predicate": verbs, "argument": nouns})

    def _sum(self, evidence: dict[str, Floats], with_constant: bool = True) -> Any:
        weights = self.weights.part
        terms = (weights[name] * values for name, values in evidence.items())
        return sum(terms, weights["constant"] * with_constant)

    def explain(self, predicate: str, argument: str, top: int = 10) -> list[Exhibit]:
        row, column = (
            self.counts.predicates.position(predicate),
            self.counts.arguments.position(argument),
        )
        cell = np.array([row]), np.array([column])
        evidence = self._counted.of_cells(*cell) | {"constant": np.ones(1)}
        evidence |= _neural_evidence(self._pairs(*cell)) if self.is_costly else {}
        factors = {
            k: (np.exp(evidence[k].item()), weight) for k, weight in self.weights.part.items()
        }
        return [weighed(factors), *self._counted.walk.explain_sides(row, column, top)]

    def describe(self, predicate: str, top: int = 10) -> list[Exhibit]:
        table = pd.Series(self.weights.part).rename_axis("evidence").reset_index(name="weight")
        reading = "The exponent that each kind of evidence earned on ratings, for every verb."
        return [
            Exhibit("What it trusts", reading, table),
            *self._counted.walk.describe(predicate, top),
        ]

    def score_events(self, corpus: Corpus, parts: pd.DataFrame) -> EventScores:
        """With a predicted rating and its 80% interval, and the factor `by_` each source."""
        evidence, notes = self.part_evidence(corpus, parts)
        of_events = self.event_evidence(corpus, parts)
        return EventScores(
            *self.weights.apply(evidence, of_events, parts["item"].to_numpy()), notes
        )

    def part_evidence(self, corpus: Corpus, parts: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
        """A row for each part, and a note on its stand-ins. The row is empty if there is none."""
        self._check(corpus, "")
        notes, groups = [""] * len(parts), parts.groupby("relation").indices

        def counted(relation: str) -> pd.DataFrame:
            nearest = vectors.nearest_in(corpus, relation) if self.is_costly else None
            found, said = with_stand_ins(corpus, relation, parts.iloc[groups[relation]], nearest)
            for at, note in zip(groups[relation], said, strict=True):
                notes[at] = note
            return found

        tables = each([name for name in groups if name in corpus], str, counted)
        evidence = pd.concat([*tables, pd.DataFrame(columns=["count"], dtype=float)]).reindex(
            parts.index
        )
        if self.is_costly:
            is_whole = (parts["predicate"] != "") & (parts["argument"] != "")
            neural = pd.DataFrame(_neural_evidence(parts[is_whole]), parts.index[is_whole])
            evidence = evidence.fillna(0).join(neural).where(is_whole, axis=0)
        return evidence, notes

    def event_evidence(self, corpus: Corpus, parts: pd.DataFrame) -> pd.DataFrame:
        """A row for each item, on how its nouns go together."""
        nouns = parts["argument"].tolist()
        cosines = weakest_link(parts, company_vectors(corpus, nouns))
        found = {"company of the nouns": np.sqrt(np.maximum(cosines, 0))}
        if self.is_costly:
            found |= vectors.event_evidence(parts) | lm.event_evidence(parts)
        return pd.DataFrame(found)


def _neural_evidence(pairs: pd.DataFrame) -> dict[str, Floats]:
    return vectors.part_evidence(pairs) | lm.part_evidence(pairs)
