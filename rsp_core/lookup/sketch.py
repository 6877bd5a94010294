"""A word's partners, seen and predicted; and two verbs, or two models, side by side."""

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.lexicon import Lexicon
from rsp_core.models.base import Model, Smooths
from rsp_core.numeric.arrays import Floats, largest, ranks

LOG_DICE = (
    "logDice = 14 + log₂(2 · pair count / (verb's total + noun's total)), with both totals counted "
    "within the relation."
)


def log_dice(together: Floats, first_totals: Floats, second_totals: Floats) -> Floats:
    """NaN for a pair that was never seen."""
    dice = 2 * together / (first_totals + second_totals)
    return 14 + np.log2(np.where(together > 0, dice, np.nan))


def arguments_of(model: Model, predicate: str) -> pd.DataFrame:
    """Every noun of the relation: `argument`, `count`, `log_dice`, `score`, and if the model
    smooths, the score `before` it did."""
    counts = model.counts
    row = counts.predicates.position(predicate)
    together = counts.row(row)
    table = _partners(
        "argument",
        counts.arguments.words,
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
    return _partners("predicate", counts.predicates.words, together, scores, dice)


def _partners(
    kind: str, words: np.ndarray, seen: Floats, scores: Floats, dice: Floats
) -> pd.DataFrame:
    names = pd.Series(words, dtype=object)  # left as objects: converting every word is slow
    return pd.DataFrame({kind: names, "count": seen.astype(int), "log_dice": dice, "score": scores})


def best(partners: pd.DataFrame, top: int, *, seen: bool, by: str = "score") -> pd.DataFrame:
    is_wanted = (partners["count"].to_numpy() > 0) == seen
    return partners.iloc[largest(partners[by].to_numpy(), top, is_wanted)]


def left_out_ties(partners: pd.DataFrame, shortlist: pd.DataFrame) -> int:
    """How many more partners, seen or unseen like these, score as the last of the `best`."""
    last = shortlist.iloc[-1]
    is_rival = (partners["count"].to_numpy() > 0) == (last["count"] > 0)
    return int((partners["score"].to_numpy()[is_rival] >= last["score"]).sum()) - len(shortlist)


def relations_of(corpus: Corpus, side: str, word: str) -> list[str]:
    """Those in which the word occurs: the prepositional ones last, and by its frequency in them."""
    frequency = {name: Lexicon.of(corpus, name, side).frequency(word) for name in corpus.relations}
    present = [name for name in corpus.relations if frequency[name]]
    return sorted(present, key=lambda name: name.startswith("pp_") and 1 / frequency[name])


def contrast(model: Model, first: str, second: str, top: int = 10) -> pd.DataFrame:
    """Nouns that set two verbs apart or that they share; `leaning` is first, both or second.

    A noun leans by the z-score of its log odds ratio between the verbs. The shared ones are those
    whose lower logDice is highest.
    """
    a, b = arguments_of(model, first), arguments_of(model, second)
    x, y = a["count"].to_numpy(), b["count"].to_numpy()
    prior_x, prior_y = (total / (x.sum() + y.sum()) for total in (x.sum(), y.sum()))
    log_odds = np.log((x + prior_x) / prior_x) - np.log((y + prior_y) / prior_y)
    z = log_odds / np.sqrt(1 / (x + 0.5) + 1 / (y + 0.5))
    leanings = {"first": largest(z, top, z > 0), "second": largest(-z, top, z < 0)}
    is_free = ~np.isin(np.arange(len(z)), np.concatenate(list(leanings.values())))
    leanings["both"] = largest(np.minimum(a["log_dice"], b["log_dice"]).to_numpy(), top, is_free)
    table = pd.DataFrame(
        {
            "argument": a["argument"],
            "first_count": x,
            "second_count": y,
            "first_share": x / x.sum(),
            "second_share": y / y.sum(),
            "first_score": a["score"],
            "second_score": b["score"],
        }
    )
    return pd.concat(table.iloc[rows].assign(leaning=name) for name, rows in leanings.items())


def rank_changes(old: pd.DataFrame, new: pd.DataFrame, top: int, *, seen: bool) -> pd.DataFrame:
    """The best nouns under either of two `arguments_of` tables, with their rank under each."""
    rows = list(dict.fromkeys([*best(new, top, seen=seen).index, *best(old, top, seen=seen).index]))
    is_wanted = (new["count"].to_numpy() > 0) == seen
    table = new.loc[rows, ["argument", "count"]]
    for name, scores in (
        ("old_rank", old["score"].to_numpy()),
        ("new_rank", new["score"].to_numpy()),
    ):
        table[name] = ranks(scores[is_wanted], scores[rows])
    return table.assign(change=table["old_rank"] - table["new_rank"]).sort_values("new_rank")
