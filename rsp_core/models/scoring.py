"""Scores for a table of pairs in any mixture of relations."""

import numpy as np
import pandas as pd

from rsp_core.arrays import Floats
from rsp_core.corpus import Corpus
from rsp_core.models.base import Model


def score_pairs(model: Model, corpus: Corpus, pairs: pd.DataFrame) -> Floats:
    """For the columns `relation`, `predicate` and `argument`; NaN where any is unknown."""
    scores = np.full(len(pairs), np.nan)
    for relation, rows in pairs.groupby("relation").indices.items():
        if relation in corpus:
            some = pairs.iloc[rows]
            scores[rows] = (
                model.but().fit(corpus, relation).score(some["predicate"], some["argument"])
            )
    return scores
