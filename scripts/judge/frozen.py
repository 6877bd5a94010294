"""How the judge does on the labels that were frozen before any fit. Tests and benchmarks ask."""

import pandas as pd

from rsp_core import load_corpus, make_model
from rsp_core.corpora.events import parts_of
from rsp_core.models.event import Event
from scripts.judge import calibration, items


def scored(rated: pd.DataFrame, corpus: str, spec: str = "event") -> pd.DataFrame:
    """With the model's figures. An item without a verdict stays, and counts as not firm."""
    model, rated = make_model(spec), rated.reset_index(drop=True)
    assert isinstance(model, Event)
    return rated.join(model.score_events(load_corpus(corpus), parts_of(rated)).figures)


def words(corpus: str) -> pd.DataFrame:
    """The pairs and events whose verb is frozen."""
    rated = items.labelled(corpus)
    return rated[items.has_frozen_verb(rated) & ~rated["is_typicality"]]


def sentences(corpus: str) -> pd.DataFrame:
    return in_frozen_groups(items.sentences(corpus))


def in_frozen_groups(rated: pd.DataFrame) -> pd.DataFrame:
    return rated[rated["group"].map(items.fold_of) == items.FROZEN]


def shares(found: pd.DataFrame) -> dict[str, float]:
    """Of the `words`, once they are `scored`."""
    figures = {}
    for name, own in found.groupby("set"):
        figures[f"{name}: right"], figures[f"{name}: wrong"] = calibration.firm_shares(own)
    events = found[found["set"] == "event"]
    is_absurd = events["rating"] <= calibration.ABSURD_TO
    is_sensible = events["rating"] >= calibration.SENSIBLE_FROM
    is_right = (events["predicted_rating"] >= 5).where(is_sensible, events["predicted_rating"] <= 3)
    figures["events on their side"] = is_right[is_absurd | is_sensible].mean()
    subjects = found[(found["relation"] == "nsubj") & (found["others"] == "")]
    absurd = subjects[subjects["rating"] <= calibration.ABSURD_TO]
    figures["absurd subjects rated low"] = (absurd["predicted_rating"] <= 3).mean()
    rated = found.dropna(subset="predicted_rating")
    figures["interval holds"], figures["interval's width"] = calibration.interval_figures(rated)
    return figures
