"""The corner of the corpus that the lesson works on, and the controls that choose it."""

from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd
import streamlit as st

from rsp_core.corpora.lexicon import Lexicon
from rsp_core.lookup.lesson import MOST_VERBS, Lesson, cut
from rsp_core.models.rsp import RSP
from rsp_ui.shell import address, controls, downloads, inputs, sidebar

# Verbs to start with, and nouns to include with them. All counts come from the corpus.
_EXAMPLES = (
    (
        "eat cook bake drink pour read write publish",
        "casserole rice bread cake soup tea wine water novel book letter poem",
    ),
    (
        "essen kochen backen trinken gießen lesen schreiben drucken",
        "pizza kartoffel brot kuchen suppe tee wein wasser roman buch brief gedicht",
    ),
)


class Edit(NamedTuple):
    verb: str
    noun: str
    real: int
    made: int


@dataclass(frozen=True)
class Case:
    """The pair that is worked out, and the other verb that adds most to it."""

    lesson: Lesson
    verb: str
    noun: str
    neighbour: str
    edit: Edit | None
    unseen: tuple[str, str] | None  # a good and a bad noun that the verb was never seen with

    @property
    def settings(self) -> RSP:
        return self.lesson.model


def choose_case() -> Case:
    chosen = sidebar.chosen()
    assert isinstance(chosen.model, RSP)
    lexicon = Lexicon.of(chosen.corpus, chosen.relation, "predicate")
    examples = (
        (verbs.split(), nouns.split()) for verbs, nouns in _EXAMPLES if chosen.relation == "dobj"
    )
    usual, nouns = next(
        (c for c in examples if all(v in lexicon.vocabulary for v in c[0])),
        (lexicon.commonest(8), []),
    )
    verbs = (
        inputs.words_input("Verbs, with commas", "cast", "predicate", usual, MOST_VERBS) or usual
    )
    counts = cut(chosen.corpus[chosen.relation], verbs, nouns if verbs == usual else [])
    at_paper = Lesson.of(counts, RSP())
    with st.container(horizontal=True):
        verb = controls.select(
            "Work out this verb",
            "cell_verb",
            list(counts.index),
            None if verbs == usual else at_paper.clearest_verb(),
        )
        # Chosen at the paper's settings, so that the sliders do not change the subject.
        extremes = at_paper.unseen_extremes(verb)
        options = list(dict.fromkeys([*(extremes or ())[:1], *counts.columns]))
        noun = controls.select("with this noun", "cell_noun", options)
    if edit := _choose_edit(counts):
        counts.loc[edit.verb, edit.noun] = edit.made
        downloads.state(verb=f"edited {edit.verb} {edit.noun} {edit.made}")
    lesson = Lesson.of(counts, chosen.model)
    verb, noun, neighbour = lesson.worked_example(verb, noun)
    return Case(lesson, verb, noun, neighbour, edit, Lesson.of(counts, RSP()).unseen_extremes(verb))


def _choose_edit(counts: pd.DataFrame) -> Edit | None:
    """A count belongs to the cell that it was typed for, and acts only while that cell is here."""

    def afresh(_: str) -> dict[str, object]:
        return {"edit_count": None}

    with st.container(horizontal=True):
        verb = controls.select(
            "Edit the count of this verb", "edit_verb", list(counts.index), also=afresh
        )
        noun = controls.select("and this noun", "edit_noun", list(counts.columns), also=afresh)
        cell, real = {"edit_verb": verb, "edit_noun": noun}, int(counts.loc[verb, noun])
        is_here = all(address.value(key) in (None, word) for key, word in cell.items())
        made = controls.whole_number(
            "to",
            "edit_count",
            0,
            1_000_000,
            None,
            lambda _: cell,
            is_shown=is_here,
            placeholder=f"{real} in the corpus",
        )
    return None if made in (None, real) else Edit(verb, noun, real, made)
