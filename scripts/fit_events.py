"""Fit the weights and the rating curves of the `event` model, and write data/event.toml.

Usage: python -m scripts.fit_events

It sees only development ratings: PAP, DTFit's instruments and locations, SP-10K's subjects and
adjectives, the practice set, and the model-labelled items beside this file.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from rsp_core import Corpus, load_corpus, load_ratings
from rsp_core.corpora.catalog import data_file, rating_sets
from rsp_core.corpora.events import parts_of
from rsp_core.evaluation.pairs import rated_lemmas
from rsp_core.ingest.tables.table import Table
from rsp_core.models.event import Event
from rsp_core.models.helpers.event_weights import RATINGS, beyond_usual, rating_curve
from rsp_core.numeric.arrays import Floats

# How much each set counts, whatever its size.
SHARES = {
    "sp10k-subjects": 1, "sp10k-adjectives": 0.5, "practice": 0.5, "roles": 1.5, "instruments": 0.5,
    "locations": 0.25, "pap": 0.5, "dtfit-instruments": 1, "dtfit-locations": 1, "triples": 1,
}  # fmt: skip
_SAMPLE = 700  # items of a large set
_PENALTY = 0.01  # on standardised weights
_UNIT = 2  # points of rating for a factor of e in the score


def development_items(corpus: Corpus) -> pd.DataFrame:
    """With ratings from 1 to 7."""
    return pd.concat(
        [rated_lemmas(ratings, corpus).assign(set=name) for name, ratings in _sets()],
        ignore_index=True,
    ).fillna({"others": ""})


def _sets() -> Iterator[tuple[str, Any]]:
    practice = load_ratings("practice")
    yield "practice", practice
    for name, entry in rating_sets().items():
        if name in SHARES:
            ratings, (low, high) = load_ratings(name), entry.scale
            items = ratings.items.sample(min(len(ratings.items), _SAMPLE), random_state=0)
            yield (
                name,
                replace(
                    ratings,
                    items=items.assign(rating=1 + 6 * (items["rating"] - low) / (high - low)),
                ),
            )
    table = Table.of(Path(__file__).with_name("model-labelled-events.csv"), "rating")
    for name, rows in table.whole().groupby("set"):
        yield name, replace(practice, items=table.pairs(rows))


def regress(evidence: pd.DataFrame, items: pd.DataFrame) -> dict[str, float]:
    """Ridge regression within each set, since raters use their scales differently."""
    sets = items["set"].to_numpy()
    shares = (items["set"].map(SHARES) / items.groupby("set")["set"].transform("size")).to_numpy()
    shares = shares / shares.sum()
    wanted = (items["rating"].set_axis(evidence.index) - 4) / _UNIT
    x, y = (each - each.groupby(sets).transform("mean") for each in (evidence, wanted))
    spread = np.sqrt(shares @ x**2) + 1e-9
    scaled = (x / spread).to_numpy()
    system = scaled.T * shares @ scaled + _PENALTY * np.eye(len(spread))
    weights = np.linalg.solve(system, scaled.T * shares @ y.to_numpy()) / spread
    return {
        "constant": shares @ (wanted - evidence @ weights),
        **dict(zip(evidence, weights, strict=True)),
    }


def predicted(evidence: pd.DataFrame, weights: dict[str, float]) -> pd.Series:
    return weights["constant"] + evidence @ pd.Series(weights).drop("constant")


def calibrate(totals: Floats, items: pd.DataFrame) -> dict[str, list[float]]:
    """A curve for the mean rating, and one each for its 10th and 90th percentile."""
    shares = (1 / items.groupby("set")["set"].transform("size")).to_numpy()

    def curve(quantile: float | None) -> list[float]:
        def loss(line: Floats) -> float:
            gaps = items["rating"].to_numpy() - rating_curve(totals, *line)
            return shares @ (gaps**2 if quantile is None else gaps * (quantile - (gaps < 0)))

        return minimize(loss, [0.7, 0], method="Nelder-Mead").x.round(4).tolist()

    return dict(zip(RATINGS, map(curve, (None, 0.1, 0.9)), strict=True))


def fit(
    parts: pd.DataFrame, of_parts: pd.DataFrame, of_events: pd.DataFrame, items: pd.DataFrame
) -> dict[str, Any]:
    """First the pairs, then the events from their parts' scores."""
    is_scored = of_parts.notna().all(axis=1).groupby(parts["item"]).all()
    pairs = items.index[is_scored & (items["others"] == "")]
    events = items.index[is_scored & (items["others"] != "")]
    part = regress(of_parts.loc[pairs], items.loc[pairs])
    totals = predicted(of_parts, part).groupby(parts["item"])
    usual = of_events.loc[events].mean()
    joined = (
        beyond_usual(of_events, usual, totals.min())
        .assign(**{"mean part": totals.mean(), "weakest part": totals.min()})
        .loc[events]
    )
    event = regress(joined, items.loc[events])
    return {
        "part": part,
        "event": event,
        "usual": usual.to_dict(),
        "part ratings": calibrate(totals.mean()[pairs].to_numpy(), items.loc[pairs]),
        "event ratings": calibrate(predicted(joined, event).to_numpy(), items.loc[events]),
    }


def main() -> None:
    corpus = load_corpus("english")
    items = development_items(corpus)
    parts = parts_of(items)
    lines = ["# Written by scripts/fit_events.py, from development ratings."]
    for sources in Event.sources.options:
        model = Event(sources=sources)
        evidence = model.part_evidence(corpus, parts)[0], model.event_evidence(corpus, parts)
        for title, values in fit(parts, *evidence, items).items():
            lines += ["", f"[{sources}.{json.dumps(title)}]"]
            lines += [
                f"{json.dumps(name)} = {np.round(value, 4).tolist()}"
                for name, value in values.items()
            ]
    data_file("event.toml").write_text("\n".join([*lines, ""]), "utf-8")


if __name__ == "__main__":
    main()
