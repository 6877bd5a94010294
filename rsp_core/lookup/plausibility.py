"""A figure that a person can read: how a noun ranks among nouns of like frequency.

Raw scores rise with a noun's frequency, so a percentile over all nouns flatters any common noun.
"""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from rsp_core.corpora.counts import Counts
from rsp_core.models.base import Model, paired
from rsp_core.models.naming import check_fitted
from rsp_core.numeric.arrays import Floats, Indices, blocks, largest, shuffled_ties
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


def propose_stimuli(model: Model, predicate: str, top: int = 10) -> pd.DataFrame:
    """Plausible nouns, each with an implausible one of like frequency and length, for norming.

    The plausible noun has a plausibility of 90 or more. Its match was never seen with the verb,
    has 25 or less, and lies within a quarter in frequency and one letter in length.

    Args:
        model: A fitted model.
        predicate: The verb.
        top: How many pairs of nouns, at most.

    >>> import rsp_core
    >>> items = propose_stimuli(rsp_core.RSP().fit(rsp_core.load_corpus()), "eat", 5)
    >>> len(items), bool((items["implausible_plausibility"] <= 25).all())
    (5, True)
    """
    check_fitted(model)
    counts = model.counts
    seen = counts.row(counts.predicates.position(predicate))
    scores = model.sceptical().score_arguments(predicate)
    words, frequencies = counts.arguments.words, counts.argument_totals
    lengths = np.array([len(word) for word in words])
    is_usable = (frequencies >= np.minimum(THIN_ARGUMENT, np.median(frequencies))) & (lengths > 2)
    is_usable &= model.lists("argument")

    def figure(nouns: Indices) -> Floats:
        return plausibility_among(counts, scores, nouns)

    rows: list[tuple[object, ...]] = []
    is_free = is_usable & (seen == 0)
    for noun in largest(scores, 5 * top, is_usable):
        near = peers(counts, np.array([noun]))[0]
        gaps = np.abs(np.log(frequencies[near] / frequencies[noun]))
        near = near[
            is_free[near] & (np.abs(lengths[near] - lengths[noun]) <= 1) & (gaps < np.log(1.25))
        ]
        high, lows = figure(np.array([noun]))[0], figure(near)
        if high >= 90 and (lows <= 25).any() and len(rows) < top:
            match = np.nanargmin(
                lows + 10 * np.abs(lengths[near] - lengths[noun]) + 100 * (lows > 25)
            )
            is_free[near[match]] = False
            rows.append(
                (
                    words[noun],
                    words[near[match]],
                    int(seen[noun]),
                    high,
                    lows[match],
                    int(frequencies[noun]),
                    int(frequencies[near[match]]),
                    lengths[noun],
                    lengths[near[match]],
                )
            )
    measures = ("plausibility", "frequency", "length")
    pairs = [f"{kind}_{measure}" for measure in measures for kind in ("plausible", "implausible")]
    return pd.DataFrame(rows, columns=["plausible", "implausible", "count", *pairs])
