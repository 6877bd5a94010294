"""Pictures in plain SVG, for the charts that must keep up with a slider.

A browser draws one in a few milliseconds, and need not load Plotly first. With horizontal positions
as shares of the plot's width, a picture stretches to its column while its letters keep their size.
"""

import unicodedata
from typing import Any
from xml.etree.ElementTree import Element

Picture = Element

_WIDEST_LABEL = 126
SPAN = 1000  # the width of a `stretched` layer, in its own units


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


def heading(text: str, share: float, y: float, *, wide: bool = False) -> Element:
    """A narrow frame hides what is `wide`."""
    return label(text, across(share), y, "start", opacity=0.75, **{"class": "wide" * wide})


def box(
    left: float, right: float, height: float, colour: str, strength: float, **look: Any
) -> Element:
    """Centred on the height 0, between two shares of the width."""
    size: dict[str, Any] = {
        "x": across(left),
        "width": across(max(right - left, 0)),
        "height": float(height),
    }
    return node("rect", y=-height / 2, fill=colour, fill_opacity=strength, rx=2, **size, **look)


def stretched(*shapes: Element, height: int) -> Element:
    """A layer for paths, which cannot take shares of the width. Across, it runs from 0 to
    `SPAN`."""
    view = {"viewBox": f"0 0 {SPAN} {height}", "preserveAspectRatio": "none"}
    return node("svg", *shapes, width="100%", height=height, overflow="visible", **view)


def ribbon(
    source: str,
    target: str,
    start: tuple[float, float],
    end: tuple[float, float],
    thickness: float,
    colour: str,
) -> Element:
    """From one keyed shape to another. Each end is a share of the width, and a height."""
    (a, b), half = (round(SPAN * share) for share, _ in (start, end)), thickness / 2
    middle, y0, y1 = (a + b) // 2, start[1], end[1]
    path = (
        f"M{a} {y0 - half:.2f}C{middle} {y0 - half:.2f} {middle} {y1 - half:.2f} {b} "
        f"{y1 - half:.2f}V{y1 + half:.2f}C{middle} {y1 + half:.2f} {middle} {y0 + half:.2f} {a} "
        f"{y0 + half:.2f}Z"
    )
    ends = {"data_from": source, "data_to": target, "data_key": f"{source} → {target}"}
    return node("path", d=path, fill=colour, color=colour, fill_opacity=0.45, **ends)


def captioned(whole: Picture, headline: str, detail: str, aside: str = "") -> Picture:
    """With words above it, which change with it from frame to frame. The `aside` stands apart."""
    whole.attrib |= {"data-headline": headline, "data-detail": detail, "data-aside": aside}
    return whole


def percent(share: float) -> str:
    if share >= 1e-3 or not share:
        return f"{share:.0%}" if share >= 0.1 or not share else f"{share:.1%}"
    return f"{share:.2%}" if share >= 1e-4 else "<0.01%"


def shortened(word: str) -> str:
    """In the middle, since compounds differ at either end."""
    short, half = word, min(len(word) // 2, 9)
    while width_of(short) > _WIDEST_LABEL:
        short, half = f"{word[:half]}…{word[-half:]}", half - 1
    return short


def width_of(text: str) -> int:
    """In pixels, roughly."""
    return sum(14 if unicodedata.east_asian_width(letter) in "WF" else 7 for letter in text)
