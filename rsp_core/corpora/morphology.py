"""Lemmas of English and German words, from regular endings and the Hanover Tagger."""

import functools
import re
from pathlib import Path
from typing import Any

_MODELS = {"en": "morphmodel_en.pgz", "de": "morphmodel_ger.pgz"}
_TAG_PREFIXES = {"verb": ("V",), "noun": ("NN",), "adjective": ("AJ", "ADJ")}
LANGUAGES = tuple(_MODELS)
LONGEST_WORD = 40
ENGLISH_AFTER_HEAD = re.compile(r"-(in-law|in-chief|in-waiting|at-arms|of-war|by|on|up|general)$")
# Irregular forms that the tagger misses, or that are also words of their own.
_ENGLISH_FORMS = {
    word_class: dict(pair.split(":") for pair in pairs.split())
    for word_class, pairs in {
        "verb": "found:find ground:grind bound:bind wound:wind saw:see fell:fall felt:feel lay:lie "
        "bore:bear rent:rend bit:bite rose:rise smelt:smell dying:die lying:lie tying:tie "
        "vying:vie flown:fly has:have bitten:bite stricken:strike smote:smite smitten:smite "
        "trodden:tread slew:slay sunken:sink pled:plead",
        "noun": "children:child grandchildren:grandchild feet:foot teeth:tooth mice:mouse "
        "geese:goose lice:louse oxen:ox knives:knife wives:wife midwives:midwife lives:life "
        "quizzes:quiz matrices:matrix indices:index",
        "adjective": "better:good best:good worse:bad worst:bad",
    }.items()
}
_ENGLISH_PREFIX = re.compile(r"(over|under|fore|with|mis|out|re|un|in)(.{3,})")
_LEARNED_PLURALS = ("i", "us"), ("ae", "a"), ("a", "um"), ("a", "on"), ("ses", "sis")


def possible_lemmas(word: str, word_class: str, language: str, is_lemma_too: bool) -> list[str]:
    """What a lower-case word could be a form of, likeliest first. Some are no words at all, so
    check them against a vocabulary.

    For a word that is known to be a lemma too, only the sure ones: the tagger would take "liken"
    for a form of "like".
    """
    if language == "de":
        return _german_lemmas(word, word_class, is_lemma_too)
    if word_class == "noun" and (tail := ENGLISH_AFTER_HEAD.search(word)):
        return [head + tail[0] for head in english_stems(word[: tail.start()], "noun")]
    first, hyphen, last = word.rpartition("-")
    stems = english_stems(last, word_class)
    if irregular := _ENGLISH_FORMS[word_class].get(last):
        stems = [irregular, *stems]
    elif word_class == "verb" and last.endswith("eed"):  # "agreed", but "seed" and "feed"
        stems = [last[:-1]] * (len(last) > 4)
    elif word_class == "noun" and not is_lemma_too:
        stems += [last[: -len(end)] + own for end, own in _LEARNED_PLURALS if last.endswith(end)]
    elif word_class == "verb" and not is_lemma_too:
        if parts := _ENGLISH_PREFIX.fullmatch(last[:LONGEST_WORD]):  # "oversaw"
            stems += [parts[1] + stem for stem in possible_lemmas(parts[2], "verb", "en", False)]
        if not last.endswith(("ing", "s")):
            stems += [lemma for _, lemma in readings(last, word_class, language)]
    return [first + hyphen + stem for stem in stems]


def _german_lemmas(word: str, word_class: str, is_lemma_too: bool) -> list[str]:
    lemmas = [lemma for _, lemma in readings(word, word_class, "de")]
    if is_lemma_too and word not in ("gefallen", "geraten"):
        return [] if word in lemmas else lemmas[:1]  # "gestehen" is no form of "stehen"
    # The tagger gives one lemma for a tag, but "fällt" is a form of "fallen" and of "fällen".
    is_regular = word_class == "verb" and word.endswith("t")
    return [*lemmas, word[:-1] + "en"] if is_regular else lemmas


def english_stems(form: str, word_class: str) -> list[str]:
    """What the regular endings can leave, the likeliest first."""
    if word_class == "adjective":
        stem = re.sub("(er|est)$", "", form)
        return [] if stem == form else [re.sub("i$", "y", stem), *_before_vowel(stem)]
    if word_class == "verb" and (stem := re.sub("(ed|ing)$", "", form)) != form:
        if not re.search("[aeiouy]", stem):
            return []
        return [stem[:-1] + "y"] * form.endswith("ied") + _before_vowel(stem)
    if word_class == "noun" and form.endswith("men"):
        return [form[:-2] + "an"]
    if not form.endswith("s") or form.endswith("ss") or len(form) < 3:
        return []
    if form.endswith("ies") and len(form) > 4:
        return [form[:-1], form[:-3] + "y"]
    if re.search("(ss|sh|ch|x|zz|hero)es$", form):
        return [form[:-2], form[:-1]]
    return [
        form[:-1],
        *[form[:-2]] * form.endswith(("oes", "ses")),
        *[form[:-3] + "f"] * form.endswith("ves"),
    ]


def _before_vowel(stem: str) -> list[str]:
    if re.search(r"([^aeiou])\1$", stem):
        is_doubled = not stem.endswith(("ss", "ll", "ff", "zz"))
        return [stem[:-1], stem, stem + "e"] if is_doubled else [stem, stem[:-1], stem + "e"]
    if stem.endswith("ick"):  # "mimicking"
        return [stem, stem[:-1]]
    return [stem, stem + "e"] if stem.endswith("ing") else [stem + "e", stem]  # "singing"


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
