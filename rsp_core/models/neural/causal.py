"""A causal language model's log-probabilities and hidden states, for many texts at once.

The texts form a tree of tokens, and each node goes through the network once. Several branches
share a sequence, in which a token attends only to its own ancestors.
"""

import functools
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rsp_core.errors import LimitError
from rsp_core.models.neural import hub
from rsp_core.numeric.arrays import Floats, ratio
from rsp_core.runtime import score_store
from rsp_core.runtime.progress import steps

Tokens = tuple[int, ...]
Text = tuple[str, str]  # a prefix and its continuation

_NODES = 256  # in one sequence; attention grows with the square of it
_loading = threading.Lock()


class Read(NamedTuple):
    """One text. For each token: its log-probability in nats, and where it `ends` in the text.
    `states` joins the last token's hidden state with the mean of all, if a layer was asked for."""

    log_probabilities: Floats
    ends: Floats
    states: Floats


def log_probabilities(texts: Sequence[Text]) -> Floats:
    """Of each continuation. A space goes between it and its prefix."""
    found = tokens_of([f"{prefix} {rest}" for prefix, rest in texts])
    return np.array(
        [
            read.log_probabilities[read.ends > len(prefix)].sum()
            for read, (prefix, _) in zip(found, texts, strict=True)
        ]
    )


def tokens_of(texts: Sequence[str]) -> list[Read]:
    """Without hidden states. They are kept on disk."""
    return _kept(texts, lambda new: reader().read(new))


def with_states(texts: Sequence[str], layer: int) -> list[Read]:
    """After this, `tokens_of` needs no second pass."""
    reads = dict(zip(texts, reader().read(texts, layer), strict=True))
    _kept(texts, lambda new: [reads[text] for text in new])
    return [reads[text] for text in texts]


def _kept(texts: Sequence[str], read: Callable[[list[str]], list[Read]]) -> list[Read]:
    def compute(new: list[str]) -> Iterator[Floats]:
        return (np.r_[each.log_probabilities, each.ends] for each in read(new))

    kept = score_store.kept(hub.LANGUAGE_MODEL.fingerprint(), texts, compute)
    return [Read(each[: len(each) // 2], each[len(each) // 2 :], np.empty(0)) for each in kept]


def reader() -> "Reader":
    with _loading:
        return _reader(hub.LANGUAGE_MODEL.fingerprint())


@functools.lru_cache(maxsize=1)
def _reader(fingerprint: str) -> "Reader":
    return Reader()


class Reader:
    def __init__(self) -> None:
        self.tokeniser, self.network = hub.load(hub.LANGUAGE_MODEL, "AutoModelForCausalLM")
        self._start = self.tokeniser.bos_token_id or self.tokeniser.eos_token_id or 0
        self._turn = threading.Lock()
        self._shares = True
        self._shares = self._sharing_is_faithful()

    def read(self, texts: Sequence[str], layer: int | None = None) -> list[Read]:
        encoded = self.tokeniser(
            list(texts),
            add_special_tokens=False,
            split_special_tokens=True,
            return_offsets_mapping=True,
        )
        wholes = [(self._start, *ids) for ids in encoded["input_ids"]]
        if max(map(len, wholes)) > (most := self.network.config.max_position_embeddings):
            raise LimitError(f"The language model reads up to {most:,} tokens in one item.")
        found: dict[Tokens, tuple[Floats, Floats]] = {}
        for some in steps(list(self._sequences(sorted(set(wholes)))), "reading"):
            with self._turn:
                found |= self._read_together(some, layer)
        return [
            Read(found[whole][0], np.array([end for _, end in spans], float), found[whole][1])
            for whole, spans in zip(wholes, encoded["offset_mapping"], strict=True)
        ]

    def _sequences(self, ordered: list[Tokens]) -> Iterator[list[Tokens]]:
        """In sorted order, neighbours share the most."""
        some: list[Tokens] = []
        size = 0
        for tokens in ordered:
            shared = _shared(some[-1], tokens) if some else 0
            if some and (size + len(tokens) - shared > _NODES or not self._shares):
                yield some
                some, size, shared = [], 0, 0
            some.append(tokens)
            size += len(tokens) - shared
        yield some

    def _read_together(
        self, texts: list[Tokens], layer: int | None
    ) -> dict[Tokens, tuple[Floats, Floats]]:
        # Nothing follows a last token, so it goes through the network only for its state.
        reach = [max(len(text) - (layer is None), 1) for text in texts]
        paths = sorted(
            {t[: end + 1] for t, size in zip(texts, reach, strict=True) for end in range(size)}
        )
        place = {path: at for at, path in enumerate(paths)}
        next_tokens, states = self._run(paths, place, layer)
        found = {}
        for text, size in zip(texts, reach, strict=True):
            nodes = [place[text[: end + 1]] for end in range(size)]
            own = next_tokens[nodes[: len(text) - 1], list(text[1:])]
            found[text] = own, np.r_[states[nodes[-1]], states[nodes[1:] or nodes].mean(axis=0)]
        return found

    def _run(
        self, paths: list[Tokens], place: dict[Tokens, int], layer: int | None
    ) -> tuple[Floats, Floats]:
        """For each node, the log-probability of every token after it, and its hidden state."""
        import torch

        tree = {}
        if self._shares:
            sees = np.eye(len(paths), dtype=bool)
            for at, path in enumerate(paths[1:], 1):
                sees[at] |= sees[place[path[:-1]]]
            mask = torch.where(torch.from_numpy(sees), 0, torch.finfo(torch.float32).min)
            positions = torch.tensor([[len(path) - 1 for path in paths]])
            tree = {"attention_mask": mask[None, None], "position_ids": positions}
        with torch.inference_mode():
            tokens = torch.tensor([[path[-1] for path in paths]])
            out = self.network(tokens, use_cache=False, output_hidden_states=True, **tree)
            states = (
                np.empty((len(paths), 0)) if layer is None else out.hidden_states[layer][0].numpy()
            )
            return out.logits[0].log_softmax(-1).numpy(), unit_states(states)

    def _sharing_is_faithful(self) -> bool:
        """Some architectures ignore the mask or the positions."""
        texts = ["The dog will chase the cat.", "The chef will cook the rice."]
        try:
            shared = self.read(texts)
        except (TypeError, ValueError, RuntimeError, IndexError):
            return False
        self._shares = False
        return all(
            np.allclose(together.log_probabilities, alone.log_probabilities, atol=1e-3)
            for together, alone in zip(shared, self.read(texts), strict=True)
        )


def unit_states(states: Floats) -> Floats:
    """Some tokens' states are a hundred times as long as the others'."""
    return ratio(states, np.linalg.norm(states, axis=-1, keepdims=True))


def _shared(first: Tokens, second: Tokens) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(first), len(second)))
