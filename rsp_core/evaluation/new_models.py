"""The paper's future work: the new models, and each of their parts, against RSP."""

import pandas as pd

from rsp_core.evaluation.accuracy import evaluate
from rsp_core.evaluation.ratings import correlate
from rsp_core.evaluation.roles import role_reversals
from rsp_core.evaluation.setup import Setup, with_settings
from rsp_core.ingest.load import Ratings, load_ratings
from rsp_core.models.base import Model
from rsp_core.models.discriminative import EASE_PENALTY
from rsp_core.models.ease import EASE
from rsp_core.models.two_sided import TwoSided
from rsp_core.runtime.progress import each

_RATED = (
    ("pado", False),
    ("mcrae", False),
    ("pado-all", True),
    ("mcrae-all", True),
    ("sp10k", True),
)


def _contenders(setup: Setup) -> dict[str, Model]:
    return setup.models(["rsp", "two-sided", "discriminative"])


def ablation(setup: Setup) -> pd.DataFrame:
    parts = [
        TwoSided(balance=0),
        TwoSided(balance=1),
        TwoSided(links="own"),
        TwoSided(links="corpus"),
    ]
    models = (
        _contenders(setup)
        | {part.label: part for part in parts}
        | {f"ease (penalty={EASE_PENALTY})": EASE(penalty=EASE_PENALTY)}
    )
    return with_settings(evaluate(models, setup.task, "test"), models)


def ratings(setup: Setup) -> pd.DataFrame:
    models = _contenders(setup)

    def correlations(rated: Ratings, keep: bool) -> pd.DataFrame:
        table = correlate(models, setup.corpus, rated, keep, setup.seed)
        return table.assign(ratings=rated.title, pairs="kept" if keep else "removed")

    setup.check_ratings()
    sets = [(own, keep) for own in setup.ratings for keep in (False, True)]
    sets = sets or [(load_ratings(name), keep) for name, keep in _RATED]
    tables = each(sets, lambda entry: entry[0].title, lambda entry: correlations(*entry))
    return with_settings(pd.concat(tables, ignore_index=True), models)


def roles(setup: Setup) -> pd.DataFrame:
    setup.check_ratings()
    models = _contenders(setup)
    rated = setup.ratings[0] if setup.ratings else load_ratings("mcrae-all")

    def reversals(pairs: str) -> pd.DataFrame:
        table = role_reversals(models, setup.corpus, rated, pairs == "kept", setup.seed)
        return table.assign(ratings=rated.title, pairs=pairs)

    tables = each(["kept", "removed"], lambda pairs: f"pairs {pairs}", reversals)
    return with_settings(pd.concat(tables, ignore_index=True), models)
