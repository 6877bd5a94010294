"""The German word list: lemmas whose citation form the texts themselves attest.

A lemmatiser's mistakes, such as "buken" or "gegessen" for an infinitive, are not words of that
class anywhere in the texts.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from source_text import WORD

from rsp_core.corpora.morphology import readings

LEAST = 2


def word_list(texts: list[Path]) -> str:
    frequency: Counter[str] = Counter()
    for path in texts:
        with path.open(encoding="utf-8") as lines:
            for line in lines:
                frequency.update(WORD.findall(line))
    return "".join(f"{word}\t{word_class}\n" for word, word_class in _attested(frequency))


def _attested(frequency: Counter[str]) -> Iterator[tuple[str, str]]:
    for word, times in frequency.items():
        if times < LEAST or len(word) < 2:
            continue
        if word.istitle():
            # Not "Der" or "Sagte", which have a capital only where a sentence starts.
            if 20 * times > frequency[word.lower()]:
                yield word, "noun"
        elif word.islower():
            if word.endswith("e"):
                yield from ((stem, "adjective") for stem in (word, word[:-1]))
            yield word, "adjective"
            if word.endswith("n") and _is_infinitive(word):
                yield word, "verb"


def _is_infinitive(word: str) -> bool:
    return any("INF" in tag and lemma == word for tag, lemma in readings(word, "verb", "de"))
