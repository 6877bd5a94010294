"""How long work says where it is, without knowing who listens. A listener may raise to stop it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import TypeVar

from rsp_core.errors import CancelledError
from rsp_core.runtime.priority import give_way

T = TypeVar("T")
R = TypeVar("R")
Listener = Callable[[float, str], None]

_PACING = 10  # seconds before the pace is trusted, since a first step may load or compile
_listener: ContextVar[Listener] = ContextVar("listener", default=lambda fraction, doing: None)


def report(fraction: float, doing: str) -> None:
    _listener.get()(fraction, doing)
    give_way()


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def stopping_if(is_unwanted: Callable[[], bool]) -> Iterator[None]:
    """Cancel the work at the first report at which this holds."""
    outer = _listener.get()

    def hear(fraction: float, doing: str) -> None:
        if is_unwanted():
            raise CancelledError("Cancelled.")
        outer(fraction, doing)

    with listening(hear):
        yield


def steps(items: Sequence[T], doing: str) -> Iterator[T]:
    """Report before each item, and in long work also the time left at the pace so far."""
    began = monotonic()
    for done, item in enumerate(items):
        spent = monotonic() - began
        minutes = round(spent / done * (len(items) - done) / 60) if done and spent > _PACING else 0
        report(done / len(items), doing + f", about {minutes} minutes left" * (minutes > 1))
        yield item


def each(items: Sequence[T], name: Callable[[T], str], work: Callable[[T], R]) -> list[R]:
    """Work through items that report progress of their own, each filling its share of the whole."""
    outer = _listener.get()
    results = []
    for done, item in enumerate(items):

        def share(fraction: float, doing: str, done: int = done, item: T = item) -> None:
            outer((done + fraction) / len(items), ": ".join(filter(None, [name(item), doing])))

        with listening(share):
            report(0, "")
            results.append(work(item))
    return results
