"""The component that shows a `Picture`, lets it glide into the next, and reports clicks on
words."""

from collections.abc import Callable, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import tostring

import streamlit as st

from rsp_ui.charts.svg import Picture
from rsp_ui.components import sent, source

_mount = st.components.v2.component(
    "frame",
    html=source(__name__, "frame.html"),
    css=source(__name__, "frame.css"),
    js=source(__name__, "morph.js", "lights.js", "walkers.js", "save.js", "frame.js"),
)


class Line(NamedTuple):
    """A slider's present value, and where the browser finds the picture at each of its stops."""

    value: float
    url: str


def markup(picture: Picture) -> str:
    return tostring(picture, "unicode")


def show(
    picture: Picture,
    key: str,
    file_name: str,
    reading: str,
    on_click: Callable[[str, str | None], None],
    lines: Mapping[str, Line],
) -> None:
    """`on_click` hears the word, and its side if the picture names one. `lines` are by the keys of
    the sliders."""
    own_key = f"{key} picture"
    ahead = {slider: line._asdict() for slider, line in lines.items()}

    def clicked() -> None:
        word, side = sent(own_key, "word")
        on_click(str(word), side)

    _mount(
        key=own_key,
        data={"svg": markup(picture), "name": file_name, "reading": reading, "lines": ahead},
        on_word_change=clicked,
    )
