"""CoNLL-U and CoNLL-U Plus as trees. A broken sentence is reported and passed over.

The `conllu` package builds a dictionary for each token, which takes longer than all the rest of a
build; here a sentence is only split and transposed.
"""

import re
from collections.abc import Callable, Iterator
from typing import IO

from rsp_core.errors import InputError
from rsp_core.ingest.syntax.trees import Tree

Columns = tuple[str, ...]
COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
LONGEST_SENTENCE = 2_000  # some rules take time in the square of the length
_NEEDED = ("ID", "FORM", "UPOS", "HEAD", "DEPREL")
_PIECE = 4_000_000
_IDS = [str(number) for number in range(1, LONGEST_SENTENCE + 2)]
_RANGE = re.compile(r"(\d{1,9})-(\d{1,9})")
_EMPTY_NODE = re.compile(r"\d+\.\d+")
_UP_TO_SENTENCE_END = re.compile(r".*\n[ \t]*\n", re.DOTALL)
_DECLARATION = re.compile(r"^#[ \t]*global\.columns[ \t]*=(.*)", re.MULTILINE)


class _BrokenError(Exception):
    """With the line within the sentence, and the cause."""


def looks_like_conllu(lines: list[str]) -> bool:
    if any(map(_DECLARATION.match, lines)):
        return True
    tokens = [line for line in lines if line.strip() and not line.startswith("#")]
    wide = [line for line in tokens if line[0].isdigit() and line.rstrip().count("\t") == 9]
    return 2 * sum(line.split("\t")[6].isdigit() for line in wide) > len(tokens)


def pieces(stream: IO[str], file: str) -> Iterator[tuple[int, str, Columns]]:
    """Runs of whole sentences, each with the number of its first line and the file's columns."""
    line, unfinished, columns = 1, "", None
    while block := stream.read(_PIECE):
        text = unfinished + block
        columns = columns or _declared_columns(text[:10_000], file)
        sentences = _UP_TO_SENTENCE_END.match(text) if len(block) == _PIECE else None
        end = sentences.end() if sentences else len(text)
        yield line, text[:end], columns
        line, unfinished = line + text.count("\n", 0, end), text[end:]
    if columns and unfinished:
        yield line, unfinished, columns


def _declared_columns(start: str, file: str) -> Columns:
    declaration = _DECLARATION.search(start)
    columns = tuple(declaration[1].upper().split()) if declaration else COLUMNS
    if missing := [name for name in _NEEDED if name not in columns]:
        raise InputError(f"{file} lacks {', '.join(missing)} among its global.columns.")
    return columns


def read_trees(
    text: str, first_line: int, skip: Callable[[int, str], None], columns: Columns = COLUMNS
) -> Iterator[Tree]:
    """`skip` hears the line and the cause of each broken sentence."""
    sentence: list[str] = []
    first_word = "1\t" if columns[0] == "ID" else "\n"
    has_words = False
    for number, line in enumerate([*text.split("\n"), ""], first_line):
        is_blank = not line or line.isspace()
        # Files that were joined end to end can lack the blank line between two sentences.
        if sentence and (is_blank or (has_words and line.startswith((first_word, "# sent_id")))):
            try:
                if tree := _tree(sentence, columns):
                    yield tree
            except _BrokenError as error:
                skip(number - len(sentence) + error.args[0], error.args[1])
            sentence, has_words = [], False
        if not is_blank:
            sentence.append(line)
            has_words = has_words or line.startswith(first_word)


def _tree(lines: list[str], columns: Columns) -> Tree | None:
    rows: list[list[str]] = []
    row_lines, text, width, id_at = [], "", len(columns), columns.index("ID")
    for offset, line in enumerate(lines):
        if line[0] == "#" and (id_at == 0 or "\t" not in line):
            if line.startswith("# text = "):
                text = line.removeprefix("# text = ").strip()
            continue
        fields = line.split("\t")
        if len(fields) != width and len(fields := line.strip().split("\t")) != width:
            raise _BrokenError(offset, f"{len(fields)} tab-separated fields instead of {width}")
        if fields[id_at] == _IDS[len(rows)]:
            rows.append(fields)
            row_lines.append(offset)
            if len(rows) > LONGEST_SENTENCE:
                raise _BrokenError(offset, f"a sentence of more than {LONGEST_SENTENCE:,} words")
        elif not _is_extra_row(fields[id_at].strip()):
            found = fields[id_at][:20]
            raise _BrokenError(offset, f"the id “{found}” where {len(rows) + 1} is due")
    if not rows:
        return None
    cells = dict(zip(columns, zip(*rows, strict=True), strict=True))
    blank = ("_",) * len(rows)
    forms, lemmas, pos, tags, features, ids, labels = (cells.get(c, blank) for c in COLUMNS[1:8])
    heads = [int(head) - 1 if head.isdecimal() and len(head) < 9 else len(rows) for head in ids]
    if max(heads) >= len(rows):
        at = heads.index(max(heads))
        raise _BrokenError(row_lines[at], f"the head “{ids[at][:20]}” is no word's id")
    if -1 not in heads:
        raise _BrokenError(row_lines[0], "no word is the root")
    return Tree(forms, lemmas, pos, tags, features, labels, heads, text or " ".join(forms))


def _is_extra_row(identifier: str) -> bool:
    """A contraction's range or an empty node: neither is a word of the tree."""
    if span := _RANGE.fullmatch(identifier):
        return int(span[1]) < int(span[2])
    return bool(_EMPTY_NODE.fullmatch(identifier))
