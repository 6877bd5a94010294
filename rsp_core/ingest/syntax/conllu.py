"""CoNLL-U as trees. A broken sentence is reported and passed over.

The `conllu` package builds a dictionary for each token, which takes longer than all the rest of a
build; here a sentence is only split and transposed.
"""

import re
from collections.abc import Callable, Iterator
from typing import IO

from rsp_core.ingest.syntax.trees import Tree

_PIECE = 4_000_000
_IDS = [str(number) for number in range(1, 1000)]
_RANGE = re.compile(r"(\d+)-(\d+)")
_EMPTY_NODE = re.compile(r"\d+\.\d+")
_UP_TO_SENTENCE_END = re.compile(r".*\n[ \t]*\n", re.DOTALL)


class _BrokenError(Exception):
    """With the line within the sentence, and the cause."""


def looks_like_conllu(lines: list[str]) -> bool:
    tokens = [line for line in lines if not line.startswith("#")]
    wide = [line for line in tokens if line[0].isdigit() and line.rstrip().count("\t") == 9]
    return 2 * sum(line.split("\t")[6].isdigit() for line in wide) > len(tokens)


def pieces(stream: IO[str]) -> Iterator[tuple[int, str]]:
    """Runs of whole sentences, each with the number of its first line."""
    line, unfinished = 1, ""
    while block := stream.read(_PIECE):
        text = unfinished + block
        sentences = _UP_TO_SENTENCE_END.match(text) if len(block) == _PIECE else None
        end = sentences.end() if sentences else len(text)
        yield line, text[:end]
        line, unfinished = line + text.count("\n", 0, end), text[end:]
    if unfinished:
        yield line, unfinished


def read_trees(text: str, first_line: int, skip: Callable[[int, str], None]) -> Iterator[Tree]:
    """`skip` hears the line and the cause of each broken sentence."""
    sentence: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], first_line):
        if line and not line.isspace():
            sentence.append(line)
        elif sentence:
            try:
                if tree := _tree(sentence):
                    yield tree
            except _BrokenError as error:
                skip(number - len(sentence) + error.args[0], error.args[1])
            sentence = []


def _tree(lines: list[str]) -> Tree | None:
    rows: list[list[str]] = []
    row_lines, text = [], ""
    for offset, line in enumerate(lines):
        if line[0] == "#":
            if line.startswith("# text = "):
                text = line.removeprefix("# text = ").strip()
            continue
        fields = line.split("\t")
        if len(fields) != 10 and len(fields := line.strip().split("\t")) != 10:
            raise _BrokenError(offset, f"{len(fields)} tab-separated fields instead of 10")
        if fields[0] == (_IDS[len(rows)] if len(rows) < len(_IDS) else str(len(rows) + 1)):
            rows.append(fields)
            row_lines.append(offset)
        elif not _is_extra_row(fields[0].strip()):
            raise _BrokenError(offset, f"the id “{fields[0][:20]}” where {len(rows) + 1} is due")
    if not rows:
        return None
    _, forms, lemmas, pos, tags, features, head_ids, labels, _, _ = zip(*rows, strict=True)
    heads = [int(head) - 1 if head.isdecimal() else len(rows) for head in head_ids]
    if max(heads) >= len(rows):
        at = heads.index(max(heads))
        raise _BrokenError(row_lines[at], f"the head “{head_ids[at][:20]}” is no word's id")
    if -1 not in heads:
        raise _BrokenError(row_lines[0], "no word is the root")
    if "_" in lemmas:
        lemmas = tuple(f if lemma == "_" else lemma for f, lemma in zip(forms, lemmas, strict=True))
    return Tree(forms, lemmas, pos, tags, features, labels, heads, text or " ".join(forms))


def _is_extra_row(identifier: str) -> bool:
    """A contraction's range or an empty node: neither is a word of the tree."""
    if span := _RANGE.fullmatch(identifier):
        return int(span[1]) < int(span[2])
    return bool(_EMPTY_NODE.fullmatch(identifier))
