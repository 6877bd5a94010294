"""Intervals, and how well verdicts hold, from ratings of items that the weights had not seen."""

from dataclasses import replace

import numpy as np
import pandas as pd

from rsp_core.models.event import formula
from rsp_core.models.event.scale import (
    IMPLAUSIBLE,
    KNOTS,
    PLAUSIBLE,
    RATINGS,
    VERY_PLAUSIBLE,
    Scale,
)

SENSIBLE_FROM, ABSURD_TO = 5, 2  # labels; those between are not clear cases
_FEWEST, _LEAST_RIGHT, _MOST_WRONG = 100, 0.6, 0.1  # for a relation to count as tested
_NEAR = 0.3  # the width of the window of predictions around a knot


def scale_of(rated: pd.DataFrame) -> Scale:
    """From the columns `predicted`, `rating`, `form` and `relation`."""
    intervals = [_interval(own) for _, own in rated.groupby("form")]
    scale = Scale([], intervals, {})
    predicted, forms = rated["predicted"].to_numpy(), rated["form"].to_numpy()
    found = scale.in_words(predicted, forms, np.zeros(len(rated), bool))
    rated = rated.assign(**found.set_axis(rated.index))
    pairs = rated[rated["form"] == formula.PAIR].groupby("relation")
    shares = {name: firm_shares(own) for name, own in pairs if len(own) >= _FEWEST}
    relations = [
        name
        for name, (right, wrong) in shares.items()
        if right >= _LEAST_RIGHT and wrong <= _MOST_WRONG
    ]
    holds, width = interval_figures(rated)
    figures = {"items": len(rated), "holds": round(holds, 3), "width": round(width, 2)}
    return replace(scale, relations=relations, figures=figures)


def _interval(rated: pd.DataFrame) -> list[list[float]]:
    # A label of 2 stands for mean ratings from 1.5 to 2.5.
    spread = np.random.default_rng(0).uniform(-0.5, 0.5, len(rated)) * (rated["set"] != "kauf")
    labels, predicted = np.clip(rated["rating"] + spread, 1, 7), rated["predicted"].to_numpy()
    ends = []
    for knot in KNOTS:
        distances = (predicted - np.clip(knot, *np.quantile(predicted, [0.02, 0.98]))) / _NEAR
        nearness = np.exp(-(distances**2) / 2) + 1e-12
        ends.append(np.quantile(labels, [0.1, 0.9], weights=nearness, method="inverted_cdf"))
    return np.maximum.accumulate(ends).T.round(2).tolist()


def firm_shares(rated: pd.DataFrame) -> tuple[float, float]:
    """Of the clear cases, those whose `verdict` is firm and right, and firm and wrong."""
    clear = rated[(rated["rating"] >= SENSIBLE_FROM) | (rated["rating"] <= ABSURD_TO)]
    is_sensible = clear["rating"] >= SENSIBLE_FROM
    yes, no = clear["verdict"].isin([VERY_PLAUSIBLE, PLAUSIBLE]), clear["verdict"] == IMPLAUSIBLE
    return float(yes.where(is_sensible, no).mean()), float(no.where(is_sensible, yes).mean())


def interval_figures(rated: pd.DataFrame) -> tuple[float, float]:
    """How often the interval holds the `rating`, and its mean width. A label that is a whole
    number stands for the half point on either side, and counts by the share of that inside."""
    low, high = rated[RATINGS[1]], rated[RATINGS[2]]
    is_label = (rated["rating"] % 0.5 == 0).groupby(rated["set"]).transform("all")
    offsets = np.linspace(-0.45, 0.45, 10)
    inside = [(rated["rating"] + each * is_label).clip(1, 7).between(low, high) for each in offsets]
    return float(np.mean(inside)), float((high - low).mean())
