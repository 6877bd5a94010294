"""For each test pair, nouns that its verb was never seen with. -1 stands where there is none."""

from collections.abc import Iterator

import numpy as np

from rsp_core.arrays import Floats, Indices, Sparse


def random_confounders(
    taken: Sparse, frequencies: Floats, rows: Indices, draws: int, random: np.random.Generator
) -> Indices:
    """Drawn by frequency among the nouns that `taken` does not have for the row."""
    confounders = np.full((len(rows), draws), -1, np.int32)
    for pairs, excluded in _by_verb(taken, rows):
        weights = frequencies.copy()
        weights[excluded] = 0
        bounds = np.cumsum(weights)
        if bounds[-1] > 0:
            points = random.random((len(pairs), draws)) * bounds[-1]
            confounders[pairs] = np.searchsorted(bounds, points, side="right")
    return confounders


def nearest_confounders(
    taken: Sparse, frequencies: Floats, rows: Indices, columns: Indices, random: np.random.Generator
) -> Indices:
    """The next eligible noun above and the next below, in frequency order with shuffled ties."""
    order = np.lexsort((random.random(len(frequencies)), frequencies))
    place = np.argsort(order)
    confounders = np.full((len(rows), 2), -1, np.int32)
    for pairs, excluded in _by_verb(taken, rows):
        is_eligible = np.ones(len(order), bool)
        is_eligible[place[excluded]] = False
        eligible = np.flatnonzero(is_eligible)
        above = np.searchsorted(eligible, place[columns[pairs]])
        padded = np.r_[-1, order[eligible], -1]
        confounders[pairs] = np.column_stack([padded[above + 1], padded[above]])
    return confounders


def _by_verb(taken: Sparse, rows: Indices) -> Iterator[tuple[Indices, Indices]]:
    order = np.argsort(rows, kind="stable")
    verbs, starts = np.unique(rows[order], return_index=True)
    for verb, pairs in zip(verbs, np.split(order, starts[1:]), strict=False):
        yield pairs, taken.indices[taken.indptr[verb] : taken.indptr[verb + 1]]
