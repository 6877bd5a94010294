"""The commands that take a table of pairs."""

from pathlib import Path
from typing import Annotated

import pandas as pd
from typer import Argument, Option

from rsp_core.errors import InputError
from rsp_core.ingest.load import open_corpus
from rsp_core.ingest.tables.columns import append_columns
from rsp_core.ingest.tables.table import Table
from rsp_core.lookup.conditions import compare_conditions
from rsp_core.lookup.design import condition_column
from rsp_core.lookup.stimuli import check_stimuli, coverage_warning
from rsp_core.lookup.surprisal import surprisal as surprisal_of
from rsp_core.models.helpers.scoring import pair_counts, score_pairs, unused_roles
from rsp_core.models.neural.hub import LANGUAGE_MODEL
from rsp_ui.cli.notes import note
from rsp_ui.cli.options import (
    Columns,
    CorpusName,
    Encoding,
    Format,
    Header,
    ModelSpec,
    OutputFormat,
    Seed,
    Settings,
    Sheet,
    TaxonomyFile,
    chosen_model,
    chosen_models,
    table_hints,
)
from rsp_ui.cli.output import ENDINGS, check_new_file, print_rows, progress, write_rows
from rsp_ui.export.files import stamped

Pairs = Annotated[Path, Argument(help="A table with a pair, an event or a sentence in each row.")]
Out = Annotated[Path | None, Option(help=f"Write a new file instead: {ENDINGS}.")]
TableRelation = Annotated[
    str | None,
    Option(help="Of rows that name none; picks among role columns. [default: by header, or dobj]"),
]


def score(
    pairs: Pairs,
    out: Out = None,
    corpus: CorpusName = "english",
    relation: TableRelation = None,
    model: ModelSpec = "rsp",
    settings: Settings = None,
    seed: Seed = 0,
    taxonomy: TaxonomyFile = None,
    columns: Columns = None,
    header: Header = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """A table's rows in order, with each pair's count and score (empty for an unknown word)."""
    if out:
        check_new_file(out)
    chosen = chosen_model(model, settings, seed, relation)
    table = Table.of(pairs, None, relation, table_hints(columns, header, sheet), encoding)
    note(table.describe())
    rows, data = table.whole(), open_corpus(corpus, relation, taxonomy)
    words = table.pairs(rows)
    if not {"relation", "sentence"} & set(table.layout.positions):
        data[table.layout.relation or "dobj"]  # says so if the corpus lacks it
    with progress():
        ours = {"count": pair_counts(data, words), "score": score_pairs(chosen, data, words)}
    scored = pd.DataFrame(ours, index=rows.index)
    if out:
        write_rows(stamped(append_columns(rows, scored), data, model=chosen.label), out)
    else:
        print_rows(append_columns(rows, scored), form, data, model=chosen.label)
    for line in table.passed_over_in_words():
        note(f"{line}.")
    if unused := unused_roles(chosen, words):
        note(f"{chosen.name}: {unused}")
    note(f"{scored['score'].notna().sum():,} of {len(scored):,} pairs have a score.")


def check(
    pairs: Pairs,
    out: Out = None,
    corpus: CorpusName = "english",
    relation: TableRelation = None,
    model: Annotated[
        list[str] | None,
        Option(help="A name from `rsp models`, or name:preset. Repeatable. [default: event]"),
    ] = None,
    condition: Annotated[
        str | None, Option(help="The column of conditions to compare. [default: condition]")
    ] = None,
    settings: Settings = None,
    seed: Seed = 0,
    taxonomy: TaxonomyFile = None,
    columns: Columns = None,
    header: Header = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """Check stimuli (pairs, events or sentences): scores, predicted ratings, frequencies, notes."""
    if out:
        check_new_file(out)
    table = Table.of(pairs, None, relation, table_hints(columns, header, sheet), encoding)
    note(table.describe())
    data, chosen = (
        open_corpus(corpus, relation, taxonomy),
        chosen_models(model or ["event"], settings, seed, relation),
    )
    with progress():
        checked = check_stimuli(table, data, chosen)
    for line in table.passed_over_in_words():
        note(f"{line}.")
    if warning := coverage_warning(table, data, checked):
        note(warning)
    labels = "; ".join(each.label for each in chosen.values())
    if out:
        write_rows(stamped(checked, data, models=labels), out)
    else:
        print_rows(checked, form, data, models=labels)
    if condition or condition_column(checked):
        _note_conditions(checked, condition)


def surprisal(
    sentences: Annotated[Path, Argument(help="A table with a sentence in each row.")],
    out: Out = None,
    columns: Columns = None,
    header: Header = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """Each word's surprisal in bits under the language model, with its length and frequency."""
    if out:
        check_new_file(out)
    table = Table.of(sentences, None, None, table_hints(columns, header, sheet), encoding)
    note(table.describe())
    with progress():
        words = surprisal_of(table)
    if out or form is not Format.TABLE:
        words = append_columns(words, pd.DataFrame({"model": LANGUAGE_MODEL.name}, words.index))
    if out:
        write_rows(words, out)
    else:
        print_rows(words, form)


def _note_conditions(checked: pd.DataFrame, column: str | None) -> None:
    try:
        summary, findings, against = compare_conditions(checked, column)
    except InputError as error:  # the rows are done, and worth having
        note(str(error))
        return
    note("\n".join(["", summary.to_string(index=False, float_format="{:.2f}".format), *findings]))
    if len(against):
        note(
            "Items that go against their "
            f"condition:\n{against.to_string(index=False, float_format='{:.2f}'.format)}"
        )
