"""Δ: from similarities to the probabilities of one step (equation 11)."""

from typing import NamedTuple

import numpy as np

from rsp_core.arrays import Floats, Indices, blocks
from rsp_core.cache import cached
from rsp_core.counts import Counts
from rsp_core.linalg import ALL_CORES, in_parallel
from rsp_core.walk.distance import similarities
from rsp_core.walk.ranking import Ranking


class Graph(NamedTuple):
    """P = (I + links) / totals. The self-loops, all of weight 1, are kept out of `links`."""

    links: Floats
    totals: Floats

    def step(self, rows: Indices) -> Floats:
        """Rows of P."""
        weights = self.links[rows].astype(np.float64)
        weights[np.arange(len(rows)), rows] = 1
        return weights / self.totals[rows, None]


@cached
def transitions(counts: Counts, ranking: Ranking, distance: str, delta: float) -> Graph:
    alike = similarities(counts, ranking, distance)
    underflows = delta > 2 and _faintest(counts, ranking, distance) ** delta < 1e-37
    return graph_of(alike, delta, np.float64 if underflows else np.float32)


def graph_of(alike: Floats, delta: float, dtype: type = np.float32) -> Graph:
    links: Floats = np.empty(alike.shape, dtype)
    totals = np.empty(len(alike))

    def weigh(rows: slice) -> None:
        block = links[rows]
        if delta == 0:
            block[:] = alike[rows] > 0
        else:
            # exp(δ · ln s), since np.power takes a slow path for each zero.
            with np.errstate(divide="ignore"):
                np.log(alike[rows], out=block, dtype=dtype)
            block *= delta
            np.exp(block, out=block)
        np.fill_diagonal(block[:, rows], 0)
        totals[rows] = 1 + block.sum(axis=1).astype(np.float64)

    with ALL_CORES:
        in_parallel(weigh, blocks(len(alike), 64))
    return Graph(links, totals)


@cached
def _faintest(counts: Counts, ranking: Ranking, distance: str) -> float:
    """The smallest similarity above 0."""
    # Positive floats sort as their bits do, and subtracting 1 turns the zeros into the largest.
    bits = similarities(counts, ranking, distance).view(np.uint32)
    smallest = in_parallel(lambda rows: (bits[rows] - 1).min(), blocks(len(bits), 64))
    return float(np.uint32(min(smallest) + 1).view(np.float32))
