"""The units of a build's work. Each carries its text, so it can run on any machine."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from rsp_core.corpora.words import normalise
from rsp_core.errors import InputError
from rsp_core.ingest.syntax import conllu, languages, schemes
from rsp_core.ingest.syntax.extract import Extractor, Triple
from rsp_core.ingest.syntax.lemmas import mend
from rsp_core.ingest.syntax.parser import load_parser
from rsp_core.ingest.syntax.trees import Tree, trees_of
from rsp_core.ingest.tally import Tally
from rsp_core.runtime.folders import atomically

LONGEST_EXAMPLE = 300


@dataclass(frozen=True)
class TreebankPiece:
    text: str
    file: str
    first_line: int
    examples: int
    language: str | None

    def count(self) -> Tally:
        tally = Tally()

        def skip(line: int, cause: str) -> None:
            tally.skip("broken sentences", f"{self.file}, line {line}: {cause}")

        trees = list(conllu.read_trees(self.text, self.first_line, skip))
        if trees and not any("NOUN" in tree.pos or "VERB" in tree.pos for tree in trees):
            tags = {tag for tree in trees for tag in tree.pos} - {"PUNCT", "PROPN", "X", "INTJ"}
            if tags & {"_", "NN", "N", "V"}:
                raise InputError(f"{self.file} lacks universal parts of speech (the UPOS column).")
        return _count(tally, trees, self.file, self.language, self.examples)


@dataclass(frozen=True)
class TextPiece:
    text: str  # one passage a line
    pipeline: str
    examples: int
    trees: Path | None  # a folder that keeps parses, so that new rules need no new parse

    def count(self) -> Tally:
        parser = load_parser(self.pipeline)
        tokens = mend(self._tokens(), parser.language)
        trees = list(trees_of(tokens, with_text=self.examples > 0))
        tally = Tally(pipelines=Counter({parser.name: len(trees)}))
        return _count(tally, trees, self.pipeline, parser.language, self.examples)

    def _tokens(self) -> pa.Table:
        parser = load_parser(self.pipeline)
        if self.trees is None:
            return parser.parse(self.text.split("\n"))
        digest = hashlib.sha256(f"{parser.name}\n{self.text}".encode()).hexdigest()
        path = self.trees / f"{digest}.parquet"
        if not path.exists():
            self.trees.mkdir(parents=True, exist_ok=True)
            with atomically(path) as partial:
                pq.write_table(parser.parse(self.text.split("\n")), partial, compression="zstd")
        return pq.read_table(path)


Piece = TreebankPiece | TextPiece


def _count(tally: Tally, trees: list[Tree], where: str, code: str | None, examples: int) -> Tally:
    if not trees:
        return tally
    scheme = schemes.recognise(_frequencies(tree.labels for tree in trees[:500]), where)
    if code:
        language = languages.LANGUAGES.get(code, languages.Language(code))
    else:
        language = languages.recognise(_frequencies(tree.forms for tree in trees[:500]))
    extract, spell = Extractor(scheme, language), cache(normalise)
    triples: Counter[Triple] = Counter()
    for tree in trees:
        for relation, predicate, argument in extract(tree):
            triple = relation, spell(predicate), spell(argument)
            if not all(triple):
                continue
            triples[triple] += 1
            if examples and len(tree.text) <= LONGEST_EXAMPLE:
                kept = tally.examples.setdefault(triple, [])
                if len(kept) < examples and tree.text not in kept:
                    kept.append(tree.text)
    tally.pairs = Tally.counted(triples)
    tally.read.update(sentences=len(trees), tokens=sum(len(tree.forms) for tree in trees))
    tally.words["lemmas"] += triples.total()
    tally.languages[language.code] += len(trees)
    return tally


def _frequencies(sequences: Iterable[Iterable[str]]) -> Counter[str]:
    return Counter(chain.from_iterable(sequences))
