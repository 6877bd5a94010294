"""One experiment of the papers, with the published figures beside ours."""

from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from rsp_core.evaluation.experiments import EXPERIMENTS, published
from rsp_core.evaluation.setup import Setup
from rsp_core.ingest.load import load_ratings
from rsp_ui.charts import results as charts
from rsp_ui.charts.style import Figure
from rsp_ui.shell import controls, recipes, uploads, waiting, widgets
from rsp_ui.shell.recipes import Word
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.text import plain
from rsp_ui.shell.views import View
from rsp_ui.views.testing import (
    ACCURACY_COLUMNS,
    RATING_COLUMNS,
    choose_setup,
    options_for_task,
    task_of,
    test_source,
)


def show() -> None:
    setup = choose_setup()
    left, right = st.columns(2, vertical_alignment="bottom")
    names = {experiment.title: name for name, experiment in EXPERIMENTS.items()}
    with left:
        name = names[controls.select("Experiment", "experiment", list(names), is_fixed=True)]
    experiment = EXPERIMENTS[name]
    with right:
        label = "First tune each model on the development half (slow)"
        tuned = controls.toggle(label, "tuned", disabled=not experiment.can_tune)
    st.markdown(experiment.question)
    files = (
        uploads.uploaded("Your own ratings, in the place of Padó's and McRae's", "ratings file")
        if experiment.takes_ratings
        else []
    )
    tables = [uploads.one_table(file, "rating", setup.relation, "ratings") for file in files]
    own = tuple(map(load_ratings, tables))
    setup = replace(setup, tuned=tuned and experiment.can_tune, ratings=own)

    key = name, *vars(setup).values()
    _offer_recipe(name, setup, list(map(recipes.upload, tables)))
    if experiment.is_quick or waiting.asked(
        "Run", key, "It takes minutes, and goes on while you look at other pages."
    ):
        result = waiting.result(experiment.title, key, partial(experiment.run, setup))
        if result is not None:
            if "half" in result and "test_pairs" not in result:
                task_of(setup, result["half"].iloc[0])
            _draw(name, result)
            caption = experiment.caption(setup, result)
            st.markdown("**Our figures**, with 95% intervals")
            st.caption(plain(caption))
            shown = result.drop_duplicates(["model", "average"]) if "average" in result else result
            widgets.results(shown, name, caption, _columns(result), exported=result)
    if (theirs := published(name)) is not None:
        st.markdown(
            "**As published by Tian et al. 2013**, on other data: Gigaword's AFP and NYT sections,"
            " tested on the Penn Treebank"
        )
        st.dataframe(theirs, hide_index=True, height="content")


def _offer_recipe(name: str, setup: Setup, ratings: list[recipes.Upload]) -> None:
    options = [*options_for_task(setup), *(["--tune"] if setup.tuned else [])]
    options += [part for file in ratings for part in ("--ratings", file.name, *file.options)]
    own = ", ".join(f"rsp_core.load_ratings({file.name!r}{file.arguments})" for file in ratings)
    arguments = f"{setup.relation!r}, {test_source(setup)!r}, {setup.seed}, {setup.tuned}, [{own}]"
    recipes.offer(
        [f"print(rsp_core.reproduce({name!r}, corpus, {arguments}))"],
        recipes.command("reproduce", Word(name), *options),
    )


def _columns(result: pd.DataFrame) -> tuple[str, ...]:
    if "spearman" in result:
        return RATING_COLUMNS
    if "role_acc" in result:
        return "model", "pairs", "role_acc", "overall_acc", "lead", "coverage"
    if "average" in result:
        return "model", "average", "auc", "coverage"
    return ACCURACY_COLUMNS if "micro_acc" in result else ()


def _draw(name: str, result: pd.DataFrame) -> None:
    if "average" in result:
        for (average, rows), place in zip(result.groupby("average"), st.columns(2), strict=True):
            curves = dict(list(rows.groupby("model", sort=False)))
            areas = {label: curve["auc"].iloc[0] for label, curve in curves.items()}
            with place:
                widgets.chart(
                    charts.roc_curves(curves, areas, f"ROC, {average}"),
                    f"{name} {average}",
                    f"{average.capitalize()} ROC curves: the nearer the top left, the better.",
                )
    elif "delta" in result:
        widgets.chart(
            charts.sweep_lines(result, "delta", "δ"),
            name,
            "Higher is better. Bars are 95% intervals.",
        )
    elif "family" in result:
        widgets.chart(
            charts.grid_strips(result[result["confounder"] == "random"]),
            name,
            "Each dot is one setting; hover to see which. Further right is better.",
        )
    else:
        reading = "Further right is better. Lines are 95% intervals."
        widgets.chart(_intervals(name, result), name, reading)


def _intervals(name: str, result: pd.DataFrame) -> Figure:
    if "role_acc" in result:
        groups = charts.by(result.assign(pairs="pairs " + result["pairs"]), "pairs", "role_acc")
        return charts.intervals(groups, "same role as people", percent=True)
    if "spearman" in result:
        sets = result["ratings"] if name == "table3" else result["ratings"] + ", " + result["pairs"]
        groups = charts.by(result.assign(ratings=sets), "ratings", "spearman")
        return charts.intervals(groups, "Spearman's ρ", percent=False)
    return charts.accuracies(result)


VIEW = View("from-the-papers", "From the papers", show, Controls(model=None))
