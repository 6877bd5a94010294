"""A list of sentences as a table of items."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rsp_core.corpora.events import OF_SENTENCES, slot_of, spell_others
from rsp_core.corpora.frequency import zipf_frequencies
from rsp_core.errors import LimitError
from rsp_core.ingest.syntax.identify import identify, words_of
from rsp_core.ingest.syntax.parser import load_parser
from rsp_core.ingest.syntax.pipelines import choose_pipeline
from rsp_core.ingest.syntax.sentences.marks import unmarked
from rsp_core.ingest.syntax.sentences.parses import parse_all
from rsp_core.ingest.syntax.sentences.reading import Reading, reading_of
from rsp_core.runtime.cache import cached

MOST_SENTENCES, LONGEST_SENTENCE = 20_000, 1_000
COLUMNS = ["relation", "predicate", "argument", "others", "note", *OF_SENTENCES]
_FAMILIAR = 3.8  # the mean Zipf frequency that a language's sentences pass
_NO_CLAUSE = "the parser found no verb with a noun; give them in columns"


def events_in(sentences: Sequence[str], where: str) -> pd.DataFrame:
    """A row of `COLUMNS` for each. `where` names the list in an error."""
    return items_of(readings_of(sentences, where))


def within_limits(sentences: pd.Series, where: str) -> list[str]:
    """These sentences, which are indexed by their rows' numbers, unless they are too much."""
    if len(sentences) > MOST_SENTENCES:
        raise LimitError(
            f"{where} has {len(sentences):,} sentences; the limit is {MOST_SENTENCES:,}."
        )
    for row, text in sentences[sentences.str.len() > LONGEST_SENTENCE].items():
        fault = f"the sentence has {len(text):,} characters; the limit is {LONGEST_SENTENCE:,}"
        raise LimitError(f"{where}, row {row}: {fault}.")
    return sentences.tolist()


def plain_texts(sentences: Sequence[str]) -> list[str]:
    """Without their marks."""
    return [unmarked(sentence).text for sentence in sentences]


@cached
def readings_of(sentences: Sequence[str], where: str) -> list[Reading]:
    texts = plain_texts(sentences)
    sample = " ".join(texts[:200])
    pipeline = choose_pipeline(sample, where, language_of_list(sample), None)
    language, distinct = load_parser(pipeline).language, list(dict.fromkeys(texts))
    trees = zip(distinct, parse_all(distinct, pipeline), strict=True)
    readings = {text: reading_of(text, tree, language) for text, tree in trees}
    return [readings[text] for text in texts]


def language_of_list(sample: str) -> str | None:
    """A few short items may have no telling word, as "Hunde jagen Katzen" has none."""
    words = words_of(sample)
    if (found := identify(words, least=2)) or not words:
        return found
    likely = dict.fromkeys(filter(None, ["en", "de", identify(words)]))
    means = {code: np.nan_to_num(zipf_frequencies(words, code).mean()) for code in likely}
    best = max(means, key=means.__getitem__)
    return best if means[best] > _FAMILIAR else None


def items_of(readings: Sequence[Reading]) -> pd.DataFrame:
    return pd.DataFrame(map(_item, readings), columns=COLUMNS)


def _item(reading: Reading) -> tuple[object, ...]:
    unread = len(reading.left_out([True] * len(reading.parts)))
    if not reading.parts:
        note = _NO_CLAUSE if reading.text else "no sentence given"
        return "dobj", "", "", "", note, reading.text, unread, ""
    main, *others = reading.parts
    slots = [slot_of(part.relation, part.predicate, main.predicate) for part in others]
    spelled = spell_others(zip(slots, (part.argument for part in others), strict=True))
    note = f"the reading is doubtful: {reading.doubt}" if reading.doubt else ""
    return *main[:3], spelled, note, reading.text, unread, reading.doubt
