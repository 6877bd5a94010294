"""What a checked list says about the words of each item, whatever the model."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from rsp_core.corpora.events import in_sentence_order, role_of
from rsp_core.corpora.frequency import zipf_frequencies
from rsp_core.corpora.names import split_name
from rsp_core.corpora.words import predicate_kind
from rsp_core.ingest.syntax.sentences.marks import Span, find_words, unmarked
from rsp_core.ingest.syntax.sentences.reading import Reading
from rsp_core.ingest.tables.headers import squeezed

_CRITICAL_HEADERS = ("critical", "criticalword", "criticalregion", "target", "targetword")
_MOST_OF_A_ROLE = 3  # words that get columns


class Critical(NamedTuple):
    span: Span | None
    note: str = ""


def written_parts(parts: pd.DataFrame, readings: Sequence[Reading] | None) -> pd.DataFrame:
    """The parts with their words as a participant sees them, before any lemma is found."""
    if readings is None:
        return parts
    words = [
        (
            item,
            part.relation,
            reading.text[slice(*part.predicate_span)],
            reading.text[slice(*part.argument_span)],
        )
        for item, reading in enumerate(readings)
        for part in reading.parts
    ]
    return pd.DataFrame(words, columns=["item", "relation", "predicate", "argument"])


def word_measures(written: pd.DataFrame, size: int, language: str | None) -> pd.DataFrame:
    """The `_length` and `_zipf` of the word in each role. A second object is `object_2`."""
    columns: dict[str, dict[int, str]] = {}
    seen: dict[tuple[int, str], list[str]] = {}
    for item, relation, predicate, noun in written[
        ["item", "relation", "predicate", "argument"]
    ].to_numpy():
        for role, word in ((predicate_kind(relation), predicate), (role_of(relation), noun)):
            earlier = seen.setdefault((item, role), [])
            if word and word not in earlier and len(earlier) < _MOST_OF_A_ROLE:
                earlier.append(word)
                name = role if len(earlier) == 1 else f"{role}_{len(earlier)}"
                columns.setdefault(name, {})[item] = word
    words = {name: [own.get(item, "") for item in range(size)] for name, own in columns.items()}
    order = sorted(words, key=lambda name: {"subject": 0, "verb": 1, "object": 2}.get(name, 3))
    measures = (measures_of(words[name], language).add_prefix(f"{name}_") for name in order)
    return pd.concat([pd.DataFrame(index=range(size)), *measures], axis=1)


def measures_of(words: Sequence[str], language: str | None) -> pd.DataFrame:
    """`length` in characters and `zipf`; empty for an empty word."""
    lengths = pd.array([len(word) or None for word in words], "Int64")
    return pd.DataFrame({"length": lengths, "zipf": zipf_frequencies(words, language)})


def critical_words(sentences: Sequence[str], rows: pd.DataFrame) -> list[Critical]:
    """Where each sentence is marked, or else what a column such as `critical` names: its words,
    or a word's number from 1."""
    headed = (c for c in rows if squeezed(c) in _CRITICAL_HEADERS)
    column = next(headed, None)
    cells = rows[column].astype("str").fillna("").tolist() if column else [""] * len(rows)
    return [
        _critical(sentence, cell.strip()) for sentence, cell in zip(sentences, cells, strict=True)
    ]


def _critical(sentence: str, cell: str) -> Critical:
    text, marked = unmarked(sentence)
    if marked or not cell or find_words(cell, text):  # `target` may head the sentences themselves
        return Critical(marked)
    found = find_words(text, cell)
    if not found and re.fullmatch(r"[1-9]\d{0,2}(\.0)?", cell):
        words = [match.span() for match in re.finditer(r"[^\W_](?:\S*[^\W_])?", text)]
        found = words[int(float(cell)) - 1 :][:1]
    if len(found) == 1:
        return Critical(found[0])
    if found:
        return Critical(None, f"the critical word “{cell}” stands more than once; mark it with * *")
    return Critical(None, f"the critical word “{cell[:40]}” is not in the sentence")


def what_was_read(
    readings: Sequence[Reading], parts: pd.DataFrame, is_scored: np.ndarray
) -> pd.DataFrame:
    """`read` has the clauses that were scored, `left_out` the other content words, and `marked`
    the sentence with those in ⟦ ⟧."""
    words, rows = parts[["relation", "predicate", "argument"]].to_numpy(), []
    for item, own in parts.groupby("item").indices.items():
        reading = readings[item]
        spans = reading.left_out(is_scored[own].tolist())
        left_out = ", ".join(reading.text[start:end] for start, end in spans)
        rows.append(
            (
                _clauses(words[own][is_scored[own]].tolist()),
                left_out,
                _bracketed(reading.text, spans),
            )
        )
    return pd.DataFrame(rows, columns=["read", "left_out", "marked"])


def _clauses(parts: list[list[str]]) -> str:
    """As in "nurse give pill, recipient patient; small pill"."""
    clauses = []
    for predicate in dict.fromkeys(part[1] for part in parts):
        nouns: dict[str, list[str]] = {}
        for relation, verb, noun in sorted(parts, key=lambda part: in_sentence_order(part[0])):
            name, named = split_name(noun)
            if verb == predicate:
                nouns.setdefault(relation, []).append(name.title() if named else noun)
        phrases = {relation: " and ".join(some) for relation, some in nouns.items()}
        words = [
            phrases.pop("nsubj", ""),
            predicate,
            phrases.pop("dobj", ""),
            phrases.pop("amod", ""),
        ]
        rest = [f"{_link(relation)} {phrase}" for relation, phrase in phrases.items()]
        clauses.append(", ".join([" ".join(filter(None, words)), *rest]))
    return "; ".join(clauses)


def _link(relation: str) -> str:
    return relation.partition("pp_")[2].replace("_", " ") or role_of(relation)


def _bracketed(text: str, spans: list[Span]) -> str:
    for start, end in reversed(spans):
        text = f"{text[:start]}⟦{text[start:end]}⟧{text[end:]}"
    return text
