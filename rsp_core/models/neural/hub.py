"""Which networks the neural models use, and getting them. Nothing is downloaded unasked."""

import functools
import importlib.util
import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rsp_core.corpora.corpus import Corpus
from rsp_core.errors import UnavailableError
from rsp_core.runtime.downloads import has_checksum, pins, require

# Weights in a format that cannot hold code, with the configuration and the tokeniser.
_FILES = ["*.json", "merges.txt", "vocab.txt", "tokenizer.model", "model*.safetensors"]
_VOCABULARIES = (
    ["tokenizer.json"], ["vocab.txt"], ["vocab.json", "merges.txt"], ["tokenizer.model"],
)  # fmt: skip


@dataclass(frozen=True)
class Network:
    """Only an environment variable names another, so a visitor of the dashboard cannot."""

    variable: str
    usual: str

    @property
    def name(self) -> str:
        """On Hugging Face, or a folder."""
        return os.environ.get(self.variable) or self.usual

    @property
    def is_pinned(self) -> bool:
        return self.name == self.usual

    @property
    def revision(self) -> str:
        return pins()["networks"][self.usual]["revision"]

    @property
    def _pinned_files(self) -> dict[str, tuple[int, str]]:
        return pins()["networks"][self.usual]["files"]

    def folder(self) -> Path | None:
        """Where its files are, if all of them are here."""
        folder = self._folder()
        if folder is None:
            return None
        is_whole = not self._unlike_usual(folder) if self.is_pinned else _has_all_files(folder)
        return folder if is_whole else None

    def is_here(self) -> bool:
        return self.folder() is not None

    def is_usual(self) -> bool:
        """Whether it is the usual network, byte for byte, under whichever name."""
        folder = self.folder()
        return folder is not None and not self._unlike_usual(folder)

    def fingerprint(self) -> str:
        """What changes when any of its files does."""
        folder = self.folder()
        if self.is_pinned or folder is None:
            return f"{self.name} {self.revision}"
        return repr((folder, sorted(_stamp(file) for file in folder.iterdir() if file.is_file())))

    def megabytes(self) -> int:
        """For any but the usual one, this asks Hugging Face."""
        if self.is_pinned:
            return round(sum(size for size, _ in self._pinned_files.values()) / 1e6)
        return sum(file.file_size for file in self._snapshot(_FILES, dry_run=True)) // 10**6

    def fetch(self) -> None:
        if Path(self.name).is_dir():
            raise UnavailableError(
                f"{self.name} lacks its config.json, its safetensors weights or its vocabulary."
            )
        if self.is_pinned:  # the hub's client would take a damaged file for done
            folder = self._folder()
            wanted = self._unlike_usual(folder) if folder else list(self._pinned_files)
            damaged = [folder / name for name in wanted if folder and (folder / name).exists()]
            for link in damaged:
                link.unlink()  # even a forced download leaves it pointing at the bad copy
            self._snapshot(wanted, revision=self.revision, force_download=bool(damaged))
        else:
            self._snapshot(_FILES)
        if not self.is_here():
            raise UnavailableError(
                f"{self.name} did not arrive whole: a file is missing, or is not the expected "
                "one. Try again."
            )

    def _folder(self) -> Path | None:
        from huggingface_hub import try_to_load_from_cache

        if Path(self.name).is_dir():
            return Path(self.name)
        revision = self.revision if self.is_pinned else None
        try:
            config = try_to_load_from_cache(self.name, "config.json", revision=revision)
        except ValueError as error:
            raise UnavailableError(
                f"{self.variable} is neither a folder nor a name on Hugging Face: {self.name}"
            ) from error
        return Path(config).parent if isinstance(config, str) else None

    def _unlike_usual(self, folder: Path) -> list[str]:
        """The usual network's files that are missing from the folder, or different."""
        files = self._pinned_files.items()
        return [name for name, pinned in files if not _is_as_pinned(folder / name, *pinned)]

    def _snapshot(self, files: list[str], **options: Any) -> Any:
        from huggingface_hub import snapshot_download

        try:
            return snapshot_download(self.name, allow_patterns=files, **options)
        except Exception as error:  # its HTTP library's errors share no base with its own
            raise UnavailableError(
                f"{self.name} could not be had from Hugging Face: {error}"
            ) from error


def _stamp(file: Path) -> tuple[str, int, int]:
    return str(file), file.stat().st_size, file.stat().st_mtime_ns


def _is_as_pinned(file: Path, size: int, sha256: str) -> bool:
    return file.is_file() and file.stat().st_size == size and _is_intact(_stamp(file), sha256)


@functools.cache
def _is_intact(stamp: tuple[str, int, int], sha256: str) -> bool:
    return has_checksum(Path(stamp[0]), sha256)


def _has_all_files(folder: Path) -> bool:
    weights = ["model.safetensors"]
    with suppress(OSError, ValueError, KeyError):
        index = json.loads((folder / "model.safetensors.index.json").read_text("utf-8"))
        weights = list(index["weight_map"].values())

    def has(names: list[str]) -> bool:
        return all((folder / name).is_file() for name in names)

    return has(["config.json", *weights]) and any(map(has, _VOCABULARIES))


ENCODER = Network("RSP_ENCODER", "sentence-transformers/all-MiniLM-L6-v2")
LANGUAGE_MODEL = Network("RSP_LANGUAGE_MODEL", "HuggingFaceTB/SmolLM2-360M")
SENTENCE_ENCODER = Network("RSP_SENTENCE_ENCODER", "cross-encoder/nli-deberta-v3-base")
NETWORKS = {  # by the model that needs them
    "vectors": [ENCODER],
    "lm": [LANGUAGE_MODEL],
    "event:neural": [LANGUAGE_MODEL, SENTENCE_ENCODER],
}


def is_installed() -> bool:
    return all(map(importlib.util.find_spec, ("torch", "transformers")))


def check_installed() -> None:
    if not is_installed():
        raise UnavailableError(
            "The neural models need PyTorch and Transformers. In the project's folder, run "
            '`make neural`, or without make `pip install ".[neural]"`.'
        )


def check(corpus: Corpus | None, *networks: Network) -> None:
    if corpus and corpus.language not in ("en", None):
        raise UnavailableError(
            "The neural models read English only, and this corpus's language is "
            f"“{corpus.language}”. The model event works on any corpus."
        )
    check_installed()
    require(*networks, purpose="This")


def load(network: Network, kind: str) -> tuple[Any, Any]:
    """The tokeniser, and the network as this class of Transformers, in float32."""
    check(None, network)
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    folder, safe = network.folder(), {"local_files_only": True, "trust_remote_code": False}
    try:
        tokeniser = transformers.AutoTokenizer.from_pretrained(folder, **safe)
        loaded, loading = getattr(transformers, kind).from_pretrained(
            folder, use_safetensors=True, dtype="float32", output_loading_info=True, **safe
        )
    except Exception as error:  # a damaged file can raise nearly anything
        raise UnavailableError(f"{network.name} does not load: {error}") from error
    # Transformers would fill either gap in silence, and the scores would look real.
    if any("pooler" not in name for name in loading["missing_keys"]):
        raise UnavailableError(f"{network.name} does not load: some of its weights are missing.")
    dog, cake = tokeniser(["dog", "cake"], add_special_tokens=False)["input_ids"]
    if dog == cake:
        raise UnavailableError(f"{network.name} does not load: its vocabulary is empty.")
    return tokeniser, loaded.eval()
