"""The rated items that the judge is fitted to, and those that are kept from it.

Each table has the columns of `rsp_core.corpora.events`, and `set`, `rating` (from 1 to 7) and
`is_typicality`: whether the raters were asked how common the item is, and not how plausible.
"""

import hashlib
import os
from pathlib import Path

import numpy as np
import pandas as pd

from rsp_core import load_corpus, load_ratings
from rsp_core.corpora.catalog import rating_sets
from rsp_core.corpora.events import parts_of, spell_others
from rsp_core.corpora.typed import lemmatise_pairs
from rsp_core.evaluation.pairs import rated_lemmas
from rsp_core.ingest.syntax.sentences import events_in

LABELS = Path(__file__).with_name("labels")
FOLDS, FROZEN = 4, -1
# Not DTFit's instruments and locations: nearly each of them holds one of its kept-back triples.
DEVELOPMENT = ("sp10k-subjects", "sp10k-adjectives", "pap", "practice")
KEPT_BACK = (
    "pado-all",
    "mcrae-all",
    "sp10k",
    "ferretti-instruments",
    "ferretti-locations",
    "dtfit",
)
THREE_CONDITIONS = Path(__file__).parents[2] / "tests/cases/judgements/three-conditions.csv"


def fold_of(word: str) -> int:
    """A fifth of all words are `FROZEN`, by their spelling alone."""
    return hashlib.sha256(word.encode()).digest()[0] % 10 // 2 - 1


def labelled(corpus: str) -> pd.DataFrame:
    """The model-labelled pairs and events."""
    rows = pd.read_csv(LABELS / f"{corpus}.csv", keep_default_na=False)
    items = []
    for row in rows.to_dict("records"):
        phrase = "amod" if row["set"] == "adjective" else f"pp_{row['preposition']}"
        nouns = {"dobj": row["object"], "nsubj": row["subject"], phrase: row["noun"]}
        (relation, noun), *others = [(name, noun) for name, noun in nouns.items() if noun]
        items.append((relation, row["verb"], noun, spell_others(others)))
    typed = pd.DataFrame(items, columns=["relation", "predicate", "argument", "others"])
    found = lemmatise_pairs(typed, load_corpus(corpus), are_lemmas=True)
    return found.assign(**rows[["set", "rating"]], is_typicality=rows["set"] == "typicality")


def sentences(corpus: str) -> pd.DataFrame:
    """The model-labelled ones. `set` is their structure, and `group` what must stay together."""
    rows = pd.read_csv(LABELS / f"{corpus}-sentences.csv")
    return _parsed(rows.assign(group=rows["set"].astype(str), set=rows["structure"]), corpus)


def kauf() -> pd.DataFrame:
    """Kauf, Ivanova et al. 2023, from the folder that RSP_SHARED names."""
    rows = pd.read_csv(Path(os.environ["RSP_SHARED"], "ratings", "kauf-means.csv"))
    return _parsed(rows.assign(group=rows["set"] + rows["item"].astype(str), set="kauf"), "english")


def _parsed(rows: pd.DataFrame, corpus: str) -> pd.DataFrame:
    items = lemmatise_pairs(events_in(rows["sentence"].tolist(), corpus), load_corpus(corpus))
    return items.assign(**rows[["set", "group", "rating"]], is_typicality=False)


def published(name: str) -> pd.DataFrame:
    items = rated_lemmas(load_ratings(name), load_corpus()).reset_index(drop=True)
    low, high = rating_sets()[name].scale if name in rating_sets() else (1, 7)
    rating = 1 + 6 * (items["rating"] - low) / (high - low)
    return items.assign(set=name, rating=rating, is_typicality=True)


def joined(*tables: pd.DataFrame) -> pd.DataFrame:
    items = pd.concat(tables, ignore_index=True)
    return items.assign(others=items["others"].fillna(""))


def kept_back() -> pd.DataFrame:
    rows = pd.read_csv(THREE_CONDITIONS)
    words = {"predicate": rows["verb"], "argument": rows["object"]}
    conditions = pd.DataFrame({"relation": "dobj", **words, "others": "nsubj: " + rows["subject"]})
    return joined(*map(published, KEPT_BACK), conditions)


def holds_any(items: pd.DataFrame, others: pd.DataFrame) -> np.ndarray:
    """Whether each item has all the parts of one of the `others`, with or without more."""
    pair = ["relation", "predicate", "argument"]
    ours, theirs = (parts_of(each)[["item", *pair]].drop_duplicates() for each in (items, others))
    shared = ours.merge(theirs, on=pair, suffixes=("", "_other")).groupby(["item", "item_other"])
    sizes = shared.size().reset_index(name="size")
    is_whole = sizes["size"] == sizes["item_other"].map(theirs["item"].value_counts())
    return np.isin(np.arange(len(items)), sizes["item"][is_whole])


def has_frozen_verb(items: pd.DataFrame) -> np.ndarray:
    parts = parts_of(items)
    return np.bincount(parts["item"], parts["predicate"].map(fold_of) == FROZEN) > 0


def for_fitting(corpus: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """For the judge: the pairs and events, and the sentences. None has a frozen verb or a
    kept-back item in it."""
    words, texts = labelled(corpus), sentences_for_fitting(corpus)
    if corpus == "english":
        words = joined(words, *map(published, DEVELOPMENT))
        words = words[~holds_any(words, kept_back())]
    words, texts = (each[~has_frozen_verb(each)].reset_index(drop=True) for each in (words, texts))
    return words, texts


def sentences_for_fitting(corpus: str) -> pd.DataFrame:
    """Without the frozen fifth of the groups, and without any kept-back item."""
    texts = sentences(corpus)
    if corpus == "english":
        texts = joined(texts, kauf())
        texts = texts[~holds_any(texts, kept_back())]
    return texts[texts["group"].map(fold_of) != FROZEN].reset_index(drop=True)
