"""Φ: how alike two predicates' preferences are (equations 9 and 10).

Every function gives 1 − distance for all pairs of rows: symmetric, 1 for equal rows, and 0 for
rows that share no argument.
"""

from collections.abc import Callable

import numpy as np

from rsp_core.arrays import Floats, Sparse, blocks, sum_to_one, unit_length
from rsp_core.cache import cached
from rsp_core.counts import Counts
from rsp_core.linalg import all_pairs, in_parallel
from rsp_core.walk.ranking import Ranking, preferences

DISTANCES = {
    "cosine": "1 − the cosine of the angle",
    "jaccard": "1 − Σmin / Σmax",
    "euclidean": "‖û − v̂‖ / √2 on unit vectors",
    "kl": "the mean of both skew divergences, over ln 10",
}


@cached
def similarities(counts: Counts, ranking: Ranking, distance: str) -> Floats:
    alike = _MEASURES[distance](preferences(counts, ranking))
    np.fill_diagonal(alike, 1)
    return alike


def cosine(vectors: Sparse) -> Floats:
    return all_pairs(unit_length(vectors), "product")


def jaccard(vectors: Sparse) -> Floats:
    shared = all_pairs(vectors, "minimum")
    totals = np.maximum(vectors.sum(axis=1), 1e-30).astype(np.float32)

    def divide(rows: slice) -> None:
        shared[rows] /= totals[rows, None] + totals - shared[rows]

    in_parallel(divide, blocks(len(shared), 64))
    return shared


def euclidean(vectors: Sparse) -> Floats:
    """1 − √(1 − cos), in the form that loses no digits at either end."""
    units = unit_length(vectors)
    alike = all_pairs(units, "product")

    def convert(rows: slice) -> None:
        cosines = alike[rows]
        near_rows, near_columns = np.nonzero(cosines > 0.98)
        cosines /= 1 + np.sqrt(np.maximum(1 - cosines, 0))
        gaps = units[near_rows + rows.start] - units[near_columns]
        cosines[near_rows, near_columns] = 1 - np.sqrt(gaps.multiply(gaps).sum(axis=1) / 2)

    in_parallel(convert, blocks(len(alike), 256))
    return alike


def skew(vectors: Sparse) -> Floats:
    """An argument that only one row has costs the most, ln 10, so the shared ones tell all."""
    saved = all_pairs(sum_to_one(vectors), "skew")
    saved /= np.float32(2 * np.log(10))
    return saved


_MEASURES: dict[str, Callable[[Sparse], Floats]] = {
    "cosine": cosine,
    "jaccard": jaccard,
    "euclidean": euclidean,
    "kl": skew,
}
