"""Slow work in the background: shared by all who ask for the same thing, and cancellable."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

from rsp_core.errors import CancelledError
from rsp_core.runtime.cache import CACHE
from rsp_core.runtime.progress import listening, report

T = TypeVar("T")

# More at once would starve the visitors who only move a slider. Jobs on an upload
# have a lane of their own, so that they never wait for someone else's long fit.
_LANES = {"fits": threading.Semaphore(2), "uploads": threading.Semaphore(2)}
_running: dict[Hashable, Job] = {}
_lock = threading.Lock()


class Job(Generic[T]):
    def __init__(self) -> None:
        self.future: Future[T] = Future()
        self.fraction, self.doing = 0.0, "waiting for its turn"
        self._wanted_by: set[Hashable] = set()

    def done(self, within: float = 0) -> bool:
        return bool(wait([self.future], within).done)

    def cancel(self, visitor: Hashable) -> None:
        """The work stops at its next report, unless someone else still waits for it."""
        with _lock:
            self._wanted_by.discard(visitor)

    def _hear(self, key: Hashable, fraction: float, doing: str) -> None:
        self.fraction, self.doing = fraction, doing
        with _lock:
            if not self._wanted_by:
                _running.pop(key, None)
                raise CancelledError("Cancelled.")

    def _run(self, key: Hashable, work: Callable[[], T], lane: str) -> None:
        try:
            with _LANES[lane], listening(lambda fraction, doing: self._hear(key, fraction, doing)):
                report(0, "starting")
                self.future.set_result(CACHE.get(key, work))
        except Exception as error:
            self.future.set_exception(error)
        finally:
            with _lock:
                if _running.get(key) is self:
                    del _running[key]


def start(key: Hashable, work: Callable[[], T], visitor: Hashable, lane: str = "fits") -> Job[T]:
    """The job for `key`: finished if its result is cached, else the running one, else a new one."""
    with _lock:
        job: Job[T] = _running.get(key) or Job()
        job._wanted_by.add(visitor)
        if key not in _running:
            if (result := CACHE.peek(key)) is not None:
                job.future.set_result(result)
            else:
                _running[key] = job
                threading.Thread(target=job._run, args=(key, work, lane), daemon=True).start()
        return job
