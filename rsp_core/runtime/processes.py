"""Run work that holds the interpreter's lock in a process of its own, so that others can go on."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from rsp_core.errors import UnavailableError
from rsp_core.runtime.progress import listening, report

T = TypeVar("T")


def in_subprocess(work: Callable[..., T], *arguments: Any) -> T:
    """Its progress is reported here, and cancelling here ends the process."""
    from loky.backend.context import get_context

    context = get_context("loky")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_run, args=(theirs, work, arguments), daemon=True)
    process.start()
    theirs.close()
    try:
        while True:
            is_done, message = ours.recv()
            if is_done:
                return message
            report(*message)
    except EOFError:
        raise UnavailableError("The fit ended early; the machine may be out of memory.") from None
    finally:
        process.terminate()
        process.join()


def _run(pipe: Connection, work: Callable[..., object], arguments: tuple[Any, ...]) -> None:
    if sys.platform != "win32":
        os.nice(15)  # visitors who move a slider come first
    # The pipe breaks when the server has gone.
    with suppress(BrokenPipeError), listening(lambda *progress: pipe.send((False, progress))):
        pipe.send((True, work(*arguments)))
