"""The options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rsp_core.corpora.words import normalise_relation
from rsp_core.errors import SettingError
from rsp_core.ingest.tables.hints import Hints
from rsp_core.models.base import Model
from rsp_core.models.naming import assign, free_label, make_model
from rsp_core.models.outside import from_scores
from rsp_core.models.registry import MODELS


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    LATEX = "latex"


CorpusName = Annotated[
    str,
    Option(
        "--corpus",
        metavar="NAME|FILE",
        help="english or german; one of their genres, as in english:stories; or a file of counts.",
    ),
]
Relation = Annotated[str, Option(callback=normalise_relation, help="dobj, nsubj, amod, pp_in, …")]
_MODEL = "A name from `rsp models`, name:preset, or a file from `rsp pairs` with scores added."
ModelSpec = Annotated[str, Option("--model", help=_MODEL)]
Verb = Annotated[str, Argument(help="A lemma; for amod, an adjective.")]
ModelSpecs = Annotated[
    list[str] | None, Option("--model", help=f"{_MODEL} Repeatable. [default: rsp]")
]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="NAME=VALUE", help="A parameter; dagan.beta=20 addresses one model."),
]
Seed = Annotated[
    int, Option(min=0, max=2**31 - 1, help="For splits, confounders and random starts.")
]
OutputFormat = Annotated[Format, Option("--format", help="How to print the rows.")]
Unseen = Annotated[bool, Option("--unseen", help="Only nouns never seen with it.")]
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
            "Which column, by name or number, has a role: verb, noun, subject, object, recipient, "
            "instrument, location, sentence, relation, count, rating, participant or item. Nothing "
            "after = for none; a+b or a:z to join a sentence or average ratings."
        ),
    ),
]
Header = Annotated[bool | None, Option("--header/--no-header", help="Whether a table has one.")]
Decimal = Annotated[
    str | None,
    Option(metavar="comma|point", help="The decimal mark, where a number can be read in two ways."),
]
Sheet = Annotated[str | None, Option(help="The sheet of a workbook to read.")]
Encoding = Annotated[
    str | None, Option(help="Of text files, if not UTF-8, UTF-16 or Windows-1252.")
]


def chosen_model(spec: str, settings: list[str] | None, seed: int, relation: str | None) -> Model:
    (model,) = chosen_models([spec], settings, seed, relation).values()
    return model


def chosen_models(
    specs: list[str] | None, settings: list[str] | None, seed: int, relation: str | None
) -> dict[str, Model]:
    """By label. `relation` is that of a file of scores that names none."""
    models: dict[str, Model] = {}
    for spec in dict.fromkeys(specs or ["rsp"]):
        is_name = spec.strip().lower().partition(":")[0] in MODELS
        if not is_name and (Path(spec).suffix or Path(spec).is_file()):
            model = from_scores(spec, relation=relation)
            models[free_label(model.name, [*models, *MODELS])] = model
        else:
            models[spec] = make_model(spec).seeded(seed)
    return assign(models, settings or [])


def table_hints(
    columns: list[str] | None, header: bool | None, sheet: str | None, decimal: str | None = None
) -> Hints:
    roles: dict[str, str] = {}
    for assignment in columns or []:
        role, equals, column = assignment.partition("=")
        if not equals:
            raise SettingError(f"--column takes ROLE=NAME, as in verb=2, not “{assignment}”.")
        if role in roles:
            raise SettingError(f"--column names the {role} twice. Join several columns with +.")
        roles[role] = column
    return Hints(roles, header, sheet, decimal=decimal)
