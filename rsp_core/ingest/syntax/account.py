"""What became of each dependency of a sentence: counted, or skipped for a reason."""

from collections import Counter

from rsp_core.ingest.syntax.extract import Sentence
from rsp_core.ingest.syntax.schemes import Role

COUNTED = "counted"
_OTHER = "skipped as no arguments (determiners, adverbs, punctuation and the like)"
_BY_WORD_CLASS = {"PROPN": "skipped as names", "PRON": "skipped as pronouns"}
_BY_ROLE = {
    Role.INDIRECT_OBJECT: "skipped as indirect objects",
    Role.OUTER_SUBJECT: "skipped as subjects of a causative or of a whole clause",
}
_CORE = frozenset({Role.SUBJECT, Role.PASSIVE_SUBJECT, Role.OBJECT, *_BY_ROLE})
_OBLIQUE = frozenset({Role.OBLIQUE, Role.AGENT, Role.AFTER_PREPOSITION})
_NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM"})


def account(sentence: Sentence, links: set[int], outcomes: Counter[str]) -> None:
    """Add one outcome for each token's dependency. Those of `links` gave a pair."""
    pos, heads = sentence.pos, sentence.heads
    others = len(heads) - len(links)
    for token, role in enumerate(sentence.roles):
        if not role or token in links:
            continue
        if role in _CORE or (
            pos[token] in _NOMINAL
            and (role in _OBLIQUE or (role == Role.MODIFIER and pos[heads[token]] == "ADP"))
        ):
            outcomes[_reason(sentence, token, role)] += 1
            others -= 1
        elif role == Role.MODIFIER and pos[token] == "ADJ":
            outcomes["skipped as adjectives of no common noun"] += 1
            others -= 1
    outcomes[COUNTED] += len(links)
    outcomes[_OTHER] += others


def _reason(sentence: Sentence, token: int, role: str) -> str:
    pos, head = sentence.pos[token], sentence.heads[token]
    if pos != "NOUN":
        return _BY_WORD_CLASS.get(pos, "skipped as arguments that are no nouns")
    if role in _BY_ROLE:
        return _BY_ROLE[role]
    if head >= 0 and role in (Role.AFTER_PREPOSITION, Role.MODIFIER):
        head = sentence.heads[head]
    if head < 0 or not sentence.is_predicate(head):
        return "skipped as dependents of a noun, adjective, copula or auxiliary"
    if role in _CORE:
        return "skipped as arguments of a causative, or subjects of a passive with an object"
    if sentence.tree.labels[token] == "dative":
        return _BY_ROLE[Role.INDIRECT_OBJECT]
    return "skipped as obliques with neither preposition nor case"
