"""All words of a corpus as vectors, whichever relations they occur in.

The bundled corpora's come ready-made, from scripts/build_spaces.py, so that a verdict is there
with the first screen.
"""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from rsp_core.corpora.catalog import BUNDLED, LANGUAGES, data_file, wordnet
from rsp_core.corpora.company import company_file, read_company
from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.counts import Vocabulary
from rsp_core.corpora.words import predicate_kind
from rsp_core.models.event.kinds import kinds_of_nouns
from rsp_core.models.helpers.contexts import realigned
from rsp_core.models.helpers.embedding import class_links, reduced
from rsp_core.models.wordnet.classes import classes_above
from rsp_core.numeric.arrays import (
    Floats,
    Sparse,
    cell_rows,
    ratio,
    unit_length,
    with_values,
    without_zeros,
)
from rsp_core.runtime.cache import Lazy, cached
from rsp_core.runtime.disk_cache import Arrays, on_disk
from rsp_core.runtime.progress import report
from rsp_core.walk.ranking import positive_pmi

DIMENSIONS, TRAITS = 120, 48
_FEWEST_SHARED = 500
_PREDICATE_DIMENSIONS = 80
_CLASSES = 0.5  # the length of a noun's links in the taxonomy, beside 1 for those in the corpus
_KINDS = 0.2  # the share of two nouns' cosine that their kinds decide
_FLATTENING = 0.75  # of the other noun's frequency, or rare nouns would keep everyone's company
_LEVELS = 127  # vectors are kept as bytes


@dataclass(frozen=True, eq=False)
class Words:
    """With a vector of unit length for each. Its `traits` say where it lies along the first axes of
    the bundled corpus of its language, which the judge has learned to read; zeros without one."""

    vocabulary: Vocabulary
    vectors: Floats
    traits: Floats

    def along_axes_of(self, bundled: "Words | None") -> "Words":
        """The axes of an SVD are arbitrary, so the words that both have must show the way."""
        theirs = bundled.vocabulary.find(self.vocabulary.words) if bundled else np.empty(0, int)
        shared = np.flatnonzero(theirs >= 0)
        if not bundled or len(shared) < _FEWEST_SHARED:
            return replace(self, traits=np.zeros((len(self.vectors), TRAITS), np.float32))
        turn = np.linalg.lstsq(self.vectors[shared], bundled.traits[theirs[shared]], rcond=1e-3)[0]
        return replace(self, traits=self.vectors @ turn)


@dataclass(frozen=True, eq=False)
class Space:
    """`nouns` are near where they do alike, as tea and wine. Their `topics` are near where they
    share sentences, as tea and kettle; only the bundled corpora know that."""

    nouns: Words
    verbs: Words
    adjectives: Words
    kinds: Floats
    topics: Floats
    noun_totals: Floats
    digest: Hashable

    def predicates(self, relation: str) -> Words:
        return self.verbs if predicate_kind(relation) == "verb" else self.adjectives

    @property
    def nbytes(self) -> int:
        vectors = (side.vectors.nbytes for side in (self.nouns, self.verbs, self.adjectives))
        return sum(vectors) + self.kinds.nbytes + self.topics.nbytes


def is_whole_bundled(corpus: Corpus) -> bool:
    """Whether it is a bundled corpus as it comes: no genre, and with no pairs deleted."""
    return corpus.is_bundled and corpus.name in BUNDLED and not corpus.has_deletions


def space_of(corpus: Corpus) -> Space:
    return _SHIPPED[corpus.name]() if is_whole_bundled(corpus) else _computed(corpus)


@cached
def _computed(corpus: Corpus) -> Space:
    space = unpacked(on_disk(packed_space)(corpus), corpus.digest)
    name = LANGUAGES.get(corpus.language or "")
    bundled = _SHIPPED[name]() if name else None
    sides = {
        side: getattr(space, side).along_axes_of(getattr(bundled, side, None))
        for side in ("nouns", "verbs", "adjectives")
    }
    return replace(space, **sides)


def _shipped(name: str) -> Space:
    with np.load(data_file(f"{name}-space.npz")) as arrays:
        return unpacked(dict(arrays), name)


_SHIPPED = {name: Lazy(_shipped, name) for name in BUNDLED}


def packed_space(corpus: Corpus) -> Arrays:
    report(0, "describing nouns")
    nouns = _all_words(corpus, corpus.relations, "argument")
    sides = [(corpus[name].matrix.T, corpus[name].arguments) for name in corpus.relations]
    contexts = sparse.hstack([realigned(*side, nouns) for side in sides], format="csr")
    links = unit_length(positive_pmi(contexts))
    if taxonomy := corpus.taxonomy or (corpus.language in ("en", None) and wordnet()):
        classes = class_links(classes_above(nouns.words, taxonomy))
        links = sparse.hstack([links, _CLASSES * classes], format="csr")
    vectors = reduced(links, DIMENSIONS)
    report(0.4, "finding the kinds of nouns")
    arrays = {
        "nouns": _as_text(nouns),
        "noun vectors": _as_bytes(vectors),
        "noun totals": contexts.sum(axis=1).astype(np.float32),
        "kinds": _as_bytes(np.sqrt(kinds_of_nouns(nouns, vectors, corpus.language))),
    }
    report(0.6, "describing verbs")
    for kind in ("verb", "adjective"):
        relations = [name for name in corpus.relations if predicate_kind(name) == kind]
        words = _all_words(corpus, relations, "predicate")
        arrays[f"{kind}s"] = _as_text(words)
        arrays[f"{kind} vectors"] = _as_bytes(_predicate_vectors(corpus, relations, words))
    report(0.8, "finding which nouns go together")
    return arrays | {"topics": _as_bytes(_topics(corpus, nouns))}


def unpacked(arrays: Arrays, digest: Hashable) -> Space:
    def words(kind: str, vectors: Floats) -> Words:
        listed = arrays[f"{kind}s"].tobytes().decode().split("\n")[:-1]
        units = _unit(vectors)
        return Words(Vocabulary(np.array(listed, object)), units, units[:, :TRAITS])

    roots = _unit(arrays["kinds"])
    by_links = _unit(arrays["noun vectors"])
    return Space(
        words("noun", np.hstack([by_links * (1 - _KINDS) ** 0.5, roots * _KINDS**0.5])),
        words("verb", arrays["verb vectors"]),
        words("adjective", arrays["adjective vectors"]),
        roots**2,
        _unit(arrays["topics"]),
        arrays["noun totals"],
        digest,
    )


def _all_words(corpus: Corpus, relations: list[str], side: str) -> Vocabulary:
    words = set().union(*(corpus[name].side(side)[0].words for name in relations))
    return Vocabulary(np.array(sorted(words), object))


def _predicate_vectors(corpus: Corpus, relations: list[str], words: Vocabulary) -> Floats:
    if not relations:
        return np.zeros((0, 1))
    links = [
        positive_pmi(realigned(corpus[name].matrix, corpus[name].predicates, words))
        * (1.5 if name in ("dobj", "nsubj") else 1)
        for name in relations
    ]
    return reduced(sparse.hstack(links, format="csr"), _PREDICATE_DIMENSIONS)


def _topics(corpus: Corpus, nouns: Vocabulary) -> Floats:
    if (path := company_file(corpus)) is None:
        return np.zeros((len(nouns), 1))
    counts = read_company(path)
    matrix, others = counts.matrix, counts.argument_totals**_FLATTENING
    chance = counts.predicate_totals[cell_rows(matrix)] * others[matrix.indices] / others.sum()
    links: Sparse = without_zeros(with_values(matrix, np.maximum(np.log(matrix.data / chance), 0)))
    return reduced(realigned(links, counts.predicates, nouns), DIMENSIONS)


def _as_text(words: Vocabulary) -> np.ndarray:
    return np.frombuffer("".join(f"{word}\n" for word in words.words).encode(), np.uint8)


def _as_bytes(vectors: Floats) -> np.ndarray:
    return np.round(vectors * _LEVELS).astype(np.int8)


def _unit(vectors: np.ndarray) -> Floats:
    floats = vectors.astype(np.float32)
    return ratio(floats, np.linalg.norm(floats, axis=1, keepdims=True))
