"""The map of the predicates."""

from typing import Any

import numpy as np
import pandas as pd

from rsp_ui.charts.style import BLUE, FAINT, ORANGE, Figure, all_safe, axis, figure, safe

_LABEL_ROOM = np.array([0.085, 0.055])  # as shares of the map's width and height
_PIXELS = np.array([800, 400])  # its usual width and height


def predicate_map(places: pd.DataFrame, verb: str, neighbours: list[str]) -> Figure:
    chosen, near = places[places["predicate"] == verb], places[places["predicate"].isin(neighbours)]
    others = places[places["is_landmark"]].sort_values("frequency", ascending=False)
    extent, fan = np.ptp(places[["x", "y"]].to_numpy(), axis=0), _fanned(near, chosen)
    fan_ends = fan[["x", "y"]].to_numpy() + fan[["right", "up"]].to_numpy() / _PIXELS * extent
    taken = np.vstack([chosen[["x", "y"]], fan[["x", "y"]], fan_ends])
    named = _spaced(others, taken, _LABEL_ROOM * extent)
    traces = [
        _points(others, "frequent", FAINT, 7, "circle"),
        _names(named),
        _points(near, "neighbours", ORANGE, 11, "diamond"),
        _points(chosen, safe(verb), BLUE, 18, "star"),
    ]
    blank = {"showticklabels": False, "showgrid": False, "zeroline": False}
    x, y = (axis(f"t-SNE {number} (no unit)", **blank) for number in (1, 2))
    return figure(traces, x, y, 520, dragmode="zoom", annotations=_pointers(fan))


def _points(rows: pd.DataFrame, name: str, colour: str, size: int, symbol: str) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": rows["x"].round(2).tolist(),
        "y": rows["y"].round(2).tolist(),
        "hovertext": all_safe(rows["predicate"]),
        "hoverinfo": "text",
        "customdata": rows["predicate"].tolist(),
        "marker": {"color": colour, "size": size, "symbol": symbol},
    }


def _names(rows: pd.DataFrame) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "text",
        "x": rows["x"].round(2).tolist(),
        "y": rows["y"].round(2).tolist(),
        "text": all_safe(rows["predicate"]),
        "textposition": "top center",
        "textfont": {"size": 12},
        "hoverinfo": "skip",
        "showlegend": False,
    }


def _spaced(rows: pd.DataFrame, taken: np.ndarray, room: np.ndarray) -> pd.DataFrame:
    """Each word in turn, unless it would collide with an earlier one or a place that is taken."""
    places = rows[["x", "y"]].to_numpy()
    is_free = (np.abs(places[:, None] - taken) > room).any(axis=2).all(axis=1)
    for row in range(len(rows)):
        if is_free[row]:
            is_free[row + 1 :] &= (np.abs(places[row + 1 :] - places[row]) > room).any(axis=1)
    return rows[is_free]


def _fanned(near: pd.DataFrame, chosen: pd.DataFrame) -> pd.DataFrame:
    """Neighbours lie on top of one another, so their names stand `right` and `up`, in pixels."""
    offsets = near[["x", "y"]].to_numpy() - chosen[["x", "y"]].to_numpy()
    around = near.iloc[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]
    angles = np.linspace(-np.pi, np.pi, len(near), endpoint=False)
    return around.assign(right=80 * np.cos(angles), up=62 * np.sin(angles))


def _pointers(fan: pd.DataFrame) -> list[dict[str, Any]]:
    line = {"showarrow": True, "arrowhead": 0, "arrowwidth": 1, "arrowcolor": ORANGE}
    return [
        {"x": x, "y": y, "text": f"<b>{safe(word)}</b>", "ax": right, "ay": -up, **line}
        for word, x, y, right, up in fan[["predicate", "x", "y", "right", "up"]].to_numpy()
    ]
