"""Lemmas of English and German words, from the Hanover Tagger's morphology."""

import functools
from pathlib import Path
from typing import Any

_MODELS = {"en": "morphmodel_en.pgz", "de": "morphmodel_ger.pgz"}
_TAG_PREFIXES = {"verb": ("V",), "noun": ("NN",), "adjective": ("AJ", "ADJ")}
LANGUAGES = tuple(_MODELS)
LONGEST_WORD = 40


@functools.lru_cache(maxsize=500_000)
def readings(form: str, word_class: str, language: str) -> tuple[tuple[str, str], ...]:
    """The (tag, lemma) pairs that a form can be as a verb, noun or adjective, likeliest first."""
    first, hyphen, last = form.rpartition("-")
    if hyphen:  # the last part is the one that inflects: "E-Mails", "double-checked"
        start = first.lower() + hyphen
        return tuple((tag, start + lemma) for tag, lemma in readings(last, word_class, language))
    if not form.isalpha() or len(form) > LONGEST_WORD:
        return ()
    tagger = _tagger(language)
    tags = (tag for tag, _ in tagger.tag_word(form, cutoff=8, casesensitive=False))
    wanted = (tag for tag in tags if tag.startswith(_TAG_PREFIXES[word_class]))
    return tuple((tag, lemma_as(form, tag, language)) for tag in wanted)


@functools.lru_cache(maxsize=1_000_000)
def lemma_as(form: str, tag: str, language: str) -> str:
    first, hyphen, last = form.rpartition("-")
    if hyphen:
        return first.lower() + hyphen + lemma_as(last, tag, language)
    if not form.isalpha() or len(form) > LONGEST_WORD:
        return form
    return _tagger(language).analyze(form, pos=tag)[0].lower()


@functools.cache
def _tagger(language: str) -> Any:
    from HanTa import HanoverTagger

    # By its full path: given a bare name, HanTa would unpickle a file from the working folder.
    model = Path(HanoverTagger.__file__).with_name(_MODELS[language])
    return HanoverTagger.HanoverTagger(str(model))
