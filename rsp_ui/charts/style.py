"""One look for all charts. Figures are plain dictionaries, which are the quickest to build."""

import html
from collections.abc import Iterable
from typing import Any

Figure = dict[str, Any]

# Okabe and Ito's colours, and mid-tones that read on both a light and a dark page.
BLUE, ORANGE, GREEN, RED = "#2b86c5", "#e69f00", "#009e73", "#d55e00"
PINK, SKY, GREY = "#cc79a7", "#56b4e9", "#8a94a0"
SEEN, UNSEEN, VERB = BLUE, ORANGE, GREEN
REJECTED = "✕ "  # before a noun that the judge finds implausible
FAINT = "rgba(138, 148, 160, 0.35)"
SHADES = [[0, "rgba(43, 134, 197, 0.04)"], [1, "rgba(43, 134, 197, 0.7)"]]

_COLOURS = (BLUE, GREY, ORANGE, GREEN, RED, PINK, SKY)
_DASHES = ("solid", "dash", "dot", "dashdot")
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "x", "star")


def series(number: int) -> dict[str, Any]:
    """A line and marker that differ from the others in more than colour."""
    colour = _COLOURS[number % len(_COLOURS)]
    dash = _DASHES[(number + number // len(_COLOURS) // 4) % len(_DASHES)]
    marker = {
        "color": colour,
        "symbol": _SYMBOLS[(number + number // len(_COLOURS)) % len(_SYMBOLS)],
        "size": 9,
    }
    return {
        "line": {"color": colour, "dash": dash, "width": 3.5 if number == 0 else 2.2},
        "marker": marker,
    }


def safe(text: object) -> str:
    """Plotly obeys tags, and fills in %{…} in templates; words only ever go into data fields."""
    return html.escape(str(text), quote=False)


def all_safe(texts: Iterable[object]) -> list[str]:
    return [safe(text) for text in texts]


def axis(title: str, **options: Any) -> dict[str, Any]:
    fonts = {
        "title": {"text": title, "font": {"size": 14}, "standoff": 8},
        "tickfont": {"size": 14},
    }
    return {**fonts, "automargin": True, **options}


def word_axis(title: str, **options: Any) -> dict[str, Any]:
    """From the top down. As a category axis, or "1984" would make it numeric."""
    return axis(
        title,
        **{"type": "category", "autorange": "reversed", "dtick": 1, "fixedrange": True, **options},
    )


def figure(
    traces: list[dict[str, Any]],
    x: dict[str, Any],
    y: dict[str, Any],
    height: int = 340,
    **layout: Any,
) -> Figure:
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 14}}
    usual = {
        "xaxis": x,
        "yaxis": y,
        "height": height,
        "font": {"size": 14},
        "legend": legend,
        "margin": {"l": 4, "r": 8, "t": 26, "b": 4},
        "dragmode": False,
        "hovermode": "closest",
    }
    return {"data": traces, "layout": {**usual, **layout}}
