"""Settings tried on the development half: one parameter, the two α together, or all."""

from collections.abc import Mapping, Sequence
from functools import partial

import pandas as pd
import streamlit as st

from rsp_core.evaluation.setup import Setup
from rsp_core.evaluation.task import CONFOUNDERS
from rsp_core.evaluation.tuning import sweep, tune
from rsp_core.models.base import Model
from rsp_core.models.parameters import evenly
from rsp_core.models.registry import MODELS
from rsp_core.models.rsp import RSP
from rsp_ui.charts import results as charts
from rsp_ui.shell import address, controls, downloads, recipes, sidebar, waiting, widgets
from rsp_ui.shell.recipes import Word
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.text import plain
from rsp_ui.shell.views import View
from rsp_ui.views.testing import choose_setup, options_for_task, python_for_task, task_of

_MOST_POINTS = 17
_SLOW = "This fits the model many times, and goes on while you look at other pages."


def show_sweep() -> None:
    setup, (left, right) = choose_setup(), st.columns(2)
    with left:
        names = [name for name, model in MODELS.items() if model.parameters()]
        usual = MODELS[controls.select("Model", "swept", names, is_fixed=True)]().seeded(setup.seed)
    parameters = usual.parameters()
    with right:
        first = "delta" if "delta" in parameters else None
        parameter = parameters[controls.select("Parameter", "parameter", list(parameters), first)]
    model = sidebar.settings(usual, idle=(parameter.name,))
    values = parameter.options[:: -(-len(parameter.options) // (_MOST_POINTS + 1))]
    st.markdown(f"**{parameter.label}** · {parameter.help}")
    table = _swept(model, {parameter.name: values}, setup)
    if table is not None:
        lines = charts.sweep_lines(table, parameter.name, parameter.label)
        widgets.chart(lines, f"sweep {parameter.name}", "Higher is better. Bars are 95% intervals.")
        _figures(table, f"sweep {parameter.name}", setup)


def show_alphas() -> None:
    setup, current = choose_setup(), sidebar.settings(RSP())
    kind = controls.radio("Confounders", "confounders", CONFOUNDERS)
    grid = dict.fromkeys(["alpha1", "alpha2"], evenly(0, 1, 0.2))
    table = _swept(current.but(ranking="ar"), grid, setup)
    if table is None:
        return

    def set_sliders(cell: str) -> None:
        alpha1, alpha2 = map(float, cell.split())
        address.assign(alpha1=alpha1, alpha2=alpha2, ranking=None)

    here = current.settings["alpha1"], current.settings["alpha2"]
    reading = (
        "Macro accuracy in per cent; bluer is better. The ring is where the sliders stand. Click a"
        " cell to set them."
    )
    cells = charts.alpha_map(table[table["confounder"] == kind], here)
    widgets.chart(cells, f"alphas {kind}", reading, set_sliders)
    _figures(table, "alphas", setup)


def _swept(model: Model, grid: Mapping[str, Sequence[object]], setup: Setup) -> pd.DataFrame | None:
    model = model.but(**{name: model.parameters()[name].default for name in grid})
    task = task_of(setup, "dev")
    downloads.state(model=model.name, settings=model.spelled_out_but(grid))
    values = (Word(f"{name}={','.join(map(address.spelled, some))}") for name, some in grid.items())
    recipes.offer(
        [
            python_for_task(setup),
            f"print(rsp_core.sweep({recipes.python_for(model)}, task, {grid!r}))",
        ],
        recipes.command(
            "sweep", *values, *recipes.options_for({"": model}), *options_for_task(setup)
        ),
    )
    key = "sweep", model, tuple(grid), task
    if model.is_slow and not waiting.asked("Run", key, _SLOW):
        return None
    return waiting.result("Sweep", key, partial(sweep, model, task, grid))


def _figures(table: pd.DataFrame, name: str, setup: Setup) -> None:
    st.caption(plain(setup.task.describe("dev")))
    widgets.results(table, name, setup.task.describe("dev"))


def show_tuning() -> None:
    setup = choose_setup()
    tunable = [
        name for name, model in MODELS.items() if any(p.tune for p in model.parameters().values())
    ]
    with st.columns(2)[0]:
        name = controls.select("Model", "to_tune", tunable, is_fixed=True)
    model, task = MODELS[name]().seeded(setup.seed), task_of(setup, "dev")
    st.markdown(
        "Each parameter in turn takes its best value, until none moves. The aim is the mean"
        " accuracy on random and nearest confounders."
    )
    recipes.offer(
        [python_for_task(setup), f"print(*rsp_core.tune({recipes.python_for(model)}, task))"],
        recipes.command("tune", "--model", name, *options_for_task(setup)),
    )
    key = "tune", model, task
    if waiting.asked("Tune", key, _SLOW) and (
        found := waiting.result("Tuning", key, partial(tune, model, task))
    ):
        best, table = found
        values = {sidebar.control_key(best, each): best.changed.get(each) for each in best.settings}
        st.success(f"Best on the development half: `{best.label}`")
        st.button(
            "Explore with these settings",
            type="primary",
            on_click=address.go_to,
            args=(address.HOME,),
            kwargs={**values, "model": name, "view": None},
        )
        _figures(table, f"tuning {name}", setup)


_OWN_MODEL = Controls(model=None)
SWEEP = View("sweep", "Sweep", show_sweep, _OWN_MODEL)
ALPHAS = View("α1-α2", "α1 × α2", show_alphas, _OWN_MODEL)
TUNE = View("tune", "Tune", show_tuning, _OWN_MODEL)
