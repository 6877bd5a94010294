"""Slow work on a page: a progress bar and a way to cancel, while the page stays alive."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.words import describe_relation
from rsp_core.errors import CancelledError, RspError
from rsp_core.models.base import Model
from rsp_core.models.registry import BUNDLED_MODELS
from rsp_core.runtime import jobs
from rsp_core.runtime.cache import key_of
from rsp_core.runtime.downloads import NotDownloadedError
from rsp_core.runtime.priority import scheduled
from rsp_core.runtime.progress import steps
from rsp_ui.shell import visitors
from rsp_ui.shell.crowd import CROWD
from rsp_ui.shell.text import plain, show_error

T = TypeVar("T")


@dataclass
class _Wait:
    ticket: jobs.Ticket[Any]
    view: str
    is_cancelled: bool = False
    is_asked_for: bool = True  # in this run

    def cancel(self) -> None:
        self.is_cancelled = True
        self.ticket.cancel()


def _waits() -> dict[str, _Wait]:
    return st.session_state.setdefault("_waits", {})


@contextmanager
def for_view(view: str) -> Iterator[None]:
    """Work that a view no longer asks for is given up. That of other views goes on."""
    st.session_state["_view"], waits = view, _waits()
    for wait in waits.values():
        wait.is_asked_for = False
    yield
    for what, wait in list(waits.items()):
        is_over = wait.ticket.job.done() and not wait.is_cancelled
        if not wait.is_asked_for and (wait.view == view or is_over):
            waits.pop(what).ticket.release()


def _identity(key: object) -> Hashable:
    """Pages make their models by name, so class and settings tell them apart."""
    if isinstance(key, tuple):
        return "job", *map(_identity, key)
    return key.identity if isinstance(key, Model) else key_of(key)


def result(
    what: str, key: tuple[Any, ...], work: Callable[[], T], patience: float = 0.5
) -> T | None:
    """The work's result, or None while it runs or after it failed. `what` names it, on screen and
    among this tab's jobs: asking for something new under the same name gives up the old."""
    waits, identity = _waits(), _identity(key)
    wait = waits.get(what)
    if wait is None or wait.ticket.job.key != identity:
        if wait:
            wait.ticket.release()
        ticket = jobs.start(identity, work, visitors.current().token, _is_connected())
        wait = waits[what] = _Wait(ticket, "")
        ticket.job.done(within=patience)
    wait.view, wait.is_asked_for = st.session_state["_view"], True
    job = wait.ticket.job
    if not wait.is_cancelled and not job.done():
        _progress(what, wait)
        return None
    error = CancelledError() if wait.is_cancelled else job.future.exception()
    if not isinstance(error, RspError):
        if error:
            del waits[what]
        return job.future.result()
    if isinstance(error, NotDownloadedError):
        _offer_download(what, error)
        return None
    if not (is_cancelled := isinstance(error, CancelledError)):
        show_error(error)
    with st.container(horizontal=True, vertical_alignment="center"):
        if is_cancelled:
            st.caption(f"{plain(what)}: cancelled.", width="content")
        label = "Start again" if is_cancelled else "Try again"
        st.button(label, key=f"again {what}", on_click=visitors.forget, args=(waits, what))
    return None


def _offer_download(what: str, error: NotDownloadedError) -> None:
    lacking = [each for each in error.lacking if not each.is_here()]
    if not all(each.is_pinned for each in lacking):
        show_error(error)
        return  # its size is not known without asking, so it is for whoever named it
    st.info(plain(error.need), icon=":material/download:")
    size = sum(each.megabytes() for each in lacking)
    key = "download", *(each.name for each in lacking)

    def fetch() -> bool:
        for each in steps(lacking, "downloading"):
            each.fetch()
        return True

    if not lacking or (
        asked(f"Download {size:,} MB", key, "To the server, once.", f"download {what}")
        and result(f"Downloading for “{what}”", key, fetch)
    ):
        del _waits()[what]
        st.rerun()


def _is_connected() -> Callable[[], bool]:
    """A test, for any thread, of whether this browser tab is still there."""
    context = get_script_run_ctx()
    if context is None or not runtime.exists():
        return lambda: True
    server, session = runtime.get_instance(), context.session_id
    return lambda: server.is_active_session(session)


def is_running(what: str) -> bool:
    wait = _waits().get(what)
    return wait is not None and not wait.is_cancelled and not wait.ticket.job.done()


def for_upload(what: str, key: tuple[Any, ...], work: Callable[[], T]) -> T | None:
    """As `result`, for work on a visitor's own file, which is usually over in a moment."""
    return result(what, key, work, patience=2)


@st.fragment(run_every=0.5)
def _progress(what: str, wait: _Wait) -> None:
    job = wait.ticket.job
    with st.container(horizontal=True, vertical_alignment="bottom"):
        busy = " (slowly, while so many visitors are here)" * CROWD.is_large()
        st.progress(job.fraction, plain(f"{what}: {job.doing}{busy}"))
        st.button("Cancel", key=f"cancel {what}", on_click=wait.cancel)
    if job.done() or wait.is_cancelled:
        st.rerun()


def asked(label: str, key: tuple[Any, ...], warning: str, name: str | None = None) -> bool:
    """A button for work too long to start unasked. It stays pressed for the same work."""
    wanted: set[Hashable] = st.session_state.setdefault("_asked", set())
    identity = _identity(key)
    if jobs.is_under_way(identity, visitors.current().token):
        wanted.add(identity)
    if identity not in wanted:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(
                label,
                name,
                type="primary",
                icon=":material/play_arrow:",
                on_click=wanted.add,
                args=(identity,),
            )
            st.caption(warning)
    return identity in wanted


def with_model(
    model: Model, what: str, key: tuple[Any, ...], work: Callable[[], T], is_heavy: bool = False
) -> T | None:
    """As `result`, but at once for a quick model. An evaluation `is_heavy`, and gives way."""

    def guarded() -> T:
        try:
            return work()
        except Exception as error:  # another package's fault must not take the page down
            if isinstance(error, RspError) or model.name in BUNDLED_MODELS:
                raise
            raise RspError(f"The model {model.name} failed: {error!r}") from error

    if model.is_slow:
        return result(what, (model, *key), guarded, 0.05 if is_heavy else 0.5)
    with st.spinner(f"{plain(what)}…"), scheduled() if is_heavy else nullcontext():
        return guarded()


def fitted(model: Model, corpus: Corpus, relation: str, what: str = "") -> Model | None:
    def fit() -> Model:
        found = model.fitted_on(corpus, relation)
        found.prepare_lists()
        return found

    what = what or f"Fitting {model.name} on the {describe_relation(relation)}"
    return with_model(model, what, ("fit", corpus, corpus.name, corpus.listing, relation), fit)
