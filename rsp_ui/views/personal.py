"""Walks of one's own: from several words at once, and from a verb's nouns into senses."""

import streamlit as st

from rsp_core.corpora.lexicon import Lexicon
from rsp_core.lookup import personal
from rsp_ui.shell import inputs, sidebar, widgets
from rsp_ui.shell.links import IN_ADDRESS
from rsp_ui.shell.text import plain

_EXAMPLES = (["brew", "pour"], ["kochen", "trinken"], ["hot", "sweet"], ["heiß", "süß"])


def show_senses() -> None:
    chosen = sidebar.chosen()
    left, right, _ = st.columns(3, vertical_alignment="bottom")
    verb = inputs.verb_input(left)
    groups = right.slider("Senses", 2, 9, 5, key="senses", **IN_ADDRESS)
    if not verb or not (model := chosen.fitted()):
        return
    senses = personal.senses(model, verb, groups)
    st.caption(
        "Nouns fall together when walks from them lead to the same places. A noun can belong partly"
        " to several senses."
    )
    parts = [rows for _, rows in senses.groupby("sense")]
    for start in range(0, len(parts), 3):
        for rows, place in zip(parts[start:], st.columns(3), strict=False):
            with place:
                st.markdown(
                    f"**{rows['weight'].iloc[0]:.0%}** · like"
                    f" {plain(rows['like'].iloc[0]) or 'no other word'}"
                )
                shown = rows[["argument", "count", "membership"]]
                widgets.table(
                    shown, f"sense {rows['sense'].iloc[0]}", exported=senses, row_height=30
                )


def show_blend() -> None:
    chosen = sidebar.chosen()
    lexicon = Lexicon.of(chosen.corpus, chosen.relation, "predicate")
    example = next(
        (some for some in _EXAMPLES if all(w in lexicon.vocabulary for w in some)),
        lexicon.commonest(2),
    )
    st.markdown(
        f"Start the walk at several {chosen.kind}s at once, or at a few nouns that show what a new"
        f" {chosen.kind} takes."
    )
    left, middle, right = st.columns(3)
    with left:
        verbs = inputs.words_input(
            f"{chosen.kind.capitalize()}s, with commas", "verbs", "predicate", example
        )
    with middle:
        nouns = inputs.words_input("Example nouns, with commas", "nouns", "argument", [])
    suits = right.radio(
        "A noun must suit",
        ["all", "any"],
        key="suits",
        horizontal=True,
        disabled=len(verbs) + bool(nouns) < 2,
        **IN_ADDRESS,
    )
    if not verbs and not nouns:
        st.info("Type at least one word.")
    elif model := chosen.fitted():
        left, right = st.columns([2, 1])
        with left:
            st.subheader("Nouns that fit", anchor=False)
            widgets.table(
                personal.blend(model, verbs, nouns, 15, every=suits == "all"),
                "blend",
                height="content",
                row_height=30,
            )
        with right:
            st.subheader("Where the walk goes", anchor=False)
            widgets.table(
                personal.visited(model, verbs, nouns, 15),
                "visited",
                height="content",
                row_height=30,
            )
