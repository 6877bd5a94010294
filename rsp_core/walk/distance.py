"""Φ: how alike two predicates' preferences are (equations 9 and 10).

Every function gives 1 − distance for all pairs of rows: symmetric, 1 for equal rows, and 0 for
rows that share no argument.
"""

from collections.abc import Callable

import numpy as np

from rsp_core.corpora.counts import Counts
from rsp_core.numeric.arrays import Floats, Indices, Sparse, lengths, ratio, sum_to_one, unit_length
from rsp_core.numeric.linalg import all_pairs
from rsp_core.numeric.symmetric import Symmetric
from rsp_core.runtime.cache import cached
from rsp_core.runtime.disk_cache import Arrays, on_disk
from rsp_core.walk.ranking import PAPER, Ranking, preferences

DISTANCES = {
    "cosine": "1 − the cosine of the angle",
    "jaccard": "1 − Σmin / Σmax",
    "euclidean": "‖û − v̂‖ / √2 on unit vectors",
    "kl": "the mean of both skew divergences, over ln 10",
}


@cached
def similarities(counts: Counts, ranking: Ranking, distance: str) -> Symmetric:
    if counts.is_public and (ranking, distance) == (PAPER, "cosine"):  # where everyone starts
        return Symmetric(**on_disk(_at_the_start)(counts))
    return _similarities(counts, ranking, distance)


def _at_the_start(counts: Counts) -> Arrays:
    return vars(_similarities(counts, PAPER, "cosine"))


def _similarities(counts: Counts, ranking: Ranking, distance: str) -> Symmetric:
    alike = _MEASURES[distance](preferences(counts, ranking))
    alike.fill_diagonal(1)
    return alike


def cosine(vectors: Sparse) -> Symmetric:
    return all_pairs(unit_length(vectors), "product")


def cosine_rows(vectors: Sparse) -> Callable[[Indices], Floats]:
    """What gives some rows of `cosine`, and compares no other two vectors."""
    norms = lengths(vectors)
    return lambda rows: ratio((vectors @ vectors[rows].toarray().T).T, norms * norms[rows, None])


def jaccard(vectors: Sparse) -> Symmetric:
    alike = all_pairs(vectors, "minimum")
    totals = np.maximum(vectors.sum(axis=1), 1e-30).astype(np.float32)[alike.order]

    def divide(columns: slice, shared: Floats) -> None:
        shared /= totals[columns.start :, None] + totals[columns] - shared

    alike.fill(divide)
    return alike


def euclidean(vectors: Sparse) -> Symmetric:
    """1 − √(1 − cos), in the form that loses no digits at either end."""
    units = unit_length(vectors)
    alike = all_pairs(units, "product")
    alike.fill_diagonal(0)  # known to be 1, and not worth the exact route

    def convert(columns: slice, cosines: Floats) -> None:
        near = np.divmod(np.flatnonzero(cosines > 0.98), cosines.shape[1])
        cosines /= 1 + np.sqrt(np.maximum(1 - cosines, 0))
        first, second = (units[alike.order[columns.start + side]] for side in near)
        cosines[near] = 1 - np.sqrt((first - second).power(2).sum(axis=1) / 2)

    alike.fill(convert)
    return alike


def skew(vectors: Sparse) -> Symmetric:
    """An argument that only one row has costs the most, ln 10, so the shared ones tell all."""
    saved = all_pairs(sum_to_one(vectors), "skew")
    saved.cells[:] /= np.float32(2 * np.log(10))
    return saved


_MEASURES: dict[str, Callable[[Sparse], Symmetric]] = {
    "cosine": cosine,
    "jaccard": jaccard,
    "euclidean": euclidean,
    "kl": skew,
}
