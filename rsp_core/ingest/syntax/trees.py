"""A dependency tree, the same whether it comes from a treebank or from a parser."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa


class Tree(NamedTuple):
    """One entry a token in each field. `heads` are positions from 0, with -1 for the root."""

    forms: Sequence[str]
    lemmas: Sequence[str]
    pos: Sequence[str]  # universal
    tags: Sequence[str]  # the language's own
    features: Sequence[str]
    labels: Sequence[str]
    heads: Sequence[int]
    text: str = ""


def trees_of(tokens: pa.Table, with_text: bool) -> Iterator[Tree]:
    """From the table that `Parser.parse` gives."""
    if not len(tokens):
        return
    names = "form", "lemma", "pos", "tag", "features", "label"
    forms, lemmas, pos, tags, features, labels = (
        tokens[name].to_numpy().tolist() for name in names
    )
    is_start, offsets = tokens["starts"].to_numpy(), tokens["head"].to_numpy().astype(int)
    starts = np.flatnonzero(is_start)
    positions = np.arange(len(forms)) - starts[np.cumsum(is_start) - 1]
    heads = np.where(offsets == 0, -1, positions + offsets).tolist()
    spaces = np.where(tokens["space"].to_numpy(), " ", "").tolist() if with_text else []
    for start, end in zip(starts.tolist(), [*starts[1:].tolist(), len(forms)], strict=True):
        span = slice(start, end)
        text = "".join(map(str.__add__, forms[span], spaces[span])).strip() if with_text else ""
        yield Tree(
            forms[span],
            lemmas[span],
            pos[span],
            tags[span],
            features[span],
            labels[span],
            heads[span],
            text,
        )
