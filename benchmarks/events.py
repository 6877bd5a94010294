"""The event models on the labels and human ratings that they were not fitted to.

The rated pairs stay in the corpus. It needs `rsp download`, and RSP_SHARED for Kauf's sentences.
"""

import pandas as pd

from benchmarks.measure import header, row
from rsp_core import load_corpus, load_ratings, make_model
from rsp_core.corpora.catalog import BUNDLED
from rsp_core.evaluation.bootstrap import Estimate
from rsp_core.evaluation.correlation import correlations
from rsp_core.evaluation.ratings import rated_scores
from rsp_core.evaluation.roles import role_reversals
from scripts.judge import calibration, frozen, items
from scripts.judge.items import FROZEN, fold_of

JUDGES = ("event", "event:neural")
MODELS = ("rsp", "vectors", "lm", *JUDGES)


def agreement(name: str, spec: str, only_frozen: bool = False) -> str:
    """RSP's ρ is on the items that it covers. The others' gaps get their median score."""
    ratings = load_ratings(name)
    scores = pd.Series(rated_scores(make_model(spec), load_corpus(), ratings, True).scores)
    items = ratings.items.assign(score=scores if spec == "rsp" else scores.fillna(scores.median()))
    items = items.dropna(subset="score")
    if only_frozen:
        items = items[items["predicate"].map(fold_of) == FROZEN]
    verbs = items["predicate"].factorize()[0]
    rho = Estimate.of(
        correlations(items["score"].to_numpy(), items["rating"].to_numpy(float), verbs, 0)[0]
    )
    return "{:.3f} [{:.2f}, {:.2f}]".format(*rho) + f", {scores.notna().mean():.1%} scored"


def held(name: str, spec: str) -> str:
    """How often the interval holds the mean rating, and how wide it is."""
    found = frozen.scored(items.published(name), "english", spec).dropna(subset="predicted_rating")
    return "{:.0%}, {:.1f} wide".format(*calibration.interval_figures(found))


def on_sentences(rated: pd.DataFrame, corpus: str, spec: str) -> str:
    found = frozen.scored(rated, corpus, spec)
    own = found.dropna(subset="predicted_rating")
    error = (own["predicted_rating"] - own["rating"]).abs().mean()
    return (
        f"r {own['predicted_rating'].corr(own['rating']):.2f}; {1 - len(own) / len(found):.1%} "
        f"unscored; error {error / (own['rating'] - own['rating'].median()).abs().mean():.2f} ×; "
        "firm {:.0%}, {:.0%}; ".format(*calibration.firm_shares(found))
        + "holds {:.0%}, {:.1f} wide".format(*calibration.interval_figures(own))
    )


def main() -> None:
    shares = {name: frozen.shares(frozen.scored(frozen.words(name), name)) for name in BUNDLED}
    print(pd.DataFrame(shares).round(3).to_string())
    header("Frozen sentences", *JUDGES)
    for name, rated in (
        ("English", frozen.sentences("english")),
        ("Kauf", frozen.in_frozen_groups(items.kauf())),
    ):
        row(name, *(on_sentences(rated, "english", spec) for spec in JUDGES))
    row("German", on_sentences(frozen.sentences("german"), "german", "event"), "")
    header("ρ", *MODELS)
    for name in items.KEPT_BACK:
        row(name, *(agreement(name, spec) for spec in MODELS))
    header("ρ on frozen verbs only", "rsp", "event")
    for name in items.KEPT_BACK:
        row(name, *(agreement(name, spec, only_frozen=True) for spec in ("rsp", "event")))
    models = {spec: make_model(spec) for spec in MODELS}
    roles = role_reversals(models, load_corpus(), load_ratings("mcrae-all"), True)
    print(roles.filter(regex="model|acc|coverage").round(3).to_string(index=False))
    header("The interval holds", *JUDGES)
    for name in items.KEPT_BACK:
        row(name, *(held(name, spec) for spec in JUDGES))
