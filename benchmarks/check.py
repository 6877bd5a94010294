"""`rsp check` from a cold process, on pairs that are drawn from the bundled English objects."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measure import header, row, seconds
from rsp_core import load_corpus


def main() -> None:
    counts, random = load_corpus()["dobj"], np.random.default_rng(5)

    def drawn(side: str, size: int) -> np.ndarray:
        words, totals = counts.side(side)
        return random.choice(words.words, size, p=np.sqrt(totals) / np.sqrt(totals).sum())

    header("Pairs", "Seconds")
    with tempfile.TemporaryDirectory() as folder:
        for size in (2_000, 20_000):
            file = Path(folder, "pairs.csv")
            pairs = {"verb": drawn("predicate", size), "noun": drawn("argument", size)}
            pd.DataFrame(pairs).to_csv(file, index=False)
            command = [sys.executable, "-m", "rsp_ui", "check", str(file), "--format", "csv"]
            row(
                f"{size:,}",
                seconds(partial(subprocess.run, command, capture_output=True, check=True)),
            )
