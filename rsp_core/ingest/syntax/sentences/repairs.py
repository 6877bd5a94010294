"""Mistakes that the small pipelines make again and again in stimuli, and signs of others."""

from dataclasses import dataclass

from rsp_core.corpora.lexicon import PERSONS
from rsp_core.ingest.syntax.trees import Tree

_NOUN_LABELS = ("nsubj", "nsubjpass", "dobj", "pobj", "dative")
_STRAY_LABELS = ("npadvmod", "oprd", "attr", "appos", "dep")
_SUBJECTS = ("nsubj", "nsubjpass")
_RELATIVE_PRONOUNS = ("that", "which", "who", "whom")
_ARTICLES = ("the", "a", "an", "some")
# These take a noun that describes their subject or object: "elected him pope".
_LINKING = frozenset(
    "be become remain seem stay elect appoint name consider declare crown dub deem".split()  # noqa: SIM905
)
# "Slept the afternoon" says how long, and "ate the afternoon" what.
_LASTING = frozenset(
    "sleep wait stay work last run walk rain rest live sit stand travel play".split()  # noqa: SIM905
)
_TIME_WORDS = (
    "next",
    "following",
    "same",
    "whole",
    "other",
    "previous",
    "entire",
    "few",
    "lot",
    "bit",
)
_GERMAN_DATIVE_VERBS = frozenset(
    "helfen danken folgen gefallen gehören antworten glauben vertrauen begegnen gratulieren "  # noqa: SIM905
    "schaden dienen drohen fehlen schmecken passen raten verzeihen widersprechen gehorchen "
    "hören stimmen winken".split()
)


@dataclass
class _Draft:
    """A tree that can be changed."""

    words: list[str]
    lemmas: list[str]
    pos: list[str]
    tags: list[str]
    labels: list[str]
    heads: list[int]

    @classmethod
    def of(cls, tree: Tree) -> "_Draft":
        words, lemmas = [form.lower() for form in tree.forms], list(tree.lemmas)
        return cls(words, lemmas, [*tree.pos], [*tree.tags], [*tree.labels], [*tree.heads])

    def under(self, head: int, *labels: str) -> list[int]:
        tokens = range(len(self.words))
        return [t for t in tokens if self.heads[t] == head and self.labels[t] in labels]

    def start(self, noun: int) -> int:
        """Of its phrase."""
        before = self.under(noun, "det", "poss", "amod", "compound", "nummod", "predet")
        return min([noun, *(self.start(token) for token in before if token < noun)])

    def is_questioned(self, noun: int) -> bool:
        return self.words[self.start(noun)] in ("which", "what", "whose", "who", "whom")

    def link(self, token: int, label: str, head: int) -> None:
        self.labels[token], self.heads[token] = label, head


def repaired(tree: Tree, language: str) -> Tree:
    draft = _Draft.of(tree)
    if language == "en":
        _word_classes(draft)
    repairs = {
        "en": (_inverted_subject, _cleft, _bare_relative, _fronted_object, _objects, _speech),
        "de": (_german_objects,),
    }
    for verb in (token for token, pos in enumerate(draft.pos) if pos in ("VERB", "AUX")):
        for repair in repairs.get(language, ()):
            repair(draft, verb)
    return tree._replace(pos=draft.pos, labels=draft.labels, heads=draft.heads)


def _word_classes(draft: _Draft) -> None:
    """Whatever their tags, "the captive" is a noun, and "was proofread by" has a verb."""
    for token, label in enumerate(draft.labels):
        is_open = draft.pos[token] in ("ADJ", "VERB", "ADV", "X", "INTJ")
        if is_open and label in _NOUN_LABELS and draft.under(token, "det", "poss"):
            draft.pos[token] = "NOUN"
        elif draft.pos[token] in ("ADJ", "NOUN") and draft.under(token, "auxpass", "agent"):
            draft.pos[token] = "VERB"


def _inverted_subject(draft: _Draft, verb: int) -> None:
    """In "Will the dog bark?", the dog is no part of a compound."""
    if draft.under(verb, "aux") and not draft.under(verb, *_SUBJECTS):
        for noun in draft.under(verb, "compound"):
            draft.labels[noun] = "nsubj"


def _speech(draft: _Draft, verb: int) -> None:
    """In «"Stop," said the man», it is the man who speaks."""
    if verb and draft.words[verb - 1] in ('"', "”") and draft.words[verb - 2] in ",!?":
        for token in draft.under(verb, "nsubj", "dobj"):
            draft.labels[token] = "nsubj" if token > verb else "ccomp"


def _cleft(draft: _Draft, verb: int) -> None:
    """A cleft such as "It was the potato that the chef peeled" holds a relative clause."""
    head = draft.heads[verb]
    if head >= 0 and draft.lemmas[head] == "be" and draft.labels[verb] in ("ccomp", "advcl"):
        for noun in draft.under(head, "attr"):
            if noun < verb and draft.words[noun + 1] in _RELATIVE_PRONOUNS:
                draft.link(verb, "relcl", noun)
                if draft.labels[noun + 1] == "mark":
                    draft.link(noun + 1, "dobj" if draft.under(verb, "nsubj") else "nsubj", verb)


def _bare_relative(draft: _Draft, verb: int) -> None:
    """In "The contract the lawyer signed was long", the lawyer is not what was long."""
    subjects = draft.under(verb, *_SUBJECTS)
    if len(subjects) == 2 and draft.start(subjects[1]) == subjects[0] + 1:
        first, second = subjects
        between = [token for token in range(second + 1, verb) if draft.pos[token] == "VERB"]
        if between:
            draft.link(between[0], "relcl", first)
            draft.link(second, "nsubj", between[0])


def _fronted_object(draft: _Draft, verb: int) -> None:
    """As in "which visitor the dog had bitten" and "the mouse that the cat ate"."""
    subjects = draft.under(verb, "nsubj")
    if subjects and draft.lemmas[verb] not in _LINKING and not draft.under(verb, "dobj"):
        for token in draft.under(verb, "nsubj", *_STRAY_LABELS):
            is_fronted = draft.is_questioned(token) or draft.words[token] == "that"
            if is_fronted and token < subjects[-1] and draft.words[token] not in ("way", "time"):
                draft.labels[token] = "dobj"


def _objects(draft: _Draft, verb: int) -> None:
    """A noun phrase right after the verb is its object, and of two the first is the recipient."""
    if draft.lemmas[verb] in _LINKING or draft.pos[verb] != "VERB":
        return
    nouns: list[int] = []
    end = verb
    for token in range(verb + 1, len(draft.words)):
        is_noun = draft.pos[token] in ("NOUN", "PROPN") or draft.words[token] in PERSONS
        is_own = draft.heads[token] in (verb, *nouns)
        is_free = draft.labels[token] in ("dobj", "dative", *_STRAY_LABELS)
        if is_noun and is_own and is_free and draft.start(token) == end + 1:
            if draft.labels[token] == "npadvmod" and _tells_the_time(draft, verb, token, nouns):
                break
            nouns.append(end := token)
    if len(nouns) == 2:
        draft.link(nouns[0], "dative", verb)
    if len(nouns) in (1, 2) and not (len(nouns) == 1 and draft.under(verb, "dobj")):
        draft.link(nouns[-1], "dobj", verb)


def _tells_the_time(draft: _Draft, verb: int, noun: int, objects: list[int]) -> bool:
    """As "last night" and "the next day" do."""
    start = draft.start(noun)
    has_article_only = draft.words[start] in _ARTICLES and start == noun - 1
    if objects:
        return draft.words[start] not in _ARTICLES or draft.words[start + 1] in _TIME_WORDS
    return not has_article_only or draft.lemmas[verb] in _LASTING


def _german_objects(draft: _Draft, verb: int) -> None:
    """A lone object such as "den Polizisten" could be a dative plural, but seldom is."""
    objects = draft.under(verb, "oa")
    if len(objects) == 2:
        draft.labels[objects[0]] = "da"
    for noun in [] if objects else draft.under(verb, "da"):
        articles = [draft.words[token] for token in draft.under(noun, "nk")]
        if articles[:1] in (["den"], ["einen"]) and draft.lemmas[verb] not in _GERMAN_DATIVE_VERBS:
            draft.labels[noun] = "oa"


def faults(tree: Tree, language: str) -> list[str]:
    """What no right parse of a sentence has."""
    draft, found = _Draft.of(tree), []
    for token, word in enumerate(draft.words):
        is_verb, label = draft.pos[token] in ("VERB", "AUX"), draft.labels[token]
        if draft.heads[token] < 0 and not is_verb and word.isalpha():
            found.append("it has no main verb")
        if is_verb and len(draft.under(token, *_SUBJECTS, "sb")) > 1:
            found.append(f"“{word}” has two subjects")
        if language == "de" and label == "rc" and not is_verb:
            found.append("a clause has no verb")
        if language == "en":
            found += _english_faults(draft, token)
    return found


def _english_faults(draft: _Draft, token: int) -> list[str]:
    word, pos, label = draft.words[token], draft.pos[token], draft.labels[token]
    head, found = draft.heads[token], []
    if label == "dep" and pos in ("NOUN", "VERB"):
        found.append(f"“{word}” has no role")
    if label == "advcl" and pos == "ADJ" and head == token - 1:
        found.append(f"“{word}” has no role")
    if len(draft.under(token, "dobj")) > 1:
        found.append(f"“{word}” has two objects")
    if draft.lemmas[token] == "do" and label != "aux" and not draft.under(token, "aux"):
        is_question = "?" in draft.words or any(map(draft.is_questioned, range(token)))
        if is_question and draft.under(token, "dobj"):
            found.append("a question has no main verb")
    if draft.tags[token] == "MD" and head < 0 and token == 0:
        found.append("a question has no main verb")
    is_finite = draft.tags[token] in ("VBD", "VBZ", "VBP")
    if is_finite and label == "ccomp" and not draft.under(token, *_SUBJECTS, "expl", "csubj"):
        found.append(f"“{word}” has no subject")
    return found
