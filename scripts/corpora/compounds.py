"""Compounds that are nouns of their own: one eats ice cream, and not cream."""

import pandas as pd

_FEWEST, _FEWEST_SOURCES = 40, 3
_LEAST_SPECIAL = (
    0.25  # of its uses, whose verb is far commoner with it than with its head otherwise
)
_LEAST_OF_MODIFIER, _LEAST_OF_HEAD = 0.1, 0.3  # of either word's uses in its place
_WORDS = ["modifier", "argument"]


def find_compounds(uses: pd.DataFrame, nouns: set[str]) -> pd.MultiIndex:
    """Those of two nouns that are common in several sources, and either have verbs of their own or
    make up much of their head's uses."""
    as_adjective = uses.loc[uses["relation"] == "amod", "predicate"].value_counts()
    as_noun = uses["argument"].value_counts()
    nouns = {word for word in nouns if as_noun.get(word, 0) >= as_adjective.get(word, 0)}
    uses = uses[uses["relation"] != "amod"]
    verbs = uses["predicate"].cat.codes.astype(int) * 1000 + uses["relation"].cat.codes
    uses = uses[[*_WORDS, "source"]].assign(verb=verbs)
    modified = uses[uses["modifier"].isin(nouns)]
    found = modified.groupby(_WORDS, observed=True)["source"].agg(["size", "nunique"])
    of_modifier = found["size"] / found.groupby("modifier", observed=True)["size"].transform("sum")
    found = found[
        (found["size"] >= _FEWEST)
        & (found["nunique"] >= _FEWEST_SOURCES)
        & (of_modifier >= _LEAST_OF_MODIFIER)
    ]

    cells = (
        modified.merge(found["size"].reset_index())
        .groupby([*_WORDS, "size", "verb"], observed=True)
        .size()
        .reset_index(name="own")
    )
    heads = uses[uses["argument"].isin(cells["argument"])]
    cells = cells.join(
        heads.groupby(["argument", "verb"], observed=True).size().rename("all"),
        on=["argument", "verb"],
    )
    others = cells["argument"].map(heads["argument"].value_counts()).astype(int) - cells["size"]
    otherwise = (cells["all"] - cells["own"] + 1) / (others + 1)
    is_special = (cells["own"] >= 3) & (cells["own"] / cells["size"] > 5 * otherwise)
    special = (
        cells.assign(share=is_special * cells["own"] / cells["size"])
        .groupby(_WORDS, observed=True)["share"]
        .sum()
    )
    of_head = (
        (cells["size"] / (others + cells["size"]))
        .groupby([cells[word] for word in _WORDS], observed=True)
        .first()
    )
    return special.index[(special >= _LEAST_SPECIAL) | (of_head >= _LEAST_OF_HEAD)]


def with_compounds(
    heads: pd.Series, modifiers: pd.Series, compounds: pd.MultiIndex
) -> pd.Categorical:
    """The nouns, each joined with its modifier where they make a compound."""
    width, names = len(heads.cat.categories), compounds.to_frame().astype("str")
    wanted = modifiers.cat.categories.get_indexer(
        names["modifier"]
    ) * width + heads.cat.categories.get_indexer(names["argument"])
    found = pd.Index(wanted).get_indexer(modifiers.cat.codes.astype(int) * width + heads.cat.codes)
    joined = pd.Index(names["modifier"] + " " + names["argument"])
    words = heads.cat.categories.append(joined).unique()
    codes = heads.cat.codes.to_numpy(int, copy=True)
    codes[found >= 0] = words.get_indexer(joined)[found[found >= 0]]
    return pd.Categorical.from_codes(codes, words)
