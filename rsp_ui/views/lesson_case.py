"""The corner of the corpus that the lesson works on, and the controls that choose it."""

from dataclasses import dataclass

import streamlit as st

from rsp_core.corpora.lexicon import Lexicon
from rsp_core.lookup.lesson import MOST_VERBS, Lesson, cut
from rsp_core.models.rsp import RSP
from rsp_ui.shell import inputs, sidebar
from rsp_ui.shell.links import across_tabs

# Verbs to start with, and nouns to include with them. All counts come from the corpus.
_EXAMPLES = (
    (
        "eat cook bake drink pour read write publish",
        "spaghetti rice bread cake soup tea wine water novel book letter poem",
    ),
    (
        "essen kochen backen trinken gießen lesen schreiben drucken",
        "pizza kartoffel brot kuchen suppe tee wein wasser roman buch brief gedicht",
    ),
)


@dataclass(frozen=True)
class Case:
    """The pair that is worked out, and the other verb that lends it most."""

    lesson: Lesson
    verb: str
    noun: str
    lender: str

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
    counts = cut(chosen.corpus[chosen.relation], verbs, nouns)
    lesson = Lesson.of(counts, chosen.model)

    with st.container(horizontal=True):
        verb = st.selectbox("Work out this verb", lesson.counts.index, **across_tabs("cell_verb"))
        # Chosen at the paper's settings, so that the sliders do not change the subject.
        extremes = Lesson.of(counts, RSP()).unseen_extremes(verb)
        options = list(dict.fromkeys([*(extremes or ())[:1], *lesson.counts.columns]))
        noun = st.selectbox("with this noun", options, **across_tabs("cell_noun"))
    with st.container(horizontal=True):
        edited_verb = st.selectbox(
            "Edit the count of this verb", lesson.counts.index, **across_tabs("edit_verb")
        )
        edited_noun = st.selectbox(
            "and this noun", lesson.counts.columns, **across_tabs("edit_noun")
        )
        real = f"{counts.loc[edited_verb, edited_noun]} in the corpus"
        count = st.number_input(
            "to", 0, 1_000_000, None, placeholder=real, **across_tabs("edit_count")
        )
    if count is not None:
        counts.loc[edited_verb, edited_noun] = count
        lesson = Lesson.of(counts, chosen.model)
    return Case(lesson, *lesson.worked_example(verb, noun))
