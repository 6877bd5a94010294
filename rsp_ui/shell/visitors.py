"""What a visitor brought. It is kept in memory for their browser alone, and never in a link."""

import secrets
import threading
import time
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.taxonomy import Taxonomy
from rsp_core.errors import LimitError
from rsp_core.ingest.sources import Source
from rsp_ui.components.history import UPLOADS_COOKIE

KEPT_FOR = 2 * 3600  # seconds after a visitor's last action
MOST_EACH, MOST_IN_ALL = 500 << 20, 1 << 30
_IDLE = 600  # seconds after which a visitor's things may go to make room
_COOKIE = "rsp_visitor"


@dataclass
class Visitor:
    token: str
    files: dict[str, dict[str, Source]] = field(default_factory=dict)  # by uploader, by upload
    texts: dict[str, str] = field(default_factory=dict)
    readings: dict[str, Any] = field(default_factory=dict)  # how they want each file read
    taxonomies: dict[str, Taxonomy] = field(default_factory=dict)
    corpus: Corpus | None = None
    since: float = field(default_factory=time.monotonic)
    seen: float = field(default_factory=time.monotonic)

    @property
    def nbytes(self) -> int:
        files = [file for some in list(self.files.values()) for file in list(some.values())]
        made = filter(None, [self.corpus, *self.taxonomies.values()])
        sizes = *(file.stored_size for file in files), *map(len, self.texts.values())
        return sum(sizes) + sum(each.nbytes for each in made)

    def make_room(self, more: int) -> None:
        """Before it keeps that many more bytes. Nobody who is at work loses anything."""
        if self.nbytes + more > MOST_EACH:
            raise LimitError(
                f"The server keeps at most {MOST_EACH >> 20} MB for one visitor. Remove a file."
            )
        with _lock:
            excess = more + sum(other.nbytes for other in _visitors.values()) - MOST_IN_ALL
            for other in sorted(_visitors.values(), key=lambda other: other.seen):
                if excess > 0 and other.nbytes and time.monotonic() - other.seen > _IDLE:
                    excess -= _visitors.pop(other.token).nbytes
        if excess > 0:
            raise LimitError("The server has no room for more uploads now. Try again later.")


_visitors: dict[str, Visitor] = {}
_lock = threading.Lock()


def current() -> Visitor:
    """A browser without cookies is a new visitor at each reload."""
    state = st.session_state
    if "_visitor" not in state:
        state["_visitor"] = _cookie(_COOKIE) or secrets.token_urlsafe()
    with _lock:
        visitor = _visitors.setdefault(state["_visitor"], Visitor(state["_visitor"]))
        visitor.seen = time.monotonic()
    return visitor


def has_lost_uploads() -> bool:
    """Whether the server has let go of what this browser once brought. It is true once."""
    state, visitor = st.session_state, current()
    had = state.get("_had_uploads", bool(_cookie(UPLOADS_COOKIE)))
    is_new = state.get("_since", visitor.since) != visitor.since or "_since" not in state
    state["_had_uploads"], state["_since"] = bool(visitor.nbytes), visitor.since
    return had and is_new and not visitor.nbytes


def forget(kept: dict[str, Any], key: str) -> None:
    """For a button's callback."""
    kept.pop(key, None)


def forget_absent() -> None:
    with _lock:
        for token in [
            k for k, each in _visitors.items() if time.monotonic() - each.seen > KEPT_FOR
        ]:
            del _visitors[token]


def _cookie(name: str) -> str:
    value = st.context.cookies.get(name)
    return value if isinstance(value, str) else ""


class GiveCookie:
    """Middleware: a browser that asks for a page gets a random name, which scripts cannot read."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    cookie = f"{_COOKIE}={secrets.token_urlsafe()}; Path=/; HttpOnly; SameSite=Lax"
                    headers.append("set-cookie", cookie)
            await send(message)

        is_new = scope["type"] == "http" and _COOKIE not in HTTPConnection(scope).cookies
        await self.app(scope, receive, with_cookie if is_new else send)
