"""What a visitor uploads or pastes. It stays in that visitor's session, and is never a path."""

import hashlib
from dataclasses import replace

import pandas as pd
import streamlit as st

from rsp_core.errors import InputError, LimitError
from rsp_core.ingest.sources import Source
from rsp_core.ingest.tables.layout import ROLES, Hints
from rsp_core.ingest.tables.table import Table
from rsp_ui.shell import links
from rsp_ui.shell.text import plain

MOST_UPLOADED = 200 << 20  # as server.maxUploadSize, which counts each file alone
_AUTOMATIC, _NONE = "(as read)", "(none)"


def uploaded(label: str, key: str, *, many: bool = False, help: str | None = None) -> list[Source]:
    """Unlike the uploader's own value, these outlast a change of page."""
    state, kept = st.session_state, f"_{key} files"

    def keep() -> None:
        files = state[key] if many else filter(None, [state[key]])
        state[kept] = [Source(file.name, file.getvalue()) for file in files]

    shown = st.file_uploader(label, accept_multiple_files=many, key=key, on_change=keep, help=help)
    sources: list[Source] = state.get(kept, [])
    if sources and not shown:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"Using {', '.join(source.name for source in sources)}")
            st.button("Forget", f"forget {key}", on_click=links.forget, args=(state, kept))
    if sum(source.stored_size for source in sources) > MOST_UPLOADED:
        raise LimitError(
            f"Uploads are limited to {MOST_UPLOADED >> 20} MB in all. Compress or prune the files, "
            "or build the corpus with rsp build and serve it with rsp app --corpus."
        )
    return sources


def pasted(text: str) -> list[Source]:
    return [Source("pasted text", text.encode(), named_encoding="utf-8")] if text.strip() else []


def fingerprint(sources: list[Source]) -> str:
    """Of every byte, so that a file with one cell changed is a new file."""
    content = hashlib.sha256()
    for source in sources:
        assert isinstance(source.content, bytes)
        content.update(
            repr((source.name, source.member, source.named_encoding, len(source.content))).encode()
        )
        content.update(source.content)
    return content.hexdigest()


def reading_of(table: Table) -> str:
    """Differs whenever the content, or the way it is read, does."""
    assert isinstance(table.source, Source)
    return repr((fingerprint([table.source]), table.value, table.relation, table.hints))


def one_table(source: Source, value: str | None, relation: str | None, key: str) -> Table:
    return corrected(Table.of(source, value, relation), key)


def corrected(table: Table, key: str, *, ask_encoding: bool = True) -> Table:
    """Show how a table is read, and give back the table as the user corrects that."""
    assert isinstance(table.source, Source)
    key = f"{key} {fingerprint([table.source])[:8]}"  # another file starts afresh
    summary = st.empty()
    with st.expander("How the columns are read", expanded=_fault(table) is not None):
        first, second, third = st.columns(3)
        has_header = {_AUTOMATIC: None, "yes": True, "no": False}
        header = has_header[first.selectbox("Header row", has_header, key=f"{key} header")]
        sheet = second.text_input("Sheet", key=f"{key} sheet", placeholder="of a workbook").strip()
        encoding = (
            third.text_input(
                "Encoding", key=f"{key} encoding", placeholder="such as cp1251"
            ).strip()
            if ask_encoding
            else None
        )
        source = replace(table.source, named_encoding=encoding or table.source.named_encoding)
        table = replace(table, source=source, hints=Hints({}, header, sheet or None))

        preview = pd.DataFrame([dict(enumerate(cells)) for _, cells in table.sample[:6]]).fillna("")
        preview.columns = numbers = [str(number + 1) for number in range(preview.shape[1])]
        st.dataframe(preview, hide_index=True, key=f"{key} preview")
        roles = [role for role in ROLES if role != "value" or table.value]
        columns = {}
        for role, place in zip(roles, st.columns(len(roles)), strict=True):
            options = [_AUTOMATIC, *numbers, *[_NONE] * (role in ("relation", "value"))]
            label = f"Column of the {table.value if role == 'value' else role}"
            if (choice := place.selectbox(label, options, key=f"{key} {role}")) != _AUTOMATIC:
                columns[role] = "" if choice == _NONE else choice
        table = replace(table, hints=replace(table.hints, columns=columns))
    summary.caption(plain(f"Read {table.describe()}"))
    return table


def _fault(table: Table) -> InputError | None:
    try:
        table.describe()
    except InputError as error:
        return error
    return None
