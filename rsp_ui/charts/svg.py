"""Pictures in plain SVG, for the charts that must keep up with a slider.

A browser draws one in a few milliseconds, and need not load Plotly first. Horizontal positions
are shares of the plot's width, so a picture fits any column while its letters keep their size.
"""

import unicodedata
from typing import Any
from xml.etree.ElementTree import Element

Picture = Element

_LONGEST_LABEL = 18


def node(tag: str, *children: Element, text: str | None = None, **attributes: Any) -> Element:
    names = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
    element = Element(tag, names)
    element.text = text
    element.extend(children)
    return element


def picture(*children: Element, height: int, left: int, right: int) -> Picture:
    """`left` and `right` are margins in pixels, into which labels may reach."""
    style = f"padding: 0 {right}px 0 {left}px"
    return node("svg", *children, height=height, style=style, font_size=14, fill="currentColor")


def across(share: float) -> str:
    return f"{100 * share:.2f}%"


def label(text: str, x: object, y: float, anchor: str = "middle", **attributes: Any) -> Element:
    """Centred on the height `y`."""
    return node("text", text=text, x=x, y=f"{y + 5:.1f}", text_anchor=anchor, **attributes)


def link(word: str, tip: str, *children: Element) -> Element:
    """A click on these shapes, or Enter, opens the word."""
    return node("g", node("title", text=tip), *children, data_word=word, role="link", tabindex=0)


def shortened(word: str) -> str:
    return word if len(word) <= _LONGEST_LABEL else f"{word[: _LONGEST_LABEL - 1]}…"


def width_of(text: str) -> int:
    """In pixels, generously."""
    return sum(14 if unicodedata.east_asian_width(letter) in "WF" else 7 for letter in text)
