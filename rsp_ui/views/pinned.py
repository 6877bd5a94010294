"""A pinned setting or model beside the current one."""

import streamlit as st

from rsp_core.lookup.contrast import rank_changes
from rsp_core.models.naming import from_label
from rsp_ui.shell import inputs, links, sidebar, waiting, widgets
from rsp_ui.shell.links import IN_ADDRESS

TOP = 10


def show() -> None:
    chosen = sidebar.chosen()
    left, middle, right = st.columns(3, vertical_alignment="bottom")
    verb = inputs.verb_input(left)
    help_text = "A model's name or preset, with any settings: `lda`, `rsp:naive`, `rsp (delta=4)`."
    label = middle.text_input("Pinned", "rsp:naive", 300, "pinned", help=help_text, **IN_ADDRESS)
    right.button(
        "Pin the sidebar's setting",
        icon=":material/keep:",
        on_click=links.assign,
        kwargs={"pinned": chosen.model.label},
    )
    if not verb:
        return

    pinned = from_label(label)
    old = waiting.fitted(pinned, chosen.corpus, chosen.relation, "Fitting the pinned model")
    new = chosen.fitted()
    if old is None or new is None:
        return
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
            arrows = [
                f"▲ {c:,.0f}" if c > 0 else f"▼ {-c:,.0f}" if c < 0 else "="
                for c in changes["change"]
            ]
            shown = changes.drop(columns="count").assign(change=arrows)
            labels = {"old_rank": "pinned", "new_rank": "now"}
            widgets.table(
                shown,
                title.lower(),
                labels=labels,
                exported=changes.assign(pinned=pinned.label),
                height="content",
                row_height=30,
            )
