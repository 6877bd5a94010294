"""Building from CoNLL-U against a plain loop over `conllu`, and from raw text."""

import os
import resource
import tempfile
from collections import Counter
from pathlib import Path

import conllu

from benchmarks.measure import header, row, seconds
from rsp_core.ingest.build import Recipe, Workplace, count_pairs
from rsp_core.ingest.sources import find_sources
from rsp_core.numeric.parallel import CORES


def treebank() -> Path:
    if "RSP_SHARED" not in os.environ:
        raise SystemExit("RSP_SHARED must name a folder with treebanks/en_ewt-ud-test.conllu.")
    return Path(os.environ["RSP_SHARED"], "treebanks", "en_ewt-ud-test.conllu")


def sentences(path: Path) -> list[str]:
    lines = path.read_text("utf-8").splitlines()
    return [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]


def plain_loop(path: Path) -> Counter[tuple[str, str]]:
    pairs: Counter[tuple[str, str]] = Counter()
    with path.open(encoding="utf-8") as file:
        for tree in conllu.parse_incr(file):
            lemmas = {token["id"]: token["lemma"] for token in tree}
            pairs.update((lemmas[t["head"]], t["lemma"]) for t in tree if t["deprel"] == "obj")
    return pairs


def build(path: Path, processes: int) -> tuple[int, float]:
    read: Counter[str] = Counter()
    took = seconds(
        lambda: read.update(count_pairs(find_sources([path]), Recipe(), Workplace(processes)).read)
    )
    return read["tokens"], took


def main() -> None:
    header("Input", "Tokens", "Tokens/s", "Comparison")
    with tempfile.TemporaryDirectory() as folder:
        trees, text = Path(folder, "trees.conllu"), Path(folder, "text.txt")
        trees.write_text(treebank().read_text("utf-8") * 60, "utf-8")
        plain = seconds(lambda: plain_loop(trees))
        for processes in (1, CORES):
            tokens, took = build(trees, processes)
            row(
                f"CoNLL-U, {processes} at a time",
                f"{tokens:,}",
                f"{tokens / took:,.0f}",
                f"{plain / took:.1f} × the plain loop",
            )

        if "RSP_TEXT" in os.environ:
            text.write_text(Path(os.environ["RSP_TEXT"]).read_text("utf-8")[:16_000_000], "utf-8")
        else:
            some = sentences(treebank())
            text.write_text(
                "\n\n".join([" ".join(some[i : i + 5]) for i in range(0, len(some), 5)] * 120),
                "utf-8",
            )
        tokens, took = build(text, CORES)
        row(
            f"Raw English, {CORES} at a time",
            f"{tokens:,}",
            f"{tokens / took:,.0f}",
            f"{tokens / took / CORES:,.0f} a core, start-up included",
        )
    print(
        "\nPeak memory of a worker:"
        f" {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e6:.1f} GB."
    )
