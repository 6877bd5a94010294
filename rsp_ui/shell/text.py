"""Words on the page. Streamlit reads most strings as Markdown, and users' words must stay words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from rsp_core.errors import RspError, UnavailableError

_COMMAND = r"`(?:rsp|pip|python) [^`]+`[,.;]?(?!\S)"  # as our messages quote them
_TOKEN = re.compile(rf"{_COMMAND}|\S+")
_HARMLESS = re.compile(
    rf"{_COMMAND}|[“(]*(?:[^\W_]+(?:['’–=/-][^\W_]+)*|−?\d[\d,.]*%?|[−×→·…–])[”’'),.;:?!%×]*"
)


def plain(text: object) -> str:
    """Markdown that shows as this text: whatever could be markup goes into a code span."""
    lines = (" ".join(map(_inert, _TOKEN.findall(line))) for line in str(text).splitlines())
    return "  \n".join(lines)


def _inert(token: str) -> str:
    if _HARMLESS.fullmatch(token):
        return token
    if token in ("=", "<", ">"):  # markup only at the start of a line
        return f"\\{token}"
    fence = "`" * (1 + max(map(len, re.findall("`+", token)), default=0))
    return f"{fence} {token} {fence}"


def word(text: str) -> str:
    """A word that is mentioned, not used."""
    return f"*{plain(text)}*"


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show what the user can mend as a message, and go on with the rest of the page."""
    try:
        yield
    except RspError as error:
        show_error(error)


def show_error(error: RspError) -> None:
    if isinstance(error, UnavailableError):
        st.info(plain(error.without_flags), icon=":material/info:")
    else:
        st.error(plain(error.without_flags), icon=":material/error:")
