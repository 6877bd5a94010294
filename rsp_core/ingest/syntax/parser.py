"""Raw text to a table of tokens, through a spaCy pipeline."""

from __future__ import annotations

import functools
import threading
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from rsp_core.errors import UnavailableError
from rsp_core.ingest.syntax.installed import check_installed, loadable

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

DEFAULT_PIPELINE = "en_core_web_sm"
_BATCH_TOKENS = 4_000
_COLUMNS = {
    "form": "ORTH", "lemma": "LEMMA", "pos": "POS", "tag": "TAG", "features": "MORPH",
    "label": "DEP",
}  # fmt: skip
_WORD_LEVEL_STEPS = ("attribute_ruler", "lemmatizer")


class Parser:
    """One loaded pipeline. spaCy does not promise to be safe under threads, so calls take turns."""

    def __init__(self, pipeline: str) -> None:
        self._nlp = _load(pipeline)
        self._turn = threading.Lock()
        meta = self._nlp.meta
        self.language: str = meta["lang"]
        self.name = f"{meta['lang']}_{meta['name']} {meta['version']}"
        # English lemmas follow from word and tag; their rules cost a third of the time if run
        # on every token.
        self._by_type = meta["lang"] == "en" and all(map(self._nlp.has_pipe, _WORD_LEVEL_STEPS))
        self._analyse = functools.lru_cache(maxsize=500_000)(self._lemma_and_pos)

    def parse(self, passages: list[str]) -> pa.Table:
        """One row a token, with its `passage`'s position. `head` is the offset to the token's
        head, 0 for a root."""
        return self._tokens(map(self._nlp.make_doc, passages))

    def parse_words(self, passages: list[list[str]]) -> pa.Table:
        """As `parse`, for passages that are cut into tokens already."""
        from spacy.tokens import Doc

        return self._tokens(Doc(self._nlp.vocab, words=words) for words in passages)

    def _tokens(self, unparsed: Iterable[Doc]) -> pa.Table:
        with self._turn:
            docs = self._parsed(list(unparsed))
            values = np.concatenate(
                [doc.to_array([*_COLUMNS.values(), "HEAD", "SENT_START", "SPACY"]) for doc in docs]
            )
            columns = {name: self._strings(values[:, index]) for index, name in enumerate(_COLUMNS)}
            if self._by_type:
                analyses = map(self._analyse, columns["form"], columns["tag"])
                columns["lemma"], columns["pos"] = map(list, zip(*analyses, strict=True))
        head, starts, space = values[:, len(_COLUMNS) :].astype(np.int64).T
        passage = np.repeat(np.arange(len(docs), dtype=np.int32), [len(doc) for doc in docs])
        flags = {"starts": starts == 1, "space": space == 1}
        return pa.table({**columns, "head": head.astype(np.int16), **flags, "passage": passage})

    def lemma_table(self, name: str) -> Any:
        """A table of a lemmatiser that works by rules, or None."""
        if not self._nlp.has_pipe("lemmatizer"):
            return None
        lookups = getattr(self._nlp.get_pipe("lemmatizer"), "lookups", None)
        return lookups.get_table(name) if lookups and lookups.has_table(name) else None

    def _parsed(self, docs: list[Doc]) -> list[Doc]:
        from spacy.training.batchers import minibatch_by_words

        skipped = _WORD_LEVEL_STEPS if self._by_type else ()
        # The parser steps through a batch in lockstep, so passages of like length waste least.
        for batch in minibatch_by_words(sorted(docs, key=len), _BATCH_TOKENS):
            for _ in self._nlp.pipe(batch, batch_size=len(batch), disable=skipped):
                pass
        return docs

    def _strings(self, hashes: np.ndarray) -> list[str]:
        distinct, positions = np.unique(hashes, return_inverse=True)
        strings = self._nlp.vocab.strings
        words = np.array([strings[key] for key in distinct.tolist()], dtype=object)
        return list(words[positions])

    def _lemma_and_pos(self, form: str, tag: str) -> tuple[str, str]:
        from spacy.tokens import Doc

        doc = Doc(self._nlp.vocab, words=[form], tags=[tag])
        for step in _WORD_LEVEL_STEPS:
            doc = self._nlp.get_pipe(step)(doc)
        return doc[0].lemma_, doc[0].pos_


@functools.lru_cache(maxsize=2)
def load_parser(pipeline: str) -> Parser:
    return Parser(pipeline)


def _load(pipeline: str) -> Language:
    check_installed(pipeline)
    import spacy
    from thinc.api import NumpyOps, set_current_ops

    set_current_ops(NumpyOps(use_blis=False))  # NumPy's BLAS is about twice as fast
    try:
        with loadable(pipeline) as name_or_folder:
            nlp = spacy.load(name_or_folder, exclude=["ner", "senter"])
    except OSError as error:
        raise UnavailableError(f"The spaCy pipeline {pipeline} does not load: {error}") from error
    if not nlp.has_pipe("parser"):
        raise UnavailableError(f"The spaCy pipeline {pipeline} has no dependency parser.")
    _keep_hyphenated_words(nlp)
    return nlp


def _keep_hyphenated_words(nlp: Language) -> None:
    """Cut in three, "e-mail" gives the objects "e", "-" and "mail"."""
    tokenizer: Any = nlp.tokenizer
    if find_cuts := getattr(tokenizer, "infix_finditer", None):
        tokenizer.infix_finditer = lambda word: (cut for cut in find_cuts(word) if cut[0] != "-")
