"""An experiment of the papers, by name."""

from collections.abc import Iterable

import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.words import normalise_relation
from rsp_core.errors import SettingError
from rsp_core.evaluation.experiments import EXPERIMENTS
from rsp_core.evaluation.setup import Setup
from rsp_core.evaluation.task import HELD_OUT
from rsp_core.ingest.load import Given, Ratings, load_corpus, load_ratings


def reproduce(
    experiment: str,
    corpus: Corpus,
    relation: str = "dobj",
    test: Corpus | Given | None = None,
    seed: int = 0,
    tuned: bool = False,
    ratings: Iterable[Ratings | Given] = (),
) -> pd.DataFrame:
    """Run an experiment of Tian et al. 2013 or Schulte im Walde 2010 on any corpus.

    Args:
        experiment: Such as "table2" or "figure3"; `rsp reproduce --help` lists them.
        corpus, relation, test, seed: As for `make_task`.
        tuned: First tune each model on the development half.
        ratings: In the place of the published sets.

    >>> import rsp_core
    >>> reproduce("table1", rsp_core.load_corpus("german"), "pp_aus")["model"].iloc[-1]
    'ar ranking, pp mode'
    """
    setup = setup_for(experiment, corpus, relation, test, seed, tuned, ratings)
    return EXPERIMENTS[experiment].run(setup)


def setup_for(
    experiment: str,
    corpus: Corpus,
    relation: str,
    test: Corpus | Given | None,
    seed: int,
    tuned: bool,
    ratings: Iterable[Ratings | Given],
) -> Setup:
    if experiment not in EXPERIMENTS:
        raise SettingError(
            f"There is no experiment “{experiment}”. Choose from: {', '.join(EXPERIMENTS)}."
        )
    if tuned and not EXPERIMENTS[experiment].can_tune:
        able = ", ".join(name for name, each in EXPERIMENTS.items() if each.can_tune)
        raise SettingError(f"{experiment} has fixed settings. These can be tuned: {able}.")
    relation = normalise_relation(relation)
    sets = tuple(
        each
        if isinstance(each, Ratings)
        else load_ratings(each, None if relation == "dobj" else relation)
        for each in ratings
    )
    if sets and not EXPERIMENTS[experiment].takes_ratings:
        raise SettingError(f"{experiment} uses no ratings.")
    if test is None or isinstance(test, Corpus) or (isinstance(test, str) and test == HELD_OUT):
        return Setup(corpus, relation, test, seed, tuned, sets)
    return Setup(corpus, relation, load_corpus(test, relation), seed, tuned, sets)
