"""Ψ: from counts to preferences, on the seen cells only (the paper's equations 7 and 8)."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from rsp_core.corpora.counts import Counts
from rsp_core.numeric.arrays import (
    Floats,
    Indices,
    Sparse,
    column_support,
    sum_to_one,
    with_values,
    without_zeros,
)
from rsp_core.numeric.parallel import in_place
from rsp_core.runtime.cache import cached

RANKINGS = {
    "ct": "the count itself",
    "cp": "conditional probability p(a|q)",
    "mi": "pointwise mutual information, clipped at 0",
    "td": "tf-idf",
    "ar": "adjusted ranking: popularity^α1 × association^α2",
}


class Ranking(NamedTuple):
    """A ranking function. Only `ar` has exponents, so the others are one cache entry each."""

    name: str
    alpha1: float = 0.0
    alpha2: float = 0.0


PAPER = Ranking("ar", 0.2, 0.6)


@cached
def preferences(counts: Counts, ranking: Ranking) -> Sparse:
    return rank(counts, ranking)


def rank(counts: Counts, ranking: Ranking) -> Sparse:
    matrix = counts.matrix
    match ranking.name:
        case "ct":
            return matrix
        case "cp":
            return sum_to_one(matrix)
        case "mi":
            return positive_pmi(matrix)
        case "td":
            return tf_idf(matrix)
        case _:
            return adjusted(counts, ranking.alpha1, ranking.alpha2)


def adjusted(counts: Counts, alpha1: float, alpha2: float) -> Sparse:
    """p(q,a)^α1 · (p(q,a) / p(q)p(a))^α2, with the factors of a row and a column taken out."""
    matrix = counts.matrix
    levels, level_of = _levels(counts)
    powers, column_factors = levels ** (alpha1 + alpha2), counts.argument_totals**-alpha2
    row_factors = counts.predicate_totals**-alpha2 * counts.total ** (alpha2 - alpha1)

    def multiply(cells: slice, values: Floats) -> None:
        values *= powers.take(level_of[cells])
        values *= column_factors.take(matrix.indices[cells])

    return with_values(matrix, in_place(np.repeat(row_factors, np.diff(matrix.indptr)), multiply))


@cached
def _levels(counts: Counts) -> tuple[Floats, Indices]:
    """A million cells have only some thousand different counts, to raise to a power."""
    level_of, levels = pd.factorize(counts.matrix.data)
    return levels, level_of.astype(np.int32)


def association(matrix: Sparse) -> Floats:
    """p(q,a) / p(q)p(a) of each stored cell."""
    row_totals = np.repeat(matrix.sum(axis=1), np.diff(matrix.indptr))
    return matrix.data * matrix.data.sum() / (row_totals * matrix.sum(axis=0)[matrix.indices])


def positive_pmi(matrix: Sparse) -> Sparse:
    return without_zeros(with_values(matrix, np.maximum(np.log(association(matrix)), 0)))


def tf_idf(matrix: Sparse) -> Sparse:
    rarity = np.log(matrix.shape[0] / column_support(matrix)[matrix.indices])
    return without_zeros(with_values(matrix, matrix.data * rarity))
