"""From the language model's tokens to the words of a sentence."""

import re
from collections.abc import Sequence

import numpy as np

from rsp_core.corpora.frequency import zipf_frequencies
from rsp_core.errors import UnavailableError
from rsp_core.ingest.syntax.identify import name_of
from rsp_core.ingest.syntax.sentences.items import language_of_list
from rsp_core.ingest.syntax.sentences.marks import WORD, Span
from rsp_core.models.neural import hub
from rsp_core.models.neural.causal import tokens_of
from rsp_core.numeric.arrays import Floats

_UNIT = re.compile(rf"{WORD}|[^\w\s]+|_+")


def check_language(texts: Sequence[str]) -> str | None:
    """That of these sentences. The usual networks read English only."""
    language = language_of_list(" ".join(texts[:200]))
    if language not in ("en", None) and hub.LANGUAGE_MODEL.is_pinned:
        raise UnavailableError(
            f"These sentences are in {name_of(language or '')}, and the neural models read English "
            "only."
        )
    return language


def word_surprisals(texts: Sequence[str]) -> list[tuple[list[Span], Floats]]:
    """For each text its words and punctuation marks, and −log₂ p of each given all before it."""
    found = []
    for text, read in zip(texts, tokens_of(texts), strict=True):
        spans = [match.span() for match in _UNIT.finditer(text)]
        owners = np.searchsorted([end for _, end in spans], read.ends)
        bits = np.bincount(owners, -read.log_probabilities / np.log(2), len(spans))
        found.append((spans, bits[: len(spans)].astype(float)))
    return found


def least_expected_words(texts: Sequence[str]) -> list[str]:
    """In each, the content word whose surprisal most exceeds what its rarity alone would cost."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    found = []
    for text, (spans, bits) in zip(texts, word_surprisals(texts), strict=True):
        words = [text[start:end] for start, end in spans]
        alone = (9 - zipf_frequencies(words, "en")) * np.log2(10)
        is_content = [word.isalpha() and word.lower() not in ENGLISH_STOP_WORDS for word in words]
        excess = np.where(is_content, bits - alone, -np.inf)
        found.append(words[excess.argmax()] if np.isfinite(excess).any() else "")
    return found
