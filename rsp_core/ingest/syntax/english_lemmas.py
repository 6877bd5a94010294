"""English lemmas where spaCy's rules go wrong: "specie", "re-electe", "ashe", "texte"."""

import re
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from rsp_core.corpora.morphology import ENGLISH_AFTER_HEAD, english_stems

# Plurals that are words of their own, though a word list also has their stem.
_OWN_LEMMAS = frozenset(
    """species clothes thanks remains odds surroundings earnings outskirts riches pants scissors
    belongings goods data media means trousers jeans shorts pyjamas pajamas breeches knickers
    tights tongs pliers shears goggles binoculars sunglasses headquarters whereabouts proceeds
    tidings auspices amends arrears alms dregs eaves gallows savings premises congratulations
    ethics statistics graphics tactics dynamics athletics acoustics aesthetics economics genetics
    electronics gymnastics physics politics linguistics logistics mathematics semantics optics
    news corps summons barracks crossroads innings measles mumps billiards bacteria
    upstairs downstairs valuables""".split()  # noqa: SIM905
)
_CHOSEN = {
    "noun": {
        "taxes": "tax", "leaves": "leaf", "lenses": "lens", "soles": "sole", "comics": "comic",
        "bases": "base", "axes": "axe", "guilders": "guilder", "bogies": "bogie",
    },
    "verb": {
        "installing": "install", "installed": "install", "stricken": "strike", "skied": "ski",
        "singed": "singe", "tinged": "tinge",
    },
    "adjective": {
        "better": "good", "best": "good", "elder": "elder", "eldest": "eldest",
    },
}  # fmt: skip
_PREFIX = re.compile(r"(re|co|un|de|pre|mis|out|over|under|up|down)(.{4,})")
# Stems that have lost an e: "googl", "monetiz", "curat", "vap".
_LOST_E = re.compile(
    r"([cvzu]|[^s]s|[^n]g|[^aeioulrw]l|[^aeo]at|[^aeiou](ur|in|id|ad|ut|ik|ak|ap|ok|od|ob|im|ar))$"
    r"|^[^aeiou]*[aeiou][^aeiouwxy]$"
)


class WordLists(NamedTuple):
    """A pipeline's lemmas, and its irregular forms, for "noun", "verb" and "adjective"."""

    lemmas: Mapping[str, Container[str]]
    irregular: Mapping[str, Mapping[str, Sequence[str]]]


def english_lemma(form: str, tag: str, lists: WordLists) -> str:
    """Of a lower-case noun, verb or adjective with its Penn tag."""
    word_class = {"N": "noun", "V": "verb", "J": "adjective"}[tag[0]]
    if tag in ("NN", "JJ") or (tag in ("VB", "VBP") and form in lists.lemmas["verb"]):
        return form
    if word_class == "noun" and (tail := ENGLISH_AFTER_HEAD.search(form)) and tail.start():
        return english_lemma(form[: tail.start()], tag, lists) + tail[0]  # "sisters-in-law"
    first, hyphen, last = form.rpartition("-")
    if not last.isalpha():
        return form
    return first + hyphen + (_listed(last, word_class, lists) or _unlisted(last, word_class, lists))


def _listed(form: str, word_class: str, lists: WordLists) -> str | None:
    if word_class == "noun" and (form in _OWN_LEMMAS or form.endswith(("series", "species"))):
        return form
    if chosen := _CHOSEN[word_class].get(form):
        return chosen
    known = lists.lemmas[word_class]
    irregular = lists.irregular[word_class].get(form, ())
    candidates = [*irregular, *english_stems(form, word_class), form]
    if word_class == "verb" and form in known and not irregular and form.endswith("eed"):
        return form  # "seed" is no past of "see"
    return next((word for word in candidates if word in known and "_" not in word), None)


def _unlisted(form: str, word_class: str, lists: WordLists) -> str:
    stems = english_stems(form, word_class)
    if word_class == "adjective" or not stems or form.endswith(("us", "is", "ics")):
        return form
    if form.endswith("ies") and not form.endswith(("selfies", "foodies", "hoodies", "newbies")):
        return stems[-1]
    if word_class == "noun":
        return stems[0]
    if form in lists.lemmas["adjective"] or form in lists.lemmas["noun"]:
        return form  # no verb at all: "ashamed", "darling"
    if (parts := _PREFIX.fullmatch(form)) and (rest := _listed(parts[2], "verb", lists)):
        return parts[1] + rest  # "rebranded"
    if not stems[0].endswith("e") or form.endswith("s"):
        return stems[0]
    with_e, bare = stems[0], stems[0][:-1]
    nouns = [stem for stem in (with_e, bare) if stem in lists.lemmas["noun"]]  # "texted"
    return nouns[0] if len(nouns) == 1 else with_e if _LOST_E.search(bare) else bare
