"""From what was typed to a word of the corpus: its lemma, or near spellings."""

import difflib
from dataclasses import dataclass

from rsp_core.corpora import morphology
from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.counts import Vocabulary
from rsp_core.corpora.names import split_name
from rsp_core.corpora.words import normalise, predicate_kind
from rsp_core.numeric.arrays import Floats, largest

# Words that people put before the word that they mean.
_BEFORE = {
    ("en", "verb"): "to will would can could has have had is are was were be been do does did not",
    ("en", "noun"): "the a an some",
    ("en", "adjective"): "more most",
    ("de", "verb"): "zu sich hat haben hatte wird",
    ("de", "noun"): "der die das den dem ein eine einen einem",
    ("de", "adjective"): "am",
}
_AFTER_HEAD = frozenset("of with in on for from that who which von mit aus für".split())  # noqa: SIM905
PERSONS = frozenset("i me you he him she her we us they them someone somebody".split())  # noqa: SIM905


@dataclass(frozen=True)
class Lexicon:
    """One side of a relation."""

    vocabulary: Vocabulary
    totals: Floats
    word_class: str
    language: str | None

    @classmethod
    def of(cls, corpus: Corpus, relation: str, side: str) -> "Lexicon":
        counts = corpus[relation]
        if side == "argument":
            return cls(counts.arguments, counts.argument_totals, "noun", corpus.language)
        kind = predicate_kind(relation)
        return cls(counts.predicates, counts.predicate_totals, kind, corpus.language)

    def frequency(self, word: str) -> int:
        return int(self.totals[self.vocabulary.position(word)]) if word in self.vocabulary else 0

    def commonest(self, top: int) -> list[str]:
        return list(self.vocabulary.words[largest(self.totals, top)])

    def lemmas(self, typed: str) -> list[str]:
        """The other words of the corpus that this one can be a form of, likeliest first."""
        word = normalise(typed)
        is_known, found = word in self.vocabulary, []
        if split_name(word)[1]:
            return []
        for language in morphology.LANGUAGES:
            if self.language not in (language, None):
                continue
            words = word.split(" ")
            if not is_known:
                before = _BEFORE[language, self.word_class].split()
                words = [w for w in words[:-1] if w not in before] + words[-1:]
            phrases = self._phrases(words, language, is_known)
            known = [phrase for phrase in phrases if phrase in self.vocabulary]
            if not known and not is_known:
                known = [s for p in phrases for s in _spellings(p) if s in self.vocabulary]
            if not known and not is_known and self.word_class == "noun":
                known = self._heads(words, language)
            # Of "hope" and "hop", only the first is spelt "hoped".
            is_regular = language == "en" and self.word_class != "noun" and len(words) == 1
            found += [lemma for lemma in known if lemma != word][: 1 if is_regular else None]
        return list(dict.fromkeys(found))

    def _heads(self, words: list[str], language: str) -> list[str]:
        """The longest end of a phrase that is a noun here: of "a big cup of tea", "cup"."""
        if language == "en" and words[-1] in PERSONS and len(words) == 1:
            return ["person"] * ("person" in self.vocabulary)
        end = next((at for at, word in enumerate(words) if at and word in _AFTER_HEAD), len(words))
        for start in range(max(end - 2, 0), end) if len(words) > 1 else ():
            phrases = self._phrases(words[start:end], language, False)
            if known := [phrase for phrase in phrases if phrase in self.vocabulary]:
                return known
        return []

    def _phrases(self, words: list[str], language: str, is_known: bool) -> list[str]:
        at = len(words) - 1 if self.word_class == "noun" else 0  # "ice creams", "gave up"
        lemmas = morphology.possible_lemmas(words[at], self.word_class, language, is_known)
        stems = [words[at], *lemmas]
        if language == "de" and self.word_class == "verb" and len(words) == 2:
            return [words[1] + stem for stem in stems]  # "stellte vor"
        return [" ".join([*words[:at], stem, *words[at + 1 :]]) for stem in stems]

    def readings(self, typed: str, is_lemma: bool = False) -> list[str]:
        """The words of the corpus that it can be: itself first, if the corpus has it."""
        own = [normalise(typed)] * (typed in self.vocabulary)
        return own if own and is_lemma else own + self.lemmas(typed)

    def resolve(self, typed: str) -> str | None:
        """The word itself if the corpus has it, else its lemma."""
        return next(iter(self.readings(typed, is_lemma=True)), None)

    def suggestions(self, typed: str, most: int = 5) -> list[str]:
        word = normalise(typed)[: morphology.LONGEST_WORD]
        like_length = [w for w in self.vocabulary.words if abs(len(w) - len(word)) <= 2]
        near = difflib.get_close_matches(word, like_length, most, cutoff=0.65)
        return list(dict.fromkeys(self.lemmas(word) + near))[:most]


def _spellings(word: str) -> list[str]:
    """With other hyphens and spaces ("ice-cream", "tshirt"), or with the other of ss and ß."""
    parts = word.replace("-", " ").split(" ")
    joined = [mark.join(parts) for mark in ("-", " ", "")]
    return [*joined, f"{word[:1]}-{word[1:]}", word.replace("ss", "ß"), word.replace("ß", "ss")]
