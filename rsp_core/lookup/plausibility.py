"""A figure that a person can read: how a noun ranks among nouns of like frequency.

Raw scores rise with a noun's frequency, so a percentile over all nouns flatters any common noun.
"""

from collections.abc import Iterable

import numpy as np

from rsp_core.corpora.counts import Counts
from rsp_core.models.base import Model, paired
from rsp_core.models.naming import check_fitted
from rsp_core.numeric.arrays import Floats, Indices, blocks, shuffled_ties
from rsp_core.runtime.cache import cached
from rsp_core.runtime.progress import steps

PEERS = 200
THIN_PREDICATE, THIN_ARGUMENT = 100, 20  # observations below which evidence is marked as thin


def peers(counts: Counts, columns: Indices) -> Indices:
    """For each noun, the `PEERS` nouns next to it in frequency order, and itself."""
    order, places = _by_frequency(counts)
    size = min(PEERS + 1, len(order))
    first = np.clip(places[columns] - size // 2, 0, len(order) - size)
    return order[first[:, None] + np.arange(size)]


@cached
def _by_frequency(counts: Counts) -> tuple[Indices, Indices]:
    # Ties are shuffled, or a rare noun's peers would all start with its first letter.
    return shuffled_ties(counts.argument_totals, np.random.default_rng(0))


def plausibility(model: Model, predicates: Iterable[str], arguments: Iterable[str]) -> Floats:
    """From 0 to 100: the share of the 200 nouns nearest in frequency that the verb likes less.

    A pair that was seen just once is ranked by its other evidence; see `Model.sceptical`.

    Args:
        model: A fitted model.
        predicates, arguments: The pairs, as for `Model.score`. An unknown word gives NaN.

    >>> import rsp_core
    >>> model = rsp_core.RSP().fit(rsp_core.load_corpus())
    >>> (plausibility(model, "drink", ["tea", "theory"]) > 90).tolist()
    [True, False]
    """
    predicates, arguments = paired(predicates, arguments)
    check_fitted(model)
    counts = model.counts
    rows, columns = counts.predicates.find(predicates), counts.arguments.find(arguments)
    figures = np.full(len(rows), np.nan)
    known = np.flatnonzero((rows >= 0) & (columns >= 0))
    known = known[np.argsort(rows[known], kind="stable")]
    for part in steps(blocks(len(known), 10_000), "comparing with nouns of like frequency"):
        some = known[part]
        nouns = np.column_stack([columns[some], peers(counts, columns[some])])
        scores = model.sceptical().score_cells(*np.broadcast_arrays(rows[some, None], nouns))
        figures[some] = _percentile(scores[:, 0], scores[:, 1:])
    return figures


def plausibility_among(counts: Counts, scores: Floats, columns: Indices) -> Floats:
    """Of some nouns, from a verb's scores for all."""
    return _percentile(scores[columns], scores[peers(counts, columns)])


def _percentile(own: Floats, with_peers: Floats) -> Floats:
    lower = (with_peers < own[:, None]).sum(axis=1)
    tied = (with_peers == own[:, None]).sum(axis=1) - 1
    others = (~np.isnan(with_peers)).sum(axis=1) - 1
    share = np.where(others > 0, (lower + tied / 2) / np.maximum(others, 1), 0.5)
    is_unknown = np.isnan(own) | (4 * (others + 1) < with_peers.shape[1])  # too few peers to rank
    return np.where(is_unknown, np.nan, 100 * share)
