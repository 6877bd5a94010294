"""The pictures of the Learn page."""

from typing import Any

import numpy as np
import pandas as pd

from rsp_ui.charts.style import (
    BLUE,
    ORANGE,
    SHADES,
    VERB,
    Figure,
    all_safe,
    axis,
    figure,
    word_axis,
)


def matrix(
    table: pd.DataFrame, across: str, marked: list[tuple[str, str]], digits: str = ".2f"
) -> Figure:
    values = table.to_numpy(float)
    verbs, others = all_safe(table.index), all_safe(table.columns)
    cells = {
        "type": "heatmap",
        "x": others,
        "y": verbs,
        "z": np.sqrt(values).tolist(),
        "hoverinfo": "skip",
        "colorscale": SHADES,
        "zmin": 0,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    # The numbers are a trace of their own, which takes the page's text colour.
    numbers = {
        "type": "scatter",
        "mode": "text",
        "hovertemplate": "%{y} · %{x}: %{text}<extra></extra>",
        "x": others * len(verbs),
        "y": [verb for verb in verbs for _ in others],
        "text": ["0" if value == 0 else format(value, digits) for value in values.ravel()],
    }
    frames = [
        {
            "type": "rect",
            "x0": x - 0.5,
            "x1": x + 0.5,
            "y0": y - 0.5,
            "y1": y + 0.5,
            "line": {"color": ORANGE, "width": 3},
        }
        for y, x in (
            (table.index.get_loc(row), table.columns.get_loc(column)) for row, column in marked
        )
    ]
    x = axis(
        across,
        type="category",
        side="top",
        showgrid=False,
        dtick=1,
        range=[-0.5, table.shape[1] - 0.5],
    )
    y = word_axis("verb", showgrid=False, autorange=False, range=[len(table) - 0.5, -0.5])
    return figure([cells, numbers], x, y, 90 + 32 * len(table), shapes=frames, showlegend=False)


def _network(
    places: dict[str, tuple[float, float]],
    links: list[tuple[str, str, float]],
    nodes: list[dict[str, Any]],
    room: float,
) -> Figure:
    strongest = max((weight for _, _, weight in links), default=1)
    shapes = [
        {
            "type": "line",
            "layer": "below",
            "x0": places[a][0],
            "y0": places[a][1],
            "x1": places[b][0],
            "y1": places[b][1],
            "line": {"color": "rgba(138, 148, 160, 0.55)", "width": 0.5 + 7 * weight / strongest},
        }
        for a, b, weight in links
    ]
    return figure(
        nodes,
        {"visible": False, "range": [-room, room]},
        {"visible": False, "range": [-1.3, 1.3]},
        350,
        shapes=shapes,
        showlegend=False,
    )


def _nodes(
    words: pd.Index, x: np.ndarray, y: np.ndarray, colour: str, position: str | list[str]
) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "markers+text",
        "x": x.tolist(),
        "y": y.tolist(),
        "text": all_safe(words),
        "textposition": position,
        "marker": {"size": 15, "color": colour},
        "hoverinfo": "text",
        "cliponaxis": False,
    }


def bipartite(preferences: pd.DataFrame) -> Figure:
    """The paper's Figure 1 (R). Nouns are ordered to lie across from their verbs."""
    heights = np.linspace(1.2, -1.2, len(preferences))
    nouns = preferences.columns[
        np.argsort(-heights @ preferences.to_numpy() / (preferences.sum().to_numpy() + 1e-12))
    ]
    noun_heights = np.linspace(1.2, -1.2, len(nouns))
    places = {f"verb {v}": (-1.0, y) for v, y in zip(preferences.index, heights, strict=True)}
    places |= {f"noun {n}": (1.0, y) for n, y in zip(nouns, noun_heights, strict=True)}
    links = [
        (f"verb {v}", f"noun {n}", weight)
        for (v, n), weight in preferences.stack().items()
        if weight > 0
    ]
    nodes = [
        _nodes(preferences.index, np.full(len(heights), -1), heights, VERB, "middle left"),
        _nodes(nouns, np.ones(len(nouns)), noun_heights, BLUE, "middle right"),
    ]
    return _network(places, links, nodes, 2)


def projection(similarities: pd.DataFrame, colour: str = VERB) -> Figure:
    """The paper's Figure 1 (Q or A): words linked by what they share."""
    words = similarities.index
    angles = np.pi / 2 - 2 * np.pi * (np.arange(len(words)) + 0.5) / len(words)
    x, y = np.cos(angles), np.sin(angles)
    places = dict(zip(words, zip(x, y, strict=True), strict=True))
    links = [
        (a, b, weight) for (a, b), weight in similarities.stack().items() if a < b and weight > 0
    ]
    positions = [
        f"{'top' if up > 0 else 'bottom'} {'right' if right > 0 else 'left'}"
        for right, up in zip(x, y, strict=True)
    ]
    return _network(places, links, [_nodes(words, x, y, colour, positions)], 1.9)


def animated_bars(frames: pd.DataFrame, prefix: str, title: str, milliseconds: int) -> Figure:
    """One frame for each row, played in the browser."""

    def bars(row: pd.Series) -> dict[str, Any]:
        return {
            "type": "bar",
            "x": all_safe(frames.columns),
            "y": row.tolist(),
            "marker": {"color": VERB},
            "hovertemplate": "%{x}: %{y:.1%}<extra></extra>",
        }

    def playing(duration: int, **more: Any) -> dict[str, Any]:
        motion = {"duration": duration, "easing": "linear"}
        return {
            "frame": {"duration": duration, "redraw": False},
            "transition": motion,
            "mode": "immediate",
            **more,
        }

    names = [f"{value:g}" for value in frames.index]
    steps = [{"label": name, "method": "animate", "args": [[name], playing(120)]} for name in names]
    play = {"label": "▶ Play", "method": "animate", "args": [names, playing(milliseconds)]}
    controls = {"y": 1.02, "yanchor": "bottom"}
    chart = figure(
        [bars(frames.iloc[0])],
        axis("verb", type="category"),
        axis(title, range=[0, 1], tickformat=".0%"),
        380,
        sliders=[
            {"steps": steps, "currentvalue": {"prefix": prefix}, "x": 0.24, "len": 0.76, **controls}
        ],
        updatemenus=[
            {
                "type": "buttons",
                "buttons": [play],
                "showactive": False,
                "x": 0,
                "xanchor": "left",
                "pad": {"b": 20},
                **controls,
            }
        ],
    )
    chart["frames"] = [
        {"name": name, "data": [bars(row)]}
        for name, (_, row) in zip(names, frames.iterrows(), strict=True)
    ]
    return chart
