"""Mend the lemmas that spaCy's small pipelines get wrong again and again."""

import pyarrow as pa

from rsp_core.corpora.morphology import lemma_as, readings

_ENGLISH = {
    ("taxes", "NNS"): "tax", ("leaves", "NNS"): "leaf", ("lenses", "NNS"): "lens",
    ("masses", "NNS"): "mass", ("ashes", "NNS"): "ash", ("crosses", "NNS"): "cross",
    ("marches", "NNS"): "march", ("soles", "NNS"): "sole", ("comics", "NNS"): "comic",
    ("singing", "VBG"): "sing", ("swinging", "VBG"): "swing", ("springing", "VBG"): "spring",
    ("installing", "VBG"): "install", ("installed", "VBD"): "install",
    ("installed", "VBN"): "install",
}  # fmt: skip
_OWN_LEMMAS = (
    "clothes thanks remains odds surroundings earnings outskirts riches pants scissors belongings "
    "goods data specimen"
)
_ENGLISH |= {(noun, "NNS"): noun for noun in _OWN_LEMMAS.split()}
_GERMAN_TAGS = {"NN": "NN", "ADJA": "ADJ(A)"}
# What HanTa makes of some old past tenses, and of nouns whose last letter looks like an ending.
_GERMAN = {
    "frugen": "fragen", "buken": "backen", "benahmen": "benehmen", "erwiedern": "erwidern",
    "aa": "aas", "flade": "fladen", "schweige": "schweigen", "schmarre": "schmarren",
}  # fmt: skip


def mend(tokens: pa.Table, language: str) -> pa.Table:
    mend_token = {"en": _english, "de": _german}.get(language)
    if mend_token is None:
        return tokens
    names = "form", "pos", "tag", "lemma"
    mended = map(mend_token, *(tokens[name].to_numpy().tolist() for name in names))
    tags, lemmas = zip(*mended, strict=True)
    others = tokens.drop_columns(["tag", "lemma"])
    return others.append_column("tag", [tags]).append_column("lemma", [lemmas])


def _english(form: str, pos: str, tag: str, lemma: str) -> tuple[str, str]:
    return tag, _ENGLISH.get((form.lower(), tag), lemma)


def _german(form: str, pos: str, tag: str, lemma: str) -> tuple[str, str]:
    """spaCy leaves "aßen" as it is, and takes "gegessen" for an infinitive."""
    if pos in ("VERB", "AUX"):
        possible = {k.replace("(", "").replace(")", ""): v for k, v in readings(form, "verb", "de")}
        tag = tag if tag in possible else next(iter(possible), tag)
        lemma = possible.get(tag, lemma)
    elif tag in _GERMAN_TAGS:
        lemma = lemma_as(form, _GERMAN_TAGS[tag], "de")
    return tag, _GERMAN.get(lemma, lemma)
