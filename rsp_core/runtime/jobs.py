"""Slow work in the background. It is shared by all who ask for it, and stops when none waits."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Any, Generic, TypeVar

from rsp_core.errors import CancelledError
from rsp_core.runtime.cache import CACHE
from rsp_core.runtime.priority import scheduled, waiting
from rsp_core.runtime.progress import listening
from rsp_core.runtime.turns import Lane, Runner

T = TypeVar("T")

GRACE = 8.0  # seconds that an owner may be away, as for a reload
# Every job gets a first turn almost at once. One that needs more shares two places with its like,
# since more would starve the visitors who only move a slider.
NEW, SLOW = Lane(places=6, each_owner=1, seconds=2), Lane(places=2, each_owner=2, seconds=3)
_PHASE = 0.9  # of what is left of the bar, which one run of reports from 0 to 1 fills

_running: dict[Hashable, Job[Any]] = {}
_lock = threading.RLock()


class Ticket(Generic[T]):
    """One owner's wish for a job's result."""

    def __init__(self, job: Job[T], owner: Hashable, is_present: Callable[[], bool]) -> None:
        self.job, self.owner, self._is_present = job, owner, is_present
        self._seen = time.monotonic()

    def release(self) -> None:
        """The work stops at its next report, unless another ticket still holds it."""
        with _lock:
            self.job.tickets = [ticket for ticket in self.job.tickets if ticket is not self]

    def cancel(self) -> None:
        """As `release`, for all of this owner's tickets."""
        with _lock:
            self.job.tickets = [each for each in self.job.tickets if each.owner != self.owner]

    def has_lapsed(self) -> bool:
        if self._is_present():
            self._seen = time.monotonic()
        return time.monotonic() - self._seen > GRACE


class Job(Generic[T]):
    def __init__(self, key: Hashable) -> None:
        self.key, self.fraction, self.doing = key, 0.0, "waiting for its turn"
        self.future: Future[T] = Future()
        self.tickets: list[Ticket[T]] = []
        self._reported = self._phase_start = 0.0

    def done(self, within: float = 0) -> bool:
        if within and not self.future.done():
            with waiting():
                wait([self.future], within)
        return self.future.done()

    def _advance(self, fraction: float) -> None:
        """Work that starts counting anew, for its next stage, goes on where the bar stands."""
        if fraction < self._reported:
            self._phase_start = self.fraction
        self._reported = fraction
        self.fraction = self._phase_start + (1 - self._phase_start) * _PHASE * fraction

    def _check_wanted(self, runner: Runner) -> None:
        with _lock:
            self.tickets = [ticket for ticket in self.tickets if not ticket.has_lapsed()]
            if not self.tickets:
                self._unlist()
                raise CancelledError("Cancelled.")
            runner.owner = self.tickets[0].owner

    def _unlist(self) -> None:
        with _lock:
            if _running.get(self.key) is self:
                del _running[self.key]

    def _run(self, work: Callable[[], T], runner: Runner) -> None:
        def check() -> None:
            self._check_wanted(runner)

        def hear(fraction: float, doing: str) -> None:
            self._advance(fraction)
            self.doing = doing
            check()
            if time.monotonic() > runner.until:
                NEW.leave(runner)
                with waiting():
                    SLOW.take_turn(runner, check)

        try:
            NEW.take_turn(runner, check)
            self.doing = "starting"
            with scheduled(), listening(hear):
                result = CACHE.get(self.key, work)
        except Exception as error:
            self._unlist()  # first, so that whoever sees the failure can try again
            self.future.set_exception(error)
        else:
            self.future.set_result(result)
            self._unlist()
        finally:
            NEW.leave(runner)
            SLOW.leave(runner)


def start(
    key: Hashable,
    work: Callable[[], T],
    owner: Hashable,
    is_present: Callable[[], bool] = lambda: True,
) -> Ticket[T]:
    """A ticket for the job: finished if its result is cached, else the running one, else a new one.

    The ticket lapses once `is_present` has been false for `GRACE` seconds.
    """
    with _lock:
        job: Job[T] = _running.get(key) or Job(key)
        ticket = Ticket(job, owner, is_present)
        job.tickets.append(ticket)
        if key not in _running:
            if (result := CACHE.peek(key)) is not None:
                job.future.set_result(result)
            else:
                _running[key] = job
                threading.Thread(target=job._run, args=(work, Runner(owner)), daemon=True).start()
        return ticket


def is_under_way(key: Hashable, owner: Hashable) -> bool:
    """Whether it is done, or running for this owner."""
    with _lock:
        tickets = _running[key].tickets if key in _running else []
        return any(ticket.owner == owner for ticket in tickets) or CACHE.peek(key) is not None
