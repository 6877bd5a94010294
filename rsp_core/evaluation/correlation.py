"""Spearman's ρ and Kendall's τ-b, for all resamples of the verbs at once."""

import numpy as np

from rsp_core.evaluation.bootstrap import resamples
from rsp_core.numeric.arrays import Floats, Indices, Sparse, blocks
from rsp_core.runtime.cache import cached

_MOST_PAIRWISE = 4_000  # items up to which all resamples share one pass over the pairs of items


def correlations(x: Floats, y: Floats, verbs: Indices, seed: int) -> tuple[Floats, Floats]:
    """ρ and τ under each resample. `verbs` are numbered from 0."""
    return _resampled(x.tobytes(), y.tobytes(), verbs.tobytes(), seed)


@cached
def _resampled(scores: bytes, ratings: bytes, verbs: bytes, seed: int) -> tuple[Floats, Floats]:
    """Takes bytes so that the cache can know the arrays by their content."""
    x, y, groups = np.frombuffer(scores), np.frombuffer(ratings), np.frombuffer(verbs, np.intp)
    times = resamples(groups, seed)
    with np.errstate(invalid="ignore", divide="ignore"):
        parts = blocks(len(times), 2_000_000 // len(x))
        rho = np.concatenate([spearman(x, y, times[part][:, groups]) for part in parts])
        return rho, kendall(x, y, groups, times)


def spearman(x: Floats, y: Floats, times: Floats) -> Floats:
    """ρ with each item repeated as often as a row of `times` says, for every row."""

    def centred_ranks(values: Floats) -> Floats:
        level = np.unique(values, return_inverse=True)[1]
        sizes = times @ _membership(level)
        middles = np.cumsum(sizes, axis=1) - sizes / 2
        return middles[:, level] - times.sum(axis=1, keepdims=True) / 2

    a, b = centred_ranks(x), centred_ranks(y)
    return np.vecdot(times * a, b) / np.sqrt(np.vecdot(times * a, a) * np.vecdot(times * b, b))


def kendall(x: Floats, y: Floats, groups: Indices, times: Floats) -> Floats:
    """τ-b with each group of items repeated as often as a row of `times` says, for every row."""
    if len(x) > _MOST_PAIRWISE:
        from scipy.stats import kendalltau

        repeats = (row[groups].astype(int) for row in times)
        return np.array([kendalltau(x.repeat(n), y.repeat(n)).statistic for n in repeats])

    member = _membership(groups).T.astype(np.float32)

    def signs(values: Floats) -> Floats:
        return np.greater.outer(values, values).astype(np.float32) - np.less.outer(values, values)

    def total(terms: Floats) -> Floats:
        return np.vecdot(times @ (member @ (member @ terms).T), times)

    a, b = signs(x), signs(y)
    return total(a * b) / np.sqrt(total(a * a) * total(b * b))


def _membership(groups: Indices) -> Sparse:
    return Sparse((np.ones(len(groups)), (np.arange(len(groups)), groups)))
