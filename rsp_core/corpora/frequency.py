"""How common a word is in its language, whatever the corpus."""

from collections.abc import Iterable

import numpy as np

from rsp_core.numeric.arrays import Floats

RAREST = 1.0  # wordfreq's lists end here, at once in 100 million words
_NEED_A_SEGMENTER = ("ja", "ko", "zh")


def zipf_frequencies(words: Iterable[str], language: str | None) -> Floats:
    """log₁₀ of the occurrences in a billion words, by `wordfreq`: 3 is rare and 6 very common.

    NaN for an empty cell, and for all words of a language that is not known.
    """
    import wordfreq

    listed = list(words)
    if language not in wordfreq.available_languages() or language in _NEED_A_SEGMENTER:
        return np.full(len(listed), np.nan)
    known = {word: wordfreq.zipf_frequency(word, language, minimum=RAREST) for word in set(listed)}
    return np.array([known[word] if word else np.nan for word in listed], float)
