"""The commands that measure models."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import pandas as pd
from typer import Argument, Option

from rsp_core.corpora import catalog
from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.words import describe_relation, normalise_relation
from rsp_core.errors import SettingError
from rsp_core.evaluation.accuracy import compare
from rsp_core.evaluation.pairs import pairs_to_score
from rsp_core.evaluation.ratings import compare_ratings
from rsp_core.evaluation.results import Results, split_notes
from rsp_core.evaluation.setup import with_settings
from rsp_core.evaluation.task import HELD_OUT, Task, make_task
from rsp_core.ingest.load import Ratings, load_ratings, open_corpus
from rsp_core.ingest.tables.hints import Hints
from rsp_core.ingest.tables.table import Table
from rsp_core.phrases import number_of
from rsp_ui.cli.notes import note
from rsp_ui.cli.options import (
    Columns,
    CorpusName,
    Decimal,
    Encoding,
    Format,
    Header,
    ModelSpecs,
    OutputFormat,
    Relation,
    Seed,
    Settings,
    Sheet,
    TaxonomyFile,
    chosen_models,
    table_hints,
)
from rsp_ui.cli.output import ENDINGS, check_new_file, print_rows, progress, write_rows

_NAMED_RATINGS = (*catalog.rating_sets(), catalog.PRACTICE)


class Split(StrEnum):
    TEST = "test"
    DEV = "dev"
    ALL = "all"


class Show(StrEnum):
    SUMMARY = "summary"
    ITEMS = "items"
    BY_VERB = "by-verb"
    BY_VERB_FREQUENCY = "by-verb-frequency"
    BY_NOUN_FREQUENCY = "by-noun-frequency"
    DIFFERENCES = "differences"


_GROUPINGS = {
    Show.BY_VERB: "predicate",
    Show.BY_VERB_FREQUENCY: "predicate_frequency",
    Show.BY_NOUN_FREQUENCY: "argument_frequency",
}
Shown = Annotated[
    Show,
    Option(
        metavar="WHAT",
        help=(
            "summary; items; by-verb, by-verb-frequency or by-noun-frequency; or differences, the "
            "items that one of two models gets right and the other wrong."
        ),
    ),
]
Half = Annotated[Split, Option(help="Which half of the test pairs.")]
RatedRelation = Annotated[
    str | None,
    Option(help="Of a table that names none [default: dobj]; of one with several, the one to use."),
]
Test = Annotated[
    str | None,
    Option(
        metavar="COUNTS",
        help=(
            f"A table of test pairs, or {HELD_OUT}. [default: EWT for the bundled English "
            f"subjects and objects, else {HELD_OUT}]"
        ),
    ),
]


def evaluate(
    test: Test = None,
    split: Half = Split.DEV,
    show: Shown = Show.SUMMARY,
    corpus: CorpusName = "english",
    relation: Relation = "dobj",
    model: ModelSpecs = None,
    settings: Settings = None,
    seed: Seed = 0,
    taxonomy: TaxonomyFile = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """Pseudo-disambiguation: does a hidden pair score above nouns never seen with its verb?"""
    models = chosen_models(model, settings, seed, relation)
    data, task = open_task(corpus, relation, taxonomy, test, seed, split)
    with progress():
        table = _shown(compare(models, task, split.value), show)
    half = {} if "half" in table else {"half": split.value}
    print_rows(table, form, data, task.describe(split), relation=relation, seed=seed, **half)


def correlate(
    rated: Annotated[
        str, Argument(metavar="RATINGS", help=f"A table, or one of: {', '.join(_NAMED_RATINGS)}.")
    ],
    keep_pairs: Annotated[
        bool, Option("--keep-pairs", help="Leave the rated pairs in the corpus.")
    ] = False,
    show: Shown = Show.SUMMARY,
    relation: RatedRelation = None,
    corpus: CorpusName = "english",
    model: ModelSpecs = None,
    settings: Settings = None,
    seed: Seed = 0,
    taxonomy: TaxonomyFile = None,
    columns: Columns = None,
    header: Header = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    decimal: Decimal = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """Spearman's ρ and Kendall's τ between scores and ratings, on items all models cover."""
    items = _open_ratings(rated, relation, table_hints(columns, header, sheet, decimal), encoding)
    usual = items.items["relation"].iloc[0]
    models, data = (
        chosen_models(model, settings, seed, usual),
        open_corpus(corpus, relation, taxonomy),
    )
    with progress():
        table = _shown(compare_ratings(models, data, items, keep_pairs, seed), show)
    pairs = "kept" if keep_pairs else "removed"
    print_rows(table, form, data, ratings=items.title, pairs=pairs, seed=seed)


def pairs(
    out: Annotated[Path, Option(help=f"The file to write: {ENDINGS}.")],
    rated: Annotated[
        str | None,
        Option("--ratings", help="The pairs that correlate asks for with these ratings."),
    ] = None,
    test: Test = None,
    split: Half = Split.ALL,
    corpus: CorpusName = "english",
    relation: RatedRelation = None,
    seed: Seed = 0,
    columns: Columns = None,
    header: Header = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    decimal: Decimal = None,
) -> None:
    """Write the pairs that evaluate asks for. With a score column added, the file is a --model."""
    check_new_file(out)  # an old one may hold someone's scores by now
    if rated and test:
        raise SettingError("Give --ratings or --test: one file serves correlate, another evaluate.")
    usual = normalise_relation(relation or "dobj")
    if rated:
        items = _open_ratings(
            rated, relation, table_hints(columns, header, sheet, decimal), encoding
        )
        table = pairs_to_score(items, corpus=open_corpus(corpus, relation, None))
    else:
        table = pairs_to_score(open_task(corpus, usual, None, test, seed, split)[1], split)
    write_rows(table, out)
    command = f"correlate {rated}" if rated else "evaluate"
    note(
        f"Wrote {len(table):,} pairs to {out}. Add a column “score”, then run rsp {command} "
        f"--model rsp --model {out} with the same options."
    )


def _shown(results: Results, show: Show) -> pd.DataFrame:
    for label, model in results.models.items():
        if model.label not in (label, model.name) and ":" not in label:
            note(f"{label} is {model.label}.")
    if show is Show.SUMMARY:
        return with_settings(results.summary(), results.models)
    if show is Show.ITEMS:
        table = results.items()
    elif show is Show.DIFFERENCES:
        if len(results.models) != 2:
            raise SettingError("--show differences takes exactly two models, each with --model.")
        table = results.differences()
    else:
        table = results.breakdown(_GROUPINGS[show])
    for line in split_notes(results.summary())[1]:
        note(line)
    return with_settings(table, results.models) if "model" in table else table


def _open_ratings(name: str, relation: str | None, hints: Hints, encoding: str | None) -> Ratings:
    relation = relation and normalise_relation(relation)
    is_named = name in _NAMED_RATINGS
    ratings = load_ratings(
        name if is_named else Table.of(name, "rating", relation, hints, encoding)
    )
    ratings = ratings.only([relation]) if relation else ratings
    sizes = ratings.items["relation"].value_counts().items()
    counted = ", ".join(number_of(n, describe_relation(name)) for name, n in sizes)
    note(f"{ratings.title}: {counted}. {ratings.note}")
    return ratings


def open_task(
    corpus: str, relation: str, taxonomy: Path | None, test: str | None, seed: int, half: str
) -> tuple[Corpus, Task]:
    data = open_corpus(corpus, relation, taxonomy)
    task = make_task(data, relation, test, seed)
    note(task.describe(half))
    return data, task
