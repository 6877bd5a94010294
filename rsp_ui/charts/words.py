"""Charts of words. A point's `customdata` is the word that a click on it opens."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from rsp_core.arrays import Floats
from rsp_ui.charts.style import (
    BLUE,
    FAINT,
    GREY,
    PINK,
    SEEN,
    UNSEEN,
    VERB,
    Figure,
    all_safe,
    axis,
    figure,
    safe,
    word_axis,
)

_HIDDEN = {"visible": False}


def _height(rows: int) -> int:
    return 84 + 24 * max(rows, 3)


def _labels(words: pd.Series, moves: Mapping[str, str]) -> list[str]:
    return [f"{moves[word]} {safe(word)}" if word in moves else safe(word) for word in words]


def _bars(
    words: pd.Series,
    labels: list[str],
    values: pd.Series,
    colour: str,
    hover: list[str],
    **more: Any,
) -> dict[str, Any]:
    return {
        "type": "bar",
        "orientation": "h",
        "y": labels,
        "x": values.tolist(),
        "customdata": words.tolist(),
        "marker": {"color": colour},
        "hovertext": hover,
        "hoverinfo": "text",
        **more,
    }


def neighbour_bars(neighbours: pd.DataFrame, kind: str, moves: Mapping[str, str]) -> Figure:
    hover = [
        f"{safe(w)}: similarity {s:.3f}, probability {p:.2%}"
        for w, s, p in neighbours.itertuples(index=False)
    ]
    bars = _bars(
        neighbours["predicate"],
        _labels(neighbours["predicate"], moves),
        neighbours["similarity"],
        VERB,
        hover,
        text=[f"{p:.1%}" for p in neighbours["probability"]],
        textposition="outside",
        cliponaxis=False,
    )
    room = [0, 1.35 * neighbours["similarity"].max()]
    return figure(
        [bars], axis("similarity", range=room, nticks=4), word_axis(kind), _height(len(neighbours))
    )


def noun_bars(nouns: pd.DataFrame, moves: Mapping[str, str]) -> Figure:
    """Scores as bars. Where there is one, the score before smoothing stands beside each."""
    is_seen = bool(nouns["count"].any())
    hover = [
        f"{safe(w)}: seen {n}×, score {s:.3g}"
        for w, n, s in nouns[["argument", "count", "score"]].to_numpy()
    ]
    labels, colour = _labels(nouns["argument"], moves), SEEN if is_seen else UNSEEN
    traces = [_bars(nouns["argument"], labels, nouns["score"], colour, hover, name="after")]
    scale: dict[str, Any] = {"nticks": 4}
    if "before" in nouns:
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": "before",
                "x": nouns["before"].tolist(),
                "y": labels,
                "customdata": nouns["argument"].tolist(),
                "cliponaxis": False,
                "marker": {
                    "color": GREY,
                    "symbol": "diamond",
                    "size": 10,
                    "line": {"width": 1, "color": "white"},
                },
                "hovertemplate": "before smoothing: %{x:.3g}<extra></extra>",
            }
        )
        both = nouns[["score", "before"]].to_numpy()
        if is_seen and both.max() > 15 * both.min() > 0:  # or the bars would vanish
            scale = {
                "type": "log",
                "range": np.log10([both.min() / 3, both.max() * 1.4]).tolist(),
                "dtick": 1,
            }
    title = "score (log scale)" if "type" in scale else "score"
    return figure(traces, axis(title, **scale), word_axis("noun"), _height(len(nouns)))


def neighbour_graph(verb: str, neighbours: pd.DataFrame, similarity: Floats) -> Figure:
    """The verb in the middle, nearer neighbours closer in, and like ones next to each other."""
    order, left = [0], list(range(1, len(neighbours)))
    while left:
        order.append(max(left, key=lambda other: similarity[order[-1], other]))
        left.remove(order[-1])
    angles = 2 * np.pi * np.argsort(order) / len(order) + np.pi / 2
    closeness = neighbours["similarity"].to_numpy() / neighbours["similarity"].max()
    radii = 1.45 - 0.85 * closeness
    x, y = (radii * np.cos(angles)).tolist(), (radii * np.sin(angles)).tolist()
    weights = np.sqrt(neighbours["probability"] / (neighbours["probability"].max() or 1)).tolist()

    strongest = sorted(combinations(range(len(x)), 2), key=lambda pair: -similarity[pair])[: len(x)]
    links = [(x[i], y[i], x[j], y[j], 1.0, FAINT) for i, j in strongest if similarity[i, j] > 0]
    links += [
        (0, 0, x[i], y[i], 1 + 6 * weights[i], "rgba(0, 158, 115, 0.45)") for i in range(len(x))
    ]
    shapes = [
        {
            "type": "line",
            "x0": x0,
            "y0": y0,
            "x1": x1,
            "y1": y1,
            "layer": "below",
            "line": {"width": width, "color": colour},
        }
        for x0, y0, x1, y1, width, colour in links
    ]
    words = [*neighbours["predicate"], verb]
    nodes = {
        "type": "scatter",
        "mode": "markers+text",
        "x": [*x, 0],
        "y": [*y, 0],
        "customdata": words,
        "text": [*all_safe(words[:-1]), f"<b>{safe(verb)}</b>"],
        "hoverinfo": "text",
        "cliponaxis": False,
        "textposition": [
            *("top center" if height >= 0 else "bottom center" for height in y),
            "bottom center",
        ],
        "textfont": {"size": 15},
        "marker": {
            "size": [*(14 + 14 * w for w in weights), 32],
            "color": [*[VERB] * len(x), BLUE],
            "opacity": 1,
        },
    }
    extent = {**_HIDDEN, "range": [-1.35 * max(radii), 1.35 * max(radii)]}
    return figure([nodes], extent, extent, 380, shapes=shapes)


def contrast_bars(contrast: pd.DataFrame, first: str, second: str) -> Figure:
    """Back to back: the first verb's counts to the left, the second's to the right."""
    traces = [
        _bars(
            contrast["argument"],
            all_safe(contrast["argument"]),
            sign * contrast[f"{side}_share"],
            colour,
            [
                f"{safe(verb)} {safe(w)}: {n}×"
                for w, n in zip(contrast["argument"], contrast[f"{side}_count"], strict=True)
            ],
            name=safe(verb),
        )
        for side, verb, sign, colour in (("first", first, -1, BLUE), ("second", second, 1, PINK))
    ]
    reach = float(contrast[["first_share", "second_share"]].to_numpy().max())
    ticks = [-reach, -reach / 2, 0, reach / 2, reach]
    x = axis(
        "share of each verb's nouns",
        tickvals=ticks,
        ticktext=[f"{abs(t):.1%}" for t in ticks],
        range=[-1.05 * reach, 1.05 * reach],
    )
    return figure(traces, x, word_axis("noun"), _height(len(contrast)), barmode="overlay")


def frequency_plot(totals: Mapping[str, Floats]) -> Figure:
    traces = []
    for (name, values), colour, dash in zip(
        totals.items(), (VERB, BLUE), ("solid", "dash"), strict=True
    ):
        ranks = np.unique(np.geomspace(1, len(values), 200).round().astype(int))
        traces.append(
            {
                "type": "scatter",
                "mode": "lines" if len(ranks) > 30 else "lines+markers",
                "name": name,
                "x": ranks.tolist(),
                "y": np.sort(values)[::-1][ranks - 1].tolist(),
                "line": {"color": colour, "dash": dash, "width": 3},
            }
        )
    return figure(
        traces,
        axis("rank (log scale)", type="log", dtick=1),
        axis("observations (log scale)", type="log", dtick=1),
    )
