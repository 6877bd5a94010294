"""Downloads that break off or are damaged, against mock servers on loopback."""

import hashlib
import io
import os
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from rsp_core import check_stimuli, load_corpus, make_model
from rsp_core.errors import UnavailableError
from rsp_core.ingest.syntax import installed, parser
from rsp_core.models.neural import hub
from rsp_core.runtime import score_store
from rsp_core.runtime.cache import CACHE
from rsp_core.runtime.downloads import pins
from tests.support import require, require_pipeline


class Mock(BaseHTTPRequestHandler):
    """Serves `server.files` by their last name, also as a hub does. It cuts off `server.broken`."""

    def do_HEAD(self):
        return self.do_GET(has_body=False)

    def do_GET(self, has_body=True):
        files, name = self.server.files, self.path.partition("?")[0].rpartition("/")[2]
        content = (
            self.server.listing(self.path) if self.path.startswith("/api/") else files.get(name)
        )
        if content is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
        self.send_header("X-Repo-Commit", hub.ENCODER.revision)
        self.end_headers()
        if has_body:
            self.wfile.write(content[: 3 if name in self.server.broken else None])
        return None

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Mock) as mock:
        mock.files, mock.broken, mock.url = {}, set(), f"http://127.0.0.1:{mock.server_port}"
        threading.Thread(target=mock.serve_forever, daemon=True).start()
        yield mock
        mock.shutdown()


@pytest.mark.parametrize("spec", ["lm", "vectors", "event:neural"])
def test_nothing_is_downloaded_unasked(spec, small, monkeypatch):
    monkeypatch.setattr(hub, "check_installed", lambda: None)
    monkeypatch.setattr(hub.Network, "folder", lambda network: None)
    for network in hub.NETWORKS[spec]:
        monkeypatch.delenv(network.variable, raising=False)
    with pytest.raises(UnavailableError, match=r"\d+ MB.*rsp download"):
        make_model(spec).fit(small)
    with pytest.raises(UnavailableError, match="English only"):
        make_model(spec).fit(load_corpus("german"))


def test_the_command_says_the_size_and_asks(rsp, monkeypatch):
    monkeypatch.setattr(hub, "check_installed", lambda: None)
    monkeypatch.setattr(hub.Network, "folder", lambda network: None)
    monkeypatch.setattr(hub.Network, "fetch", lambda network: pytest.fail("unasked"))
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    result = rsp("download", "vectors")
    assert (result.code, "92 MB" in result.err) == (1, True)


def test_a_pipeline_comes_whole_or_not_at_all(server, rsp, tmp_path, monkeypatch):
    require_pipeline("en_core_web_sm")
    require(find_spec("en_core_web_sm"), "the mock is made from the installed pipeline")
    package, wheel = Path(find_spec("en_core_web_sm").origin).parent, io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        for file in package.rglob("*"):
            archive.write(file, file.relative_to(package.parent))
    pipeline = installed.PIPELINES["en_core_web_sm"]
    server.files[pipeline.archive.name] = wheel.getvalue()
    monkeypatch.setitem(
        pins()["pipelines"][pipeline.name], "sha256", hashlib.sha256(wheel.getvalue()).hexdigest()
    )
    monkeypatch.setenv("RSP_PIPELINES_URL", server.url)
    monkeypatch.setenv("RSP_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(installed, "_packages", set)

    def check():
        parser.load_parser.cache_clear()
        CACHE.clear()
        return check_stimuli(
            pd.DataFrame({"sentence": ["The boy drank the juice."]}), load_corpus()
        )

    server.broken = {pipeline.archive.name}
    assert "broke off" in rsp.fails("download", "english", "--yes")
    with pytest.raises(UnavailableError, match=r"13 MB.*rsp download english"):
        check()
    server.broken = set()
    assert rsp("download", "english", "--yes").code == 0
    assert check()["read"][0] == "boy drink juice"
    pipeline.archive.write_bytes(wheel.getvalue()[:-1])
    assert not pipeline.is_here()
    assert rsp("download", "english", "--yes").code == 0
    assert pipeline.is_here()


@pytest.mark.slow
def test_a_network_is_here_only_when_all_its_files_are(server, networks, tmp_path):
    import json

    folder, names = hub.ENCODER.folder(), list(pins()["networks"][hub.ENCODER.usual]["files"])
    whole = {name: (folder / name).read_bytes() for name in names}
    tree = [
        {"type": "file", "path": n, "size": len(c), "oid": hashlib.sha1(c).hexdigest()}
        for n, c in whole.items()
    ]
    info = {
        "id": hub.ENCODER.usual,
        "sha": hub.ENCODER.revision,
        "siblings": [{"rfilename": n} for n in names],
    }
    server.listing = lambda path: json.dumps(tree if "/tree/" in path else info).encode()
    variables = {
        "HF_ENDPOINT": server.url,
        "HF_HUB_CACHE": str(tmp_path / "hub"),
        "NO_PROXY": "127.0.0.1",
    }
    (tmp_path / "pairs.csv").write_text("eat,bread\neat,idea\n")

    def rsp(*arguments):
        command = [sys.executable, "-m", "rsp_ui", *arguments]
        return subprocess.run(
            command, env=os.environ | variables, capture_output=True, text=True, check=False
        )

    def scoring():
        return rsp("score", str(tmp_path / "pairs.csv"), "--model", "vectors", "--format", "json")

    server.files, server.broken = dict(whole), {"tokenizer.json"}
    assert rsp("download", "vectors", "--yes").returncode == 1
    assert "needs a download" in scoring().stderr
    server.files["tokenizer.json"], server.broken = (
        whole["tokenizer.json"].replace(b"bread", b"broad"),
        set(),
    )
    assert "did not arrive whole" in rsp("download", "vectors", "--yes").stderr
    server.files = whole
    assert rsp("download", "vectors", "--yes").returncode == 0
    bread, idea = (row["score"] for row in json.loads(scoring().stdout))
    assert 1 > bread > idea
    next(tmp_path.rglob("vocab.txt")).unlink()
    assert "needs a download" in scoring().stderr


@pytest.mark.slow
@pytest.mark.parametrize("lacking", [["tokenizer.json", "vocab.txt"], ["model.safetensors"]])
def test_a_folder_without_some_file_is_no_network(networks, tmp_path, monkeypatch, lacking):
    for file in hub.ENCODER.folder().iterdir():
        if file.name not in lacking:
            (tmp_path / file.name).symlink_to(file)
    monkeypatch.setenv("RSP_ENCODER", str(tmp_path))
    assert not hub.ENCODER.is_here()
    with pytest.raises(UnavailableError, match="lacks"):
        hub.ENCODER.fetch()


def test_no_flipped_bit_in_the_store_gives_a_wrong_score(tmp_path, monkeypatch):
    monkeypatch.setenv("RSP_CACHE_DIR", str(tmp_path))
    numbers, asked = list(range(200)), []

    def scores():
        return score_store.kept(
            "test", numbers, lambda new: asked.extend(new) or [[n, -n / 4] for n in new]
        )

    expected, path = np.array(scores()), tmp_path / "scores.sqlite"
    scores()
    assert asked == numbers
    intact, random = path.read_bytes(), np.random.default_rng(0)
    for _ in range(150):
        damaged = bytearray(intact)
        damaged[random.choice(np.flatnonzero(damaged))] ^= 1 << random.integers(8)
        path.write_bytes(damaged)
        np.testing.assert_array_equal(scores(), expected)
    assert len(asked) > len(numbers) + 30
