"""From what was typed to a word of the corpus: its lemma, or near spellings."""

import difflib
from dataclasses import dataclass

from rsp_core.corpora import morphology
from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.counts import Vocabulary
from rsp_core.corpora.words import normalise, predicate_kind
from rsp_core.numeric.arrays import Floats, largest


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
        words = word.split(" ")
        at = len(words) - 1 if self.word_class == "noun" else 0  # "ice creams", "gave up"
        languages = [self.language] if self.language else morphology.LANGUAGES
        stems = [words[at].removesuffix("ves") + "f"] * words[at].endswith("ves")
        for language in filter(languages.__contains__, morphology.LANGUAGES):
            stems += [stem for _, stem in morphology.readings(words[at], self.word_class, language)]
        candidates = dict.fromkeys(
            " ".join([*words[:at], stem, *words[at + 1 :]]) for stem in stems
        )
        return [lemma for lemma in candidates if lemma != word and lemma in self.vocabulary]

    def resolve(self, typed: str) -> str | None:
        """The word itself if the corpus has it, else its lemma."""
        if typed in self.vocabulary:
            return normalise(typed)
        return next(iter(self.lemmas(typed)), None)

    def suggestions(self, typed: str, most: int = 5) -> list[str]:
        word = normalise(typed)[: morphology.LONGEST_WORD]
        like_length = [w for w in self.vocabulary.words if abs(len(w) - len(word)) <= 2]
        near = difflib.get_close_matches(word, like_length, most, cutoff=0.65)
        return list(dict.fromkeys(self.lemmas(word) + near))[:most]
