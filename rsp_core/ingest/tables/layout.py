"""Which column of a table holds what.

A column gets a role only when that is certain: by the user's word, by a header that we know, or
as the only possible one among columns without names. Anything else is a question.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rsp_core.corpora.events import role_of
from rsp_core.corpora.words import normalise, normalise_relation
from rsp_core.errors import AmbiguousError, InputError
from rsp_core.ingest.tables.grid import Column, Grid
from rsp_core.ingest.tables.headers import PREPOSITIONS, our_columns
from rsp_core.ingest.tables.items import ITEM_VALUES, are_sentences

ROLES = ("predicate", "argument", "relation", "value", "sentence")
_SIDES = ROLES[:2]
_MOST_LISTED = 12
_ONE_ROW_EACH = (
    "It needs one row for each item, with the verb and the noun in columns of their own; reshape "
    "a survey that has a column for each item."
)


@dataclass(frozen=True)
class Hints:
    """The user's word on how to read one table.

    Attributes:
        columns: For some of `ROLES`, the column: its header, its number from 1, or "" for none.
        header: Whether the table has a header.
        sheet: The sheet of a workbook.
        relation: That of this table, where several tables are read together.

    Example:
        >>> hints = Hints({"argument": "filler", "value": "4"}, header=True)
    """

    columns: Mapping[str, str] = field(default_factory=dict)
    header: bool | None = None
    sheet: str | None = None
    relation: str | None = None


@dataclass
class Layout:
    """The roles that are certain. `fault` is the first question, or why there is no reading."""

    name: str
    grid: Grid
    value: str | None  # "count", "rating", "score" or None: the kind of number to look for
    relation: str | None  # of rows that name none: by the user's word, else by a header
    positions: dict[str, int] = field(default_factory=dict)  # of the `ROLES` that have a column
    fault: InputError | None = None

    @property
    def names(self) -> list[str]:
        return self.grid.names

    @property
    def free(self) -> list[Column]:
        return [c for at, c in enumerate(self.grid.columns) if at not in self.positions.values()]

    @property
    def other_nouns(self) -> dict[str, Column]:
        """In a table of items, the columns of an event's other roles, by relation."""
        if self.value not in ITEM_VALUES or {"sentence", "relation"} & set(self.positions):
            return {}
        main = self.relation or "dobj"
        found = {str(c.meaning.relation): c for c in reversed(self.free) if _is_role(c)}
        return {k: found[k] for k in reversed(found) if k != main and main != "amod"}

    def column(self, role: str) -> Column:
        return self.grid.columns[self.positions[role]]

    def label(self, role: str) -> str:
        return str(self.value) if role == "value" else role

    def relation_of(self, cell: str) -> str:
        """That of a row with this cell in the relation column."""
        named = normalise_relation(cell)
        if named and normalise(self.column("relation").header) in PREPOSITIONS:
            return f"pp_{named}"
        return named or self.relation or "dobj"

    def describe(self) -> str:
        roles = [
            f"{self.label(r)} in “{self.column(r).name}”" for r in ROLES if r in self.positions
        ]
        roles += [f"{role_of(k)} in “{column.name}”" for k, column in self.other_nouns.items()]
        if self.value == "count" and "value" not in self.positions:
            roles.append("each row counted once")
        if not {"relation", "sentence"} & set(self.positions):
            roles.append(f"relation {self.relation or 'dobj (none is named)'}")
        return f"{', '.join(roles)}; {'with' if self.grid.header else 'no'} header"

    def question(self, role: str, options: list[Column], why: str = "") -> AmbiguousError:
        names, label = [column.name for column in options], self.label(role)
        listed = " or ".join(f"“{name}”" for name in names[:_MOST_LISTED])
        listed += " or another" * (len(names) > _MOST_LISTED)
        is_optional = label in ("count", "relation")
        advice = f"Choose the column (--column {label}=NAME)"
        if label == "score":
            advice = "Name that column “score”"
        elif is_optional:
            advice += (
                f", or none{' to count each row once' * (label == 'count')} (--column {label}=)"
            )
        elif role in _SIDES and not self.relation and any(c.meaning.relation for c in options):
            advice = f"Choose the column (--column {label}=NAME, or --relation)"
        message = f"{self.name}: the {label} could be in {listed}. {advice}. {why}"
        return AmbiguousError(message.strip(), role, names + [""] * is_optional)


def find_layout(
    name: str, grid: Grid, value: str | None, relation: str | None, hints: Hints
) -> Layout:
    relation = normalise_relation(hints.relation or relation or "") or None
    layout = Layout(name, grid, value, relation)
    roles = [role for role in ROLES[:4] if role != "value" or value]
    if value in ITEM_VALUES and (sentences := _sentence_columns(layout, hints)):
        roles = roles[3:]
        layout.positions["sentence"] = grid.names.index(sentences[0].name)
        if len(sentences) > 1:
            del layout.positions["sentence"]
            layout.fault = layout.question("sentence", sentences)
    for role in roles:
        if hints.columns.get(role):
            layout.positions[role] = _named_position(name, grid.names, hints.columns[role])
    if len(set(layout.positions.values())) < len(layout.positions):
        raise InputError(f"{name}: one column cannot have two roles.")

    for role in roles:
        is_declined = role in hints.columns and layout.label(role) in ("count", "relation")
        if role in layout.positions or is_declined:
            continue
        try:
            if role in _SIDES:
                found: Column | None = _find_words(layout, role, relation, role in hints.columns)
            else:
                found = _find_relations(layout) if role == "relation" else _find_values(layout)
        except InputError as fault:
            layout.fault = layout.fault or fault
            continue
        if found:
            layout.positions[role] = grid.names.index(found.name)
    said = [layout.column(side).meaning.relation for side in _SIDES if side in layout.positions]
    layout.relation = relation or next(filter(None, said), None)
    return layout


def _sentence_columns(layout: Layout, hints: Hints) -> list[Column]:
    """None where the verb has a column of its own."""
    if named := hints.columns.get("sentence"):
        return [layout.grid.columns[_named_position(layout.name, layout.names, named)]]
    if "sentence" in hints.columns or any(map(hints.columns.get, _SIDES)):
        return []
    if _known(layout, "predicate") and _known(layout, "argument"):
        return []
    is_alone = len(layout.names) == 1
    known = [column for column in _known(layout, "sentence") if not column.has_numbers]
    return known or [c for c in layout.free if are_sentences(c.cells, is_alone=is_alone)]


def _is_role(column: Column) -> bool:
    is_words = not column.has_numbers and not column.is_of_participants
    return is_words and column.meaning.relation not in (None, "amod")


def _find_words(layout: Layout, side: str, relation: str | None, is_declined: bool) -> Column:
    known = [] if is_declined else _known(layout, side)
    known = [c for c in known if c.share_of_numbers < 1 and not c.is_of_participants]
    if side == "argument" and "predicate" in layout.positions:
        relation = relation or layout.column("predicate").meaning.relation
    if relation and known:
        fitting = [c for c in known if c.meaning.relation == relation]
        fitting = fitting or [c for c in known if not c.meaning.relation]
        if not fitting:
            said = " or ".join(str(column.meaning.relation) for column in known)
            why = (
                f"The header says {said}, but the relation is {relation}: change that, or confirm."
            )
            raise layout.question(side, known, why)
        known = fitting
    if len(known) == 1:
        return known[0]
    roles = {column.meaning.relation for column in known if _is_role(column)}
    if known and layout.value in ITEM_VALUES and len(roles) == len(known):  # a whole event
        return min(
            known, key=lambda c: (c.meaning.relation != "dobj", c.meaning.relation != "nsubj")
        )
    if known:
        raise layout.question(side, known)

    words = [column for column in layout.free if column.has_words]
    missing = [each for each in _SIDES if each not in layout.positions]
    if len(words) < len(missing) or any('{"ImportId"' in "".join(c.cells) for c in words):
        numbers = " A column of numbers is not read as words." * any(
            column.has_numbers for column in layout.free
        )
        raise InputError(f"{layout.name} holds no pairs of words.{numbers} {_ONE_ROW_EACH}")
    if len(words) > len(missing):
        words = [column for column in words if not column.has_relations] or words
    is_nameless = all(column.meaning.is_nameless for column in words)
    if is_nameless and len(words) == len(missing) and side == missing[0] and not is_declined:
        return words[0]
    is_wide = len(missing) == 2 and sum(column.has_numbers for column in layout.free) > 2
    raise layout.question(side, words, _ONE_ROW_EACH * is_wide)


def _find_relations(layout: Layout) -> Column | None:
    known = [column for column in _known(layout, "relation") if not column.has_numbers]
    options = known or [column for column in layout.free if column.has_relations]
    said = layout.column("argument").meaning.relation if "argument" in layout.positions else None
    if not options and (layout.relation or said or "pp_").startswith("pp_"):
        options = [column for column in layout.free if normalise(column.header) in PREPOSITIONS]
    options = [column for column in options if any(column.cells)]
    if not options:
        return None
    # Experiments use "role" and "slot" for other things too.
    first = options[0]
    is_certain = normalise(first.header) in ("relation", "deprel") or (
        first.has_relations and (known or first.meaning.is_nameless)
    )
    if len(options) == 1 and is_certain:
        return first
    raise layout.question("relation", options)


def _find_values(layout: Layout) -> Column | None:
    known = _known(layout, str(layout.value))
    numbers = [c for c in layout.free if c.has_numbers and not c.meaning.is_label]
    if numbers and layout.grid.is_index(numbers[0], is_alone=len(numbers) == 1):
        numbers = numbers[1:]
    # A rating's name above words is a condition, where there are numbers elsewhere.
    known = [column for column in known if column.has_numbers or not numbers]
    # Nor is it certain above only 0 and 1, beside a scale.
    is_coded = len(known) == 1 and layout.value == "rating" and set(known[0].cells) == {"0", "1"}
    if is_coded and any(len(set(column.cells)) > 2 for column in numbers):
        known = []
    if len(known) == 1:
        return known[0]
    options = known or numbers
    if len(options) == 1 and layout.grid.is_only_possible(options[0]):
        return options[0]
    if options:
        is_split = layout.value == "rating" and not layout.grid.header and len(options) == 2
        why = "A decimal comma, as in 6,5, needs quotation marks between commas."
        raise layout.question("value", options, why * is_split)
    if layout.value == "count":
        return None
    raise InputError(
        f"{layout.name} has no column of numbers for the {layout.value}. Its columns: "
        f"{', '.join(layout.names[:_MOST_LISTED])}."
    )


def _known(layout: Layout, role: str) -> list[Column]:
    """The free columns whose header names this role. Our own results are not the user's data."""
    columns = layout.grid.columns
    ours = [] if role == "score" else our_columns([column.header for column in columns])
    taken = {*ours, *layout.positions.values()}
    return [c for at, c in enumerate(columns) if role in c.meaning.roles and at not in taken]


def _named_position(name: str, names: list[str], column: str) -> int:
    if column in names and not column.isdecimal():
        return names.index(column)
    if column.isdecimal() and len(column) < 7 and 1 <= int(column) <= len(names):
        return int(column) - 1
    spelled = [normalise(entry) for entry in names]
    if normalise(column) in spelled:
        return spelled.index(normalise(column))
    raise InputError(f"{name} has no column “{column}”. Its columns: {', '.join(names)}.")
