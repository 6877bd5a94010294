"""Which column of a table holds what.

A column gets a role only when that is certain: by the user's word, by a header that we know, or
as the only possible one among columns without names. Anything else is a question.
"""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import mode

from rsp_core.corpora.events import role_of
from rsp_core.corpora.words import describe_relation, normalise, normalise_relation, predicate_kind
from rsp_core.errors import AmbiguousError, InputError
from rsp_core.ingest.tables.grid import Column, Grid
from rsp_core.ingest.tables.headers import PREPOSITIONS, our_columns, relation_named
from rsp_core.ingest.tables.hints import ROLES, Hints, named_columns
from rsp_core.ingest.tables.items import ITEM_VALUES, are_sentences
from rsp_core.ingest.tables.numbers import DECIMALS
from rsp_core.ingest.tables.regions import ways_to_join
from rsp_core.phrases import quoted

_SIDES = ROLES[:2]
_OPTIONAL = ("count", "relation", "sentence")
_ONE_ROW_EACH = "It needs one row for each item; reshape a survey that has a column for each item."


@dataclass
class Layout:
    """The roles that are certain. `fault` is the first question, or why there is no reading."""

    name: str
    grid: Grid
    value: str | None  # "count", "rating", "score" or None: the kind of number to look for
    relation: str | None  # of rows that name none: by the user's word, else by a header
    hints: Hints
    positions: dict[str, list[Column]] = field(default_factory=dict)  # by role
    fault: InputError | None = None

    @property
    def free(self) -> list[Column]:
        """Without a role so far. Our own results are not the user's data, unless as scores."""
        taken = [column for columns in self.positions.values() for column in columns]
        ours = our_columns(self.grid.names) if self.value != "score" else set()
        return [c for c in self.grid.columns if c not in taken and c.name not in ours]

    @property
    def other_nouns(self) -> dict[str, Column]:
        """In a table of items, the columns of an event's other roles, by relation."""
        is_event = self.value in ITEM_VALUES and not {"sentence", "relation"} & set(self.positions)
        roles = filter(_is_role, self.free[::-1]) if is_event and self.relation != "amod" else ()
        found = {str(column.meaning.relation): column for column in roles}
        return {k: found[k] for k in reversed(found) if k != (self.relation or "dobj")}

    def column(self, role: str) -> Column:
        return self.positions[role][0]

    def label(self, role: str) -> str:
        names = {"predicate": predicate_kind(self.relation or ""), "argument": "noun"}
        return str(self.value) if role == "value" else names.get(role, role)

    def relation_of(self, cell: str) -> str:
        """That of a row with this cell in the relation column."""
        named = normalise_relation(cell)
        if named and normalise(self.column("relation").header) in PREPOSITIONS:
            return f"pp_{named}"
        return named or self.relation or "dobj"

    def describe(self) -> str:
        found = {self.label(role): self.positions[role] for role in ROLES if role in self.positions}
        found |= {role_of(name): [column] for name, column in self.other_nouns.items()}
        said = [f"{k} in {quoted([c.name for c in some], ' + ')}" for k, some in found.items()]
        if self.value == "count" and "value" not in self.positions:
            said.append("each row counted once")
        if not {"relation", "sentence"} & set(self.positions):
            nouns = describe_relation(self.relation or "dobj")
            said.append(f"taken as {nouns}{'' if self.relation else ' (no role is named)'}")
        rest = [c for c in self.free if c.has_words and c not in self.other_nouns.values()]
        if idle := [c.name for c in rest if not (c.meaning.is_label or "item" in c.meaning.roles)]:
            said.append(f"no role for {quoted(idle)}")
        return f"{', '.join(said)}; {'with' if self.grid.header else 'no'} header"

    def question(
        self, role: str, options: list[Column], why: str = "", more: Sequence[str] = ()
    ) -> AmbiguousError:
        """`more` are answers of several columns, which `why` explains."""
        names, label = [column.name for column in options], self.label(role)
        advice = f"Choose the column (--column {label}=NAME)"
        if label == "score":
            advice = "Name that column “score”"
        elif label in ("count", "relation"):
            purpose = " to count each row once" if label == "count" else ""
            advice, more = f"{advice}, or none{purpose} (--column {label}=)", [""]
        message = f"{self.name}: the {label} could be in {quoted(names)}. {advice}. {why}"
        return AmbiguousError(message.strip(), role, [*names, *more])


def find_layout(
    name: str, grid: Grid, value: str | None, relation: str | None, hints: Hints
) -> Layout:
    relation = normalise_relation(hints.relation or relation or "") or None
    layout = Layout(name, _as_told(name, grid, hints), value, relation, hints)
    finders = {"sentence": _find_sentences, "predicate": _find_words, "argument": _find_words}
    finders |= {"relation": _find_relations} | ({"value": _find_values} if value else {})
    told = {k: named_columns(name, layout.grid, k, text) for k, text in hints.roles.items() if text}
    layout.positions = {role: told[role] for role in ROLES if role in told}
    if len(told.get("value", [])) > 1 and value != "rating":
        raise InputError(f"{name}: only ratings can lie in several columns.")
    if len(set().union(*layout.positions.values())) < sum(map(len, layout.positions.values())):
        raise InputError(f"{name}: one column cannot have two roles.")
    for role, find in finders.items():
        is_declined = role in hints.roles and layout.label(role) in _OPTIONAL
        is_needless = "sentence" in layout.positions and role != "value"
        if role in layout.positions or is_declined or is_needless:
            continue
        try:
            layout.positions |= {role: found} if (found := find(layout, role)) else {}
        except InputError as fault:
            layout.fault = layout.fault or fault
    said = [layout.column(side).meaning.relation for side in _SIDES if side in layout.positions]
    layout.relation = relation or next(filter(None, said), None)
    for c in layout.free if not layout.fault else ():
        if c.told and c.meaning.relation and c not in layout.other_nouns.values():
            layout.fault = InputError(f"{name}: the other roles leave no place for “{c.name}”.")
    return layout


def _as_told(name: str, grid: Grid, hints: Hints) -> Grid:
    """A role such as the subject goes to the column that the user names, and to no other."""
    told = {role: text for role, text in hints.roles.items() if role not in ROLES}
    roles = {column: "other" for column in grid.columns if column.meaning.relation in told}
    for role, text in told.items():
        roles |= dict.fromkeys(named_columns(name, grid, role, text) if text else [], role)
    return replace(grid, columns=[replace(c, told=roles.get(c, "")) for c in grid.columns])


def _is_role(column: Column) -> bool:
    is_words = bool(column.told) or not (column.has_numbers or column.is_of_participants)
    return is_words and column.meaning.relation not in (None, "amod")


def _find_sentences(layout: Layout, role: str) -> list[Column]:
    """None where the verb and the noun have columns of their own."""
    nouns = {c.meaning.relation for c in _known(layout, "argument") if _known(layout, "predicate")}
    if layout.value not in ITEM_VALUES or nouns - {"nsubj"} or set(_SIDES) & set(layout.positions):
        return []
    found = [column for column in _known(layout, role) if not column.has_numbers]
    is_alone = len(layout.grid.columns) == 1
    found = found or [c for c in layout.free if are_sentences(c.cells, is_alone=is_alone)]
    if ways := ways_to_join(layout.free, next(iter(found), None)):
        joined = ["+".join(map(layout.grid.address, way)) for way in ways]
        example = " ".join(column.cells[0] for column in ways[0])[:100]
        fault = f"{layout.name}: the sentence seems to lie in several columns, as in “{example}”"
        advice = f"Choose those to join (--column sentence={shlex.quote(joined[0])})"
        choices = joined + [column.name for column in found]
        raise AmbiguousError(f"{fault}. {advice}: {quoted(joined)}.", role, choices)
    if len(found) > 1 and not nouns:
        raise layout.question(role, found)
    return [] if nouns else found


def _find_words(layout: Layout, side: str) -> list[Column]:
    is_declined, relation = side in layout.hints.roles, layout.relation
    known = [c for c in _known(layout, side) if c.told or not is_declined]
    known = [c for c in known if c.share_of_numbers < 1 and not c.is_of_participants]
    if layout.value not in ITEM_VALUES:  # a row has one noun, so the user's word settles which
        known = [column for column in known if column.told] or known
    words = [column for column in layout.free if column.has_words and not column.told]
    if side == "argument" and "predicate" in layout.positions:
        relation = relation or layout.column("predicate").meaning.relation
    is_open = layout.value in ITEM_VALUES and not is_declined and not layout.grid.header
    if is_open and words and all(c.meaning.relation != (relation or "dobj") for c in known):
        known = []  # the user named another role, and a column is left for the main noun
    if relation and known:
        fitting = [c for c in known if c.meaning.relation == relation]
        fitting = fitting or [c for c in known if not c.meaning.relation]
        if not fitting:
            said = " or ".join(describe_relation(str(c.meaning.relation)) for c in known)
            why = f"The header says {said}, not {describe_relation(relation)}; confirm it."
            raise layout.question(side, known, why)
        known = fitting
    roles = {column.meaning.relation: column for column in known if _is_role(column)}
    if known and layout.value in ITEM_VALUES and len(roles) == len(known):  # a whole event
        return [roles.get("dobj") or roles.get("nsubj") or known[0]]
    if len(known) == 1:
        return known
    if known:
        raise layout.question(side, known)

    missing = [each for each in _SIDES if each not in layout.positions]
    numbers = sum(column.has_numbers for column in layout.free)
    is_survey = any('{"ImportId"' in "".join(column.cells) for column in words)
    if not words or is_survey or len({*words, *_known(layout, "argument")}) < len(missing):
        why = " A column of numbers is not read as words." if numbers else ""
        fault = "holds no pairs: it has no row with a predicate and an argument"
        raise InputError(f"{layout.name} {fault}.{why} {_ONE_ROW_EACH}")
    if len(words) > len(missing):
        words = [column for column in words if not column.mostly(relation_named)] or words
    is_nameless = all(column.meaning.is_nameless for column in words)
    if is_nameless and len(words) <= len(missing) and side == missing[0] and not is_declined:
        return words[:1]
    raise layout.question(side, words, _ONE_ROW_EACH if len(missing) == 2 and numbers > 2 else "")


def _find_relations(layout: Layout, role: str) -> list[Column]:
    known = [column for column in _known(layout, role) if not column.has_numbers]
    options = known or [c for c in layout.free if c.mostly(relation_named) and not _is_role(c)]
    said = layout.column("argument").meaning.relation if "argument" in layout.positions else None
    if not options and (layout.relation or said or "pp_").startswith("pp_"):
        options = [column for column in layout.free if normalise(column.header) in PREPOSITIONS]
    options = [column for column in options if any(column.cells)]
    for column in options:  # experiments use "role" and "slot" for other things too
        is_usual = column.mostly(relation_named) and (known or column.meaning.is_nameless)
        if len(options) > 1 or not (is_usual or normalise(column.header) in ("relation", "deprel")):
            raise layout.question(role, options)
    return options


def _find_values(layout: Layout, role: str) -> list[Column]:
    grid, is_rating = layout.grid, layout.value == "rating"
    numbers = [c for c in layout.free if c.has_numbers and not c.meaning.is_label]
    if numbers and grid.is_index(numbers[0], is_alone=len(numbers) == 1):
        numbers = numbers[1:]
    # A rating's name above words is a condition, where there are numbers elsewhere.
    known = [c for c in _known(layout, str(layout.value)) if c.has_numbers or not numbers]
    # Nor is it certain above only 0 and 1, beside a scale.
    is_coded = len(known) == 1 and is_rating and set(known[0].cells) == {"0", "1"}
    if is_coded and any(len(set(column.cells)) > 2 for column in numbers):
        known = []
    options = known or numbers
    if len(known) == 1 or (len(options) == 1 and grid.is_only_possible(options[0])):
        return options
    if not options and layout.value != "count":
        columns = quoted(grid.names, ", ")
        raise InputError(f"{layout.name} has no numbers for the {layout.value}, only {columns}.")
    is_whole = all(re.fullmatch(r"-?\d*", cell) for column in options for cell in column.cells)
    is_cut = is_rating and is_whole and not grid.header and options == grid.columns[-2:]
    if is_cut and not layout.hints.decimal:
        fault = "the last two columns could be one rating with a decimal comma, as in 6,5"
        message = f"{layout.name}: {fault}. Choose the decimal mark (--decimal)."
        raise AmbiguousError(message, "decimal", DECIMALS)
    if is_rating and (raters := _raters(grid, options)):
        why = f"If each is a participant's, average them (--column rating={shlex.quote(raters)})."
        raise layout.question(role, options, why, [raters])
    if options:
        raise layout.question(role, options)
    return []


def _raters(grid: Grid, numbers: list[Column]) -> str:
    """The answer that averages a column for each participant, if the table may have such."""
    stems = [re.sub(r"\d+", "", column.header) for column in numbers]
    alike = [c for c, stem in zip(numbers, stems, strict=True) if stem == mode(stems)]
    if len(alike) < 2 and len(numbers) < 3:
        return ""
    raters = alike if len(alike) > 1 else numbers
    names, start = list(map(grid.address, raters)), grid.columns.index(raters[0])
    is_range = grid.columns[start : start + len(raters)] == raters
    return f"{names[0]}:{names[-1]}" if is_range else "+".join(names)


def _known(layout: Layout, role: str) -> list[Column]:
    """The free columns whose header names this role."""
    return [column for column in layout.free if role in column.meaning.roles]
