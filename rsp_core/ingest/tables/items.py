"""What only lists of items have: sentences, several nouns in a row, and names."""

import re

import pandas as pd

from rsp_core.corpora.events import spell_others
from rsp_core.corpora.words import normalise
from rsp_core.ingest.syntax.languages import english_nouns
from rsp_core.ingest.tables.numbers import is_number

ITEM_VALUES = (None, "rating")  # the `value` of a table of items
_OPENER = re.compile(r"(\S+ )?(the|an?|i|s?he|they|we|my|der|die|das|eine?) ")
_SEPARATING_COMMA = r""",(?!["”’']? )|, [^ ]*$(?<![.?!"”])"""
_NAME = re.compile(r"[A-ZÀ-Þ][a-zß-ÿ]+( [A-ZÀ-Þ][a-zß-ÿ]+)*")


def are_sentences(texts: list[str], *, is_alone: bool = False) -> bool:
    """Beside other cells, "the big red ball" is a phrase; alone on a line, it is a sentence."""
    filled, found = [text.split() for text in texts if text.strip()], 0
    for first, *rest in (words for words in filled if words[1:] and not is_number(words[-1])):
        is_written = first[0].isupper() and rest[0].islower() and len(rest) > (1 if is_alone else 2)
        is_bare = is_alone and len(rest) > 1 and bool(_OPENER.match(f"{first} {rest[0]} "))
        found += is_written or is_bare or rest[-1].rstrip("\"”’'").endswith((".", "?", "!"))
    return 2 * found > len(filled)


def is_sentence_list(lines: list[str], delimiter: str) -> bool:
    """One on each line, perhaps under a header, with no commas but those of prose."""
    has_header = len(lines) > 1 and len(lines[0].split()) == 1 and delimiter not in lines[0]
    body = lines[has_header:]
    has_cells = any(re.search(_SEPARATING_COMMA, line.strip()) for line in body)
    is_prose = delimiter == " " or (delimiter == "," and not has_cells)
    is_named = has_header and normalise(lines[0]) == "sentence"
    return is_named or (is_prose and are_sentences(body, is_alone=True))


def with_other_nouns(pairs: pd.DataFrame, others: dict[str, pd.Series]) -> pd.DataFrame:
    """In a row that lacks its main noun, the first of the others takes that place."""
    rows = []
    for relation, main, *cells in zip(
        pairs["relation"], pairs["argument"], *others.values(), strict=True
    ):
        nouns = [(relation, main), *zip(others, map(normalise, cells), strict=True)]
        first, *rest = [noun for noun in nouns if noun[1]] or nouns[:1]
        rows.append((*first, spell_others(rest)))
    return pairs.assign(**pd.DataFrame(rows, pairs.index, ["relation", "argument", "others"]))


def names_in(nouns: pd.Series, verbs: pd.Series) -> pd.Series:
    """Which nouns have a capital that is not just the way that their row or column is written."""
    capitals = [word for word in nouns.unique() if _NAME.fullmatch(word.strip())]
    is_style = len(capitals) > max(2, (nouns.nunique() - (nouns == "").any()) / 2)
    lasts = [word.split()[-1].lower() for word in capitals] if is_style else []
    common = [w for w in lasts if {w, w.removesuffix("s"), w.removesuffix("es")} & english_nouns()]
    if is_style and len(common) >= 0.7 * len(capitals):
        capitals = []
    return nouns.isin(capitals) & ~verbs.str.match(r"\s*[A-ZÀ-Þ]")
