"""From a piece of trees to what the corpus is counted from: pairs, nouns, and evidence on words.

Nothing is decided here. Each row keeps its document and sentence, so that the rules can differ.
"""

from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from rsp_core.corpora.words import normalise
from rsp_core.ingest.syntax import schemes
from rsp_core.ingest.syntax.extract import Extractor
from rsp_core.ingest.syntax.languages import language_of
from rsp_core.ingest.syntax.lemmas import mend
from rsp_core.ingest.syntax.trees import trees_of
from rsp_core.runtime.folders import atomically

KINDS = ("sentences", "nouns", "words", "pairs")
_OPENERS = ['"', "“", "'", "‘", "„", "»", "«", "(", ":", ".", "!", "?", "-", "--", "—", "–"]
_DETERMINERS = ["DT", "PRP$", "POS", "ART", "APPRART", "PPOSAT", "PDAT", "PIAT"]


def observed_path(trees: Path, folder: Path, kind: str) -> Path:
    return folder / trees.parent.name / f"{trees.stem}-{kind}.parquet"


def write_observations(trees: Path, folder: Path, language: str, pipeline: str) -> None:
    piece = _Piece(mend(pq.read_table(trees), language, pipeline), language)
    for kind in KINDS:
        path = observed_path(trees, folder, kind)
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomically(path) as partial:
            getattr(piece, kind)().to_parquet(partial, index=False, compression="zstd")


class _Piece:
    def __init__(self, tokens: pa.Table, language: str) -> None:
        self.tokens, self.language = tokens, language
        is_start = tokens["starts"].to_numpy()
        self.starts, self.sentence = (
            np.flatnonzero(is_start),
            np.cumsum(is_start, dtype=np.int32) - 1,
        )
        self.offsets = tokens["head"].to_numpy()
        self.lemmas, self.forms = _spelled(tokens["lemma"]), _spelled(tokens["form"])
        self.is_noun = self.has("pos", "NOUN")
        # A capital says something only where a sentence or a quotation does not start.
        self.is_inner = ~is_start & ~np.roll(self.has("form", *_OPENERS), 1)
        is_title = pc.match_substring_regex(tokens["form"], r"^\p{Lu}\p{Ll}").to_numpy()
        self.is_capital = self.is_inner & is_title

    def has(self, column: str, *values: str) -> np.ndarray:
        return pc.is_in(self.tokens[column], pa.array(values)).to_numpy()

    def sentences(self) -> pd.DataFrame:
        """With a hash of each one's words, by which repeats are found."""
        lengths = np.diff(self.starts, append=len(self.tokens))
        hashes = pd.util.hash_array(self.forms.categories.to_numpy(object))[self.forms.codes]
        places = np.arange(len(hashes)) - np.repeat(self.starts, lengths)
        columns = {
            name: self.tokens[name].to_numpy()[self.starts] for name in ("document", "passage")
        }
        mixed = pd.util.hash_array(hashes + places.astype(np.uint64))
        return pd.DataFrame(
            {**columns, "tokens": lengths, "hash": np.add.reduceat(mixed, self.starts)}
        )

    def nouns(self) -> pd.DataFrame:
        """With the `modifier` that stands right before each, which may make it a compound."""
        modifies = (self.offsets == 1) & self.has("label", "compound", "amod") & ~self.is_capital
        rows = np.flatnonzero(self.is_noun)
        return pd.DataFrame(
            {
                "sentence": self.sentence[rows],
                "lemma": self.lemmas[rows].astype("str"),
                "modifier": np.where(modifies[rows - 1], self.forms[rows - 1].astype(object), ""),
                "is_modifier": modifies[rows],
                "is_capital": self.is_capital[rows],
            }
        )

    def pairs(self) -> pd.DataFrame:
        """`noun` is a row of `nouns`. Pairs with one `clause` share a predicate's token."""
        labels = Counter(self.tokens["label"][:5000].to_pylist())
        extractor = Extractor(schemes.recognise(labels, "The parser"), language_of(self.language))
        trees = zip(self.starts.tolist(), trees_of(self.tokens, with_text=False), strict=True)
        found = [
            (
                pair.relation,
                pair.predicate,
                start + pair.predicate_token,
                start + pair.argument_token,
            )
            for start, tree in trees
            for pair in extractor.pairs(tree)
        ]
        pairs = pd.DataFrame(found, columns=["relation", "predicate", "clause", "noun"])
        clauses, nouns = pairs["clause"].to_numpy(), pairs["noun"].to_numpy()
        return pairs.assign(
            predicate=_spelled(pa.chunked_array([pairs["predicate"].tolist()])).astype("str"),
            noun=(np.cumsum(self.is_noun) - 1)[nouns],
            is_adjacent=nouns == clauses + 1,
        )

    def words(self) -> pd.DataFrame:
        """How often each lemma has each part of speech, and how it looks and stands there."""
        heads = np.arange(len(self.tokens)) + self.offsets
        is_determined = np.bincount(heads[self.has("tag", *_DETERMINERS)], minlength=len(heads)) > 0
        is_determined |= np.roll(self.has("tag", "APPRART"), 1)
        is_inflected = self.forms.astype(object) != self.lemmas.astype(object)
        evidence = pd.DataFrame(
            {
                "lemma": self.lemmas,
                "pos": self.tokens["pos"].dictionary_encode().to_pandas(),
                "tokens": 1,
                "inner": self.is_inner,
                "capital": self.is_capital,
                "inflected": is_inflected,
                "determined": is_determined,
                "modifying": self.has("label", "compound", "amod", "nmod"),
            }
        )
        found = evidence.groupby(["lemma", "pos"], observed=True).sum().reset_index()
        return found.astype({"lemma": "str", "pos": "str"})


def _spelled(words: pa.ChunkedArray) -> pd.Categorical:
    coded = words.combine_chunks().dictionary_encode()
    return pd.Categorical([*map(normalise, coded.dictionary.to_pylist())])[coded.indices.to_numpy()]
