"""The charts of several models' results, as the pages and `rsp_ui.figures` both draw them."""

import pandas as pd

from rsp_core.corpora.catalog import PRACTICE_TITLE
from rsp_core.evaluation.accuracy import AccuracyResults
from rsp_core.evaluation.ratings import RatingResults
from rsp_core.evaluation.results import Results
from rsp_core.ingest.load import Ratings
from rsp_ui.charts.results import error_bars, intervals, rating_scatter, roc_curves
from rsp_ui.charts.style import Figure, all_safe, axis, figure, safe, series

_WEIGHING = {"macro": "every pair counts once", "micro": "common nouns count more"}
_BANDS = {
    "predicate_frequency": "the verb's frequency",
    "argument_frequency": "the noun's frequency",
}


def roc(results: AccuracyResults, confounder: str, average: str) -> Figure:
    found, most = {}, max(own[confounder].figures["n"] for own in results.outcomes.values())
    for label, own in results.outcomes.items():
        share = own[confounder].figures["n"] / max(most, 1)
        fewer = f" (on {share:.0%} of the pairs)" * (0 < share < 0.98)
        found[_marked(results, label) + fewer] = own[confounder]
    curves = {label: outcome.curves[average] for label, outcome in found.items()}
    areas = {label: outcome.figures[f"{average}_auc"] for label, outcome in found.items()}
    return _with_footnote(
        roc_curves(curves, areas, f"ROC, {average}: {_WEIGHING[average]}"), results
    )


def correlations(results: RatingResults) -> Figure:
    table = results.summary()
    table["model"] = [_marked(results, label) for label in table["model"]]
    measures = {"Spearman's ρ": (table, "spearman"), "Kendall's τ": (table, "kendall")}
    title = f"rank correlation with the {rater(results.ratings)}"
    return _with_footnote(intervals(measures, title, percent=False), results)


def scatter(results: RatingResults, label: str) -> Figure:
    chart = rating_scatter(results.items_of(label).dropna(subset="gap"), rater(results.ratings))
    title = chart["layout"]["yaxis"]["title"]
    title["text"] = f"{safe(_marked(results, label))}<br>{title['text']}"
    return _with_footnote(chart, results) if label in results.not_hidden_from else chart


def bands(results: Results, table: pd.DataFrame, by: str) -> Figure:
    """From the rows of a `breakdown` by frequency, for one kind of confounder."""
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": safe(_marked(results, str(label))),
            "offsetgroup": number,
            "x": all_safe(rows[by]),
            "y": rows[results.measure].tolist(),
            "marker": series(number)["marker"],
            "error_y": {
                **error_bars(rows, results.measure),
                "color": series(number)["line"]["color"],
            },
        }
        for number, (label, rows) in enumerate(table.groupby("model", sort=False))
    ]
    is_share = isinstance(results, AccuracyResults)
    y = axis("macro accuracy", tickformat=".0%") if is_share else axis("Spearman's ρ")
    x = axis(f"{_BANDS[by]} in the corpus", type="category")
    height = 340 + 22 * max(len(traces) - 4, 0)  # for the legend
    chart = figure(traces, x, y, height, scattermode="group", scattergap=0.6, showlegend=True)
    return _with_footnote(chart, results)


def rater(ratings: Ratings) -> str:
    return "model's label (not human)" if ratings.title == PRACTICE_TITLE else "rating"


def _marked(results: Results, label: str) -> str:
    return f"{label} *" if label in results.not_hidden_from else label


def _with_footnote(chart: Figure, results: Results) -> Figure:
    """Inside the figure, so that it stays with a saved one."""
    if results.not_hidden_from:
        layout = chart["layout"]
        title = layout["xaxis"]["title"]
        title["text"] += "<br><i>* We could not hide these pairs from it.</i>"
        layout["height"] += 20
    return chart
