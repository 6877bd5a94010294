"""The units of a build's work. Each carries its text, so it can run on any machine."""

import hashlib
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

import pyarrow as pa

from rsp_core.corpora.words import normalise
from rsp_core.errors import InputError
from rsp_core.ingest.syntax import conllu, schemes
from rsp_core.ingest.syntax.account import account
from rsp_core.ingest.syntax.extract import Extractor
from rsp_core.ingest.syntax.identify import identify, name_of
from rsp_core.ingest.syntax.languages import language_of
from rsp_core.ingest.syntax.lemmas import mend
from rsp_core.ingest.syntax.parser import load_parser
from rsp_core.ingest.syntax.pipelines import foreign_language
from rsp_core.ingest.syntax.treebank_lemmas import plain_lemmas
from rsp_core.ingest.syntax.trees import Tree, trees_of
from rsp_core.ingest.tally import Tally, Triple
from rsp_core.runtime.kept_tables import keep_table, kept_table

LONGEST_EXAMPLE = 300
FORMS = "word forms, for lack of lemmas"
_TREES_VERSION = 2  # raise it when the table of `Parser.parse` changes


@dataclass(frozen=True)
class TreebankPiece:
    text: str
    file: str
    first_line: int
    examples: int
    language: str | None
    columns: conllu.Columns

    def count(self) -> Tally:
        tally = Tally()

        def skip(line: int, cause: str) -> None:
            tally.skip("broken sentences", f"{self.file}, line {line}: {cause}")

        trees = list(conllu.read_trees(self.text, self.first_line, skip, self.columns))
        if trees and not any("NOUN" in tree.pos or "VERB" in tree.pos for tree in trees):
            tags = {tag for tree in trees for tag in tree.pos} - {"PUNCT", "PROPN", "X", "INTJ"}
            if tags & {"_", "NN", "N", "V"}:
                raise InputError(f"{self.file} lacks universal parts of speech (the UPOS column).")
        code = self.language or identify(chain(*(tree.forms for tree in trees[:500])))
        return _count(tally, trees, self.file, code or "", self.examples)


@dataclass(frozen=True)
class TextPiece:
    text: str  # one passage a line
    pipeline: str
    examples: int
    trees: Path | None  # a folder that keeps parses, so that new rules need no new parse
    is_language_named: bool  # if not, passages in another than the pipeline's are skipped

    def count(self) -> Tally:
        parser = load_parser(self.pipeline)
        tally, passages = Tally(), []
        for passage in self.text.split("\n"):
            other = not self.is_language_named and foreign_language(passage, parser.language)
            if other:
                name = name_of(other)
                tally.skip(f"passages in {name}", f"Skipped as {name}: “{passage[:60]}…”")
            else:
                passages.append(passage)
        if not passages:
            return tally
        tokens = mend(self._tokens(passages), parser.language, self.pipeline)
        trees = list(trees_of(tokens, with_text=self.examples > 0))
        tally.pipelines[parser.name] = len(trees)
        return _count(tally, trees, self.pipeline, parser.language, self.examples)

    def _tokens(self, passages: list[str]) -> pa.Table:
        parser = load_parser(self.pipeline)
        if self.trees is None:
            return parser.parse(passages)
        content = "\n".join([f"{parser.name} {_TREES_VERSION}", *passages])
        digest = hashlib.sha256(content.encode()).hexdigest()
        path = self.trees / f"{digest}.parquet"
        if (tokens := kept_table(path)) is None:
            keep_table(tokens := parser.parse(passages), path)
        return tokens


Piece = TreebankPiece | TextPiece


def _count(tally: Tally, trees: list[Tree], where: str, code: str, examples: int) -> Tally:
    if not trees:
        return tally
    scheme = schemes.recognise(Counter(chain(*(tree.labels for tree in trees[:500]))), where)
    language, is_treebank = language_of(code), not tally.pipelines
    extractor, spell = Extractor(scheme, language), cache(normalise)
    # Some tools fill the column of lemmas with the forms.
    has_copies = is_treebank and language.has_spaces and _lemmas_are_forms(trees)
    triples: Counter[Triple] = Counter()
    forms = 0
    for given in trees:
        tree, stand_ins = plain_lemmas(given, code) if is_treebank else (given, set())
        sentence, links = extractor.sentence(tree), set()
        for relation, predicate, head, noun, link in sentence.pairs():
            triple = relation, spell(predicate), spell(tree.lemmas[noun])
            if not all(triple):
                continue
            triples[triple] += 1
            links.add(link)
            forms += has_copies or head in stand_ins or noun in stand_ins
            if examples and len(tree.text) <= LONGEST_EXAMPLE:
                kept = tally.examples.setdefault(triple, [])
                if len(kept) < examples and tree.text not in kept:
                    kept.append(tree.text)
        account(sentence, links, tally.dependencies)
    tally.pairs = Tally.counted(triples)
    tally.read.update(sentences=len(trees), tokens=sum(len(tree.forms) for tree in trees))
    tally.words += {"lemmas": triples.total() - forms, FORMS: forms}
    tally.languages[code] += len(trees)
    return tally


def _lemmas_are_forms(trees: list[Tree]) -> bool:
    return all("".join(tree.forms).lower() == "".join(tree.lemmas).lower() for tree in trees[:500])
