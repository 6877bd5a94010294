"""The event models on the human ratings that they were not fitted to, with the rated pairs kept."""

import numpy as np
import pandas as pd

from benchmarks.measure import header, row
from rsp_core import load_corpus, load_ratings, make_model
from rsp_core.corpora.catalog import rating_sets
from rsp_core.corpora.events import parts_of
from rsp_core.evaluation.bootstrap import Estimate
from rsp_core.evaluation.correlation import correlations
from rsp_core.evaluation.pairs import rated_lemmas
from rsp_core.evaluation.ratings import rated_scores
from rsp_core.evaluation.roles import role_reversals
from rsp_core.models.event import Event

SETS = ("pado-all", "mcrae-all", "sp10k", "ferretti-instruments", "ferretti-locations", "dtfit")
MODELS = ("rsp", "vectors", "lm", "event", "event:neural")


def agreement(name: str, spec: str) -> str:
    """RSP's ρ is on the items that it covers. The others' gaps get their median score."""
    ratings = load_ratings(name)
    scores = pd.Series(rated_scores(make_model(spec), load_corpus(), ratings, True).scores)
    items = ratings.items.assign(score=scores if spec == "rsp" else scores.fillna(scores.median()))
    items = items.dropna(subset="score")
    verbs = items["predicate"].factorize()[0]
    rho = Estimate.of(
        correlations(items["score"].to_numpy(), items["rating"].to_numpy(float), verbs, 0)[0]
    )
    return "{:.3f} [{:.2f}, {:.2f}]".format(*rho) + f", {scores.notna().mean():.1%} scored"


def held(name: str, model: Event) -> str:
    """How often the 80% interval holds the mean rating, and how wide it is."""
    corpus, (low, high) = load_corpus(), rating_sets()[name].scale
    items = rated_lemmas(load_ratings(name), corpus)
    rated = 1 + 6 * (items["rating"] - low) / (high - low)
    figures = model.score_events(corpus, parts_of(items)).figures.dropna()
    holds = rated[figures.index].between(figures["predicted_low"], figures["predicted_high"])
    width = np.mean(figures["predicted_high"] - figures["predicted_low"])
    return f"{holds.mean():.0%}, {width:.1f} wide"


def main() -> None:
    header("ρ", *MODELS)
    for name in SETS:
        row(name, *(agreement(name, spec) for spec in MODELS))
    models = {spec: make_model(spec) for spec in MODELS}
    roles = role_reversals(models, load_corpus(), load_ratings("mcrae-all"), True)
    print(roles.filter(regex="model|acc|coverage").round(3).to_string(index=False))
    header("The interval holds", *MODELS[3:])
    for name in SETS:
        row(name, *(held(name, Event(sources=sources)) for sources in Event.sources.options))
