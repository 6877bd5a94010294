"""The options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from rsp_core.corpora.words import normalise_relation
from rsp_core.errors import SettingError
from rsp_core.ingest.tables.layout import ROLES, Hints
from rsp_core.models import make_models
from rsp_core.models.base import Model


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    LATEX = "latex"


CorpusName = Annotated[
    str, Option("--corpus", metavar="NAME|FILE", help="english, german, or a file of counts.")
]
Relation = Annotated[str, Option(callback=normalise_relation, help="dobj, nsubj, amod, pp_in, …")]
ModelSpec = Annotated[str, Option("--model", help="A name from `rsp models`, or name:preset.")]
ModelSpecs = Annotated[
    list[str] | None,
    Option("--model", help="A name from `rsp models`, or name:preset. Repeatable. [default: rsp]"),
]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="NAME=VALUE", help="A parameter; dagan.beta=20 addresses one model."),
]
Seed = Annotated[
    int, Option(min=0, max=2**31 - 1, help="For splits, confounders and random starts.")
]
OutputFormat = Annotated[Format, Option("--format", help="How to print the rows.")]
Top = Annotated[int, Option(min=1, help="How many rows.")]
TaxonomyFile = Annotated[
    Path | None, Option("--taxonomy", help="A table of noun classes, in the place of WordNet.")
]
Columns = Annotated[
    list[str] | None,
    Option(
        "--column",
        metavar="ROLE=NAME",
        help=(
            "Which column, by name or number, is the predicate, argument, relation, count or "
            "rating; nothing after = for none."
        ),
    ),
]
Header = Annotated[bool | None, Option("--header/--no-header", help="Whether a table has one.")]
Sheet = Annotated[str | None, Option(help="The sheet of a workbook to read.")]
Encoding = Annotated[
    str | None, Option(help="Of text files, if not UTF-8, UTF-16 or Windows-1252.")
]


def chosen_model(spec: str, settings: list[str] | None, seed: int) -> Model:
    return chosen_models([spec], settings, seed)[spec]


def chosen_models(
    specs: list[str] | None, settings: list[str] | None, seed: int
) -> dict[str, Model]:
    return make_models(specs or ["rsp"], settings or [], seed)


def table_hints(columns: list[str] | None, header: bool | None, sheet: str | None) -> Hints:
    roles = {}
    for assignment in columns or []:
        name, equals, column = assignment.partition("=")
        role = "value" if name in ("count", "rating") else name
        if not equals or role not in ROLES:
            raise SettingError(
                "--column takes predicate=, argument=, relation=, count= or rating=, not"
                f" “{assignment}”."
            )
        roles[role] = column
    return Hints(roles, header, sheet)
