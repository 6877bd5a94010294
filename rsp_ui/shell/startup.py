"""Work that is done ahead, while the browser is still loading or the visitor is still reading."""

import functools
import gc
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from rsp_core.errors import RspError
from rsp_core.models.rsp import RSP
from rsp_core.numeric.linalg import warm_up
from rsp_core.runtime.cache import CACHE, budget
from rsp_ui.shell.served import CORPORA


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    CACHE.budget = budget(700)  # several visitors, each at an α of their own
    before_first_page()
    yield


@functools.cache
def before_first_page() -> None:
    def prepare() -> None:
        # The page will say what is wrong. Threads are refused once a failed start is ending.
        with suppress(RspError, RuntimeError):
            corpus = next(iter(CORPORA.values()))()
            _ = RSP().fit(corpus, corpus.relations[0]).graph

    threading.Thread(target=prepare, daemon=True).start()


@functools.cache
def after_first_page() -> None:
    def prepare() -> None:
        warm_up()
        gc.freeze()  # the libraries' millions of objects need no collecting

    timer = threading.Timer(2.5, prepare)  # by then the browser has drawn its charts
    timer.daemon = True
    timer.start()
