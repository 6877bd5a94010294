"""What only lists of items have: sentences, several nouns in a row, and names."""

import re

import pandas as pd

from rsp_core.corpora.events import spell_others
from rsp_core.corpora.words import normalise
from rsp_core.ingest.syntax.languages import english_nouns
from rsp_core.ingest.tables.numbers import is_number

ITEM_VALUES = (None, "rating")  # the `value` of a table of items
_OPENERS = (
    "the",
    "a",
    "an",
    "i",
    "he",
    "she",
    "they",
    "we",
    "my",
    "der",
    "die",
    "das",
    "ein",
    "eine",
)
_SEPARATING_COMMA = r""",(?!["”’']? )|, [^ ]*$(?<![.?!"”])"""
_NAME = re.compile(r"[A-ZÀ-Þ][a-zß-ÿ]+( [A-ZÀ-Þ][a-zß-ÿ]+)*")


def is_sentence(text: str, *, is_alone: bool = False) -> bool:
    """Beside other cells, "the big red ball" is a phrase. Alone on a line, it must be a
    sentence."""
    words = text.split()
    if len(words) < 2 or is_number(words[-1]):
        return False
    is_written = words[0][0].isupper() and words[1].islower() and len(words) > 2 + (not is_alone)
    return (
        words[-1].rstrip("\"”’'").endswith((".", "?", "!"))
        or is_written
        or (is_alone and bool(set(words[:2]) & set(_OPENERS)) and len(words) > 2)
    )


def are_sentences(texts: list[str], *, is_alone: bool = False) -> bool:
    filled = [text for text in texts if text.strip()]
    return 2 * sum(is_sentence(text, is_alone=is_alone) for text in filled) > len(filled)


def is_sentence_list(lines: list[str], delimiter: str) -> bool:
    """One on each line, perhaps under a header, with no commas but those of prose."""
    has_header = len(lines) > 1 and len(lines[0].split()) == 1 and delimiter not in lines[0]
    body = lines[has_header:]
    is_prose = delimiter == " " or (
        delimiter == "," and all(not re.search(_SEPARATING_COMMA, line.strip()) for line in body)
    )
    return is_prose and are_sentences(body, is_alone=True)


def unquoted(line: str) -> str:
    """A spreadsheet saves a sentence with a comma or a quotation mark as a quoted cell."""
    cell = re.fullmatch(r'"((?:[^"]|"")*)"', line.strip())
    return cell[1].replace('""', '"') if cell and re.search('[,"]', cell[1]) else line.strip()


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
    if is_style and sum(map(_is_common, capitals)) >= 0.7 * len(capitals):
        capitals = []
    return nouns.isin(capitals) & ~verbs.str.match(r"\s*[A-ZÀ-Þ]")


def _is_common(word: str) -> bool:
    last = word.split()[-1].lower()
    return any(last.removesuffix(ending) in english_nouns() for ending in ("", "s", "es"))
