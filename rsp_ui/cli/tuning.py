"""The commands that try many settings or models: sweeps, tuning and the papers' experiments."""

import re
from typing import Annotated

from typer import Argument, Option

from rsp_core.errors import SettingError
from rsp_core.evaluation import tuning
from rsp_core.evaluation.experiments import EXPERIMENTS, published
from rsp_core.evaluation.reproduce import setup_for
from rsp_core.ingest.load import load_ratings, open_corpus
from rsp_ui.cli.evaluation import Test, open_task
from rsp_ui.cli.notes import note
from rsp_ui.cli.options import (
    Columns,
    CorpusName,
    Decimal,
    Encoding,
    Format,
    Header,
    ModelSpec,
    OutputFormat,
    Relation,
    Seed,
    Settings,
    Sheet,
    TaxonomyFile,
    chosen_model,
    table_hints,
)
from rsp_ui.cli.output import print_rows, progress


def sweep(
    parameters: Annotated[
        list[str],
        Argument(metavar="NAME[=V1,V2,…]...", help="Without values, the parameter's usual ones."),
    ],
    test: Test = None,
    corpus: CorpusName = "english",
    relation: Relation = "dobj",
    model: ModelSpec = "rsp",
    settings: Settings = None,
    seed: Seed = 0,
    taxonomy: TaxonomyFile = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """Accuracy on the development half at each value of one or more parameters."""
    chosen = chosen_model(model, settings, seed, relation)
    grid = {}
    for name, _, values in (entry.partition("=") for entry in parameters):
        declared = chosen.parameters().get(name)
        if name in grid:
            raise SettingError(f"{name} is swept twice. Give all its values at once.")
        if re.search(r",0\d", values):
            raise SettingError(f"Commas part the values in “{values}”. Write 1000, and 0.05.")
        grid[name] = values.split(",") if values or not declared else declared.options
    data, task = open_task(corpus, relation, taxonomy, test, seed, "dev")
    with progress():
        table = tuning.sweep(chosen, task, grid)
    print_rows(
        table,
        form,
        data,
        task.describe("dev"),
        model=chosen.name,
        settings=chosen.spelled_out_but(grid),
        seed=seed,
    )


def tune(
    test: Test = None,
    corpus: CorpusName = "english",
    relation: Relation = "dobj",
    model: ModelSpec = "rsp",
    settings: Settings = None,
    seed: Seed = 0,
    taxonomy: TaxonomyFile = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """Search a model's settings on the development half, best first. What you --set stays fixed."""
    chosen = chosen_model(model, settings, seed, relation)
    fixed = [entry.partition("=")[0].rpartition(".")[2].strip().lower() for entry in settings or []]
    data, task = open_task(corpus, relation, taxonomy, test, seed, "dev")
    with progress():
        best, table = tuning.tune(chosen, task, fixed)
    print_rows(table, form, data, task.describe("dev"), seed=seed)
    note(f"Best: --model {best.name}" + "".join(f" --set {s}" for s in best.spelled_out.split()))


def reproduce(
    experiment: Annotated[str, Argument(help=f"One of: {', '.join(EXPERIMENTS)}.")],
    tuned: Annotated[
        bool, Option("--tune", help="First tune each model on the development half.")
    ] = False,
    rated: Annotated[
        list[str] | None, Option("--ratings", help="In the place of the published sets.")
    ] = None,
    test: Test = None,
    corpus: CorpusName = "english",
    relation: Relation = "dobj",
    seed: Seed = 0,
    taxonomy: TaxonomyFile = None,
    columns: Columns = None,
    header: Header = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    decimal: Decimal = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """Run an experiment of Tian et al. 2013 or Schulte im Walde 2010 on any corpus."""
    data = open_corpus(corpus, relation, taxonomy)
    hints, usual = (
        table_hints(columns, header, sheet, decimal),
        None if relation == "dobj" else relation,
    )
    sets = [load_ratings(each, usual, hints=hints, encoding=encoding) for each in rated or []]
    setup = setup_for(experiment, data, relation, test, seed, tuned, sets)
    with progress():
        table = EXPERIMENTS[experiment].run(setup)
    caption = EXPERIMENTS[experiment].caption(setup, table)
    note(caption)
    print_rows(table, form, data, caption, seed=seed)
    if form is Format.TABLE and (theirs := published(experiment)) is not None:
        print("\nAs published by Tian et al. 2013, on other data (Gigaword, Penn Treebank):")
        print_rows(theirs, form)
