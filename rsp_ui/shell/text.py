"""Words on the page. Streamlit reads most strings as Markdown, and users' words must stay words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from rsp_core.errors import RspError, UnavailableError

STYLE = """<style>
/* The tables' own CSV button would write =1+1 as a formula; each table has ours. */
[data-testid="stElementToolbarButton"]:has([aria-label="Download as CSV"]) { display: none; }
[data-testid="stCaptionContainer"] { opacity: 0.85; }
[data-testid="stSidebarHeader"] { height: 2.5rem; margin-bottom: 0; }
[data-testid="stSidebarUserContent"] { padding-bottom: 1rem; }
[data-testid="stMainBlockContainer"] { padding-inline: clamp(1rem, 3vw, 3rem); }
/* A cell that wrapped would stand beside the next row's. */
[class*="st-key-preview"] [data-testid="stText"] * {
    white-space: pre !important;
    overflow: hidden;
}
/* Columns wrap before their pictures and tables become unreadable. */
@media (width > 640px) {
    [data-testid="stColumn"]:has([data-testid^="stBidiComponent"]) { min-width: 200px; }
    [data-testid="stColumn"]:has([data-testid="stDataFrame"]) { min-width: 270px; }
}
/* Charts' labels at full strength: their usual grey is too faint for a projector. */
.js-plotly-plot :is(.xtick, .ytick, .g-xtitle, .g-ytitle, .textpoint) text {
    fill-opacity: 1 !important;
}
</style>"""

_HARMLESS = re.compile(r"[“(]*(?:[^\W_]+(?:['’–=/-][^\W_]+)*|\d[\d,.]*%?|[−×→·…–])[”),.;:?!%×]*")


def plain(text: object) -> str:
    """Markdown that shows as this text: whatever could be markup goes into a code span."""
    lines = (" ".join(map(_inert, line.split())) for line in str(text).splitlines())
    return "  \n".join(lines)


def _inert(token: str) -> str:
    if _HARMLESS.fullmatch(token):
        return token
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
    except UnavailableError as error:
        st.info(plain(error.without_flags), icon=":material/info:")
    except RspError as error:
        st.error(plain(error.without_flags), icon=":material/error:")


def heading(title: str, lead: str) -> None:
    st.title(title, anchor=False)
    st.markdown(lead)
