"""A verb among its neighbours, as a graph."""

from itertools import combinations
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
import pandas as pd

from rsp_core.numeric.arrays import Floats
from rsp_ui.charts.style import BLUE, FAINT, VERB
from rsp_ui.charts.svg import Picture, label, link, node, picture, shortened, width_of

_RADIUS, _SIDES, _TOP, _LINE = 145, 48, 36, 18  # in pixels


def neighbour_graph(verb: str, neighbours: pd.DataFrame, similarity: Floats) -> Picture:
    """The verb in the middle, nearer neighbours closer in, and like ones next to each other."""
    words, closeness, chances = (neighbours[name].to_numpy() for name in neighbours)
    radii = 1.45 - 0.85 * closeness / closeness.max()
    directions = -1j * np.exp(-2j * np.pi * _seats(similarity) / len(words))  # from the top
    places = _RADIUS * radii / radii.max() * directions  # x + iy, from the middle
    weights = np.sqrt(chances / (chances.max() or 1))

    pairs = sorted(combinations(range(len(words)), 2), key=lambda pair: -similarity[pair])
    parts = [
        _line(places[a], places[b], stroke=FAINT)
        for a, b in pairs[: len(words)]
        if similarity[a, b] > 0
    ]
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
