"""The Cholesky routines agree with NumPy, and let other threads run."""

import threading

import numpy as np
import pytest

from rsp_core.numeric import cholesky


def positive_definite(size, dtype=float):
    values = np.random.default_rng(size).random((size, size))
    return (values + values.T + 2 * size * np.eye(size)).astype(dtype)


@pytest.mark.parametrize("size", [1, 7, 130])
@pytest.mark.parametrize(("dtype", "error"), [(np.float32, 1e-6), (np.float64, 1e-14)])
def test_they_agree_with_numpy_from_the_lower_half_alone(size, dtype, error):
    matrix = positive_definite(size, dtype)
    inverse, square = np.linalg.inv(matrix.astype(float)), np.tril(matrix)
    rows = np.random.default_rng(0).random((3, size)).astype(dtype)
    wanted = rows @ inverse
    cholesky.factorise(square)
    cholesky.solve(square, rows)
    cholesky.invert(square)
    np.testing.assert_allclose(rows, wanted, atol=error)
    np.testing.assert_allclose(square, np.tril(inverse), atol=error)


def test_a_matrix_that_is_not_positive_definite_is_refused():
    with pytest.raises(np.linalg.LinAlgError):
        cholesky.factorise(np.ones((2, 2)))


@pytest.mark.parametrize("rows", [np.ones((2, 3), np.float32), np.ones((3, 2)).T, np.ones((2, 2))])
def test_arrays_that_lapack_would_misread_are_refused(rows):
    with pytest.raises(ValueError, match="C order"):
        cholesky.solve(np.eye(3), rows)


def test_another_thread_sees_the_factor_half_made():
    square, states = positive_definite(3000), set()
    first, last = square[0, 0], square[-1, -1]
    worker = threading.Thread(target=cholesky.factorise, args=(square,))
    worker.start()
    while worker.is_alive():
        states.add((square[0, 0] != first, square[-1, -1] > last / 2))
    assert (True, True) in states
