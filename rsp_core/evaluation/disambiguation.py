"""Does a model score a hidden pair above its confounders? Accuracy, AUC and ROC curves."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rsp_core.evaluation.bootstrap import Estimate, resampled_mean, why_no_interval
from rsp_core.evaluation.pairs import caveat, pairs_to_score
from rsp_core.evaluation.results import joined_notes
from rsp_core.evaluation.task import CONFOUNDERS, Task
from rsp_core.models.base import Model
from rsp_core.numeric.arrays import Floats, Indices, ratio
from rsp_core.runtime.cache import cached, cached_property

AVERAGES = ("macro", "micro")
MEASURES = ("macro_acc", "micro_acc", "macro_auc", "micro_auc")
_SAMPLE_PAIRS, _SAMPLE_DRAWS = 400, 3  # for models to which each pair is costly
_ROC_POINTS = np.linspace(0, 1, 201)


@dataclass(frozen=True, eq=False)
class Trials:
    """One model's scores for each pair of a half, and for its confounders of one kind."""

    positives: Floats  # pairs
    negatives: Floats  # pairs × draws, NaN where either score is missing
    verbs: Indices  # numbered from 0, for the bootstrap
    counts: Floats  # of the pairs in the test data
    positive_frequencies: Floats
    negative_frequencies: Floats
    seed: int

    @cached_property
    def _valid(self) -> np.ndarray:
        return ~np.isnan(self.negatives)

    @cached_property
    def covered(self) -> np.ndarray:
        return self._valid.sum(axis=1) > 0

    @cached_property
    def wins(self) -> Floats:
        """For each pair, the share of its confounders that it strictly beats."""
        return ratio(
            (self.positives[:, None] > self.negatives).sum(axis=1), self._valid.sum(axis=1)
        )

    def ties(self) -> float:
        tied = ratio(
            (self.positives[:, None] == self.negatives).sum(axis=1), self._valid.sum(axis=1)
        )
        return float(self.mean(tied, "macro")[0])

    def mean(self, values: Floats, average: str) -> Floats:
        weights = self.covered * (self.counts if average == "micro" else 1.0)
        return resampled_mean(self.verbs, weights * values, weights, self.seed)

    def accuracy(self, average: str) -> Estimate:
        return Estimate.of(self.mean(self.wins, average))

    @cached_property
    def _order(self) -> tuple[Indices, Indices, Indices, Indices]:
        """The valid negatives in ascending order, and how the positives fall among them."""
        flat = self.negatives.ravel()
        order = np.argsort(flat)[: self._valid.sum()]
        ordered = flat[order]
        below, not_above = (
            np.searchsorted(ordered, self.positives, side) for side in ("left", "right")
        )
        return order, order // self.negatives.shape[1], below, not_above

    def _weights(self, average: str) -> tuple[Floats, Floats]:
        """Of the positives, and of the ordered negatives."""
        order = self._order[0]
        if average == "macro":
            return self.covered.astype(float), np.ones(len(order))
        return self.covered * self.positive_frequencies, self.negative_frequencies.ravel()[order]

    def auc(self, average: str) -> Estimate:
        """The interval resamples each instance's placement in the other class, after DeLong."""
        if not self.covered.any():
            return Estimate(np.nan, np.nan, np.nan)
        order, pair_of, below, not_above = self._order
        positive, negative = self._weights(average)
        beaten = np.r_[0, np.cumsum(negative)] / negative.sum()
        placements = (beaten[below] + beaten[not_above]) / 2
        passed = sum(np.bincount(edge, positive, len(order) + 1) for edge in (below, not_above))
        outscored = 1 - np.cumsum(passed)[:-1] / (2 * positive.sum())

        def by_pair(values: Floats) -> Floats:
            return np.bincount(pair_of, values, len(positive)).astype(float)

        first = resampled_mean(self.verbs, positive * placements, positive, self.seed)
        second = resampled_mean(
            self.verbs, by_pair(negative * outscored), by_pair(negative), self.seed
        )
        return Estimate.of(np.clip(first + second - second[0], 0, 1))

    def roc(self, average: str) -> pd.DataFrame:
        """The true-positive rate at evenly spaced false-positive rates."""
        if not self.covered.any():
            return pd.DataFrame({"false_positives": [], "true_positives": []})
        _, _, below, not_above = self._order
        positive, negative = self._weights(average)
        accepted = 1 - np.r_[0, np.cumsum(negative)] / np.cumsum(negative)[-1]
        # Positives of one score are accepted together, evenly along the negatives they tie with.
        _, first, group = np.unique(-self.positives, return_index=True, return_inverse=True)
        true = np.r_[0, np.cumsum(np.bincount(group, positive))] / positive.sum()
        xs = np.column_stack([accepted[not_above[first]], accepted[below[first]]])
        ys = np.column_stack([true[:-1], true[1:]])
        scored = ~np.isnan(self.positives[first])
        curve = np.interp(
            _ROC_POINTS, np.r_[0, xs[scored].ravel(), 1], np.r_[0, ys[scored].ravel(), 1]
        )
        return pd.DataFrame(
            {"false_positives": np.r_[0, _ROC_POINTS], "true_positives": np.r_[0, curve]}
        )


def run_trials(model: Model, task: Task, half: str) -> dict[str, Trials]:
    """The model is fitted here, on the training counts, whatever it was fitted on before."""
    pairs, (rows, by_kind) = task.pairs[task.half(half)], task.cells(half)
    nouns = list((_sampled(by_kind, task.seed) if model.is_costly else by_kind).values())
    fitted = model.fitted_on(task.training, task.relation)
    scores = fitted.score_cells(*np.broadcast_arrays(rows, np.hstack(nouns)))
    positives, *negatives = np.split(scores, np.cumsum([n.shape[1] for n in nouns[:-1]]), axis=1)
    frequencies = fitted.counts.argument_totals
    return {
        kind: Trials(
            positives[:, 0],
            np.where(np.isnan(positives), np.nan, negative),
            pairs["predicate"].factorize()[0],
            pairs["count"].to_numpy(float),
            frequencies[nouns[0][:, 0]],
            frequencies[columns],
            task.seed,
        )
        for kind, negative, columns in zip(CONFOUNDERS, negatives, nouns[1:], strict=True)
    }


def _sampled(nouns: dict[str, Indices], seed: int) -> dict[str, Indices]:
    """The others become unknown words, which no model is asked for."""
    is_drawn = np.random.default_rng(seed).permutation(len(nouns["real"]))[:, None] < _SAMPLE_PAIRS
    return {
        kind: np.where(is_drawn & (np.arange(some.shape[1]) < _SAMPLE_DRAWS), some, -1)
        for kind, some in nouns.items()
    }


@dataclass(frozen=True)
class Outcome:
    """What is kept of one model's trials with one kind of confounder."""

    figures: dict[str, float]
    curves: dict[str, pd.DataFrame]
    wins: Floats  # NaN for an uncovered pair
    scores: Floats  # of the real pairs
    strongest: Indices  # which of each pair's confounders scores highest
    note: str


@cached
def outcomes(model: Model, task: Task, half: str) -> dict[str, Outcome]:
    note = caveat(model, lambda: pairs_to_score(task, half), "test pairs")
    sample = f"It scores a sample: {_SAMPLE_PAIRS} pairs at most, {_SAMPLE_DRAWS} confounders each."
    note = joined_notes(note, sample * model.is_costly)
    return {
        kind: _summarise(trials, task.in_vocabulary, note)
        for kind, trials in run_trials(model, task, half).items()
    }


def _summarise(trials: Trials, in_vocabulary: float, note: str) -> Outcome:
    estimates = [
        measure(average) for measure in (trials.accuracy, trials.auc) for average in AVERAGES
    ]
    figures = {
        **{name: estimate.value for name, estimate in zip(MEASURES, estimates, strict=True)},
        "coverage": in_vocabulary * float(trials.covered.mean()),
        "ties": trials.ties(),
        "n": int(trials.covered.sum()),
    }
    for name, estimate in zip(MEASURES, estimates, strict=True):
        figures |= estimate.columns(name)
    curves = {average: trials.roc(average) for average in AVERAGES}
    wins = np.where(trials.covered, trials.wins, np.nan)
    strongest = np.fmax(trials.negatives, -np.inf).argmax(axis=1)
    few = why_no_interval(len(np.unique(trials.verbs[trials.covered])))
    return Outcome(
        figures, curves, wins, trials.positives.copy(), strongest, joined_notes(note, few)
    )
