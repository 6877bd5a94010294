"""The kernels and the packed triangle against plain NumPy, at sizes on both sides of a tile's edge."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.utils.extmath import randomized_svd

from rsp_core.numeric import linalg
from rsp_core.numeric.arrays import Sparse, power
from rsp_core.numeric.svd import OVERSAMPLES, truncated_svd

PLAIN = {
    "product": np.multiply,
    "minimum": np.minimum,
    "sum": np.add,
    "skew": lambda x, y: x * np.log1p(9 * y / x) + y * np.log1p(9 * x / y),
    "jensen": lambda x, y: x * np.log1p(y / x) + y * np.log1p(x / y),
}


def vectors(rows, columns=700, seed=0):
    """From empty rows to full ones, with values over six orders of magnitude."""
    random = np.random.default_rng(seed)
    is_filled = random.random((rows, columns)) < random.choice([0, 0.01, 0.1, 1], (rows, 1))
    return is_filled * 10 ** random.uniform(-6, 0, (rows, columns))


def plain_pairs(left, right, term):
    with np.errstate(all="ignore"):
        return np.array([np.where(x * right > 0, PLAIN[term](x, right), 0).sum(1) for x in left])


@pytest.mark.parametrize("term", PLAIN)
@pytest.mark.parametrize("rows", [1, 63, 64, 65, 150])
def test_every_term_sums_over_the_shared_columns(term, rows):
    linalg.warm_up()
    left, right = vectors(rows, seed=rows), vectors(70)
    np.testing.assert_allclose(
        linalg.all_pairs(Sparse(left), term)[:], plain_pairs(left, left, term), rtol=3e-6
    )
    np.testing.assert_allclose(
        linalg.cross_pairs(Sparse(left), Sparse(right), term),
        plain_pairs(left, right, term),
        rtol=3e-6,
    )


def test_products_are_the_same_before_the_kernel_loads():
    some = vectors(150)
    linalg._kernel_is_loaded.clear()
    np.testing.assert_allclose(linalg.all_pairs(Sparse(some), "product")[:], some @ some.T, 3e-6)


def test_many_tiny_terms_count_beside_a_large_one():
    linalg.warm_up()
    some = np.r_[1, np.full(100_000, 1e-4)][None]
    assert linalg.all_pairs(Sparse(some), "product")[0][0] == pytest.approx(1.001, rel=3e-6)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_dense_times_sparse(dtype):
    dense, matrix = vectors(300, 500).astype(dtype), vectors(500, 2000, seed=1)
    product = linalg.times_sparse(dense, Sparse(matrix))
    assert product.dtype == dtype
    np.testing.assert_allclose(product, dense @ matrix, rtol=30 * np.finfo(dtype).eps)


@pytest.mark.parametrize("size", [1, 64, 130, 1100])
def test_a_triangle_acts_as_its_square(size):
    some = vectors(size, 40, seed=size)
    triangle, square = linalg.all_pairs(Sparse(some), "product"), some @ some.T
    picked = np.random.default_rng(0).integers(size, size=9)
    for rows in (size - 1, picked, picked[:0], slice(None)):
        np.testing.assert_allclose(triangle[rows], square[rows], rtol=3e-6)
    for count in (1, 5, 80):
        factors = np.random.default_rng(1).random((count, size), np.float32)
        np.testing.assert_allclose(triangle.times(factors), factors @ square, rtol=1e-5)


def test_threads_get_their_own_answers():
    linalg.warm_up()
    inputs = [vectors(140, seed=seed) for seed in range(16)]
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda some: linalg.all_pairs(Sparse(some), "product")[:], inputs)
    for some, answer in zip(inputs, answers, strict=True):
        np.testing.assert_allclose(answer, some @ some.T, rtol=3e-6)


@pytest.mark.parametrize("shape", [(300, 700), (700, 300), (30, 700), (700, 5), (1, 1)])
@pytest.mark.parametrize("rank", [0, 3, 300])
def test_the_svd_is_scikit_learns(shape, rank):
    random = np.random.default_rng(rank)
    left, right = (random.normal(size=(side, rank)) for side in shape)
    matrix = Sparse((left @ right.T).astype(np.float32))
    u, singular = truncated_svd(matrix, 20)
    v, expected, _ = randomized_svd(matrix, 20, n_oversamples=OVERSAMPLES, n_iter=1, random_state=0)
    assert u.shape == (shape[0], min(20, rank, *shape))
    assert np.allclose(u * singular @ u.T, v * expected @ v.T, atol=1e-4 * expected[0])


@pytest.mark.parametrize("exponent", [*np.arange(0, 8.5, 0.25), 0.1, 1.7, 30])
def test_powers(exponent):
    bases = np.r_[0, 1, np.random.default_rng(0).uniform(0.1, 1, 100)].astype(np.float32)
    power(bases, exponent, found := np.empty_like(bases))
    expected = np.where(bases > 0, bases.astype(float) ** exponent, 0)
    np.testing.assert_allclose(found, expected, rtol=2e-5)
