"""Products of word matrices, which have a few nearly full rows and very many thin ones."""

import math
import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from rsp_core.numeric.arrays import Floats, Sparse, blocks, with_values
from rsp_core.numeric.parallel import in_parallel
from rsp_core.numeric.symmetric import WIDTH, Symmetric

if TYPE_CHECKING:
    from rsp_core.numeric.kernels import Tile

_WORTH_LOADING = 1e9  # multiplications, from which the kernel repays the wait for Numba
_kernel_is_loaded = threading.Event()


def warm_up() -> None:
    """Load the compiled kernel, which `all_pairs` does not wait for on corpora of modest size."""
    cross_pairs(Sparse(np.eye(2)), Sparse(np.eye(2)), "product")
    _kernel_is_loaded.set()


def all_pairs(vectors: Sparse, term: str) -> Symmetric:
    """For every two rows, a `kernels.TERMS` term summed over their shared columns, in float32."""
    # Fullest first, so that of any two rows the kernel runs through the thinner one.
    sizes = np.diff(vectors.indptr)
    pairs = Symmetric.empty(np.argsort(-sizes, kind="stable"))
    vectors = _single(vectors)[pairs.order]
    # Without the kernel, each tile is also spread over all columns.
    work = sizes[pairs.order] @ np.arange(len(sizes)) + 4 * math.prod(vectors.shape)
    if term == "product" and work < _WORTH_LOADING and not _kernel_is_loaded.is_set():
        pairs.fill(partial(_panel_by_scipy, vectors.astype(float)))
    else:
        pairs.fill(partial(_panel_by_kernel, vectors, term))
    return pairs


def _panel_by_scipy(vectors: Sparse, columns: slice, panel: Floats) -> None:
    panel[:] = vectors[columns.start :] @ vectors[columns].T.toarray()


def _panel_by_kernel(vectors: Sparse, term: str, columns: slice, panel: Floats) -> None:
    from rsp_core.numeric.kernels import Tile

    Tile.of_sparse(vectors, columns).meet(term, vectors, columns.start, panel)


def cross_pairs(left: Sparse, right: Sparse, term: str) -> Floats:
    """As `all_pairs`, between each row of `left` and each row of `right`."""
    from rsp_core.numeric.kernels import Tile

    left = _single(left)
    return _by_tiles(left.shape[0], lambda rows: Tile.of_sparse(left, rows), _single(right), term)


def times_sparse(dense: Floats, matrix: Sparse) -> Floats:
    """dense @ matrix. A large product is only as precise as `dense`."""
    if len(dense) < 16 or len(dense) * matrix.nnz < _WORTH_LOADING / 20:
        return dense @ matrix
    from rsp_core.numeric.kernels import Tile

    columns = matrix.T.tocsr()
    columns = with_values(columns, columns.data.astype(dense.dtype, copy=False))
    return _by_tiles(len(dense), lambda rows: Tile.of_dense(dense[rows]), columns, "product")


def _by_tiles(size: int, tile: Callable[[slice], "Tile"], others: Sparse, term: str) -> Floats:
    out = np.empty((size, others.shape[0]), others.dtype)

    def fill(rows: slice) -> None:
        panel = np.empty((others.shape[0], rows.stop - rows.start), others.dtype)
        tile(rows).meet(term, others, 0, panel)
        out[rows] = panel.T

    in_parallel(fill, blocks(size, WIDTH))
    return out


def _single(matrix: Sparse) -> Sparse:
    return with_values(matrix, matrix.data.astype(np.float32, copy=False))
