"""Every action of a visitor counts, in order, however soon the next one follows.

Streamlit stops a run as soon as the next request arrives, also before or amid its callbacks, and
the action is then lost. Here the stop and the next run wait until the action is taken in.
"""

from concurrent.futures import Future
from contextvars import ContextVar
from typing import Any
from weakref import WeakValueDictionary

from streamlit.runtime import app_session
from streamlit.runtime.scriptrunner import ScriptRunner, ScriptRunnerEvent

_latest: WeakValueDictionary[str, Future[None]] = WeakValueDictionary()  # by browser tab
_own: ContextVar[Future[None] | None] = ContextVar("taken in", default=None)


class _OrderlyRunner(ScriptRunner):
    def __init__(self, session_id: str, **others: Any) -> None:
        super().__init__(session_id, **others)
        self._tab, self._taken_in = session_id, Future[None]()
        self.on_event.connect(self._follow)

    def start(self) -> None:
        start, before = super().start, _latest.get(self._tab)
        _latest[self._tab] = self._taken_in
        if before:
            before.add_done_callback(lambda _: start())
        else:
            start()

    def request_stop(self) -> None:
        stop = super().request_stop
        self._taken_in.add_done_callback(lambda _: stop())

    def _follow(self, sender: object, event: ScriptRunnerEvent, **details: object) -> None:
        if event is not ScriptRunnerEvent.ENQUEUE_FORWARD_MSG:
            _own.set(self._taken_in)
        if event is ScriptRunnerEvent.SHUTDOWN:  # a fragment's run, or one that failed
            taken_in()


def keep_in_order() -> None:
    app_session.ScriptRunner = _OrderlyRunner  # type: ignore[misc, assignment]


def taken_in() -> None:
    """From here on, this run only draws, and a later one may take its place."""
    if (own := _own.get()) and not own.done():
        own.set_result(None)
