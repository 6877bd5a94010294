"""Accuracy along a slider, small enough to stand on its track."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rsp_ui.charts.style import BLUE, ORANGE
from rsp_ui.charts.svg import SPAN, Picture, across, node, stretched

_HEIGHT, _MARGIN = 26, 4
_LEAST_RANGE = 0.05  # of accuracy, so that a flat curve looks flat


def accuracy_curve(accuracy: pd.Series, stops: Sequence[float], usual: float) -> Picture:
    """The stops are evenly spaced, as on the slider."""
    best = accuracy.idxmax()
    xs = pd.Series(np.interp(accuracy.index, stops, np.linspace(0, 1, len(stops))), accuracy.index)
    drop = (accuracy.max() - accuracy) / max(accuracy.max() - accuracy.min(), _LEAST_RANGE)
    ys = _MARGIN + (_HEIGHT - 2 * _MARGIN) * drop
    line = "L".join(f"{SPAN * x:.0f} {y:.1f}" for x, y in zip(xs, ys, strict=True))
    stroke: dict[str, Any] = {
        "stroke": BLUE,
        "stroke_width": 1.5,
        "vector_effect": "non-scaling-stroke",
    }
    area = node("path", d=f"M{line}V{_HEIGHT}H{SPAN * xs.iloc[0]:.0f}Z", fill=BLUE, opacity=0.12)
    whole = node(
        "svg",
        stretched(area, node("path", d=f"M{line}", fill="none", **stroke), height=_HEIGHT),
        node("circle", cx=across(xs[best]), cy=ys[best], r=3, fill=ORANGE),
        node("circle", cx=across(xs[usual]), cy=ys[usual], r=4, fill="none", stroke="currentColor"),
        height=_HEIGHT,
        width="100%",
        overflow="visible",
    )
    whole.set(
        "data-detail", f"○ {accuracy[usual]:.1%} at {usual:g}   ● {accuracy[best]:.1%} at {best:g}"
    )
    return whole
