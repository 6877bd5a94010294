"""A word's partners, seen and predicted, in one relation or in all."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.lexicon import Lexicon
from rsp_core.corpora.words import normalise, predicate_kind
from rsp_core.errors import UnknownWordError
from rsp_core.models.base import Model
from rsp_core.models.naming import check_fitted
from rsp_core.models.protocols import Smooths
from rsp_core.numeric.arrays import Floats, largest
from rsp_core.runtime.progress import each

LOG_DICE = (
    "logDice = 14 + log₂(2 · pair count / (verb's total + noun's total)), with both totals counted "
    "within the relation."
)


def log_dice(together: Floats, first_totals: Floats, second_totals: Floats) -> Floats:
    """NaN for a pair that was never seen."""
    dice = 2 * together / (first_totals + second_totals)
    return 14 + np.log2(np.where(together > 0, dice, np.nan))


def arguments_of(model: Model, predicate: str) -> pd.DataFrame:
    """Every noun of the relation: `argument`, `count`, `log_dice`, `score`, whether it is
    `listed`, and if the model smooths, the score `before` it did."""
    check_fitted(model)
    counts = model.counts
    row = counts.predicates.position(predicate)
    together = counts.row(row)
    table = _partners(
        model,
        "argument",
        together,
        model.score_arguments(predicate),
        log_dice(together, counts.predicate_totals[row], counts.argument_totals),
    )
    return table.assign(before=model.unsmoothed(predicate)) if isinstance(model, Smooths) else table


def predicates_of(model: Model, argument: str) -> pd.DataFrame:
    counts = model.counts
    column = counts.arguments.position(argument)
    together = counts.column(column)
    dice = log_dice(together, counts.predicate_totals, counts.argument_totals[column])
    scores = model.score_predicates(argument)
    return _partners(model, "predicate", together, scores, dice)


def _partners(model: Model, side: str, seen: Floats, scores: Floats, dice: Floats) -> pd.DataFrame:
    # Left as objects: converting every word is slow.
    names = pd.Series(model.counts.side(side)[0].words, dtype=object)
    figures = {"count": seen.astype(int), "log_dice": dice, "score": scores}
    return pd.DataFrame({side: names, **figures, "listed": model.lists(side)})


def best(partners: pd.DataFrame, top: int, *, seen: bool, by: str = "score") -> pd.DataFrame:
    return partners.iloc[largest(partners[by].to_numpy(), top, rivals(partners, seen))]


def rivals(partners: pd.DataFrame, seen: bool) -> np.ndarray:
    """Which partners a list of the seen ones, or of the unseen, is drawn from."""
    return ((partners["count"].to_numpy() > 0) == seen) & partners["listed"].to_numpy()


def left_out_ties(partners: pd.DataFrame, shortlist: pd.DataFrame) -> int:
    """How many more partners, seen or unseen like these, score as the last of the `best`."""
    last = shortlist.iloc[-1]
    is_rival = rivals(partners, last["count"] > 0)
    return int((partners["score"].to_numpy()[is_rival] >= last["score"]).sum()) - len(shortlist)


def relations_of(corpus: Corpus, side: str, word: str, like: str | None = None) -> list[str]:
    """Those in which the word occurs: the prepositional ones last, and by its frequency in them.

    With `like`, only those with that relation's kind of predicate: verbs, or adjectives.
    """
    frequency = {name: Lexicon.of(corpus, name, side).frequency(word) for name in corpus.relations}
    present = [name for name in corpus.relations if frequency[name]]
    if like:
        present = [name for name in present if predicate_kind(name) == predicate_kind(like)]
    return sorted(present, key=lambda name: name.startswith("pp_") and 1 / frequency[name])


def word_sketch(
    model: Model, predicate: str, top: int = 8, predicted: int = 4, relations: Sequence[str] = ()
) -> pd.DataFrame:
    """A verb's nouns in each `relation`: the seen ones by `log_dice`, then unseen ones by `score`.

    Args:
        model: A fitted model. It is fitted again on each other relation of its corpus.
        predicate: A verb; or an adjective, if the model was fitted on `amod`.
        top: How many seen nouns for each relation.
        predicted: How many that were never seen with it.
        relations: By default, all that the word occurs in.

    >>> import rsp_core
    >>> model = rsp_core.RSP().fit(rsp_core.load_corpus())
    >>> sketch = word_sketch(model, "drink", relations=["dobj", "nsubj"])
    >>> sketch.groupby("relation").size().to_dict()
    {'dobj': 12, 'nsubj': 12}
    """
    check_fitted(model)
    relations = relations or relations_of(model.corpus, "predicate", predicate, model.relation)
    return _sketch(model, "predicate", predicate, top, predicted, relations)


def noun_sketch(
    model: Model, argument: str, top: int = 8, predicted: int = 4, relations: Sequence[str] = ()
) -> pd.DataFrame:
    """A noun's verbs and adjectives in each `relation`, as `word_sketch` gives a verb's nouns.

    Args:
        model, top, predicted, relations: As for `word_sketch`.
        argument: The noun.

    >>> import rsp_core
    >>> model = rsp_core.RSP().fit(rsp_core.load_corpus())
    >>> "drink" in noun_sketch(model, "wine", relations=["dobj"])["predicate"].tolist()
    True
    """
    check_fitted(model)
    relations = relations or relations_of(model.corpus, "argument", argument)
    return _sketch(model, "argument", argument, top, predicted, relations)


def _sketch(
    model: Model, side: str, word: str, top: int, predicted: int, relations: Sequence[str]
) -> pd.DataFrame:
    if not relations:
        raise UnknownWordError(f"“{word}” is not in this corpus.")

    def shortlist(relation: str) -> pd.DataFrame:
        fit = model.on(relation)
        rows = (arguments_of if side == "predicate" else predicates_of)(fit, word)
        both = best(rows, top, seen=True, by="log_dice"), best(rows, predicted, seen=False)
        return pd.concat(both).assign(relation=fit.relation, **{side: normalise(word)})

    tables = each([relations] if isinstance(relations, str) else relations, str, shortlist)
    columns = ["relation", "predicate", "argument", "count", "log_dice", "score"]
    return pd.concat(tables, ignore_index=True)[columns]
