"""Known words that can stand in for one that a relation lacks."""

import functools
from collections.abc import Callable

import numpy as np

from rsp_core.corpora.catalog import wordnet
from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.lexicon import Lexicon
from rsp_core.corpora.names import nouns_for, split_name
from rsp_core.corpora.taxonomy import Taxonomy
from rsp_core.corpora.words import predicate_kind
from rsp_core.models.two_sided import TwoSided
from rsp_core.numeric.arrays import largest

MOST = 3
_COMMON = 20  # observations that a stand-in should have
_SHORTEST_PART = 4  # letters of a compound's head
# From a word and its side to the nearest that the relation has.
Nearest = Callable[[str, str], list[str]]


class StandIns:
    def __init__(self, corpus: Corpus, relation: str, by_meaning: Nearest | None = None) -> None:
        self.corpus, self.relation, self._by_meaning = corpus, relation, by_meaning
        self.find = functools.cache(self._find)

    def _find(self, word: str, side: str) -> list[str]:
        """The word itself, if the relation has it. Else the first way that gives any."""
        lexicon = Lexicon.of(self.corpus, self.relation, side)
        if kind := split_name(word)[1]:
            return [noun for noun in nouns_for(kind) if noun in lexicon.vocabulary]
        if not word or word in lexicon.vocabulary:
            return [word] * bool(word)
        ways = [self._by_links, self._by_class, self._by_meaning, self._by_form]
        return next(filter(None, (way(word, side) for way in ways if way)), [])

    def _by_links(self, word: str, side: str) -> list[str]:
        """Its nearest words in a relation that has it."""
        if side == "predicate" and predicate_kind(self.relation) != "verb":
            return []
        for host in ("dobj", "nsubj"):
            if host in self.corpus and word in (known := self.corpus[host].side(side)[0]):
                walk = TwoSided().fit(self.corpus, host)
                vectors = walk.verbs if side == "predicate" else walk.nouns
                nearest = largest(vectors @ vectors[known.position(word)], 50)
                return self._usable(known.words[nearest].tolist(), side)
        return []

    def _by_class(self, word: str, side: str) -> list[str]:
        """Its synonyms in the taxonomy, or else the words for the classes just above it."""
        taxonomy = self.corpus.taxonomy or (wordnet() if self.corpus.language == "en" else None)
        if side != "argument" or taxonomy is None:
            return []
        forms = word, word.removesuffix("s"), word.removesuffix("es")
        concepts = next(filter(None, map(taxonomy.senses.get, forms)), [])
        for _ in range(3):
            words = [other for concept in concepts for other in _members(taxonomy).get(concept, [])]
            # A word of many senses would bring the wrong ones.
            if found := self._usable(sorted(words, key=lambda w: len(taxonomy.senses[w])), side):
                return found
            concepts = [parent for concept in concepts for parent in taxonomy.parents[concept]]
        return []

    def _by_form(self, word: str, side: str) -> list[str]:
        """A verb without its particle, or the head of a compound, as "board" of "hoverboard"."""
        lexicon = Lexicon.of(self.corpus, self.relation, side)
        if side == "predicate" and " " in word:
            return list(filter(None, [lexicon.resolve(word.partition(" ")[0])]))
        if "-" in word and (head := lexicon.resolve(word.rpartition("-")[2])):
            return [head]
        ends = (word[start:] for start in range(2, min(len(word), 40) - _SHORTEST_PART + 1))
        forms = (form for end in ends for form in (end, end.removesuffix("s")))
        return [form for form in forms if lexicon.frequency(form) >= 5 * _COMMON][:1]

    def _usable(self, words: list[str], side: str) -> list[str]:
        lexicon = Lexicon.of(self.corpus, self.relation, side)
        least = min(_COMMON, float(np.median(lexicon.totals)))
        common = np.array(
            [w for w in dict.fromkeys(words) if lexicon.frequency(w) >= least], object
        )
        return common[self.corpus.shows(common)][:MOST].tolist()


@functools.lru_cache(maxsize=2)
def _members(taxonomy: Taxonomy) -> dict[int, list[str]]:
    members: dict[int, list[str]] = {}
    for word, concepts in taxonomy.senses.items():
        for concept in concepts:
            members.setdefault(concept, []).append(word)
    return members
