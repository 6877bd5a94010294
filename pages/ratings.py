"""Models against people's plausibility ratings."""

from functools import partial

import streamlit as st

from rsp_core.evaluation.pairs import pairs_to_score
from rsp_core.evaluation.ratings import RatingResults, rated_scores
from rsp_core.evaluation.setup import with_settings
from rsp_ui.charts import comparison
from rsp_ui.shell import inputs, links, sidebar, waiting, widgets
from rsp_ui.shell.links import IN_ADDRESS
from rsp_ui.shell.text import heading, plain, plain_errors
from rsp_ui.views import details
from rsp_ui.views.own_model import uploaded_models
from rsp_ui.views.rating_choice import choose_ratings
from rsp_ui.views.testing import RATING_COLUMNS

chosen = sidebar.chosen()
heading(
    "Human ratings",
    "People rated how plausible pairs are. Does a model put the pairs in the same order?",
)
left, middle, right = st.columns([2, 2.6, 1.4], vertical_alignment="bottom")
with middle:
    models = inputs.models_input(
        "Beside `rsp` (the sliders) and `frequency`", "against", ["rsp:naive"], ["frequency"]
    )
keep = right.toggle(
    "Keep rated pairs",
    key="keep",
    **IN_ADDRESS,
    help=(
        "Off, as in the paper: the rated pairs are deleted from the corpus, so the model must"
        " predict them. On: it may use their counts."
    ),
)
ratings = choose_ratings(left)
if ratings is None:
    st.stop()
rater = comparison.rater(ratings)
st.caption(f"**{plain(ratings.title)}.** {plain(ratings.note)}")

relation = ratings.items["relation"].iloc[0]
models |= uploaded_models(
    partial(pairs_to_score, ratings, corpus=chosen.corpus),
    relation,
    "rated-pairs.csv",
    "scores of rated pairs",
    models,
)
charts_place, scores = st.container(), {}
for label, model in models.items():
    with plain_errors():
        work = partial(rated_scores, model, chosen.corpus, ratings, keep)
        result = waiting.with_model(
            model,
            f"Scoring with {label}",
            ("rated", chosen.corpus, ratings, keep),
            work,
            patience=0.05,
        )
        if result is not None:
            scores[label] = result
results = RatingResults({k: models[k] for k in scores}, scores, chosen.corpus, ratings, keep)
table = with_settings(results.summary(), models)

left, right = charts_place.columns(2)
with right:
    reading = (
        "1 is the same order, 0 no relation. Lines are 95% intervals; where they overlap widely,"
        " the models may not differ."
    )
    widgets.chart(comparison.correlations(results), "correlations", reading)
    shown = st.selectbox(
        "Model in the scatter plot and the disagreements", list(scores), key="scatter", **IN_ADDRESS
    )
items = results.items_of(shown).sort_values("gap", key=abs, ascending=False, kind="stable")
with left:

    def open_pair(row: str) -> None:
        relation, verb, noun = items.loc[int(row), ["relation", "predicate", "argument"]]
        links.go_to("explore", relation=relation, verb=verb, noun=noun, view=links.VERB_VIEW)

    reading = (
        f"Each dot is a pair, scored by {plain(shown)}. A rising cloud means agreement. Hover"
        " to see the pair, click to open it."
    )
    widgets.chart(comparison.scatter(results, shown), "scatter plot", reading, open_pair)

pairs = "kept" if keep else "removed"
st.caption(
    f"On the pairs that all these models cover, with the rated pairs {pairs}. Intervals resample"
    " verbs."
)
widgets.results(
    table,
    "correlations",
    f"Correlation with {ratings.title}.",
    RATING_COLUMNS,
    ratings=ratings.title,
    pairs=pairs,
    seed=0,
)

details.show(results, None, ratings=ratings.title, pairs=pairs, seed=0)

st.subheader("The worst disagreements", anchor=False)
for place, title, sign in zip(
    st.columns(2), ("Scored too high", "Scored too low"), (1, -1), strict=True
):
    with place:
        st.markdown(f"**{title}**")
        worst = (
            items[sign * items["gap"] > 0]
            .head(10)
            .assign(percentile=lambda rows: (100 * rows["score_percentile"]).round())
        )
        columns = ["predicate", "argument", "relation", "rating", "percentile"]
        widgets.table(
            worst[columns],
            title.lower(),
            labels={"rating": rater, "percentile": "score's percentile"},
            exported=items.assign(ratings=ratings.title),
        )
