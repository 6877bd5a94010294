"""One spelling for each word and each relation, in corpora and in queries alike."""

import unicodedata

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad\0"))
_RELATION_NAMES = {
    "dobj": ("obj", "oa", "object", "direct object", "patient", "theme", "a1", "a2", "arg1"),
    "nsubj": ("subj", "sb", "subject", "agent", "a0", "arg0"),
    "iobj": ("recipient", "indirect object", "indirect_object"),
    "amod": ("adjective",),
    "pp_with": ("instrument", "am-mnr"),
    "pp_in": ("location", "am-loc"),
}
_RELATIONS = {name: relation for relation, names in _RELATION_NAMES.items() for name in names}


def normalise(word: object) -> str:
    text = str(word)
    if not text.isascii() or "\0" in text:  # most words can skip the slow part
        text = unicodedata.normalize("NFKC", text.translate(_INVISIBLE))
        text = text.lower().replace("i\u0307", "i")  # Turkish İ would keep a second dot
    return " ".join(text.lower().split())


def normalise_relation(name: object) -> str:
    """A relation's own name, from that name or from a role's (`A0`, `patient`, `obj`)."""
    spelled = normalise(name)
    return _RELATIONS.get(spelled, spelled)


def describe_relation(relation: str) -> str:
    """What the arguments of a relation are called, in the plural."""
    if relation.startswith("pp_"):
        return f"nouns after “{relation.removeprefix('pp_').replace('_', ' ')}”"
    if relation.startswith("case_"):
        return f"nouns in the case “{relation.removeprefix('case_').title()}”"
    names = {"dobj": "objects", "nsubj": "subjects", "iobj": "recipients", "amod": "modified nouns"}
    return names.get(relation, f"“{relation}” arguments")


def predicate_kind(relation: str) -> str:
    return "adjective" if relation == "amod" else "verb"
