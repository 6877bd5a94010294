import numpy as np

from rsp_core.corpora.counts import Counts
from rsp_core.errors import SettingError
from rsp_core.models.base import Model
from rsp_core.models.parameters import Number
from rsp_core.numeric import cholesky
from rsp_core.numeric.arrays import Floats, Indices, Sparse, blocks, cell_rows, with_values
from rsp_core.numeric.linalg import all_pairs, times_sparse
from rsp_core.runtime.cache import cached
from rsp_core.runtime.progress import steps


class EASE(Model):
    """A linear model from recommender systems: each noun is predicted from the verb's other nouns.

    With X = ln(1 + counts), K = (XXᵀ + λI)⁻¹X and h_a = Σ_q X_qa · K_qa, the scores are
    X − λK / (1 − h). This form needs no noun × noun matrix.
    """

    name = "ease"
    source = "Steck 2019"
    is_vectorised = True

    penalty = Number(
        1000.0,
        "Higher keeps the weights small, and so generalises more broadly.",
        symbol="λ",
        above=0,
        stops=[1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0, 3000.0, 10_000.0],
        tune=[30, 100, 300, 1000, 3000],
    )

    def _bytes_needed(self) -> int:
        return 16 * self.counts.shape[0] ** 2

    def _learn(self) -> None:
        self._logs, self._inverse, self._leverage = _fit(self.counts, self.penalty)

    def block(self, rows: Indices, columns: Indices) -> Floats:
        logs = self._logs[:, columns]
        scores = times_sparse(self._inverse[rows], logs)
        scores *= -self.penalty / (1 - self._leverage[columns])
        seen = logs[rows]
        scores[cell_rows(seen), seen.indices] += seen.data
        return scores


@cached
def _fit(counts: Counts, penalty: float) -> tuple[Sparse, Floats, Floats]:
    logs = with_values(counts.matrix, np.log1p(counts.matrix.data))
    gram = all_pairs(logs, "product")[:].astype(float)
    gram[np.diag_indices_from(gram)] += penalty
    try:
        cholesky.factorise(gram)
    except np.linalg.LinAlgError:
        raise SettingError(f"A penalty of {penalty:g} is too small for this corpus.") from None
    cholesky.invert(inverse := gram)
    for row in range(len(inverse)):
        inverse[row, row:] = inverse[row:, row]
    leverage = np.zeros(counts.shape[1])
    for rows in steps(blocks(len(inverse), 20_000_000 // counts.shape[1]), "solving"):
        seen = logs[rows]
        solved = times_sparse(inverse[rows], logs)[cell_rows(seen), seen.indices]
        leverage += np.bincount(seen.indices, seen.data * solved, len(leverage))
    return logs, inverse, leverage
