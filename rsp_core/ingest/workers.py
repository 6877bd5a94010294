"""Where a build's pieces run: on this machine's cores, or on a Dask cluster."""

import gc
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import NamedTuple

from rsp_core.errors import UnavailableError
from rsp_core.ingest.pieces import Piece
from rsp_core.ingest.tally import Tally
from rsp_core.numeric.parallel import CORES

_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    # glibc would hand the parser's arrays back to the system after each batch: a fifth slower.
    "MALLOC_TOP_PAD_": str(256 << 20),
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(1 << 30),
}


class Workers(NamedTuple):
    submit: Callable[[Piece], Future[Tally]]
    size: int


def count_here(piece: Piece) -> Future[Tally]:
    future: Future[Tally] = Future()
    future.set_result(piece.count())
    return future


def _count_alone(piece: Piece) -> Tally:
    """In a process of our own, where the collector need not search millions of young tuples."""
    gc.disable()
    try:
        return piece.count()
    finally:
        gc.enable()


def _start_worker(pipe: Connection) -> None:
    if hasattr(os, "nice"):  # so that one visitor's build leaves the cores to the others' pages
        os.nice(10)
    _end_with_parent(pipe)


def _end_with_parent(pipe: Connection) -> None:
    """Nothing is ever sent. The pipe breaks when the parent ends, even if it was killed."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            pipe.recv()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def local_workers(processes: int | None) -> Iterator[Workers]:
    if processes == 1:
        yield Workers(count_here, 1)
        return
    # Unlike the standard pool, loky neither forks a threaded server nor re-runs the user's script.
    from loky import ProcessPoolExecutor

    size = processes or CORES
    theirs, ours = Pipe(duplex=False)
    pool = ProcessPoolExecutor(
        size, timeout=30, env=_ENVIRONMENT, initializer=_start_worker, initargs=(theirs,)
    )
    try:
        yield Workers(lambda piece: pool.submit(_count_alone, piece), size)
    finally:
        pool.shutdown(kill_workers=True)
        ours.close()


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client

        client = Client(address, timeout=10, set_as_default=False)
    except ImportError as error:
        raise UnavailableError('A cluster needs Dask. Run: pip install ".[cluster]"') from error
    except (OSError, ValueError) as error:
        raise UnavailableError(f"No Dask scheduler answers at {address}.") from error
    with client:
        executor = client.get_executor(pure=False)
        size = max(sum(client.nthreads().values()), 4)
        yield Workers(lambda piece: executor.submit(type(piece).count, piece), size)
