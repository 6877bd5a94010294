"""Which lemmas are real nouns, verbs and adjectives, by the corpus's own evidence."""

import numpy as np
import pandas as pd

from rsp_core.corpora.morphology import possible_lemmas

_SHAPE = r"([^\W\d_]{2,}(-[^\W\d_]+)*|[^\W\d_]-[^\W\d_]{3,})"
_FIGURES = ["tokens", "inner", "capital", "inflected", "determined", "modifying"]


def word_classes(words: pd.DataFrame, language: str, sources: int) -> dict[str, set[str]]:
    """Each word must occur in this many sources without a name's capital."""
    words = words.astype({"lemma": "str", "pos": "str"})
    words = words[words["lemma"].astype(object).str.fullmatch(_SHAPE).astype(bool)]
    if language == "de":  # every noun has a capital, so only its tag tells it from a name
        words = words.assign(capital=0)
    tags = words.groupby(["lemma", "pos"])["tokens"].sum().unstack(fill_value=0)
    noun, verb, adjective = (
        _evidence(words, tags, own) for own in (["NOUN"], ["VERB", "AUX"], ["ADJ"])
    )
    found = {
        "noun": noun[_is_noun(noun, language)],
        # "the wild" is a noun, but not the word in "drive wild".
        "noun with an article": noun[(noun["as_adjective"] > 0.5) & (noun["determined"] > 0.8)],
        # A real verb occurs both as it stands and with an ending.
        "verb": verb[(verb["plain"] >= 2) & (verb["inflected"] >= 0.03)],
        "adjective": adjective[(adjective["share"] >= 0.1) & (adjective.index.str.len() > 2)],
    }
    return {name: set(some.index[some["sources"] >= sources]) for name, some in found.items()}


def with_strays_joined(lemmas: pd.Series, words: pd.DataFrame, language: str) -> pd.Categorical:
    """The lemmatiser leaves some plurals as they stand (mice). Those have no inflected forms of
    their own, and can be a form of a far commoner noun."""
    nouns = (
        words[words["pos"] == "NOUN"].groupby("lemma", observed=True)[["tokens", "inflected"]].sum()
    )
    frequency = nouns["tokens"].to_dict()
    bare = nouns.index[(nouns["inflected"] < 0.05 * nouns["tokens"]) & (nouns["tokens"] >= 5)]
    joined = {
        word: lemma
        for word in bare
        for lemma in possible_lemmas(word, "noun", language, language == "en")[:2]
        if frequency.get(lemma, 0) >= 5 * frequency[word] and len(lemma) > 2
    }
    return pd.Categorical([joined.get(word, word) for word in lemmas.cat.categories])[
        lemmas.cat.codes
    ]


def _evidence(words: pd.DataFrame, tags: pd.DataFrame, pos: list[str]) -> pd.DataFrame:
    """For each lemma that ever has this part of speech: how it behaves there, and what else it
    is."""
    own = words[words["pos"].isin(pos)]
    sums = own.groupby("lemma")[_FIGURES].sum()
    others = tags.loc[sums.index].drop(columns="AUX" if pos == ["NOUN"] else [])  # a can, a will
    total = others.sum(axis=1)
    return pd.DataFrame(
        {
            "share": (sums["tokens"] - sums["capital"]) / total,
            "as_verb": others["VERB"] / total,
            "as_adjective": others["ADJ"] / total,
            "plain": sums["tokens"] - sums["inflected"],
            "inflected": sums["inflected"] / sums["tokens"],
            "determined": sums["determined"] / np.maximum(sums["tokens"] - sums["modifying"], 1),
            "sources": own[own["inner"] > own["capital"]].groupby("lemma")["source"].nunique(),
        }
    )


def _is_noun(word: pd.DataFrame, language: str) -> pd.Series:
    """The less often a word is tagged as a noun, the more it must behave as one."""
    share, determined, plural = word["share"], word["determined"], word["inflected"]
    has_plural, length = (plural >= 0.05) & (determined >= 0.25), word.index.str.len()
    is_common = share >= (0.3 if language == "de" else 0.1)
    is_also_other = word["as_verb"] + word["as_adjective"] > 0.5
    tests = [
        # A lemmatiser's inventions never occur as they stand.
        word["plain"] >= 2,
        # No name (zach), unless it also has a plural (jacks).
        is_common | is_also_other | (has_plural & (share >= 0.008) & (language != "de")),
        # No adverb (thither) or unit (min): those take no article.
        (determined + plural >= np.where(length <= 3, 0.1, 0.02))
        | ((share >= 0.85) & (length > 4)),
        (length > 2) | ((share > 0.5) & (determined > 0.3)) | ((share > 0.15) & has_plural),
    ]
    if language == "en":
        is_often = (share >= 0.2) & (determined + plural >= 0.15)
        is_attested = (determined >= 0.55) | (has_plural & (share >= 0.05))
        is_attested |= (word["plain"] >= 1500) & (determined >= 0.35)
        tests += [
            # No verb (unfold, ensues).
            (word["as_verb"] < 0.4)
            | ((plural <= 0.75) & (is_often | (is_attested & (share >= 0.004)))),
            # No adjective (insane).
            (word["as_adjective"] < 0.2)
            | is_often
            | ((share >= 0.015) & (has_plural | (determined >= 0.6))),
        ]
    return pd.concat([pd.Series(test, word.index) for test in tests], axis=1).all(axis=1)
