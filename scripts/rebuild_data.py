"""Rebuild what is in data/ from data/manifest.toml.

Usage: python -m scripts.rebuild_data WORK_FOLDER [CORPUS...]

The work folder keeps each stage, so a stopped run resumes. After a change to the extractor, delete
its folder `observed`; that parses nothing. It needs git, both spaCy pipelines, and WordNet 3.0.
"""

import os
import sys
import tomllib
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from loky import get_reusable_executor

from rsp_core.corpora.company import write_company
from rsp_core.corpora.corpus_file import write_corpus
from scripts import wordnet
from scripts.corpora.assemble import assemble
from scripts.corpora.company import count_company
from scripts.corpora.compounds import find_compounds, with_compounds
from scripts.corpora.counting import balanced, by_source, pruned, uses_of
from scripts.corpora.observations import observed_path, write_observations
from scripts.corpora.occurrences import read_occurrences
from scripts.corpora.texts import write_text
from scripts.corpora.trees import text_pieces, write_trees
from scripts.corpora.vocabulary import with_strays_joined, word_classes

DATA = Path(__file__).resolve().parent.parent / "data"
WORDNET = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))


def rebuild_taxonomy() -> None:
    table = wordnet.taxonomy(WORDNET)
    table.to_parquet(
        DATA / "wordnet-nouns.parquet", compression="zstd", compression_level=19, index=False
    )
    (DATA / "wordnet-licence.txt").write_text(wordnet.licence(WORDNET), "utf-8")


def observe(name: str, recipe: dict[str, Any], work: Path) -> None:
    observed = work / "observed" / name
    workers = get_reusable_executor(env={"OPENBLAS_NUM_THREADS": "1"})
    for source in recipe["sources"]:
        print(f"{name}: {source['title']}", flush=True)
        text = write_text(source, work / "repositories", work / "texts" / name)
        jobs = [
            workers.submit(_observe_piece, trees, passages, observed, recipe)
            for trees, passages in text_pieces(text, work / "trees" / name)
            if not observed_path(trees, observed, "pairs").exists()
        ]
        for job in jobs:
            job.result()


def _observe_piece(trees: Path, passages: pa.Table, observed: Path, recipe: dict[str, Any]) -> None:
    if not trees.exists():
        write_trees(trees, passages, recipe["pipeline"])
    write_observations(trees, observed, recipe["language"], recipe["pipeline"])


def count(name: str, recipe: dict[str, Any], work: Path) -> None:
    folders = {
        source["name"]: work / "observed" / name / source["name"] for source in recipe["sources"]
    }
    occurrences = read_occurrences(folders)
    classes = word_classes(occurrences.words, recipe["language"], recipe["least"]["sources"])
    nouns = occurrences.nouns
    nouns["lemma"] = with_strays_joined(nouns["lemma"], occurrences.words, recipe["language"])
    uses, lemmas = uses_of(occurrences, classes, recipe), nouns["lemma"]
    if recipe["language"] == "en":  # German writes them as one word, and every noun with a capital
        compounds = find_compounds(uses, classes["noun"])
        uses["argument"] = with_compounds(uses["argument"], uses["modifier"], compounds)
        lemmas = pd.Series(with_compounds(lemmas, nouns["modifier"], compounds)).mask(
            nouns["is_capital"]
        )
    counts = by_source(uses, recipe["most_per_document"])
    counts = pruned(balanced(counts, recipe["most_lead"], recipe["most_times"]), recipe["least"])
    write_corpus(assemble(counts, occurrences.sentences, recipe), DATA / f"{name}.parquet")
    words = np.sort(counts["argument"].unique().astype(object))
    company = count_company(occurrences, lemmas, words, recipe["least"]["company"])
    write_company(words, company, DATA / f"{name}-company.parquet")


if __name__ == "__main__":
    manifest = tomllib.loads((DATA / "manifest.toml").read_text("utf-8"))
    folder = Path(sys.argv[1]).expanduser().resolve()
    if not sys.argv[2:]:
        rebuild_taxonomy()
    for corpus in sys.argv[2:] or manifest:
        observe(corpus, manifest[corpus], folder)
        count(corpus, manifest[corpus], folder)
