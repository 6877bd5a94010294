"""A noun taxonomy: concepts, their parents, and the words that can mean them."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

import pandas as pd

from rsp_core.corpora.words import normalise
from rsp_core.errors import InputError

TAXONOMY_COLUMNS = ["concept", "parents", "words"]
ROOT = "(anything)"


@dataclass(frozen=True, eq=False)
class Taxonomy:
    """Concepts are numbered with parents before children, and 0 is the one root."""

    names: list[str]
    parents: list[list[int]]
    senses: dict[str, list[int]]
    digest: str

    @classmethod
    def from_table(cls, table: pd.DataFrame) -> Taxonomy:
        above: dict[str, set[str]] = {}
        meanings: dict[str, set[str]] = {}
        rows = sorted(zip(*(table[column].tolist() for column in TAXONOMY_COLUMNS), strict=True))
        for name, parents, words in rows:
            if not (concept := normalise(name)):
                raise InputError(
                    f"The taxonomy has a row without a concept: “{parents}”, “{words}”."
                )
            own = above.setdefault(concept, set())
            for parent in _split(parents):
                own.add(parent)
                above.setdefault(parent, set())
            for word in _split(words):
                meanings.setdefault(word, set()).add(concept)
        if len(tops := [concept for concept in above if not above[concept]]) > 1:
            above.update({top: {ROOT} for top in tops}, **{ROOT: set()})
        try:
            names = list(TopologicalSorter({k: sorted(v) for k, v in above.items()}).static_order())
        except CycleError as error:
            raise InputError(f"The taxonomy has a cycle: {' → '.join(error.args[1])}.") from error
        number = {name: position for position, name in enumerate(names)}
        return cls(
            names,
            [sorted(number[parent] for parent in above[name]) for name in names],
            {word: sorted(number[name] for name in some) for word, some in meanings.items()},
            hashlib.sha256(repr(rows).encode()).hexdigest()[:16],
        )

    def __repr__(self) -> str:
        return f"<Taxonomy: {len(self.names):,} concepts, {len(self.senses):,} words>"

    @property
    def nbytes(self) -> int:
        return 200 * (len(self.names) + len(self.senses))


def _split(cell: str) -> list[str]:
    return [part for part in map(normalise, cell.split("|")) if part]
