"""What each model has learned about a verb."""

import streamlit as st

from rsp_core.models.protocols import Describes, Explains
from rsp_core.models.registry import MODELS
from rsp_ui.shell import inputs, links, sidebar, widgets
from rsp_ui.shell.text import heading

TOUR = {
    "Clusters": "lsc",
    "Topics": "lda",
    "Profile": "second-order",
    "WordNet classes": "resnik",
    "Tree cut": "li-abe",
    "Similar nouns": "erk",
}

_SHOWS_BEST = {"second-order": {"second-order.properties": "all"}}  # with the slides' adjectives

chosen = sidebar.chosen()
heading(
    "Inside the models",
    "Each model generalises in its own way. See what it has learned about a verb.",
)
with st.container(horizontal=True):
    for label, name in TOUR.items():
        st.button(
            label,
            type="primary" if name == chosen.model.name else "secondary",
            on_click=links.assign,
            kwargs={"shown": name, **_SHOWS_BEST.get(name, {})},
            help=f"`{name}`: {MODELS[name].description()}",
        )

verb = inputs.verb_input(st.columns(3)[0])
if not isinstance(chosen.model, Describes):
    st.info(
        f"The model {chosen.model.name} has no parts that a person could read. Choose another above"
        " or in the sidebar."
    )
elif verb and (model := chosen.fitted()):
    st.caption(f"`{model.label}`, after {model.source}.")
    if isinstance(model, Describes):
        widgets.exhibits(model.describe(verb), "inside")
    if isinstance(model, Explains):
        st.subheader("Behind one score", anchor=False)
        if noun := inputs.word_input("Noun", "noun", "argument", st.columns(3)[0]):
            widgets.exhibits(model.explain(verb, noun), "behind")
