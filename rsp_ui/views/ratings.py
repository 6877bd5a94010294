"""Models against people's plausibility ratings."""

from functools import partial

import pandas as pd
import streamlit as st

from rsp_core.evaluation.pairs import pairs_to_score
from rsp_core.evaluation.ratings import RatingResults, rated_scores
from rsp_core.evaluation.setup import with_settings
from rsp_core.ingest.load import Ratings
from rsp_core.models.base import Model
from rsp_ui.charts import comparison
from rsp_ui.shell import address, controls, downloads, inputs, recipes, sidebar, waiting, widgets
from rsp_ui.shell.recipes import Word
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.text import plain, plain_errors
from rsp_ui.shell.views import View
from rsp_ui.views import details
from rsp_ui.views.own_model import uploaded_models
from rsp_ui.views.rating_choice import choose_ratings
from rsp_ui.views.testing import RATING_COLUMNS, RIVALS


def show() -> None:
    left, middle, right = st.columns([2, 2.6, 1.4], vertical_alignment="bottom")
    with middle:
        label = "Beside RSP (the sliders) and the frequency baseline"
        models = inputs.models_input(label, "against", RIVALS, ["frequency"])
    with right:
        about = (
            "Off, as in the paper: the rated pairs are deleted from the corpus, so the model must "
            "predict them. On: it may use their counts."
        )
        keep = controls.toggle("Keep rated pairs", "keep", help=about)
    source, ratings = choose_ratings(left)
    if ratings is None:
        return
    pairs = "kept" if keep else "removed"
    downloads.state(ratings=ratings.title, pairs=pairs, seed=0)
    note = ratings.note.removeprefix(f"{ratings.title}: ")
    st.caption(f"**{plain(ratings.title)}.** {plain(note)}")
    asked = partial(pairs_to_score, ratings, corpus=sidebar.chosen().corpus)
    models |= uploaded_models(
        asked, ratings.items["relation"].iloc[0], "scores of rated pairs", models
    )

    charts_place = st.container()
    results = _results(models, ratings, keep)
    downloads.state_models(results.models)
    table = with_settings(results.summary(), models)
    with charts_place:
        shown = _charts(results)
    st.caption(
        f"On the pairs that all these models cover, with the rated pairs {pairs}. The lead is the "
        "difference from RSP in ρ. Intervals resample verbs."
    )
    widgets.results(table, "correlations", f"Correlation with {ratings.title}.", RATING_COLUMNS)
    details.show(results, None)
    _disagreements(results.items_of(shown), comparison.rater(ratings))
    recipes.offer(
        [
            f"ratings = rsp_core.load_ratings({source.name!r}{source.arguments})",
            *recipes.python_for_all(models),
            f"print(rsp_core.correlate(models, corpus, ratings, keep_pairs={keep}))",
        ],
        recipes.command(
            "correlate",
            Word(source.name),
            *recipes.options_for(models),
            *source.all_options,
            *(["--keep-pairs"] if keep else []),
        ),
    )


def _results(models: dict[str, Model], ratings: Ratings, keep: bool) -> RatingResults:
    """Of the models that are done; the others show their progress."""
    corpus, found = sidebar.chosen().corpus, {}
    for label, model in models.items():
        work = partial(rated_scores, model, corpus, ratings, keep)
        key = "rated", corpus, ratings, keep
        with plain_errors():
            if result := waiting.with_model(
                model, f"Scoring with {label}", key, work, is_heavy=True
            ):
                found[label] = result
    return RatingResults.of(models, found, corpus, ratings, keep)


def _charts(results: RatingResults) -> str:
    """Gives the label of the model in the scatter plot."""
    left, right = st.columns(2)
    with right:
        reading = (
            "1 is the same order, 0 no relation. Lines are 95% intervals; where they overlap "
            "widely, the models may not differ."
        )
        widgets.chart(comparison.correlations(results), "correlations", reading)
        label = "Model in the scatter plot and the disagreements"
        shown = controls.select(label, "scatter", list(results.models))

    def open_pair(row: str) -> None:
        relation, verb, noun = results.pairs.loc[int(row), ["relation", "predicate", "argument"]]
        address.go_to(address.HOME, relation=relation, verb=verb, noun=noun, view=None)

    with left, downloads.stating(model=results.models[shown].label):
        reading = (
            f"Each dot is a pair, scored by {plain(shown)}. A rising cloud means agreement. Hover "
            "to see the pair, click to open it."
        )
        widgets.chart(comparison.scatter(results, shown), "scatter plot", reading, open_pair)
    return shown


def _disagreements(items: pd.DataFrame, rater: str) -> None:
    st.subheader("The worst disagreements", anchor=False)
    items = items.sort_values("gap", key=abs, ascending=False, kind="stable")
    signs = {"Scored too high": 1, "Scored too low": -1}
    for place, (title, sign) in zip(st.columns(2), signs.items(), strict=True):
        worst = items[sign * items["gap"] > 0].head(10)
        worst = worst.assign(percentile=(100 * worst["score_percentile"]).round())
        with place:
            st.markdown(f"**{title}**")
            widgets.table(
                worst[["predicate", "argument", "relation", "rating", "percentile"]],
                title.lower(),
                labels={"rating": rater, "percentile": "score's percentile"},
                exported=items,
            )


VIEW = View("ratings", "Human ratings", show, Controls(relation=False))
