"""The commands about one verb."""

from typing import Annotated

import pandas as pd
from typer import Option

from rsp_core.corpora.lexicon import Lexicon
from rsp_core.errors import UnavailableError
from rsp_core.lookup import personal
from rsp_core.lookup.proposals import propose_stimuli
from rsp_core.lookup.verdict import judges_verdict, rank_in_words
from rsp_core.models.base import Model
from rsp_core.models.protocols import Describes, Exhibit, Explains, HasNeighbours
from rsp_core.phrases import number_of
from rsp_ui.cli.notes import note
from rsp_ui.cli.options import Format, Top, Unseen, Verb
from rsp_ui.cli.question import Question, with_question


@with_question()
def neighbours(asked: Question, verb: Verb, top: Top = 10) -> None:
    """A verb's nearest predicates, with their similarity and the walk's probability."""
    model = asked.fitted([verb], needs=HasNeighbours)
    table = model.neighbours(verb, top)
    asked.answer(table, model, verb=verb)
    if len(table) < top:
        others = _only(len(table), f"other predicates{_listed(model)}")
        note(f"It shares an argument with {others}.")


@with_question()
def prefer(asked: Question, verb: Verb, unseen: Unseen = False, top: Top = 20) -> None:
    """The nouns that a verb likes best."""
    model = asked.fitted([verb])
    table = model.prefer(verb, top, unseen=unseen)
    asked.answer(table, model)
    if len(table) < top:
        nouns = _only(len(table), f"{'unseen ' * unseen}nouns{_listed(model)}")
        note(f"The corpus has {nouns} that this model can score.")
    elif _listed(model):
        note(f"Among the nouns{_listed(model)}.")


@with_question()
def explain(asked: Question, verb: Verb, noun: str, top: Top = 10) -> None:
    """What a pair's score is made of."""
    model = asked.fitted([verb], [noun], Explains)
    if not (exhibits := model.explain(verb, noun, top)):
        raise UnavailableError(f"{model.label} has no explanation for this pair.")
    answer, reason, _ = judges_verdict(model, verb, noun)
    note(f"{answer}. {reason}")
    note(rank_in_words(model, verb, noun))
    _print_exhibits(asked, exhibits, model, verb=verb, noun=noun)


@with_question()
def describe(asked: Question, verb: Verb, top: Top = 10) -> None:
    """What a model has learned about a verb: its profile, clusters, classes or nearest words."""
    model = asked.fitted([verb], needs=Describes)
    _print_exhibits(asked, model.describe(verb, top), model, verb=verb)


@with_question("model", "seed", model="two-sided")
def blend(
    asked: Question,
    verbs: Annotated[
        list[str] | None, Option("--verb", help="A verb to start at. Repeatable.")
    ] = None,
    nouns: Annotated[
        list[str] | None, Option("--noun", help="An example noun. Repeatable.")
    ] = None,
    either: Annotated[bool, Option("--any", help="Nouns that suit any verb, not all.")] = False,
    top: Top = 20,
) -> None:
    """A personalised walk: the nouns that suit several verbs, or a new verb known by examples."""
    model = asked.fitted(verbs or [], nouns or [])
    table = personal.blend(model, verbs or [], nouns or [], top, every=not either)
    asked.answer(table, model, verbs=", ".join(verbs or []), nouns=", ".join(nouns or []))


@with_question("model", "seed", model="two-sided")
def senses(
    asked: Question,
    verb: Verb,
    groups: Annotated[int, Option(min=1, max=12, help="How many senses.")] = 5,
    top: Top = 8,
) -> None:
    """Split a verb's nouns into soft clusters, by where walks from them lead."""
    model = asked.fitted([verb])
    asked.answer(personal.senses(model, verb, groups, top), model, verb=verb)


@with_question()
def propose(asked: Question, verb: Verb, top: Top = 10) -> None:
    """Candidate stimuli: plausible and implausible nouns, matched in frequency and length."""
    verb = Lexicon.of(asked.data, asked.relation, "predicate").resolve(verb) or verb
    model = asked.fitted([verb])
    table = propose_stimuli(model, verb, top)
    asked.answer(table, model, verb=verb)
    if len(table) < top:
        note(f"Only {len(table)} of the best nouns have a match that this model can score.")


def _only(count: int, things: str) -> str:
    return f"only {number_of(count, things)}" if count else f"no {things}"


def _listed(model: Model) -> str:
    least = model.corpus.min_frequency(model.relation)
    return f" seen at least {least} times (--min-frequency)" if least > 1 else ""


def _print_exhibits(asked: Question, exhibits: list[Exhibit], model: Model, **words: str) -> None:
    if asked.form is not Format.TABLE:
        tables = [exhibit.with_total().assign(part=exhibit.title) for exhibit in exhibits]
        return asked.answer(pd.concat(tables, ignore_index=True), model, **words)
    for exhibit in exhibits:
        note(f"{exhibit.title}. {exhibit.reading}")
        asked.answer(exhibit.with_total(), model)
    return None
