"""Derive the bundled noun taxonomy from WordNet 3.0's database files."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

UPWARD_POINTERS = ("@", "@i")  # hypernym, instance


def _records(path: Path) -> Iterator[list[str]]:
    lines = path.read_text("utf-8").splitlines()
    return (line.split() for line in lines if not line.startswith(" "))


def licence(wordnet: Path) -> str:
    lines = (wordnet / "data.noun").read_text("utf-8").splitlines()
    return "".join(line[4:].strip() + "\n" for line in lines if line.startswith(" "))


def taxonomy(wordnet: Path) -> pd.DataFrame:
    """A concept is named as usual, by its first word and that word's sense number: food.n.02."""
    senses = {fields[0]: fields[-int(fields[2]) :] for fields in _records(wordnet / "index.noun")}
    names, rows = {}, []
    for offset, _, _, size, *rest in _records(wordnet / "data.noun"):
        end = 2 * int(size, 16)
        words = list(dict.fromkeys(word.lower() for word in rest[:end:2]))
        pointers = rest[end + 1 : end + 1 + 4 * int(rest[end])]
        links = zip(pointers[::4], pointers[1::4], strict=True)
        names[offset] = f"{words[0]}.n.{senses[words[0]].index(offset) + 1:02}"
        rows.append((offset, [target for kind, target in links if kind in UPWARD_POINTERS], words))
    return pd.DataFrame(
        {
            "concept": names[offset],
            "parents": "|".join(names[parent] for parent in parents),
            "words": "|".join(words).replace("_", " "),
        }
        for offset, parents, words in rows
    )
