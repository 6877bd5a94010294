"""The pseudo-disambiguation task: which pairs are hidden, and what each must beat."""

from __future__ import annotations

import functools
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rsp_core.corpora.catalog import data_file
from rsp_core.corpora.confounders import HELD_OUT_SHARE, draw_confounders, hold_out
from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.counts import Counts
from rsp_core.corpora.words import describe_relation, normalise_relation
from rsp_core.errors import SettingError, UnavailableError
from rsp_core.ingest.load import Given, load_corpus
from rsp_core.numeric.arrays import Indices
from rsp_core.phrases import number_of
from rsp_core.runtime.cache import cached

HALVES = {"dev": "development half", "test": "test half", "all": "both halves"}
CONFOUNDERS = ("random", "nearest")
HELD_OUT = "held-out"
FEWEST_PAIRS = 10
_HELD_OUT_ORIGIN, _EWT = "held out of the corpus", "the English Web Treebank"


@dataclass(frozen=True, eq=False)
class Task:
    """Models see `training` alone. Rows and columns are positions in its vocabularies."""

    training: Corpus
    relation: str
    pairs: pd.DataFrame  # predicate, argument, count, half, row, column
    confounders: dict[str, Indices]  # for each kind, pairs × draws
    in_vocabulary: float  # the share of the test pairs whose words the corpus has
    deleted: float  # the share of the corpus's observations that was hidden
    origin: str
    seed: int
    digest: str

    def __repr__(self) -> str:
        return f"<Task: {len(self.pairs):,} {self.relation} pairs {self.origin}, seed {self.seed}>"

    @property
    def is_public(self) -> bool:
        return self.training.is_public and self.origin in (_HELD_OUT_ORIGIN, f"from {_EWT}")

    def half(self, name: str) -> np.ndarray:
        if name not in HALVES:
            raise SettingError(f"The split must be one of {', '.join(HALVES)}, not “{name}”.")
        return (self.pairs["half"] == name).to_numpy() | (name == "all")

    def cells(self, half: str) -> tuple[Indices, dict[str, Indices]]:
        """What a model must score: a column of rows, and for each row its real noun's column and
        its confounders' columns."""
        chosen = self.half(half)
        rows, real = (self.pairs.loc[chosen, [side]].to_numpy() for side in ("row", "column"))
        return rows, {"real": real, **{k: self.confounders[k][chosen] for k in CONFOUNDERS}}

    def describe(self, half: str = "dev") -> str:
        """A sentence on the test pairs, for a caption."""
        pairs = number_of(int(self.half(half).sum()), "pairs")
        return (
            f"{pairs} with {describe_relation(self.relation)}, {self.origin}, {HALVES[half]}, seed "
            f"{self.seed}. Hiding both halves deleted {self.deleted:.1%} of the observations."
        )


def make_task(
    corpus: Corpus | Given,
    relation: str = "dobj",
    test: Corpus | Given | None = None,
    seed: int = 0,
    draws: int = 100,
) -> Task:
    """Hide test pairs from a corpus, and draw nouns for each to be scored against.

    Args:
        corpus: What the models learn from, less the test pairs.
        relation: The relation to test.
        test: The test pairs, as a corpus, a file or a DataFrame; or "held-out", for pairs of the
            corpus itself. By default, the English Web Treebank for the bundled English subjects
            and objects, and held-out pairs for all else.
        seed: Of the halves and the confounders.
        draws: How many random confounders each pair gets.

    >>> import rsp_core
    >>> make_task(rsp_core.load_corpus("english"), test="held-out")
    <Task: 6,000 dobj pairs held out of the corpus, seed 0>
    """
    corpus = corpus if isinstance(corpus, Corpus) else load_corpus(corpus)
    relation = normalise_relation(relation)
    if draws < 1 or seed < 0:
        raise SettingError("A task takes at least one draw, and a seed from 0.")
    if test is None:
        test = default_test(corpus, relation) or HELD_OUT
    if isinstance(test, str) and test == HELD_OUT:
        return _make_task(corpus, relation, None, _HELD_OUT_ORIGIN, seed, draws)
    counts = test if isinstance(test, Corpus) else load_corpus(test, relation)
    origin = "from a table" if isinstance(test, pd.DataFrame) else f"from {counts.title}"
    return _make_task(corpus, relation, counts[relation], origin, seed, draws)


def check_task(given: object) -> None:
    if not isinstance(given, Task):
        raise SettingError(f"This takes a task, not a {type(given).__name__}. make_task makes one.")


def default_test(corpus: Corpus, relation: str) -> Corpus | None:
    is_english = corpus.is_bundled and corpus.language == "en"
    return _ewt() if is_english and relation in _ewt() else None


@functools.cache
def _ewt() -> Corpus:
    return replace(load_corpus(data_file("ewt-counts.tsv")), name=_EWT)


@cached
def _make_task(
    corpus: Corpus, relation: str, test: Counts | None, origin: str, seed: int, draws: int
) -> Task:
    counts, random = corpus[relation], np.random.default_rng(seed)
    offered = hold_out(counts, random) if test is None else test.to_frame()
    is_known = counts.predicates.find(offered["predicate"]) >= 0
    is_known &= counts.arguments.find(offered["argument"]) >= 0
    pairs = offered[is_known].reset_index(drop=True)
    training = corpus.without(relation, pairs["predicate"], pairs["argument"])
    if len(pairs) < FEWEST_PAIRS or relation not in training:
        raise UnavailableError(_too_small(counts, test, len(pairs)))

    left = training[relation]
    pairs["half"] = np.where(random.permutation(len(pairs)) % 2, "test", "dev")
    pairs["row"] = left.predicates.find(pairs["predicate"])
    pairs["column"] = left.arguments.find(pairs["argument"])
    confounders = draw_confounders(
        left, pairs["row"].to_numpy(), pairs["column"].to_numpy(), draws, random
    )
    digest = f"{corpus.digest} {relation} {test and test.digest} {seed} {draws}"
    deleted = 1 - left.total / counts.total
    return Task(
        training,
        relation,
        pairs,
        confounders,
        float(is_known.mean()),
        deleted,
        origin,
        seed,
        digest,
    )


def _too_small(counts: Counts, test: Counts | None, usable: int) -> str:
    if test is None:
        pairs = number_of(counts.matrix.nnz, "distinct pairs")
        return (
            f"This corpus is too small to evaluate: it has {pairs} in this relation, and "
            f"holding out {HELD_OUT_SHARE:.0%} takes at least {FEWEST_PAIRS / HELD_OUT_SHARE:.0f}. "
            "You can still explore it."
        )
    return (
        f"Too small to evaluate: the corpus has both words of {usable} test pairs. It needs at "
        f"least {FEWEST_PAIRS}, and other pairs to learn from."
    )
