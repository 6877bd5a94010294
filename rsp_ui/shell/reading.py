"""How a visitor's table is read: its first rows, with a role above each column to change."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from rsp_core.corpora.events import role_of
from rsp_core.errors import AmbiguousError, InputError, RspError
from rsp_core.ingest.sources import Source
from rsp_core.ingest.tables.cells import is_parquet, is_workbook
from rsp_core.ingest.tables.items import ITEM_VALUES
from rsp_core.ingest.tables.layout import ROLES, Hints, Layout
from rsp_core.ingest.tables.table import Table
from rsp_ui.shell import echoes, visitors
from rsp_ui.shell.text import plain

_ROWS_SHOWN, _COLUMNS_SHOWN, _CHOICES_SHOWN, _CELL_WIDTH = 4, 30, 12, 17
AS_READ, _NO_ROLE = "as read", "–"
_HEADERS = {AS_READ: None, "yes": True, "no": False}
_RELATIONS = ("dobj", "nsubj", "amod", "pp_with", "pp_in")


@dataclass
class Choices:
    """A visitor's word on one file. Unlike a widget's value, it outlasts a reload."""

    key: str
    columns: dict[str, str] = field(default_factory=dict)
    said: dict[str, str] = field(default_factory=dict)  # header, sheet, encoding, relation, kind

    @classmethod
    def of(cls, key: str) -> "Choices":
        return visitors.current().readings.setdefault(key, cls(key))

    def say(self, about: str, answer: str) -> None:
        if about in ("header", "sheet", "encoding"):
            self.columns.clear()  # they may be other columns now
        self.said[about] = "" if answer == AS_READ else answer.strip()

    def assign(self, layout: Layout, at: int | None, role: str) -> None:
        """Give a column a role. If another column had that role, the two change places."""
        old = next((each for each, place in layout.positions.items() if place == at), None)
        if old:
            self.columns[old] = str(layout.positions[role] + 1) if role in layout.positions else ""
        if role != _NO_ROLE:
            self.columns[role] = "" if at is None else str(at + 1)

    def control(self, label: str, about: str, options: list[str], *, is_open: bool = False) -> str:
        """A select box whose first option leaves it to the reader. An open one takes any text."""
        current = self.said.get(about) or options[0]
        options = list(dict.fromkeys([*options, current]))
        st.selectbox(
            label,
            options,
            options.index(current),
            accept_new_options=is_open,
            width=135,
            **echoes.showing(
                f"{self.key} {about}", current, lambda new: self.say(about, new or "")
            ),
        )
        return self.said.get(about, "")

    def decoded(self, source: Source) -> Source:
        return replace(source, named_encoding=self.said.get("encoding") or source.named_encoding)

    def encoding_control(self, source: Source) -> None:
        if not source.named_encoding:  # as that of pasted text is
            options = [AS_READ, "utf-8", *source.undecodable("").choices]
            self.control("Encoding", "encoding", options, is_open=True)


def show_table(
    source: Source, value: str | None, usual: str | None, choices: Choices, controls: Any
) -> Table | None:
    """The table as the visitor has corrected it, or None while it cannot be read.

    `usual` is the relation of a table that names none. `controls` is a horizontal container.
    """
    said = choices.said
    header = _HEADERS[said.get("header") or AS_READ]
    hints = Hints(dict(choices.columns), header, said.get("sheet"), said.get("relation"))
    table = Table(choices.decoded(source), value, None, hints)
    layout: Layout | None = None
    fault: RspError | None
    try:
        layout = table.draft
        fault = layout.fault
    except RspError as error:
        fault = error
    with controls:
        if not layout or not {"relation", "sentence"} & set(layout.positions):
            choices.control("Relation", "relation", [AS_READ, *_RELATIONS], is_open=True)
        choices.control("Header row", "header", list(_HEADERS))
        if said.get("sheet"):  # emptied, it brings back the question with all the sheets
            choices.control("Sheet", "sheet", [AS_READ])
        if not (is_workbook(source) or is_parquet(source)):
            choices.encoding_control(source)
    if layout:
        _show_columns(layout, choices)
    if fault or not layout:
        show_fault(fault or InputError(), choices, layout)
        return None
    if usual and not layout.relation:
        columns = {role: str(at + 1) for role, at in layout.positions.items()}
        table = replace(
            table, relation=usual, hints=replace(hints, columns=choices.columns | columns)
        )
    st.caption(plain(f"Read {table.describe()}"))
    return table


def _show_columns(layout: Layout, choices: Choices) -> None:
    labels = {"predicate": "verb", "argument": "noun", "relation": "relation"}
    labels |= {"value": layout.value} if layout.value else {}
    labels |= {"sentence": "sentence"} if layout.value in ITEM_VALUES else {}
    others = {column.name: role_of(name) for name, column in layout.other_nouns.items()}
    if layout.relation == "amod":
        labels["predicate"] = "adjective"
    roles = {at: role for role, at in layout.positions.items()}
    options = [_NO_ROLE, *labels]
    with st.container(horizontal=True):
        for at, column in enumerate(layout.grid.columns):
            is_blank = not column.header and not any(column.cells)
            if at not in roles and (at >= _COLUMNS_SHOWN or is_blank):
                continue
            key, role = f"{choices.key} column {at + 1}", roles.get(at, _NO_ROLE)
            with st.container(width=135, gap="xsmall", key=f"preview {key}"):
                st.selectbox(
                    f"Role of column {at + 1}",
                    options,
                    options.index(role),
                    format_func=(
                        labels | {_NO_ROLE: others.get(column.name, _NO_ROLE)}
                    ).__getitem__,
                    label_visibility="collapsed",
                    **echoes.showing(key, role, partial(choices.assign, layout, at)),
                )
                st.markdown(f"**{plain(_short(column.name))}**")
                st.text("\n".join(_short(cell) or "·" for cell in column.cells[:_ROWS_SHOWN]))


def _short(cell: str) -> str:
    cell = " ".join(cell.split())
    return cell if len(cell) <= _CELL_WIDTH else f"{cell[: _CELL_WIDTH - 1]}…"


def show_fault(fault: RspError, choices: Choices, layout: Layout | None = None) -> None:
    """A question comes with a button for each answer."""
    if not isinstance(fault, AmbiguousError):
        st.error(plain(fault.without_flags), icon=":material/error:")
        return

    def answer(choice: str) -> None:
        if layout and fault.about in ROLES:
            choices.assign(layout, layout.names.index(choice) if choice else None, fault.about)
        else:
            choices.say(fault.about, choice)

    st.warning(plain(fault.without_flags), icon=":material/help:")
    names = {"yes": "It has a header", "no": "It has none"} if fault.about == "header" else {}
    with st.container(horizontal=True):
        for number, choice in enumerate(fault.choices):
            if number < _CHOICES_SHOWN or not choice:
                label = plain(names.get(choice, choice)) or "No column"
                st.button(label, f"{choices.key} answer {number}", on_click=answer, args=(choice,))
