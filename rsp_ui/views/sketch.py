"""A word's partners in all relations side by side."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from rsp_core.corpora.words import describe_relation
from rsp_core.lookup.sketch import LOG_DICE, noun_sketch, relations_of, word_sketch
from rsp_ui.shell import address, controls, downloads, inputs, recipes, sidebar, waiting, widgets
from rsp_ui.shell.recipes import Word
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.text import plain, plain_errors
from rsp_ui.shell.views import View

ACROSS = 3
_READING = f"logDice says how typical a seen pair is, up to 14. {LOG_DICE} Click a word to open it."


def show_verb() -> None:
    chosen = sidebar.chosen()
    left, right = st.columns([1, 2], vertical_alignment="bottom")
    if verb := inputs.verb_input(left, anywhere=True):
        found = relations_of(chosen.corpus, "predicate", verb, chosen.relation)
        relations = found or relations_of(chosen.corpus, "predicate", verb)
        _sketch(
            verb, relations, word_sketch, lambda name: describe_relation(name).capitalize(), right
        )


def show_noun() -> None:
    left, right = st.columns([1, 2], vertical_alignment="bottom")
    if noun := inputs.word_input("Noun", "noun", "argument", left, anywhere=True):
        relations = relations_of(sidebar.chosen().corpus, "argument", noun)
        _sketch(noun, relations, noun_sketch, _role, right)


def _role(relation: str) -> str:
    roles = {"dobj": "Object of", "nsubj": "Subject of", "amod": "Adjectives"}
    return roles.get(relation, f"After verb + “{relation.removeprefix('pp_')}”")


def _sketch(
    word: str,
    relations: list[str],
    partners: Callable[..., pd.DataFrame],
    title: Callable[[str], str],
    beside_word: st.delta_generator.DeltaGenerator,
) -> None:
    with beside_word:
        is_few = len(relations) <= ACROSS
        label = "All relations" if is_few else f"All {len(relations)} relations"
        if not controls.toggle(label, "all_relations", disabled=is_few):
            relations = relations[:ACROSS]
    name = "sketch" if partners is word_sketch else "noun"
    call = f"rsp_core.{partners.__name__}(model, {word!r}, relations={relations!r})"
    recipes.offer_look_up([call], *([name, Word(word), "--relation", each] for each in relations))
    st.caption(_READING)
    for start in range(0, len(relations), ACROSS):
        for relation, place in zip(relations[start:], st.columns(ACROSS), strict=False):
            with place, plain_errors(), downloads.stating(relation=relation):
                st.subheader(plain(title(relation)), anchor=False)
                _column(word, relation, partners)


def _column(word: str, relation: str, partners: Callable[..., pd.DataFrame]) -> None:
    chosen = sidebar.chosen()

    def work() -> pd.DataFrame:
        return partners(chosen.model.but().fit(chosen.corpus, relation), word, relations=[relation])

    key = partners.__name__, chosen.corpus, chosen.corpus.listing, relation, word
    rows = waiting.with_model(chosen.model, f"Scoring the {describe_relation(relation)}", key, work)
    if rows is not None:
        partner = "argument" if partners is word_sketch else "predicate"
        seen = rows.loc[rows["count"] > 0, [partner, "count", "log_dice", "score"]]
        predicted = rows.loc[rows["count"] == 0, [partner, "score"]]
        widgets.table(
            seen, f"{relation} seen", relation=relation, has_download=False, row_height=30
        )
        st.markdown(":orange[**Never seen, but predicted**]")
        widgets.table(
            predicted, f"sketch {relation}", relation=relation, exported=rows, row_height=30
        )


VERB = View(
    "word-sketch", "From a verb", show_verb, Controls(lists=True, choice="model"), "Word sketch"
)


NOUN = View(
    address.NOUN_VIEW, "From a noun", show_noun, Controls(lists=True, choice="model"), "Word sketch"
)
