"""Single words as vectors, from a pretrained encoder."""

import functools
import threading
from collections.abc import Sequence

import numpy as np

from rsp_core.corpora.catalog import bundled_corpus
from rsp_core.models.neural import hub
from rsp_core.numeric.arrays import Floats, blocks, largest
from rsp_core.runtime.progress import steps

_KEPT = 100_000  # words
_FOR_THE_CENTRE = 1_000  # of the commonest English nouns
_loading = threading.Lock()


def embed(words: Sequence[str]) -> Floats:
    """Of unit length, and centred, so that unrelated words have a cosine near 0."""
    with _loading:
        encoder = _encoder(hub.ENCODER.fingerprint())
    return encoder.embed(words)


@functools.lru_cache(maxsize=1)
def _encoder(fingerprint: str) -> "_Encoder":
    return _Encoder()


class _Encoder:
    def __init__(self) -> None:
        self._tokeniser, self._network = hub.load(hub.ENCODER, "AutoModel")
        self._known: dict[str, Floats] = {}
        self._turn = threading.Lock()
        counts = bundled_corpus("english")["dobj"]
        common = counts.arguments.words[largest(counts.argument_totals, _FOR_THE_CENTRE)]
        self._centre = self._encode(common.tolist()).mean(axis=0)

    def embed(self, words: Sequence[str]) -> Floats:
        known = self._known = {} if len(self._known) > _KEPT else self._known
        new = sorted(
            {word for word in words if word not in known}, key=lambda word: (len(word), word)
        )
        for part in steps(blocks(len(new), 256), "encoding words"):
            known.update(zip(new[part], _unit(self._encode(new[part]) - self._centre), strict=True))
        return np.array([known[word] for word in words], np.float32).reshape(
            len(words), len(self._centre)
        )

    def _encode(self, words: list[str]) -> Floats:
        import torch

        with self._turn, torch.inference_mode():
            tokens = self._tokeniser(
                words, padding=True, truncation=True, max_length=16, return_tensors="pt"
            )
            states = self._network(**tokens).last_hidden_state
            return _unit((states * tokens["attention_mask"][..., None]).sum(dim=1).float().numpy())


def _unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
