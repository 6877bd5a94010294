"""Everything about one word, a tab for each question."""

import streamlit as st

from rsp_ui.links import NOUN_VIEW, PAIR_VIEW, VERB_VIEW
from rsp_ui.text import plain_errors
from rsp_ui.views import atlas, contrast, personal, pinned, preferences, sketch

VIEWS = {
    VERB_VIEW: preferences.show,
    "Word sketch": sketch.show_verb,
    NOUN_VIEW: sketch.show_noun,
    PAIR_VIEW: contrast.show,
    "Senses": personal.show_senses,
    "Blend": personal.show_blend,
    "Map": atlas.show,
    "Side by side": pinned.show,
}

st.title("Explore a verb", anchor=False)
st.markdown(
    "Which nouns does a verb like, even nouns it was never seen with? New here? *Learn* explains it"
    " in ten minutes."
)
for tab, show in zip(
    st.tabs(list(VIEWS), key="view", bind="query-params"), VIEWS.values(), strict=True
):
    if tab.open:
        with tab, plain_errors():
            show()
