"""One point each, shown on the whole corpus."""

from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st

from rsp_core.evaluation.accuracy import evaluate
from rsp_core.evaluation.task import make_task
from rsp_core.evaluation.tuning import sweep
from rsp_core.lookup.sketch import arguments_of, best
from rsp_core.models.naming import make_model
from rsp_core.models.rsp import RSP
from rsp_ui.charts import results as charts
from rsp_ui.shell import address, controls, downloads, inputs, sidebar, waiting, widgets
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.text import plain
from rsp_ui.shell.views import View
from rsp_ui.views import rivals

_ACCURACY = (
    "**Accuracy:** we hide real pairs, and count how often the model scores one above a"
    " **confounder**, a noun never seen with that verb. Guessing gets 50%."
)


def show() -> None:
    st.markdown("Four things to see on the whole corpus.")
    title = controls.radio(
        "Demonstration", "demonstration", list(_DEMONSTRATIONS), label_visibility="collapsed"
    )
    _DEMONSTRATIONS[title]()
    st.button(
        f"Next: {rivals.VIEW.title}",
        type="primary",
        on_click=address.assign,
        kwargs={"step": rivals.VIEW.key},
    )


def _side_by_side(variants: Mapping[str, Mapping[str, float]], *, seen: bool) -> None:
    chosen = sidebar.chosen()
    verb = inputs.verb_input(st.columns(3)[0])
    for (title, changes), place in zip(variants.items(), st.columns(3), strict=True):
        if verb:
            with place, st.spinner("Scoring…"), downloads.stating():
                st.markdown(f"**{title}**")
                model = chosen.model.but(**changes).fit(chosen.corpus, chosen.relation)
                nouns = arguments_of(model, verb)
                downloads.state_model(model)
                rows = best(nouns, 8, seen=seen, by="before" if seen else "score")
                widgets.table(
                    rows[["argument", "count" if seen else "score"]], title, row_height=30
                )


def _accuracy_along(parameter: str, values: list[float], reading: str) -> None:
    chosen = sidebar.chosen()
    task, declared = make_task(chosen.corpus, chosen.relation), RSP.parameters()[parameter]
    model = chosen.model.but(**{parameter: declared.default})
    table = waiting.result(
        "Measuring accuracy",
        ("lesson", model, parameter, task),
        partial(sweep, model, task, {parameter: values}),
    )
    st.markdown(_ACCURACY)
    if table is not None:
        peak = table.groupby(parameter)["macro_acc"].mean().idxmax()
        measured = f"Here it peaks at {declared.label} = {peak:g}. {plain(task.describe('dev'))}"
        widgets.chart(
            charts.sweep_lines(table, parameter, declared.label),
            f"accuracy {parameter}",
            f"{reading} {measured}",
        )


def _balance() -> None:
    st.markdown(
        "Popularity alone ranks nouns by their count. Association alone ranks them by the share of"
        " their occurrences that is with this verb, however few those are. The paper mixes the two."
    )
    variants = {
        "Popularity: α1 = 1, α2 = 0": {"alpha1": 1, "alpha2": 0},
        "Your sliders": {},
        "Association: α1 = 0, α2 = 1": {"alpha1": 0, "alpha2": 1},
    }
    _side_by_side(variants, seen=True)


def _focus() -> None:
    st.markdown(
        "These nouns were never seen with the verb. With δ too small, every verb has a say and the"
        " list goes vague. With δ too large, one neighbour decides alone."
    )
    _side_by_side({"δ = 0": {"delta": 0}, "Your sliders": {}, "δ = 8": {"delta": 8}}, seen=False)
    _accuracy_along("delta", [0, 1, 2, 3, 5, 8], "Higher is better.")


def _reach() -> None:
    st.markdown(
        "A long walk forgets its verb: all walks end in the same places, and so all verbs get the"
        " same nouns."
    )
    _side_by_side({"d = 0": {"d": 0}, "Your sliders": {}, "d = 0.99": {"d": 0.99}}, seen=False)
    _accuracy_along("d", [0, 0.005, 0.1, 0.5, 0.9, 0.99], "Higher is better.")


def _frequency_baseline() -> None:
    chosen = sidebar.chosen()
    st.markdown(
        f"{_ACCURACY} The model `frequency` ignores the verb and prefers the commoner noun. Against"
        " **random** confounders that can pay, since the commonest nouns were mostly seen with the"
        " verb and cannot be drawn. The **nearest** in frequency leave no room for that trick."
    )
    with st.spinner("Measuring accuracy…"):
        task = make_task(chosen.corpus, chosen.relation)
        table = evaluate({"rsp": chosen.model, "frequency": make_model("frequency")}, task)
    own = table[table["model"] == "frequency"].set_index("confounder")["macro_acc"]
    reading = (
        f"Here `frequency` gets {own['random']:.0%} against random confounders and "
        f"{own['nearest']:.0%} against the nearest. Further right is better; a tie counts as a "
        f"miss. {plain(task.describe('dev'))}"
    )
    widgets.chart(charts.accuracies(table), "frequency baseline", reading)


_DEMONSTRATIONS: dict[str, Callable[[], None]] = {
    "Popularity against association": _balance,
    "δ too small and too large": _focus,
    "Why d is small": _reach,
    "Random confounders flatter frequency": _frequency_baseline,
}


VIEW = View("try-it", "Try it", show, Controls(lists=True, only=("alpha1", "alpha2", "delta", "d")))
