"""Try settings on the development half. Nothing here can see the test half."""

from collections.abc import Collection, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from rsp_core.errors import SettingError, UnavailableError
from rsp_core.evaluation.bootstrap import why_no_interval
from rsp_core.evaluation.disambiguation import run_trials
from rsp_core.evaluation.pairs import caveat, pairs_to_score
from rsp_core.evaluation.results import joined_notes, with_notes
from rsp_core.evaluation.task import Task, check_task
from rsp_core.models.base import Model
from rsp_core.models.naming import as_model
from rsp_core.runtime.cache import cached
from rsp_core.runtime.disk_cache import Arrays, stored
from rsp_core.runtime.progress import each

MOST_SETTINGS = 500
_ROUNDS = 3


def sweep(model: Model | str, task: Task, grid: Mapping[str, Sequence[Any]]) -> pd.DataFrame:
    """Macro accuracy on the development half, at every combination of some settings.

    Args:
        model: Its other settings stay as they are.
        task: From `make_task`.
        grid: The values to try, by parameter.

    >>> import rsp_core
    >>> task = rsp_core.make_task(rsp_core.load_corpus("english"))
    >>> sweep(rsp_core.RSP(), task, {"delta": [1, 2]})[["delta", "confounder"]].values.tolist()
    [[1.0, 'random'], [1.0, 'nearest'], [2.0, 'random'], [2.0, 'nearest']]
    """
    model = as_model(model)
    check_task(task)
    grid = {k: [v] if np.isscalar(v) else v for k, v in grid.items()}
    if np.prod([len(values) for values in grid.values()]) > MOST_SETTINGS:
        raise SettingError(f"A sweep takes at most {MOST_SETTINGS} settings.")
    variants = [
        model.but(**dict(zip(grid, values, strict=True))) for values in product(*grid.values())
    ]
    results = each(
        variants, lambda variant: variant.label, lambda variant: _accuracies(variant, task)
    )
    return with_notes(
        [
            {**{name: variant.get_params()[name] for name in grid}, **figures, "half": "dev"}
            for variant, result in zip(variants, results, strict=True)
            for figures in result
        ]
    )


@cached
def _accuracies(model: Model, task: Task) -> list[dict[str, Any]]:
    note = caveat(model, lambda: pairs_to_score(task), "test pairs")
    return [
        {
            "confounder": kind,
            **trials.accuracy("macro").columns("macro_acc"),
            "coverage": task.in_vocabulary * float(trials.covered.mean()),
            "note": joined_notes(
                note, why_no_interval(len(np.unique(trials.verbs[trials.covered])))
            ),
        }
        for kind, trials in run_trials(model, task, "dev").items()
    ]


def accuracy_along(model: Model, parameter: str, task: Task) -> pd.Series:
    """What `tune` aims at, at about ten of a parameter's stops and at its default."""
    found = _along(task, model, parameter)
    return pd.Series(found["accuracy"], found["stops"])


@stored
def _along(task: Task, model: Model, parameter: str) -> Arrays:
    declared = model.parameters()[parameter]
    options = declared.options
    stops = sorted({*options[:: max(len(options) // 8, 1)], options[-1], declared.default})

    def accuracy(stop: float) -> float:
        trials = run_trials(model.but(**{parameter: stop}), task, "dev").values()
        return float(np.mean([kind.wins[kind.covered].mean() for kind in trials]))

    return {"stops": np.array(stops), "accuracy": np.array(each(stops, str, accuracy))}


def tune(model: Model | str, task: Task, fixed: Collection[str] = ()) -> tuple[Model, pd.DataFrame]:
    """The best model found, and every setting tried, best first.

    Each parameter in turn takes the best of its declared values, until none moves. The aim is
    the mean of the macro accuracies on random and nearest confounders, on the development half.

    Args:
        model: Where the search starts.
        task: From `make_task`.
        fixed: The parameters to leave as they are.

    >>> import rsp_core
    >>> task = rsp_core.make_task(rsp_core.load_corpus("english"))
    >>> best, tried = tune(rsp_core.RSP(delta=0), task, fixed=["alpha1", "alpha2", "d"])
    >>> best.delta > 1, tried["model"].iloc[0] == best.label
    (True, True)
    """
    model = as_model(model)
    check_task(task)
    tried: dict[str, dict[str, Any]] = {}

    def merit(candidate: Model) -> float:
        if candidate.label in tried:
            return float(tried[candidate.label]["mean_acc"])
        try:
            figures = {row["confounder"]: row for row in _accuracies(candidate, task)}
        except UnavailableError:
            return -1
        accuracies = {kind: row["macro_acc"] for kind, row in figures.items()}
        mean = float(np.mean(list(accuracies.values())))
        coverage = figures["random"]["coverage"]
        tried[candidate.label] = {
            "mean_acc": mean,
            **accuracies,
            "coverage": coverage,
            "note": figures["random"]["note"],
        }
        return mean

    for name in set(fixed) - model.settings.keys():
        raise SettingError(f"The model {model.name} has no parameter “{name}” to keep fixed.")
    _accuracies(model, task)  # a model that cannot run at all says why
    best = model
    open_parameters = [p for p in model.parameters().values() if p.tune and p.name not in fixed]
    for _ in range(_ROUNDS):
        start = best
        for parameter in open_parameters:
            if parameter.applies(best):
                candidates = [best, *(best.but(**{parameter.name: v}) for v in parameter.tune)]
                best = candidates[int(np.argmax(each(candidates, lambda c: c.label, merit)))]
        if best is start:
            break
    merit(best)
    table = with_notes([{"model": label, **figures} for label, figures in tried.items()])
    return best, table.assign(half="dev").sort_values("mean_acc", ascending=False, kind="stable")
