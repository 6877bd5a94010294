"""The experiments of both papers, on any corpus."""

import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import product

import pandas as pd

from rsp_core.corpora.catalog import data_file
from rsp_core.corpora.corpus import Corpus
from rsp_core.evaluation import new_models
from rsp_core.evaluation.accuracy import evaluate
from rsp_core.evaluation.disambiguation import outcomes
from rsp_core.evaluation.ratings import RatingResults, rated_scores
from rsp_core.evaluation.setup import STEPS, Setup, with_settings
from rsp_core.evaluation.task import HELD_OUT, make_task
from rsp_core.evaluation.tuning import sweep
from rsp_core.ingest.load import Ratings, load_ratings
from rsp_core.models.base import Model
from rsp_core.models.lsc import LSC
from rsp_core.models.naming import make_model
from rsp_core.models.neural.base import NeuralModel
from rsp_core.models.parameters import evenly
from rsp_core.models.registry import MODELS
from rsp_core.models.rsp import RSP
from rsp_core.models.second_order import SecondOrder
from rsp_core.numeric.arrays import Floats, Indices
from rsp_core.runtime.progress import each
from rsp_core.walk.ranking import RANKINGS

_BASELINES = ("erk:freq", "erk:discr", "dagan", "lda")
_GRID_DRAWS = 10  # of random confounders, for the slides' several hundred settings


@dataclass(frozen=True)
class Experiment:
    title: str
    question: str
    run: Callable[[Setup], pd.DataFrame]
    is_quick: bool = False  # a few seconds, and on the development half
    can_tune: bool = False
    takes_ratings: bool = False

    def caption(self, setup: Setup, result: pd.DataFrame) -> str:
        """With the test pairs, unless the rows name their own."""
        is_one_task = "half" in result and "test_pairs" not in result
        pairs = setup.task.describe(result["half"].iloc[0]) if is_one_task else ""
        return f"{self.title}, on the corpus {setup.corpus.title}. {pairs}".strip()


def published(name: str) -> pd.DataFrame | None:
    """Tian et al.'s own figures, from their data."""
    table = tomllib.loads(data_file("tian-2013.toml").read_text("utf-8")).get(name)
    return pd.DataFrame(table["rows"], columns=table["columns"]) if table else None


def _from_counts() -> list[str]:
    """The models that need no download."""
    return [name for name, model in MODELS.items() if not issubclass(model, NeuralModel)]


def _rankings(setup: Setup) -> pd.DataFrame:
    rows = [*product(["cp", "mi", "td", "ar"], ["cp"]), *product(["mi", "td", "ar"], ["pp"])]
    models = {f"{r} ranking, {m} mode": RSP(ranking=r, mode=m, delta=1) for r, m in rows}
    table = with_settings(evaluate(models, setup.task, "dev"), models)
    return table[table["confounder"] == "random"].reset_index(drop=True)


def _against_rsp(specs: Iterable[str], setup: Setup) -> pd.DataFrame:
    models = setup.models(specs)
    return with_settings(evaluate(models, setup.task, "test", lead_over="rsp:delta"), models)


def _overall(setup: Setup) -> pd.DataFrame:
    return _against_rsp(["frequency", *_BASELINES, *STEPS, *["rsp"] * setup.tuned], setup)


def _field(setup: Setup) -> pd.DataFrame:
    return _against_rsp(
        ["rsp:delta", *(n for n in _from_counts() if n != "rsp" or setup.tuned)], setup
    )


def _delta(setup: Setup) -> pd.DataFrame:
    return sweep(RSP(), setup.task, {"delta": evenly(0.5, 4, 0.25)})


def _curves(setup: Setup) -> pd.DataFrame:
    models, task = setup.models(["rsp:delta", "rsp:naive", *_BASELINES, "frequency"]), setup.task
    results = each(list(models), str, lambda label: outcomes(models[label], task, "test")["random"])
    table = pd.concat(
        curve.assign(
            model=label,
            average=average,
            half="test",
            coverage=outcome.figures["coverage"],
            **{
                f"auc{end}": outcome.figures[f"{average}_auc{end}"] for end in ("", "_low", "_high")
            },
        )
        for label, outcome in zip(models, results, strict=True)
        for average, curve in outcome.curves.items()
    )
    return with_settings(table.reset_index(drop=True), models)


class _Unsmoothed(RSP):
    """A ranking function alone, with unseen pairs lowest."""

    name = "unsmoothed"

    def block(self, rows: Indices, columns: Indices) -> Floats:
        is_unseen = self.counts.matrix[rows][:, columns].toarray() == 0
        return self.preferences[rows][:, columns].toarray() - is_unseen


def _human(setup: Setup) -> pd.DataFrame:
    setup.check_ratings()
    kept: dict[str, Model] = {f"unsmoothed {r}": _Unsmoothed(ranking=r) for r in RANKINGS}
    everyone = [
        "rsp:delta",
        *_BASELINES,
        "lda:bayes",
        *(n for n in _from_counts() if n not in ("rsp", "erk")),
    ]
    models = kept | setup.models(dict.fromkeys(everyone))

    def correlations(ratings: Ratings) -> pd.DataFrame:
        scores = each(
            list(models), str, lambda k: rated_scores(models[k], setup.corpus, ratings, k in kept)
        )
        answers = dict(zip(models, scores, strict=True))
        table = RatingResults(models, answers, setup.corpus, ratings, seed=setup.seed).summary(
            "rsp:delta"
        )
        pairs = ["kept" if label in kept else "removed" for label in models]
        return with_settings(table.assign(ratings=ratings.title, pairs=pairs), models)

    sets = setup.ratings or (load_ratings("pado"), load_ratings("mcrae"))
    return pd.concat(each(sets, lambda ratings: ratings.title, correlations), ignore_index=True)


def _slides(setup: Setup) -> pd.DataFrame:
    corpus = setup.corpus
    prepositional = [name for name in corpus.relations if name.startswith("pp_")][:1]
    relations = [name for name in ("nsubj", "dobj", *prepositional) if name in corpus]
    grids = each(
        relations or [setup.relation], str, lambda name: _grid(replace(setup, relation=name))
    )
    return pd.concat(grids, ignore_index=True)


def _grid(setup: Setup) -> pd.DataFrame:
    options = {name: parameter.options for name, parameter in SecondOrder.parameters().items()}
    contenders = [
        make_model("frequency"),
        *(
            SecondOrder(**dict(zip(options, values, strict=True)))
            for values in product(*options.values())
        ),
        *(LSC(clusters=size, relations="one") for size in (20, 50, 100, 200, 500)),
        LSC(clusters=100, iterations=100, relations="one"),
        LSC(clusters=100, relations="all"),
        *(make_model("pac", clusters=size, iterations=50, min_count=2) for size in (20, 50)),
    ]
    able = [model for model in contenders if model.runs_on(setup.corpus, setup.relation)]
    models = {model.label: model.seeded(setup.seed) for model in able}
    has_test = isinstance(setup.test, Corpus) and setup.relation in setup.test
    test = setup.test if has_test or setup.test is None else HELD_OUT
    task = make_task(setup.corpus, setup.relation, test, setup.seed, _GRID_DRAWS)
    table = with_settings(evaluate(models, task, "dev"), models)
    families = [models[label].name for label in table["model"]]
    return table.assign(family=families, relation=setup.relation, test_pairs=task.origin)


EXPERIMENTS = {
    "table1": Experiment(
        "Tian's Table 1: ranking functions",
        "Which way of turning counts into preferences is best, and does it help to propagate them?",
        _rankings,
        is_quick=True,
    ),
    "table2": Experiment(
        "Tian's Table 2: RSP against earlier models",
        "Does each of RSP's steps help, and does it end ahead of similarity and topic models?",
        _overall,
        can_tune=True,
    ),
    "table3": Experiment(
        "Tian's Table 3: human ratings",
        "Which ranking functions and which models order pairs as people do?",
        _human,
        can_tune=True,
        takes_ratings=True,
    ),
    "figure2": Experiment(
        "Tian's Figure 2: δ",
        "How sharply should the walk favour near verbs?",
        _delta,
        is_quick=True,
    ),
    "figure3": Experiment(
        "Tian's Figure 3: ROC curves",
        "Can one threshold tell real pairs from random ones, across all verbs?",
        _curves,
        can_tune=True,
    ),
    "slides": Experiment(
        "Schulte im Walde's grid",
        "Do second-order profiles beat latent clusters and frequency, for subjects, objects and "
        "prepositional objects? Our copy of the slides has no results to set beside these.",
        _slides,
    ),
    "field": Experiment(
        "Every model", "How does each model fare against RSP?", _field, can_tune=True
    ),
    "future": Experiment(
        "Future work: accuracy and ablation",
        "How much do walks over nouns and over all relations, and a learned combination, add?",
        new_models.ablation,
    ),
    "future-ratings": Experiment(
        "Future work: human ratings",
        "Do the new models agree better with people?",
        new_models.ratings,
        takes_ratings=True,
    ),
    "roles": Experiment(
        "Future work: agent or patient",
        "Is a noun more plausibly a verb's subject or its object? McRae et al. asked people both.",
        new_models.roles,
        takes_ratings=True,
    ),
}
