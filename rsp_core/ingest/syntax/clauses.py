"""The grammar of one sentence: coordination, clauses, which verbs are predicates, and voice."""

from collections.abc import Sequence
from itertools import compress

from rsp_core.ingest.syntax.languages import (
    CAUSATIVE_ENDINGS,
    PASSIVE_AUXILIARIES,
    PASSIVE_ENDINGS,
    Language,
    english_compounds,
)
from rsp_core.ingest.syntax.schemes import Role
from rsp_core.ingest.syntax.trees import Tree

VERBS = frozenset({"VERB", "AUX"})
PREPOSITIONS = frozenset({"ADP", "SCONJ", "PART"})
_NOT_PREDICATES = frozenset(
    {Role.AUXILIARY, Role.PASSIVE_AUXILIARY, Role.MODIFIER, Role.COMPOUND, Role.CASE}
)
_COORDINATION = frozenset({Role.CONJUNCT, Role.CONJUNCTION})
_PARTS = frozenset({Role.PARTICLE, Role.LIGHT_VERB_PART, Role.COMPOUND})
_PASSIVE_MARKS = frozenset({Role.PASSIVE_AUXILIARY, Role.PASSIVE_SUBJECT})
_LONGEST_CHAIN = 50
_NOTHING: dict[str, list[int]] = {}


class Clauses:
    """Tokens are positions in the tree. A file can hold cycles, so every walk checks for them."""

    def __init__(self, tree: Tree, roles: list[str], language: Language) -> None:
        self.tree, self.roles, self.language = tree, roles, language
        self.pos, self.heads, self.features = tree.pos, tree.heads, tree.features
        # For each token, its dependents by role. The last entry takes the roots, whose head is -1.
        self.dependents = dependents = [_NOTHING] * (len(roles) + 1)
        for token in compress(range(len(roles)), roles):
            head = tree.heads[token]
            if dependents[head] is _NOTHING:
                dependents[head] = {roles[token]: [token]}
            else:
                dependents[head].setdefault(roles[token], []).append(token)

    def under(self, token: int, role: str) -> Sequence[int]:
        return self.dependents[token].get(role, ())

    def subjects(self, token: int) -> Sequence[int]:
        below = self.dependents[token]
        return below.get(Role.SUBJECT) or below.get(Role.PASSIVE_SUBJECT, ())

    def lemma(self, token: int) -> str:
        return self.tree.lemmas[token].lower()

    def coordinated(self, token: int) -> list[int]:
        """The token and its later conjuncts."""
        members = [token]
        if _COORDINATION.isdisjoint(self.dependents[token]):
            return members
        seen = {token}
        for member in members:
            later = self.under(member, Role.CONJUNCT)
            for link in self.under(member, Role.CONJUNCTION):  # TIGER hangs conjuncts under it
                later = [*later, *self.under(link, Role.CONJUNCT)]
            if later:
                members += [conjunct for conjunct in later if conjunct not in seen]
                seen.update(later)
        return members

    def earlier_conjunct(self, token: int) -> int | None:
        head = self.heads[token]
        if self.roles[token] != Role.CONJUNCT or head < 0:
            return None
        if self.roles[head] == Role.CONJUNCTION:
            head = self.heads[head]
        return head if 0 <= head < token else None

    def auxiliary_above(self, verb: int) -> int | None:
        """In TIGER the auxiliary is the head of its verb, and the subject hangs under it."""
        head = self.heads[verb]
        is_chain = self.tree.labels[verb] == "oc" and head >= 0 and self.pos[head] == "AUX"
        return head if is_chain else None

    def clause(self, verb: int) -> list[int]:
        """The verb, then what it takes its subject from: auxiliaries above, earlier conjuncts."""
        chain = [verb]
        while not self.subjects(chain[-1]) and len(chain) < _LONGEST_CHAIN:
            above = self.auxiliary_above(chain[-1])
            above = self.earlier_conjunct(chain[-1]) if above is None else above
            if above is None or above in chain:
                break
            chain.append(above)
        return chain

    def is_predicate(self, verb: int) -> bool:
        if self.pos[verb] not in VERBS or self.roles[verb] in _NOT_PREDICATES:
            return False
        if self.pos[verb] == "AUX" and (  # a main verb only with an object: "Sie hat einen Hund"
            not self.under(verb, Role.OBJECT) or self.under(verb, Role.COMPLEMENT)
        ):
            return False
        language = self.language
        if (
            self.lemma(verb) in language.copulas
            or self.tree.forms[verb].lower() in language.pointers
            or self.tree.labels[verb] == "fixed"
            or self.is_preposition(verb)
        ):
            return False
        return not (self.tree.tags[verb] == "VBG" and self._is_part_of_noun(verb))

    def is_preposition(self, token: int) -> bool:
        if self.tree.labels[token] == "prep" and self.tree.tags[token] in (
            "VBG",
            "VBN",
            "JJ",
            "RB",
        ):
            return True  # "according to", "due to"
        return self.pos[token] in PREPOSITIONS

    def _is_part_of_noun(self, verb: int) -> bool:
        """An -ing form that the parser took for a verb: "an eating disorder", "add baking soda"."""
        noun, head = verb + 1, self.heads[verb]
        if noun not in self.under(verb, Role.OBJECT) or self.under(verb, Role.AUXILIARY):
            return False
        if head == verb - 1 >= 0 and self.pos[head] in VERBS:
            return self.lemma(head) not in self.language.gerund_takers
        if verb and self.pos[verb - 1] in ("DET", "ADJ") and self.heads[verb - 1] >= verb:
            return True
        return f"{self.tree.forms[verb].lower()} {self.lemma(noun)}" in english_compounds()

    def predicate(self, verb: int) -> str:
        """The lemma, with its particle ("give up") or the noun of a light verb ("lan egin")."""
        tree, language = self.tree, self.language
        lemma = tree.lemmas[verb]
        if _PARTS.isdisjoint(self.dependents[verb]):
            return lemma
        for particle in self.under(verb, Role.PARTICLE):
            form = tree.forms[particle].lower()
            if not (form[:1].isalpha() and language.has_particles):
                continue
            if lemma.lower().startswith(form) and not tree.forms[verb].lower().startswith(form):
                return lemma  # Dutch treebanks have it in the lemma already
            joined = language.joins_particles or tree.tags[particle] == "PTKVZ"
            return form + lemma if joined else f"{lemma} {form}"
        parts = self.under(verb, Role.LIGHT_VERB_PART)
        if language.has_light_verbs and not parts:
            parts = self.under(verb, Role.COMPOUND)
        for part in reversed(parts):
            if self.pos[part] != "VERB":
                word = tree.lemmas[part]
                return f"{word} {lemma}" if part < verb else f"{lemma} {word}"
        return lemma

    def is_past_participle(self, verb: int) -> bool:
        if self.tree.tags[verb] in ("VBN", "VVPP"):
            return True
        features = self.features[verb]
        return "VerbForm=Part" in features and not any(
            mark in features for mark in ("Tense=Pres", "Tense=Fut", "Aspect=Imp", "Aspect=Prog")
        )

    def is_causative(self, verb: int) -> bool:
        """Whether the subject makes another act, which the lemma does not show."""
        if "Voice=Cau" in self.features[verb]:
            return True
        return not self.language.has_spaces and self._has_auxiliary(verb, CAUSATIVE_ENDINGS)

    def is_passive(self, chain: list[int]) -> bool:
        verb = chain[0]
        features = self.features[verb]
        has_agent = Role.AGENT in self.dependents[verb] and "Voice=Act" not in features
        if "Voice=Pass" in features or has_agent:
            return True
        if not self.language.has_spaces and self._has_auxiliary(verb, PASSIVE_ENDINGS):
            return True
        for member in chain:
            if not _PASSIVE_MARKS.isdisjoint(self.dependents[member]):
                # "was sold and burned" shares the passive; "was born and lived" may not.
                return member == verb or self._may_be_passive(verb)
            if Role.AUXILIARY in self.dependents[member]:
                is_participle = self.is_past_participle(verb)
                return is_participle and self._has_auxiliary(member, PASSIVE_AUXILIARIES)
            if member != verb and self.pos[member] == "AUX":
                if self.lemma(member) == "sein":  # "Die Frage ist zu klären."
                    return self.tree.tags[verb] == "VVIZU" or self.tree.tags[verb - 1] == "PTKZU"
                return self.lemma(member) == "werden" and self.is_past_participle(verb)
        # Before its noun, as in Turkish or Basque, a participle can be of either voice.
        top = chain[-1]
        follows_noun = self.roles[top] == Role.NOUN_CLAUSE and self.heads[top] < top
        return follows_noun and self._may_be_passive(verb)

    def _may_be_passive(self, verb: int) -> bool:
        features = self.features[verb]
        return (
            self.is_past_participle(verb)
            and "Voice=" not in features
            and not self.under(verb, Role.OBJECT)
            and self.lemma(verb) not in self.language.intransitives
        )

    def _has_auxiliary(self, verb: int, lemmas: frozenset[str]) -> bool:
        auxiliaries = self.under(verb, Role.AUXILIARY)
        return bool(auxiliaries) and any(self.lemma(token) in lemmas for token in auxiliaries)
