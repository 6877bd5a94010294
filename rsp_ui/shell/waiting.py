"""Slow work on a page: a progress bar and a way to cancel, while the page stays alive."""

import uuid
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st

from rsp_core.corpora.corpus import Corpus
from rsp_core.errors import RspError
from rsp_core.models.base import Model
from rsp_core.models.registry import BUNDLED_MODELS
from rsp_core.runtime import jobs
from rsp_core.runtime.cache import key_of
from rsp_ui.shell import links
from rsp_ui.shell.text import plain

T = TypeVar("T")


@dataclass
class _Wait:
    key: Hashable
    job: jobs.Job[Any]
    ticket: str
    is_cancelled: bool = False

    def cancel(self) -> None:
        self.is_cancelled = True
        self.job.cancel(self.ticket)


def _identity(key: object) -> Hashable:
    """Pages make their models by name, so class and settings tell them apart."""
    if isinstance(key, tuple):
        return "job", *map(_identity, key)
    return key.identity if isinstance(key, Model) else key_of(key)


def result(
    what: str,
    key: tuple[Any, ...],
    work: Callable[[], T],
    patience: float = 0.5,
    lane: str = "fits",
) -> T | None:
    """The work's result, or None while it runs. `what` names it, on screen and among this
    visitor's jobs: asking for something new under the same name gives up the old."""
    waits: dict[str, _Wait] = st.session_state.setdefault("_waits", {})
    identity, wait = _identity(key), waits.get(what)
    if wait is None or wait.key != identity:
        if wait:
            wait.cancel()
        ticket = uuid.uuid4().hex
        wait = waits[what] = _Wait(identity, jobs.start(identity, work, ticket, lane), ticket)
        wait.job.done(within=patience)
    if wait.is_cancelled:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(f"{plain(what)}: cancelled.", width="content")
            st.button("Start again", key=f"again {what}", on_click=links.forget, args=(waits, what))
    elif wait.job.done():
        return wait.job.future.result()
    else:
        _progress(what, wait)
    return None


def for_upload(what: str, key: tuple[Any, ...], work: Callable[[], T]) -> T | None:
    """As `result`, for work on a visitor's own file, which is usually over in a moment."""
    return result(what, key, work, patience=2, lane="uploads")


@st.fragment(run_every=0.5)
def _progress(what: str, wait: _Wait) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(wait.job.fraction, plain(f"{what}: {wait.job.doing}"))
        st.button("Cancel", key=f"cancel {what}", on_click=wait.cancel)
    if wait.job.done() or wait.is_cancelled:
        st.rerun()


def asked(label: str, key: tuple[Any, ...], warning: str) -> bool:
    """A button for work too long to start unasked. It stays pressed for the same work."""
    wanted, identity = st.session_state.setdefault("_asked", set()), _identity(key)
    if identity not in wanted:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(
                label,
                type="primary",
                icon=":material/play_arrow:",
                on_click=wanted.add,
                args=(identity,),
            )
            st.caption(warning)
    return identity in wanted


def with_model(
    model: Model, what: str, key: tuple[Any, ...], work: Callable[[], T], patience: float = 0.5
) -> T | None:
    """As `result`, but at once for a quick model."""

    def guarded() -> T:
        try:
            return work()
        except Exception as error:  # another package's fault must not take the page down
            if isinstance(error, RspError) or model.name in BUNDLED_MODELS:
                raise
            raise RspError(f"The model {model.name} failed: {error!r}") from error

    if model.is_slow:
        return result(what, (model, *key), guarded, patience)
    with st.spinner(f"{plain(what)}…"):
        return guarded()


def fitted(model: Model, corpus: Corpus, relation: str, what: str = "") -> Model | None:
    def fit() -> Model:
        return model.but().fit(corpus, relation)

    what = what or f"Fitting {model.name} on {relation}"
    return with_model(model, what, ("fit", corpus, relation), fit)
