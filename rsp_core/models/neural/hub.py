"""Which networks the neural models use, and getting them. Nothing is downloaded unasked."""

import importlib.util
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rsp_core.corpora.corpus import Corpus
from rsp_core.errors import SettingError, UnavailableError
from rsp_core.runtime.progress import steps

# Weights in a format that cannot hold code, with the configuration and the tokeniser.
_FILES = ["*.json", "merges.txt", "vocab.txt", "tokenizer.model", "model*.safetensors"]


class NotDownloadedError(UnavailableError):
    """These networks are not on this machine yet."""

    def __init__(self, message: str, networks: Sequence["Network"] = ()) -> None:
        super().__init__(message)
        self.networks = networks


@dataclass(frozen=True)
class Network:
    """Only an environment variable names another, so a visitor of the dashboard cannot."""

    variable: str
    usual: str
    usual_megabytes: int

    @property
    def name(self) -> str:
        """On Hugging Face, or a folder."""
        return os.environ.get(self.variable) or self.usual

    def folder(self) -> Path | None:
        """Where its files are, if they are here."""
        from huggingface_hub import try_to_load_from_cache

        if Path(self.name).is_dir():
            return Path(self.name)
        try:
            config = try_to_load_from_cache(self.name, "config.json")
        except ValueError as error:
            raise UnavailableError(
                f"{self.variable} is neither a folder nor a name on Hugging Face: {self.name}"
            ) from error
        folder = Path(config).parent if isinstance(config, str) else None
        return folder if folder and any(folder.glob("model*.safetensors")) else None

    def megabytes(self) -> int:
        """For any but the usual one, this asks Hugging Face."""
        if self.name == self.usual:
            return self.usual_megabytes
        return sum(file.file_size for file in self._snapshot(dry_run=True)) // 10**6

    def _snapshot(self, **options: Any) -> Any:
        from huggingface_hub import snapshot_download

        try:
            return snapshot_download(self.name, allow_patterns=_FILES, **options)
        except Exception as error:  # its HTTP library's errors share no base with its own
            raise UnavailableError(
                f"{self.name} could not be had from Hugging Face: {error}"
            ) from error


ENCODER = Network("RSP_ENCODER", "sentence-transformers/all-MiniLM-L6-v2", 92)
LANGUAGE_MODEL = Network("RSP_LANGUAGE_MODEL", "HuggingFaceTB/SmolLM2-360M", 727)
NETWORKS = {"vectors": ENCODER, "lm": LANGUAGE_MODEL}


def chosen() -> tuple[str, ...]:
    return tuple(network.name for network in NETWORKS.values())


def check_installed() -> None:
    if not all(map(importlib.util.find_spec, ("torch", "transformers"))):
        raise UnavailableError(
            "The neural models need PyTorch and Transformers. In the project's folder, run "
            '`pip install ".[neural]"`.'
        )


def missing(*networks: Network) -> list[Network]:
    check_installed()
    return [network for network in networks or NETWORKS.values() if network.folder() is None]


def check(corpus: Corpus, *networks: Network) -> None:
    if corpus.language not in ("en", None):
        raise UnavailableError(
            "The neural models read English only, and this corpus's language is "
            f"“{corpus.language}”. The model event works on any corpus."
        )
    if lacking := missing(*networks):
        sizes = (
            f"{n.name} ({n.usual_megabytes} MB)" if n.name == n.usual else n.name for n in lacking
        )
        raise NotDownloadedError(
            f"This needs a download from huggingface.co: {' and '.join(sizes)}. Run `rsp "
            "download`.",
            lacking,
        )


def download_networks(*models: str) -> None:
    """Fetch what the neural models need from huggingface.co, unless it is here: about 820 MB.

    Args:
        models: "vectors" or "lm"; by default both, which `event:neural` needs.

    >>> download_networks("vectors")  # doctest: +SKIP
    """
    for network in steps(missing(*networks_of(models)), "downloading"):
        network._snapshot()


def networks_of(models: Sequence[str]) -> list[Network]:
    for name in set(models) - NETWORKS.keys():
        raise SettingError(f"The networks are those of {' and '.join(NETWORKS)}, not “{name}”.")
    return [NETWORKS[name] for name in models]


def load(network: Network, kind: str, **options: Any) -> tuple[Any, Any]:
    """The tokeniser, and the network as this class of Transformers."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    folder, safe = network.folder(), {"local_files_only": True, "trust_remote_code": False}
    try:
        tokeniser = transformers.AutoTokenizer.from_pretrained(folder, **safe)
        loaded = getattr(transformers, kind).from_pretrained(
            folder, use_safetensors=True, **safe, **options
        )
    except Exception as error:  # a damaged file can raise nearly anything
        raise UnavailableError(f"{network.name} does not load: {error}") from error
    return tokeniser, loaded.eval()
