"""Pairs to hide from a model, and for each, nouns that its verb was never seen with."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from rsp_core.corpora.counts import Counts
from rsp_core.numeric.arrays import Floats, Indices, Sparse, cell_rows, shuffled_ties

HELD_OUT_SHARE, MOST_HELD_OUT = 0.02, 6_000


def hold_out(counts: Counts, random: np.random.Generator) -> pd.DataFrame:
    """Distinct pairs, drawn in proportion to their counts."""
    matrix = counts.matrix
    size = min(round(HELD_OUT_SHARE * matrix.nnz), MOST_HELD_OUT)
    cells = np.sort(random.choice(matrix.nnz, size, replace=False, p=matrix.data / counts.total))
    return pd.DataFrame(
        {
            "predicate": counts.predicates.words[cell_rows(matrix)[cells]],
            "argument": counts.arguments.words[matrix.indices[cells]],
            "count": matrix.data[cells].astype(int),
        }
    )


def draw_confounders(
    left: Counts, rows: Indices, columns: Indices, draws: int, random: np.random.Generator
) -> dict[str, Indices]:
    """Pairs × draws for each kind, in the counts `left` after the deletion; -1 for none."""
    # A word that occurred only in hidden pairs is unknown now, and its pairs are uncovered.
    usable = (rows >= 0) & (columns >= 0)
    rows, columns = rows[usable], columns[usable]
    taken = left.matrix + Sparse((np.ones(len(rows)), (rows, columns)), shape=left.shape)
    drawn = {
        "random": random_confounders(taken, left.argument_totals, rows, draws, random),
        "nearest": nearest_confounders(taken, left.argument_totals, rows, columns, random),
    }
    confounders: dict[str, Indices] = {
        kind: np.full((len(usable), drawn[kind].shape[1]), -1, np.int32) for kind in drawn
    }
    for kind, nouns in drawn.items():
        confounders[kind][usable] = nouns
    return confounders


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
    order, place = shuffled_ties(frequencies, random)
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
