"""Pictures in plain SVG, for the charts that must keep up with a slider.

A browser draws one in a few milliseconds, and need not load Plotly first. With horizontal positions
as shares of the plot's width, a picture stretches to its column while its letters keep their size.
"""

import unicodedata
from typing import Any
from xml.etree.ElementTree import Element

Picture = Element

_WIDEST_LABEL = 126


def node(tag: str, *children: Element, text: str | None = None, **attributes: Any) -> Element:
    element = Element(tag)
    for name, value in attributes.items():
        written = f"{value:.4g}" if isinstance(value, float) else str(value)
        element.set(name.replace("_", "-"), written)
    element.text = text
    element.extend(children)
    return element


def picture(
    *children: Element, height: int, left: int, right: int, plot: int, stretches: bool = True
) -> Picture:
    """In pixels: the margins, into which labels may reach, and the least width of the plot.

    Where there is less room than that, the frame shrinks the whole picture.
    """
    least = left + plot + right
    style = f"padding: 0 {right}px 0 {left}px" + ("" if stretches else f"; max-width: {least}px")
    whole = node("svg", *children, height=height, style=style, font_size=14, fill="currentColor")
    whole.set("data-least-width", str(least))
    return whole


def across(share: float) -> str:
    return f"{100 * share:.2f}%"


def label(text: str, x: object, y: float, anchor: str = "middle", **attributes: Any) -> Element:
    """Centred on the height `y`."""
    return node("text", text=text, x=x, y=y + 5, text_anchor=anchor, **attributes)


def link(word: str, tip: str, *children: Element) -> Element:
    """A click on these shapes, or Enter, opens the word."""
    return node("g", node("title", text=tip), *children, data_word=word, role="link", tabindex=0)


def shortened(word: str) -> str:
    """In the middle, since compounds differ at either end."""
    short, half = word, min(len(word) // 2, 9)
    while width_of(short) > _WIDEST_LABEL:
        short, half = f"{word[:half]}…{word[-half:]}", half - 1
    return short


def width_of(text: str) -> int:
    """In pixels, roughly."""
    return sum(14 if unicodedata.east_asian_width(letter) in "WF" else 7 for letter in text)
