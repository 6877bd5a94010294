"""Models side by side on the pseudo-disambiguation task."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rsp_core.errors import UnavailableError
from rsp_core.evaluation.bootstrap import Estimate, resampled_mean, why_no_interval
from rsp_core.evaluation.disambiguation import Outcome, outcomes
from rsp_core.evaluation.pairs import answers_of
from rsp_core.evaluation.results import Results, all_covered, comparable, joined_notes, with_notes
from rsp_core.evaluation.task import CONFOUNDERS, Task, check_task
from rsp_core.models.naming import Models, labelled
from rsp_core.numeric.arrays import Floats, Indices
from rsp_core.runtime.cache import cached_property


@dataclass(frozen=True, eq=False, repr=False)
class AccuracyResults(Results):
    """From `compare`. A model gets a pair right if it beats over half of the pair's confounders,
    and wrong if it beats under half."""

    outcomes: Mapping[str, Mapping[str, Outcome]]  # by model, then by kind of confounder
    task: Task
    half: str
    left_out: Sequence[str] = ()  # on each model that has no figures, and why
    measure = "macro_acc"

    @cached_property
    def pairs(self) -> pd.DataFrame:
        pairs = self.task.pairs[self.task.half(self.half)].reset_index(drop=True)
        counts = self.task.training[self.task.relation]
        return pairs[["predicate", "argument", "count"]].assign(
            predicate_frequency=np.r_[counts.predicate_totals, 0][pairs["row"]].astype(int),
            argument_frequency=np.r_[counts.argument_totals, 0][pairs["column"]].astype(int),
        )

    def summary(self, lead_over: str | None = None) -> pd.DataFrame:
        """One row for each model and kind of confounder; see `evaluate`."""
        reference, everything = self.outcomes[self.label(lead_over)], np.arange(len(self.pairs))
        rows = [
            {
                "model": label,
                "confounder": kind,
                **outcome.figures,
                **self._lead(outcome.wins - reference[kind].wins, everything),
                "half": self.half,
                "note": joined_notes(outcome.note, *self.left_out),
            }
            for label, result in self.outcomes.items()
            for kind, outcome in result.items()
        ]
        return with_notes(rows)

    def items(self) -> pd.DataFrame:
        """One row for each model, kind of confounder and pair: the pair's `score`, the share of
        its confounders that it beats (`pair_acc`), and the `strongest_confounder`."""
        tables = [
            self.pairs.assign(
                model=label,
                confounder=kind,
                score=outcome.scores,
                pair_acc=outcome.wins,
                strongest_confounder=self._strongest(label, kind),
            )
            for label, result in self.outcomes.items()
            for kind, outcome in result.items()
        ]
        return pd.concat(tables, ignore_index=True)

    def _strongest(self, label: str, kind: str) -> np.ndarray:
        outcome, drawn = self.outcomes[label][kind], self.task.cells(self.half)[1][kind]
        nouns = self.task.training[self.task.relation].arguments.words
        strongest = nouns[drawn[np.arange(len(drawn)), outcome.strongest]]
        return np.where(np.isnan(outcome.wins), "", strongest)

    @cached_property
    def _verbs(self) -> Indices:
        return self.pairs["predicate"].factorize()[0]

    def _mean(self, values: Floats, rows: Indices) -> Estimate:
        verbs, some = pd.factorize(self._verbs[rows])[0], values[rows]
        return Estimate.of(
            resampled_mean(verbs, np.nan_to_num(some), 1.0 - np.isnan(some), self.task.seed)
        )

    def _lead(self, gains: Floats, rows: Indices) -> dict[str, float]:
        return self._mean(gains, rows).columns("lead") if len(self.models) > 1 else {}

    def _breakdown(self, by: str) -> pd.DataFrame:
        rows = []
        for kind in CONFOUNDERS:
            wins = {label: result[kind].wins for label, result in self.outcomes.items()}
            wins = {label: wins[label] for label in comparable(wins)}
            reference = next(iter(wins.values()))
            for name, some in self._groups(by, all_covered(wins)):
                for label, own in wins.items():
                    if by == "predicate":  # one verb cannot be resampled
                        figures: dict[str, object] = {self.measure: own[some].mean()}
                    else:
                        figures = {
                            **self._mean(own, some).columns(self.measure),
                            **self._lead(own - reference, some),
                            "note": why_no_interval(len(np.unique(self._verbs[some]))),
                        }
                    group = {by: name, "model": label, "confounder": kind, "n": len(some)}
                    rows.append(group | figures)
        if not rows:
            raise UnavailableError("No pair has a score from all of these models.")
        return with_notes(rows)

    def _right_and_wrong(self, right: str, wrong: str) -> pd.DataFrame:
        table = pd.concat(
            self.pairs[["predicate", "argument"]].assign(
                confounder=kind,
                right_acc=self.outcomes[right][kind].wins,
                wrong_acc=self.outcomes[wrong][kind].wins,
                preferred_instead=self._strongest(wrong, kind),
            )
            for kind in CONFOUNDERS
        )
        table = table[(table["right_acc"] > 0.5) & (table["wrong_acc"] < 0.5)]
        return table.assign(margin=table["right_acc"] - table["wrong_acc"])


def compare(models: Models, task: Task, half: str = "dev") -> AccuracyResults:
    """Run models on a task, and keep every answer: for tables, breakdowns and figures.

    The results have `summary()`, `items()`, `breakdown(by)` and `differences(first, second)`.

    Args:
        models: A model, a model's name, a list of those, or a mapping from labels to them. Each
            is fitted anew, without the test pairs.
        task: From `make_task`.
        half: "dev" to choose settings on, "test" for the final figures, or "all".

    >>> import rsp_core
    >>> results = compare(["rsp", "frequency"], rsp_core.make_task(rsp_core.load_corpus()))
    >>> results.items()["model"].unique().tolist()
    ['rsp', 'frequency']
    """
    named = labelled(models)
    check_task(task)
    found, left_out = answers_of(named, lambda label: outcomes(named[label], task, half))
    return AccuracyResults({label: named[label] for label in found}, found, task, half, left_out)


def evaluate(
    models: Models, task: Task, half: str = "dev", lead_over: str | None = None
) -> pd.DataFrame:
    """Accuracy and AUC with 95% intervals: one row for each model and kind of confounder.

    Args:
        models, task, half: As for `compare`.
        lead_over: The label of the model that `lead`, the paired difference in macro accuracy,
            is measured from; by default, the first.

    >>> import rsp_core
    >>> table = evaluate(["rsp", "frequency"], rsp_core.make_task(rsp_core.load_corpus()))
    >>> table.query("lead_high < 0")["model"].unique().tolist()
    ['frequency']
    """
    return compare(models, task, half).summary(lead_over)
