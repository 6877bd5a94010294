"""Models on the pseudo-disambiguation task."""

from functools import partial

import streamlit as st

from rsp_core.evaluation.accuracy import AccuracyResults
from rsp_core.evaluation.disambiguation import AVERAGES, outcomes
from rsp_core.evaluation.pairs import pairs_to_score
from rsp_core.evaluation.setup import with_settings
from rsp_core.evaluation.task import CONFOUNDERS, make_task
from rsp_ui.charts import comparison
from rsp_ui.shell import inputs, sidebar, waiting, widgets
from rsp_ui.shell.links import IN_ADDRESS
from rsp_ui.shell.text import heading, plain, plain_errors
from rsp_ui.views import details
from rsp_ui.views.own_model import uploaded_models
from rsp_ui.views.testing import ACCURACY_COLUMNS, test_pairs

READINGS = {
    "macro": (
        "Macro: every pair counts once. The nearer the top left corner, the better; the legend"
        " gives the area under the curve (AUC)."
    ),
    "micro": "Micro: each pair counts as often as its noun occurs. The diagonal is chance.",
}

chosen = sidebar.chosen()
heading(
    "Compare models",
    "We hide real pairs from the corpus. A good model still scores each above a **confounder**, a "
    "noun never seen with that verb.",
)
left, middle, right = st.columns([3, 1.6, 1.4], vertical_alignment="bottom")
with left:
    models = inputs.models_input(
        "Beside `rsp` (the sliders) and `frequency` (the baseline)",
        "against",
        ["rsp:naive"],
        ["frequency"],
    )
kind = middle.radio(
    "Confounders",
    CONFOUNDERS,
    key="confounders",
    horizontal=True,
    **IN_ADDRESS,
    help=(
        "Random ones are drawn by frequency. The nearest are as frequent as the real noun, so"
        " frequency cannot help."
    ),
)
is_test = right.toggle(
    "Test half",
    key="test_half",
    **IN_ADDRESS,
    help="Choose settings on the development half, and look at the test half once, at the end.",
)
half = "test" if is_test else "dev"

with st.spinner("Hiding the test pairs…"):
    task = make_task(chosen.corpus, chosen.relation, *test_pairs())
file_name = f"pairs-{chosen.corpus.name}-{task.relation}-{half}-seed-{task.seed}.csv"
models |= uploaded_models(
    partial(pairs_to_score, task, half), task.relation, file_name, "scores of test pairs", models
)
charts_place, found = st.container(), {}
for label, model in models.items():
    with plain_errors():
        work = partial(outcomes, model, task, half)
        if result := waiting.with_model(
            model, f"Evaluating {label}", ("outcomes", task, half), work, patience=0.05
        ):
            found[label] = result
results = AccuracyResults({label: models[label] for label in found}, found, task, half)

with charts_place:
    for average, place in zip(AVERAGES, st.columns(2), strict=True):
        with place:
            widgets.chart(
                comparison.roc(results, kind, average), f"roc {average}", READINGS[average]
            )

st.subheader("Accuracy", anchor=False)
st.caption(
    "In per cent, with 95% intervals. Accuracy is how often the real pair scores strictly higher,"
    " so ties count as misses; micro weights it by its count. The lead is the paired difference in"
    " macro accuracy. Coverage is the share of test pairs that have a score. "
    + plain(task.describe(half))
)
table, stamp = (
    with_settings(results.summary(), models),
    {"relation": task.relation, "seed": task.seed},
)
widgets.results(table, "accuracy", task.describe(half), ACCURACY_COLUMNS, None, **stamp)
details.show(results, kind, half=half, **stamp)
