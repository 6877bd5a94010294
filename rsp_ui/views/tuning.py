"""Settings tried on the development half: one parameter, the two α together, or all."""

from functools import partial

import streamlit as st

from rsp_core.evaluation.setup import Setup
from rsp_core.evaluation.task import CONFOUNDERS
from rsp_core.evaluation.tuning import sweep, tune
from rsp_core.models.parameters import evenly
from rsp_core.models.registry import MODELS
from rsp_core.models.rsp import RSP
from rsp_ui.charts import results as charts
from rsp_ui.shell import links, sidebar, waiting, widgets
from rsp_ui.shell.links import IN_ADDRESS
from rsp_ui.shell.text import plain

_MOST_POINTS = 17
_SLOW = "This fits the model many times, and goes on while you look at other pages."


def show_sweep(setup: Setup) -> None:
    left, right = st.columns(2)
    name = left.selectbox(
        "Model",
        [name for name, model in MODELS.items() if model.parameters()],
        key="swept",
        **IN_ADDRESS,
    )
    parameters = MODELS[name].parameters()
    usual = list(parameters).index("delta") if "delta" in parameters else 0
    swept = right.selectbox("Parameter", list(parameters), usual, key="parameter", **IN_ADDRESS)
    parameter = parameters[swept]
    model = sidebar.settings(MODELS[name], idle=(parameter.name,))
    model = model.but(**{parameter.name: parameter.default})
    values = parameter.options[:: -(-len(parameter.options) // (_MOST_POINTS + 1))]
    task, key = setup.task, ("sweep", model, parameter.name, setup.task)
    st.markdown(f"**{parameter.label}** · {parameter.help}")
    if not model.is_slow or waiting.asked("Run", key, _SLOW):
        table = waiting.result("Sweep", key, partial(sweep, model, task, {parameter.name: values}))
        if table is not None:
            widgets.chart(
                charts.sweep_lines(table, parameter.name, parameter.label),
                "sweep",
                "Higher is better. Bars are 95% intervals.",
            )
            st.caption(plain(task.describe("dev")))
            widgets.results(table, "sweep", task.describe("dev"), model=model.label, seed=task.seed)


def show_alphas(setup: Setup) -> None:
    current = sidebar.settings(RSP)
    kind = st.radio("Confounders", CONFOUNDERS, key="confounders", horizontal=True, **IN_ADDRESS)
    model, task = current.but(ranking="ar", alpha1=0, alpha2=0), setup.task
    grid = dict.fromkeys(["alpha1", "alpha2"], evenly(0, 1, 0.2))
    table = waiting.result("α1 × α2", ("alphas", model, task), partial(sweep, model, task, grid))
    if table is None:
        return

    def set_sliders(cell: str) -> None:
        alpha1, alpha2 = map(float, cell.split())
        links.assign(alpha1=alpha1, alpha2=alpha2, ranking="ar")

    here = current.settings["alpha1"], current.settings["alpha2"]
    reading = (
        "Macro accuracy in per cent; bluer is better. The ring is where the sliders stand. Click a"
        " cell to set them."
    )
    widgets.chart(
        charts.alpha_map(table[table["confounder"] == kind], here), "alphas", reading, set_sliders
    )
    st.caption(plain(task.describe("dev")))
    widgets.results(table, "alphas", task.describe("dev"), model=model.label, seed=task.seed)


def show_tuning(setup: Setup) -> None:
    tunable = [
        name for name, model in MODELS.items() if any(p.tune for p in model.parameters().values())
    ]
    name = st.columns(2)[0].selectbox("Model", tunable, key="to_tune", **IN_ADDRESS)
    model = MODELS[name]().seeded(setup.seed)
    st.markdown(
        "Each parameter in turn takes its best value, until none moves. The aim is the mean"
        " accuracy on random and nearest confounders."
    )
    task, key = setup.task, ("tune", model, setup.task)
    if waiting.asked("Tune", key, _SLOW) and (
        found := waiting.result("Tuning", key, partial(tune, model, task))
    ):
        best, table = found
        values = {
            links.control_key(type(best), name): value
            for name, value in best.settings.items()
            if name != "seed"
        }
        st.success(f"Best on the development half: `{best.label}`")
        st.button(
            "Explore with these settings",
            type="primary",
            on_click=links.go_to,
            args=("explore",),
            kwargs={**values, "model": best.name},
        )
        widgets.results(table, "tuning", task.describe("dev"), seed=task.seed)
