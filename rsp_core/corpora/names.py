"""Names among an item's nouns. The corpus has none, so each is scored as what it names."""

import re

from rsp_core.corpora.catalog import wordnet

_NAME = re.compile(r"(.*) \(name of a (\w+)\)")
_PLACE_RELATIONS = ("pp_in", "pp_at", "pp_from", "pp_into")
_KINDS = {  # by WordNet's class
    "municipality.n.01": "town",
    "capital.n.03": "town",
    "country.n.02": "country",
    "state.n.01": "region",
    "continent.n.01": "region",
    "island.n.01": "region",
    "river.n.01": "river",
    "mountain.n.01": "mountain",
    "mountain_peak.n.01": "mountain",
    "day_of_the_week.n.01": "day",
    "holiday.n.02": "day",
    "calendar_month.n.01": "month",
}
_NOUNS = {"person": ["man", "woman"], "town": ["town", "city"]}
_GERMAN_NOUNS = {"person": ["mann", "frau"], "town": ["stadt"]}


def as_name(word: str, kind: str) -> str:
    """Spelled so that no look-up takes Bill for a bill."""
    return f"{word} (name of a {kind})"


def split_name(noun: str) -> tuple[str, str]:
    """The word, and the kind of thing that it names, or "" for a common noun."""
    match = _NAME.fullmatch(noun)
    return (match[1], match[2]) if match else (noun, "")


def kinds_of(word: str, relation: str, language: str | None) -> list[str]:
    """What this may be the name of: what most names are here, and what WordNet knows of it."""
    if language == "de":
        return ["town" if relation in ("pp_in", "pp_nach", "pp_aus") else "person"]
    taxonomy = wordnet()
    kinds: list[str] = []
    concepts = taxonomy.senses.get(word, [])
    while concepts:
        kinds += filter(None, (_KINDS.get(taxonomy.names[concept]) for concept in concepts))
        concepts = [parent for concept in concepts for parent in taxonomy.parents[concept]]
    if relation in _PLACE_RELATIONS:
        return list(dict.fromkeys(kinds)) or ["town"]
    return list(dict.fromkeys(["person", *kinds]))


def nouns_for(kind: str, language: str | None = "en") -> list[str]:
    """The common nouns that stand in for a name of this kind."""
    if language == "de":
        return _GERMAN_NOUNS.get(kind, [])
    return _NOUNS.get(kind, [kind])
