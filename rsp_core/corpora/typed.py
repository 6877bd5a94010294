"""From items as people typed them to the corpus's words, with a note on each choice."""

import numpy as np
import pandas as pd

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.counts import Counts
from rsp_core.corpora.events import RECIPIENT, parts_of, role_of, slot_of, spell_others
from rsp_core.corpora.lexicon import Lexicon
from rsp_core.corpora.names import as_name, kinds_of, nouns_for, split_name
from rsp_core.corpora.words import describe_relation, normalise, predicate_kind
from rsp_core.numeric.arrays import Floats

LOW_COVERAGE = 0.8
_USUAL_KIND = 2  # how much better another kind of name must fit
_SIDES = ["predicate", "argument"]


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
    parts = parts_of(pairs)
    is_name = np.array([bool(split_name(noun)[1]) for noun in parts["argument"].tolist()], bool)
    if "names" in pairs and corpus.language == "en":
        named = zip(parts["relation"], pairs["names"].iloc[parts["item"]], strict=True)
        is_name |= np.array([relation in names.split() for relation, names in named], bool)
    if is_name.any():
        parts.loc[is_name, "argument"] = [
            _name(corpus, *part) for part in parts.loc[is_name, ["relation", *_SIDES]].to_numpy()
        ]
    words, notes = parts[_SIDES].to_numpy(object, copy=True), np.full((len(parts), 2), "", object)
    for relation, rows in parts.groupby("relation", observed=True).indices.items():
        if relation in corpus:
            words[rows], notes[rows] = _lemmatised(words[rows], corpus, relation, are_lemmas)
        elif relation == RECIPIENT and "dobj" in corpus:
            words[rows] = _lemmatised(words[rows], corpus, "dobj", are_lemmas)[0]
        else:
            notes[rows, 1] = f"the corpus has no {describe_relation(relation)}"
    size = len(pairs)
    said = [list(own) for own in zip(pairs.get("note", [""] * size), *notes[:size].T, strict=True)]
    found = pairs.drop(columns="names", errors="ignore").assign(
        predicate=words[:size, 0], argument=words[:size, 1]
    )
    if "others" in pairs:
        others: list[list[tuple[str, str]]] = [[] for _ in range(size)]
        typed_verbs = parts["predicate"].tolist()
        more = parts[["item", "relation", "predicate"]].to_numpy()[size:]
        for (item, relation, verb), noun, note in zip(
            more, words[size:, 1], notes[size:, 1], strict=True
        ):
            others[item].append((slot_of(relation, verb, typed_verbs[item]), noun))
            said[item].append(note and f"{role_of(relation)}: {note}")
        found["others"] = list(map(spell_others, others))
    # An item that could not be read has said why.
    return found.assign(
        note=[
            "; ".join(filter(None, own[: 1 if own[0] and not verb else None]))
            for own, verb in zip(said, words[:size, 0], strict=True)
        ]
    )


def _name(corpus: Corpus, relation: str, verb: str, word: str) -> str:
    """As the name of what suits the verb best: one marries a Charlotte, and visits the town."""
    word = split_name(word)[0]
    kinds = kinds_of(normalise(word), relation, corpus.language)
    if len(kinds) == 1 or relation not in corpus:
        return as_name(word, kinds[0])
    lemma = Lexicon.of(corpus, relation, "predicate").resolve(verb) or verb
    fits = [_fit(corpus[relation], [lemma] * len(n), n).max() for n in map(nouns_for, kinds)]
    fits[0] *= _USUAL_KIND
    return as_name(word, kinds[np.argmax(fits)])


def _lemmatised(
    typed: np.ndarray, corpus: Corpus, relation: str, are_lemmas: bool
) -> tuple[np.ndarray, np.ndarray]:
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
    notes = np.empty(chosen.shape, object)
    for at, side in enumerate(_SIDES):
        lacking = (word for word, found in readings[at].items() if not found)
        elsewhere = {word: _lemma_elsewhere(corpus, relation, side, word) for word in lacking}
        for row, (word, lemma) in enumerate(zip(typed[:, at], chosen[:, at], strict=True)):
            if other := elsewhere.get(word):
                chosen[row, at], notes[row, at] = other, _not_in_role(other, relation, side)
            else:
                notes[row, at] = _note(word, lemma, readings[at][word], lexicons[at])
    return chosen, notes


def _lemma_elsewhere(corpus: Corpus, relation: str, side: str, word: str) -> str | None:
    """Of a word that this relation lacks, since some models can still score it."""
    hosts = [name for name in ("dobj", "nsubj") if name in corpus and name != relation]
    if side == "predicate" and predicate_kind(relation) != "verb":
        return None
    lemmas = (Lexicon.of(corpus, name, side).resolve(word) for name in hosts)
    return next(filter(None, lemmas), None)


def _not_in_role(word: str, relation: str, side: str) -> str:
    link = "with any" if side == "predicate" else "among the"
    return f"“{word}” was never seen {link} {describe_relation(relation)}"


def _fit(counts: Counts, predicates: list[str], arguments: list[str]) -> Floats:
    """The pair's count over the root of its words' frequencies. By the count alone, "see" would
    win even in "saw wood"; by association alone, a rare word would win by one chance pair."""
    frequencies = (
        np.r_[counts.predicate_totals, 1][counts.predicates.find(predicates)]
        * np.r_[counts.argument_totals, 1][counts.arguments.find(arguments)]
    )
    seen = np.maximum(counts.count(predicates, arguments) - 0.9, 0)  # once may be a parser's slip
    return (seen + 0.5 * frequencies / counts.total) / np.sqrt(frequencies)


def _note(typed: str, lemma: str, readings: list[str], lexicon: Lexicon) -> str:
    kind = lexicon.word_class
    name, named = split_name(typed)
    if named:
        return (
            f"“{name.title()}” read as the name of a {named}"
            + "; write the common noun in lower case" * (name in lexicon.vocabulary)
        )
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
    if len(pairs) == 1:
        said = ["The corpus does not cover this pair."]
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
