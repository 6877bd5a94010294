"""Halko, Martinsson & Tropp's randomised SVD, with one power iteration.

It gives what scikit-learn's does, which is bound to SciPy's sparse products on one core.
"""

import numpy as np

from rsp_core.numeric.arrays import Floats, Sparse, blocks
from rsp_core.numeric.linalg import times_sparse

OVERSAMPLES = 40
_NOISE = 1e-6  # of the largest singular value, below which float32 holds only rounding


def truncated_svd(matrix: Sparse, size: int) -> tuple[Floats, Floats]:
    """U and Σ of a float32 matrix: up to `size` columns, and their singular values."""
    is_wide = matrix.shape[0] < matrix.shape[1]
    tall = matrix.T if is_wide else matrix
    sketch = _sketch(tall, size + OVERSAMPLES)
    axes, lengths = _axes(sketch)
    basis = (axes / lengths).T.astype(np.float32) @ sketch
    projected = times_sparse(basis, tall)
    axes, singular = (each[..., :size] for each in _axes(projected))
    if is_wide:
        return projected.T @ (axes / singular).astype(np.float32), singular.astype(np.float32)
    return basis.T @ axes.astype(np.float32), singular.astype(np.float32)


def _sketch(tall: Sparse, size: int) -> Floats:
    """Up to `size` rows that nearly span the leading part of its columns' space."""
    if tall.shape[1] <= size:
        return tall.T.toarray()
    sketch = np.random.RandomState(0).normal(size=(tall.shape[1], size)).astype(np.float32).T
    for factor in (tall.T, tall, tall.T):
        sketch = times_sparse(sketch, factor)
    return sketch


def _axes(wide: Floats) -> tuple[Floats, Floats]:
    """Its left singular vectors and values, largest first, from the products of its rows."""
    products = np.zeros((len(wide), len(wide)))
    for some in blocks(wide.shape[1], 8192):
        part = wide[:, some].astype(float)
        products += part @ part.T
    squares, vectors = (each[..., ::-1] for each in np.linalg.eigh(products))
    is_real = squares > _NOISE**2 * squares.max(initial=0)
    return vectors[:, is_real], np.sqrt(squares[is_real])
