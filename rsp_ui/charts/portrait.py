"""The chart of a corpus's portrait."""

from collections.abc import Mapping

import numpy as np

from rsp_core.numeric.arrays import Floats
from rsp_ui.charts.style import BLUE, VERB, Figure, axis, figure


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
