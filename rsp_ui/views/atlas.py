"""The map of the predicates."""

from functools import partial

import streamlit as st

from rsp_core.lookup.atlas import predicate_map
from rsp_core.models.protocols import HasNeighbours
from rsp_ui.charts import atlas as charts
from rsp_ui.shell import inputs, links, sidebar, waiting, widgets


def show() -> None:
    chosen = sidebar.chosen()
    verb = inputs.verb_input(st.columns(3)[0])
    work = partial(predicate_map, chosen.corpus, chosen.relation)
    places = waiting.result("The map", ("map", chosen.corpus, chosen.relation), work)
    if not verb or places is None:
        return
    neighbours: list[str] = []
    if not isinstance(chosen.model, HasNeighbours):
        st.caption(f"The model {chosen.model.name} has no neighbours to mark.")
    elif isinstance(model := chosen.fitted(), HasNeighbours):
        neighbours = model.neighbours(verb)["predicate"].tolist()
    reading = (
        "Words that take similar nouns lie together; long distances mean little. The map stays "
        "still while the settings change the neighbours. Drag to zoom, and click to choose a word."
    )
    widgets.chart(
        charts.predicate_map(places, verb, neighbours),
        "map",
        reading,
        lambda word: links.assign(verb=word),
    )
    widgets.download(places, "map")
