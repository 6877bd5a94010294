"""Surprisal against minicons on the same sentences, and a sheet of sentences with `event:neural`.

It needs `pip install minicons` and `rsp download`.
"""

import os
import tempfile
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.measure import header, row, seconds
from rsp_core import check_stimuli, load_corpus
from rsp_core.models.neural import causal, hub
from rsp_core.numeric.arrays import blocks
from scripts.judge.items import LABELS


def against_minicons() -> None:
    """On item sets, whose members share their beginnings. Each peer reads batches of 32."""
    from minicons.scorer import IncrementalLMScorer

    rows = pd.read_csv(LABELS / "english-sentences.csv")
    texts = rows["sentence"][rows["set"] % 20 == 0].tolist()
    reader = causal.Reader()
    ours = reader.read(texts)
    quick = seconds(partial(reader.read, texts))
    header(f"{len(texts)} sentences", "Seconds", "Ours is faster", "Largest difference (bits)")
    row("surprisal", quick, "", "")
    for name, options in (("float32", {"dtype": "float32"}), ("its default precision", {})):
        peer = IncrementalLMScorer(str(hub.LANGUAGE_MODEL.folder()), "cpu", **options)
        theirs: list[list[tuple[str, float]]] = []

        def run_peer(peer: Any = peer, theirs: list[Any] = theirs) -> None:
            for part in blocks(len(texts), 32):
                theirs += peer.token_score(
                    texts[part], surprisal=True, base_two=True, bos_token=True
                )

        slow = seconds(run_peer)
        gaps = [
            np.abs(read.log_probabilities / np.log(2) + [bits for _, bits in tokens[1:]]).max()
            for read, tokens in zip(ours, theirs, strict=False)
        ]
        row(f"minicons, {name}", slow, slow / quick, max(gaps))


def sheet(seed: int) -> pd.DataFrame:
    """Each has a subject, a verb and an object of its own, drawn from the corpus."""
    corpus, random = load_corpus(), np.random.default_rng(seed)
    pairs = corpus["dobj"].to_frame().query("count > 20").sample(200, random_state=random)
    subjects = (
        corpus["nsubj"].to_frame().query("count > 20")["argument"].sample(200, random_state=random)
    )
    words = zip(subjects, pairs["predicate"], pairs["argument"], strict=True)
    return pd.DataFrame({"sentence": [f"The {s} will {v} the {o}." for s, v, o in words]})


def main() -> None:
    against_minicons()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RSP_CACHE_DIR"] = folder
        header("200 sentences with event:neural", "Seconds")
        for name, seed in (("the first sheet, with loading and fitting", 0), ("a new sheet", 1)):
            row(name, seconds(partial(check_stimuli, sheet(seed), load_corpus(), "event:neural")))
