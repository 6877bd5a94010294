"""From what was typed to a word of the corpus: its lemma, or near spellings."""

import difflib
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rsp_core.corpora import morphology
from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.counts import Counts, Vocabulary
from rsp_core.corpora.words import normalise, predicate_kind
from rsp_core.numeric.arrays import Floats, largest

LOW_COVERAGE = 0.8
_SIDES = ["predicate", "argument"]
# Words that people put before the word that they mean.
_BEFORE = {
    ("en", "verb"): "to will has have had is are was were",
    ("en", "noun"): "the a an some",
    ("en", "adjective"): "more most",
    ("de", "verb"): "zu sich hat haben hatte wird",
    ("de", "noun"): "der die das den dem ein eine einen einem",
    ("de", "adjective"): "am",
}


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
            # Of "hope" and "hop", only the first is spelt "hoped".
            is_regular = language == "en" and self.word_class != "noun" and len(words) == 1
            found += [lemma for lemma in known if lemma != word][: 1 if is_regular else None]
        return list(dict.fromkeys(found))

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


def lemmatise_pairs(
    pairs: pd.DataFrame, corpus: Corpus, *, are_lemmas: bool = False
) -> pd.DataFrame:
    """The same rows with the corpus's words in the place of the typed ones, and a `note`.

    A word with several readings gets the one that fits the pair's other word best, and the note
    names the others. An unknown word stays as it was typed.

    Args:
        pairs: With the columns `relation`, `predicate` and `argument`.
        corpus: Whose words to find.
        are_lemmas: Take every word that the corpus has as it is, even "saw" and "found".

    >>> import rsp_core
    >>> typed = pd.DataFrame({"relation": "dobj", "predicate": ["found"], "argument": ["keys"]})
    >>> lemmatise_pairs(typed, rsp_core.load_corpus("english")).iloc[0, :3].tolist()
    ['dobj', 'find', 'key']
    """
    words, notes = pairs[_SIDES].to_numpy(object, copy=True), np.full(len(pairs), "", object)
    for relation, rows in pairs.groupby("relation", observed=True).indices.items():
        if relation in corpus:
            words[rows], notes[rows] = _lemmatised(words[rows], corpus, relation, are_lemmas)
        else:
            notes[rows] = f"the corpus has no relation “{relation}”"
    return pairs.assign(predicate=words[:, 0], argument=words[:, 1], note=notes)


def _lemmatised(
    typed: np.ndarray, corpus: Corpus, relation: str, are_lemmas: bool
) -> tuple[np.ndarray, list[str]]:
    lexicons = [Lexicon.of(corpus, relation, side) for side in _SIDES]
    readings = [
        {word: lexicon.readings(word, are_lemmas) for word in set(words)}
        for lexicon, words in zip(lexicons, typed.T, strict=True)
    ]
    options = pd.DataFrame(
        [
            (row, predicate, argument)
            for row, (verb, noun) in enumerate(typed)
            for predicate in readings[0][verb] or [verb]
            for argument in readings[1][noun] or [noun]
        ],
        columns=["row", *_SIDES],
    )
    options["fit"] = _fit(corpus[relation], *(options[side].tolist() for side in _SIDES))
    chosen = options.loc[options.groupby("row")["fit"].idxmax(), _SIDES].to_numpy(object)
    notes = [
        [
            _note(word, lemma, found[word], lexicon.word_class)
            for word, lemma in zip(*both, strict=True)
        ]
        for lexicon, found, *both in zip(lexicons, readings, typed.T, chosen.T, strict=True)
    ]
    return chosen, ["; ".join(filter(None, said)) for said in zip(*notes, strict=True)]


def _fit(counts: Counts, predicates: list[str], arguments: list[str]) -> Floats:
    """The pair's count over the root of its words' frequencies. By the count alone, "see" would
    win even in "saw wood"; by association alone, a rare word would win by one chance pair."""
    frequencies = (
        np.r_[counts.predicate_totals, 1][counts.predicates.find(predicates)]
        * np.r_[counts.argument_totals, 1][counts.arguments.find(arguments)]
    )
    seen = np.maximum(counts.count(predicates, arguments) - 0.9, 0)  # once may be a parser's slip
    return (seen + 0.5 * frequencies / counts.total) / np.sqrt(frequencies)


def _note(typed: str, lemma: str, readings: list[str], kind: str) -> str:
    if not readings:
        return f"unknown {kind}" if typed.strip() else f"no {kind} given"
    others = " or ".join(f"“{word}”" for word in readings if word != lemma)
    if lemma == normalise(typed):
        return others and f"“{typed}” read as itself, not as a form of {others}"
    return f"“{typed}” read as “{lemma}”" + (others and f", not as the {kind} {others}")


def describe_coverage(pairs: pd.DataFrame, corpus: Corpus) -> str:
    """A warning, with examples, if the corpus knows both words of too few of these pairs; else "".

    `pairs` is what `lemmatise_pairs` gives.
    """
    unknown, swapped = np.ones((len(pairs), 2), bool), 0
    for relation, rows in pairs.groupby("relation", observed=True).indices.items():
        if relation in corpus:
            counts = corpus[relation]
            verbs, nouns = (pairs[side].iloc[rows].tolist() for side in _SIDES)
            unknown[rows, 0] = counts.predicates.find(verbs) < 0
            unknown[rows, 1] = counts.arguments.find(nouns) < 0
            both = np.minimum(counts.predicates.find(nouns), counts.arguments.find(verbs))
            swapped += int((both >= 0).sum())
    covered = int((~unknown.any(axis=1)).sum())
    if covered >= LOW_COVERAGE * len(pairs):
        return ""
    some = f"only {covered:,}" if covered else "none"
    said = [f"The corpus knows both words of {some} of the {len(pairs):,} pairs."]
    has_relation = pairs["relation"].isin(corpus.relations).to_numpy()
    lacking = {
        "relations": pairs["relation"][~has_relation],
        **{f"{s}s": pairs[s][unknown[:, at] & has_relation] for at, s in enumerate(_SIDES)},
    }
    for kind, words in lacking.items():
        if commonest := [w for w in words.astype(str).value_counts().index[:5] if w]:
            said.append(f"Unknown {kind} include {', '.join(f'“{w[:40]}”' for w in commonest)}.")
    if swapped > max(2 * covered, len(pairs) / 2):
        said.append("It would know most of them with the two columns of words swapped.")
    elif corpus.language and 4 * covered < has_relation.sum():
        said.append(f"Is the corpus, whose language is “{corpus.language}”, the right one?")
    return " ".join(said)
