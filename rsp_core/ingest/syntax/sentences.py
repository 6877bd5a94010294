"""The event in a sentence that someone wrote as an item: its verb, and the nouns around it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd

from rsp_core.corpora.events import spell_others
from rsp_core.corpora.lexicon import PERSONS
from rsp_core.corpora.words import normalise
from rsp_core.errors import LimitError
from rsp_core.ingest.syntax import schemes
from rsp_core.ingest.syntax.extract import Extractor, Pair
from rsp_core.ingest.syntax.languages import language_of
from rsp_core.ingest.syntax.lemmas import mend
from rsp_core.ingest.syntax.parser import check_installed, load_parser
from rsp_core.ingest.syntax.pipelines import choose_pipeline
from rsp_core.ingest.syntax.trees import Tree, trees_of
from rsp_core.runtime.cache import cached

MOST_SENTENCES, LONGEST_SENTENCE = 20_000, 1_000
COLUMNS = ["relation", "predicate", "argument", "others", "names", "note"]


@cached
def events_in(sentences: Sequence[str], where: str) -> pd.DataFrame:
    """A row of `COLUMNS` for each. Of several clauses, it has the fullest, and a note says so."""
    if len(sentences) > MOST_SENTENCES or max(map(len, sentences)) > LONGEST_SENTENCE:
        raise LimitError(
            f"{where}: a list takes up to {MOST_SENTENCES:,} sentences of up to "
            f"{LONGEST_SENTENCE:,} characters."
        )
    pipeline = choose_pipeline(" ".join(sentences[:200]), where, None, None)
    check_installed(pipeline)
    parser = load_parser(pipeline)
    # The parser learned from sentences that begin and end as in print.
    written = [" ".join(text.split()) or "." for text in sentences]
    written = [text[0].upper() + text[1:] + "." * text[-1].isalnum() for text in written]
    tokens = mend(parser.parse(written), parser.language, pipeline)
    scheme = {"en": schemes.SPACY_ENGLISH, "de": schemes.SPACY_GERMAN}.get(
        parser.language, schemes.UD
    )
    extractor = Extractor(scheme, language_of(parser.language))
    passages = tokens["passage"].to_numpy()[np.flatnonzero(tokens["starts"].to_numpy())]
    clauses: list[list[tuple[Tree, list[Pair]]]] = [[] for _ in sentences]
    for passage, tree in zip(passages, trees_of(tokens, with_text=False), strict=True):
        by_verb = defaultdict(list)
        for pair in extractor.pairs(_with_people_as_nouns(tree)):
            if pair.relation != "amod":
                by_verb[pair.predicate_token].append(pair)
        clauses[passage] += [(tree, pairs) for pairs in by_verb.values()]
    return pd.DataFrame(map(_event, clauses), columns=COLUMNS)


def _with_people_as_nouns(tree: Tree) -> Tree:
    words = zip(tree.forms, tree.pos, strict=True)
    return tree._replace(
        pos=[
            "NOUN" if pos == "PROPN" or (pos == "PRON" and form.lower() in PERSONS) else pos
            for form, pos in words
        ]
    )


def _event(clauses: list[tuple[Tree, list[Pair]]]) -> tuple[str, ...]:
    if not clauses:
        return "dobj", "", "", "", "", "the parser found no verb with a noun; give them in columns"

    def fullness(clause: tuple[Tree, list[Pair]]) -> tuple[bool, bool, int]:
        tree, pairs = clause
        relations = {pair.relation for pair in pairs}
        return "dobj" in relations, tree.heads[pairs[0].predicate_token] < 0, len(relations)

    tree, pairs = max(clauses, key=fullness)
    tokens = {pair.relation: pair.argument_token for pair in reversed(pairs)}
    main = next((name for name in ("dobj", "nsubj") if name in tokens), next(iter(tokens)))
    nouns = {relation: _noun(tree, token) for relation, token in reversed(tokens.items())}
    names = [relation for relation, token in tokens.items() if _is_name(tree, token)]
    verb = normalise(pairs[0].predicate)
    unused = [tree.forms[p.argument_token] for p in pairs if tokens[p.relation] != p.argument_token]
    notes = [f"only the clause of “{verb}” is scored"] * (len(clauses) > 1)
    notes += [f"“{form}” is left out" for form in unused]
    return (
        main,
        verb,
        nouns.pop(main),
        spell_others(nouns.items()),
        " ".join(names),
        "; ".join(notes),
    )


def _noun(tree: Tree, token: int) -> str:
    """With the first part of a compound, as in "ice cream"."""
    is_compound = (
        token > 0 and tree.heads[token - 1] == token and tree.labels[token - 1] == "compound"
    )
    return normalise(f"{tree.forms[token - 1] * is_compound} {tree.lemmas[token]}")


def _is_name(tree: Tree, token: int) -> bool:
    form = tree.forms[token]
    return (
        form[0].isupper()
        and tree.pos[token] != "PRON"
        and (token > 0 or tree.pos[token] == "PROPN")
        and not (form.isupper() and tree.pos[token] == "NOUN")
    )
