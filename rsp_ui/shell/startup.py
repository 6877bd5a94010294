"""Work that is done ahead, while the browser is still loading or the visitor is still reading."""

import asyncio
import ctypes
import functools
import gc
import platform
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from rsp_core.errors import RspError
from rsp_core.lookup.verdict import judges_verdict
from rsp_core.models.rsp import RSP
from rsp_core.numeric.linalg import warm_up
from rsp_core.runtime import memory
from rsp_core.runtime.cache import CACHE, budget
from rsp_ui.shell.crowd import CROWD
from rsp_ui.shell.served import CORPORA

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    from rsp_ui.shell import runs

    runs.keep_in_order()
    CACHE.budget = budget(800)  # several visitors, each at an α of their own
    memory.usual_megabytes = 1_700
    # An array operation that ends waits this long for the interpreter, and a walk has hundreds.
    sys.setswitchinterval(0.0005)
    if _GLIBC:  # it gives threads up to eight heaps a core, and none can use what another has freed
        _GLIBC.mallopt(_M_ARENA_MAX, 2)
    keep_to_this_machine()
    before_first_page()
    tidying = asyncio.create_task(_tidy())
    yield
    tidying.cancel()


def keep_to_this_machine() -> None:
    """For a request from a foreign origin, Streamlit would ask a web service for our address."""
    from streamlit import net_util  # `rsp app` imports this module before Streamlit

    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


async def _tidy() -> None:
    from rsp_ui.shell import visitors

    while True:
        await asyncio.sleep(3)
        visitors.forget_absent()
        if _GLIBC and CROWD.is_large():  # by itself, it gives back only the end of a heap
            await asyncio.to_thread(_GLIBC.malloc_trim, 0)


@functools.cache
def before_first_page() -> None:
    def prepare() -> None:
        # The page will say what is wrong. Threads are refused once a failed start is ending.
        with suppress(RspError, RuntimeError):
            corpus = next(iter(CORPORA.values()))()
            model = RSP().fit(corpus, corpus.relations[0])
            _ = model.graph, model.preferences
            judges_verdict(model, model.counts.predicates.words[0], model.counts.arguments.words[0])

    threading.Thread(target=prepare, daemon=True).start()


@functools.cache
def after_first_page() -> None:
    def prepare() -> None:
        warm_up()
        gc.freeze()  # the libraries' millions of objects need no collecting

    timer = threading.Timer(2.5, prepare)  # by then the browser has drawn its charts
    timer.daemon = True
    timer.start()
