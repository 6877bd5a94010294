"""Personalised walks, and soft clusters from the walk. Both run on a fitted two-sided model."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rsp_core.errors import SettingError
from rsp_core.models.base import Model
from rsp_core.models.helpers.parts import leading_words, word_table
from rsp_core.models.two_sided import TwoSided
from rsp_core.numeric.arrays import Floats, Sparse, dense_row, largest, ratio

_NOUNS_CLUSTERED = 300


def blend(
    model: Model,
    verbs: Sequence[str] = (),
    nouns: Sequence[str] = (),
    top: int = 20,
    *,
    every: bool = True,
) -> pd.DataFrame:
    """The nouns that suit `every` start, or any. Each verb is a start, and the example nouns
    together are one: a new verb that was seen with just those.

    Args:
        model: A fitted `two-sided` model.
        verbs: Verbs to start from.
        nouns: Example nouns.
        top: How many nouns.
        every: Whether a noun must suit every start, or any.

    >>> import rsp_core
    >>> model = rsp_core.make_model("two-sided").fit(rsp_core.load_corpus())
    >>> "tea" in blend(model, ["brew", "pour"])["argument"].tolist()
    True
    """
    walker = _two_sided(model, verbs, nouns)
    counts = walker.counts
    scores = [walker.score_arguments(verb) for verb in verbs]
    scores += [new_verb(walker, nouns)] if nouns else []
    combined = np.exp(np.log(scores).mean(axis=0)) if every else np.mean(scores, axis=0)
    combined[counts.arguments.find(nouns)] = np.nan
    best = largest(combined, top, walker.lists("argument"))
    table = pd.DataFrame({"argument": counts.arguments.words[best], "score": combined[best]})
    seen = {
        f"with {verb}": counts.row(counts.predicates.position(verb))[best].astype(int)
        for verb in verbs
    }
    return table.assign(**seen)


def new_verb(model: TwoSided, nouns: Sequence[str]) -> Floats:
    """Scores of all nouns for a verb that is known only by these."""
    columns = np.arange(model.counts.shape[1])
    examples = np.unique([model.counts.arguments.position(noun) for noun in nouns])
    preferred = Sparse(
        (np.ones(len(examples)), examples, [0, len(examples)]), shape=(1, len(columns))
    )
    by_verbs = model.verb_side(_step_from_nouns(model, nouns)[None], columns)
    return model.combine(by_verbs, model.noun_side(preferred, columns))[0].astype(float)


def visited(
    model: Model, verbs: Sequence[str] = (), nouns: Sequence[str] = (), top: int = 10
) -> pd.DataFrame:
    """The other verbs where a step from these starts most often ends."""
    walker = _two_sided(model, verbs, nouns)
    rows = [walker.counts.predicates.position(verb) for verb in verbs]
    steps = [
        *walker.verb_step(walker.verbs[rows]),
        *([_step_from_nouns(walker, nouns)] if nouns else []),
    ]
    step = np.mean(steps, axis=0)
    step[rows] = 0
    step *= walker.lists("predicate")
    return word_table(walker, "predicate", walker.counts.predicates.words, step, top, "probability")


def _step_from_nouns(model: TwoSided, nouns: Sequence[str]) -> Floats:
    """To the verbs that suit all of the nouns."""
    columns = np.unique(model.counts.arguments.find(nouns))
    fit = np.exp(np.log(model.block(np.arange(model.counts.shape[0]), columns)).mean(axis=1))
    weights = (fit / fit.max()) ** model.verb_focus
    return weights / weights.sum()


def senses(model: Model, verb: str, groups: int = 5, top: int = 6) -> pd.DataFrame:
    """The verb's nouns in soft clusters: `sense`, its `weight`, the verbs it is `like`, and each
    noun's `membership`.

    The links among the verb's typical nouns are factorised into non-negative parts.

    Args:
        model: A fitted `two-sided` model.
        verb: A lemma of its corpus.
        groups: How many senses, at most.
        top: How many nouns for each.

    >>> import rsp_core
    >>> model = rsp_core.make_model("two-sided").fit(rsp_core.load_corpus())
    >>> senses(model, "serve", groups=3)["sense"].unique().tolist()
    [1, 2, 3]
    """
    from sklearn.decomposition import non_negative_factorization

    walker = _two_sided(model, [verb], ())
    counts, row = walker.counts, walker.counts.predicates.position(verb)
    seen, preference = counts.row(row), dense_row(walker.preferences, row)
    typical = preference * np.log1p(seen)
    is_listed = (seen > 0) & walker.lists("argument")
    nouns = largest(typical, _NOUNS_CLUSTERED, is_listed if is_listed.any() else seen > 0)
    scale = typical[nouns] ** 0.25
    links = np.maximum(walker.nouns[nouns] @ walker.nouns[nouns].T, 0).astype(float) ** 2
    np.fill_diagonal(links, 1 if len(nouns) < 4 * groups else 1e-6)
    parts, others, _ = non_negative_factorization(
        links * np.outer(scale, scale),
        n_components=min(groups, len(nouns)),
        init="nndsvda",
        max_iter=2000,
        tol=1e-3,
        random_state=0,
    )
    parts = parts * others.sum(axis=1)
    membership = ratio(parts, parts.sum(axis=1, keepdims=True))
    weights = seen[nouns] @ membership / seen[nouns].sum()

    tables = []
    for number, sense in enumerate(largest(weights, groups, weights > 0), 1):
        members = largest(
            parts[:, sense] * membership[:, sense] * scale**2, top, parts[:, sense] > 0
        )
        words = counts.arguments.words[nouns[members]]
        sharing = np.sqrt(walker.preferences[:, nouns[members]].toarray()).sum(axis=1)
        sharing[row] = 0
        like = leading_words(walker, "predicate", sharing, 3)
        columns = {
            "argument": words,
            "count": seen[nouns[members]].astype(int),
            "membership": membership[members, sense],
        }
        tables.append(
            pd.DataFrame({"sense": number, "weight": weights[sense], "like": like, **columns})
        )
    return pd.concat(tables, ignore_index=True)


def _two_sided(model: Model, verbs: Sequence[str], nouns: Sequence[str]) -> TwoSided:
    if not isinstance(model, TwoSided):
        raise SettingError("This walk needs the model two-sided.")
    if not len(verbs) and not len(nouns):
        raise SettingError("Give at least one verb or one noun to start from.")
    return model
