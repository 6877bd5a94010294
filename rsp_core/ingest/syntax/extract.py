"""From one tree to its pairs of predicate and argument. docs/extraction.md has the policy."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rsp_core.ingest.syntax.clauses import PREPOSITIONS, VERBS
from rsp_core.ingest.syntax.languages import Language
from rsp_core.ingest.syntax.obliques import Obliques
from rsp_core.ingest.syntax.schemes import Role, Scheme
from rsp_core.ingest.syntax.trees import Tree

_BETWEEN_TWINS = frozenset({"CCONJ", "CONJ", "PUNCT"})
_UNDER_NOUNS = (Role.RELATIVE_CLAUSE, Role.NOUN_CLAUSE)


class Pair(NamedTuple):
    """Tokens are positions in the tree. Pairs with one `predicate_token` share a clause."""

    relation: str
    predicate: str  # the lemma, with any particle, not yet normalised
    predicate_token: int
    argument_token: int
    link: int  # the token whose dependency shows it: the noun, a relative pronoun, the adjective


class Extractor:
    """Finds the pairs in trees of one scheme and language.

    >>> from rsp_core.ingest.syntax.languages import ENGLISH
    >>> from rsp_core.ingest.syntax.schemes import UD
    >>> words, blank = ["eat", "bread"], ["", ""]
    >>> tree = Tree(words, words, ["VERB", "NOUN"], blank, blank, ["root", "obj"], [-1, 0])
    >>> Extractor(UD, ENGLISH).pairs(tree)
    [Pair(relation='dobj', predicate='eat', predicate_token=0, argument_token=1, link=1)]
    """

    def __init__(self, scheme: Scheme, language: Language) -> None:
        self._role = cache(scheme.role)
        self._language = language
        self._has_heading_prepositions = scheme.has_prepositions_as_heads

    def sentence(self, tree: Tree) -> "Sentence":
        roles = list(map(self._role, tree.labels))
        return Sentence(tree, roles, self._language, self._has_heading_prepositions)

    def pairs(self, tree: Tree) -> list[Pair]:
        return self.sentence(tree).pairs() if "NOUN" in tree.pos else []


class Sentence(Obliques):
    def pairs(self) -> list[Pair]:
        found = []
        for token, pos in enumerate(self.pos):
            if pos == "ADJ":
                head = self.heads[token]
                if self.roles[token] == Role.MODIFIER and head >= 0 and self.pos[head] == "NOUN":
                    for each in self.coordinated(token):
                        if self.pos[each] == "ADJ":
                            found.append(Pair("amod", self.tree.lemmas[each], each, head, each))
            elif pos in VERBS and self.is_predicate(token):
                predicate = ""
                for relation, noun, link in self._arguments(token):
                    predicate = predicate or self.predicate(token)
                    found.append(Pair(relation, predicate, token, noun, link))
        return found

    def _arguments(self, verb: int) -> Iterator[tuple[str, int, int]]:
        """The relation, the noun and the link of each."""
        chain = self.clause(verb)
        top, is_passive = chain[-1], self.is_passive(chain)
        below = self.dependents[verb]
        slots: list[tuple[str, int]] = []
        if not self.is_causative(verb):
            subjects = self.subjects(top)
            objects: Sequence[int] = below.get(Role.OBJECT, ())
            # The subject of "The boy was given a book" is not what is given.
            if not (is_passive and objects):
                relation = "dobj" if is_passive else "nsubj"
                if top == verb or not self._has_unspoken_subject(verb):
                    slots += [(relation, subject) for subject in subjects]
                if not subjects and self._describes_noun(chain, is_passive):
                    yield relation, self.heads[top], top
            if not objects and not is_passive:
                objects = self._shared_objects(verb)
                if not objects and self._has_gap(verb):
                    yield "dobj", self.heads[verb], verb
            # In «"No," said the boy» the parser takes the speaker for an object.
            is_inverted = not subjects and self._follows_speech(verb)
            slots += [("nsubj" if is_inverted else "dobj", filler) for filler in objects]
        auxiliary = self.auxiliary_above(verb)
        for host in (below,) if auxiliary is None else (below, self.dependents[auxiliary]):
            for phrase in (*host.get(Role.AGENT, ()), *host.get(Role.OBLIQUE, ())):
                slots += self.oblique(phrase, is_passive)

        is_relative = self.roles[top] in _UNDER_NOUNS and self._is_under_noun(top)
        for relation, filler in slots:
            if is_relative and self.pos[filler] != "NOUN" and self._stands_for_noun(filler, top):
                yield relation, self.heads[top], filler
                continue
            for noun in self.coordinated(filler):
                if self.pos[noun] != "NOUN" or (noun != filler and self._heads_clause(noun)):
                    continue
                # "in the garden and on the roof"
                is_marked = noun != filler and relation.startswith("pp_")
                own = self.relation(self.under(noun, Role.CASE)) if is_marked else None
                yield own or relation, noun, noun

    def _has_unspoken_subject(self, verb: int) -> bool:
        """In "Llegó el tren y subimos", it is not the train that gets on."""
        features = self.features[verb]
        return self.language.code != "en" and ("Person=1" in features or "Person=2" in features)

    def _heads_clause(self, noun: int) -> bool:
        """As in "She ate bread, and the cheese was a gift" or "… and the boy cheese"."""
        return bool(self.subjects(noun) or self.under(noun, Role.ORPHAN))

    def _follows_speech(self, verb: int) -> bool:
        is_past = self.tree.tags[verb] == "VBD"
        return is_past and verb > 0 and self.tree.forms[verb - 1] in ('"', "”", "'", "’")

    def _is_under_noun(self, token: int) -> bool:
        return self.heads[token] >= 0 and self.pos[self.heads[token]] == "NOUN"

    def _describes_noun(self, chain: list[int], is_passive: bool) -> bool:
        """A participle whose subject is its noun: "a cake baked by her", "a man eating bread"."""
        verb, top = chain[0], chain[-1]
        if self.roles[top] != Role.NOUN_CLAUSE or not self._is_under_noun(top):
            return False
        features = self.features[verb]
        if is_passive:
            is_participle = "VerbForm=Part" in features or self.is_past_participle(verb)
        else:
            is_active = "Voice=Act" in features or "Tense=Pres" in features
            is_participle = self.tree.tags[verb] == "VBG" or (
                "VerbForm=Part" in features and is_active and "PartForm=Agt" not in features
            )
        # "a way of eating bread" describes no eater
        is_introduced = self.heads[top] < top - 1 and (
            self.pos[top - 1] == "AUX"
            or (self.pos[top - 1] in PREPOSITIONS and self.tree.forms[top - 1] not in ("not", "не"))
        )
        return is_participle and not is_introduced

    def _shared_objects(self, verb: int) -> Sequence[int]:
        """Those of a twin that only a conjunction parts from the verb: "bought and read it"."""
        earlier = self.earlier_conjunct(verb)
        twins = self.coordinated(verb if earlier is None else earlier)
        if len(twins) == 1 or self.lemma(verb) in self.language.intransitives:
            return ()
        is_twin = set(twins).__contains__
        for twin in twins:
            if objects := self.under(twin, Role.OBJECT):
                first, last = sorted((verb, twin))
                between = (token for token in range(first + 1, last) if not is_twin(token))
                is_next = all(self.pos[token] in _BETWEEN_TWINS for token in between)
                # Where the object comes first, "ate bread and slept" has the same order of words.
                is_shared = objects[0] > last or bool(self.language.intransitives)
                if is_next and is_shared:
                    return objects
        return ()

    def _has_gap(self, verb: int) -> bool:
        """An English relative clause without a pronoun: "the book she read"."""
        noun, language = self.heads[verb], self.language
        if self.roles[verb] != Role.RELATIVE_CLAUSE or language.code != "en":
            return False
        words = [self.tree.forms[token].lower() for token in range(noun + 1, verb)]
        is_stranded = verb + 1 < len(self.pos) and self.tree.tags[verb + 1] in ("IN", "TO")
        return (
            self._is_under_noun(verb)
            and bool(self.under(verb, Role.SUBJECT))
            and not any(w.startswith("wh") or w in ("that", "as") for w in words)
            and not self.under(verb, Role.COMPLEMENT)
            and not (is_stranded and not self._has_noun(verb + 1))
            and self.lemma(noun) not in language.adverbial_nouns
            and self.lemma(verb) not in language.intransitives
        )

    def _has_noun(self, preposition: int) -> bool:
        is_case = self.roles[preposition] == Role.CASE and self.heads[preposition] > preposition
        return is_case or bool(self.under(preposition, Role.AFTER_PREPOSITION))

    def _stands_for_noun(self, token: int, top: int) -> bool:
        """Whether it is the relative pronoun of the clause that `top` heads."""
        if token > top:
            return False
        if "Rel" in self.features[token]:
            return True
        # Only the first: not the "das" of "die Frau, die das sagt".
        forms, listed = self.tree.forms, self.language.relative_pronouns
        earlier = range(self.heads[top] + 1, token)
        return forms[token].lower() in listed and not any(
            forms[other].lower() in listed and self.pos[other] != "DET" for other in earlier
        )
