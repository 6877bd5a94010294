"""What each model has learned about a verb."""

import streamlit as st

from rsp_core.models.protocols import Describes
from rsp_core.models.registry import MODELS
from rsp_ui.shell import address, inputs, recipes, sidebar, widgets
from rsp_ui.shell.recipes import Word
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.views import View

TOUR = {
    "Clusters": "lsc",
    "Topics": "lda",
    "Profile": "second-order",
    "WordNet classes": "resnik",
    "Tree cut": "li-abe",
    "Similar nouns": "erk",
}

_SHOWS_BEST = {"second-order": {"second-order.properties": "all"}}  # with the slides' adjectives


def show() -> None:
    chosen = sidebar.chosen()
    with st.container(horizontal=True):
        for label, name in TOUR.items():
            st.button(
                label,
                type="primary" if name == chosen.model.name else "secondary",
                on_click=address.assign,
                kwargs={"shown": name, **_SHOWS_BEST.get(name, {})},
                help=f"`{name}`: {MODELS[name].description()}",
            )

    verb = inputs.verb_input(st.columns(3)[0])
    if not isinstance(chosen.model, Describes):
        st.info(
            f"The model {chosen.model.name} has no parts that a person could read. Choose"
            " another above or in the sidebar."
        )
    elif verb and (model := chosen.fitted()):
        st.caption(f"`{model.label}`, after {model.source}.")
        widgets.exhibits(model.describe(verb), "inside")  # type: ignore[attr-defined]
        recipes.offer_look_up([f"*model.describe({verb!r})"], ["describe", Word(verb)])
        st.subheader("Behind one score", anchor=False)
        if noun := inputs.word_input("Noun", "noun", "argument", st.columns(3)[0]):
            widgets.explanation(model, verb, noun, 10)


VIEW = View("inside", "Inside the models", show, Controls(lists=True, model="lsc", choice="shown"))
