"""The commands about models and single words."""

from pathlib import Path
from typing import Annotated

import pandas as pd
from typer import Argument, Option

from rsp_core.corpora.lexicon import Lexicon
from rsp_core.errors import SettingError, UnknownWordError
from rsp_core.ingest.load import open_corpus
from rsp_core.lookup import personal
from rsp_core.models import MODELS
from rsp_core.models.base import Describes, Exhibit, Explains, HasNeighbours, Model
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
    chosen_model,
)
from rsp_ui.cli.output import note, print_rows, progress

Verb = Annotated[str, Argument(help="A lemma; for amod, an adjective.")]


def models(form: OutputFormat = Format.TABLE) -> None:
    """List the models, with their parameters' defaults and their presets."""
    rows = (
        {
            "model": name,
            "description": model.description(),
            "parameters": model().spelled_out,
            "presets": " ".join(model.presets),
            "source": model.source,
        }
        for name, model in MODELS.items()
    )
    table = pd.DataFrame(rows)
    if form is not Format.TABLE:
        return print_rows(table, form)
    for name, description, parameters, presets, source in table.itertuples(index=False):
        print(f"{name} ({source})\n  {description}")
        for title, listed in (("parameters", parameters), ("presets", presets)):
            if listed:
                print(f"  {title}: {listed}")
    return None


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
    fitted = _fit(model, settings, seed, corpus, relation, None, [verb], needs=HasNeighbours)
    assert isinstance(fitted, HasNeighbours)
    table = fitted.neighbours(verb, top)
    _print(table, form, fitted)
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
    fitted = _fit(model, settings, seed, corpus, relation, taxonomy, [verb])
    table = fitted.prefer(verb, top, unseen=unseen)
    _print(table, form, fitted)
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
    fitted = _fit(model, settings, seed, corpus, relation, taxonomy, [verb], [noun], Explains)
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
    fitted = _fit(model, settings, seed, corpus, relation, taxonomy, [verb], needs=Describes)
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
    fitted = _fit("two-sided", settings, 0, corpus, relation, None, verbs or [], nouns or [])
    _print(personal.blend(fitted, verbs or [], nouns or [], top, every=not either), form, fitted)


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
    fitted = _fit("two-sided", settings, 0, corpus, relation, None, [verb])
    _print(personal.senses(fitted, verb, groups, top), form, fitted)


def _fit(
    spec: str,
    settings: list[str] | None,
    seed: int,
    corpus: str,
    relation: str,
    taxonomy: Path | None,
    verbs: list[str],
    nouns: list[str] | None = None,
    needs: type = Model,
) -> Model:
    """Everything that can be wrong is said before the slow part."""
    model = chosen_model(spec, settings, seed)
    if not isinstance(model, needs):
        able = ", ".join(name for name, other in MODELS.items() if issubclass(other, needs))
        raise SettingError(f"The model {spec} cannot answer this. These can: {able}.")
    data = open_corpus(corpus, relation, taxonomy)
    for side, words in (("predicate", verbs), ("argument", nouns or [])):
        lexicon = Lexicon.of(data, relation, side)
        for word in words:
            if word not in lexicon.vocabulary:
                near = ", ".join(lexicon.suggestions(word))
                hint = f" Did you mean: {near}?" if near else ""
                raise UnknownWordError(
                    f"The corpus has no {lexicon.word_class} “{word}” in {relation}.{hint}"
                )
    with progress():
        return model.fit(data, relation)


def _print(table: pd.DataFrame, form: Format, model: Model) -> None:
    print_rows(table, form, model.corpus, model=model.label, relation=model.relation)


def _print_exhibits(exhibits: list[Exhibit], form: Format, model: Model) -> None:
    if form is not Format.TABLE:
        tables = [exhibit.table.assign(part=exhibit.title) for exhibit in exhibits]
        return _print(pd.concat(tables, ignore_index=True), form, model)
    for exhibit in exhibits:
        note(f"{exhibit.title}. {exhibit.reading}")
        _print(exhibit.table, form, model)
    return None
