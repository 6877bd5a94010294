"""All of a corpus's observations in memory, with words as categories."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from scripts.corpora.observations import KINDS

_WORDS = ("lemma", "modifier", "relation", "predicate")
_SHORTEST_REPEAT = 8  # tokens; anyone may write "She opened the door."


@dataclass(frozen=True)
class Occurrences:
    """`pairs.noun` is a row of `nouns`, and `nouns.sentence` a row of `sentences`."""

    sentences: pd.DataFrame  # source, document, passage, tokens, is_repeat
    nouns: pd.DataFrame
    pairs: pd.DataFrame
    words: pd.DataFrame  # by source, lemma and part of speech


def read_occurrences(folders: Mapping[str, Path]) -> Occurrences:
    """From each source's folder of observations."""
    parts: dict[str, list[pa.Table]] = {kind: [] for kind in KINDS}
    first = dict.fromkeys(["document", "passage", "sentence", "noun", "clause"], 0)
    for number, folder in enumerate(folders.values()):
        for path in sorted(folder.glob("*-pairs.parquet")):
            piece = {kind: _read(path, kind, first) for kind in KINDS}
            for kind in ("sentences", "words"):
                source = np.full(len(piece[kind]), number, np.int8)
                piece[kind] = piece[kind].append_column("source", [source])
            for kind, table in piece.items():
                parts[kind].append(table)
            first["sentence"] += len(piece["sentences"])
            first["noun"] += len(piece["nouns"])
            first["clause"] += int(piece["sentences"]["tokens"].to_numpy().sum())
            first["passage"] = piece["sentences"]["passage"][-1].as_py() + 1
        first["document"] = piece["sentences"]["document"][-1].as_py() + 1
    sentences, nouns, words, pairs = (_joined(parts.pop(kind), list(folders)) for kind in KINDS)
    is_repeat = sentences.pop("hash").duplicated() & (sentences["tokens"] >= _SHORTEST_REPEAT)
    return Occurrences(sentences.assign(is_repeat=is_repeat), nouns, pairs, words)


def _read(pairs: Path, kind: str, first: Mapping[str, int]) -> pa.Table:
    """With its numbers counted on from the pieces before."""
    path = pairs.with_name(pairs.name.replace("pairs", kind))
    table = pq.ParquetFile(
        path, read_dictionary=set(_WORDS) & set(pq.read_schema(path).names)
    ).read()
    for at, name in enumerate(table.column_names):
        if name in first:
            table = table.set_column(
                at, name, [(table[name].to_numpy() + first[name]).astype(np.int32)]
            )
    return table.replace_schema_metadata()


def _joined(tables: list[pa.Table], sources: Sequence[str]) -> pd.DataFrame:
    joined = pa.concat_tables(tables).to_pandas()
    if "source" in joined:
        joined["source"] = pd.Categorical.from_codes(joined["source"], sources)
    return joined
