"""Models on the pseudo-disambiguation task."""

from functools import partial

import streamlit as st

from rsp_core.evaluation.accuracy import AccuracyResults
from rsp_core.evaluation.disambiguation import AVERAGES, outcomes
from rsp_core.evaluation.pairs import pairs_to_score
from rsp_core.evaluation.setup import with_settings
from rsp_core.evaluation.task import CONFOUNDERS, Task
from rsp_core.models.base import Model
from rsp_ui.charts import comparison
from rsp_ui.shell import controls, downloads, inputs, recipes, waiting, widgets
from rsp_ui.shell.text import plain, plain_errors
from rsp_ui.shell.views import View
from rsp_ui.views import details
from rsp_ui.views.own_model import uploaded_models
from rsp_ui.views.testing import (
    ACCURACY_COLUMNS,
    RIVALS,
    choose_setup,
    options_for_task,
    python_for_task,
    task_of,
)

READINGS = {
    "macro": (
        "The nearer the top left corner, the better; the legend gives the area under the curve "
        "(AUC)."
    ),
    "micro": "Each pair counts as often as its noun occurs. The diagonal is chance.",
}


def show() -> None:
    left, middle, right = st.columns([3, 1.6, 1.4], vertical_alignment="bottom")
    setup = choose_setup()
    with left:
        label = "Beside RSP (the sliders) and the frequency baseline"
        models = inputs.models_input(label, "against", RIVALS, ["frequency"], setup.seed)
    with middle:
        about = (
            "Random ones are drawn by frequency. The nearest are as frequent as the real noun, so "
            "frequency cannot help."
        )
        kind = controls.radio("Confounders", "confounders", CONFOUNDERS, help=about)
    with right:
        about = (
            "Choose settings on the development half, and look at the test half once, at the end."
        )
        half = "test" if controls.toggle("Test half", "test_half", help=about) else "dev"
    task = task_of(setup, half)
    models |= uploaded_models(
        partial(pairs_to_score, task), task.relation, "scores of test pairs", models
    )

    charts_place = st.container()
    results = _results(models, task, half)
    downloads.state_models(results.models)
    for average, place in zip(AVERAGES, charts_place.columns(2), strict=True):
        with place:
            name = f"roc {average} {kind}"
            widgets.chart(comparison.roc(results, kind, average), name, READINGS[average])
    st.subheader("Accuracy", anchor=False)
    st.caption(
        "In per cent, with 95% intervals. Accuracy is how often the real pair scores strictly "
        "higher, so ties count as misses; micro weights it by its count. The lead is the paired "
        "difference from RSP in macro accuracy. Coverage is the share of test pairs that have a "
        f"score. {plain(task.describe(half))}"
    )
    table = with_settings(results.summary(), models)
    widgets.results(table, "accuracy", task.describe(half), ACCURACY_COLUMNS)
    details.show(results, kind)
    recipes.offer(
        [
            python_for_task(setup),
            *recipes.python_for_all(models),
            f"print(rsp_core.evaluate(models, task, {half!r}))",
        ],
        recipes.command(
            "evaluate", *recipes.options_for(models), *options_for_task(setup), "--split", half
        ),
    )


def _results(models: dict[str, Model], task: Task, half: str) -> AccuracyResults:
    """Of the models that are done; the others show their progress."""
    found = {}
    for label, model in models.items():
        work, key = partial(outcomes, model, task, half), ("outcomes", task, half)
        with plain_errors():
            if result := waiting.with_model(model, f"Evaluating {label}", key, work, is_heavy=True):
                found[label] = result
    return AccuracyResults({label: models[label] for label in found}, found, task, half)


VIEW = View("compare", "Compare models", show)
