"""Each word's surprisal under the language model, as a reading study reports it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rsp_core.errors import InputError
from rsp_core.ingest.load import Given
from rsp_core.ingest.syntax.sentences.items import plain_texts
from rsp_core.ingest.tables.columns import append_columns
from rsp_core.ingest.tables.hints import Hints
from rsp_core.ingest.tables.table import Table
from rsp_core.lookup.item_words import Critical, critical_words, measures_of
from rsp_core.models.neural import hub
from rsp_core.models.neural.surprisal import check_language, word_surprisals
from rsp_core.numeric.arrays import Floats


def surprisal(
    stimuli: Given | Table, *, hints: Hints | None = None, encoding: str | None = None
) -> pd.DataFrame:
    """A row for each word of each sentence, after the sentence's own columns.

    `surprisal` is −log₂ p(word | all before it), in bits. Beside it stand the sentence's `row` and
    the word's `position`, both from 1, the `word`, its `length` and `zipf` frequency, and whether
    it `is_critical`. A punctuation mark has a row of its own, with no position, so that a
    sentence's rows sum to its surprisal. Region marks are taken out first.

    Args:
        stimuli: A file, DataFrame or `Table` with a sentence in each row.
        hints, encoding: How to read the table, as in `load_corpus`.

    >>> items = pd.DataFrame({"sentence": ["The chef peeled the *potatoes*."]})
    >>> surprisal(items).query("is_critical")["word"].tolist()  # doctest: +SKIP
    ['potatoes']
    """
    table = (
        stimuli if isinstance(stimuli, Table) else Table.of(stimuli, None, None, hints, encoding)
    )
    rows = table.whole()
    if (sentences := table.sentences(rows)) is None:
        raise InputError(f"{table.name} has no sentences, and surprisal needs them.")
    texts = plain_texts(sentences)
    language = check_language(texts)
    hub.check(None, hub.LANGUAGE_MODEL)
    words = []
    found = zip(texts, word_surprisals(texts), critical_words(sentences, rows), strict=True)
    for row, (text, (spans, bits), critical) in enumerate(found, 1):
        for span, own in zip(spans, bits, strict=True):
            words.append((row, text[slice(*span)], own, _is_inside(span, critical)))
    ours = pd.DataFrame(words, columns=["row", "word", "surprisal", "is_critical"])
    is_word = ours["word"].map(lambda word: word[0].isalnum()).astype(bool)
    ours.insert(1, "position", is_word.groupby(ours["row"]).cumsum().astype("Int64").where(is_word))
    measures = measures_of(ours["word"].where(is_word, "").tolist(), language)
    ours = pd.concat([ours.iloc[:, :4], measures, ours["is_critical"]], axis=1)
    return append_columns(rows.iloc[ours["row"] - 1].reset_index(drop=True), ours)


def critical_surprisals(texts: Sequence[str], critical: Sequence[Critical]) -> Floats:
    """Summed over the words of each critical region; NaN where there is none."""
    return np.array(
        [
            bits[[_is_inside(span, own) for span in spans]].sum() if own.span else np.nan
            for (spans, bits), own in zip(word_surprisals(texts), critical, strict=True)
        ]
    )


def _is_inside(span: tuple[int, int], critical: Critical) -> bool:
    return critical.span is not None and span[0] < critical.span[1] and span[1] > critical.span[0]
