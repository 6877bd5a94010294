"""Models from outside the package: a subclass on words, a function, or a table of scores."""

import hashlib
import inspect
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rsp_core.corpora.words import normalise
from rsp_core.errors import InputError, SettingError
from rsp_core.ingest.load import Given
from rsp_core.ingest.tables.hints import Hints
from rsp_core.ingest.tables.table import Table
from rsp_core.models.base import Model, paired
from rsp_core.numeric.arrays import Floats, Indices, blocks
from rsp_core.runtime.progress import steps

PAIR = ["relation", "predicate", "argument"]
_PAIRS_AT_ONCE = 50_000


class PairModel(Model):
    """A model that scores pairs of words, and is asked only for those that are needed.

    Implement `score_pairs`. Set `has_own_data = False` if it learns from `self.corpus` alone.

    >>> import rsp_core
    >>> class Short(rsp_core.PairModel):
    ...     def score_pairs(self, predicates, arguments):
    ...         return [-len(noun) for noun in arguments]
    >>> Short().fit(rsp_core.load_corpus("english")).score("eat", ["pie", "bread"]).tolist()
    [-3.0, -5.0]
    """

    has_own_data = True

    @abstractmethod
    def score_pairs(self, predicates: list[str], arguments: list[str]) -> ArrayLike:
        """One score for each pair of these lower-case lemmas; NaN or None for no score."""

    def score(self, predicates: Iterable[str], arguments: Iterable[str]) -> Floats:
        """As `Model.score`, but words that the corpus lacks are asked for too."""
        _ = self.counts  # says so if the model is not fitted
        words = (map(normalise, side) for side in paired(predicates, arguments))
        positions: dict[tuple[str, str], int] = {}
        at = [positions.setdefault(pair, len(positions)) for pair in zip(*words, strict=True)]
        pairs, scores = list(positions), np.empty(len(positions))
        for part in steps(blocks(len(pairs), _PAIRS_AT_ONCE), "scoring"):
            given = self.score_pairs(*map(list, zip(*pairs[part], strict=True)))
            scores[part] = self._checked(given, len(pairs[part]))
        return scores[at]

    def block(self, rows: Indices, columns: Indices) -> Floats:
        return self._grid(rows, columns)

    def _checked(self, given: Any, size: int) -> Floats:
        rule = f"The model {self.name} must give one number for each of the {size:,} pairs"
        if isinstance(given, Mapping | Set):
            raise SettingError(f"{rule}, in their order, not a {type(given).__name__}.")
        if isinstance(given, pd.Series) and _is_shuffled(given.index):
            raise SettingError(f"{rule}, in their order. This Series is reordered: sort its index.")
        try:
            is_lazy = isinstance(given, Iterable) and not hasattr(given, "shape")
            scores: Floats = np.ma.filled(
                np.ma.asarray(list(given) if is_lazy else given, float), np.nan
            )
        except (TypeError, ValueError) as error:
            raise SettingError(f"{rule}: {error}") from error
        if scores.shape not in ((size,), (size, 1)):
            found = f"an array of shape {scores.shape}" if scores.ndim else "a single value"
            raise SettingError(f"{rule}, not {found}.")
        return scores.ravel()


def _is_shuffled(index: pd.Index) -> bool:
    positions = pd.RangeIndex(len(index))
    is_numbered = pd.api.types.is_integer_dtype(index) and index.sort_values().equals(positions)
    return is_numbered and not index.equals(positions)


class FunctionModel(PairModel):
    """Scores from a function; see `from_function`."""

    def __init__(self, function: Callable[..., ArrayLike], name: str) -> None:
        super().__init__()
        self.function, self.name = function, name

    def __repr__(self) -> str:
        return f"<model {self.name}, from a function>"

    def score_pairs(self, predicates: list[str], arguments: list[str]) -> ArrayLike:
        wanted = inspect.signature(self.function).parameters
        extras = {name: getattr(self, name) for name in ("relation", "corpus") if name in wanted}
        return self.function(predicates, arguments, **extras)


class TableModel(PairModel):
    """Scores from a table; see `from_scores`."""

    def __init__(self, scores: pd.Series, name: str, content: str) -> None:
        super().__init__()
        self.scores, self.name, self.content = scores, name, content

    def __repr__(self) -> str:
        return f"<model {self.name}, from {len(self.scores):,} scores>"

    @property
    def identity(self) -> Hashable:
        return type(self), self.name, self.content

    @property
    def digest(self) -> Hashable:
        return self.identity

    @property
    def nbytes(self) -> int:
        return 60 * len(self.scores)

    def score_pairs(self, predicates: list[str], arguments: list[str]) -> ArrayLike:
        wanted = pd.MultiIndex.from_arrays(
            [[self.relation] * len(predicates), predicates, arguments]
        )
        return self.scores.reindex(wanted).to_numpy()

    def lacks(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """Those of these pairs that have no row in the table."""
        return pairs[self.scores.index.get_indexer(pd.MultiIndex.from_frame(pairs[PAIR])) < 0]


def from_function(function: Callable[..., ArrayLike], name: str | None = None) -> Model:
    """Your scoring function as a model, to evaluate and to draw beside ours.

    It is called with batches of the pairs that are needed, each pair once. Its results are never
    cached, so change it as you like.

    Args:
        function: Takes a list of predicates and a list of arguments, and returns one score for
            each pair: higher for more plausible, NaN or None for none. If it has a parameter
            `relation` or `corpus`, it is also given those; in an evaluation, the corpus lacks
            the test pairs.
        name: For tables and charts; by default, the function's.

    >>> import rsp_core
    >>> def alliteration(verbs, nouns):
    ...     return [verb[0] == noun[0] for verb, noun in zip(verbs, nouns)]
    >>> model = rsp_core.from_function(alliteration).fit(rsp_core.load_corpus("english"))
    >>> model.score("bake", ["bread", "cake"]).tolist()
    [1.0, 0.0]
    """
    if not callable(function):
        raise SettingError(f"from_function takes a function, not a {type(function).__name__}.")
    own = getattr(function, "__name__", "")
    return FunctionModel(function, name or (own if own.isidentifier() else "function"))


def from_scores(
    table: Given | Table,
    name: str | None = None,
    relation: str | None = None,
    *,
    hints: Hints | None = None,
    encoding: str | None = None,
) -> Model:
    """A table of scores as a model. `pairs_to_score` and `rsp pairs` list the pairs that it needs.

    Args:
        table: A file or DataFrame with the columns `predicate`, `argument` and `score`, and
            perhaps `relation`. An empty score is no score.
        name: For tables and charts; by default, the file's.
        relation: Of a table that names none; by default, dobj.
        hints, encoding: How to read the table, as in `load_corpus`.

    >>> import pandas as pd, rsp_core
    >>> rows = pd.DataFrame({"predicate": "eat", "argument": ["pie", "hat"], "score": [0.9, 0.1]})
    >>> model = rsp_core.from_scores(rows).fit(rsp_core.load_corpus("english"))
    >>> model.score("eat", ["hat", "soup"]).tolist()
    [0.1, nan]
    """
    read = (
        table if isinstance(table, Table) else Table.of(table, "score", relation, hints, encoding)
    )
    rows = read.pairs(read.whole())
    rows = rows[(rows["predicate"] != "") & (rows["argument"] != "")]
    rows = rows[[*PAIR, "score"]].drop_duplicates()
    if (again := rows.duplicated(PAIR)).any():
        verb, noun = rows.loc[again, ["predicate", "argument"]].iloc[0]
        raise InputError(f"{read.name} gives “{verb} {noun}” two different scores. Keep one.")
    if rows["score"].isna().all():
        raise InputError(f"{read.name} has no scores. Fill in its column “score”.")
    content = hashlib.sha256(pd.util.hash_pandas_object(rows, index=False).to_numpy()).hexdigest()
    usual = "scores" if isinstance(read.source, pd.DataFrame) else PurePath(read.name).stem
    return TableModel(rows.set_index(PAIR)["score"], name or usual, content)
