"""A corner of a corpus small enough to see whole, with every stage of Algorithm 1 as a table."""

from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.counts import Counts
from rsp_core.errors import UnavailableError
from rsp_core.models.rsp import RSP
from rsp_core.numeric.arrays import Floats, largest
from rsp_core.runtime.cache import cached_property
from rsp_core.walk.propagation import walk_from
from rsp_core.walk.ranking import adjusted

MOST_VERBS, NOUNS = 10, 12
_LONGEST_TRAIL = 600  # steps, which at the slider's end cuts 1 walk in 400 short


def cut(counts: Counts, verbs: list[str], nouns: list[str]) -> pd.DataFrame:
    """Real counts of verbs × nouns. Each verb in turn adds its most typical noun, up to `NOUNS`."""
    rows = [counts.predicates.position(verb) for verb in verbs]
    seen = counts.matrix[rows].toarray()
    columns = [
        column for column in counts.arguments.find(nouns) if column >= 0 and seen[:, column].any()
    ]
    typical = adjusted(counts, 0.6, 0.4)[rows].toarray()
    # Nouns that a second verb shares are what link the verbs.
    typical *= np.where((seen > 0).sum(axis=0) > 1, 1, 0.1)
    favourites = [largest(row, NOUNS, row > 0).tolist() for row in typical]
    for some, row in zip(favourites, seen, strict=True):
        if not row[columns].any():  # every verb needs a noun, even beyond the dozen
            columns.append(some[0])
    in_turn = (column for turn in zip_longest(*favourites) for column in turn if column is not None)
    columns = list(dict.fromkeys([*columns, *in_turn]))[: max(NOUNS, len(columns))]
    table = seen[:, columns].astype(int)
    return pd.DataFrame(table, counts.predicates.words[rows], counts.arguments.words[columns])


@dataclass(frozen=True)
class Lesson:
    """Rows and columns keep the order of `counts`, less any that are empty."""

    counts: pd.DataFrame
    model: RSP

    @classmethod
    def of(cls, counts: pd.DataFrame, settings: RSP) -> "Lesson":
        filled = counts.fillna(0).astype(int)
        filled = filled.loc[filled.any(axis=1), filled.any(axis=0)]
        if min(filled.shape) < 2:
            raise UnavailableError("The lesson needs counts for at least two verbs and two nouns.")
        pairs = filled.stack().rename_axis(["predicate", "argument"]).reset_index(name="count")
        return cls(filled, settings.but().fit(Corpus.from_pairs(pairs.assign(relation="dobj"))))

    def but(self, **changes: object) -> "Lesson":
        return Lesson(self.counts, self.model.but(**changes).fit(self.model.corpus))

    def _table(self, values: Floats, of_verbs: bool = False) -> pd.DataFrame:
        known, verbs = self.model.counts, self.counts.index
        columns = known.predicates if of_verbs else known.arguments
        across = verbs if of_verbs else self.counts.columns
        cells = np.ix_(known.predicates.find(verbs), columns.find(across))
        return pd.DataFrame(values[cells], verbs, across)

    @property
    def _all(self) -> np.ndarray:
        return np.arange(len(self.counts))

    @cached_property
    def preferences(self) -> pd.DataFrame:
        return self._table(self.model.preferences.toarray())

    @cached_property
    def similarities(self) -> pd.DataFrame:
        return self._table(self.model.similarities[:], of_verbs=True)

    @cached_property
    def transitions(self) -> pd.DataFrame:
        return self._table(self.model.graph.step(self._all), of_verbs=True)

    @cached_property
    def walk(self) -> pd.DataFrame:
        return self._table(walk_from(self.model.graph, self._all, self.model.d), of_verbs=True)

    @cached_property
    def smoothed(self) -> pd.DataFrame:
        return self._table(self.model.block(self._all, np.arange(self.counts.shape[1])))

    def trails(self, verb: str, walkers: int, d: float) -> list[tuple[list[int], int]]:
        """Random walks from the verb: the rows that each visits, and the column that it picks from
        the last one's preferences. The dice are the same at all settings."""
        dice = np.random.default_rng(0)
        stops, picks = dice.random((2, walkers))
        drawn = 1 + np.log(stops) // np.log(d) if d else np.ones(walkers)
        lengths = np.minimum(drawn, _LONGEST_TRAIL).astype(int)
        places = [np.full(walkers, self.counts.index.get_loc(verb))]
        steps = self.transitions.to_numpy()
        for _ in range(lengths.max()):
            places.append(_drawn(steps[places[-1]], dice.random(walkers)))
        visited = np.array(places).T
        nouns = _drawn(self.preferences.to_numpy()[visited[np.arange(walkers), lengths]], picks)
        return [
            (row[: n + 1].tolist(), int(noun))
            for row, n, noun in zip(visited, lengths, nouns, strict=True)
        ]

    def after_steps(self, verb: str, most: int) -> pd.DataFrame:
        """Where a walker from the verb stands after 0, 1, … steps: one row each."""
        step = self.transitions
        powers = [np.linalg.matrix_power(step.to_numpy(), t) for t in range(most + 1)]
        return pd.DataFrame([p[step.index.get_loc(verb)] for p in powers], columns=step.columns)

    def worked_example(self, verb: str, noun: str) -> tuple[str, str, str]:
        """The pair, or the first if an edit emptied it, and the other verb that lends it most."""
        verb = verb if verb in self.counts.index else self.counts.index[0]
        noun = noun if noun in self.counts.columns else self.counts.columns[0]
        contributions = (self.walk.loc[verb] + 1e-12) * (self.preferences[noun] + 1e-12)
        return verb, noun, contributions.drop(verb).idxmax()

    def clearest_verb(self) -> str:
        """The one whose best never-seen noun comes nearest to its seen ones."""
        unseen = self.smoothed.where(self.counts == 0, 0)
        return (unseen.max(axis=1) / self.smoothed.max(axis=1)).idxmax()

    def unseen_extremes(self, verb: str) -> tuple[str, str] | None:
        """Of the verb's never-seen nouns, the best and the worst after smoothing."""
        unseen = self.smoothed.loc[verb][self.counts.loc[verb] == 0]
        return (unseen.idxmax(), unseen.idxmin()) if len(unseen) > 1 else None


def _drawn(weights: Floats, dice: Floats) -> np.ndarray:
    """For each row, a column with a chance in proportion to its weight."""
    cumulative = weights.cumsum(axis=1)
    return (cumulative < dice[:, None] * cumulative[:, -1:]).sum(axis=1)
