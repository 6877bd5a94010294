"""The commands about one verb."""

from typing import Annotated

import pandas as pd
from typer import Option

from rsp_core.lookup import personal
from rsp_core.lookup.plausibility import propose_stimuli
from rsp_core.models.base import Model
from rsp_core.models.protocols import Describes, Exhibit, Explains, HasNeighbours
from rsp_ui.cli.fitting import fit_for, print_answer
from rsp_ui.cli.options import (
    CorpusName,
    Format,
    ModelSpec,
    OutputFormat,
    Relation,
    Seed,
    Settings,
    TaxonomyFile,
    Top,
    Verb,
)
from rsp_ui.cli.output import note


def neighbours(
    verb: Verb,
    top: Top = 10,
    corpus: CorpusName = "english",
    relation: Relation = "dobj",
    model: ModelSpec = "rsp",
    settings: Settings = None,
    seed: Seed = 0,
    form: OutputFormat = Format.TABLE,
) -> None:
    """A verb's nearest predicates, with their similarity and the walk's probability."""
    fitted = fit_for(model, settings, seed, corpus, relation, None, [verb], needs=HasNeighbours)
    assert isinstance(fitted, HasNeighbours)
    table = fitted.neighbours(verb, top)
    print_answer(table, form, fitted)
    if len(table) < top:
        note(f"Only {len(table)} other predicates share an argument with it.")


def prefer(
    verb: Verb,
    unseen: Annotated[bool, Option("--unseen", help="Only nouns never seen with it.")] = False,
    top: Top = 20,
    corpus: CorpusName = "english",
    relation: Relation = "dobj",
    model: ModelSpec = "rsp",
    settings: Settings = None,
    seed: Seed = 0,
    taxonomy: TaxonomyFile = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """The nouns that a verb likes best."""
    fitted = fit_for(model, settings, seed, corpus, relation, taxonomy, [verb])
    table = fitted.prefer(verb, top, unseen=unseen)
    print_answer(table, form, fitted)
    if len(table) < top:
        note(
            f"The corpus has only {len(table)} {'unseen ' * unseen}nouns that this model can score."
        )


def explain(
    verb: Verb,
    noun: str,
    top: Top = 10,
    corpus: CorpusName = "english",
    relation: Relation = "dobj",
    model: ModelSpec = "rsp",
    settings: Settings = None,
    seed: Seed = 0,
    taxonomy: TaxonomyFile = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """What a pair's score is made of."""
    fitted = fit_for(model, settings, seed, corpus, relation, taxonomy, [verb], [noun], Explains)
    assert isinstance(fitted, Explains)
    _print_exhibits(fitted.explain(verb, noun, top), form, fitted)


def describe(
    verb: Verb,
    top: Top = 10,
    corpus: CorpusName = "english",
    relation: Relation = "dobj",
    model: ModelSpec = "rsp",
    settings: Settings = None,
    seed: Seed = 0,
    taxonomy: TaxonomyFile = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """What a model has learned about a verb: its profile, clusters, classes or nearest words."""
    fitted = fit_for(model, settings, seed, corpus, relation, taxonomy, [verb], needs=Describes)
    assert isinstance(fitted, Describes)
    _print_exhibits(fitted.describe(verb, top), form, fitted)


def blend(
    verbs: Annotated[
        list[str] | None, Option("--verb", help="A verb to start at. Repeatable.")
    ] = None,
    nouns: Annotated[
        list[str] | None, Option("--noun", help="An example noun. Repeatable.")
    ] = None,
    either: Annotated[bool, Option("--any", help="Nouns that suit any verb, not all.")] = False,
    top: Top = 20,
    corpus: CorpusName = "english",
    relation: Relation = "dobj",
    settings: Settings = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """A personalised walk: the nouns that suit several verbs, or a new verb known by examples."""
    fitted = fit_for("two-sided", settings, 0, corpus, relation, None, verbs or [], nouns or [])
    print_answer(
        personal.blend(fitted, verbs or [], nouns or [], top, every=not either), form, fitted
    )


def senses(
    verb: Verb,
    groups: Annotated[int, Option(min=1, max=12, help="How many senses.")] = 5,
    top: Top = 8,
    corpus: CorpusName = "english",
    relation: Relation = "dobj",
    settings: Settings = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """Split a verb's nouns into soft clusters, by where walks from them lead."""
    fitted = fit_for("two-sided", settings, 0, corpus, relation, None, [verb])
    print_answer(personal.senses(fitted, verb, groups, top), form, fitted)


def propose(
    verb: Verb,
    top: Top = 10,
    corpus: CorpusName = "english",
    relation: Relation = "dobj",
    model: ModelSpec = "rsp",
    settings: Settings = None,
    seed: Seed = 0,
    taxonomy: TaxonomyFile = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """Candidate stimuli: plausible and implausible nouns, matched in frequency and length."""
    fitted = fit_for(model, settings, seed, corpus, relation, taxonomy, [verb])
    table = propose_stimuli(fitted, verb, top)
    print_answer(table, form, fitted, verb=verb)
    if len(table) < top:
        note(f"Only {len(table)} of the best nouns have a match that this model can score.")


def _print_exhibits(exhibits: list[Exhibit], form: Format, model: Model) -> None:
    if form is not Format.TABLE:
        tables = [exhibit.table.assign(part=exhibit.title) for exhibit in exhibits]
        return print_answer(pd.concat(tables, ignore_index=True), form, model)
    for exhibit in exhibits:
        note(f"{exhibit.title}. {exhibit.reading}")
        print_answer(exhibit.table, form, model)
    return None
