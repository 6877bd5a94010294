"""What LSC, LDA and PAC share: p(a|q) = Σ_c p(c|q) · p(a|c), and a view of the clusters."""

from dataclasses import replace
from typing import ClassVar

import numpy as np
import pandas as pd

from rsp_core.models.base import Model
from rsp_core.models.helpers.parts import leading_words, product_exhibit, sum_exhibit
from rsp_core.models.parameters import Number
from rsp_core.models.protocols import Exhibit
from rsp_core.numeric.arrays import Floats, Indices, Sparse, blocks, largest, stacked
from rsp_core.numeric.parallel import in_parallel

FLOOR = np.float32(1e-15)  # keeps products of two probabilities within float32
_PARTS = 4  # fixed, so that the sums do not depend on the machine's cores


class LatentModel(Model):
    unit: ClassVar[str] = "cluster"
    rescaling: ClassVar[str] = ""  # the factor that `_rescale` applies, as a formula
    is_vectorised = True
    seed = Number(0, "The random start.", least=0, stops=range(10), below=2**31)

    membership: Floats  # p(c|q), predicates × clusters
    emission: Floats  # p(a|c), arguments × clusters; NaN for a noun that the model lacks

    def _rescale(self, conditional: Floats, rows: Indices, columns: Indices) -> Floats:
        """From p(a|q) to the score. `rows` and `columns` broadcast against it."""
        return conditional

    def block(self, rows: Indices, columns: Indices) -> Floats:
        conditional = self.membership[rows].astype(float) @ self.emission[columns].T
        return self._rescale(conditional, rows[:, None], columns)

    def _cells(self, rows: Indices, columns: Indices) -> Floats:
        def multiply(part: slice) -> Floats:
            return np.vecdot(
                self.membership[rows[part]].astype(float), self.emission[columns[part]]
            )

        return self._rescale(stacked(len(rows), 4096, multiply), rows, columns)

    def _portraits(self, clusters: Indices) -> dict[str, list[str]]:
        joint = self.membership[:, clusters] * self.counts.predicate_totals[:, None]
        return {
            "verbs": [leading_words(self, "predicate", weights) for weights in joint.T],
            "nouns": [leading_words(self, "argument", self.emission[:, c]) for c in clusters],
        }

    def describe(self, predicate: str, top: int = 10) -> list[Exhibit]:
        shares = self.membership[self.counts.predicates.position(predicate)]
        best = largest(shares, top, shares >= min(0.01, shares.max()))
        table = pd.DataFrame({self.unit: best + 1, "share": shares[best], **self._portraits(best)})
        reading = (
            f"The {self.unit}s that the verb's nouns come from, with its share in each, and each "
            f"{self.unit}'s likeliest verbs and nouns."
        )
        return [Exhibit(f"The verb's {self.unit}s", reading, table)]

    def explain(self, predicate: str, argument: str, top: int = 10) -> list[Exhibit]:
        row, column = (
            self.counts.predicates.position(predicate),
            self.counts.arguments.position(argument),
        )
        shares, chances = self.membership[row].astype(float), self.emission[column].astype(float)
        if np.isnan(chances).any():
            return []
        conditional = shares @ chances
        scale = float(self._rescale(conditional, np.array(row), np.array(column)) / conditional)
        summed = sum_exhibit(
            self,
            f"From {self.unit}s",
            f"Each {self.unit} adds the verb's share in it × the noun's probability in it.",
            self.unit,
            np.arange(len(shares)) + 1,
            shares * chances,
            top,
            "the score" if scale == 1 else "p(a|q)",
            membership=shares,
            probability=chances,
        )
        table = summed.table[summed.table["share"] >= 0.01]
        table = table.assign(**self._portraits(table[self.unit].to_numpy() - 1))
        reading = "The score is the noun's probability with the verb, on another scale."
        rescaled = product_exhibit(reading, {"p(a|q)": conditional, self.rescaling: scale})
        return [rescaled] * (scale != 1) + [replace(summed, table=table)]


def expected_counts(
    counts: Sparse, joint: Floats, emission: Floats
) -> tuple[Floats, Floats, float]:
    """The E-step for p(q,a) = Σ_c joint[q,c] · emission[a,c].

    Gives each cluster's counts of predicates and of arguments, and the log-likelihood.
    """
    from rsp_core.models.helpers.kernels import share_counts

    by_predicate = np.zeros_like(joint)
    ends = np.searchsorted(
        counts.indptr, [part.stop for part in blocks(counts.nnz, -(-counts.nnz // _PARTS))]
    )

    def share(rows: tuple[int, int]) -> tuple[Floats, float]:
        by_argument = np.zeros_like(emission)
        cells = counts.indptr, counts.indices, counts.data
        return by_argument, share_counts(*cells, *rows, joint, emission, by_predicate, by_argument)

    by_argument, likelihoods = zip(
        *in_parallel(share, list(zip([0, *ends], ends, strict=False))), strict=True
    )
    return by_predicate * joint, sum(by_argument) * emission, sum(likelihoods)


def normalised(weights: Floats, axis: int | None) -> Floats:
    weights = weights + FLOOR
    shares = weights / weights.sum(axis=axis, keepdims=True, dtype=float)
    return np.maximum(shares, FLOOR).astype(np.float32)
