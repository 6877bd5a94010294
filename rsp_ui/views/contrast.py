"""Two verbs: what they share, and what sets them apart."""

import pandas as pd
import streamlit as st

from rsp_core.lookup.contrast import contrast
from rsp_core.models.protocols import HasNeighbours
from rsp_core.phrases import times
from rsp_ui.charts.bars import contrast_bars
from rsp_ui.shell import address, inputs, recipes, sidebar, widgets
from rsp_ui.shell.recipes import Word
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.text import word
from rsp_ui.shell.views import View


def show() -> None:
    chosen = sidebar.chosen()
    left, middle, right = st.columns(3, vertical_alignment="bottom")
    first = inputs.verb_input(left)
    second = inputs.word_input("Compared with", "other", "predicate", middle)
    if not first or not second:
        return
    if first == second:
        st.info("Type two different words.")
        return
    model = chosen.fitted()
    if not model:
        return
    totals = model.counts.predicate_totals[model.counts.predicates.find([first, second])]
    alike = (
        f" Similarity {model.similarity([first, second])[0, 1]:.2f}."
        if isinstance(model, HasNeighbours)
        else ""
    )
    right.caption(
        f"{word(first)} was seen {times(totals[0])}, {word(second)} {times(totals[1])}.{alike}"
    )

    nouns = contrast(model, first, second)
    show_leanings(nouns, first, second)
    st.caption("The model also scores each noun with the word that it was never seen with.")
    measures = {
        f"{side}_{what}": f"{verb}: {what}"
        for what in ("count", "score")
        for side, verb in (("first", first), ("second", second))
    }
    widgets.table(nouns[["argument", *measures]], "two verbs", labels=measures, exported=nouns)
    call = f"rsp_core.contrast(model, {first!r}, {second!r})"
    recipes.offer_look_up([call], ["contrast", Word(first), Word(second)])


def show_leanings(nouns: pd.DataFrame, first: str, second: str) -> None:
    parts = {
        "first": (f"Typical of {word(first)}", "Far commoner with the first than with the second."),
        "both": ("Shared", "Typical of both."),
        "second": (
            f"Typical of {word(second)}",
            "Far commoner with the second than with the first.",
        ),
    }
    for (leaning, (title, reading)), place in zip(parts.items(), st.columns(3), strict=True):
        with place:
            st.subheader(title, anchor=False)
            rows = nouns[nouns["leaning"] == leaning]
            if rows.empty:
                st.caption("No noun.")
            else:
                widgets.words(contrast_bars(rows, first, second), leaning, reading, "argument")


VIEW = View(address.PAIR_VIEW, "Two verbs", show, Controls(lists=True, choice="model"), "Compare")
