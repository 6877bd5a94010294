"""LAPACK's Cholesky routines, in place and without the interpreter lock.

SciPy's Python wrappers keep the lock, so a server would stand still for seconds. These are the
same routines, through SciPy's Cython interface.
"""

import ctypes

import numpy as np

from rsp_core.numeric.arrays import Floats

_name_of = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(
    ("PyCapsule_GetName", ctypes.pythonapi)
)
_address_of = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def factorise(square: Floats) -> None:
    """Turn the lower half of a positive definite matrix into its factor, or raise LinAlgError."""
    _call("potrf", len(square), square, len(square))


def solve(factor: Floats, rows: Floats) -> None:
    """Turn each row into itself times the inverse of the factorised matrix."""
    size = len(factor)
    _call("potrs", size, len(rows), factor, size, rows, size)


def invert(factor: Floats) -> None:
    """Turn the factor into the lower half of the factorised matrix's inverse."""
    _call("potri", len(factor), factor, len(factor))


def _call(routine: str, *arguments: int | Floats) -> None:
    from scipy.linalg import cython_lapack

    arrays = [each for each in arguments if isinstance(each, np.ndarray)]
    dtype, width = arrays[0].dtype, len(arrays[0])
    # LAPACK takes bare addresses, and would write past an array of any other kind.
    if not all(a.flags.carray and a.dtype == dtype and a.shape[1:] == (width,) for a in arrays):
        raise ValueError("LAPACK needs writable arrays in C order, of one type and width.")
    capsule = cython_lapack.__pyx_capi__[{"f": "s", "d": "d"}[dtype.char] + routine]
    fault = ctypes.c_int()
    pointers = [
        each.ctypes if isinstance(each, np.ndarray) else ctypes.byref(ctypes.c_int(each))
        for each in arguments
    ]
    signature = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * (len(pointers) + 2))
    function = signature(_address_of(capsule, _name_of(capsule)))
    function(b"U", *pointers, ctypes.byref(fault))  # Fortran's upper half is C's lower
    if fault.value:
        raise np.linalg.LinAlgError(f"{routine} failed at {fault.value}.")
