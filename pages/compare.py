"""Models on the pseudo-disambiguation task."""

from functools import partial

import streamlit as st

from rsp_core.evaluation.disambiguation import AVERAGES, outcomes, tabulate
from rsp_core.evaluation.setup import with_settings
from rsp_core.evaluation.task import CONFOUNDERS, make_task
from rsp_ui.charts import results as charts
from rsp_ui.shell import inputs, sidebar, waiting, widgets
from rsp_ui.shell.links import IN_ADDRESS
from rsp_ui.shell.text import heading, plain, plain_errors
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
charts_place, results = st.container(), {}
for label, model in models.items():
    with plain_errors():
        work = partial(outcomes, model, task, half)
        if result := waiting.with_model(
            model, f"Evaluating {label}", ("outcomes", task, half), work, patience=0.05
        ):
            results[label] = result

with charts_place:
    for average, place in zip(AVERAGES, st.columns(2), strict=True):
        curves = {label: result[kind].curves[average] for label, result in results.items()}
        areas = {label: result[kind].figures[f"{average}_auc"] for label, result in results.items()}
        with place:
            widgets.chart(charts.roc_curves(curves, areas), f"roc {average}", READINGS[average])

st.subheader("Accuracy", anchor=False)
st.caption(
    "In per cent, with 95% intervals. Accuracy is how often the real pair scores strictly higher,"
    " so ties count as misses; micro weights it by its count. The lead is the paired difference in"
    " macro accuracy. Coverage is the share of test pairs that have a score. "
    + plain(task.describe(half))
)
table = with_settings(tabulate(results, task, half), models)
widgets.results(
    table, "accuracy", task.describe(half), ACCURACY_COLUMNS, relation=task.relation, seed=task.seed
)
