"""The first screen: does the verb take this noun, and where does its walk get the answer?"""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from rsp_core.corpora.words import describe_relation
from rsp_core.lookup.flow import Flows
from rsp_core.lookup.sketch import arguments_of, best, left_out_ties
from rsp_core.lookup.verdict import judges_verdict, rank_in_words, rejected
from rsp_core.models.base import Model
from rsp_core.models.helpers.smoothing import SmoothingModel
from rsp_core.models.protocols import HasNeighbours
from rsp_core.phrases import number_of, times
from rsp_ui.charts.bars import neighbour_bars, noun_bars
from rsp_ui.charts.neighbourhood import neighbour_graph
from rsp_ui.charts.style import REJECTED
from rsp_ui.charts.walk import walk_picture
from rsp_ui.shell import address, controls, downloads, echoes, inputs, recipes, sidebar, widgets
from rsp_ui.shell.recipes import Word
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.text import plain, word
from rsp_ui.shell.views import View
from rsp_ui.views import one_noun

TOP = 10


def show() -> None:
    chosen = sidebar.chosen()
    verb, noun, beside = _question()
    model = verb and chosen.fitted()
    if not verb or not model:
        return
    nouns = arguments_of(model, verb)
    partners = number_of(len(nouns), describe_relation(chosen.relation))
    seen = (nouns["count"] > 0).sum()
    share = f"the corpus's {partners}" if len(nouns) == 1 else f"{seen:,} of the {partners}"
    beside.caption(f"{word(verb)} was seen {times(nouns['count'].sum())}, with {plain(share)}.")
    neighbours = model.neighbours(verb, TOP) if isinstance(model, HasNeighbours) else None
    if isinstance(model, SmoothingModel):
        _walk(model, verb, noun)
    elif noun:
        answer, reason, _ = judges_verdict(model, verb, noun)
        left, right = st.columns(2)
        left.markdown(f"**{answer}.** {plain(reason)}")
        right.markdown(plain(rank_in_words(model, verb, noun)))
    if not isinstance(model, SmoothingModel) or controls.toggle("Lists of ten", "lists"):
        _lists(model, verb, nouns, neighbours)

    left, right = st.columns([3, 2], gap="medium")
    if noun:
        with left, downloads.stating(noun=noun):
            one_noun.show(model, verb, noun, nouns)
    if neighbours is not None and len(neighbours):
        with right:
            _graph(model, verb, neighbours)
    downloads.csv(partial(_ranked, nouns), "nouns", "All nouns and their scores")
    calls = [f"model.prefer({verb!r}, {TOP})", f"model.prefer({verb!r}, {TOP}, unseen=True)"]
    commands = [["prefer", Word(verb), "--top", TOP, *unseen] for unseen in ([], ["--unseen"])]
    if neighbours is not None:
        calls.append(f"model.neighbours({verb!r})")
        commands.append(["neighbours", Word(verb)])
    if noun:
        for function in ("verdict", "rank_in_words"):
            calls.append(f"rsp_core.{function}(model, {verb!r}, {noun!r})")
    recipes.offer_look_up(calls, *commands)


def _ranked(nouns: pd.DataFrame) -> pd.DataFrame:
    ranked = nouns.sort_values("score", ascending=False, kind="stable").drop(columns="listed")
    return ranked.rename(columns={"before": "before_smoothing"})


def _question() -> tuple[str | None, str | None, st.delta_generator.DeltaGenerator]:
    """The two words, in the order of a sentence, and the place beside them."""
    chosen = sidebar.chosen()
    row = st.container(horizontal=True, vertical_alignment="center", key="question", gap="xsmall")
    places = [row.container(width=width) for width in (150, "content", 150, "content", "stretch")]
    verb_place, noun_place = places[0:3:2][:: -1 if chosen.relation == "nsubj" else 1]
    is_marked = chosen.relation.startswith("pp_")
    if is_marked:
        places[1].markdown(plain(chosen.relation[3:].replace("_", " ")))
    places[3].markdown("?")
    look: dict[str, Any] = {"label_visibility": "collapsed"}
    verb = inputs.word_input(chosen.kind.capitalize(), "verb", "predicate", verb_place, **look)
    with downloads.stating():
        noun = inputs.word_input("Noun", "noun", "argument", noun_place, **look)
    return verb, noun, places[4]


def _walk(model: SmoothingModel, verb: str, noun: str | None) -> None:
    flows, kind = Flows(model, verb, noun), sidebar.chosen().kind
    reading = (
        f"Widths are true: on the left, the chance that a walk ends at each {kind}; on the right, "
        "what it adds to each score. Point at a word, click it, or drag a slider."
    )

    def ask_about(clicked: str, side: str | None) -> None:
        address.assign(**{"verb" if side == "predicate" else "noun": clicked})

    widgets.live(
        walk_picture(flows.exact(), kind),
        "walk",
        reading,
        ask_about,
        lambda name: ((stop, walk_picture(flow, kind)) for stop, flow in flows.along(name)),
        list(filter(flows.is_quick_along, model.settings)),
        (verb, noun),
    )


def _lists(model: Model, verb: str, nouns: pd.DataFrame, neighbours: pd.DataFrame | None) -> None:
    kind = sidebar.chosen().kind
    lists = {"seen": best(nouns, TOP, seen=True), "never-seen": best(nouns, TOP, seen=False)}
    scores = pd.concat(lists.values())["score"]
    places = st.columns(2 if neighbours is None else 3)
    if neighbours is not None:
        with places[0]:
            st.subheader(f"Nearest {kind}s", anchor=False)
            if neighbours.empty:
                st.info(f"No other {kind} shares a noun with {word(verb)}.")
            else:
                picture = neighbour_bars(neighbours, kind)
                widgets.words(picture, "neighbours", "They take similar nouns.", "predicate")
    for (name, some), place in zip(lists.items(), places[-2:], strict=True):
        with place:
            st.subheader(f"Best {name} nouns", anchor=False)
            if len(some):
                reading = "Longer is a higher score. Both lists have one scale."
                marked = rejected(model, verb, some["argument"][some["count"] == 0].tolist())
                if marked:
                    reading += f" {REJECTED}marks the verdict “Implausible”."
                if tied := left_out_ties(nouns, some):
                    reading += f" Ties go by the alphabet, and {tied:,} more tie with the last."
                widgets.words(noun_bars(some, scores, marked), name, reading, "argument")
            if len(some) < TOP:
                st.caption(
                    "The corpus has no more such nouns that are common enough and have a score."
                )


def _graph(model: Model, verb: str, neighbours: pd.DataFrame) -> None:
    assert isinstance(model, HasNeighbours)
    st.subheader("The neighbourhood", anchor=False)
    graph = neighbour_graph(verb, neighbours, model.similarity(neighbours["predicate"]))
    reading = (
        "Closer is more similar, and a thicker spoke is a likelier walk. Click a word to walk"
        " there."
    )
    widgets.words(graph, "graph", reading, "predicate")

    def compare(other: str | None) -> None:
        if other:  # Escape clears the box
            address.assign(other=other, view=address.PAIR_VIEW)

    st.selectbox(
        "Compare with a neighbour",
        neighbours["predicate"],
        None,
        **echoes.showing("neighbour", None, compare),
    )
    downloads.csv(neighbours, "neighbours", "The neighbours")


VIEW = View(address.VERB_VIEW, "The walk", show, Controls(lists=True, choice="model"))
