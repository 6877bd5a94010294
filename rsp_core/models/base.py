"""What every model is: fitted on a corpus and a relation, it scores pairs."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property  # noqa: TID251 (of users' models too)
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.counts import Counts
from rsp_core.corpora.words import normalise_relation
from rsp_core.errors import NotFittedError, SettingError, UnavailableError
from rsp_core.models.settings import Configurable, with_own_containers
from rsp_core.numeric.arrays import Floats, Indices, blocks, distinct, largest
from rsp_core.runtime.memory import check_memory

_CELLS_AT_ONCE = 40_000_000


class Model(Configurable, ABC):
    """A subclass declares parameters and computes blocks of scores. Its docstring is its help.

    After `fit` it has `corpus`, `relation` and `counts`. For a model that works on words and not
    on their positions, subclass `PairModel`.

    >>> import rsp_core
    >>> class Seen(rsp_core.Model):
    ...     def block(self, rows, columns):
    ...         return self.counts.matrix[rows][:, columns].toarray() > 0
    >>> Seen().fit(rsp_core.load_corpus()).score("eat", "bread").tolist()
    [1.0]
    """

    source: ClassVar[str] = "not stated"
    compares_relations: ClassVar[bool] = False  # whether its scores share one scale
    is_slow: ClassVar[bool] = True  # whether a page should leave it to a background job
    is_vectorised: ClassVar[bool] = False  # whether a large block costs less than its needed rows
    has_own_data: bool = False  # whether it knows more than the corpus that it is given
    is_costly: bool = False  # whether each pair takes long, so that evaluations take a sample
    reads_sentences: bool = False  # whether `score_events` reads every word, and needs no parse

    corpus: Corpus
    relation: str
    counts: Counts
    _is_sceptical = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "block" in vars(cls) and "_cells" not in vars(cls):
            cls._cells = Model._cells  # type: ignore[method-assign]  # no shortcut past it

    if not TYPE_CHECKING:  # or no misspelt attribute would be found

        def __getattr__(self, name: str) -> object:
            if "counts" in vars(self) or name.startswith("__"):
                return object.__getattribute__(self, name)
            raise NotFittedError(
                f"The model {self.name} is not fitted. Call its fit(corpus, relation) first. "
                f"(It was asked for “{name}”.)"
            )

    def __repr__(self) -> str:
        if "counts" not in vars(self):
            return super().__repr__()
        return f"<{super().__repr__()} fitted on {self.corpus.name}, {self.relation}>"

    def runs_on(self, corpus: Corpus, relation: str) -> bool:
        """Whether the corpus has what the model needs, such as a taxonomy of its nouns."""
        try:
            self._check(corpus, relation)
        except UnavailableError:
            return False
        return True

    def fit(self, corpus: Corpus, relation: str = "dobj") -> Self:
        """Learn from one relation of a corpus, and give back this model.

        Args:
            corpus: From `load_corpus` or `build_corpus`.
            relation: One of `corpus.relations`, or a role such as "subject".

        >>> import rsp_core
        >>> rsp_core.RSP(delta=2).fit(rsp_core.load_corpus("english"), "subject")
        <RSP(delta=2.0) fitted on english, nsubj>
        """
        if not isinstance(corpus, Corpus):
            raise SettingError(
                f"fit takes a Corpus, not a {type(corpus).__name__}. load_corpus makes one."
            )
        relation = normalise_relation(relation)
        counts, unfitted = corpus[relation], with_own_containers(self._unfitted_state())
        self._restore(unfitted)
        self.counts, self.corpus, self.relation = counts, corpus, relation
        try:
            self._check(corpus, relation)
            advice = "Choose smaller settings, or prune the corpus (rsp build --min-predicate)."
            check_memory(self._bytes_needed(), self.label, advice)
            self._learn()
        except BaseException:
            self._restore(unfitted)  # half a fit must not give scores
            raise
        self._around_fit = unfitted, dict(vars(self))
        return self

    def _restore(self, state: dict[str, Any]) -> None:
        vars(self).clear()
        vars(self).update(with_own_containers(state))

    def _unfitted_state(self) -> dict[str, Any]:
        """As before the fit, with what was set from outside since. Nothing learned stays."""
        before, after = vars(self).get("_around_fit", (vars(self), vars(self)))
        since = {
            name: value
            for name, value in vars(self).items()
            if not name.startswith("_")
            and (name not in after or after[name] is not value)
            and not isinstance(getattr(type(self), name, None), cached_property)
        }
        return before | since

    def fitted_on(self, corpus: Corpus, relation: str) -> Self:
        """As `fit`, for a copy."""
        other = self.but()
        other.fit(corpus, relation)
        return other

    def sceptical(self) -> Self:
        """The same fit, but a pair that was seen once gets no credit for that occurrence, which
        may be a parser's slip. Models that cannot take it out give their usual scores."""
        other = copy.copy(self)
        other._is_sceptical = True
        return other

    def prepare_lists(self) -> None:
        """Do now, with progress, whatever slow work a score for every noun would need."""

    def on(self, relation: str) -> Self:
        """The same model, fitted on another relation of its corpus."""
        is_same = normalise_relation(relation) == self.relation
        return self if is_same else self.fitted_on(self.corpus, relation)

    def lists(self, side: str) -> np.ndarray:
        """Whether each "predicate" or "argument" may stand in a list of the best ones."""
        return self.corpus.lists(self.relation, side)

    def score(self, predicates: Iterable[str], arguments: Iterable[str]) -> Floats:
        """One score a pair, higher for more plausible; NaN where a word is unknown.

        Args:
            predicates: Lemmas of verbs or adjectives. A single one pairs with every argument.
            arguments: Lemmas of nouns. A single one pairs with every predicate.

        >>> import rsp_core
        >>> model = rsp_core.RSP().fit(rsp_core.load_corpus("english"))
        >>> bread, idea, blorf = model.score("eat", ["bread", "idea", "blorf"])
        >>> bool(bread > idea), float(blorf)
        (True, nan)
        """
        predicates, arguments = paired(predicates, arguments)
        counts = self.counts
        ask = self._known if self._replaces("score") else self.score_cells
        return ask(counts.predicates.find(predicates), counts.arguments.find(arguments))

    def score_cells(self, rows: Indices, columns: Indices) -> Floats:
        """As `score`, by positions in the vocabularies; -1 is an unknown word."""
        return self._known(rows, columns, by_words=self._replaces("score"))

    def score_arguments(self, predicate: str) -> Floats:
        """A predicate's score for every argument, in the order of `counts.arguments.words`."""
        row = self.counts.predicates.position(predicate)
        return self._grid(np.array([row]), np.arange(self.counts.shape[1]))[0]

    def score_predicates(self, argument: str) -> Floats:
        """Every predicate's score for an argument, in the order of `counts.predicates.words`."""
        column = self.counts.arguments.position(argument)
        return self._grid(np.arange(self.counts.shape[0]), np.array([column]))[:, 0]

    def prefer(self, predicate: str, top: int = 20, *, unseen: bool = False) -> pd.DataFrame:
        """The arguments with the highest scores: `predicate`, `argument`, `count`, `score`.

        Rare and offensive words are left out, unless `Corpus.with_listing` says otherwise.

        Args:
            predicate: A lemma of the corpus.
            top: How many arguments.
            unseen: Only those that were never seen with the predicate.

        >>> import rsp_core
        >>> model = rsp_core.RSP().fit(rsp_core.load_corpus("english"))
        >>> model.prefer("eat", 3, unseen=True)["count"].tolist()
        [0, 0, 0]
        """
        row = self.counts.predicates.position(predicate)
        seen, scores = self.counts.row(row), self.score_arguments(predicate)
        best = largest(scores, top, self.lists("argument") & ((seen == 0) | (not unseen)))
        return pd.DataFrame(
            {
                "predicate": self.counts.predicates.words[row],
                "argument": self.counts.arguments.words[best],
                "count": seen[best].astype(int),
                "score": scores[best],
            }
        )

    def _check(self, corpus: Corpus, relation: str) -> None:
        """Raise an UnavailableError if the corpus lacks something that the model needs."""

    def _bytes_needed(self) -> int:
        """The memory of a fit, where that grows faster than the corpus's pairs do."""
        return 0

    def _learn(self) -> None:
        """Whatever must be computed before scoring."""

    @abstractmethod
    def block(self, rows: Indices, columns: Indices) -> Floats:
        """The scores of these predicates × these arguments. Both are distinct and ascending."""

    def _replaces(self, method: str) -> bool:
        """Where a subclass has its own way to score, every other way of asking goes through it."""
        return getattr(type(self), method) is not getattr(Model, method)

    def _grid(self, rows: Indices, columns: Indices) -> Floats:
        if self._replaces("score") or self._replaces("score_cells"):
            return self.score_cells(*np.broadcast_arrays(rows[:, None], columns))
        return self._block(rows, columns).astype(float)

    def _block(self, rows: Indices, columns: Indices) -> Floats:
        block = np.asarray(self.block(rows, columns))
        if block.shape != (len(rows), len(columns)):
            raise SettingError(
                f"The block of {self.name} must have a row for each predicate and a column for "
                f"each argument: the shape {len(rows), len(columns)}, not {block.shape}."
            )
        return block

    def _known(self, rows: Indices, columns: Indices, by_words: bool = False) -> Floats:
        scores = np.full(rows.shape, np.nan)
        known = (rows >= 0) & (columns >= 0)
        if known.any():
            ask = self._words if by_words else self._cells
            scores[known] = ask(rows[known], columns[known])
        return scores

    def _words(self, rows: Indices, columns: Indices) -> Floats:
        counts = self.counts
        cells, at = np.unique(rows.astype(int) * counts.shape[1] + columns, return_inverse=True)
        rows, columns = np.divmod(cells, counts.shape[1])
        words = counts.predicates.words[rows].tolist(), counts.arguments.words[columns].tolist()
        return np.asarray(self.score(*words), float)[at]

    def _cells(self, rows: Indices, columns: Indices) -> Floats:
        """The scores of these pairs. Unless it is vectorised, `block` is asked for no other."""
        distinct_rows, row_at = distinct(rows)
        size = _CELLS_AT_ONCE // len(distinct(columns)[0]) if self.is_vectorised else 1
        scores = np.empty(len(rows))
        for part in blocks(len(distinct_rows), size):
            inside = (row_at >= part.start) & (row_at < part.stop)
            distinct_columns, column_at = distinct(columns[inside])
            block = self._block(distinct_rows[part], distinct_columns)
            scores[inside] = block[row_at[inside] - part.start, column_at]
        return scores


def paired(predicates: Iterable[str], arguments: Iterable[str]) -> tuple[list[str], list[str]]:
    """Two lists of one length. A single word on either side pairs with all on the other."""
    left, right = ([w] if isinstance(w, str) else list(w) for w in (predicates, arguments))
    if len(left) == 1:
        return left * len(right), right
    if len(right) not in (1, len(left)):
        raise SettingError(f"{len(left)} predicates cannot pair with {len(right)} arguments.")
    return left, right * len(left) if len(right) == 1 else right
