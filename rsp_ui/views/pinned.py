"""A pinned setting or model beside the current one."""

import streamlit as st

from rsp_core.lookup.contrast import rank_changes
from rsp_core.models.naming import from_label
from rsp_ui.charts.slopes import rank_slopes
from rsp_ui.shell import address, controls, downloads, inputs, recipes, sidebar, waiting, widgets
from rsp_ui.shell.recipes import Word
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.views import View

TOP = 10


def show() -> None:
    chosen = sidebar.chosen()
    left, middle, right = st.columns(3, vertical_alignment="bottom")
    verb = inputs.verb_input(left)
    help_text = "A model's name or preset, with any settings: `lda`, `rsp:naive`, `rsp (delta=4)`."
    with middle:
        label = controls.text("Pinned", "pinned", "rsp:naive", 300, help=help_text)
    right.button(
        "Pin the sidebar's setting",
        icon=":material/keep:",
        on_click=address.assign,
        kwargs={"pinned": chosen.model.label},
    )
    if not verb:
        return

    pinned = from_label(label)
    old = waiting.fitted(pinned, chosen.corpus, chosen.relation, "Fitting the pinned model")
    new = chosen.fitted()
    if old is None or new is None:
        return
    downloads.state(pinned=pinned.label)
    old_fit = f"{recipes.python_for(pinned)}.fit(corpus, {chosen.relation!r})"
    recipes.offer_look_up(
        [f"rsp_core.rank_changes({old_fit}, model, {verb!r}, unseen={u})" for u in (True, False)],
        *(["ranks", Word(verb), "--pinned", pinned.label, *flag] for flag in (["--unseen"], [])),
    )
    st.caption(
        f"Ranks under `{pinned.label}` (pinned) and `{chosen.model.label}` (now). Pin a setting,"
        " then move a slider or change the model."
    )
    for place, seen, title in zip(
        st.columns(2), (False, True), ("Never-seen nouns", "Seen nouns"), strict=True
    ):
        with place:
            st.subheader(title, anchor=False)
            changes = rank_changes(old, new, verb, TOP, unseen=not seen)
            reading = "Blue has risen, and orange has fallen."
            widgets.words(
                rank_slopes(changes, TOP, ("pinned", "now")), title.lower(), reading, "argument"
            )
            downloads.csv(changes, title.lower())


VIEW = View(
    "side-by-side", "Two settings or models", show, Controls(lists=True, choice="model"), "Compare"
)
