"""A list of pairs in, the same list with evidence out; and candidates for new items."""

import streamlit as st

from rsp_ui.text import heading, plain_errors
from rsp_ui.views import stimuli

VIEWS = {"Check a list": stimuli.show_check, "Propose items": stimuli.show_proposals}

heading(
    "Check stimuli",
    "See how frequent and how plausible your verb–noun items are, before people rate them.",
)
for tab, show in zip(
    st.tabs(list(VIEWS), key="task", bind="query-params"), VIEWS.values(), strict=True
):
    if tab.open:
        with tab, plain_errors():
            show()
