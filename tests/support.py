"""Data and helpers that several test modules share."""

import json
import os
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest

from rsp_core import MODELS, load_corpus
from rsp_core.ingest.syntax.installed import installed_pipelines
from rsp_core.models.neural.base import NeuralModel
from rsp_ui import cli

CASES = Path(__file__).with_name("cases")
NOUNS = [
    "apple bread cake cheese soup rice meat egg pie bean",
    "water wine tea beer milk coffee juice cider whisky cocoa",
    "book letter poem novel essay story report note article diary",
    "dog horse cat cow sheep goat pig wolf fox rabbit",
    "car truck bus boat ship train bicycle wagon tractor van",
    "coat hat shirt dress shoe glove scarf sock jacket skirt",
]


# Those that need no download.
COUNT_MODELS = [name for name, model in MODELS.items() if not issubclass(model, NeuralModel)]


def require(condition, reason):
    """Skip where something is missing, except in CI, which installs everything."""
    if not condition:
        (pytest.fail if os.environ.get("RSP_REQUIRE_ALL") else pytest.skip)(reason)


def require_pipeline(name):
    require(name in installed_pipelines(), f"spaCy's {name} is not installed")


def random_pairs(seed, verbs=60, draws=2500):
    """Each predicate mostly takes the nouns of one group, in every relation."""
    random, groups = np.random.default_rng(seed), [group.split() for group in NOUNS]
    frames = []
    for relation in ("dobj", "nsubj", "amod", "pp_with"):
        verb = random.integers(verbs, size=draws)
        group = np.where(random.random(draws) < 0.8, verb, random.integers(6, size=draws)) % 6
        member = np.minimum(random.geometric(0.2, draws) - 1, 9)
        nouns = [groups[g][m] for g, m in zip(group, member, strict=True)]
        words = {"predicate": [f"v{v}" for v in verb], "argument": nouns}
        frames.append(pd.DataFrame({"relation": relation, **words}))
    return pd.concat(frames).value_counts().reset_index()


def corpus_of(pairs):
    """From a table, or from text such as "eat cake 2, drink tea 1"."""
    if isinstance(pairs, str):
        rows = [pair.split() for pair in pairs.split(",")]
        pairs = pd.DataFrame(rows, columns=["predicate", "argument", "count"])
    return load_corpus(pairs)


def counts_of(corpus):
    return {tuple(row[:3]): row[3] for row in corpus.to_frame().to_numpy().tolist()}


def all_scores(model):
    rows, columns = np.indices(model.counts.shape)
    return model.score_cells(rows, columns)


def conllu(*sentences):
    """From sentences of `form/lemma/UPOS/XPOS/head/label` tokens."""
    lines = []
    for sentence in sentences:
        for number, token in enumerate(sentence.split(), 1):
            form, lemma, pos, tag, head, label = token.split("/")
            lines.append(
                f"{number}\t{form}\t{lemma or form}\t{pos}\t{tag or '_'}\t_\t{head}\t{label}\t_\t_"
            )
        lines.append("")
    return "\n".join(lines) + "\n"


class Result(NamedTuple):
    code: int
    out: str
    err: str


class Command:
    def __init__(self, capsys, monkeypatch):
        self.capsys, self.monkeypatch = capsys, monkeypatch

    def __call__(self, *arguments):
        self.monkeypatch.setattr("sys.argv", ["rsp", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return Result(stop.value.code, *self.capsys.readouterr())

    def rows(self, *arguments):
        result = self(*arguments, "--format", "json")
        assert result.code == 0, result.err
        return json.loads(result.out)

    def fails(self, *arguments):
        result = self(*arguments)
        assert result.code != 0
        assert result.out == ""
        return result.err


def bars(picture):
    """Each word's bar, as a share of the plot's width."""
    return {
        row.get("data-word"): float(row.findall("rect")[1].get("width").rstrip("%")) / 100
        for row in picture.findall("g[@data-word]")
    }
