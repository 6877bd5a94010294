"""Each model's default fit and evaluation on the bundled English objects, from a cold process."""

import os
import tempfile

from benchmarks.measure import header, in_fresh_process, peak_gigabytes, row, seconds
from rsp_core import MODELS, evaluate, load_corpus, make_model, make_task
from rsp_core.models.neural.base import NeuralModel


def fit_and_evaluate(name: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RSP_CACHE_DIR"] = folder
        task = make_task(load_corpus("english"))
        return seconds(lambda: evaluate({name: make_model(name)}, task)), peak_gigabytes()


def main() -> None:
    header("Model", "Seconds", "Peak GB")
    for name in (name for name, model in MODELS.items() if not issubclass(model, NeuralModel)):
        row(name, *in_fresh_process(fit_and_evaluate, name))
