"""Rebuild what is in data/ from data/manifest.toml.

Usage: python scripts/rebuild_data.py WORK_FOLDER [CORPUS...]

The work folder keeps the sources, their text and the parsed trees, so a second run, or one with
new extraction rules, parses nothing. It needs git, spaCy with both pipelines, and WordNet 3.0.
"""

import os
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import Any

import german_words
import wordnet
from fetch_text import write_text

DATA = Path(__file__).resolve().parent.parent / "data"
WORDNET = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))


def rebuild_taxonomy() -> None:
    table = wordnet.taxonomy(WORDNET)
    table.to_parquet(
        DATA / "wordnet-nouns.parquet", compression="zstd", compression_level=19, index=False
    )
    (DATA / "wordnet-licence.txt").write_text(wordnet.licence(WORDNET), "utf-8")


def rebuild_corpus(name: str, recipe: dict[str, Any], work: Path) -> None:
    texts = [write_text(source, work / "repositories", work / name) for source in recipe["sources"]]
    vocabulary = work / f"{name}-words.txt"
    vocabulary.write_text(WORD_LISTS[name](texts), "utf-8")
    credits = [f"{source['title']} ({source['licence']})" for source in recipe["sources"]]
    options = {
        "out": DATA / f"{name}.parquet",
        "pipeline": recipe["pipeline"],
        "trees": work / "trees",
        "vocabulary": vocabulary,
        "min-predicate": recipe["min_predicate"],
        "min-argument": recipe["min_argument"],
        "keep": ",".join(recipe["relations"]),
        "about": recipe["about"],
        "word-filter": recipe["word_filter"],
        "credits": "; ".join(credits),
    }
    command = [sys.executable, "-m", "rsp_ui", "build", *map(str, sorted(texts)), "--force"]
    subprocess.run([*command, *(f"--{k}={v}" for k, v in options.items())], check=True)


WORD_LISTS = {"english": lambda texts: wordnet.word_list(WORDNET), "german": german_words.word_list}

if __name__ == "__main__":
    manifest = tomllib.loads((DATA / "manifest.toml").read_text("utf-8"))
    rebuild_taxonomy()
    for corpus in sys.argv[2:] or manifest:
        rebuild_corpus(corpus, manifest[corpus], Path(sys.argv[1]).expanduser().resolve())
