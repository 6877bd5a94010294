"""A visitor's own corpus, and what the current one is made of."""

import streamlit as st

from rsp_ui.shell import sidebar
from rsp_ui.shell.text import heading, plain, plain_errors
from rsp_ui.views import own_data, portrait

heading(
    "Your data",
    "Turn a table of pairs, a treebank or raw text into a corpus that every page can use. Only you"
    " will see it.",
)
with plain_errors():
    own_data.show_build()

corpus = sidebar.chosen().corpus
st.divider()
st.header(f"The corpus in use: {plain(corpus.name)}", anchor=False)
portrait.show(corpus, "current")
with st.expander("A taxonomy for the WordNet models, in another language"), plain_errors():
    own_data.show_taxonomy()
