"""The dashboard's charts as Plotly figures, for a notebook or a paper. This loads no Streamlit."""

from collections.abc import Collection

import plotly.graph_objects as go

from rsp_core.corpora.words import normalise
from rsp_core.errors import SettingError, UnavailableError
from rsp_core.evaluation.accuracy import AccuracyResults
from rsp_core.evaluation.disambiguation import AVERAGES
from rsp_core.evaluation.ratings import RatingResults
from rsp_core.evaluation.results import GROUPINGS, Results
from rsp_core.evaluation.task import CONFOUNDERS
from rsp_core.models.base import Model
from rsp_core.models.protocols import HasNeighbours
from rsp_ui.charts import comparison
from rsp_ui.charts.neighbourhood import neighbour_plot
from rsp_ui.charts.style import Figure

__all__ = ["breakdown", "correlations", "neighbours", "rating_scatter", "roc"]


def roc(results: AccuracyResults, confounder: str = "random", average: str = "macro") -> go.Figure:
    """Each model's ROC curve, with its AUC in the legend.

    Args:
        results: From `rsp_core.compare`.
        confounder: "random" or "nearest".
        average: "macro", where every pair counts once, or "micro", by its noun's frequency.

    >>> import rsp_core
    >>> task = rsp_core.make_task(rsp_core.load_corpus())
    >>> len(roc(rsp_core.compare(["rsp", "frequency"], task)).data)
    2
    """
    _check_results(results, AccuracyResults, "compare")
    _check("confounder", confounder, CONFOUNDERS)
    _check("average", average, AVERAGES)
    return _finished(comparison.roc(results, confounder, average))


def correlations(results: RatingResults) -> go.Figure:
    """Each model's ρ and τ with the ratings, and their 95% intervals.

    Args:
        results: From `rsp_core.compare_ratings`.

    >>> import rsp_core
    >>> rated = rsp_core.load_ratings("practice")
    >>> correlations(rsp_core.compare_ratings("rsp", rsp_core.load_corpus(), rated)).data[0].y
    ('rsp',)
    """
    _check_results(results, RatingResults, "compare_ratings")
    return _finished(comparison.correlations(results))


def rating_scatter(results: RatingResults, model: str | None = None) -> go.Figure:
    """Each rated pair as a dot: its rating against the percentile of one model's score.

    Args:
        results: From `rsp_core.compare_ratings`.
        model: That model's label; by default, the first.

    >>> import rsp_core
    >>> rated = rsp_core.load_ratings("practice")
    >>> rating_scatter(rsp_core.compare_ratings("rsp", rsp_core.load_corpus(), rated)).data[0].mode
    'markers'
    """
    _check_results(results, RatingResults, "compare_ratings")
    return _finished(comparison.scatter(results, results.label(model)))


def breakdown(
    results: Results, by: str = "predicate_frequency", confounder: str = "random"
) -> go.Figure:
    """Each model's accuracy or ρ in bands of frequency.

    Args:
        results: From `rsp_core.compare` or `rsp_core.compare_ratings`.
        by: "predicate_frequency" or "argument_frequency".
        confounder: For accuracy, "random" or "nearest".

    >>> import rsp_core
    >>> task = rsp_core.make_task(rsp_core.load_corpus())
    >>> len(breakdown(rsp_core.compare("rsp", task)).data[0].x)
    4
    """
    _check_results(results, Results, "compare")
    _check("by", by, GROUPINGS[:2])
    _check("confounder", confounder, CONFOUNDERS)
    table = results.breakdown(by)
    table = table[table["confounder"] == confounder] if "confounder" in table else table
    return _finished(comparison.bands(results, table, by))


def neighbours(model: Model, predicate: str, top: int = 10) -> go.Figure:
    """A verb among its neighbours: closer is more similar, and a thicker spoke a likelier walk.

    Args:
        model: A fitted model that has `neighbours`, such as RSP.
        predicate: The verb.
        top: How many neighbours.

    >>> import rsp_core
    >>> "cook" in neighbours(rsp_core.RSP().fit(rsp_core.load_corpus()), "eat").data[0].text
    True
    """
    if not isinstance(model, HasNeighbours):
        raise SettingError(f"The model {model.name} has no neighbours.")
    nearest = model.neighbours(predicate, top)
    if nearest.empty:
        raise UnavailableError(f"No other predicate shares an argument with “{predicate}”.")
    alike = model.similarity(nearest["predicate"])
    return _finished(neighbour_plot(normalise(predicate), nearest, alike))


def _check(name: str, value: str, legal: Collection[str]) -> None:
    if value not in legal:
        raise SettingError(f"{name} must be one of {', '.join(legal)}, not “{value}”.")


def _check_results(given: object, kind: type, maker: str) -> None:
    if not isinstance(given, kind):
        raise SettingError(f"This figure takes what rsp_core.{maker} returns.")


def _finished(chart: Figure) -> go.Figure:
    return go.Figure(chart).update_layout(template="plotly_white", width=640)
