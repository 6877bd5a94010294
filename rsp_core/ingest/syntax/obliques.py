"""Obliques, and the relations that their prepositions or cases name."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache

from rsp_core.corpora.words import normalise
from rsp_core.ingest.syntax.clauses import Clauses
from rsp_core.ingest.syntax.languages import Language
from rsp_core.ingest.syntax.schemes import Role
from rsp_core.ingest.syntax.trees import Tree

_SECOND_WORDS = (Role.FIXED, Role.OBLIQUE)
_CASE = re.compile(r"(?:^|\|)Case=(\w+)(?:\||$)")
_UNMARKED_CASES = ("Nom", "Abs")


class Obliques(Clauses):
    """In spaCy's schemes a preposition heads its noun; in Universal Dependencies it hangs below."""

    def __init__(
        self, tree: Tree, roles: list[str], language: Language, has_heading_prepositions: bool
    ) -> None:
        super().__init__(tree, roles, language)
        self.has_heading_prepositions = has_heading_prepositions

    def oblique(self, phrase: int, is_passive: bool) -> list[tuple[str, int]]:
        """The relation and the head of each noun phrase in it."""
        slots = []
        for markers, filler in self._marked_nouns(phrase):
            relation = self.relation(markers)
            is_agent = is_passive and (relation or "")[3:] in self.language.agent_prepositions
            if is_agent or self.roles[phrase] == Role.AGENT:
                relation = "nsubj"
            elif not markers and (case := _CASE.search(self.features[filler])):
                relation = None if case[1] in _UNMARKED_CASES else f"case_{case[1].lower()}"
            if relation:
                slots.append((relation, filler))
        return slots

    def _marked_nouns(self, phrase: int) -> Iterator[tuple[Sequence[int], int]]:
        """The heads of the noun phrases in a phrase, each after the words of its preposition."""
        if not self.has_heading_prepositions:
            yield self.under(phrase, Role.CASE), phrase
        elif self.is_preposition(phrase):
            for first in self.coordinated(phrase):
                words, second = [first], first + 1
                is_next = second < len(self.pos) and self.heads[second] == first
                if is_next and self.pos[second] == "ADP" and self.roles[second] in _SECOND_WORDS:
                    words.append(second)  # "out of", "because of"
                for word in words:
                    below = self.dependents[word]
                    for filler in (
                        below.get(Role.AFTER_PREPOSITION) or below.get(Role.MODIFIER) or []
                    ):
                        yield words, filler

    def relation(self, markers: Sequence[int]) -> str | None:
        """`pp_` and the words of a preposition, joined by underscores."""
        if len(markers) == 1 and self.has_heading_prepositions:  # the usual case, quickly
            return _relation_named(self._preposition(markers[0]))
        words = []
        for marker in markers:
            word = self._preposition(marker)
            if not self.has_heading_prepositions:
                fixed = map(self._preposition, self.under(marker, Role.FIXED))
                word = ("_" * self.language.has_spaces).join([word, *fixed])
            if word not in self.language.focus_markers and word not in words:
                words.append(word)
        return _relation_named("_".join(words))

    def _preposition(self, token: int) -> str:
        """By its lemma where a treebank gives one, so that "d'" is "de"."""
        has_lemma = not self.has_heading_prepositions and self.pos[token] in ("ADP", "SCONJ")
        word = (self.tree.lemmas if has_lemma else self.tree.forms)[token].lower()
        return self.language.contractions.get(word, word)


@cache
def _relation_named(preposition: str) -> str | None:
    name = normalise(preposition).replace(" ", "_").replace("’", "'")
    # Not `isalpha`, which is false for the vowel signs of Indic scripts.
    is_word = all(unicodedata.category(c)[0] in "LM" or c in "_-'\u200c" for c in name)
    return f"pp_{name}" if is_word and any(map(str.isalpha, name)) else None
