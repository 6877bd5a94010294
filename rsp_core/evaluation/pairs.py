"""The pairs that an evaluation asks for, and what a reader should know of a model's answers."""

from collections.abc import Callable, Collection
from typing import TypeVar

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.typed import lemmatise_pairs
from rsp_core.corpora.words import describe_relation
from rsp_core.errors import InputError
from rsp_core.evaluation.results import joined_notes
from rsp_core.evaluation.task import Task, check_task
from rsp_core.ingest.load import Ratings, load_corpus
from rsp_core.models.base import Model
from rsp_core.models.outside import PAIR, TableModel
from rsp_core.runtime.cache import cached
from rsp_core.runtime.progress import each

T = TypeVar("T")


class OtherPairsError(InputError):
    """A table of scores was made for other pairs than those that are asked for."""


@cached
def rated_lemmas(ratings: Ratings, corpus: Corpus) -> pd.DataFrame:
    """The items as they are looked up, each with a `note` on how its words were read."""
    return lemmatise_pairs(ratings.items, corpus, are_lemmas=ratings.are_lemmas)


def pairs_to_score(
    asked: Task | Ratings, half: str = "all", *, corpus: Corpus | None = None
) -> pd.DataFrame:
    """Every pair that `evaluate` or `correlate` will ask for: `relation`, `predicate`, `argument`.

    With a column `score` added, `from_scores` makes it a model. The rows are in alphabetical
    order, so nothing tells the real pairs from their confounders.

    Args:
        asked: A task, or ratings.
        half: Of a task: "dev" or "test"; by default both, so that one file serves either.
        corpus: For ratings, the one in which their lemmas are found; by default, English.

    >>> import rsp_core
    >>> pairs_to_score(rsp_core.load_ratings("practice")).shape
    (200, 3)
    """
    if isinstance(asked, Ratings):
        return (
            rated_lemmas(asked, corpus or load_corpus())[PAIR]
            .drop_duplicates()
            .sort_values(PAIR, ignore_index=True)
        )
    check_task(asked)
    counts, (verbs, nouns) = asked.training[asked.relation], asked.cells(half)
    rows, columns = np.broadcast_arrays(verbs, np.hstack(list(nouns.values())))
    cells = np.unique((rows * counts.shape[1] + columns)[(rows >= 0) & (columns >= 0)])
    rows, columns = np.divmod(cells, counts.shape[1])
    words = asked.relation, counts.predicates.words[rows], counts.arguments.words[columns]
    return pd.DataFrame(dict(zip(PAIR, words, strict=True)))


def answers_of(labels: Collection[str], work: Callable[[str], T]) -> tuple[dict[str, T], list[str]]:
    """Each model's answer, and a note on each table of scores that is left out as made for other
    pairs. That is an error only if no model remains."""
    refusals: list[OtherPairsError] = []

    def attempt(label: str) -> T | None:
        try:
            return work(label)
        except OtherPairsError as error:
            refusals.append(error)
            return None

    found = zip(labels, each(list(labels), str, attempt), strict=True)
    answers = {label: answer for label, answer in found if answer is not None}
    if refusals and not answers:
        raise refusals[0]
    return answers, [f"Left out: {error}" for error in refusals]


def caveat(model: Model, asked: Callable[[], pd.DataFrame], hidden: str) -> str:
    """What belongs beside a model's figures. `hidden` names the pairs that ours do not see.

    A table of scores that lacks most of the pairs was made for something else, and is refused.
    """
    said = [f"We could not hide the {hidden} from it."] if hidden and model.has_own_data else []
    if isinstance(model, TableModel):
        lacking = model.lacks(pairs := asked())
        if len(lacking):
            relation, verb, noun = lacking.iloc[0]
            gap = (
                f"no row for {len(lacking):,} of the {len(pairs):,} pairs that are needed, such "
                f"as “{verb} {noun}” among the {describe_relation(relation)}"
            )
            if 2 * len(lacking) > len(pairs):
                raise OtherPairsError(
                    f"The scores “{model.name}” have {gap}. Were they made for another corpus, "
                    "relation, half, seed or set of ratings? Get the pairs again with these "
                    "settings, and leave the score empty where your model has none."
                )
            said.append(f"Its table has {gap}.")
    return joined_notes(*said)
