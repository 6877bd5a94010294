"""Algorithm 1, step by step, on a corner of the corpus."""

import streamlit as st

from rsp_ui.shell import links
from rsp_ui.shell.text import plain_errors
from rsp_ui.views import demonstrations, lesson

TITLES = [*lesson.STEPS, "Try it"]

st.title("Learn: how RSP guesses", anchor=False)
tabs = st.tabs(TITLES, key="step", bind="query-params")
for number, (tab, title) in enumerate(zip(tabs, TITLES, strict=True)):
    if tab.open:
        with tab:
            with plain_errors():
                if title in lesson.STEPS:
                    lesson.show(title)
                else:
                    demonstrations.show()
            if title in lesson.STEPS:
                following = TITLES[number + 1]
                st.button(
                    f"Next: {following}",
                    type="primary",
                    on_click=links.assign,
                    kwargs={"step": following},
                )
            else:
                st.button(
                    "Now explore any verb", type="primary", on_click=links.go_to, args=("explore",)
                )
