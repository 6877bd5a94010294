"""Δ: from similarities to the probabilities of one step (equation 11)."""

from typing import NamedTuple

import numpy as np

from rsp_core.corpora.counts import Counts
from rsp_core.numeric.arrays import Floats, Indices, blocks, power
from rsp_core.numeric.parallel import CACHED_CELLS, in_parallel, in_place
from rsp_core.numeric.symmetric import Symmetric
from rsp_core.runtime.cache import cached, cached_briefly
from rsp_core.runtime.memory import check_memory
from rsp_core.walk.distance import similarities
from rsp_core.walk.ranking import Ranking


class Graph(NamedTuple):
    """P = (I + links) / totals. The self-loops, all of weight 1, are kept out of `links`."""

    links: Symmetric
    totals: Floats

    def step(self, rows: Indices) -> Floats:
        """Rows of P: from each of these verbs, the probability of stepping to each verb."""
        weights = self.links[rows].astype(np.float64)
        weights[np.arange(len(rows)), rows] = 1
        return weights / self.totals[rows, None]


@cached_briefly
def transitions(counts: Counts, ranking: Ranking, distance: str, delta: float) -> Graph:
    alike = similarities(counts, ranking, distance)
    underflows = delta > 2 and _faintest(counts, ranking, distance) ** delta < 1e-37
    check_memory(6 * underflows * len(alike) ** 2, "So sharp a walk", "Choose a smaller δ.")
    return graph_of(alike, delta, np.float64 if underflows else np.float32)


def graph_of(alike: Symmetric, delta: float, dtype: type = np.float32) -> Graph:
    links = alike.empty_like(dtype)

    def weigh(part: slice, weights: Floats) -> None:
        similar: Floats = alike.cells[part].astype(dtype, copy=False)
        # A similarity that was rounded to above 1 would grow without bound.
        power(np.minimum(similar, 1) if delta > 8 else similar, delta, weights)

    in_place(links.cells, weigh)
    links.fill_diagonal(0)
    return Graph(links, 1 + links.sums(dtype))


def steps_from(alike: Floats, rows: Indices, delta: float) -> Floats:
    """Rows of P, from those rows of similarities."""
    weights = np.empty(alike.shape)
    power(np.minimum(alike, 1, dtype=float), delta, weights)
    weights[np.arange(len(rows)), rows] = 1
    return weights / weights.sum(axis=1, keepdims=True)


@cached
def _faintest(counts: Counts, ranking: Ranking, distance: str) -> float:
    """The smallest similarity above 0."""
    # Positive floats sort as their bits do, and subtracting 1 turns the zeros into the largest.
    bits = similarities(counts, ranking, distance).cells.view(np.uint32)
    smallest = in_parallel(lambda part: (bits[part] - 1).min(), blocks(len(bits), CACHED_CELLS))
    return float(np.uint32(min(smallest) + 1).view(np.float32))
