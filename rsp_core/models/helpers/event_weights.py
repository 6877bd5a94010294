"""From the evidence on events and their parts to scores and predicted ratings."""

import functools
import tomllib
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rsp_core.corpora.catalog import data_file
from rsp_core.numeric.arrays import Floats, Indices

RATINGS = ("predicted_rating", "predicted_low", "predicted_high")
# By the first word of the evidence's name. All else comes from the counts.
_SOURCES = {"company": "company", "vectors:": "vectors", "lm:": "language_model"}
_DOUBTFUL, _FADE = -0.7, 0.25  # chosen on the development ratings


@dataclass(frozen=True)
class Weights:
    """As scripts/fit_events.py wrote them."""

    part: dict[str, float]
    event: dict[str, float]
    usual: dict[str, float]  # an event's evidence, where it has none
    part_ratings: dict[str, list[float]]
    event_ratings: dict[str, list[float]]

    def apply(
        self, of_parts: pd.DataFrame, of_events: pd.DataFrame, items: Indices
    ) -> tuple[pd.DataFrame, Floats]:
        """Each item's figures, and each part's score. `items` says whose each part is."""
        parts = _by_source(of_parts, self.part)
        totals = parts.sum(axis=1, skipna=False)
        is_event = np.bincount(items) > 1
        weakest = parts.iloc[totals.fillna(np.inf).groupby(items).idxmin()].reset_index(drop=True)
        joined = (
            self.event["mean part"] * parts.groupby(items).mean()
            + self.event["weakest part"] * weakest
        )
        leads = beyond_usual(of_events, pd.Series(self.usual), weakest.sum(axis=1))
        sources = joined.add(_by_source(leads, self.event), fill_value=0)
        sources[~is_event] = weakest.reindex(columns=sources.columns, fill_value=0)[~is_event]
        # With a noun left out, the rest would pass for the whole.
        sources[totals.isna().groupby(items).any()] = np.nan
        total = sources.sum(axis=1, skipna=False).to_numpy()
        mean, low, high = (
            np.where(
                is_event,
                rating_curve(total, *self.event_ratings[name]),
                rating_curve(total, *self.part_ratings[name]),
            )
            for name in RATINGS
        )
        ratings = dict(
            zip(RATINGS, (mean, np.minimum(low, mean), np.maximum(high, mean)), strict=True)
        )
        figures = {"score": np.exp(total), **ratings, **np.exp(sources).add_prefix("by_")}
        return pd.DataFrame(figures), np.exp(totals.to_numpy())


@functools.cache
def weights_for(sources: str) -> Weights:
    tables = tomllib.loads(data_file("event.toml").read_text("utf-8"))[sources]
    return Weights(**{name.replace(" ", "_"): table for name, table in tables.items()})


def beyond_usual(of_events: pd.DataFrame, usual: pd.Series, weakest: pd.Series) -> pd.DataFrame:
    """How far an event's evidence lies from the usual, and 0 where it has none.

    Farmers go with cows, but do not download them. So evidence in favour fades out as the
    log-score of the `weakest` part falls.
    """
    leads = (of_events - usual).fillna(0)
    credit = (1 + np.tanh((weakest - _DOUBTFUL) / _FADE)) / 2
    return leads.mask(leads > 0, leads.mul(credit, axis=0))


def rating_curve(total: Floats, slope: float, offset: float) -> Floats:
    """From the logarithm of a score to the scale from 1 to 7."""
    return 4 + 3 * np.tanh(slope * total + offset)


def _by_source(evidence: pd.DataFrame, weights: dict[str, float]) -> pd.DataFrame:
    sums = {"counts": np.full(len(evidence), weights["constant"])}
    for name, values in evidence.items():
        source = _SOURCES.get(name.split()[0], "counts")
        sums[source] = sums.get(source, 0) + weights[name] * values.to_numpy()
    return pd.DataFrame(sums)
