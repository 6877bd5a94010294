"""Whole sentences as vectors, from a network that was trained to tell what follows from what."""

import functools
import threading
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from rsp_core.models.neural import hub
from rsp_core.models.neural.causal import unit_states
from rsp_core.numeric.arrays import Floats, blocks
from rsp_core.runtime.progress import steps

_LAYERS = 9, 10  # of 12; the last ones serve its own task only
_TOKENS_AT_ONCE = 512
_turn = threading.Lock()


def sentence_states(texts: Sequence[str]) -> Floats:
    """For each, the mean hidden state of its tokens in each of the `_LAYERS`."""
    import torch

    with _turn:
        tokeniser, network = _loaded(hub.SENTENCE_ENCODER.fingerprint())
        encoded = tokeniser(list(texts), split_special_tokens=True)["input_ids"]
    by_length = defaultdict(list)  # so that there is no padding, and no row depends on another
    for row, tokens in enumerate(encoded):
        by_length[len(tokens)].append(row)
    batches = [
        rows[part]
        for length, rows in by_length.items()
        for part in blocks(len(rows), _TOKENS_AT_ONCE // length)
    ]
    states = np.empty((len(texts), len(_LAYERS) * network.config.hidden_size), np.float32)
    for rows in steps(batches, "encoding sentences"):
        with _turn, torch.inference_mode():
            out = network(torch.tensor([encoded[row] for row in rows]), output_hidden_states=True)
        layers = (unit_states(out.hidden_states[layer].numpy()) for layer in _LAYERS)
        states[rows] = np.hstack([each[:, 1:].mean(axis=1) for each in layers])
    return states


@functools.lru_cache(maxsize=1)
def _loaded(fingerprint: str) -> tuple[Any, Any]:
    tokeniser, network = hub.load(hub.SENTENCE_ENCODER, "AutoModel")
    del network.encoder.layer[max(_LAYERS) :]
    return tokeniser, network
