"""The lesson's one graph: verbs linked to each other on the left, and to their nouns on the
right."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from xml.etree.ElementTree import Element

import numpy as np
import pandas as pd

from rsp_ui.charts.style import BLUE, GREEN, GREY, ORANGE
from rsp_ui.charts.svg import (
    SPAN,
    Picture,
    across,
    box,
    heading,
    label,
    node,
    percent,
    picture,
    ribbon,
    shortened,
    stretched,
)

_VERBS, _NOUNS = (0.17, 0.45), (0.66, 1.0)  # as shares of the width
_TOP, _HEIGHT, _BAR, _THICKEST = 24, 348, 22, 13  # in pixels


@dataclass(frozen=True)
class Layers:
    """What a step shows. Each table has the same verbs and nouns."""

    links: pd.DataFrame  # verbs × nouns
    noun_values: pd.Series
    noun_title: str
    edges: pd.DataFrame | None = None  # verbs × verbs
    verb_values: pd.Series | None = None
    verb_title: str = ""
    are_chances: bool = False
    trails: Sequence[tuple[list[int], int]] = ()
    carries_nouns: bool = False


def lesson_graph(
    counts: pd.DataFrame,
    layers: Layers,
    verb: str,
    marked: Collection[str] = (),
    starred: tuple[str, str] | None = None,
) -> Picture:
    """From the point of view of `verb`. The layout follows the counts alone, so it stays put."""
    verbs, nouns = counts.index, counts.columns
    verb_ys = _spread(np.arange(len(verbs)))
    shares = counts.to_numpy() / counts.to_numpy().sum(axis=0)
    noun_ys = _spread(np.argsort(np.argsort(verb_ys @ shares, kind="stable")))
    home, links = verbs.get_loc(verb), layers.links.to_numpy(float)
    paths = [
        ribbon(
            f"verb {row}",
            f"noun {column}",
            (_VERBS[1], verb_ys[row]),
            (_NOUNS[0], noun_ys[column]),
            max(_THICKEST * links[row, column] / links.max(), 0.5),
            BLUE if row == home else GREY,
        )
        for row, column in zip(*np.nonzero(links), strict=True)
    ]
    if layers.edges is not None:
        paths += _edges(layers.edges.to_numpy(), verb_ys, home, layers.are_chances)
    nodes = [_verb(at, word, verb_ys[at], layers, at == home) for at, word in enumerate(verbs)]
    best = layers.noun_values.max() or 1
    for at, (noun, value) in enumerate(layers.noun_values.items()):
        figure = _figure(value) + "*" * ((verb, noun) == starred)
        colour = BLUE if counts.loc[verb, noun] else ORANGE
        nodes.append(
            _noun(at, str(noun), noun_ys[at], value / best, figure, colour, noun in marked)
        )
    titles = heading(layers.verb_title, _VERBS[0], 9), heading(layers.noun_title, _NOUNS[0], 9)
    whole = picture(
        stretched(*paths, height=_HEIGHT),
        *titles,
        *nodes,
        height=_HEIGHT,
        left=0,
        right=0,
        plot=350,
    )
    if layers.trails:
        # A verb is one digit, which keeps long trails short.
        walks = [
            ["".join(map(str, rows)), noun if layers.carries_nouns else None]
            for rows, noun in layers.trails
        ]
        places = {"verbs": verb_ys.tolist(), "nouns": noun_ys.tolist(), "words": list(nouns)}
        bar = {"left": _VERBS[0], "right": _VERBS[1], "nounsAt": _NOUNS[0]}
        whole.set("data-walks", json.dumps({"trails": walks, **places, **bar}))
    return whole


def _spread(ranks: np.ndarray) -> np.ndarray:
    return (_TOP + (_HEIGHT - _TOP) * (ranks + 0.5) / len(ranks)).round(1)


def _edges(weights: np.ndarray, ys: np.ndarray, home: int, has_loops: bool) -> list[Element]:
    """Arcs. One between two verbs stands for the step from the verb at home, or else for the mean
    of both ways."""
    arcs, x = [], SPAN * _VERBS[0]
    for a, b in combinations_with_replacement(range(len(ys)), 2):
        at_home = home in (a, b)
        weight = weights[home, a + b - home] if at_home else (weights[a, b] + weights[b, a]) / 2
        if weight > 0 and (a != b or has_loops):
            reach = x - (55 if a == b else 45 + 165 * (b - a) / (len(ys) - 1))
            apart = 16 * (a == b)
            bend = f"{reach:.0f} {ys[a] - apart:.1f} {reach:.0f} {ys[b] + apart:.1f}"
            stay = 0.4 if a == b else 1  # a loop is drawn small, and must stay a loop
            arcs.append(
                node(
                    "path",
                    d=f"M{x:.0f} {ys[a]}C{bend} {x:.0f} {ys[b]}",
                    fill="none",
                    stroke=GREEN if at_home else GREY,
                    stroke_opacity=0.7 if at_home else 0.4,
                    stroke_width=float(stay * (1 + has_loops) * _THICKEST * weight),
                    vector_effect="non-scaling-stroke",
                    data_key=f"edge {a} {b}",
                    data_from=f"verb {a}",
                    data_to=f"verb {b}",
                )
            )
    return arcs


def _verb(at: int, word: str, y: float, layers: Layers, is_home: bool) -> Element:
    left, right = _VERBS
    value = 0.0 if layers.verb_values is None else float(layers.verb_values[word])
    figure = (
        ""
        if layers.verb_values is None
        else percent(value)
        if layers.are_chances
        else f"{value:.2f}"
    )
    return node(
        "g",
        node("title", text=f"{word} {figure}"),
        box(left, right, _BAR, BLUE if is_home else GREY, 0.14),
        box(left, left + (right - left) * value, _BAR, GREEN, 0.4),
        label(shortened(word), across(left), 0, "start", dx=6, font_weight=700 if is_home else 400),
        label(figure, across(right), 0, "end", dx=-4),
        data_key=f"verb {at}",
        transform=f"translate(0 {y})",
        tabindex=0,
    )


def _noun(
    at: int, word: str, y: float, share: float, figure: str, colour: str, is_marked: bool
) -> Element:
    left, right = _NOUNS
    return node(
        "g",
        node("title", text=f"{word} {figure}"),
        box(left, right - 0.003, _BAR, GREY, 0.06, stroke=ORANGE, stroke_width=2 * is_marked),
        box(left, left + (right - left) * share, _BAR, colour, 0.4),
        label(
            shortened(word), across(left), 0, "start", dx=6, font_weight=700 if is_marked else 400
        ),
        label(figure, "100%", 0, "end", dx=-6),
        data_key=f"noun {at}",
        transform=f"translate(0 {y})",
        tabindex=0,
    )


def _figure(value: float) -> str:
    """Only 0 is written as 0."""
    is_whole = value >= 100 or value == int(value)
    return format(value, ",.0f" if is_whole else ".0e" if value < 0.001 else ".2g").replace(
        "e-0", "e−"
    )
