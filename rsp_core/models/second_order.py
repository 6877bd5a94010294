import numpy as np
from scipy import sparse

from rsp_core.corpora.corpus import Corpus
from rsp_core.errors import UnavailableError
from rsp_core.models.base import Model
from rsp_core.models.helpers.contexts import noun_contexts
from rsp_core.models.helpers.parts import product_exhibit, sum_exhibit, word_table
from rsp_core.models.parameters import Choice
from rsp_core.models.protocols import Exhibit
from rsp_core.numeric.arrays import (
    Floats,
    Indices,
    Sparse,
    cell_rows,
    dense_row,
    ratio,
    sum_to_one,
    unit_length,
    with_values,
)
from rsp_core.numeric.parallel import in_rounds
from rsp_core.runtime.cache import cached
from rsp_core.walk.ranking import tf_idf

KINDS = ("adjectives", "verbs", "prepositions")
_WEIGHTINGS = {
    "freq": lambda counts: counts,
    "log": lambda counts: with_values(counts, np.log1p(counts.data)),
    "prob": sum_to_one,
    "tf-idf": tf_idf,
}


class SecondOrder(Model):
    """A verb's nouns share properties (what one bakes is fresh), and a noun fits if it has them.

    The verb's profile is func(C) · func(F), with F the nouns × properties counts. A noun's score
    compares its row of func(F) with the profile.
    """

    name = "second-order"
    source = "Schulte im Walde 2010"
    is_vectorised = True

    properties = Choice(
        "verbs",
        "What describes a noun.",
        tune=[*KINDS, "all"],
        meanings={
            "adjectives": "the adjectives that modify it",
            "verbs": "the verbs it is an object of",
            "prepositions": "the prepositions before it",
            "all": "all of these that the corpus has",
        },
    )
    weighting = Choice(
        "tf-idf",
        "func: how counts are weighted.",
        tune=list(_WEIGHTINGS),
        meanings={
            "freq": "as they are",
            "log": "ln(1 + f)",
            "prob": "each row sums to 1",
            "tf-idf": "f · ln(rows / rows with the column)",
        },
    )
    measure = Choice(
        "jaccard",
        "How a noun is compared with the profile.",
        tune=["cosine", "skew", "tau", "jaccard"],
        meanings={
            "cosine": "the cosine",
            "skew": "minus the skew divergence",
            "tau": "Kendall's τ-b",
            "jaccard": "Σmin / Σmax",
        },
    )

    def _check(self, corpus: Corpus, relation: str) -> None:
        _properties(corpus, relation, self.properties)

    def _learn(self) -> None:
        counts, self._kinds, self._names = _properties(self.corpus, self.relation, self.properties)
        weigh = _WEIGHTINGS[self.weighting]
        self._verbs, self._nouns = weigh(self.counts.matrix), weigh(counts)
        self._is_described = np.diff(counts.indptr) > 0
        scaled = unit_length if self.measure == "cosine" else sum_to_one
        compared = _by_value(self._nouns) if self.measure == "tau" else scaled(self._nouns)
        values = compared.data if self.measure == "tau" else compared.data.astype(np.float32)
        self._compared = compared.indptr, compared.indices, values

    def block(self, rows: Indices, columns: Indices) -> Floats:
        cells = np.repeat(rows, len(columns)), np.tile(columns, len(rows))
        return SecondOrder._cells(self, *cells).reshape(len(rows), len(columns))

    def _cells(self, rows: Indices, columns: Indices) -> Floats:
        width = self.counts.shape[1]
        cells, position = np.unique(rows.astype(np.int64) * width + columns, return_inverse=True)
        verbs, starts = np.unique(cells // width, return_index=True)
        work = list(zip(verbs, np.split(cells % width, starts[1:]), strict=True))
        fits = in_rounds(lambda task: self._fit_to_profile(*task), work, 128, "comparing profiles")
        return np.where(self._is_described[columns], np.concatenate(fits)[position], np.nan)

    def _profile(self, row: int) -> Floats:
        verb = self._verbs[[row]]
        return verb.data @ self._nouns[verb.indices]

    def _fit_to_profile(self, row: int, nouns: Indices) -> Floats:
        from rsp_core.models.helpers.kernels import kendall, overlap

        profile = self._profile(row)
        if self.measure == "tau":
            _, levels, sizes = np.unique(np.r_[0, profile], return_inverse=True, return_counts=True)
            sizes[0] = 0
            return kendall(levels[1:], sizes, *self._compared, nouns)
        size = np.linalg.norm(profile) if self.measure == "cosine" else profile.sum()
        sums = overlap(
            self.measure, ratio(profile, size).astype(np.float32), *self._compared, nouns
        )
        if self.measure == "jaccard":
            return sums / (2 - sums)
        return sums - np.log(10) if self.measure == "skew" else sums

    def describe(self, predicate: str, top: int = 10) -> list[Exhibit]:
        profile = self._profile(self.counts.predicates.position(predicate))
        shares = ratio(profile, profile.sum())
        return [
            Exhibit(
                f"The {kind} of its nouns",
                f"The {kind} that go with the verb's nouns, each with its share of the profile.",
                word_table(
                    self, kind[:-1], self._names, shares * (self._kinds == kind), top, "share"
                ),
            )
            for kind in dict.fromkeys(self._kinds)
        ]

    def explain(self, predicate: str, argument: str, top: int = 10) -> list[Exhibit]:
        """The skew divergence and τ are no sums of what the two share, and have no explanation."""
        row, column = (
            self.counts.predicates.position(predicate),
            self.counts.arguments.position(argument),
        )
        if self.measure in ("skew", "tau") or not self._is_described[column]:
            return []
        is_cosine = self.measure == "cosine"
        profile, noun = (
            ratio(weights, np.linalg.norm(weights, 2 if is_cosine else 1))
            for weights in (self._profile(row), dense_row(self._nouns, column))
        )
        parts = profile * noun if is_cosine else np.minimum(profile, noun)
        how = "the product" if is_cosine else "the smaller"
        summed = sum_exhibit(
            self,
            "From shared properties",
            f"Each property adds {how} of its weights in the verb's profile and in the noun.",
            "property",
            self._names,
            parts,
            top,
            "the score" if is_cosine else "the overlap",
            kind=self._kinds,
            profile=profile,
            noun=noun,
        )
        factors = {"the overlap": parts.sum(), "1 / (2 − the overlap)": 1 / (2 - parts.sum())}
        jaccard = product_exhibit("Jaccard's measure is the overlap over the union.", factors)
        return [summed] if is_cosine else [jaccard, summed]


@cached
def _properties(
    corpus: Corpus, relation: str, wanted: str
) -> tuple[Sparse, np.ndarray, np.ndarray]:
    """F, with the kind and the name of each column."""
    sources = {
        "adjectives": [name for name in corpus.relations if name == "amod"],
        "verbs": [name for name in corpus.relations if name == "dobj"],
        "prepositions": [name for name in corpus.relations if name.startswith("pp_")],
    }
    parts, kinds, names = [], [], []
    for kind, among in sources.items():
        if among and wanted in (kind, "all"):
            matrix, relations, words = noun_contexts(corpus, relation, tuple(among))
            if kind == "prepositions":
                matrix = matrix @ Sparse(relations[:, None] == np.array(among), dtype=float)
                words = np.array([name.removeprefix("pp_") for name in among], dtype=object)
            parts.append(matrix)
            kinds += [kind] * len(words)
            names += list(words)
    if not parts:
        raise UnavailableError(
            f"The second-order model finds no properties ({wanted}) in this corpus: adjectives come"
            " from the relation amod, verbs from dobj, and prepositions from pp_*."
        )
    return sparse.hstack(parts, format="csr"), np.array(kinds, object), np.array(names, object)


def _by_value(matrix: Sparse) -> Sparse:
    order = np.lexsort((matrix.data, cell_rows(matrix)))
    return Sparse((matrix.data[order], matrix.indices[order], matrix.indptr), shape=matrix.shape)
