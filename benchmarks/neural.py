"""`lm` against minicons on the same continuations, and a sheet of sentences with `event:neural`.

It needs `pip install minicons` and `rsp download`.
"""

import os
import tempfile
from functools import partial

import numpy as np
import pandas as pd

from benchmarks.measure import header, row, seconds
from rsp_core import check_stimuli, load_corpus, load_ratings
from rsp_core.models.neural import continuations, hub, lm


def against_minicons() -> None:
    from minicons.scorer import IncrementalLMScorer

    items = load_ratings("practice").items.head(100)
    texts = list(dict.fromkeys(t for item in items.to_numpy() for t in lm.texts_of(*item[:3])))
    peer = IncrementalLMScorer(str(hub.LANGUAGE_MODEL.folder()), "cpu", dtype="float32")
    theirs = []

    def run_peer() -> None:
        for at in range(0, len(texts), 32):
            prefixes, rests = zip(*texts[at : at + 32], strict=True)
            theirs.extend(
                peer.conditional_score(
                    list(prefixes), list(rests), reduction=lambda x: x.sum(0).item(), bos_token=True
                )
            )

    slow = seconds(run_peer)
    header(f"{len(texts)} continuations", "Seconds", "Times as fast", "Largest difference (nats)")
    row("minicons, float32", slow, "", "")
    for precision in ("float32", None):
        scorer = continuations.Scorer(precision)
        quick = seconds(partial(scorer.log_probabilities, texts))
        row(
            f"lm, {scorer.dtype}",
            quick,
            slow / quick,
            np.abs(scorer.log_probabilities(texts) - theirs).max(),
        )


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
