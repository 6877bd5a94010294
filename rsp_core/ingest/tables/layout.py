"""Which row of a table is its header, and which column holds what."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from rsp_core.corpora.words import normalise, normalise_relation
from rsp_core.errors import InputError
from rsp_core.ingest.tables.cells import Row

ROLES = ("predicate", "argument", "relation", "value")
# The earlier a name stands, the surer it is.
_NAMES = {
    "predicate": "predicate verb pred head governor adjective adj v verben prädikat adjektiv",
    "argument": "argument noun arg dependent object obj dobj subject subj nsubj patient agent "
    "filler n nomen substantiv objekt subjekt",
    "relation": "relation role rel deprel dep slot rolle",
    "count": "count freq frequency counts occurrences n f weight total anzahl häufigkeit frequenz",
    "score": "score",
    "rating": "rating plausibility score judgement judgment mean typicality fit bewertung",
}
_ONLY_HEADERS = {"verb", "noun", "predicate", "nomen", "substantiv"}
_NUMBER = re.compile(r"\s*[-+−]?(\d[\d.,' \u00a0\u202f]*|[.,]\d+)([eE][-+]?\d+)?\s*")
_MISSING = ("", "na", "n/a", "nan", "-")


@dataclass(frozen=True)
class Hints:
    """The user's corrections. A column is named by its header or its number from 1; "" is none."""

    columns: Mapping[str, str] = field(default_factory=dict)
    header: bool | None = None
    sheet: str | None = None


@dataclass(frozen=True)
class Layout:
    names: list[str]
    positions: Mapping[str, int]  # of the `ROLES` that have a column
    first_row: int  # the number of the first row of data
    has_header: bool

    def describe(self, value: str | None) -> str:
        roles = (
            f"{value if role == 'value' else role} in “{self.names[position]}”"
            for role, position in self.positions.items()
        )
        return f"{', '.join(roles)}; {'with' if self.has_header else 'no'} header"


def find_layout(name: str, sample: list[Row], value: str | None, hints: Hints) -> Layout:
    """`value` is "count", "rating" or None: the kind of number to look for."""
    header, body = _split(name, sample, hints)
    width = Counter(_width(cells) for _, cells in body).most_common(1)[0][0]
    names = _distinct_names(header[: _width(header)] if header else [], width, body)
    columns = [[cells[i].strip() for _, cells in body if i < len(cells)] for i in range(len(names))]

    positions = {
        role: _named_position(name, names, column)
        for role, column in hints.columns.items()
        if column
    }
    open_roles = [r for r in ROLES if r not in hints.columns and (r != "value" or value)]
    for role in open_roles:
        free = [i for i in range(len(names)) if i not in positions.values()]
        found = _by_name(value or "" if role == "value" else role, names, columns, free)
        if found is not None:
            positions[role] = found
    for role in ("relation", "predicate", "argument", "value"):
        if role in open_roles and role not in positions:
            free = [i for i in range(len(names)) if i not in positions.values()]
            found = _by_content(name, role, names, columns, free, positions, value)
            if found is not None:
                positions[role] = found

    for role in ("predicate", "argument", *(["value"] if value in ("rating", "score") else [])):
        if role not in positions:
            wanted = value if role == "value" else role
            raise InputError(
                f"{name} has no {wanted} column that can be recognised. Its columns: "
                f"{', '.join(names)}. Name one (--column {wanted}=NAME)."
            )
    if len(set(positions.values())) < len(positions):
        raise InputError(f"{name}: one column cannot have two roles.")
    ordered = {role: positions[role] for role in ROLES if role in positions}
    return Layout(names, ordered, body[0][0], header is not None)


def _split(name: str, sample: list[Row], hints: Hints) -> tuple[list[str] | None, list[Row]]:
    """The header and the data, without any titles above them."""
    if not sample:
        raise InputError(f"{name} is empty.")
    rows = [row for row in sample if _filled(row[1]) > 1]
    if not rows:
        raise InputError(f"{name} has no row with a predicate and an argument in separate cells.")
    header = None
    named = (row for row in rows[:20] if _is_known_header(row[1], hints, row is rows[0]))
    if hints.header is not False and (header := next(named, None)):
        start = header[0] + 1
    else:
        usual = Counter(_filled(cells) for _, cells in rows).most_common(1)[0][0]
        rows = rows[next(i for i, row in enumerate(rows) if _filled(row[1]) >= usual) :]
        if hints.header or (hints.header is None and _tops_numbers(rows)):
            header = rows[0]
        start = rows[0][0] + (header is not None)
    body = [row for row in sample if row[0] >= start]
    if not body:
        raise InputError(f"{name} has a header but no rows.")
    return header[1] if header else None, body


def _is_known_header(cells: list[str], hints: Hints, is_first: bool) -> bool:
    """Words such as "head" and "role" can be data too, so below the top it takes plainer ones."""
    spelled = {_spelled(cell) for cell in cells}
    named = {_spelled(column) for column in hints.columns.values() if not column.isdigit()} - {""}
    roles = {role for role, names in _NAMES.items() if spelled & set(names.split())}
    is_plain = bool(spelled & _ONLY_HEADERS) and (len(roles) > 1 or len(cells) > 2)
    is_likely = is_first and roles >= {"predicate", "argument"}
    is_named = bool(named) and named <= spelled
    return (is_plain or is_likely or is_named) and not any(map(_NUMBER.fullmatch, cells))


def _tops_numbers(rows: list[Row]) -> bool:
    """Whether the first row has text above a column of numbers, and is not like the others."""
    first, rest = rows[0][1], [cells for _, cells in rows[1:]]
    below = [[cells[i] for cells in rest if i < len(cells)] for i in range(len(first))]
    pairs = list(zip(first, below, strict=True))
    has_word = any(cell.strip() and cell in column for cell, column in pairs)
    return not has_word and any(
        _is_numeric(column) and cell.strip() and not _NUMBER.fullmatch(cell)
        for cell, column in pairs
    )


def _by_name(role: str, names: list[str], columns: list[list[str]], free: list[int]) -> int | None:
    for known in _NAMES[role].split():
        for position in free:
            words = _spelled(names[position], whole=False).split()
            is_number = _is_numeric(columns[position])
            if len(known) == 1:  # "n" is a noun or a count, by what stands under it
                matches = words == [known] and is_number == (role == "count")
            elif role in ("count", "rating"):
                matches = known in words and not {"verb", "noun", "sd", "log"} & set(words)
            else:
                matches = _spelled(names[position]) == known
            if matches:
                return position
    return None


def _by_content(
    name: str,
    role: str,
    names: list[str],
    columns: list[list[str]],
    free: list[int],
    taken: Mapping[str, int],
    value: str | None,
) -> int | None:
    words = [i for i in free if any(columns[i]) and not _is_numeric(columns[i])]
    unnamed = [i for i in free if names[i] == f"column {i + 1}" and any(columns[i])]
    missing = [side for side in ("predicate", "argument") if side not in taken]
    if role == "relation":
        relations = [i for i in words if _are_relations(columns[i])]
        return relations[0] if relations and len(words) > len(missing) else None
    if role == "value":
        numbers = [i for i in free if _is_numeric(columns[i]) and not _counts_up(columns[i], i)]
        candidates = numbers or [i for i in unnamed if i > taken.get("argument", 0)]
        if len(candidates) > 1:
            raise _ambiguous(name, str(value), names, candidates)
        return candidates[0] if candidates else None
    if len(words) > len(missing) and unnamed != free:
        raise _ambiguous(name, role, names, words)
    return next(iter(words or unnamed), None)


def _ambiguous(name: str, role: str, names: list[str], candidates: list[int]) -> InputError:
    listed = " or ".join(f"“{names[position]}”" for position in candidates)
    return InputError(f"{name}: the {role} could be {listed}. Name it (--column {role}=NAME).")


def _named_position(name: str, names: list[str], column: str) -> int:
    spelled = [normalise(entry) for entry in names]
    if normalise(column) in spelled:
        return spelled.index(normalise(column))
    if column.isdecimal() and 1 <= int(column) <= len(names):
        return int(column) - 1
    raise InputError(f"{name} has no column “{column}”. Its columns: {', '.join(names)}.")


def _distinct_names(header: list[str], width: int, body: list[Row]) -> list[str]:
    if header and width > len(header) and all(len(cells) > len(header) for _, cells in body):
        width = len(header)  # every row overflows: the reader will say so
    names: list[str] = []
    for position in range(max(width, len(header))):
        name = header[position].strip() if position < len(header) else ""
        name = name or f"column {position + 1}"
        names.append(name if name not in names else f"{name} ({position + 1})")
    return names


def _spelled(name: str, whole: bool = True) -> str:
    words = re.findall(r"[^\W_]+", normalise(name))
    return " ".join(w for w in words if not whole or w not in ("lemma", "word", "target"))


def _filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _width(cells: list[str]) -> int:
    return max((position + 1 for position, cell in enumerate(cells) if cell.strip()), default=0)


def _is_numeric(cells: list[str]) -> bool:
    given = [cell for cell in cells if cell.strip().lower() not in _MISSING]
    return 2 * sum(1 for cell in given if _NUMBER.fullmatch(cell)) > len(given)


def _counts_up(cells: list[str], position: int) -> bool:
    """Whether it is a first column that numbers the rows."""
    starts = (range(start, start + len(cells)) for start in (0, 1))
    return position == 0 and any(cells == list(map(str, numbers)) for numbers in starts)


def _are_relations(cells: list[str]) -> bool:
    relations = [normalise_relation(cell) for cell in cells]
    known = [r for r in relations if r in ("dobj", "nsubj", "amod") or r.startswith("pp_")]
    return 2 * len(known) > len(relations)
