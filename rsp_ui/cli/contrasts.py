"""The commands that set things side by side: relations, verbs, genres, roles and models."""

from typing import Annotated

from typer import Argument, Option

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.words import normalise_relation, predicate_kind
from rsp_core.errors import SettingError
from rsp_core.ingest.load import load_corpus
from rsp_core.lookup import contrast as contrasts
from rsp_core.lookup.genres import contrast_corpora, genre_counts
from rsp_core.lookup.sketch import noun_sketch, relations_of, word_sketch
from rsp_core.models.naming import from_label
from rsp_ui.cli.notes import note
from rsp_ui.cli.options import Top, Unseen, Verb, chosen_model
from rsp_ui.cli.output import print_rows, progress
from rsp_ui.cli.question import Question, with_question

OnlyRelation = Annotated[
    str | None, Option(help="Only this one. [default: all that have the word]")
]
Predicted = Annotated[int, Option(min=0, help="How many never-seen words for each relation.")]


@with_question("relation")
def sketch(
    asked: Question,
    verb: Verb,
    top: Top = 8,
    predicted: Predicted = 4,
    relation: OnlyRelation = None,
) -> None:
    """A word sketch: a verb's typical and predicted nouns in each relation."""
    found = _relations(asked.data, relation, "predicate", verb)
    # A word that is both a verb and an adjective is the verb, unless the relation is named.
    relations = [name for name in found if predicate_kind(name) == "verb"] or found
    model = asked.fitted([verb], relation=relations[0])
    with progress():
        table = word_sketch(model, verb, top, predicted, relations)
    asked.answer(table, model)


@with_question("relation")
def noun(
    asked: Question,
    noun: str,
    top: Top = 8,
    predicted: Predicted = 4,
    relation: OnlyRelation = None,
) -> None:
    """A noun's typical and predicted verbs and adjectives in each relation."""
    relations = _relations(asked.data, relation, "argument", noun)
    model = asked.fitted(nouns=[noun], relation=relations[0])
    with progress():
        table = noun_sketch(model, noun, top, predicted, relations)
    asked.answer(table, model)


@with_question()
def contrast(
    asked: Question,
    verb: Verb,
    other: Annotated[str | None, Argument(help="The verb to compare it with.")] = None,
    against: Annotated[
        str | None,
        Option(metavar="NAME|FILE", help="In the place of another verb: another corpus or genre."),
    ] = None,
    top: Top = 10,
) -> None:
    """The nouns that set two verbs apart, or one verb in two corpora, and those that they share."""
    if other and not against:
        model = asked.fitted([verb, other])
        asked.answer(contrasts.contrast(model, verb, other, top), model, first=verb, second=other)
    elif against and not other:
        asked.check_words(asked.relation, [verb], [])
        second = load_corpus(against, asked.relation).with_listing(*asked.data.listing)
        table = contrast_corpora(asked.data, second, verb, asked.relation, top)
        print_rows(
            table, asked.form, asked.data, verb=verb, against=second.name, relation=asked.relation
        )
    else:
        raise SettingError("Give either a second verb, or a second corpus with --against.")


@with_question("model", "settings", "seed", "taxonomy", "min_frequency", "offensive")
def genres(asked: Question, verb: Verb, noun: str) -> None:
    """How often a pair, and its verb, occur in each genre."""
    asked.check_words(asked.relation, [verb], [noun])
    table = genre_counts(asked.data, verb, noun, asked.relation)
    print_rows(table, asked.form, asked.data, verb=verb, noun=noun, relation=asked.relation)


@with_question("relation", "min_frequency", "offensive", model="two-sided")
def roles(asked: Question, verb: Verb, noun: str) -> None:
    """Is a noun more plausibly a verb's subject or its object?"""
    contrasts.check_compares_relations(chosen_model(asked.model, asked.settings, asked.seed, None))
    model = asked.fitted()
    with progress():
        table = contrasts.subject_or_object(model, verb, noun)
    print_rows(table, asked.form, asked.data, model=model.label)
    for role in table["role"][table["score"].isna()]:
        note(f"There is no score as the {role}: the corpus lacks one of the lemmas in that role.")


@with_question()
def ranks(
    asked: Question,
    verb: Verb,
    pinned: Annotated[
        str, Option(help="The model to compare with: a name, or `rsp (delta=4)`.")
    ] = "rsp:naive",
    unseen: Unseen = False,
    top: Top = 10,
) -> None:
    """A verb's best nouns, ranked under a pinned model (old) and under --model (new)."""
    old, new = from_label(pinned), asked.fitted([verb])
    with progress():
        old.fit(asked.data, asked.relation)
    table = contrasts.rank_changes(old, new, verb, top, unseen=unseen)
    asked.answer(table, new, verb=verb, pinned=old.label)


def _relations(corpus: Corpus, named: str | None, side: str, word: str) -> list[str]:
    if named:
        return [normalise_relation(named)]
    return relations_of(corpus, side, word) or corpus.relations[:1]
