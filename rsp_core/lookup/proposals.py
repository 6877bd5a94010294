"""Candidates for new items: a good noun for a verb, and a bad one that is matched to it."""

import numpy as np
import pandas as pd

from rsp_core.corpora.lexicon import Lexicon
from rsp_core.lookup.plausibility import THIN_ARGUMENT, peers, plausibility_among
from rsp_core.models.base import Model
from rsp_core.models.event.judge import verdicts
from rsp_core.models.event.kinds import labelled_nouns
from rsp_core.models.event.scale import IMPLAUSIBLE, PLAUSIBLE, VERY_PLAUSIBLE
from rsp_core.models.naming import check_fitted
from rsp_core.numeric.arrays import Indices, largest

_HIGH, _LOW = 90, 25  # percentiles
_MOST_APART = 1.25  # in frequency


def propose_stimuli(model: Model, predicate: str, top: int = 10) -> pd.DataFrame:
    """Plausible nouns, each with an implausible one of like frequency and length, for norming.

    The first has a `plausibility` of 90 or more. Its match was never seen with the verb, has 25 or
    less, and lies within a quarter in frequency and one letter in length. Where verdicts were
    tested, the `verdict` on each must agree; elsewhere the two differ only in their ranks.

    Args:
        model: A fitted model.
        predicate: The verb, in any form.
        top: How many pairs of nouns, at most.

    >>> import rsp_core
    >>> items = propose_stimuli(rsp_core.RSP().fit(rsp_core.load_corpus()), "ate", 5)
    >>> len(items), bool((items["implausible_plausibility"] <= 25).all())
    (5, True)
    """
    check_fitted(model)
    counts = model.counts
    verb = Lexicon.of(model.corpus, model.relation, "predicate").resolve(predicate) or predicate
    seen = counts.row(counts.predicates.position(verb))
    scores = model.sceptical().score_arguments(verb)
    words, frequencies = counts.arguments.words, counts.argument_totals
    lengths = np.array([len(word) for word in words])
    is_usable = _are_usable(model) & (lengths > 2)

    def matches(noun: int) -> Indices:
        """The lowest first, and of those the nearest in length."""
        near = peers(counts, np.array([noun]))[0]
        gaps = np.abs(lengths[near] - lengths[noun])
        is_alike = np.abs(np.log(frequencies[near] / frequencies[noun])) < np.log(_MOST_APART)
        ranks = plausibility_among(counts, scores, near)
        is_low = is_usable[near] & (seen[near] == 0) & (ranks <= _LOW)
        return near[largest(-ranks - 10 * gaps, 10, is_low & is_alike & (gaps <= 1))]

    best = largest(scores, 20 * top, is_usable)
    options = {
        noun: matches(noun) for noun in best[plausibility_among(counts, scores, best) >= _HIGH]
    }
    asked = sorted({*options, *(match for some in options.values() for match in some)})
    said = dict(
        zip(asked, verdicts(model.corpus, model.relation, verb, words[asked].tolist()), strict=True)
    )
    pairs: dict[int, int] = {}  # from a match to its noun
    for noun, some in options.items():
        free = [match for match in some if match not in pairs and said[match] in (IMPLAUSIBLE, "")]
        if free and said[noun] in (VERY_PLAUSIBLE, PLAUSIBLE, "") and len(pairs) < top:
            pairs[free[0]] = noun

    sides = {"plausible": np.array([*pairs.values()], int), "implausible": np.array([*pairs], int)}
    table = {kind: words[nouns] for kind, nouns in sides.items()}
    table["count"] = seen[sides["plausible"]].astype(int)
    for kind, nouns in sides.items():
        table[f"{kind}_plausibility"] = plausibility_among(counts, scores, nouns)
    for name, values in (("frequency", frequencies.astype(int)), ("length", lengths)):
        table |= {f"{kind}_{name}": values[nouns] for kind, nouns in sides.items()}
    return pd.DataFrame(table)


def _are_usable(model: Model) -> np.ndarray:
    """Nouns that are common enough. A parser also takes "ablaze" for one, and "dba"."""
    words, frequencies = model.counts.side("argument")
    is_usable = model.lists("argument") & (
        frequencies >= np.minimum(THIN_ARGUMENT, np.median(frequencies))
    )
    if model.corpus.is_bundled:
        is_usable &= pd.Index(words.words).isin(labelled_nouns(model.corpus.language))
    return is_usable
