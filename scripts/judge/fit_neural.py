"""Fit `event:neural`, and write data/judge-neural.npz and data/judge-neural.json.

Usage: RSP_SHARED=FOLDER python -m scripts.judge.fit_neural

Run it after scripts.judge.fit. Reading the texts takes about 20 minutes on two cores. Their states
stay in the cache folder, so a stopped run goes on where it was. The second regression and the
intervals are fitted to readouts that have seen neither the item's verb nor, for a sentence, its
structure.
"""

import json
from dataclasses import asdict

import numpy as np
import pandas as pd
from scipy.linalg import solve
from scipy.optimize import least_squares

from rsp_core import load_corpus
from rsp_core.corpora.catalog import data_file
from rsp_core.corpora.events import parts_of
from rsp_core.models.event import formula, neural
from rsp_core.models.event.formula import Weights
from rsp_core.models.event.judge import judge
from rsp_core.models.event.scale import Scale
from rsp_core.models.event.wording import texts_of
from rsp_core.numeric.arrays import Floats, blocks
from rsp_core.runtime import score_store
from scripts.judge import calibration, items

# How many of the pairs and events are put into sentences.
SAMPLES = {
    "typicality": 4500,
    "sp10k-subjects": 300,
    "event": 1200,
    "everyday": 700,
    "hard": 900,
    "drawn": 400,
    "phrase": 400,
    "adjective": 200,
}
_PENALTY = 1.0  # for each number of a state, once they are standardised
_MODEL_SHARE = 0.7  # the scale of the language model's states beside the encoder's
_WIDTHS = 1920, 1536  # of the two states


def rated_tables() -> list[pd.DataFrame]:
    """Pairs and events, and sentences, each with its `text` and `fold`."""
    words = items.for_fitting("english")[0].query("set in @SAMPLES")
    spelled = words["predicate"] + words["argument"] + words["others"]
    place = pd.util.hash_pandas_object(spelled, index=False).groupby(words["set"]).rank()
    words = words[place <= words["set"].map(SAMPLES)].reset_index(drop=True)
    words["fold"] = words["predicate"].map(items.fold_of)
    sentences = items.sentences_for_fitting("english")
    sentences["fold"] = sentences["set"].factorize(sort=True)[0] % items.FOLDS
    return [each.assign(text=texts_of(parts_of(each))) for each in (words, sentences)]


def states_of(texts: list[str]) -> neural.States:
    def compute(new: list[str]) -> Floats:
        return np.hstack(neural.states_of(new))

    key = repr(["states", *(network.fingerprint() for network in neural.NETWORKS)])
    distinct, rows = sorted(set(texts)), []
    for part in blocks(len(distinct), 500):
        rows += score_store.kept(key, distinct[part], compute)
    table = np.array(rows, np.float32)[pd.Index(distinct).get_indexer(texts)]
    return neural.States(*np.split(table, np.cumsum(_WIDTHS), axis=1))


def fit_readouts(states: neural.States, rated: pd.DataFrame) -> Weights:
    """Two ridge regressions: to the ratings of plausibility, and to those of typicality."""
    both = np.hstack(states[:2])
    mean, spread = both.mean(axis=0), both.std(axis=0) + 1e-5
    spread[: _WIDTHS[0]] /= _MODEL_SHARE
    scaled, readouts = (both - mean) / spread, []
    is_typicality = rated["is_typicality"].to_numpy(bool)
    for rows in (~is_typicality, is_typicality):
        inputs = scaled[rows] - scaled[rows].mean(axis=0)
        system = inputs.T @ inputs + _PENALTY * len(mean) * np.eye(len(mean), dtype=np.float32)
        wanted = (rated["rating"].to_numpy(np.float32)[rows] - 4) / 3
        readouts.append(solve(system, inputs.T @ wanted, assume_a="pos") / spread)
    means, weights = (np.split(each, _WIDTHS[:1]) for each in (mean, np.column_stack(readouts)))
    return {
        "model mean": means[0],
        "encoder mean": means[1],
        "model readout": weights[0],
        "encoder readout": weights[1],
        "usual surprisal": states.surprisal.mean(axis=0),
    }


def fit_join(inputs: Floats, rated: pd.DataFrame) -> Weights:
    size, ratings = inputs.shape[1] + 1, rated["rating"].to_numpy(float)
    is_typicality = rated["is_typicality"].to_numpy(bool)

    def unpacked(values: Floats) -> Weights:
        names = "plausible", "typical", "rating range"
        return dict(zip(names, np.split(values, [size, 2 * size]), strict=True))

    def errors(values: Floats) -> Floats:
        weights = unpacked(values)
        rating, terms = neural.joined(weights, inputs)
        typical = 1 + 6 * formula.chance(np, weights["typical"][0] + terms.sum(axis=1))
        # The score must also put the impossible last, so it hears a little of plausibility.
        of_score = (typical - ratings) * np.where(is_typicality, 1, 0.4)
        return np.r_[(rating - ratings)[~is_typicality], of_score, 3 * values[: 2 * size]]

    start = np.r_[np.zeros(2 * size), 1.2, 5.6]
    return unpacked(least_squares(errors, start, loss="soft_l1").x)


def fit() -> tuple[Weights, pd.DataFrame]:
    """The weights, and the items with what readouts that are new to them predict."""
    tables, corpus = rated_tables(), load_corpus()
    counts = [neural.by_counts(judge(corpus, parts_of(each)), len(each)) for each in tables]
    rated = pd.concat(tables, ignore_index=True)
    states = states_of(rated["text"].tolist())
    unseen = np.zeros((len(rated), len(neural.SOURCES) - counts[0].shape[1]))
    for fold in range(items.FOLDS):
        is_out = (rated["fold"] == fold).to_numpy()
        weights = fit_readouts(neural.States(*(each[~is_out] for each in states)), rated[~is_out])
        unseen[is_out] = neural.readouts(weights, states)[is_out]
    inputs = np.hstack([np.vstack(counts), unseen])
    weights = fit_readouts(states, rated) | fit_join(inputs, rated)
    rating, terms = neural.joined(weights, inputs)
    form = np.where(rated["sentence"].notna(), formula.EVENT, formula.PAIR)
    return weights, rated.assign(predicted=rating, score=terms.sum(axis=1), form=form)


def scale_of(unseen: pd.DataFrame) -> Scale:
    """Its forms are items in columns, and sentences."""
    return calibration.scale_of(unseen[~unseen["is_typicality"].astype(bool)])


def main() -> None:
    neural.check_networks()
    weights, unseen = fit()
    weights["networks"] = np.array([network.revision for network in neural.NETWORKS])
    np.savez_compressed(data_file("judge-neural.npz"), allow_pickle=False, **weights)
    content = json.dumps({"english": asdict(scale_of(unseen))})
    data_file("judge-neural.json").write_text(content + "\n", "utf-8")


if __name__ == "__main__":
    main()
