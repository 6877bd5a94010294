"""A word's partners in all relations side by side."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from rsp_core.corpora.words import describe_relation
from rsp_core.lookup.sketch import LOG_DICE, noun_sketch, relations_of, word_sketch
from rsp_ui.shell import inputs, sidebar, waiting, widgets
from rsp_ui.shell.links import across_tabs
from rsp_ui.shell.text import plain, plain_errors

ACROSS = 3
_READING = f"logDice says how typical a seen pair is, up to 14. {LOG_DICE} Click a word to open it."


def show_verb() -> None:
    chosen = sidebar.chosen()
    left, right = st.columns([1, 2], vertical_alignment="bottom")
    if verb := inputs.verb_input(left):
        relations = relations_of(chosen.corpus, "predicate", verb, chosen.relation)
        _sketch(
            verb, relations, word_sketch, lambda name: describe_relation(name).capitalize(), right
        )


def show_noun() -> None:
    left, right = st.columns([1, 2], vertical_alignment="bottom")
    if noun := inputs.word_input("Noun", "noun", "argument", left):
        _sketch(
            noun, relations_of(sidebar.chosen().corpus, "argument", noun), noun_sketch, _role, right
        )


def _role(relation: str) -> str:
    roles = {"dobj": "Object of", "nsubj": "Subject of", "amod": "Adjectives"}
    return roles.get(relation, f"After verb + “{relation.removeprefix('pp_')}”")


def _sketch(
    word: str,
    relations: list[str],
    partners: Callable[..., pd.DataFrame],
    title: Callable[[str], str],
    controls: st.delta_generator.DeltaGenerator,
) -> None:
    more = len(relations) > ACROSS
    if not controls.toggle(
        f"All {len(relations)} relations", disabled=not more, **across_tabs("all_relations")
    ):
        relations = relations[:ACROSS]
    st.caption(_READING)
    for start in range(0, len(relations), ACROSS):
        for relation, place in zip(relations[start:], st.columns(ACROSS), strict=False):
            with place, plain_errors():
                st.subheader(plain(title(relation)), anchor=False)
                _column(word, relation, partners)


def _column(word: str, relation: str, partners: Callable[..., pd.DataFrame]) -> None:
    chosen = sidebar.chosen()

    def work() -> pd.DataFrame:
        return partners(chosen.model.but().fit(chosen.corpus, relation), word, relations=[relation])

    key = partners.__name__, chosen.corpus, relation, word
    rows = waiting.with_model(chosen.model, f"Scoring {relation}", key, work)
    if rows is not None:
        partner = "argument" if partners is word_sketch else "predicate"
        seen = rows.loc[rows["count"] > 0, [partner, "count", "log_dice", "score"]]
        predicted = rows.loc[rows["count"] == 0, [partner, "score"]]
        widgets.table(seen, f"{relation} seen", relation=relation, downloads=False, row_height=30)
        st.markdown(":orange[**Never seen, but predicted**]")
        widgets.table(
            predicted, f"{relation} predicted", relation=relation, exported=rows, row_height=30
        )
