"""The user's word on how to read a table."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rsp_core.corpora.words import normalise
from rsp_core.errors import InputError, SettingError
from rsp_core.ingest.tables.grid import Column, Grid
from rsp_core.ingest.tables.headers import relation_named
from rsp_core.ingest.tables.numbers import DECIMALS
from rsp_core.phrases import quoted

ROLES = ("predicate", "argument", "relation", "value", "sentence", "item")
_ALIASES = {"verb": "predicate", "adjective": "predicate", "noun": "argument"}
_ALIASES |= dict.fromkeys(["count", "rating", "score"], "value")


@dataclass(frozen=True)
class Hints:
    """The user's word on how to read one table.

    Attributes:
        columns: For a role such as "verb", "subject" or "rating", the column: its header, its
            number from 1, or "" for none. "a+b" and "a:z" join a sentence, or average ratings.
        header: Whether the table has a header.
        sheet: The sheet of a workbook.
        relation: That of this table, where several tables are read together.
        decimal: "comma" or "point", where a number can be read in two ways.

    Example:
        >>> hints = Hints({"subject": "who", "rating": "p1:p20"}, header=True)
    """

    columns: Mapping[str, str] = field(default_factory=dict)
    header: bool | None = None
    sheet: str | None = None
    relation: str | None = None
    decimal: str | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, *DECIMALS):
            raise SettingError(f"The decimal mark is “comma” or “point”, not “{self.decimal}”.")
        known = (*ROLES, "participant")
        if unknown := [role for role in self.roles if not (role in known or relation_named(role))]:
            raise SettingError(
                "A column can be the verb, noun, subject, object, recipient, instrument, location, "
                f"sentence, relation, count, rating, participant or item, not “{unknown[0]}”."
            )

    @property
    def roles(self) -> dict[str, str]:
        """`columns`, each under one of `ROLES`, a relation or "participant"."""
        given = {normalise(role): str(column) for role, column in self.columns.items()}
        return {_ALIASES.get(k) or relation_named(k) or k: text for k, text in given.items()}


def named_columns(file: str, grid: Grid, role: str, text: str) -> list[Column]:
    """By header or number; several as in "a+b" or "a:z"."""
    spelled = [normalise(name) for name in grid.names]

    def place(name: str) -> int:
        if name.isdecimal() and len(name) < 7 and 1 <= int(name) <= len(spelled):
            return int(name) - 1
        if normalise(name) not in spelled:
            raise InputError(f"{file} has no column “{name}”, only {quoted(grid.names, ', ')}.")
        return grid.names.index(name) if name in grid.names else spelled.index(normalise(name))

    if normalise(text) in spelled or role not in ("sentence", "value", "item"):
        return [grid.columns[place(text)]]
    spans = [[part] if normalise(part) in spelled else part.split(":") for part in text.split("+")]
    ends = [sorted(map(place, span)) for span in spans]
    return [column for span in ends for column in grid.columns[span[0] : span[-1] + 1]]
