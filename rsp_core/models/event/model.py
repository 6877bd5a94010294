from collections.abc import Hashable

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.events import parts_of
from rsp_core.models.base import Model
from rsp_core.models.event import neural
from rsp_core.models.event.casting import stand_in_notes
from rsp_core.models.event.evidence import near_nouns_of
from rsp_core.models.event.judge import Judged, judge, judge_cells
from rsp_core.models.event.kinds import KINDS
from rsp_core.models.event.reasons import reasons
from rsp_core.models.event.scale import RATINGS, Scale, scale_of
from rsp_core.models.event.slots import cells_at, slots_of
from rsp_core.models.event.space import space_of
from rsp_core.models.helpers.parts import product_exhibit, sum_exhibit, word_table
from rsp_core.models.neural import hub
from rsp_core.models.parameters import Choice
from rsp_core.models.protocols import EventScores, Exhibit
from rsp_core.numeric.arrays import Floats, Indices, dense_row, largest, ratio

_AVERAGE = 0.3  # about that of possible × typical over rated items


class Event(Model):
    """Judges whole events: is this possible, and how typical is it?

    A small network weighs what the counts say of each noun in its role. An event is as possible as
    its worst role, and more typical where its nouns often share sentences. The score is the product
    of the two answers, with about 1 for an average item. Where that was tested, it also predicts a
    rating of plausibility, with a verdict and a reason.
    """

    name = "event"
    source = "this project"
    compares_relations = True
    is_vectorised = True
    presets = {"neural": {"sources": "neural"}}

    sources = Choice(
        "counts",
        "What it learns from.",
        meanings={"counts": "the corpus alone", "neural": "also two networks that read every word"},
    )

    @property
    def is_costly(self) -> bool:  # type: ignore[override]
        return self.sources == "neural"

    has_own_data = reads_sentences = is_costly

    @property
    def identity(self) -> Hashable:
        networks = neural.NETWORKS if self.is_costly else []
        return super().identity, *(network.name for network in networks)

    def _check(self, corpus: Corpus, relation: str) -> None:
        if self.is_costly:
            hub.check(corpus, *neural.NETWORKS)
            neural.check_networks()

    def scale(self, corpus: Corpus) -> Scale | None:
        """How its ratings fared in their test; None where it gives none."""
        return neural.scale() if self.is_costly else scale_of(corpus)

    def _learn(self) -> None:
        space = space_of(self.corpus)
        self._verbs = space.predicates(self.relation).vocabulary.find(self.counts.predicates.words)
        self._nouns = space.nouns.vocabulary.find(self.counts.arguments.words)

    def block(self, rows: Indices, columns: Indices) -> Floats:
        cells = np.repeat(rows, len(columns)), np.tile(columns, len(rows))
        return self._factors(*cells).prod(axis=1).to_numpy(float).reshape(len(rows), len(columns))

    def _cells(self, rows: Indices, columns: Indices) -> Floats:
        width = self.counts.shape[1]
        cells, at = np.unique(rows.astype(int) * width + columns, return_inverse=True)
        return self._factors(*np.divmod(cells, width)).prod(axis=1).to_numpy(float)[at]

    def _factors(self, rows: Indices, columns: Indices) -> pd.DataFrame:
        """Of each pair's score."""
        if self.is_costly:
            verbs, nouns = self.counts.predicates.words[rows], self.counts.arguments.words[columns]
            pairs = pd.DataFrame({"relation": self.relation, "predicate": verbs, "argument": nouns})
            return neural.rate(judge(self.corpus, parts_of(pairs))).filter(regex="^by_")
        found = judge_cells(self.corpus, self.relation, self._verbs[rows], self._nouns[columns])
        return pd.DataFrame({"possible": found["possible"], "typical": found["typical"] / _AVERAGE})

    def explain(self, predicate: str, argument: str, top: int = 10) -> list[Exhibit]:
        row, column = (
            self.counts.predicates.position(predicate),
            self.counts.arguments.position(argument),
        )
        factors = self._factors(np.array([row]), np.array([column])).iloc[0]
        reading = (
            "What each source adds. Above 1 it raises the score."
            if self.is_costly
            else "The chance that the pair is possible, and its typicality beside the average."
        )
        space, noun = space_of(self.corpus), self._nouns[[column]]
        near = near_nouns_of(space, noun)[0]
        words = space.nouns.vocabulary.words[near]
        counts = cells_at(
            slots_of(self.corpus, space, self.relation).counts, self._verbs[[row]], near
        )
        alike = sum_exhibit(
            self,
            "From similar nouns",
            "How often the verb was seen with the nouns most like this one. That is a large part "
            "of the evidence.",
            "argument",
            words,
            counts,
            top,
            "the sum",
            similarity=space.nouns.vectors[near] @ space.nouns.vectors[noun[0]],
        )
        named = factors.rename(lambda name: name.removeprefix("by_").replace("_", " "))
        return [product_exhibit(reading, named.to_dict()), alike]

    def describe(self, predicate: str, top: int = 10) -> list[Exhibit]:
        space, verb = space_of(self.corpus), self._verbs[self.counts.predicates.position(predicate)]
        weights = dense_row(slots_of(self.corpus, space, self.relation).weights, verb)
        nouns = word_table(self, "argument", space.nouns.vocabulary.words, weights, top, "weight")
        exhibits = [Exhibit("The nouns behind the scores", "Nouns like these score high.", nouns)]
        shares = ratio(weights @ space.kinds, weights.sum())
        if len(best := largest(shares, top, shares > 0)):
            kinds = pd.DataFrame({"kind": np.array([*KINDS.values()])[best], "share": shares[best]})
            exhibits.append(Exhibit("The kinds that it takes", "Of its nouns, by weight.", kinds))
        return exhibits

    def score_events(self, corpus: Corpus, parts: pd.DataFrame) -> EventScores:
        """With the `RATINGS`, a `verdict` and a `reason` where they were tested, `plausibility` as
        the chance in per cent that the item is possible, and the factor `by_` each source."""
        self._check(corpus, "")
        judged = judge(corpus, parts)
        items, words = judged.items, judged.in_words()
        words["reason"] = reasons(corpus, judged, words)
        if self.is_costly:
            figures = neural.rate(judged)
            figures["reason"] = neural.reasons(judged, figures, words)
        else:
            by_counts = items["possible"] * items["typical_alone"] / _AVERAGE
            by_company = items["typical"] / items["typical_alone"]
            plausibility = (100 * items["possible"][words.index]).where(~items["is_doubtful"])
            figures = pd.DataFrame({"score": by_counts * by_company, **words}).assign(
                plausibility=plausibility, by_counts=by_counts, by_company=by_company
            )
        figures = figures.reindex(range(parts["item"].nunique()))
        figures = figures.astype(dict.fromkeys(RATINGS, float)).fillna(
            {"verdict": "", "reason": ""}
        )
        notes = [""] * len(parts) if self.is_costly else stand_in_notes(corpus, judged.cast)
        return EventScores(figures, _part_scores(judged), notes)

    def score_parts(self, corpus: Corpus, parts: pd.DataFrame) -> Floats:
        return _part_scores(judge(corpus, parts))


def _part_scores(judged: Judged) -> Floats:
    return (judged.parts["possible"] * judged.parts["typical"] / _AVERAGE).to_numpy(float)
