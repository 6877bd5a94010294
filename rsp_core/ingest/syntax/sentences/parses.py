"""Parses of short sentences, with a second try where the first is plainly wrong.

The small pipelines stumble over words that can be nouns or verbs, as in "Dogs chase cats". So a
faulty sentence is parsed again with plain words in their places, once for each word that the
bundled corpus knows as a verb. Only the words' classes choose among those parses, never how
plausible the event is, or an absurd item would be read as a sensible one.
"""

import functools
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import pyarrow as pa

from rsp_core.corpora.catalog import LANGUAGES, bundled_corpus
from rsp_core.corpora.lexicon import Lexicon
from rsp_core.ingest.syntax.languages import english_nouns
from rsp_core.ingest.syntax.lemmas import mend
from rsp_core.ingest.syntax.parser import Parser, load_parser
from rsp_core.ingest.syntax.sentences.repairs import faults, repaired
from rsp_core.ingest.syntax.trees import Tree
from rsp_core.numeric.arrays import blocks
from rsp_core.runtime.progress import steps

_LONGEST_RETRIED = 30  # tokens
_FAULT = 8.0  # what one costs, beside the log-odds of the words' classes
_CHANGE = 1.0  # what a second parse must gain
_NOUNS = ("NOUN", "PROPN")


def parse_all(sentences: Sequence[str], pipeline: str) -> list[Tree]:
    """One tree for each, with a root for each of its sentences."""
    parser = load_parser(pipeline)
    printed = [in_print(text, parser.language) for text in sentences]
    parts = steps(blocks(len(printed), 500), "parsing")
    return [tree for part in parts for tree in _best_trees(printed[part], parser, pipeline)]


def in_print(text: str, language: str) -> str:
    """With a capital and a full stop, and not in Title Case. Every letter keeps its place."""
    words = text.split(" ")
    long_words = [word for word in words if word[:1].isalpha() and len(word) > 3]
    is_title = len(words) > 2 and all(word[0].isupper() for word in long_words)
    if language == "en" and long_words and is_title and len(text.lower()) == len(text):
        text = " ".join(word.lower() if _is_common(word) else word.capitalize() for word in words)
    if text[:1].isascii():
        text = text[:1].upper() + text[1:]
    return text + "." if text[-1:].isalnum() or not text else text


def _is_common(word: str) -> bool:
    bare = word.strip(".,;:?!\"“”'’()").lower()
    return len(bare) < 4 or any(_frequency(bare, side, "en") for side in ("predicate", "argument"))


def _best_trees(texts: list[str], parser: Parser, pipeline: str) -> list[Tree]:
    language = parser.language
    trees = _trees(parser.parse(texts), parser, pipeline)
    retried = [
        (at, words)
        for at, tree in enumerate(trees)
        if language in LANGUAGES
        and len(tree.forms) <= _LONGEST_RETRIED
        and _is_suspect(tree, language)
        for words in _with_plain_words(tree, language)
    ]
    if not retried:
        return trees
    tokens = parser.parse_words([words for _, words in retried])
    forms = [form for at, _ in retried for form in trees[at].forms]
    changes = zip(forms, tokens["form"].to_pylist(), tokens["lemma"].to_pylist(), strict=True)
    lemmas = [lemma if form == plain else form.lower() for form, plain, lemma in changes]
    for name, values in (("form", forms), ("lemma", lemmas)):  # `mend` finds the true lemmas
        tokens = tokens.set_column(tokens.column_names.index(name), name, pa.array(values))
    costs = {at: _cost(trees[at], language) - _CHANGE for at, _ in retried}
    for (at, _), tree in zip(retried, _trees(tokens, parser, pipeline), strict=True):
        if (cost := _cost(tree, language)) < costs[at]:
            trees[at], costs[at] = tree, cost
    return trees


def _is_suspect(tree: Tree, language: str) -> bool:
    """Also where a verb is one that the corpus knows only as a noun."""
    verbs = (form.lower() for form, pos in zip(tree.forms, tree.pos, strict=True) if pos == "VERB")
    return bool(faults(tree, language)) or any(
        _frequency(verb, "argument", language) and not _frequency(verb, "predicate", language)
        for verb in verbs
    )


def _trees(tokens: pa.Table, parser: Parser, pipeline: str) -> list[Tree]:
    tokens = mend(tokens, parser.language, pipeline)
    names = "form", "lemma", "pos", "tag", "features", "label"
    columns = [tokens[name].to_pylist() for name in names]
    offsets = tokens["head"].to_pylist()
    starts = np.flatnonzero(np.diff(tokens["passage"].to_numpy(), prepend=-1, append=-1))
    trees = []
    for start, end in pairwise(starts.tolist()):
        heads = [at + step if step else -1 for at, step in enumerate(offsets[start:end])]
        forms, lemmas, pos, tags, features, labels = (column[start:end] for column in columns)
        tree = Tree(forms, lemmas, pos, tags, features, labels, heads)
        trees.append(repaired(tree, parser.language))
    return trees


def _with_plain_words(tree: Tree, language: str) -> Iterator[list[str]]:
    """The sentence as it is tagged, and then with each word that can be a verb as one."""
    plain = _plain_english if language == "en" else _plain_german
    is_open = [pos in (*_NOUNS, "VERB", "ADJ") for pos in tree.pos]
    verbs = [
        token
        for token, form in enumerate(tree.forms)
        if (is_open[token] or form == "like")
        and tree.pos[token] not in ("VERB", "AUX")
        and (token == 0 or form.islower())
        and _frequency(form.lower(), "predicate", language)
    ]
    for verb in (None, *verbs):
        classes = [pos if is_open[token] else "" for token, pos in enumerate(tree.pos)]
        for token, form in enumerate(tree.forms):
            if (
                verb is not None
                and classes[token] == "VERB"
                and not _frequency(form.lower(), "predicate", language)
            ):
                classes[token] = "NOUN"
        if verb is not None:
            classes[verb] = "VERB"
            for beside in (verb - 1, verb + 1):
                if 0 <= beside < len(classes) and _is_rather_a_noun(tree, beside, language):
                    classes[beside] = "NOUN"
        yield [plain(tree, token, pos) for token, pos in enumerate(classes)]


def _is_rather_a_noun(tree: Tree, token: int, language: str) -> bool:
    """Of a word beside the verb, such as "mechanic", that is tagged as an adjective."""
    form = tree.forms[token].lower()
    is_noun = _frequency(form, "argument", language) > 20 or form in english_nouns()
    return tree.pos[token] == "ADJ" and is_noun


def _plain_english(tree: Tree, token: int, pos: str) -> str:
    form, tag = tree.forms[token], tree.tags[token]
    word, is_plural = form.lower(), form.lower().endswith("s") and not form.endswith("ss")
    if pos == "VERB" and tree.lemmas[token] not in ("be", "have", "do"):
        if tree.pos[token] == "VERB" and tag in ("VBD", "VBN"):
            word = "destroyed"
        elif word.endswith("ing") and len(word) > 5:
            word = "destroying"
        elif not is_plural and not word.endswith("ed"):
            word = "destroy"
        else:
            word = "destroys" if is_plural else "destroyed"
    elif pos == "NOUN":
        word = "women" if is_plural or tag == "NNS" else "woman"
    else:
        return form
    return word.capitalize() if form[0].isupper() else word


def _plain_german(tree: Tree, token: int, pos: str) -> str:
    form = tree.forms[token]
    if pos != "VERB" or tree.pos[token] == "VERB":
        return form
    return "sahen" if form.endswith("n") else "sah"


def _cost(tree: Tree, language: str) -> float:
    cost = _FAULT * len(faults(tree, language))
    for form, pos in zip(tree.forms, tree.pos, strict=True):
        as_verb, as_noun = (
            _frequency(form.lower(), side, language) + 1 for side in ("predicate", "argument")
        )
        if pos in (*_NOUNS, "VERB"):
            cost -= math.log((as_verb if pos == "VERB" else as_noun) / (as_verb + as_noun))
        elif pos == "ADJ":
            cost += 1
    return cost


@functools.lru_cache(maxsize=100_000)
def _frequency(word: str, side: str, language: str) -> int:
    """How often the bundled corpus has it, in any form, as a verb or as a noun."""
    if not word.isalpha():
        return 0
    corpus = bundled_corpus(LANGUAGES[language])
    lexicons = (Lexicon.of(corpus, relation, side) for relation in ("dobj", "nsubj"))
    return sum(max(map(each.frequency, each.readings(word)), default=0) for each in lexicons)
