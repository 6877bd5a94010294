import functools
import tomllib
from collections.abc import Hashable
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from rsp_core.corpora.catalog import data_file
from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.events import NAME
from rsp_core.models.base import Model
from rsp_core.models.helpers.association import company_vectors, weakest_link
from rsp_core.models.helpers.evidence import CountEvidence
from rsp_core.models.helpers.parts import weighed
from rsp_core.models.helpers.stand_ins import StandIns
from rsp_core.models.neural import hub, lm, vectors
from rsp_core.models.parameters import Choice
from rsp_core.models.protocols import EventScores, Exhibit
from rsp_core.numeric.arrays import Floats, Indices, stacked
from rsp_core.runtime.progress import each

RATINGS = ("predicted_rating", "predicted_low", "predicted_high")
_SOURCES = {"company": "company", "vectors": "vectors", "lm": "language_model"}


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
    def weights(self) -> dict[str, Any]:
        return _weights()[self.sources]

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
        weights = self.weights["part"]
        terms = (weights[name] * values for name, values in evidence.items() if name in weights)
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
            k: (np.exp(evidence[k].item()), weight) for k, weight in self.weights["part"].items()
        }
        return [weighed(factors), *self._counted.walk.explain_sides(row, column, top)]

    def describe(self, predicate: str, top: int = 10) -> list[Exhibit]:
        table = pd.Series(self.weights["part"]).rename_axis("evidence").reset_index(name="weight")
        reading = "The exponent that each kind of evidence earned on ratings, for every verb."
        return [
            Exhibit("What it trusts", reading, table),
            *self._counted.walk.describe(predicate, top),
        ]

    def score_events(self, corpus: Corpus, parts: pd.DataFrame) -> EventScores:
        """With a predicted rating and its 80% interval, and the factor `by_` each source."""
        evidence, notes = self.part_evidence(corpus, parts)
        by_part = _by_source(evidence, self.weights["part"])
        totals = by_part.sum(axis=1, skipna=False)
        items, weights = parts["item"].to_numpy(), self.weights["event"]
        scored = totals.notna().groupby(items).sum()
        weakest = by_part.iloc[totals.fillna(np.inf).groupby(items).idxmin()].set_axis(scored.index)
        joined = (
            weights["mean part"] * by_part.groupby(items).mean() + weights["weakest part"] * weakest
        )
        joined = joined.add(
            _by_source(self.event_evidence(corpus, parts).fillna(self.weights["usual"]), weights),
            fill_value=0,
        )
        sources = joined.where(
            scored > 1, weakest.reindex(columns=joined.columns, fill_value=0), axis=0
        )
        # With a noun left out, the rest would pass for the whole.
        sources = sources.where(totals.notna().groupby(items).all(), axis=0)
        total = sources.sum(axis=1, skipna=False).to_numpy()
        ratings = {
            name: np.where(
                scored > 1,
                *(
                    rating_curve(total, *self.weights[f"{kind} ratings"][name])
                    for kind in ("event", "part")
                ),
            )
            for name in RATINGS
        }
        ratings["predicted_low"] = np.minimum(ratings["predicted_low"], ratings["predicted_rating"])
        ratings["predicted_high"] = np.maximum(
            ratings["predicted_high"], ratings["predicted_rating"]
        )
        figures = pd.DataFrame(
            {"score": np.exp(total), **ratings, **np.exp(sources).add_prefix("by_")}
        )
        return EventScores(figures, np.exp(totals.to_numpy()), notes)

    def part_evidence(self, corpus: Corpus, parts: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
        """A row for each part, and a note on its stand-ins. The row is empty if there is none."""
        self._check(corpus, "")
        notes, groups = [""] * len(parts), parts.groupby("relation").indices

        def counted(relation: str) -> pd.DataFrame:
            nearest = vectors.nearest_in(corpus, relation) if self.is_costly else None
            found, said = _counted(corpus, relation, parts.iloc[groups[relation]], nearest)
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


def _counted(
    corpus: Corpus, relation: str, parts: pd.DataFrame, nearest: Any
) -> tuple[pd.DataFrame, list[str]]:
    """The mean over each part's stand-ins."""
    stand_ins, counts = StandIns(corpus, relation, nearest), corpus[relation]
    cells, notes = [], []
    for at, verb, noun in zip(parts.index, parts["predicate"], parts["argument"], strict=True):
        verbs, nouns = stand_ins.find(verb, "predicate"), stand_ins.find(noun, "argument")
        cells += [(at, *words) for words in product(verbs, nouns)]
        notes.append(
            "; ".join(
                f"“{word.removesuffix(NAME)}” counted as "
                f"{', '.join(f'“{other}”' for other in found)}"
                for word, found in ((verb, verbs), (noun, nouns))
                if found and found != [word] and verbs and nouns
            )
        )
    if not cells:
        return pd.DataFrame(dtype=float), notes
    owners, verbs, nouns = map(list, zip(*cells, strict=True))
    evidence = CountEvidence(corpus, relation).of_cells(
        counts.predicates.find(verbs), counts.arguments.find(nouns)
    )
    return pd.DataFrame(evidence).groupby(np.array(owners)).mean(), notes


def _neural_evidence(pairs: pd.DataFrame) -> dict[str, Floats]:
    return vectors.part_evidence(pairs) | lm.part_evidence(pairs)


def _by_source(evidence: pd.DataFrame, weights: dict[str, float]) -> pd.DataFrame:
    """The weighed evidence, summed for each source. A name's first word says which that is."""
    sums = {"counts": np.full(len(evidence), weights["constant"])}
    for name, weight in weights.items():
        if name not in ("constant", "mean part", "weakest part"):
            source = _SOURCES.get(name.replace(":", " ").split()[0], "counts")
            values = (
                evidence[name].to_numpy()
                if name in evidence
                else np.where(evidence.iloc[:, 0].isna(), np.nan, 0)
            )
            sums[source] = sums.get(source, 0) + weight * values
    return pd.DataFrame(sums)


def rating_curve(total: Floats, slope: float, offset: float) -> Floats:
    """From the logarithm of a score to the scale from 1 to 7."""
    return 4 + 3 * np.tanh(slope * total + offset)


@functools.cache
def _weights() -> dict[str, Any]:
    return tomllib.loads(data_file("event.toml").read_text("utf-8"))
