"""The commands that measure models."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rsp_core.corpora import catalog
from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.words import normalise_relation
from rsp_core.errors import SettingError
from rsp_core.evaluation import disambiguation, ratings, tuning
from rsp_core.evaluation.experiments import EXPERIMENTS, published
from rsp_core.evaluation.setup import Setup, with_settings
from rsp_core.evaluation.task import HELD_OUT, Task, make_task
from rsp_core.ingest.load import load_corpus, load_ratings, open_corpus
from rsp_core.ingest.tables.table import Table
from rsp_ui.cli.options import (
    Columns,
    CorpusName,
    Encoding,
    Format,
    Header,
    ModelSpec,
    ModelSpecs,
    OutputFormat,
    Relation,
    Seed,
    Settings,
    Sheet,
    TaxonomyFile,
    chosen_model,
    chosen_models,
    table_hints,
)
from rsp_ui.cli.output import note, print_rows, progress

_NAMED_RATINGS = (*catalog.rating_sets(), catalog.PRACTICE)


class Split(StrEnum):
    TEST = "test"
    DEV = "dev"
    ALL = "all"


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
    split: Annotated[Split, Option(help="Which half of the test pairs.")] = Split.DEV,
    corpus: CorpusName = "english",
    relation: Relation = "dobj",
    model: ModelSpecs = None,
    settings: Settings = None,
    seed: Seed = 0,
    taxonomy: TaxonomyFile = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """Pseudo-disambiguation: does a hidden pair score above nouns never seen with its verb?"""
    models = chosen_models(model, settings, seed)
    data, task = _open_task(corpus, relation, taxonomy, test, seed, split)
    with progress():
        table = with_settings(disambiguation.evaluate(models, task, split.value), models)
    print_rows(table, form, data, task.describe(split), relation=relation, seed=seed)


def correlate(
    rated: Annotated[
        str, Argument(metavar="RATINGS", help=f"A table, or one of: {', '.join(_NAMED_RATINGS)}.")
    ],
    keep_pairs: Annotated[
        bool, Option("--keep-pairs", help="Leave the rated pairs in the corpus.")
    ] = False,
    relation: Annotated[
        str | None,
        Option(
            help=(
                "Of a table without a relation column [default: dobj]; of one with, the only one to"
                " use."
            )
        ),
    ] = None,
    corpus: CorpusName = "english",
    model: ModelSpecs = None,
    settings: Settings = None,
    seed: Seed = 0,
    taxonomy: TaxonomyFile = None,
    columns: Columns = None,
    header: Header = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """Spearman's ρ and Kendall's τ between scores and ratings, on items all models cover."""
    models, usual = chosen_models(model, settings, seed), normalise_relation(relation or "dobj")
    is_named = rated in _NAMED_RATINGS
    hints = table_hints(columns, header, sheet)
    items = load_ratings(rated if is_named else Table.of(rated, "rating", usual, hints, encoding))
    items = items.only([usual]) if relation else items
    relations = ", ".join(
        f"{n} {name}" for name, n in items.items["relation"].value_counts().items()
    )
    note(f"{items.title}: {relations}. {items.note}")
    data = open_corpus(corpus, usual, taxonomy)
    with progress():
        table = with_settings(ratings.correlate(models, data, items, keep_pairs, seed), models)
    if table["coverage"].iloc[0] < 0.5:
        note(
            "Under half of the pairs have a score. If the noun comes first, add --column"
            " predicate=2."
        )
    pairs = "kept" if keep_pairs else "removed"
    print_rows(table, form, data, ratings=items.title, pairs=pairs, seed=seed)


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
    chosen = chosen_model(model, settings, seed)
    grid = {}
    for name, _, values in (entry.partition("=") for entry in parameters):
        declared = chosen.parameters().get(name)
        grid[name] = values.split(",") if values or not declared else declared.options
    data, task = _open_task(corpus, relation, taxonomy, test, seed, "dev")
    with progress():
        table = tuning.sweep(chosen, task, grid)
    print_rows(table, form, data, task.describe("dev"), model=chosen.label, seed=seed)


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
    chosen = chosen_model(model, settings, seed)
    fixed = [entry.partition("=")[0].rpartition(".")[2].strip() for entry in settings or []]
    data, task = _open_task(corpus, relation, taxonomy, test, seed, "dev")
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
    form: OutputFormat = Format.TABLE,
) -> None:
    """Run an experiment of Tian et al. 2013 or Schulte im Walde 2010 on any corpus."""
    if experiment not in EXPERIMENTS:
        raise SettingError(
            f"There is no experiment “{experiment}”. Choose from: {', '.join(EXPERIMENTS)}."
        )
    data = open_corpus(corpus, relation, taxonomy)
    sets = tuple(load_ratings(name, relation) for name in rated or [])
    setup = Setup(data, relation, _test_counts(test, relation), seed, tuned, sets)
    with progress():
        table = EXPERIMENTS[experiment].run(setup)
    caption = EXPERIMENTS[experiment].caption(setup, table)
    note(caption)
    print_rows(table, form, data, caption, seed=seed)
    if form is Format.TABLE and (theirs := published(experiment)) is not None:
        print("\nAs published by Tian et al. 2013, on other data (Gigaword, Penn Treebank):")
        print_rows(theirs, form)


def _open_task(
    corpus: str, relation: str, taxonomy: Path | None, test: str | None, seed: int, half: str
) -> tuple[Corpus, Task]:
    data = open_corpus(corpus, relation, taxonomy)
    task = make_task(data, relation, _test_counts(test, relation), seed)
    note(task.describe(half))
    return data, task


def _test_counts(test: str | None, relation: str) -> Corpus | str | None:
    return test if test in (None, HELD_OUT) else load_corpus(str(test), relation)
