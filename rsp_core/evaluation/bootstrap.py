"""95% intervals by resampling predicates, since the pairs of one predicate are not independent."""

from typing import NamedTuple

import numpy as np

from rsp_core.numeric.arrays import Floats, Indices
from rsp_core.runtime.cache import cached

RESAMPLES = 500
FEWEST_VERBS = 5  # with fewer, the resamples are too few and too alike to give an interval


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @classmethod
    def of(cls, values: Floats) -> "Estimate":
        """From a statistic under each row of `resampling`."""
        resampled = values[1:][~np.isnan(values[1:])]
        low, high = np.quantile(resampled, [0.025, 0.975]) if len(resampled) else (np.nan, np.nan)
        return cls(float(values[0]), float(low), float(high))

    def columns(self, name: str) -> dict[str, float]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


@cached
def resampling(groups: int, seed: int) -> Floats:
    """How often each group is drawn, one row a resample. Row 0 is the data as they are."""
    drawn = np.random.default_rng(seed).multinomial(groups, np.full(groups, 1 / groups), RESAMPLES)
    return np.vstack([np.ones(groups), drawn])


def resamples(groups: Indices, seed: int, counted: np.ndarray | None = None) -> Floats:
    """As `resampling`, but only row 0 where too few groups have an item that is `counted`."""
    times = resampling(int(groups.max()) + 1, seed)
    return times if np.count_nonzero(np.bincount(groups, counted)) >= FEWEST_VERBS else times[:1]


def why_no_interval(verbs: int) -> str:
    """A sentence for the reader; empty where there is an interval."""
    if verbs >= FEWEST_VERBS:
        return ""
    return (
        f"No interval: it comes from resampling verbs, which takes {FEWEST_VERBS}, and these pairs "
        f"have {verbs}."
    )


def resampled_mean(groups: Indices, sums: Floats, weights: Floats, seed: int) -> Floats:
    """Σ sums / Σ weights under each resample of the groups; NaN where there is no weight."""
    times = resamples(groups, seed, weights > 0)
    with np.errstate(invalid="ignore"):
        return (times @ np.bincount(groups, sums)) / (times @ np.bincount(groups, weights))
