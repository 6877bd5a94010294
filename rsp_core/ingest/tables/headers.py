"""The headers that we know. A name counts only as a whole: `rating_std` is not `rating`."""

import re
from dataclasses import dataclass

from rsp_core.corpora.words import normalise, normalise_relation
from rsp_core.ingest.tables.numbers import is_number

MOST_TITLES = 30  # rows above a header
_WORDS = {
    "predicate": "predicate verb pred head governor v verben prädikat verbe verbo",
    "argument": "argument noun arg dependent filler n nomen substantiv",
    "sentence": "sentence satz",
    "relation": "relation role rel deprel dep slot rolle",
    "item": "condition context critical target",  # what tells two items of one pair apart
}
_ROLE_NAMES = {"subjekt": "nsubj", "objekt": "dobj", "adj": "amod", "adjektiv": "amod"}
# A value's header has some of the first words, and besides them only the second.
_VALUES = {
    "count": (
        "count freq frequency frequencies occurrence cooccurrence n f anzahl häufigkeit frequenz",
        "pair joint raw co of",
    ),
    "rating": (
        "rating plausibility score judgement judgment typicality acceptability fit bewertung mean "
        "average avg mittelwert",
        "human thematic rat m",
    ),
    "score": ("score", "model"),
}
_PARTICIPANTS = (
    "participant subject subj rater annotator worker workerid respondent responseid pid ppt person "
    "judge prolific vp teilnehmer proband"
)
_LABELS = "item id index row trial list no nr comment note remark"  # never a value or a region
_PLAIN = {"verb", "noun", "predicate", "nomen", "substantiv"}  # hardly ever a word in a pair
# What pandas, R and spreadsheets call a column that has no name.
_NAMELESS = re.compile(r"((v|x|var|col|column|word|w) ?)?\d+|")
_SAVED_INDEX = re.compile(r"Unnamed: 0(\.\d+)?|__index_level_\d+__|level_0")
# The columns that `rsp check` and `rsp score` add, and those by which their output is known.
_OURS = re.compile(
    r"(score|plausibility|predicted|verdict|reason|read|left_out|marked|by)(_.*)?|count|note"
    r"|.*_(rsp|lemmas?|likelier(_.*)?|zipf|length)|(predicate|argument)_(frequency|role)"
    r"|corpus(_digest)?|models?|(subject|object|recipient|instrument|location)_part(_.*)?"
)
_OUR_MARKS = {"corpus_digest", "predicate_frequency", "argument_frequency"}
PREPOSITIONS = ("prep", "preposition")  # under these, "with" stands for pp_with


@dataclass(frozen=True)
class Meaning:
    """What a header says of its column."""

    roles: frozenset[str] = frozenset()  # "n" is a noun or a count, by what stands under it
    relation: str | None = None  # as "subject" says nsubj
    is_nameless: bool = False
    is_plain: bool = False
    is_participant: bool = False
    is_label: bool = False


def meaning(header: str) -> Meaning:
    # "Rating (1-7)" is a rating, and "MeanRating" two words.
    text = re.sub(r"\(\s*\d+\s*(-|–|to)\s*\d+\s*\)", "", header)
    words = re.findall(r"[^\W_]+", normalise(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text)))
    if _NAMELESS.fullmatch(" ".join(words)) and header.strip() not in ("#", "%"):
        return Meaning(is_nameless=True)
    if _SAVED_INDEX.fullmatch(header):
        return Meaning(is_label=True)
    words = [word.removesuffix("s") if word != "frequencies" else word for word in words]
    name = " ".join([w for w in words if w not in ("lemma", "word", "target")] or words[:1])
    roles = {role for role, names in _WORDS.items() if name in names.split()}
    for value, (names, others) in _VALUES.items():
        if set(words) & set(names.split()) and set(words) <= set(f"{names} {others}".split()):
            roles.add(value)
    relation = relation_named(header) or relation_named(name.removesuffix(" noun"))
    if relation:
        roles.add("predicate" if relation == "amod" else "argument")
    person = "".join(word for word in words if word not in ("id", "no", "nr", "number", "code"))
    is_participant = person in _PARTICIPANTS.split() or "".join(words) in _PARTICIPANTS.split()
    is_label = is_participant or set(words) <= set(_LABELS.split())
    return Meaning(frozenset(roles), relation, False, name in _PLAIN, is_participant, is_label)


def squeezed(header: str) -> str:
    """Its letters and digits, so that "Item No." and "item_no" are one."""
    return re.sub(r"[\W_]", "", normalise(header))


def relation_named(text: str) -> str | None:
    """The relation, if this is the name of one that we know, or of its role."""
    relation = _ROLE_NAMES.get(text) or normalise_relation(text.replace("pp ", "pp_"))
    is_known = relation in ("dobj", "nsubj", "amod", "iobj") or relation.startswith("pp_")
    return relation if is_known else None


def is_known_header(cells: list[str], is_first: bool = True) -> bool:
    """Words such as "head" and "role" can be data too, so below the top it takes plainer ones."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    meanings = [meaning(cell) for cell in filled]
    roles = {role for each in meanings for role in each.roles}
    is_plain = any(each.is_plain for each in meanings)
    if len(filled) < 2:
        return "sentence" in roles
    if is_plain and sum(bool(each.roles) for each in meanings) > 1:
        return True
    if any(map(is_number, filled)):  # pandas numbers columns that have no name
        return is_first and filled == [str(n) for n in range(len(filled))]
    # "v1,n1" could be a pair, but "V1,V2" is what R writes.
    stems = {cell.rstrip("0123456789") for cell in filled}
    is_numbered = len(stems) == 1 and (len(set(filled)) > 2 or all(m.is_nameless for m in meanings))
    is_listed = "sentence" in roles and (len(roles) > 1 or any(m.is_label for m in meanings))
    return is_first and (is_plain or is_listed or is_numbered or roles >= {"predicate", "argument"})


def our_columns(names: list[str]) -> set[str]:
    """Our own results, in a table that has been through `check` or `score`."""
    return set(filter(_OURS.fullmatch, names)) if _OUR_MARKS.intersection(names) else set()
