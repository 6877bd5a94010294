"""Two verbs, two models or two roles, side by side."""

import numpy as np
import pandas as pd

from rsp_core.corpora.words import normalise
from rsp_core.errors import SettingError, UnavailableError
from rsp_core.lookup.sketch import arguments_of, best, rivals
from rsp_core.models.base import Model
from rsp_core.models.naming import check_fitted
from rsp_core.models.registry import MODELS
from rsp_core.numeric.arrays import largest, ranks

ROLES = {"nsubj": "subject", "dobj": "object"}


def contrast(model: Model, first: str, second: str, top: int = 10) -> pd.DataFrame:
    """Nouns that set two verbs apart or that they share; `leaning` is first, both or second.

    A noun leans by the z-score of its log odds ratio between the verbs. The shared ones are those
    whose lower logDice is highest.

    Args:
        model: A fitted model, whose scores stand beside the counts.
        first, second: The two verbs.
        top: How many nouns of each leaning.

    >>> import rsp_core
    >>> nouns = contrast(rsp_core.RSP().fit(rsp_core.load_corpus()), "eat", "drink")
    >>> "wine" in nouns.query("leaning == 'second'")["argument"].tolist()
    True
    """
    if normalise(first) == normalise(second):
        raise SettingError("Give two different words.")
    a, b = (arguments_of(model, verb).set_index("argument") for verb in (first, second))
    return leanings(a, b, top)


def leanings(a: pd.DataFrame, b: pd.DataFrame, top: int) -> pd.DataFrame:
    """From two tables with the same nouns as their index."""
    x, y, is_listed = a["count"].to_numpy(), b["count"].to_numpy(), a["listed"].to_numpy()
    prior_x, prior_y = (total / (x.sum() + y.sum()) for total in (x.sum(), y.sum()))
    log_odds = np.log((x + prior_x) / prior_x) - np.log((y + prior_y) / prior_y)
    z = log_odds / np.sqrt(1 / (x + 0.5) + 1 / (y + 0.5))
    found = {
        "first": largest(z, top, is_listed & (z > 0)),
        "second": largest(-z, top, is_listed & (z < 0)),
    }
    is_free = is_listed & ~np.isin(np.arange(len(z)), np.concatenate(list(found.values())))
    found["both"] = largest(np.minimum(a["log_dice"], b["log_dice"]).to_numpy(), top, is_free)
    table = pd.DataFrame(
        {
            "first_count": x,
            "second_count": y,
            "first_share": x / x.sum(),
            "second_share": y / y.sum(),
        },
        a.index.rename("argument"),
    )
    if "score" in a:
        table = table.assign(first_score=a["score"], second_score=b["score"])
    return pd.concat(table.iloc[rows].assign(leaning=k) for k, rows in found.items()).reset_index()


def rank_changes(
    old: Model, new: Model, predicate: str, top: int = 10, *, unseen: bool = False
) -> pd.DataFrame:
    """A verb's best nouns under either of two models or settings, with their rank under each.

    Args:
        old, new: Two models, fitted on the same corpus and relation.
        predicate: The verb.
        top: How many of each model's best nouns.
        unseen: Rank the nouns never seen with the verb, and not the seen ones.

    >>> import rsp_core
    >>> old, new = (rsp_core.RSP(delta=d).fit(rsp_core.load_corpus()) for d in (1, 4))
    >>> rank_changes(old, new, "eat", 3)["new_rank"].tolist()[:3]
    [1.0, 2.0, 3.0]
    """
    for model in (old, new):
        check_fitted(model)
    if old.counts.digest != new.counts.digest:
        raise SettingError("Fit both models on the same corpus and relation.")
    nouns = {"old_rank": arguments_of(old, predicate), "new_rank": arguments_of(new, predicate)}
    rows = list(
        dict.fromkeys(n for t in nouns.values() for n in best(t, top, seen=not unseen).index)
    )
    is_wanted = rivals(nouns["new_rank"], not unseen)
    table = nouns["new_rank"].loc[rows, ["argument", "count"]]
    for name, scores in ((name, own["score"].to_numpy()) for name, own in nouns.items()):
        table[name] = ranks(scores[is_wanted], scores[rows])
    table["change"] = table["old_rank"] - table["new_rank"]
    return table.sort_values("new_rank", ignore_index=True)


def subject_or_object(model: Model, predicate: str, argument: str) -> pd.DataFrame:
    """A noun's `count` and `score` in each `role` of a verb, and whether that one is `likelier`.

    Neither is likelier where the scores tie or one is missing.

    Args:
        model: A fitted model whose scores compare across relations, such as `two-sided`. It is
            fitted on both relations of its corpus.
        predicate, argument: The verb and the noun.

    >>> import rsp_core
    >>> model = rsp_core.make_model("two-sided").fit(rsp_core.load_corpus())
    >>> subject_or_object(model, "arrest", "thief").query("likelier")["role"].item()
    'object'
    """
    check_fitted(model)
    check_compares_relations(model)
    if not all(relation in model.corpus for relation in ROLES):
        raise UnavailableError("This takes a corpus with both subjects and objects.")
    fits = [model.on(relation) for relation in ROLES]
    scores = np.array([fit.score([predicate], [argument])[0] for fit in fits])
    return pd.DataFrame(
        {
            "predicate": normalise(predicate),
            "argument": normalise(argument),
            "role": list(ROLES.values()),
            "count": [fit.counts.count([predicate], [argument])[0] for fit in fits],
            "score": scores,
            "likelier": scores > scores[::-1],
        }
    )


def check_compares_relations(model: Model) -> None:
    if not model.compares_relations:
        able = ", ".join(name for name, other in MODELS.items() if other.compares_relations)
        raise SettingError(
            f"The scores of {model.name} do not compare across relations. These do: {able}."
        )
