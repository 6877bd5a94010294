"""log p(continuation | prefix) under a causal language model, for many pairs at once.

The texts form a tree of tokens, and each node goes through the network once. Several branches
share a sequence, in which a token attends only to its own ancestors.
"""

import functools
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from rsp_core.models.neural import hub
from rsp_core.numeric.arrays import Floats
from rsp_core.runtime import score_store
from rsp_core.runtime.progress import steps

Tokens = tuple[int, ...]
Text = tuple[str, str]  # a prefix and its continuation

_NODES = 256  # in one sequence; attention grows with the square of it
_LONGEST = 64  # tokens of a text
_loading = threading.Lock()


def log_probabilities(texts: Sequence[Text]) -> Floats:
    """A space goes between prefix and continuation. Scores are kept on disk."""

    def compute(new: list[Text]) -> Floats:
        return scorer().log_probabilities(new)

    folder = hub.LANGUAGE_MODEL.folder()
    assert folder
    weights = sorted((file.name, file.stat().st_mtime_ns) for file in folder.glob("*.safetensors"))
    return score_store.kept(repr((folder, weights)), texts, compute)


def scorer() -> "Scorer":
    with _loading:
        return _scorer(hub.LANGUAGE_MODEL.name)


@functools.lru_cache(maxsize=1)
def _scorer(name: str) -> "Scorer":
    return Scorer()


class Scorer:
    def __init__(self, precision: str | None = None) -> None:
        """By default in bfloat16 where the processor has it, and else in float32."""
        import torch

        has_bfloat = getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
        self.dtype = getattr(torch, precision or ("bfloat16" if has_bfloat else "float32"))
        self.tokeniser, self.network = hub.load(
            hub.LANGUAGE_MODEL, "AutoModelForCausalLM", dtype=self.dtype
        )
        self._start = self.tokeniser.bos_token_id or self.tokeniser.eos_token_id or 0
        # In float32, since bfloat16 has three digits and the scores are differences of logits.
        self._output = self.network.get_output_embeddings().weight.detach().float()
        self._turn = threading.Lock()
        self._shares = True
        self._shares = self._sharing_is_faithful()

    def log_probabilities(self, texts: Sequence[Text]) -> Floats:
        def encoded(strings: list[str]) -> list[Tokens]:
            found = self.tokeniser(strings, add_special_tokens=False, split_special_tokens=True)[
                "input_ids"
            ]
            return [(self._start, *ids[:_LONGEST]) for ids in found]

        wholes = encoded([f"{prefix} {rest}" for prefix, rest in texts])
        starts = map(len, encoded([prefix for prefix, _ in texts]))
        asked: dict[Tokens, list[tuple[int, int]]] = defaultdict(list)  # the text, the next token
        for at, (whole, start) in enumerate(zip(wholes, starts, strict=True)):
            for end in range(start, len(whole)):
                asked[whole[:end]].append((at, whole[end]))
        totals = np.zeros(len(texts))
        for nodes in steps(list(self._sequences(sorted(asked))), "reading"):
            owners, rows, tokens = np.array(
                [(at, row, token) for row, node in enumerate(nodes) for at, token in asked[node]]
            ).T
            with self._turn:
                np.add.at(totals, owners, self._next_tokens(nodes)[rows, tokens])
        return totals

    def _sequences(self, ordered: list[Tokens]) -> Iterator[list[Tokens]]:
        """In sorted order, neighbours share the most."""
        nodes: list[Tokens] = []
        size = 0
        for node in ordered:
            shared = _shared(nodes[-1], node) if nodes else 0
            branches = nodes and shared < len(nodes[-1])
            if nodes and (size + len(node) - shared > _NODES or (branches and not self._shares)):
                yield nodes
                nodes, size, shared = [], 0, 0
            nodes.append(node)
            size += len(node) - shared
        if nodes:
            yield nodes

    def _next_tokens(self, nodes: list[Tokens]) -> Floats:
        """For each node, the log-probability of every token after it."""
        import torch

        if not self._shares:
            return self._plainly(nodes[-1])[[len(node) - 1 for node in nodes]]
        paths = sorted({node[:end] for node in nodes for end in range(1, len(node) + 1)})
        place = {path: at for at, path in enumerate(paths)}
        sees = np.eye(len(paths), dtype=bool)
        for at, path in enumerate(paths[1:], 1):
            sees[at] |= sees[place[path[:-1]]]
        mask = torch.where(torch.from_numpy(sees), 0, torch.finfo(self.dtype).min).to(self.dtype)
        with torch.inference_mode():
            states = self.network.base_model(
                input_ids=torch.tensor([[path[-1] for path in paths]]),
                position_ids=torch.tensor([[len(path) - 1 for path in paths]]),
                attention_mask=mask[None, None],
                use_cache=False,
            ).last_hidden_state[0, [place[node] for node in nodes]]
            return (states.float() @ self._output.T).log_softmax(-1).numpy()

    def _plainly(self, tokens: Tokens) -> Floats:
        import torch

        with torch.inference_mode():
            return self.network(torch.tensor([tokens])).logits[0].float().log_softmax(-1).numpy()

    def _sharing_is_faithful(self) -> bool:
        """Some architectures ignore the mask or the positions, or rescale their logits."""
        first, second = (
            (self._start, *self.tokeniser.encode(text, add_special_tokens=False))
            for text in ("The dog will chase the", "The chef will cook the")
        )
        try:
            shared = self._next_tokens([first, second])
        except (TypeError, ValueError, RuntimeError):
            return False
        plain = np.array([self._plainly(tokens)[-1] for tokens in (first, second)])
        rounding = 0.3 if self.dtype.itemsize < 4 else 1e-3
        return bool((np.exp(plain) * np.abs(shared - plain)).sum(axis=1).max() < rounding)


def _shared(first: Tokens, second: Tokens) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(first), len(second)))
