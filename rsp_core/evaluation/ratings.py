"""Do a model's scores order pairs as people's ratings do?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.events import parts_of
from rsp_core.corpora.typed import LOW_COVERAGE, describe_coverage
from rsp_core.errors import UnavailableError
from rsp_core.evaluation.bootstrap import Estimate, why_no_interval
from rsp_core.evaluation.correlation import correlations, spearman
from rsp_core.evaluation.pairs import answers_of, caveat, pairs_to_score, rated_lemmas
from rsp_core.evaluation.results import (
    FEWEST_ITEMS,
    Results,
    all_covered,
    comparable,
    joined_notes,
    with_notes,
)
from rsp_core.ingest.load import Given, Ratings, load_corpus, load_ratings
from rsp_core.models.base import Model
from rsp_core.models.helpers.scoring import score_pairs, unused_roles, word_frequencies
from rsp_core.models.naming import Models, labelled
from rsp_core.numeric.arrays import Floats, Indices
from rsp_core.phrases import number_of
from rsp_core.runtime.cache import cached, cached_property

_EXAMPLES = 4
NEAR = 0.25  # the gap between two percentiles, up to which a model has an item right


@dataclass(frozen=True)
class RatedScores:
    scores: Floats
    note: str


@cached
def without_rated(corpus: Corpus, ratings: Ratings) -> Corpus:
    for relation, items in parts_of(rated_lemmas(ratings, corpus)).groupby("relation"):
        if relation in corpus:
            corpus = corpus.without(relation, items["predicate"], items["argument"])
    return corpus


@cached
def rated_scores(model: Model, corpus: Corpus, ratings: Ratings, keep_pairs: bool) -> RatedScores:
    note = caveat(
        model, lambda: pairs_to_score(ratings, corpus=corpus), "" if keep_pairs else "rated pairs"
    )
    note = joined_notes(note, unused_roles(model, ratings.items))
    known = corpus if keep_pairs else without_rated(corpus, ratings)
    return RatedScores(score_pairs(model, known, rated_lemmas(ratings, corpus)), note)


@dataclass(frozen=True, eq=False, repr=False)
class RatingResults(Results):
    """From `compare_ratings`. A model gets an item right if the percentile of its score is within
    25 points of the rating's, and else wrong."""

    answers: Mapping[str, RatedScores]
    corpus: Corpus
    ratings: Ratings
    keep_pairs: bool = False
    seed: int = 0
    left_out: Sequence[str] = ()  # on each model that has no figures, and why
    measure = "spearman"

    @classmethod
    def of(
        cls,
        models: Mapping[str, Model],
        answers: Mapping[str, RatedScores],
        corpus: Corpus,
        ratings: Ratings,
        keep_pairs: bool,
        seed: int = 0,
        left_out: Sequence[str] = (),
    ) -> "RatingResults":
        """Of the models with an answer. One with too few scores does not cost the others theirs."""
        kept = comparable({label: answer.scores for label, answer in answers.items()})
        too_few = (
            f"{label} is left out: it scores {(~np.isnan(own.scores)).sum():,} of the items, and "
            f"a comparison takes {FEWEST_ITEMS} that all models score."
            for label, own in answers.items()
            if label not in kept
        )
        left_out = [*left_out, *too_few]
        models, answers = {k: models[k] for k in kept}, {k: answers[k] for k in kept}
        return cls(models, answers, corpus, ratings, keep_pairs, seed, left_out)

    @property
    def not_hidden_from(self) -> list[str]:
        return [] if self.keep_pairs else super().not_hidden_from

    @cached_property
    def pairs(self) -> pd.DataFrame:
        items = rated_lemmas(self.ratings, self.corpus)
        return items.assign(**word_frequencies(self.corpus, items))

    @cached_property
    def _common(self) -> np.ndarray:
        common = all_covered({label: answer.scores for label, answer in self.answers.items()})
        if common.sum() < FEWEST_ITEMS:
            raise UnavailableError(
                f"Only {common.sum()} of the {len(common)} rated pairs have a score, too few to "
                f"correlate. {' '.join(self._narrowing.values())} "
                f"{describe_coverage(self.pairs, self.corpus)}".strip()
            )
        return common

    @cached_property
    def _narrowing(self) -> dict[str, str]:
        """On each model that costs the others items."""
        sizes = {label: int((~np.isnan(own.scores)).sum()) for label, own in self.answers.items()}
        return {
            label: f"{label} scores {size:,} items, and another model {max(sizes.values()):,}. All "
            "are compared on those that they share."
            for label, size in sizes.items()
            if size < 0.98 * max(sizes.values())
        }

    @cached_property
    def _remarks(self) -> list[str]:
        """On the words: those that were read as others, and those that are unknown."""
        said = self.pairs["note"].str.split("; ").explode()
        read = said[said.str.contains(" read as ")]
        doubtful_first = read.drop_duplicates().sort_values(
            key=lambda n: ~n.str.contains(", not "), kind="stable"
        )
        remarks = []
        if len(read):
            examples = "; ".join(doubtful_first[:_EXAMPLES])
            items = number_of(read.index.nunique(), "items")
            remarks.append(f"In {items} a lemma was chosen, such as: {examples}.")
        if self._common.mean() < LOW_COVERAGE:
            remarks.append(
                f"Only {self._common.sum():,} of the {len(self.pairs):,} items have a score from "
                f"every model. {describe_coverage(self.pairs, self.corpus)}".strip()
            )
        return remarks

    def summary(self, lead_over: str | None = None) -> pd.DataFrame:
        """One row a model; see `correlate`."""
        rows = self._figures(np.flatnonzero(self._common), self.label(lead_over))
        for row in rows:
            row["coverage"] = self._common.mean()
            row["note"] = joined_notes(
                self.answers[row["model"]].note,
                self._narrowing.get(row["model"], ""),
                row["note"],
                *self.left_out,
                *self._remarks,
            )
        return with_notes(rows)

    def items(self) -> pd.DataFrame:
        """One row for each model and item: its `score`, and the `gap` by which the score's
        percentile exceeds the rating's, among the items that all the models cover."""
        return pd.concat(map(self.items_of, self.models), ignore_index=True)

    def items_of(self, label: str) -> pd.DataFrame:
        """One model's rows of `items`."""
        items = self.pairs.assign(model=label, score=self.answers[self.label(label)].scores)
        for name in ("rating", "score"):
            items[f"{name}_percentile"] = items[name][self._common].rank(pct=True)
        return items.assign(gap=items["score_percentile"] - items["rating_percentile"])

    def _figures(self, some: Indices, lead_over: str) -> list[dict[str, Any]]:
        items = self.pairs.iloc[some]
        given, verbs = items["rating"].to_numpy(float), items["predicate"].factorize()[0]
        scores = {label: answer.scores[some] for label, answer in self.answers.items()}
        found = {k: correlations(own, given, verbs, self.seed) for k, own in scores.items()}
        return [
            {
                "model": label,
                "spearman": rho[0],
                "kendall": tau[0],
                "n": len(some),
                "coverage": np.nan,
                **Estimate.of(rho).columns("spearman"),
                **Estimate.of(tau).columns("kendall"),
                **(
                    Estimate.of(rho - found[lead_over][0]).columns("lead") if len(found) > 1 else {}
                ),
                "note": _why_no_figure(scores[label], given) or why_no_interval(verbs.max() + 1),
            }
            for label, (rho, tau) in found.items()
        ]

    def _breakdown(self, by: str) -> pd.DataFrame:
        groups = list(self._groups(by, self._common))
        if by != "predicate":
            first = self.label(None)
            rows = [{by: k, **row} for k, some in groups for row in self._figures(some, first)]
            return with_notes(rows).drop(columns="coverage")
        given = self.ratings.items["rating"].to_numpy(float)
        return pd.DataFrame(
            {
                by: verb,
                "model": label,
                "n": len(some),
                "spearman": _rho(own.scores[some], given[some]),
            }
            for verb, some in groups
            for label, own in self.answers.items()
        )

    def _right_and_wrong(self, right: str, wrong: str) -> pd.DataFrame:
        better, worse = self.items_of(right), self.items_of(wrong)
        table = better[["relation", "predicate", "argument", "rating", "rating_percentile"]].assign(
            right_percentile=better["score_percentile"],
            wrong_percentile=worse["score_percentile"],
            margin=worse["gap"].abs() - better["gap"].abs(),
        )
        return table[(better["gap"].abs() <= NEAR) & (worse["gap"].abs() > NEAR)]


def _why_no_figure(scores: Floats, ratings: Floats) -> str:
    for name, values in (("ratings", ratings), ("scores", scores)):
        if (values == values[0]).all():
            return f"No correlation: these {name} are all the same."
    return ""


def _rho(scores: Floats, ratings: Floats) -> float:
    if len(scores) < FEWEST_ITEMS or _why_no_figure(scores, ratings):
        return np.nan
    return float(spearman(scores, ratings, np.ones((1, len(scores))))[0])


def compare_ratings(
    models: Models,
    corpus: Corpus | Given,
    ratings: Ratings | Given,
    keep_pairs: bool = False,
    seed: int = 0,
) -> RatingResults:
    """Score rated pairs with models, and keep every answer: for tables, breakdowns and figures.

    The results have `summary()`, `items()`, `breakdown(by)` and `differences(first, second)`.

    Args:
        models: A model, a model's name, a list of those, or a mapping from labels to them.
        corpus: What each model is fitted on.
        ratings: From `load_ratings`.
        keep_pairs: Leave the rated pairs in the corpus. By default they are deleted, as in Tian
            et al. 2013, so that a model must predict them.
        seed: Of the intervals.

    >>> import rsp_core
    >>> results = compare_ratings("rsp", rsp_core.load_corpus(), rsp_core.load_ratings("practice"))
    >>> len(results.items())
    200
    """
    named = labelled(models)
    corpus = corpus if isinstance(corpus, Corpus) else load_corpus(corpus)
    ratings = ratings if isinstance(ratings, Ratings) else load_ratings(ratings)
    answers, left_out = answers_of(
        named, lambda label: rated_scores(named[label], corpus, ratings, keep_pairs)
    )
    return RatingResults.of(named, answers, corpus, ratings, keep_pairs, seed, left_out)


def correlate(
    models: Models,
    corpus: Corpus | Given,
    ratings: Ratings | Given,
    keep_pairs: bool = False,
    seed: int = 0,
) -> pd.DataFrame:
    """Spearman's ρ and Kendall's τ-b with 95% intervals, on the items that all models cover.

    One row a model. `lead` is the paired difference in ρ from the first.

    Args:
        models, corpus, ratings, keep_pairs, seed: As for `compare_ratings`.

    >>> import rsp_core
    >>> table = correlate("rsp", rsp_core.load_corpus(), rsp_core.load_ratings("practice"))
    >>> bool(table["spearman_low"][0] > 0)
    True
    """
    return compare_ratings(models, corpus, ratings, keep_pairs, seed).summary()
