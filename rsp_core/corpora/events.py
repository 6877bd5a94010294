"""Items with several nouns, such as "the mechanic checked the brakes", in a table of pairs.

An item's main noun is its `argument`. If any item has more, the column `others` holds them, as in
"nsubj: mechanic; pp_with: wrench". A noun of another verb or adjective names it: "amod of rusty:
brake". The column `names` lists the relations whose noun is a name. An item that was a `sentence`
keeps it, with the number of `unread` words that are in no pair, and any `doubt` about its parse.
"""

from collections.abc import Iterable

import numpy as np
import pandas as pd

RECIPIENT = "iobj"
OF_SENTENCES = ["sentence", "unread", "doubt"]
ROLE_NAMES = {
    "nsubj": "subject",
    "dobj": "object",
    RECIPIENT: "recipient",
    "pp_with": "instrument",
    "pp_in": "location",
}


def role_of(relation: str) -> str:
    if relation.startswith("pp_") and relation not in ROLE_NAMES:
        return f"{relation.removeprefix('pp_')}-phrase"
    return ROLE_NAMES.get(relation, "noun" if relation == "amod" else relation)


def preposition_of(relation: str) -> str:
    """The one that leads its noun in an English sentence; "" for a subject or an object."""
    return "to" if relation == RECIPIENT else relation.partition("pp_")[2].replace("_", " ")


def slot_of(relation: str, predicate: str, main_predicate: str) -> str:
    """What stands before a noun in `others`."""
    if predicate == main_predicate:
        return relation
    return f"{relation} of {predicate.replace(';', ',').replace(':', '')}"


def spell_others(nouns: Iterable[tuple[str, str]]) -> str:
    return "; ".join(f"{slot}: {noun.replace(';', ',')}" for slot, noun in nouns if noun)


def parts_of(items: pd.DataFrame) -> pd.DataFrame:
    """One pair for each noun of each item: `item` (its position), `relation`, `predicate` and
    `argument`, and its item's `OF_SENTENCES` if it has those. The main nouns come first,
    in the items' order."""
    parts = items[["relation", "predicate", "argument"]].reset_index(drop=True)
    parts.insert(0, "item", np.arange(len(parts)))
    more = []
    others = items["others"].tolist() if "others" in items else []
    for item, (verb, spelled) in enumerate(zip(items["predicate"].tolist(), others, strict=False)):
        for other in filter(None, spelled.split("; ")):
            slot, _, noun = other.partition(": ")
            relation, _, predicate = slot.partition(" of ")
            more.append((item, relation, predicate or verb, noun))
    if more:
        parts = pd.concat([parts, pd.DataFrame(more, columns=parts.columns)], ignore_index=True)
    whole = [name for name in OF_SENTENCES if name in items]
    return parts.assign(**{name: items[name].to_numpy()[parts["item"]] for name in whole})


def are_complete(items: pd.DataFrame) -> pd.Series:
    """A sentence is an item even where the parser finds nothing in it: some models need none."""
    needed = ["sentence"] if "sentence" in items else ["predicate", "argument"]
    return (items[needed] != "").all(axis=1)


def others_in_words(others: pd.Series) -> pd.Series:
    """With roles in the place of relations, as in "subject: mechanic"."""
    return others.str.replace(r"(^|; )([^ :]+)", lambda m: m[1] + role_of(m[2]), regex=True)


def in_sentence_order(relation: str) -> int:
    return {"nsubj": 0, "dobj": 1}.get(relation, 2)
