"""Which jobs may run now, so that quick ones never wait for slow ones, and nobody starves."""

import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

_POLL = 0.05  # seconds


@dataclass(eq=False)
class Runner:
    owner: Hashable
    until: float = 0  # when its latest turn ends
    is_waiting: bool = False
    arrived: float = field(default_factory=time.monotonic)


class Lane:
    """Turns end by the clock, so a job that is stuck or silent holds up no other for long."""

    def __init__(self, places: int, each_owner: int, seconds: float) -> None:
        self.places, self.each_owner, self.seconds = places, each_owner, seconds
        self._runners: set[Runner] = set()
        self._changed = threading.Condition()

    def take_turn(self, runner: Runner, check: Callable[[], None]) -> None:
        """Wait for it. `check` is called meanwhile, and may raise to give up."""
        with self._changed:
            self._runners.add(runner)
            runner.is_waiting = True
        try:
            while True:
                check()
                with self._changed:
                    if self._next() is runner:
                        runner.until, runner.is_waiting = time.monotonic() + self.seconds, False
                        self._changed.notify_all()
                        return
                    self._changed.wait(_POLL)
        finally:
            runner.is_waiting = False

    def leave(self, runner: Runner) -> None:
        with self._changed:
            self._runners.discard(runner)
            self._changed.notify_all()

    def _next(self) -> Runner | None:
        """Of the owner who was served longest ago, the job that was."""
        now, runners = time.monotonic(), list(self._runners)
        running = [runner.owner for runner in runners if runner.until > now]
        served: dict[Hashable, float] = {}
        for runner in runners:
            served[runner.owner] = max(served.get(runner.owner, 0), runner.until)
        able = [r for r in runners if r.is_waiting and running.count(r.owner) < self.each_owner]
        if len(running) >= self.places:
            return None
        return min(able, key=lambda r: (served[r.owner], r.until, r.arrived), default=None)
