"""One pair: its score and rank, where the score came from, and sentences that show it."""

import numpy as np
import pandas as pd
import streamlit as st

from rsp_core.lookup.plausibility import PEERS, plausibility
from rsp_core.lookup.sketch import best
from rsp_core.models.base import Explains, Model
from rsp_core.numeric.arrays import ranks
from rsp_ui.shell import inputs, sidebar, waiting, widgets
from rsp_ui.shell.text import word

_ROLES = {"nsubj": "subject", "dobj": "object"}


def show(model: Model, verb: str, nouns: pd.DataFrame) -> None:
    st.subheader("Try a noun", anchor=False)
    noun = inputs.word_input("Noun", "noun", "argument")
    if not noun:
        return
    row, scores = nouns.iloc[model.counts.arguments.position(noun)], nouns["score"].to_numpy()
    if np.isnan(row["score"]):
        st.info(f"The model {model.name} has no score for {word(noun)}.")
        return
    with st.container(horizontal=True):
        st.metric("Seen", f"{row['count']:,}×")
        st.metric("Score", f"{row['score']:.3g}")
        st.metric(
            "Rank",
            f"{ranks(scores, np.array([row['score']]))[0]:,.0f}",
            help=f"Among {len(nouns):,} nouns.",
        )
        st.metric(
            "Plausibility",
            f"{plausibility(model, [verb], [noun])[0]:.0f}",
            help=(
                f"From 0 to 100: how many per cent of the {PEERS} nouns nearest in frequency score"
                " lower."
            ),
        )
    if model.compares_relations and model.relation in _ROLES:
        _both_roles(model, verb, noun)
    _sentences(model, verb, noun, nouns)
    if isinstance(model, Explains):
        widgets.exhibits(model.explain(verb, noun, 5), "explanation")


def _both_roles(model: Model, verb: str, noun: str) -> None:
    scores = {}
    for relation, role in _ROLES.items():
        if relation in model.corpus and (fitted := waiting.fitted(model, model.corpus, relation)):
            scores[role] = fitted.score(verb, noun)[0]
    if len(scores) == 2 and not np.isnan(list(scores.values())).any():
        st.markdown(
            f"{word(noun)} is more plausibly the **{max(scores, key=scores.__getitem__)}** of"
            f" {word(verb)}: {scores['subject']:.3g} as its subject, {scores['object']:.3g} as its"
            " object."
        )


def _sentences(model: Model, verb: str, noun: str, nouns: pd.DataFrame) -> None:
    def examples(argument: str) -> list[str]:
        return sidebar.chosen().corpus.examples.get((model.relation, verb, argument), [])

    others = (
        sentence
        for other in best(nouns, 3, seen=True)["argument"]
        for sentence in examples(other)[:1]
    )
    if sentences := examples(noun) or list(dict.fromkeys(others)):
        st.markdown("**In the corpus**" + ("" if examples(noun) else ", with other nouns"))
        for sentence in sentences:
            st.text(sentence)
