"""Walks of one's own: from several words at once, and from a verb's nouns into senses."""

import streamlit as st

from rsp_core.corpora.lexicon import Lexicon
from rsp_core.lookup import personal
from rsp_ui.shell import controls, downloads, inputs, recipes, sidebar, widgets
from rsp_ui.shell.recipes import Word
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.text import plain
from rsp_ui.shell.views import View

_MEMBERS, _BLENDED = 6, 15
_EXAMPLES = (["brew", "pour"], ["kochen", "trinken"], ["hot", "sweet"], ["heiß", "süß"])


def show_senses() -> None:
    chosen = sidebar.chosen()
    left, right, _ = st.columns(3, vertical_alignment="bottom")
    verb = inputs.verb_input(left)
    with right:
        groups = controls.whole_number("Senses", "senses", 2, 9, 5, step=1)
    if not verb or not (model := chosen.fitted()):
        return
    senses = personal.senses(model, verb, groups, _MEMBERS)
    recipes.offer_look_up(
        [f"rsp_core.senses(model, {verb!r}, {groups}, {_MEMBERS})"],
        ["senses", Word(verb), "--groups", groups, "--top", _MEMBERS],
        has_model=False,
    )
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
                name = f"sense {rows['sense'].iloc[0]}"
                widgets.table(shown, name, has_download=False, row_height=30)
    downloads.csv(senses, "senses")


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
    with right:
        is_single = len(verbs) + bool(nouns) < 2
        suits = controls.radio("A noun must suit", "suits", ["all", "any"], disabled=is_single)
    downloads.state(suits=suits)
    if not verbs and not nouns:
        st.info("Type at least one word.")
    elif model := chosen.fitted():
        starts = [*(f"--verb={verb}" for verb in verbs), *(f"--noun={noun}" for noun in nouns)]
        recipes.offer_look_up(
            [f"rsp_core.blend(model, {verbs!r}, {nouns!r}, {_BLENDED}, every={suits == 'all'})"],
            ["blend", *starts, "--top", _BLENDED, *["--any"] * (suits == "any")],
            has_model=False,
        )
        left, right = st.columns([2, 1])
        with left:
            st.subheader("Nouns that fit", anchor=False)
            widgets.table(
                personal.blend(model, verbs, nouns, _BLENDED, every=suits == "all"),
                "blend",
                height="content",
                row_height=30,
            )
        with right:
            st.subheader("Where the walk goes", anchor=False)
            widgets.table(
                personal.visited(model, verbs, nouns, _BLENDED),
                "visited",
                height="content",
                row_height=30,
            )


SENSES = View(
    "senses",
    "Senses",
    show_senses,
    Controls(lists=True, model="two-sided", only=("links", "dimensions")),
)


BLEND = View("blend", "Blend", show_blend, Controls(lists=True, model="two-sided"))
