"""A verb's neighbours, its best nouns, and one noun's score."""

from dataclasses import dataclass

import pandas as pd
import streamlit as st

from rsp_core.lookup.sketch import arguments_of, best, left_out_ties
from rsp_core.models.base import Model
from rsp_core.models.protocols import HasNeighbours
from rsp_ui.charts.bars import neighbour_bars, noun_bars
from rsp_ui.charts.neighbourhood import neighbour_graph
from rsp_ui.shell import inputs, links, sidebar, widgets
from rsp_ui.shell.text import plain, word
from rsp_ui.views import one_noun

TOP = 10


@dataclass(frozen=True)
class _Shown:
    """What was on screen, kept to show what the next move changes."""

    subject: tuple[str, str, str]
    settings: dict[str, object]
    lists: dict[str, list[str]]


def show() -> None:
    chosen = sidebar.chosen()
    left, right = st.columns([1, 2], vertical_alignment="bottom")
    verb = inputs.verb_input(left)
    model = verb and chosen.fitted()
    if not verb or not model:
        return
    with st.spinner("Scoring…"):
        nouns = arguments_of(model, verb)
    seen, unseen = best(nouns, TOP, seen=True), best(nouns, TOP, seen=False)
    neighbours = model.neighbours(verb, TOP) if isinstance(model, HasNeighbours) else None
    lists = {"seen": seen["argument"].tolist(), "unseen": unseen["argument"].tolist()}
    lists["neighbours"] = [] if neighbours is None else neighbours["predicate"].tolist()
    moves, change = _changes(model, verb, lists)
    facts = (
        f"{word(verb)} was seen {nouns['count'].sum():,} times, with {(nouns['count'] > 0).sum():,}"
        f" of the {len(nouns):,} {chosen.nouns}."
    )
    hint = "Move a slider, and ▲ ▼ ★ mark what rose, fell or is new. Click a bar to open its word."
    right.caption(f"{facts}  \n{change or hint}")

    places = st.columns(2 if neighbours is None else 3)
    if neighbours is not None:
        with places[0]:
            _neighbours(verb, neighbours, moves["neighbours"])
    with places[-2]:
        st.subheader("Best seen nouns", anchor=False)
        smoothing = ", before and after smoothing mixes in what similar words take"
        reading = f"Longer is more plausible{smoothing * ('before' in seen)}."
        _nouns(seen, nouns, "seen", moves["seen"], reading)
    with places[-1]:
        st.subheader("Best never-seen nouns", anchor=False)
        reading = "The count of each is 0, so the model alone vouches for these."
        _nouns(unseen, nouns, "unseen", moves["unseen"], reading)

    left, right = st.columns([6, 5], gap="medium")
    with left:
        one_noun.show(model, verb, nouns)
    with right:
        if neighbours is not None and len(neighbours):
            _graph(model, verb, neighbours)
        widgets.download(
            nouns, "nouns", "All nouns and their scores", predicate=verb, settings=model.label
        )


def _changes(
    model: Model, verb: str, lists: dict[str, list[str]]
) -> tuple[dict[str, dict[str, str]], str]:
    """Marks for the words that the last change of settings moved, and a sentence about it."""
    now = _Shown((model.name, model.counts.digest, verb), dict(model.settings), lists)
    before, last = st.session_state.get("_shown", (now, now))
    if last.subject != now.subject:
        before = now
    elif last.settings != now.settings:
        before = last
    st.session_state["_shown"] = before, now

    moves: dict[str, dict[str, str]] = {name: {} for name in lists}
    for name, words in lists.items():
        old = before.lists[name]
        for rank, each in enumerate(words):
            if old[rank : rank + 1] != [each]:
                moves[name][each] = (
                    "★" if each not in old else "▲" if old.index(each) > rank else "▼"
                )
    changed = [
        f"{parameter.label} {before.settings[name]} → {now.settings[name]}"
        for name, parameter in model.parameters().items()
        if before.settings[name] != now.settings[name]
    ]
    if not changed:
        return moves, ""
    gone = [each for name in lists for each in before.lists[name] if each not in lists[name]]
    effect = (
        "▲ rose, ▼ fell, ★ is new."
        if any(moves.values())
        else "the scores changed, but not the order."
    )
    left = f" Gone: {plain(', '.join(gone[:6]))}{'…' if len(gone) > 6 else '.'}" if gone else ""
    return moves, f"**{', '.join(changed)}:** {effect}{left}"


def _neighbours(verb: str, neighbours: pd.DataFrame, moves: dict[str, str]) -> None:
    kind = sidebar.chosen().kind
    st.subheader(f"Nearest {kind}s", anchor=False)
    if neighbours.empty:
        st.info(f"No other {kind} shares a noun with {word(verb)}.")
        return
    reading = (
        f"They take similar nouns. The percentage is the chance that a walk from your {kind} ends"
        " there."
    )
    widgets.words(neighbour_bars(neighbours, kind, moves), "neighbours", reading, "predicate")


def _nouns(
    nouns: pd.DataFrame, among: pd.DataFrame, key: str, moves: dict[str, str], reading: str
) -> None:
    if len(nouns):
        if tied := left_out_ties(among, nouns):
            reading += f" Ties go by the alphabet, and {tied:,} more tie with the last."
        widgets.words(noun_bars(nouns, moves), key, reading, "argument")
    if len(nouns) < TOP:
        st.caption("The corpus has no more such nouns that this model can score.")


def _graph(model: Model, verb: str, neighbours: pd.DataFrame) -> None:
    assert isinstance(model, HasNeighbours)
    st.subheader("The neighbourhood", anchor=False)
    graph = neighbour_graph(verb, neighbours, model.similarity(neighbours["predicate"]))
    reading = (
        "Closer is more similar, and a thicker spoke is a likelier walk. Click a word to walk"
        " there."
    )
    widgets.words(graph, "graph", reading, "predicate")

    def compare() -> None:
        links.compare_with(st.session_state.pop("neighbour"))

    st.selectbox(
        "Compare with a neighbour",
        neighbours["predicate"],
        None,
        key="neighbour",
        on_change=compare,
    )
    widgets.download(neighbours, "neighbours", "These neighbours", of=verb, settings=model.label)
