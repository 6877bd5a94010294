"""Known words that can stand in for one that the corpus lacks."""

import functools
import re

import numpy as np

from rsp_core.corpora.catalog import wordnet
from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.names import nouns_for, split_name
from rsp_core.corpora.taxonomy import Taxonomy
from rsp_core.models.event.space import Space, Words

_MOST = 3
_COMMON = 40  # observations that a stand-in should have
_SHORTEST_PART = 4  # letters of a compound's head
_PREFIX = re.compile(r"^(re|mis|over|under|(hin|her)?(auf|aus|ein|unter)|weg)(?=\w{5})")


def for_predicate(word: str, known: Words) -> list[str]:
    """The word itself, or else the verb without its particle or its prefix."""
    forms = word, word.partition(" ")[0], word.rpartition("-")[2], _PREFIX.sub("", word)
    return [form for form in forms if form in known.vocabulary][:1]


def for_noun(word: str, corpus: Corpus, space: Space) -> list[str]:
    """The word itself, if the corpus has it. Else the first way that gives any."""
    known = space.nouns.vocabulary
    if kind := split_name(word)[1]:
        return [noun for noun in nouns_for(kind, corpus.language) if noun in known]
    if word in known:
        return [word]
    masculine = [form for form in (word[:-2], word[:-2] + "e") if form in known]
    if corpus.language == "de" and word.endswith("in") and masculine:  # "Kundin", "Gärtnerin"
        return masculine[:1]
    return _by_class(word, corpus, space) or _by_form(word, space) if word else []


def _by_class(word: str, corpus: Corpus, space: Space) -> list[str]:
    """Its synonyms in the taxonomy, or else the words for the classes just above it."""
    taxonomy = corpus.taxonomy or (wordnet() if corpus.language == "en" else None)
    if taxonomy is None:
        return []
    least = min(_COMMON, float(np.median(space.noun_totals)))
    forms = word, word.removesuffix("s"), word.removesuffix("es")
    concepts = next(filter(None, map(taxonomy.senses.get, forms)), [])
    for _ in range(3):
        words = {other: None for each in concepts for other in _members(taxonomy).get(each, [])}
        common = np.array([other for other in words if _frequency(other, space) >= least], object)
        if found := common[corpus.shows(common)].tolist():
            # A word of many senses would bring the wrong ones.
            return sorted(found, key=lambda other: len(taxonomy.senses[other]))[:_MOST]
        concepts = [parent for concept in concepts for parent in taxonomy.parents[concept]]
    return []


def _by_form(word: str, space: Space) -> list[str]:
    """The head of a compound, as "board" of "hoverboard"."""
    if (head := word.replace("-", " ").rpartition(" ")[2]) in space.nouns.vocabulary:
        return [head]
    ends = (word[start:] for start in range(2, min(len(word), 40) - _SHORTEST_PART + 1))
    forms = (form for end in ends for form in (end, end.removesuffix("s")))
    return [form for form in forms if _frequency(form, space) >= _COMMON][:1]


def _frequency(noun: str, space: Space) -> float:
    known = space.nouns.vocabulary
    return space.noun_totals[known.position(noun)] if noun in known else 0


@functools.lru_cache(maxsize=2)
def _members(taxonomy: Taxonomy) -> dict[int, list[str]]:
    members: dict[int, list[str]] = {}
    for word, concepts in taxonomy.senses.items():
        for concept in concepts:
            members.setdefault(concept, []).append(word)
    return members
