"""The commands that set things side by side: relations, two verbs, two roles, two models."""

from typing import Annotated

from typer import Option

from rsp_core.corpora.words import normalise_relation, predicate_kind
from rsp_core.ingest.load import open_corpus
from rsp_core.lookup import contrast as contrasts
from rsp_core.lookup.sketch import noun_sketch, relations_of, word_sketch
from rsp_core.models.naming import from_label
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
    chosen_model,
)
from rsp_ui.cli.output import note, print_rows, progress

OnlyRelation = Annotated[
    str | None, Option(help="Only this one. [default: all that have the word]")
]
Predicted = Annotated[int, Option(min=0, help="How many never-seen words for each relation.")]


def sketch(
    verb: Verb,
    top: Top = 8,
    predicted: Predicted = 4,
    corpus: CorpusName = "english",
    relation: OnlyRelation = None,
    model: ModelSpec = "rsp",
    settings: Settings = None,
    seed: Seed = 0,
    taxonomy: TaxonomyFile = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """A word sketch: a verb's typical and predicted nouns in each relation."""
    relations = _relations(corpus, relation, "predicate", verb)
    fitted = fit_for(model, settings, seed, corpus, relations[0], taxonomy, [verb])
    with progress():
        table = word_sketch(fitted, verb, top, predicted, relations)
    print_answer(table, form, fitted)


def noun(
    noun: str,
    top: Top = 8,
    predicted: Predicted = 4,
    corpus: CorpusName = "english",
    relation: OnlyRelation = None,
    model: ModelSpec = "rsp",
    settings: Settings = None,
    seed: Seed = 0,
    taxonomy: TaxonomyFile = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """A noun's typical and predicted verbs and adjectives in each relation."""
    relations = _relations(corpus, relation, "argument", noun)
    fitted = fit_for(model, settings, seed, corpus, relations[0], taxonomy, [], [noun])
    with progress():
        table = noun_sketch(fitted, noun, top, predicted, relations)
    print_answer(table, form, fitted)


def contrast(
    first: Verb,
    second: Verb,
    top: Top = 10,
    corpus: CorpusName = "english",
    relation: Relation = "dobj",
    model: ModelSpec = "rsp",
    settings: Settings = None,
    seed: Seed = 0,
    taxonomy: TaxonomyFile = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """The nouns that set two verbs apart, and those that they share."""
    fitted = fit_for(model, settings, seed, corpus, relation, taxonomy, [first, second])
    table = contrasts.contrast(fitted, first, second, top)
    print_answer(table, form, fitted, first=first, second=second)


def roles(
    verb: Verb,
    noun: str,
    corpus: CorpusName = "english",
    model: ModelSpec = "two-sided",
    settings: Settings = None,
    seed: Seed = 0,
    taxonomy: TaxonomyFile = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """Is a noun more plausibly a verb's subject or its object?"""
    contrasts.check_compares_relations(chosen_model(model, settings, seed, None))
    fitted = fit_for(model, settings, seed, corpus, "dobj", taxonomy, [])
    with progress():
        table = contrasts.subject_or_object(fitted, verb, noun)
    print_rows(table, form, fitted.corpus, model=fitted.label)
    for role in table["role"][table["score"].isna()]:
        note(f"There is no score as the {role}: the corpus lacks one of the lemmas in that role.")


def ranks(
    verb: Verb,
    pinned: Annotated[
        str, Option(help="The model to compare with: a name, or `rsp (delta=4)`.")
    ] = "rsp:naive",
    unseen: Annotated[bool, Option("--unseen", help="Only nouns never seen with it.")] = False,
    top: Top = 10,
    corpus: CorpusName = "english",
    relation: Relation = "dobj",
    model: ModelSpec = "rsp",
    settings: Settings = None,
    seed: Seed = 0,
    taxonomy: TaxonomyFile = None,
    form: OutputFormat = Format.TABLE,
) -> None:
    """A verb's best nouns, ranked under a pinned model (old) and under --model (new)."""
    old = from_label(pinned)
    new = fit_for(model, settings, seed, corpus, relation, taxonomy, [verb])
    with progress():
        old.fit(new.corpus, relation)
    table = contrasts.rank_changes(old, new, verb, top, unseen=unseen)
    print_answer(table, form, new, verb=verb, pinned=old.label)


def _relations(corpus: str, named: str | None, side: str, word: str) -> list[str]:
    """A word that is both a verb and an adjective is the verb, unless the relation is named."""
    if named:
        return [normalise_relation(named)]
    data = open_corpus(corpus, "dobj", None)
    found = relations_of(data, side, word) or data.relations[:1]
    if side == "argument":
        return found
    return [name for name in found if predicate_kind(name) == "verb"] or found
