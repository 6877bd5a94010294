"""`event:neural`: two networks read the whole sentence, and their word is joined with the judge's.

A linear readout of each network's hidden states says how plausible the sentence is, and how
typical. A second, small regression weighs those with the judge's rating and the sentence's
log-probability. scripts/judge/fit_neural.py fits both.
"""

import functools
import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from rsp_core.corpora.catalog import data_file
from rsp_core.errors import UnavailableError
from rsp_core.models.event.formula import EVENT, PAIR, Weights, chance
from rsp_core.models.event.judge import Judged
from rsp_core.models.event.scale import (
    CANNOT_TELL,
    DOUBTFUL,
    IMPLAUSIBLE,
    PLAUSIBLE,
    VERY_PLAUSIBLE,
    Scale,
    stored_scale,
)
from rsp_core.models.event.wording import texts_of
from rsp_core.models.neural import causal, hub
from rsp_core.models.neural.sentence_encoder import sentence_states
from rsp_core.models.neural.surprisal import check_language, least_expected_words
from rsp_core.numeric.arrays import Floats, blocks
from rsp_core.runtime import score_store
from rsp_core.runtime.progress import each

NETWORKS = hub.NETWORKS["event:neural"]
SOURCES = ["counts"] * 4 + ["language_model"] * 5 + ["vectors"] * 2  # of each input of `joined`
_FOUND = {
    VERY_PLAUSIBLE: "It reads like sentences that were rated highest",
    PLAUSIBLE: "It reads like sentences that were rated plausible",
    DOUBTFUL: "It reads like sentences that were rated in the middle",
    CANNOT_TELL: "Sentences that read like it were rated both high and low",
    IMPLAUSIBLE: "It reads like sentences that were rated implausible",
}
_SIDES = {VERY_PLAUSIBLE: 1, PLAUSIBLE: 1, IMPLAUSIBLE: -1}
_LAYER = 20  # of the language model's 32
_TEXTS_AT_ONCE = 500  # so that a cancelled list keeps most of its work


class States(NamedTuple):
    """A row for each text."""

    of_language_model: Floats
    of_encoder: Floats
    surprisal: Floats  # the mean over its tokens, the highest, and that of its last two


def check_networks() -> None:
    for network in NETWORKS:
        if not network.is_usual():
            raise UnavailableError(
                f"event:neural was fitted to {network.usual}, and its weights would give nonsense "
                f"with {network.name}. Unset {network.variable}; the model lm takes any network."
            )


@functools.cache
def stored_weights() -> Weights:
    with np.load(data_file("judge-neural.npz")) as arrays:
        weights = dict(arrays)
    if weights["networks"].tolist() != [network.revision for network in NETWORKS]:
        raise UnavailableError("The weights of event:neural were fitted to other networks.")
    return weights


def scale() -> Scale:
    return stored_scale("judge-neural", "english")


def states_of(texts: Sequence[str]) -> States:
    reads = causal.with_states(texts, _LAYER)
    surprisals = [-read.log_probabilities for read in reads]
    return States(
        np.array([read.states for read in reads], np.float32),
        sentence_states(texts),
        np.array([[own.mean(), own.max(), own[-2:].sum()] for own in surprisals], np.float32),
    )


def readouts(weights: Weights, states: States) -> Floats:
    """For each text: plausible and typical by the language model, its surprisal, and the first two
    by the encoder."""
    by_model = (states.of_language_model - weights["model mean"]) @ weights["model readout"]
    by_encoder = (states.of_encoder - weights["encoder mean"]) @ weights["encoder readout"]
    return np.hstack([by_model, (states.surprisal - weights["usual surprisal"]) / 5, by_encoder])


def read(texts: Sequence[str]) -> Floats:
    """The `readouts` of these texts, which are kept on disk."""
    weights = stored_weights()
    digest = hashlib.sha256(b"".join(values.tobytes() for values in weights.values())).hexdigest()

    def of_some(part: slice) -> list[Floats]:
        return score_store.kept(digest, texts[part], lambda new: readouts(weights, states_of(new)))

    found = each(blocks(len(texts), _TEXTS_AT_ONCE), lambda part: "", of_some)
    return np.array([row for some in found for row in some]).reshape(-1, len(SOURCES) - 4)


def by_counts(judged: Judged, size: int) -> Floats:
    """What the judge says of each item, about 0 for an average one, and zeros where it gives no
    verdict. Its word on a plain clause is weighed apart, since there it has read all."""
    items = judged.items.query("is_tested and not is_doubtful")
    rating, score = (items["rating"] - 4) / 3, 2 * items["possible"] * items["typical"] - 0.6
    is_plain = items["form"].isin([PAIR, EVENT])
    table = pd.concat([rating, score, rating * is_plain, score * is_plain], axis=1)
    return table.reindex(range(size), fill_value=0).to_numpy()


def joined(weights: Weights, inputs: Floats) -> tuple[Floats, Floats]:
    """The rating, and each input's term in the log-odds of being typical."""
    lowest, reach = weights["rating range"]
    rating = lowest + reach * chance(
        np, inputs @ weights["plausible"][1:] + weights["plausible"][0]
    )
    return rating.clip(1, 7), inputs * weights["typical"][1:]


def rate(judged: Judged) -> pd.DataFrame:
    """For each item that makes a text: its `score`, the factor `by_` each source, the `RATINGS`
    and the `verdict`."""
    parts, weights = judged.cast.parts, stored_weights()
    texts = pd.Series(texts_of(parts), dtype=object)
    if "sentence" in parts:
        check_language(texts.tolist())
    counts, texts = by_counts(judged, len(texts)), texts[texts != ""]
    ratings, terms = joined(weights, np.hstack([counts[texts.index], read(texts.tolist())]))
    sums = pd.DataFrame(terms.T).groupby(SOURCES).sum().T
    sums["counts"] += weights["typical"][0]
    factors = np.exp(sums / 2).add_prefix("by_")
    forms = np.full(len(texts), int("sentence" in parts))
    words = scale().in_words(ratings, forms, np.zeros_like(forms, bool))
    figures = [factors.prod(axis=1).rename("score"), words, factors]
    return pd.concat(figures, axis=1).set_axis(texts.index)


def reasons(judged: Judged, rated: pd.DataFrame, of_counts: pd.DataFrame) -> list[str]:
    """The networks give none, so it says what they found, and what the counts have to add.
    `of_counts` has the judge's own ratings, verdicts and reasons."""
    parts, is_low = judged.cast.parts, rated["verdict"] == IMPLAUSIBLE
    least_expected = {}
    if "sentence" in parts:
        texts = pd.Series(texts_of(parts))[rated.index[is_low]]
        least_expected = dict(zip(texts.index, least_expected_words(texts.tolist()), strict=True))
    counted, said = of_counts.to_dict("index"), []
    for item, verdict in rated["verdict"].items():
        word, other = least_expected.get(item), counted.get(item, {"verdict": CANNOT_TELL})
        reason = _FOUND[verdict] + (
            f". For its frequency, “{word}” surprises most." if word else "."
        )
        if other["verdict"] in _SIDES and _SIDES[other["verdict"]] == _SIDES.get(verdict):
            reason += f" The counts agree: {other['reason'][0].lower()}{other['reason'][1:]}"
        elif other["verdict"] in _SIDES:
            reason += f" The counts alone would give {other['predicted_rating']:.1f}."
        said.append(reason)
    return said
