"""What a visitor uploads or pastes. It stays with that visitor, and is never a path."""

import hashlib
import uuid
from dataclasses import replace
from itertools import chain, count
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.uploaded_file_manager import UploadedFile

from rsp_core.errors import LimitError, RspError, UnavailableError
from rsp_core.ingest.sources import Source
from rsp_core.ingest.tables.cells import is_parquet, is_workbook
from rsp_core.ingest.tables.table import Table
from rsp_ui.shell import echoes, reading, visitors
from rsp_ui.shell.reading import fingerprint as fingerprint
from rsp_ui.shell.reading import reading_of as reading_of
from rsp_ui.shell.text import plain

MOST_UPLOADED = 200 << 20  # as server.maxUploadSize, which counts each file alone


def uploaded(label: str, key: str, *, many: bool = False, help: str | None = None) -> list[Source]:
    """Unlike the uploader's own value, these outlast a change of page and a reload. With `many`, a
    new file joins those from before."""
    state, visitor = st.session_state, visitors.current()
    kept = visitor.files.setdefault(key, {})  # by the upload's id
    listed: set[str] = state.setdefault(f"_{key} listed", set())  # those that the uploader shows

    refusals: dict[str, LimitError] = state.setdefault("_refused uploads", {})

    # After a restart or a long break, the old uploader would list files that it no longer has.
    widget = state.setdefault(f"_{key} uploader", f"{key} {uuid.uuid4().hex}")

    def current() -> dict[str, Source]:
        given = (state[widget] or []) if many else [state[widget]]
        files = [file for file in given if isinstance(file, UploadedFile)]  # not a deleted one
        return {file.file_id: Source(file.name, file.getvalue()) for file in files}

    def keep() -> None:
        files = current()
        earlier = {at: file for at, file in kept.items() if many and at not in listed}
        wanted = {at: file for at, file in earlier.items() if file not in files.values()} | files
        try:
            visitor.make_room(_size(wanted) - _size(kept))
        except LimitError as error:
            refusals[key] = error
        else:
            refusals.pop(key, None)
            kept.clear()
            kept.update(wanted)

    st.file_uploader(label, accept_multiple_files=many, key=widget, on_change=keep, help=help)
    listed.clear()
    listed.update(current())
    if listed and key in refusals:
        raise refusals[key]
    for upload, source in list(kept.items()):
        if upload not in listed:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(f"Using {source.name}")
                st.button(
                    "Forget", f"forget {upload}", on_click=visitors.forget, args=(kept, upload)
                )
    if _size(kept) > MOST_UPLOADED:
        raise LimitError(
            f"Uploads are limited to {MOST_UPLOADED >> 20} MB in all. Compress or prune the files, "
            "or build and serve the corpus from the command line."
        )
    sources: dict[str, Source] = {}
    for source in kept.values():
        stem, dot, ending = source.name.partition(".")
        numbered = (f"{stem} ({number}){dot}{ending}" for number in count(2))
        name = next(name for name in chain([source.name], numbered) if name not in sources)
        sources[name] = replace(source, name=name)
    return list(sources.values())


def keep_only(key: str, source: Source) -> None:
    """For a button's callback: forget an uploader's other files."""
    kept = visitors.current().files[key]
    wanted = next(upload for upload in kept if kept[upload].content == source.content)
    visitors.current().files[key] = {wanted: kept[wanted]}
    del st.session_state[f"_{key} uploader"]  # the old one would still list them


def _size(files: dict[str, Source]) -> int:
    return sum(source.stored_size for source in files.values())


def text_area(label: str, key: str, default: str = "", **look: Any) -> str:
    """Pasted text is kept as an upload is, and stays out of the address."""
    texts = visitors.current().texts
    current = texts.get(key, default)

    def keep(text: str) -> None:
        texts[key] = text
        if text == default:
            del texts[key]

    st.text_area(label, current, **echoes.showing(key, current, keep), **look)
    return current


def pasted(text: str) -> list[Source]:
    return [Source("pasted text", text.encode(), named_encoding="utf-8")] if text.strip() else []


def choices_for(source: Source, key: str) -> reading.Choices:
    """An edited table keeps those of its earlier version, and another table starts afresh."""
    readings, name = visitors.current().readings, f"{key} {source.name}"
    own = f"{name} {hashlib.sha256(source.start(4096)).hexdigest()[:8]}"
    if own not in readings:
        rows = _first_rows(source)
        earlier = (k for k in readings if k.rpartition(" ")[0] == name and readings[k].rows & rows)
        choices = readings.pop(next(earlier, ""), None) or reading.Choices(own)
        choices.rows, readings[own] = rows, choices
    return readings[own]


def _first_rows(source: Source) -> frozenset[object]:
    """Of a workbook or a Parquet file, only the names of its columns."""
    if not (is_workbook(source) or is_parquet(source)):
        return frozenset(source.start(4096).splitlines()) - {b""}
    try:
        return frozenset([tuple(Table(source).grid.names)])
    except RspError:  # such as the question of which sheet
        return frozenset([()])


def shown_table(source: Source, value: str | None, relation: str | None, key: str) -> Table | None:
    """Show how a table is read, and give it back as the visitor corrects that; None while it is
    in question. `relation` is that of a table that names none."""
    file = Table.of(source).source
    assert isinstance(file, Source)
    with st.container(border=True):
        return reading.show_table(file, value, relation, choices_for(file, key), heading(file))


def one_table(source: Source, value: str | None, relation: str | None, key: str) -> Table:
    """As `shown_table`, but the view ends here while the table is in question."""
    if table := shown_table(source, value, relation, key):
        return table
    raise UnavailableError("The rest of this view waits until that file can be read.")


def heading(source: Source) -> DeltaGenerator:
    """A file's name, in a row that takes its controls."""
    row = st.container(horizontal=True, vertical_alignment="center")
    row.markdown(f":material/description: **{plain(source.name)}**", width="stretch")
    return row
