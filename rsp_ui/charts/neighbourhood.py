"""A verb among its neighbours, as a graph."""

from itertools import combinations
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
import pandas as pd

from rsp_core.arrays import Floats
from rsp_ui.charts.style import BLUE, FAINT, VERB
from rsp_ui.charts.svg import Picture, across, label, link, node, picture, shortened

_HEIGHT, _LABEL_ROOM = 380, 36


def neighbour_graph(verb: str, neighbours: pd.DataFrame, similarity: Floats) -> Picture:
    """The verb in the middle, nearer neighbours closer in, and like ones next to each other."""
    words, closeness, chances = (neighbours[name].to_numpy() for name in neighbours)
    radii = 1.45 - 0.85 * closeness / closeness.max()
    places = radii / radii.max() * 1j * np.exp(2j * np.pi * _seats(similarity) / len(words))
    weights = np.sqrt(chances / (chances.max() or 1))

    pairs = sorted(combinations(range(len(words)), 2), key=lambda pair: -similarity[pair])
    parts = [
        _line(places[a], places[b], stroke=FAINT)
        for a, b in pairs[: len(words)]
        if similarity[a, b] > 0
    ]
    parts += [
        _line(0j, place, stroke=VERB, stroke_opacity=0.45, stroke_width=f"{1 + 6 * weight:.1f}")
        for place, weight in zip(places, weights, strict=True)
    ]
    parts += [
        link(word, f"{word}: similarity {alike:.3f}", *_dot(word, place, 7 + 7 * weight, VERB))
        for word, alike, place, weight in zip(words, closeness, places, weights, strict=True)
    ]
    parts.append(node("g", *_dot(verb, 0j, 16, BLUE), font_weight="bold"))
    return picture(*parts, height=_HEIGHT, left=50, right=50)


def _seats(similarity: Floats) -> np.ndarray:
    """Each word's place in the ring, where the next is always the most similar one that is left."""
    order, left = [0], list(range(1, len(similarity)))
    while left:
        order.append(max(left, key=lambda other: similarity[order[-1], other]))
        left.remove(order[-1])
    return np.argsort(order)


def _point(place: complex) -> tuple[str, float]:
    """From the unit circle to the picture."""
    y = _HEIGHT / 2 - place.imag * (_HEIGHT / 2 - _LABEL_ROOM)
    return across((1 + place.real) / 2), round(y, 1)


def _line(start: complex, end: complex, **look: Any) -> Element:
    (x1, y1), (x2, y2) = _point(start), _point(end)
    return node("line", x1=x1, y1=y1, x2=x2, y2=y2, **look)


def _dot(word: str, place: complex, radius: float, colour: str) -> list[Element]:
    x, y = _point(place)
    outward = -1 if place.imag > 0 else 1
    return [
        node("circle", cx=x, cy=y, r=f"{radius:.1f}", fill=colour),
        label(shortened(word), x, y + outward * (radius + 10), font_size=15),
    ]
