"""The Streamlit component that shows a `Picture`, reports clicks on its words, and saves it."""

from collections.abc import Callable
from importlib.resources import files
from xml.etree.ElementTree import tostring

import streamlit as st

from rsp_ui.charts.svg import Picture

_HTML, _CSS, _JS = (
    (files(__name__) / f"frame.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
)
_mount = st.components.v2.component("frame", html=_HTML, css=_CSS, js=_JS)


def show(picture: Picture, key: str, reading: str, on_click: Callable[[str], None]) -> None:
    own_key = f"{key} picture"
    _mount(
        key=own_key,
        data={"svg": tostring(picture, "unicode"), "name": key, "reading": reading},
        height=int(picture.attrib["height"]),
        on_word_change=lambda: on_click(str(st.session_state[own_key]["word"])),
    )
