"""One pair: its score and rank, where the score came from, and sentences that show it."""

import numpy as np
import pandas as pd
import streamlit as st

from rsp_core.lookup.contrast import ROLES, subject_or_object
from rsp_core.lookup.genres import genre_counts
from rsp_core.lookup.plausibility import PEERS, plausibility
from rsp_core.lookup.sketch import best
from rsp_core.models.base import Model
from rsp_core.numeric.arrays import ranks
from rsp_ui.shell import sidebar, waiting, widgets
from rsp_ui.shell.text import plain, word


def show(model: Model, verb: str, noun: str, nouns: pd.DataFrame) -> None:
    st.subheader(f"{word(verb)} and {word(noun)}, in figures", anchor=False)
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
            "Percentile",
            f"{plausibility(model, [verb], [noun])[0]:.0f}",
            help=(
                f"From 0 to 100: how many per cent of the {PEERS} nouns nearest in frequency score"
                " lower."
            ),
        )
    if row["count"] and model.corpus.genres:
        _genres(model, verb, noun)
    if model.compares_relations and model.relation in ROLES:
        _both_roles(model, verb, noun)
    _sentences(model, verb, noun, nouns)
    widgets.explanation(model, verb, noun, 5)


def _genres(model: Model, verb: str, noun: str) -> None:
    counts = genre_counts(model.corpus, verb, noun, model.relation)
    seen = counts[counts["count"] > 0].sort_values("count", ascending=False, kind="stable")
    listed = ", ".join(
        f"{genre} {count:,}×" for genre, count in seen[["genre", "count"]].to_numpy()
    )
    warning = " One genre alone can mean its jargon, or an accident." * (len(seen) == 1)
    st.caption(plain(f"Seen in {len(seen)} of {len(counts)} genres: {listed}.{warning}"))


def _both_roles(model: Model, verb: str, noun: str) -> None:
    corpus = model.corpus
    if not all(name in corpus and waiting.fitted(model, corpus, name) for name in ROLES):
        return
    roles = subject_or_object(model, verb, noun).set_index("role")
    for role in roles.index[roles["likelier"]]:
        scores = roles["score"]
        st.markdown(
            f"{word(noun)} scores higher as the **{role}** of {word(verb)}:"
            f" {scores['subject']:.3g} as its subject, {scores['object']:.3g} as its object."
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
