"""Charts of how well models do."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from rsp_ui.charts.style import (
    BLUE,
    FAINT,
    ORANGE,
    SHADES,
    Figure,
    all_safe,
    axis,
    figure,
    safe,
    series,
    word_axis,
)

_PERCENT = {"tickformat": ".0%"}


def roc_curves(
    curves: Mapping[str, pd.DataFrame], areas: Mapping[str, float], title: str
) -> Figure:
    traces = [
        {
            "type": "scatter",
            "mode": "lines",
            "name": safe(label) + (f" {areas[label]:.1%}" if len(curve) else ": no scores"),
            "line": series(number)["line"],
            "x": curve["false_positives"].round(4).tolist(),
            "y": curve["true_positives"].round(4).tolist(),
            "zorder": int(number == 0),
        }
        for number, (label, curve) in enumerate(curves.items())
    ]
    chance = {
        "type": "line",
        "x0": 0,
        "y0": 0,
        "x1": 1,
        "y1": 1,
        "line": {"color": FAINT, "width": 1},
    }
    inside = {
        "x": 1,
        "xanchor": "right",
        "y": 0.02,
        "yanchor": "bottom",
        "bgcolor": "rgba(0,0,0,0)",
    }
    below = {"orientation": "h", "y": -0.2, "yanchor": "top"}
    is_crowded = len(traces) > 6
    return figure(
        traces,
        axis("confounders accepted", range=[0, 1], **_PERCENT),
        axis("real pairs accepted", range=[0, 1.01], **_PERCENT),
        380 + 14 * len(traces) * is_crowded,
        title={"text": title, "font": {"size": 16}, "x": 0, "xref": "paper"},
        margin={"l": 4, "r": 8, "t": 40, "b": 4},
        shapes=[chance],
        showlegend=True,
        legend={"font": {"size": 13}, **(below if is_crowded else inside)},
    )


def error_bars(rows: pd.DataFrame, measure: str) -> dict[str, Any]:
    above, below = rows[f"{measure}_high"] - rows[measure], rows[measure] - rows[f"{measure}_low"]
    return {
        "type": "data",
        "array": above.fillna(0).tolist(),
        "arrayminus": below.fillna(0).tolist(),
        "width": 0,
        "thickness": 2,
    }


def intervals(
    groups: Mapping[str, tuple[pd.DataFrame, str]], title: str, *, percent: bool
) -> Figure:
    """A dot and its interval for each model; a group is some rows and the measure to show."""
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": safe(name),
            "orientation": "h",
            "offsetgroup": number,
            "x": rows[measure].tolist(),
            "y": all_safe(rows["model"]),
            "marker": series(2 * number)["marker"],
            "error_x": {
                **error_bars(rows, measure),
                "color": series(2 * number)["marker"]["color"],
            },
        }
        for number, (name, (rows, measure)) in enumerate(groups.items())
    ]
    models = len({model for rows, _ in groups.values() for model in rows["model"]})
    ends = pd.concat(rows[m + end] for rows, m in groups.values() for end in ("", "_low", "_high"))
    ends = ends.dropna() if ends.notna().any() else pd.Series([-1, 1])
    x = axis(
        title,
        showgrid=True,
        range=[ends.min() - 0.02, ends.max() + 0.02],
        **(_PERCENT if percent else {}),
    )
    return figure(
        traces,
        x,
        word_axis("model"),
        110 + 32 * models,
        scattermode="group",
        scattergap=0.5,
        showlegend=True,
    )


def accuracies(table: pd.DataFrame) -> Figure:
    return intervals(by(table, "confounder", "macro_acc"), "macro accuracy", percent=True)


def by(table: pd.DataFrame, column: str, measure: str) -> dict[str, tuple[pd.DataFrame, str]]:
    return {str(name): (rows, measure) for name, rows in table.groupby(column, sort=False)}


def sweep_lines(table: pd.DataFrame, parameter: str, title: str) -> Figure:
    traces = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": f"{kind} confounders",
            **series(2 * number),
            "x": [
                f"{value:g}" if isinstance(value, float) else str(value)
                for value in rows[parameter]
            ],
            "y": rows["macro_acc"].tolist(),
            "error_y": {**error_bars(rows, "macro_acc"), "color": FAINT},
        }
        for number, (kind, rows) in enumerate(table.groupby("confounder", sort=False))
    ]
    return figure(traces, axis(title, type="category"), axis("macro accuracy", **_PERCENT), 360)


def alpha_map(table: pd.DataFrame, current: tuple[float, float]) -> Figure:
    """Streamlit hears no clicks on a heat map, so clear markers lie over its cells."""
    x, y, z = (table[name].tolist() for name in ("alpha1", "alpha2", "macro_acc"))
    cells = {
        "type": "heatmap",
        "x": x,
        "y": y,
        "z": z,
        "colorscale": SHADES,
        "xgap": 2,
        "ygap": 2,
        "hoverinfo": "skip",
        "zmin": table["macro_acc"].quantile(0.25),
        "zmax": max(z),
        "showscale": False,
    }
    targets = {
        "type": "scatter",
        "mode": "markers+text",
        "x": x,
        "y": y,
        "customdata": [f"{a} {b}" for a, b in zip(x, y, strict=True)],
        "text": [f"{100 * value:.1f}" for value in z],
        "marker": {"size": 40, "symbol": "square", "opacity": 0},
        "hovertemplate": "α1 = %{x}, α2 = %{y}<extra></extra>",
    }
    marker = {"size": 46, "symbol": "circle-open", "color": ORANGE, "line": {"width": 3}}
    here = {
        "type": "scatter",
        "mode": "markers",
        "x": [current[0]],
        "y": [current[1]],
        "marker": marker,
        "hoverinfo": "skip",
    }
    bare = {"showgrid": False, "zeroline": False, "dtick": 0.2, "range": [-0.1, 1.1]}
    return figure(
        [cells, targets, here],
        axis("α1: popularity", **bare),
        axis("α2: association", **bare),
        420,
        showlegend=False,
    )


def rating_scatter(items: pd.DataFrame, rating_title: str) -> Figure:
    hover = [
        f"{safe(verb)} · {safe(noun)} ({safe(relation)})<br>rating {rating:g}, score {score:.3g}"
        for relation, verb, noun, rating, score in items[
            ["relation", "predicate", "argument", "rating", "score"]
        ].to_numpy()
    ]
    points = {
        "type": "scatter",
        "mode": "markers",
        "x": items["rating"].tolist(),
        "y": items["score_percentile"].round(4).tolist(),
        "hovertext": hover,
        "hoverinfo": "text",
        "customdata": items.index.astype(str).tolist(),
        "marker": {"color": BLUE, "size": 8 if len(items) < 500 else 5, "opacity": 0.65},
    }
    return figure(
        [points], axis(rating_title), axis("score, as a percentile of these pairs", **_PERCENT), 380
    )


def grid_strips(table: pd.DataFrame) -> Figure:
    """Each setting as a dot, by family of model."""
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": safe(relation),
            "orientation": "h",
            "offsetgroup": number,
            "x": rows["macro_acc"].tolist(),
            "y": rows["family"].tolist(),
            "hovertext": all_safe(rows["model"]),
            "marker": {**series(2 * number)["marker"], "opacity": 0.7},
        }
        for number, (relation, rows) in enumerate(table.groupby("relation", sort=False))
    ]
    x = axis("macro accuracy, random confounders", **_PERCENT)
    return figure(traces, x, word_axis("model"), 380, scattermode="group", scattergap=0.4)
