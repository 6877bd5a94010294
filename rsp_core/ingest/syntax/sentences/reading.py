"""From a sentence's tree to what the counts can score: each verb with its nouns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rsp_core.corpora.catalog import bundled_corpus
from rsp_core.corpora.events import RECIPIENT, in_sentence_order
from rsp_core.corpora.lexicon import PERSONS
from rsp_core.corpora.names import as_name
from rsp_core.corpora.words import normalise
from rsp_core.ingest.syntax import schemes
from rsp_core.ingest.syntax.extract import Extractor, Pair, Sentence
from rsp_core.ingest.syntax.languages import english_nouns, language_of
from rsp_core.ingest.syntax.schemes import Role
from rsp_core.ingest.syntax.sentences.marks import Span
from rsp_core.ingest.syntax.sentences.repairs import faults
from rsp_core.ingest.syntax.trees import Tree

_SCHEMES = {"en": schemes.SPACY_ENGLISH, "de": schemes.SPACY_GERMAN}
_PERSONS = {"en": PERSONS, "de": {"ich", "mich", "du", "dich", "wir", "er", "sie"}}
_ANY_PERSON = {*_PERSONS["en"], *_PERSONS["de"]}
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X")
_NEGATIONS = frozenset(
    "not n't n’t no never nobody nothing none neither nor without "  # noqa: SIM905
    "nicht nie niemals niemand nichts ohne kein keine keinen keinem keiner".split()
)
# After these, "to" brings a recipient and not a place.
_GIVING = frozenset(
    "give hand lend offer sell show award donate feed serve owe promise teach tell email".split()  # noqa: SIM905
)
# With these, it is the subject that does what the infinitive says, though there is an object.
_SUBJECT_CONTROL = ("promise", "use")
_TOUGH = ("easy", "hard", "tough", "difficult", "impossible", "simple", "fun", "pleasant", "safe")


class Part(NamedTuple):
    """A noun in a role of a verb, or with an adjective. The spans are those of the two words."""

    relation: str
    predicate: str
    argument: str
    predicate_span: Span
    argument_span: Span


@dataclass(frozen=True)
class Reading:
    """The first of the `parts` is the main noun, and the rest of its clause follows. `content`
    has every word that bears on the meaning. `doubt` says why the parse may be wrong."""

    text: str
    parts: list[Part]
    content: list[Span]
    doubt: str = ""

    def left_out(self, is_scored: list[bool]) -> list[Span]:
        """The content words that are in none of these parts."""
        used = [
            span
            for part, has_score in zip(self.parts, is_scored, strict=False)
            if has_score
            for span in (part.predicate_span, part.argument_span)
        ]
        return [
            (start, end)
            for start, end in self.content
            if not any(first <= start and end <= last for first, last in used)
        ]


def reading_of(text: str, tree: Tree, language: str) -> Reading:
    spans = _spans(text, tree)
    tree = _with_people_as_nouns(tree, language)
    scheme = _SCHEMES.get(language, schemes.UD)
    sentence = Extractor(scheme, language_of(language)).sentence(tree)
    pairs = sentence.pairs()
    if language == "en":
        pairs = [*map(_as_recipient, pairs), *_more(sentence)]
    pairs = [pair for pair in pairs if _is_meant(tree, pair)]
    parts = []
    for pair in _in_order(tree, pairs):
        first, noun = _noun(tree, pair.argument_token, language)
        noun_span = spans[first][0], spans[pair.argument_token][1]
        verb, verb_span = normalise(pair.predicate), spans[pair.predicate_token]
        parts.append(Part(pair.relation, verb, noun, verb_span, noun_span))
    content = [span for token, span in enumerate(spans) if _is_content(tree, token)]
    doubt = next(iter(faults(tree, language)), "")
    return Reading(text, list(dict.fromkeys(parts)), content, doubt)


def _spans(text: str, tree: Tree) -> list[Span]:
    """The parser saw the same letters, but perhaps other capitals and a full stop more."""
    spans, end = [], 0
    for form in tree.forms:
        start = end + (text[end : end + 1] == " ")
        spans.append((start, end := min(start + len(form), len(text))))
    return spans


def _with_people_as_nouns(tree: Tree, language: str) -> Tree:
    def is_noun(form: str, pos: str) -> bool:
        return pos == "PROPN" or (pos == "PRON" and form.lower() in _PERSONS.get(language, ()))

    words = zip(tree.forms, tree.pos, strict=True)
    return tree._replace(pos=["NOUN" if is_noun(form, pos) else pos for form, pos in words])


def _is_content(tree: Tree, token: int) -> bool:
    form = tree.forms[token].lower()
    if form in _NEGATIONS:
        return True
    is_link = tree.tags[token] in ("WRB", "PWAV", "PTKVZ") or tree.labels[token] in ("prt", "aux")
    is_open = tree.pos[token] in _CONTENT and form not in _ANY_PERSON and tree.lemmas[token] != "be"
    return is_open and not is_link and any(map(str.isalnum, form))


def _is_meant(tree: Tree, pair: Pair) -> bool:
    """Those in "They were peeled" need not be people, and a noun before a noun is no adjective."""
    if tree.forms[pair.argument_token].lower() in ("they", "them", "er", "sie"):
        return pair.relation == "nsubj"
    return pair.relation != "amod" or tree.labels[pair.predicate_token] != "compound"


def _as_recipient(pair: Pair) -> Pair:
    is_given = pair.relation == "pp_to" and pair.predicate.lower() in _GIVING
    return pair._replace(relation=RECIPIENT) if is_given else pair


def _more(sentence: Sentence) -> Iterator[Pair]:
    """What a corpus does not count: recipients, the subjects of infinitives, and "is small"."""
    tree = sentence.tree

    def pairs(relation: str, predicate: int, nouns: list[int]) -> Iterator[Pair]:
        for noun in (each for first in nouns for each in sentence.coordinated(first)):
            if tree.pos[noun] == "NOUN":
                yield Pair(relation, sentence.predicate(predicate), predicate, noun, noun)

    for token, (label, head) in enumerate(zip(tree.labels, tree.heads, strict=True)):
        if label == "dative" or (label == "nsubjpass" and sentence.under(head, Role.OBJECT)):
            yield from pairs(RECIPIENT, head, [token])
        elif label == "acomp" and tree.pos[token] == "ADJ" and tree.lemmas[head] == "be":
            # A shirt that is easy to iron is not easy.
            if tree.tags[token + 1 : token + 2] != ["TO"]:
                yield from pairs("amod", token, list(sentence.subjects(head)))
        elif token > 1 and tree.tags[token - 1] == "TO" and tree.labels[token - 2] == "acomp":
            is_tough = sentence.lemma(token - 2) in _TOUGH and not sentence.under(
                token, Role.OBJECT
            )
            if is_tough and sentence.is_predicate(token):
                yield from pairs("dobj", token, list(sentence.subjects(tree.heads[token - 2])))
        elif label == "xcomp" and sentence.is_predicate(token) and not sentence.subjects(token):
            doers = list(sentence.under(head, Role.OBJECT))
            if not doers or sentence.lemma(head) in _SUBJECT_CONTROL:
                doers = list(sentence.subjects(head))
            yield from pairs("dobj" if sentence.is_passive([token]) else "nsubj", token, doers)


def _in_order(tree: Tree, pairs: list[Pair]) -> list[Pair]:
    """First comes the fullest clause of the last sentence, and in it the object."""
    if not pairs:
        return []

    def fullness(pair: Pair) -> tuple[object, ...]:
        verb = root = pair.predicate_token
        for _ in tree.heads:  # a repair could have made a cycle
            root = tree.heads[root] if tree.heads[root] >= 0 else root
        relations = {other.relation for other in pairs if other.predicate_token == verb}
        is_object, is_subject = pair.relation == "dobj", pair.relation == "nsubj"
        clause = "dobj" in relations, verb == root, len(relations), -verb
        return pair.relation != "amod", root, *clause, is_object, is_subject

    main = max(pairs, key=fullness)

    def place(pair: Pair) -> tuple[object, ...]:
        is_elsewhere = pair.predicate_token != main.predicate_token
        clause = is_elsewhere, pair.relation == "amod", pair.predicate_token
        return pair != main, *clause, in_sentence_order(pair.relation), pair.argument_token

    return sorted(pairs, key=place)


def _noun(tree: Tree, token: int, language: str) -> tuple[int, str]:
    """Its first token, which is that of a compound such as "ice cream", and its lemma."""
    first = token
    if token and tree.heads[token - 1] == token and tree.labels[token - 1] in ("compound", "pnc"):
        first = token - 1
    if _is_name(tree, token, language):
        return first, as_name(normalise(" ".join(tree.forms[first : token + 1])), "person")
    if tree.forms[token].lower() in _PERSONS.get(language, ()):
        return token, "person"
    compound = normalise(f"{tree.forms[first]} {tree.lemmas[token]}")
    if first < token and language == "en" and _is_one_noun(compound):
        return first, compound
    return token, normalise(tree.lemmas[token])


def _is_one_noun(compound: str) -> bool:
    return compound in english_nouns() or compound in bundled_corpus("english")["dobj"].arguments


def _is_name(tree: Tree, token: int, language: str) -> bool:
    form, tag = tree.forms[token], tree.tags[token]
    if language != "en":
        return tag == "NE" and form.lower() not in bundled_corpus("german")["dobj"].arguments
    if form.lower() in PERSONS or not form[0].isupper() or form.isupper():
        return False
    is_first = token == 0 or tree.forms[token - 1] in (".", "?", "!", '"', "“")
    if not is_first:
        return True
    # "Pandas" is no name, whatever its tag, and "Bill" is one.
    is_plural = form.endswith("s") and form.lower()[:-1] in english_nouns()
    is_known = form.lower() in bundled_corpus("english")["dobj"].arguments
    is_known = is_known or form.lower() in english_nouns() or tag == "NNS"
    return not is_plural and (tag.startswith("NNP") or not is_known)
