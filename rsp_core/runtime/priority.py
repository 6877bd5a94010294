"""Who computes when, in a process that serves many people.

Pages come first, and one at a time: side by side, their threads mostly wait for the interpreter.
Other work pauses for them, and long work also for work that has only just begun. A program that
marks nothing as `scheduled` is never held up.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

# In seconds. All of it ends by the clock, so work that is stuck holds up no other for long.
TURN = 1.5  # after which the next page starts beside a slow one
YOUTH = 6.0  # of running, for which work has only just begun
LONGEST_PAUSE, _LEAST_RUN = 10.0, 0.5
_POLL = 0.05
_URGENT, _YOUNG, _OLD = range(3)


@dataclass(eq=False)
class _Work:
    is_page: bool
    arrived: float = field(default_factory=time.monotonic)
    turn_began: float | None = None
    paused_at: float | None = None
    paused_for: float = 0
    goes_on_until: float = 0

    @property
    def rank(self) -> int:
        now = time.monotonic()
        if self.is_page and now < (self.turn_began or now) + TURN:
            return _URGENT
        age = (self.paused_at or now) - self.arrived - self.paused_for
        return _YOUNG if age < YOUTH else _OLD

    @contextmanager
    def paused(self) -> Iterator[None]:
        self.paused_at = self.paused_at or time.monotonic()  # its threads may pause together
        try:
            yield
        finally:
            with _changed:
                self.paused_for += (now := time.monotonic()) - (self.paused_at or now)
                self.paused_at = None

    def is_next(self) -> bool:
        pages = [work for work in _under_way if work.rank == _URGENT]
        return self is min(pages, key=lambda page: (not page.turn_began, page.arrived))


_under_way: set[_Work] = set()
_changed = threading.Condition()
_own: ContextVar[_Work | None] = ContextVar("work", default=None)


@contextmanager
def scheduled(*, is_page: bool = False) -> Iterator[None]:
    """Run this thread's work by the rules above. A page lets go of its turn for what it nests."""
    with waiting():
        token = _own.set(work := _Work(is_page))
        try:
            _join(work)
            yield
        finally:
            _leave(work)
            _own.reset(token)


@contextmanager
def waiting() -> Iterator[None]:
    """Around a wait for other work, which must not pause for this one meanwhile."""
    if not (work := _own.get()):
        yield
        return
    with work.paused():
        _leave(work)
        try:
            yield
        finally:
            _join(work)


@contextmanager
def holding(lock: threading.Lock) -> Iterator[None]:
    """For a lock whose holder may pause."""
    if not lock.acquire(blocking=False):
        with waiting():
            lock.acquire()
    try:
        yield
    finally:
        lock.release()


def give_way() -> None:
    """Where work pauses for what is more urgent. Call it between the steps of anything long."""
    work = _own.get()
    if work and not work.is_page and time.monotonic() > work.goes_on_until:
        with work.paused():
            if not _wait(lambda: all(o.rank >= work.rank for o in _under_way), LONGEST_PAUSE):
                work.goes_on_until = time.monotonic() + _LEAST_RUN


def has_only_pages() -> bool:
    """Whether no other scheduled work is running or pausing."""
    with _changed:
        return all(work.is_page for work in _under_way)


def _join(work: _Work) -> None:
    with _changed:
        work.turn_began = None
        _under_way.add(work)
        if work.is_page:
            _wait(work.is_next, float("inf"))
            work.turn_began = time.monotonic()


def _leave(work: _Work) -> None:
    with _changed:
        _under_way.discard(work)
        _changed.notify_all()


def _wait(is_over: Callable[[], bool], longest: float) -> bool:
    end = time.monotonic() + longest
    with _changed:
        while not is_over():
            if time.monotonic() > end:
                return False
            _changed.wait(_POLL)
    return True
