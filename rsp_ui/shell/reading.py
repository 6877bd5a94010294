"""How a visitor's table is read: its first rows, with a role above each column to change."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from rsp_core.corpora.events import ROLE_NAMES, role_of
from rsp_core.corpora.words import normalise_relation
from rsp_core.errors import AmbiguousError, InputError, RspError
from rsp_core.ingest.rated import rated_items
from rsp_core.ingest.sources import ENCODINGS, Source
from rsp_core.ingest.tables.cells import is_parquet, is_workbook
from rsp_core.ingest.tables.hints import ROLES, Hints
from rsp_core.ingest.tables.items import ITEM_VALUES
from rsp_core.ingest.tables.layout import Layout
from rsp_core.ingest.tables.numbers import DECIMALS
from rsp_core.ingest.tables.table import Table
from rsp_core.runtime.cache import CACHE, key_of
from rsp_ui.shell import echoes, names
from rsp_ui.shell.text import plain

_ROWS_SHOWN, _COLUMNS_SHOWN, _CHOICES_SHOWN, _CELL_WIDTH = 4, 30, 12, 17
AS_READ, _NO_ROLE = "as read", "–"
_HEADERS = {AS_READ: None, "yes": True, "no": False}
_SHARED = "+"  # before a role that a column shares with others
_ANSWERS = {
    "header": {"yes": "It has a header", "no": "It has none"},
    "decimal": {"comma": "Decimal comma: 6,5", "point": "Decimal point: 1,200.5"},
    "item": {"": "Average them"},
}


@dataclass
class Choices:
    """A visitor's word on one file. Unlike a widget's value, it outlasts a reload."""

    key: str
    columns: dict[str, str] = field(default_factory=dict)
    # About the header, sheet, encoding, decimal mark, relation and kind.
    said: dict[str, str] = field(default_factory=dict)
    rows: frozenset[object] = frozenset()  # its first ones, by which an edited version is known

    def say(self, about: str, answer: str) -> None:
        if about in ("header", "sheet", "encoding"):
            self.columns.clear()  # they may be other columns now
        self.said[about] = "" if answer == AS_READ else answer.strip()

    def assign(self, layout: Layout, at: int, role: str) -> None:
        """Give a column a role. If another column had that role, the two change places."""
        roles = _roles(layout)
        old, is_shared = roles.pop(at, None), role.startswith(_SHARED)
        role = role.removeprefix(_SHARED)
        if role == (layout.relation or "dobj") and "argument" in roles.values():
            role = "argument"
        for other in [place for place in roles if roles[place] == role and not is_shared]:
            del roles[other]
            if old and old != role and old not in roles.values():
                roles[other] = old
        if role != _NO_ROLE:
            roles[at] = role
        for each in {old, role} - {None, _NO_ROLE}:
            places = [str(place + 1) for place in sorted(roles) if roles[place] == each]
            self.columns[str(each)] = "+".join(places)
        if old == "argument" and role in ROLE_NAMES and not self.columns[old]:
            del self.columns[old]  # it may stay the main noun, under its new name
        for rival in {"sentence": ROLES[:3], "predicate": ["sentence"]}.get(role, []):
            self.columns.pop(rival, None)

    def answer(self, about: str, choice: str, layout: Layout | None) -> None:
        if not layout or about not in ROLES:
            self.say(about, choice)
        elif choice in layout.grid.names:
            self.assign(layout, layout.grid.names.index(choice), about)
        else:  # several columns, or none
            self.columns[about] = choice

    def control(
        self, label: str, about: str, options: list[str], *, is_open: bool = False, **look: Any
    ) -> str:
        """A select box whose first option leaves it to the reader. An open one takes any text."""
        current = self.said.get(about) or options[0]
        options = list(dict.fromkeys([*options, current]))
        st.selectbox(
            label,
            options,
            options.index(current),
            accept_new_options=is_open,
            width=135,
            **look,
            **echoes.showing(
                f"{self.key} {about}", current, lambda new: self.say(about, new or "")
            ),
        )
        return self.said.get(about, "")

    def decoded(self, source: Source) -> Source:
        return replace(source, named_encoding=self.said.get("encoding") or source.named_encoding)

    def encoding_control(self, source: Source) -> None:
        if not source.named_encoding:  # as that of pasted text is
            options = [AS_READ, "utf-8", *ENCODINGS]
            self.control("Encoding", "encoding", options, is_open=True)


def show_table(
    source: Source, value: str | None, usual: str | None, choices: Choices, controls: Any
) -> Table | None:
    """The table as the visitor has corrected it, or None while it cannot be read.

    `usual` is the relation of a table that names none. `controls` is a horizontal container.
    """
    said = {about: answer for about, answer in choices.said.items() if answer}
    header = _HEADERS[said.get("header", AS_READ)]
    relation = normalise_relation(said.get("relation", "")) or None
    hints = Hints(dict(choices.columns), header, said.get("sheet"), relation, said.get("decimal"))
    table = Table(choices.decoded(source), value, None, hints)
    layout: Layout | None = None
    fault: RspError | None
    try:
        layout = table.draft
        fault = layout.fault or _later_question(table)
    except RspError as error:
        fault = error
    with controls:
        if not layout or not {"relation", "sentence"} & set(layout.positions):
            relations = [AS_READ, "dobj", "nsubj", "amod", "pp_with", "pp_in"]
            choices.control(
                "Relation", "relation", relations, is_open=True, format_func=names.relation
            )
        choices.control("Header row", "header", list(_HEADERS))
        sheets = [table.book[0].cells.name, *table.book[1]] if layout and table.book else []
        if "sheet" in said or len(sheets) > 1:
            choices.control("Sheet", "sheet", [AS_READ, *sorted(sheets)])
        if not (is_workbook(source) or is_parquet(source)):
            choices.encoding_control(source)
            if value:
                choices.control("Decimal mark", "decimal", [AS_READ, *DECIMALS])
    if layout:
        _show_columns(layout, choices)
    if fault or not layout:
        show_fault(fault or InputError(), choices, layout)
        if not layout and choices.columns:
            st.button("Undo my roles", f"{choices.key} undo", on_click=choices.columns.clear)
        return None
    if usual and not layout.relation:
        # Any other relation would choose among the columns anew.
        kept = {} if usual == "dobj" else _as_hints(layout)
        table = replace(table, relation=usual, hints=replace(hints, columns=choices.columns | kept))
    decimal = f"; decimal {hints.decimal}" if hints.decimal else ""
    st.caption(plain(f"Read {table.describe()}{decimal}"))
    return table


def _later_question(table: Table) -> AmbiguousError | None:
    """One that the numbers or the repeated rows raise. Other faults are left to the view."""

    def find() -> list[AmbiguousError]:
        with suppress(RspError):
            try:
                if table.value == "rating":
                    rated_items(table)
                elif table.value:
                    table.pairs(next(table.chunks()))
            except AmbiguousError as question:
                return [AmbiguousError(str(question), question.about, question.choices)]
        return []

    return next(iter(CACHE.get(key_of("question", reading_of(table)), find)), None)


def _roles(layout: Layout) -> dict[int, str]:
    """By the position of the column."""
    place = layout.grid.columns.index
    roles = {place(c): "participant" for c in layout.free if c.is_of_participants}
    roles |= {place(c): c.told for c in layout.free if c.told in ROLE_NAMES}
    roles |= {place(column): relation for relation, column in layout.other_nouns.items()}
    return roles | {place(c): role for role, some in layout.positions.items() for c in some}


def _as_hints(layout: Layout) -> dict[str, str]:
    place = layout.grid.columns.index
    found = layout.positions.items()
    return {role: "+".join(str(place(c) + 1) for c in columns) for role, columns in found}


def _show_columns(layout: Layout, choices: Choices) -> None:
    labels = {_NO_ROLE: _NO_ROLE} | {role: layout.label(role) for role in ROLES[:3]}
    if layout.value:
        labels["value"] = layout.value
    if layout.value == "rating":
        labels |= {"+value": "rating to average", "participant": "participant"}
        labels |= {"+item": "tells items apart"}
    if layout.value in ITEM_VALUES:
        labels |= {"sentence": "sentence", "+sentence": "sentence part"}
    labels |= ROLE_NAMES
    roles = _roles(layout)
    with st.container(horizontal=True):
        for at, column in enumerate(layout.grid.columns):
            role, is_blank = roles.get(at, _NO_ROLE), not column.header and not any(column.cells)
            is_shared = len(layout.positions.get(role, [])) > 1 or role == "item"
            if (at >= _COLUMNS_SHOWN and (is_shared or at not in roles)) or (
                is_blank and at not in roles
            ):
                continue
            key, role = f"{choices.key} column {at + 1}", _SHARED + role if is_shared else role
            options = labels | {role: labels.get(role, role_of(role))}
            with st.container(width=135, gap="xsmall", key=f"preview {key}"):
                st.selectbox(
                    f"Role of column {at + 1}",
                    list(options),
                    list(options).index(role),
                    format_func=options.__getitem__,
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

    st.warning(plain(fault.without_flags), icon=":material/help:")
    singles = layout.grid.names if layout and fault.about in ROLES else []
    with st.container(horizontal=True):
        for number, choice in enumerate(fault.choices):
            is_group = bool(singles) and choice not in singles
            if number < _CHOICES_SHOWN or is_group:
                label = _ANSWERS.get(fault.about, {}).get(choice) or choice or "No column"
                if is_group and choice:
                    verb = {"sentence": "Join", "value": "Average"}.get(fault.about, "All of")
                    label = f"{verb} {choice.replace('+', ', ').replace(':', ' to ')}"
                answer = partial(choices.answer, fault.about, choice, layout)
                st.button(plain(label), f"{choices.key} answer {number}", on_click=answer)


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
