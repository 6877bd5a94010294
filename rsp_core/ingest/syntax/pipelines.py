"""Which spaCy pipeline reads a text, so that none reads a language that it does not know."""

import json
from pathlib import Path

from rsp_core.errors import InputError, SettingError, UnavailableError
from rsp_core.ingest.syntax.identify import KNOWN, identify, name_of, words_of
from rsp_core.ingest.syntax.installed import PIPELINES, installed_pipelines
from rsp_core.ingest.syntax.languages import english_nouns


def choose_pipeline(sample: str, where: str, language: str | None, pipeline: str | None) -> str:
    """`language` and `pipeline` are the user's word, if any; `sample` is some of the text."""
    words = words_of(sample)
    if pipeline:
        own = _language_of(pipeline)
        if language and own not in (language, "xx"):
            raise SettingError(f"The pipeline {pipeline} is not one for {name_of(language)}.")
        found = None if language or own not in KNOWN else identify(words, least=2)
        if found and found != own:
            raise InputError(
                f"{where} is in {name_of(found)}, but the pipeline {pipeline} is for "
                f"{name_of(own)}. Choose a pipeline for {name_of(found)}, such as "
                f"{_usual_pipeline(found)}. If the text is {name_of(own)}, name its language."
            )
        if found or language or own != "en" or _may_be_english(words) or identify(words) == "en":
            return pipeline
    else:
        language = language or identify(words, least=2)
        language = language or ("en" if _may_be_english(words) else identify(words))
    if not language:
        raise InputError(
            f"The language of {where} cannot be told, and it does not look like English. Name the "
            "language, or a pipeline for it."
        )
    usual = _usual_pipeline(language)
    fitting = [name for name in installed_pipelines() if _language_of(name) == language]
    if not fitting and usual not in PIPELINES:
        raise UnavailableError(
            f"{where} is in {name_of(language)}, and no spaCy pipeline for that is installed. If "
            f"spaCy has one, run `python -m spacy download {usual}`. Or parse the text with "
            "another tool, and give its CoNLL-U."
        )
    return usual if usual in fitting or not fitting else fitting[0]


def foreign_language(passage: str, language: str) -> str | None:
    """The language of a passage that is clearly in another than this one."""
    found = identify(words_of(passage), least=3) if language in KNOWN else None
    is_in_kanji = (language, found) == ("ja", "zh")
    return None if found == language or is_in_kanji else found


def _may_be_english(words: list[str]) -> bool:
    """For text with few function words, such as "Dogs chase cats"."""
    lowered = [word.lower() for word in words if word.isalpha() and len(word) > 2]
    nouns = english_nouns()
    known = sum(
        any(word.removesuffix(ending) in nouns for ending in ("", "s", "d", "ed"))
        for word in lowered
    )
    return 2 * known >= len(lowered) and bool(lowered or "".join(words).isascii())


def _usual_pipeline(language: str) -> str:
    code = "nb" if language == "no" else language
    return f"{code}_core_{'web' if language in ('en', 'zh') else 'news'}_sm"


def _language_of(pipeline: str) -> str:
    """Without loading it, which is slow, and impossible where only a cluster has it."""
    try:
        code = json.loads(Path(pipeline, "meta.json").read_text("utf-8"))["lang"]
    except (OSError, ValueError, KeyError):
        code = Path(pipeline).name.partition("_")[0]
    return "no" if code == "nb" else code
