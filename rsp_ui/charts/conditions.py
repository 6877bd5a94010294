"""An experiment's items across its conditions."""

import numpy as np
import pandas as pd

from rsp_ui.charts.style import BLUE, GREY, Figure, all_safe, axis, figure, safe

_MOST_LINES = 500


def item_lines(by_set: pd.DataFrame, measure: str, is_paired: bool) -> Figure:
    """From `Design.by_set`: a line for each set, or a dot for each item, and the means."""
    names, shown = all_safe(by_set.columns), by_set.head(_MOST_LINES)
    # One trace draws all the lines, with a gap after each.
    heights = np.column_stack([shown.to_numpy(), np.full(len(shown), np.nan)]).ravel()
    labels = shown.index if is_paired else shown.index + 1
    items = {
        "type": "scatter",
        "mode": "lines+markers" if is_paired else "markers",
        "name": "each item",
        "x": [*names, names[-1]] * len(shown),
        "y": [None if np.isnan(height) else height for height in heights],
        "text": [safe(label) for label in labels for _ in range(len(names) + 1)],
        "hovertemplate": ("item" if is_paired else "row") + " %{text}: %{y:.3g}<extra></extra>",
        "line": {"color": GREY, "width": 1},
        "marker": {"color": GREY, "size": 6},
        "opacity": 0.7,
    }
    means = {
        "type": "scatter",
        "mode": "lines+markers",
        "name": "mean",
        "x": names,
        "y": [None if np.isnan(mean) else mean for mean in by_set.mean()],
        "hovertemplate": "mean: %{y:.3g}<extra></extra>",
        "line": {"color": BLUE, "width": 4},
        "marker": {"color": BLUE, "size": 11},
    }
    scale = {"range": [0.8, 7.2], "dtick": 1} if measure == "predicted rating" else {}
    return figure([items, means], axis("", type="category"), axis(safe(measure), **scale), 300)
