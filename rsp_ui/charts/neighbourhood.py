"""A verb among its neighbours, as a graph."""

from itertools import combinations
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
import pandas as pd

from rsp_core.numeric.arrays import Floats
from rsp_ui.charts.style import BLUE, FAINT, VERB, Figure, all_safe, figure, safe
from rsp_ui.charts.svg import Picture, label, link, node, picture, shortened, width_of

_RADIUS, _SIDES, _TOP, _LINE = 145, 48, 36, 18  # in pixels


def neighbour_graph(verb: str, neighbours: pd.DataFrame, similarity: Floats) -> Picture:
    """The verb in the middle, nearer neighbours closer in, and like ones next to each other."""
    words, closeness = neighbours["predicate"], neighbours["similarity"]
    places, weights, links = _layout(neighbours, similarity)
    parts = [_line(places[a], places[b], stroke=FAINT) for a, b in links]
    parts += [
        _line(0j, place, stroke=VERB, stroke_opacity=0.45, stroke_width=1 + 6 * weight)
        for place, weight in zip(places, weights, strict=True)
    ]
    labelled: list[tuple[complex, int]] = []
    parts.append(node("g", *_dot(verb, 0j, 16, BLUE, labelled), font_weight="bold"))
    for word, alike, place, weight in zip(words, closeness, places, weights, strict=True):
        shapes = _dot(word, place, 7 + 7 * weight, VERB, labelled)
        parts.append(link(word, f"{word}: similarity {alike:.3f}", *shapes))
    centred = node("g", *parts, transform=f"translate({_RADIUS} {_RADIUS + _TOP})")
    size = {"height": 2 * (_RADIUS + _TOP), "plot": 2 * _RADIUS}
    return picture(centred, left=_SIDES, right=_SIDES, stretches=False, **size)


def neighbour_plot(verb: str, neighbours: pd.DataFrame, similarity: Floats) -> Figure:
    """The same graph for Plotly."""
    places, weights, links = _layout(neighbours, similarity)

    def line(start: complex, end: complex, **look: Any) -> dict[str, Any]:
        ends = {"x0": start.real, "y0": -start.imag, "x1": end.real, "y1": -end.imag}
        return {"type": "line", "layer": "below", **ends, "line": look}

    lines = [line(places[a], places[b], color=FAINT, width=1) for a, b in links]
    lines += [
        line(0j, p, color=VERB, width=1 + 6 * w) for p, w in zip(places, weights, strict=True)
    ]
    dots = {
        "type": "scatter",
        "mode": "markers+text",
        "x": [0, *places.real.tolist()],
        "y": [0, *(-places.imag).tolist()],
        "text": all_safe(["", *neighbours["predicate"]]),
        "textposition": ["bottom center" if p.imag > 0 else "top center" for p in [0j, *places]],
        "hovertext": ["", *(f"similarity {alike:.3f}" for alike in neighbours["similarity"])],
        "hoverinfo": "text",
        "marker": {
            "size": [32, *(14 + 14 * weights)],
            "color": [BLUE, *[VERB] * len(places)],
            "opacity": 1,
        },
    }
    hidden = {"visible": False, "range": [-_RADIUS - _TOP, _RADIUS + _TOP]}
    name = {"x": 0, "y": 0, "text": f"<b>{safe(verb)}</b>", "showarrow": False, "borderpad": 6}
    centre = [{**name, "bgcolor": BLUE, "font": {"color": "white"}}]
    return figure(
        [dots], hidden, {**hidden, "scaleanchor": "x"}, 420, shapes=lines, annotations=centre
    )


def _layout(
    neighbours: pd.DataFrame, similarity: Floats
) -> tuple[np.ndarray, Floats, list[tuple[int, int]]]:
    """Each word's place as x + iy from the middle, its weight up to 1, and the closest links."""
    closeness, chances = neighbours["similarity"].to_numpy(), neighbours["probability"].to_numpy()
    size = len(neighbours)
    radii = 1.45 - 0.85 * closeness / closeness.max()
    directions = -1j * np.exp(-2j * np.pi * _seats(similarity) / size)  # from the top
    pairs = sorted(combinations(range(size), 2), key=lambda pair: -similarity[pair])
    links = [pair for pair in pairs[:size] if similarity[pair] > 0]
    return (
        _RADIUS * radii / radii.max() * directions,
        np.sqrt(chances / (chances.max() or 1)),
        links,
    )


def _seats(similarity: Floats) -> np.ndarray:
    """Each word's place in the ring, where the next is always the most similar one that is left."""
    order, left = [0], list(range(1, len(similarity)))
    while left:
        order.append(max(left, key=lambda other: similarity[order[-1], other]))
        left.remove(order[-1])
    return np.argsort(order)


def _line(start: complex, end: complex, **look: Any) -> Element:
    return node("line", x1=start.real, y1=start.imag, x2=end.real, y2=end.imag, **look)


def _dot(
    word: str, place: complex, radius: float, colour: str, labelled: list[tuple[complex, int]]
) -> list[Element]:
    """Its name stands where it covers none of the `labelled` places and widths, and joins them."""
    name = shortened(word)
    width, outward = width_of(name), (radius + 10) * (-1j if place.imag < 0 else 1j)

    def covers(spot: complex) -> int:
        return sum(
            abs((spot - other).imag) < _LINE and 2 * abs((spot - other).real) < width + other_width
            for other, other_width in labelled
        )

    spot = min((place + outward * times for times in (1, -1, -2)), key=covers)
    room = _RADIUS + _SIDES - width / 2
    spot = complex(np.clip(spot.real, -room, room), spot.imag)
    labelled += [(spot, width), (place, int(2 * radius))]
    return [
        node("circle", cx=place.real, cy=place.imag, r=radius, fill=colour),
        label(name, spot.real, spot.imag, font_size=15),
    ]
