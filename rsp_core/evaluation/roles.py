"""Is a noun more plausibly a verb's subject or its object? Scores of two relations, compared."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.errors import UnavailableError
from rsp_core.evaluation.bootstrap import Estimate, resampled_mean, why_no_interval
from rsp_core.evaluation.pairs import rated_lemmas
from rsp_core.evaluation.ratings import rated_scores
from rsp_core.evaluation.results import with_notes
from rsp_core.ingest.load import Ratings
from rsp_core.models.base import Model
from rsp_core.runtime.progress import each


def role_reversals(
    models: Mapping[str, Model], corpus: Corpus, ratings: Ratings, keep_pairs: bool, seed: int = 0
) -> pd.DataFrame:
    """How often a model prefers the role that people prefer, for each noun rated in both roles.

    `role_acc` is on the covered reversals; `overall_acc` is on all, with a coin for the others.
    """

    def object_over_subject(values: np.ndarray) -> pd.Series:
        means = (
            rated_lemmas(ratings, corpus)
            .assign(value=values)
            .groupby(["predicate", "argument", "relation"])["value"]
            .mean()
        )
        both = means.unstack().reindex(columns=["dobj", "nsubj"])
        return np.sign(both["dobj"] - both["nsubj"])

    wanted = object_over_subject(ratings.items["rating"].to_numpy())
    wanted = wanted[wanted.abs() == 1]
    if wanted.empty:
        raise UnavailableError(f"{ratings.title} has no noun rated as both subject and object.")
    verbs = wanted.index.get_level_values("predicate").factorize()[0]

    def hits(label: str) -> np.ndarray:
        said = object_over_subject(rated_scores(models[label], corpus, ratings, keep_pairs).scores)
        return ((said[wanted.index] * wanted + 1) / 2).to_numpy()

    def mean(values: np.ndarray) -> Estimate:
        return Estimate.of(
            resampled_mean(verbs, np.nan_to_num(values), 1.0 - np.isnan(values), seed)
        )

    results = each(list(models), str, hits)
    return with_notes(
        [
            {
                "model": label,
                **mean(right).columns("role_acc"),
                **mean(right - results[0]).columns("lead"),
                **mean(np.nan_to_num(right, nan=0.5)).columns("overall_acc"),
                "n": len(right),
                "coverage": 1 - np.isnan(right).mean(),
                "note": why_no_interval(len(np.unique(verbs[~np.isnan(right)]))),
            }
            for label, right in zip(models, results, strict=True)
        ]
    )
