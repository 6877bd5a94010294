"""What the browser fetches beside a page's runs: pictures for a slider's stops, and its curve.

Each has an address that nobody can guess, which lasts while the page that offered it is open.
"""

import asyncio
import json
import secrets
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

_KEPT = 16  # offers for each tab
_PATH = "/rsp-ahead/"
_MAKERS = ThreadPoolExecutor(3)


@dataclass
class _Offer:
    make: Callable[[], object]
    token: str = field(default_factory=secrets.token_urlsafe)


_by_token: WeakValueDictionary[str, _Offer] = WeakValueDictionary()


def offer(key: Hashable, make: Callable[[], object]) -> str:
    """The address of what `make` gives, as JSON. It stays the same for the same key."""
    own: dict[Hashable, _Offer] = st.session_state.setdefault("_offers", {})
    own[key] = found = own.pop(key, None) or _Offer(make)
    _by_token[found.token] = found
    for old in list(own)[:-_KEPT]:
        del own[old]
    return _PATH + found.token


async def _answer(request: Request) -> Response:
    found = _by_token.get(request.path_params["token"])
    if found is None:
        return Response(status_code=404)
    content = await asyncio.wrap_future(
        _MAKERS.submit(lambda: json.dumps(found.make(), ensure_ascii=False))
    )
    return Response(content, headers={"cache-control": "no-store"}, media_type="application/json")


ROUTE = Route(_PATH + "{token}", _answer)
