"""RSP against the textbook version and `implicit`, with nothing cached for the new value."""

import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.measure import (
    header,
    in_fresh_process,
    median_seconds,
    peak_gigabytes,
    row,
    seconds,
)
from rsp_core import RSP, Corpus, evaluate, load_corpus, make_task, write_corpus
from rsp_core.corpora.confounders import hold_out
from rsp_core.corpora.corpus_file import read_bundled
from rsp_core.numeric.arrays import Floats, Sparse, unit_length
from rsp_core.numeric.linalg import warm_up
from rsp_core.numeric.parallel import CORES
from rsp_core.walk.distance import DISTANCES, similarities
from rsp_core.walk.ranking import Ranking, adjusted

ALPHAS = (0.1, 0.15, 0.25, 0.3, 0.35)
WORK = {
    "alpha": ("α moves: one verb", "the textbook"),
    "delta": ("δ moves: one verb", "the textbook"),
    "d": ("d moves: one verb", "the textbook"),
    "largest d": ("d moves to 0.99", "the textbook"),
    "evaluation": ("α moves: evaluation of 3,000 pairs", "the textbook"),
    "command": ("A cold `rsp prefer`", "the textbook"),
    **{name: (f"All similarities, {name}", "implicit's cosine") for name in DISTANCES},
}


def drawn(draws: int, verb_weights: Floats, noun_weights: Floats) -> Corpus:
    random, matrix = np.random.default_rng(0), Sparse((len(verb_weights), len(noun_weights)))
    for size in np.diff(np.linspace(0, draws, 11).astype(int)):
        cells = [random.choice(len(w), size, p=w / w.sum()) for w in (verb_weights, noun_weights)]
        matrix += Sparse((np.ones(size), cells), shape=matrix.shape)
    pairs = matrix.tocoo()
    words = {
        side: pd.Categorical.from_codes(codes, [f"w{rank}" for rank in range(size)])
        for side, codes, size in zip(
            ("predicate", "argument"), pairs.coords, matrix.shape, strict=True
        )
    }
    return Corpus.from_pairs(pd.DataFrame({"relation": "dobj", **words, "count": pairs.data}))


def workloads() -> dict[str, Corpus]:
    english = load_corpus("english")["dobj"]
    return {
        "the paper's NYT size": drawn(
            29_149_574, (np.arange(5_782) + 12.0) ** -1.6, (np.arange(57_480) + 50.0) ** -1.6
        ),
        "bundled English objects": Corpus.from_pairs(english.to_frame().assign(relation="dobj")),
    }


def ours(path: Path) -> tuple[dict[str, float], Floats]:
    corpus = read_bundled(path, "workload")
    counts = corpus["dobj"]
    verb = counts.predicates.words[np.argsort(-counts.predicate_totals)[100]]
    test = hold_out(counts, np.random.default_rng(0)).sample(3_000, random_state=0)
    task = make_task(corpus, test=load_corpus(test))
    warm_up()

    def one_verb(**settings: float) -> Floats:
        model = RSP(**settings).fit(corpus)
        model.neighbours(verb)
        return model.score_arguments(verb)

    def all_similarities(distance: str) -> float:
        return median_seconds(
            lambda value: similarities(counts, Ranking("ar", value, 0.5), distance), ALPHAS
        )

    times = {"alpha": median_seconds(lambda value: one_verb(alpha1=value), ALPHAS)}
    scores = one_verb()
    times["delta"] = median_seconds(lambda value: one_verb(delta=value), (1, 1.5, 2.25, 3, 6))
    one_verb()
    times["d"] = median_seconds(lambda value: one_verb(d=value), (0.001, 0.02, 0.1, 0.5, 0.9))
    times["largest d"] = seconds(lambda: one_verb(d=0.99))
    times["cosine"] = all_similarities("cosine")
    times["evaluation"] = median_seconds(
        lambda value: evaluate({"rsp": RSP(alpha1=value)}, task, "all"), ALPHAS
    )
    times["memory"] = peak_gigabytes()
    for distance in list(DISTANCES)[1:]:
        times[distance] = all_similarities(distance)
    return times, scores


def peers(path: Path) -> tuple[float, float, Floats]:
    from implicit.nearest_neighbours import all_pairs_knn
    from sklearn.metrics.pairwise import cosine_similarity

    counts = read_bundled(path, "workload")["dobj"]
    preferences, walks = adjusted(counts, 0.2, 0.6), []

    def textbook() -> None:
        step = cosine_similarity(preferences) ** 1.75
        step /= step.sum(axis=1, keepdims=True)
        walks.append(0.995 * np.linalg.solve(np.eye(len(step)) - 0.005 * step, step))

    by_noun = sparse.csr_matrix(unit_length(preferences).T)
    with warnings.catch_warnings(action="ignore"):
        knn = median_seconds(
            lambda _: all_pairs_knn(by_noun, 100, CORES, show_progress=False), range(3)
        )
    return seconds(textbook), knn, walks[0][np.argsort(-counts.predicate_totals)[100]] @ preferences


def command_seconds(*arguments: str) -> float:
    command = [sys.executable, "-m", "rsp_ui", *arguments]
    return median_seconds(
        lambda _: subprocess.run(command, capture_output=True, check=True), range(3)
    )


def main() -> None:
    for arguments in ("--help",), ("neighbours", "eat"):
        print(f"`rsp {' '.join(arguments)}`: {command_seconds(*arguments):.2f} s")
    for name, corpus in workloads().items():
        with tempfile.TemporaryDirectory() as folder:
            write_corpus(corpus, path := Path(folder, "workload.parquet"))
            times, scores = in_fresh_process(ours, path)
            times["command"] = command_seconds(
                "prefer", corpus["dobj"].predicates.words[100], "--corpus", str(path)
            )
            textbook, knn, expected = in_fresh_process(peers, path)
        (verbs, nouns), pairs = corpus["dobj"].shape, corpus["dobj"].matrix.nnz
        print(
            f"\n{name}: {verbs:,} × {nouns:,}, {pairs:,} pairs. Textbook {textbook:.2f} s, implicit"
            f" {knn:.2f} s."
        )
        header("Work", "Seconds", "Times as fast")
        for key, (label, peer) in WORK.items():
            speedup = {"the textbook": textbook, "implicit's cosine": knn}[peer] / times[key]
            row(label, times[key], f"{speedup:.1f} × {peer}")
        error = np.max(np.abs(scores - expected) / np.where(expected > 0, expected, 1))
        print(
            f"\nPeak memory {times['memory']:.2f} GB. Largest relative error of a score"
            f" {error:.1e}."
        )
