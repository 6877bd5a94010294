"""From one tree to its (relation, predicate, argument) triples. See docs/extraction.md."""

from collections.abc import Iterator
from functools import cache

from rsp_core.ingest.syntax.languages import Language, english_compounds
from rsp_core.ingest.syntax.schemes import Role, Scheme
from rsp_core.ingest.syntax.trees import Tree

Triple = tuple[str, str, str]

_VERBS = frozenset({"VERB", "AUX"})
_NOT_PREDICATES = frozenset({Role.AUXILIARY, Role.PASSIVE_AUXILIARY, Role.MODIFIER})
_SUBJECTS = (Role.SUBJECT, Role.PASSIVE_SUBJECT)
_BETWEEN_TWINS = frozenset({"CCONJ", "CONJ", "PUNCT"})


class Extractor:
    def __init__(self, scheme: Scheme, language: Language) -> None:
        self._role = cache(scheme.role)
        self._language = language

    def __call__(self, tree: Tree) -> Iterator[Triple]:
        if "NOUN" not in tree.pos:
            return iter(())
        return _Sentence(tree, list(map(self._role, tree.labels)), self._language).triples()


class _Sentence:
    def __init__(self, tree: Tree, roles: list[Role], language: Language) -> None:
        self.tree, self.roles, self.language = tree, roles, language
        self.pos, self.heads = tree.pos, tree.heads
        self.children: dict[int, list[int]] = {}
        for token, role in enumerate(roles):
            if role:
                self.children.setdefault(tree.heads[token], []).append(token)

    def triples(self) -> Iterator[Triple]:
        lemmas = self.tree.lemmas
        for token, pos in enumerate(self.pos):
            if pos == "ADJ":
                head = self.heads[token]
                if self.roles[token] is Role.MODIFIER and head >= 0 and self.pos[head] == "NOUN":
                    for adjective in self.coordinated(token):
                        if self.pos[adjective] == "ADJ":
                            yield "amod", lemmas[adjective], lemmas[head]
            elif pos in _VERBS and self.is_predicate(token):
                predicate = self.predicate(token)
                for relation, filler in self.slots(token):
                    for noun in self.nouns(filler, token):
                        yield relation, predicate, lemmas[noun]

    # The tree

    def under(self, token: int, *roles: Role) -> list[int]:
        return [child for child in self.children.get(token, ()) if self.roles[child] in roles]

    def lemma(self, token: int) -> str:
        return self.tree.lemmas[token].lower()

    def coordinated(self, token: int) -> list[int]:
        """The token and its later conjuncts."""
        members = [token]
        for member in members:
            for child in self.under(member, Role.CONJUNCT, Role.CONJUNCTION):
                is_link = self.roles[child] is Role.CONJUNCTION  # TIGER hangs conjuncts under it
                later = self.under(child, Role.CONJUNCT) if is_link else [child]
                members += [conjunct for conjunct in later if conjunct not in members]
        return members

    def earlier_conjunct(self, token: int) -> int | None:
        head = self.heads[token]
        if self.roles[token] is not Role.CONJUNCT or head < 0:
            return None
        if self.roles[head] is Role.CONJUNCTION:
            head = self.heads[head]
        return head if 0 <= head < token else None

    def auxiliary_above(self, verb: int) -> int | None:
        """In TIGER the auxiliary is the head of its verb, and the subject hangs under it."""
        head = self.heads[verb]
        is_chain = self.roles[verb] is Role.COMPLEMENT and self.tree.labels[verb] == "oc"
        return head if is_chain and head >= 0 and self.pos[head] == "AUX" else None

    def clause(self, verb: int) -> list[int]:
        """The verb, then what it takes its subject from: auxiliaries above, earlier conjuncts."""
        chain = [verb]
        while not self.under(chain[-1], *_SUBJECTS):
            above = self.auxiliary_above(chain[-1])
            above = self.earlier_conjunct(chain[-1]) if above is None else above
            if above is None or above in chain:
                break
            chain.append(above)
        return chain

    # The verb

    def is_predicate(self, verb: int) -> bool:
        if self.roles[verb] in _NOT_PREDICATES or self.lemma(verb) in self.language.copulas:
            return False
        if self.tree.forms[verb].lower() in self.language.pointers:
            return False
        if self.pos[verb] == "AUX":  # a main verb only with an object: "Sie hat einen Hund"
            return bool(self.under(verb, Role.OBJECT)) and not self.under(verb, Role.COMPLEMENT)
        return not (self.tree.tags[verb] == "VBG" and self.is_part_of_noun(verb))

    def is_part_of_noun(self, verb: int) -> bool:
        """An -ing form that the parser took for a verb: "an eating disorder", "add baking soda"."""
        noun, head = verb + 1, self.heads[verb]
        if noun not in self.under(verb, Role.OBJECT) or self.under(verb, Role.AUXILIARY):
            return False
        if head == verb - 1 >= 0 and self.pos[head] in _VERBS:
            return self.lemma(head) not in self.language.gerund_takers
        if verb and self.pos[verb - 1] in ("DET", "ADJ") and self.heads[verb - 1] >= verb:
            return True
        return f"{self.tree.forms[verb].lower()} {self.lemma(noun)}" in english_compounds()

    def predicate(self, verb: int) -> str:
        lemma = self.tree.lemmas[verb]
        for particle in self.under(verb, Role.PARTICLE):
            form = self.tree.forms[particle]
            joined = self.language.joins_particles or self.tree.tags[particle] == "PTKVZ"
            return form + lemma if joined else f"{lemma} {form}"
        return lemma

    def is_past_participle(self, verb: int) -> bool:
        if self.tree.tags[verb] in ("VBN", "VVPP"):
            return True
        features = self.tree.features[verb]
        return "VerbForm=Part" in features and "Tense=Pres" not in features

    def is_passive(self, chain: list[int]) -> bool:
        verb = chain[0]
        if "Voice=Pass" in self.tree.features[verb]:
            return True
        for member in chain:
            if self.under(member, Role.PASSIVE_AUXILIARY, Role.PASSIVE_SUBJECT):
                # "was sold and burned" shares the passive; "was born and lived" may not.
                shares = self.is_past_participle(verb) and not self.under(verb, Role.OBJECT)
                return member == verb or (
                    shares and self.lemma(verb) not in self.language.intransitives
                )
            if self.under(member, Role.AUXILIARY):
                return False
            if member != verb and self.pos[member] == "AUX":
                return self.lemma(member) == "werden" and self.is_past_participle(verb)
        return self.roles[chain[-1]] is Role.NOUN_CLAUSE and self.is_past_participle(verb)

    # Its arguments

    def slots(self, verb: int) -> Iterator[tuple[str, int]]:
        chain = self.clause(verb)
        is_passive = self.is_passive(chain)
        subjects = self.under(chain[-1], *_SUBJECTS) or self.described_noun(chain)
        for subject in subjects:
            yield "dobj" if is_passive else "nsubj", subject
        objects = self.under(verb, Role.OBJECT)
        if not objects and not is_passive:
            objects = self.shared_objects(verb) or self.unspoken_object(verb)
        # In «"No," said the boy» the parser takes the speaker for an object.
        is_inverted = not subjects and self.tree.tags[verb] == "VBD" and self.follows_speech(verb)
        for filler in objects:
            yield "nsubj" if is_inverted else "dobj", filler
        auxiliary = self.auxiliary_above(verb)
        for host in [verb] if auxiliary is None else [verb, auxiliary]:
            for phrase in self.under(host, Role.OBLIQUE, Role.AGENT):
                yield from self.prepositional(phrase, is_passive)

    def follows_speech(self, verb: int) -> bool:
        return verb > 0 and self.tree.forms[verb - 1] in ('"', "”", "'", "’")

    def described_noun(self, chain: list[int]) -> list[int]:
        """The noun of a participle clause: "a cake baked by her", "a man eating bread"."""
        verb, top = chain[0], chain[-1]
        is_participle = self.tree.tags[verb] == "VBG" or self.is_past_participle(verb)
        if self.roles[top] is not Role.NOUN_CLAUSE or not is_participle or self.heads[top] < 0:
            return []
        # "a way of eating bread" describes no eater
        is_introduced = top > 0 and self.pos[top - 1] in ("ADP", "SCONJ", "PART", "AUX")
        return [] if is_introduced else [self.heads[top]]

    def shared_objects(self, verb: int) -> list[int]:
        """Those of a twin that only a conjunction parts from the verb: "bought and read it"."""
        earlier = self.earlier_conjunct(verb)
        twins = self.coordinated(verb if earlier is None else earlier)
        if len(twins) == 1 or self.lemma(verb) in self.language.intransitives:
            return []
        for twin in twins:
            first, last = sorted((verb, twin))
            between = (token for token in range(first + 1, last) if token not in twins)
            is_next = all(self.pos[token] in _BETWEEN_TWINS for token in between)
            if is_next and (objects := self.under(twin, Role.OBJECT)):
                return objects
        return []

    def unspoken_object(self, verb: int) -> list[int]:
        """The noun of an English relative clause without a pronoun: "the book she read"."""
        if self.roles[verb] is not Role.RELATIVE_CLAUSE or self.language.code != "en":
            return []
        noun, language = self.heads[verb], self.language
        words = [self.tree.forms[token].lower() for token in range(noun + 1, verb)]
        is_stranded = verb + 1 < len(self.pos) and self.tree.tags[verb + 1] in ("IN", "TO")
        is_gap = (
            self.under(verb, Role.SUBJECT)
            and not any(w.startswith("wh") or w in ("that", "as") for w in words)
            and not self.under(verb, Role.COMPLEMENT)
            and not (is_stranded and not self.has_noun(verb + 1))
            and self.lemma(noun) not in language.adverbial_nouns
            and self.lemma(verb) not in language.intransitives
        )
        return [noun] if is_gap and noun >= 0 else []

    def has_noun(self, preposition: int) -> bool:
        is_case = self.roles[preposition] is Role.CASE and self.heads[preposition] > preposition
        return is_case or bool(self.under(preposition, Role.AFTER_PREPOSITION))

    def prepositional(self, phrase: int, is_passive: bool) -> Iterator[tuple[str, int]]:
        if self.pos[phrase] in ("ADP", "PART"):
            prepositions = [phrase]
            fillers = self.under(phrase, Role.AFTER_PREPOSITION, Role.MODIFIER)
        else:
            prepositions, fillers = self.under(phrase, Role.CASE), [phrase]
        word = self.tree.forms[prepositions[0]].lower() if prepositions else ""
        word = dict(self.language.contractions).get(word, word)
        is_agent = is_passive and word in self.language.agent_prepositions
        if is_agent or self.roles[phrase] is Role.AGENT:
            yield from (("nsubj", filler) for filler in fillers)
        elif word.isalpha():
            yield from ((f"pp_{word}", filler) for filler in fillers)

    def nouns(self, filler: int, verb: int) -> list[int]:
        """The common nouns that a filler stands for."""
        if self.pos[filler] != "NOUN" and self.is_relative_pronoun(filler):
            top = self.clause(verb)[-1]
            is_relative = self.roles[top] in (Role.RELATIVE_CLAUSE, Role.NOUN_CLAUSE)
            noun = self.heads[top]
            return [noun] if is_relative and noun >= 0 and self.pos[noun] == "NOUN" else []
        return [noun for noun in self.coordinated(filler) if self.pos[noun] == "NOUN"]

    def is_relative_pronoun(self, token: int) -> bool:
        is_listed = self.tree.forms[token].lower() in self.language.relative_pronouns
        return is_listed or "Rel" in self.tree.features[token]
