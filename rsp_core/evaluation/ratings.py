"""Do a model's scores order pairs as people's ratings do? Spearman's ρ and Kendall's τ-b."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.errors import UnavailableError
from rsp_core.evaluation.bootstrap import Estimate, resampling
from rsp_core.ingest.load import Ratings
from rsp_core.models.base import Model
from rsp_core.models.helpers.scoring import score_pairs
from rsp_core.numeric.arrays import Floats, Indices, Sparse, blocks
from rsp_core.runtime.cache import cached
from rsp_core.runtime.progress import each

FEWEST_ITEMS = 3
_MOST_PAIRWISE = 4_000  # items up to which all resamples share one pass over the pairs of items


@cached
def without_rated(corpus: Corpus, ratings: Ratings) -> Corpus:
    for relation, items in ratings.items.groupby("relation"):
        if relation in corpus:
            corpus = corpus.without(relation, items["predicate"], items["argument"])
    return corpus


@cached
def rated_scores(model: Model, corpus: Corpus, ratings: Ratings, keep_pairs: bool) -> Floats:
    return score_pairs(
        model, corpus if keep_pairs else without_rated(corpus, ratings), ratings.items
    )


def correlate(
    models: Mapping[str, Model],
    corpus: Corpus,
    ratings: Ratings,
    keep_pairs: bool = False,
    seed: int = 0,
) -> pd.DataFrame:
    """One row a model, on the items that all of them cover. `lead` is in ρ, over the first."""
    scores = each(list(models), str, lambda k: rated_scores(models[k], corpus, ratings, keep_pairs))
    return tabulate(dict(zip(models, scores, strict=True)), ratings, seed)


def tabulate(
    scores: Mapping[str, Floats], ratings: Ratings, seed: int = 0, lead_over: str | None = None
) -> pd.DataFrame:
    common = ~np.isnan(np.array(list(scores.values()))).any(axis=0)
    if common.sum() < FEWEST_ITEMS:
        raise UnavailableError(
            f"Only {common.sum()} of the {len(common)} rated pairs have a score, too few to "
            "correlate. Are the language, the relation and the order of the columns right?"
        )
    items = ratings.items[common]
    given = items["rating"].to_numpy().tobytes(), items["predicate"].factorize()[0].tobytes(), seed
    resampled = {k: _resampled(values[common].tobytes(), *given) for k, values in scores.items()}
    reference = resampled[lead_over or next(iter(resampled))][0]
    return pd.DataFrame(
        {
            "model": label,
            "spearman": rho[0],
            "kendall": tau[0],
            "n": len(items),
            "coverage": common.mean(),
            **Estimate.of(rho).columns("spearman"),
            **Estimate.of(tau).columns("kendall"),
            **(Estimate.of(rho - reference).columns("lead") if len(scores) > 1 else {}),
        }
        for label, (rho, tau) in resampled.items()
    )


@cached
def _resampled(scores: bytes, ratings: bytes, verbs: bytes, seed: int) -> tuple[Floats, Floats]:
    """Takes bytes so that the cache can know the arrays by their content."""
    x, y, groups = np.frombuffer(scores), np.frombuffer(ratings), np.frombuffer(verbs, np.intp)
    times = resampling(int(groups.max()) + 1, seed)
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


def disagreements(scores: Floats, ratings: Ratings) -> pd.DataFrame:
    """The scored items, with the largest gap between the two percentiles first."""
    items = ratings.items.assign(score=scores).dropna()
    items["rating_percentile"] = items["rating"].rank(pct=True)
    items["score_percentile"] = items["score"].rank(pct=True)
    items["gap"] = items["score_percentile"] - items["rating_percentile"]
    return items.sort_values("gap", key=abs, ascending=False, kind="stable")
