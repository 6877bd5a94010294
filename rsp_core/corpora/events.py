"""Items with several nouns, such as "the mechanic checked the brakes", in a table of pairs.

An item's main noun is its `argument`. If any item has more, the column `others` holds them, as in
"nsubj: mechanic; pp_with: wrench". The column `names` lists the relations whose noun is a name.
"""

from collections.abc import Iterable

import numpy as np
import pandas as pd

_ROLES = {"nsubj": "subject", "dobj": "object", "pp_with": "instrument", "pp_in": "location"}


def role_of(relation: str) -> str:
    if relation.startswith("pp_") and relation not in _ROLES:
        return f"{relation.removeprefix('pp_')}-phrase"
    return _ROLES.get(relation, "noun" if relation == "amod" else relation)


def spell_others(nouns: Iterable[tuple[str, str]]) -> str:
    return "; ".join(f"{relation}: {noun.replace(';', ',')}" for relation, noun in nouns if noun)


def parts_of(items: pd.DataFrame) -> pd.DataFrame:
    """One pair for each noun of each item: `item` (its position), `relation`, `predicate` and
    `argument`. The main nouns come first, in the items' order."""
    main = items[["relation", "predicate", "argument"]].reset_index(drop=True)
    more = [
        (at, relation, verb, noun)
        for at, (verb, others) in enumerate(
            zip(items["predicate"], items.get("others", ()), strict=False)
        )
        for relation, _, noun in (part.partition(": ") for part in others.split("; ") if part)
    ]
    main.insert(0, "item", np.arange(len(main)))
    return (
        pd.concat([main, pd.DataFrame(more, columns=main.columns)], ignore_index=True)
        if more
        else main
    )


def in_sentence_order(relation: str) -> int:
    return {"nsubj": 0, "dobj": 1}.get(relation, 2)
