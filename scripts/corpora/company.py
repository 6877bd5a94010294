"""Count which nouns stand in one sentence."""

import numpy as np
import pandas as pd
from scipy import sparse

from rsp_core.numeric.arrays import Sparse
from scripts.corpora.occurrences import Occurrences

_MOST_NOUNS = 25  # in a sentence; one with more is a list


def count_company(
    occurrences: Occurrences, lemmas: pd.Series, nouns: np.ndarray, least: int
) -> Sparse:
    """The upper triangle. `lemmas` has a word for each row of `occurrences.nouns`, or NaN.

    Only pairs that meet `least` times, and more often than chance, are kept.
    """
    sentences = occurrences.nouns["sentence"].to_numpy()
    columns = np.r_[pd.Index(nouns).get_indexer(lemmas.cat.categories), -1][lemmas.cat.codes]
    is_kept = (columns >= 0) & ~occurrences.sentences["is_repeat"].to_numpy()[sentences]
    cells = np.ones(is_kept.sum(), bool), (sentences[is_kept], columns[is_kept])
    present = Sparse(cells, shape=(len(occurrences.sentences), len(nouns))).astype(np.int32)
    present = present[np.diff(present.indptr) <= _MOST_NOUNS]
    upper = sparse.triu(present.T.tocsr() @ present, 1, format="coo")
    totals = (upper.sum(axis=0) + upper.sum(axis=1)).astype(float)
    chance = totals[upper.row] * totals[upper.col] / totals.sum()
    kept = (upper.data >= least) & (upper.data > chance)
    return Sparse((upper.data[kept], (upper.row[kept], upper.col[kept])), shape=upper.shape)
