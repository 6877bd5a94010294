"""From occurrences to counts by source, under the manifest's rules."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from scripts.corpora.occurrences import Occurrences

TRIPLE = ["relation", "predicate", "argument"]


def uses_of(
    occurrences: Occurrences, classes: Mapping[str, set[str]], recipe: Mapping[str, Any]
) -> pd.DataFrame:
    """One row for each pair of real words, outside repeated sentences."""
    pairs = occurrences.pairs
    nouns = occurrences.nouns.iloc[pairs["noun"].to_numpy()]
    sentences = occurrences.sentences.iloc[nouns["sentence"].to_numpy()]
    uses = pd.DataFrame(
        {
            "relation": pairs["relation"].array,
            "predicate": pairs["predicate"].array,
            "argument": nouns["lemma"].array,
            "modifier": nouns["modifier"].array,
            "source": sentences["source"].array,
            "document": sentences["document"].to_numpy(),
        }
    )
    verbs = [
        name
        for name in uses["predicate"].cat.categories
        if name.partition(" ")[0] in classes["verb"]
    ]
    is_predicate = np.where(
        uses["relation"] == "amod",
        uses["predicate"].isin(classes["adjective"]),
        uses["predicate"].isin(verbs),
    )
    is_name = nouns["is_capital"].to_numpy() & (recipe["language"] != "de")
    is_kept = uses["relation"].isin(recipe["relations"]) & ~sentences["is_repeat"].to_numpy()
    is_kept &= ~(
        pairs["is_adjacent"].to_numpy()
        & uses["argument"].isin(classes["noun with an article"])
        & (uses["relation"] == "dobj")
    )
    return uses[is_kept & is_predicate & uses["argument"].isin(classes["noun"]) & ~is_name]


def by_source(uses: pd.DataFrame, most_per_document: int) -> pd.DataFrame:
    in_document = uses.groupby([*TRIPLE, "document"], observed=True, sort=False).cumcount()
    counted = uses[in_document < most_per_document].groupby(
        [*TRIPLE, "source"], observed=True, sort=False
    )
    return counted.size().reset_index(name="count")


def balanced(counts: pd.DataFrame, lead: int, factor: int) -> pd.DataFrame:
    """No source counts a pair more than `factor` times as often as all others, plus `lead`."""
    total = counts.groupby(TRIPLE, observed=True, sort=False)["count"].transform("sum")
    most = (lead + factor * (total - counts["count"])).astype(int)
    return counts.assign(count=np.minimum(counts["count"], most))


def pruned(counts: pd.DataFrame, least: Mapping[str, int]) -> pd.DataFrame:
    """A word that is common in the whole corpus needs little in any one relation."""
    counts = counts.assign(is_adjective=counts["relation"] == "amod")
    for keys, threshold in (
        (["is_adjective", "predicate"], least["predicate"]),
        (["argument"], least["argument"]),
        (["relation", "predicate"], least["predicate_in_relation"]),
        (["relation", "argument"], least["argument_in_relation"]),
    ):
        counts = counts[
            counts.groupby(keys, observed=True, sort=False)["count"].transform("sum") >= threshold
        ]
    return counts.drop(columns="is_adjective")
