"""The component that changes the page and its query as one entry of the browser's history."""

import uuid

import streamlit as st

from rsp_ui.components import source

UPLOADS_COOKIE = "rsp_has_uploads"
_mount = st.components.v2.component("history", js=source(__name__, "history.js"))


def mount(page: str, destination: str | None, has_uploads: bool) -> None:
    """`page` and `destination` are relative to the app's root."""
    going = destination is not None and {"to": destination, "id": uuid.uuid4().hex}
    cookie = f"{UPLOADS_COOKIE}=1; path=/; samesite=lax{'' if has_uploads else '; max-age=0'}"
    _mount(key="history", data={"page": page, "going": going, "cookie": cookie}, height=0)
