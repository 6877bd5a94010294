"""What a piece of input yields, and how such yields add up."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from rsp_core.runtime.kept_tables import keep_table, kept_table

KEYS = ["relation", "predicate", "argument"]
MOST_PROBLEMS_KEPT = 50
_SCHEMA = pa.schema([*((key, pa.string()) for key in KEYS), ("count", pa.int64())])
_COUNTERS = ("read", "skipped", "dependencies", "languages", "pipelines", "words")

Triple = tuple[str, str, str]
Examples = dict[Triple, list[str]]


@dataclass
class Tally:
    pairs: pa.Table = field(default_factory=_SCHEMA.empty_table)
    examples: Examples = field(default_factory=dict)
    read: Counter[str] = field(default_factory=Counter)  # tokens, sentences, rows
    skipped: Counter[str] = field(default_factory=Counter)  # by reason
    problems: list[str] = field(default_factory=list)  # the first few, with file and line
    dependencies: Counter[str] = field(default_factory=Counter)  # counted, or why not
    languages: Counter[str] = field(default_factory=Counter)  # sentences of each
    pipelines: Counter[str] = field(default_factory=Counter)  # likewise
    words: Counter[str] = field(default_factory=Counter)  # observations of lemmas, and of forms
    # Of a whole build only:
    name: str = "corpus"
    notes: list[str] = field(default_factory=list)  # how each table was read, and the problems
    inputs: dict[str, list[str]] = field(default_factory=dict)  # for the record; see `summands`
    record: dict[str, Any] = field(default_factory=dict)  # of the one input, if it is a corpus
    genres: dict[str, Any] = field(default_factory=dict)  # likewise
    _distinct: int = 0

    @property
    def nbytes(self) -> int:
        return self.pairs.nbytes + 600 * len(self.examples)

    @staticmethod
    def table(pairs: pd.DataFrame) -> pa.Table:
        return pa.Table.from_pandas(pairs, _SCHEMA, preserve_index=False).replace_schema_metadata()

    @staticmethod
    def counted(triples: Counter[Triple]) -> pa.Table:
        columns: Iterable[Iterable[str]] = zip(*triples, strict=True) if triples else [[]] * 3
        return pa.table([*map(list, columns), list(triples.values())], schema=_SCHEMA)

    def skip(self, reason: str, problem: str, times: int = 1) -> None:
        self.skipped[reason] += times
        self.problems = [*self.problems, problem][:MOST_PROBLEMS_KEPT]

    def add(self, other: Tally, most_examples: int) -> None:
        self.pairs = pa.concat_tables([self.pairs, other.pairs])
        # Merging whenever the table has doubled keeps memory in step with the distinct pairs.
        if len(self.pairs) > max(2 * self._distinct, 1_000_000):
            self.merge()
        for triple, sentences in other.examples.items():
            kept = dict.fromkeys(self.examples.get(triple, []) + sentences)
            self.examples[triple] = list(kept)[:most_examples]
        for name in _COUNTERS:
            setattr(self, name, getattr(self, name) + getattr(other, name))
        self.problems = (self.problems + other.problems)[:MOST_PROBLEMS_KEPT]

    def merge(self) -> None:
        summed = self.pairs.group_by(KEYS).aggregate([("count", "sum")])
        self.pairs = summed.select([*KEYS, "count_sum"]).rename_columns(_SCHEMA.names)
        self._distinct = len(self.pairs)

    def save(self, path: Path) -> None:
        notes = {name: getattr(self, name) for name in (*_COUNTERS, "problems")}
        metadata = {"notes": json.dumps(notes), "examples": json.dumps(list(self.examples.items()))}
        keep_table(self.pairs.replace_schema_metadata(metadata), path)

    @classmethod
    def load(cls, path: Path) -> Tally | None:
        if (table := kept_table(path)) is None:
            return None
        notes, examples = (json.loads(table.schema.metadata[k]) for k in (b"notes", b"examples"))
        return cls(
            table.replace_schema_metadata(),
            {tuple(triple): sentences for triple, sentences in examples},
            problems=notes["problems"],
            **{name: Counter(notes.get(name, {})) for name in _COUNTERS},  # type: ignore[arg-type]
        )
