import hashlib
import http.server
import socket
import threading
from dataclasses import replace
from functools import partial

import pytest

from rsp_core import RSP, load_corpus, load_ratings
from rsp_core.corpora import catalog
from rsp_core.errors import UnavailableError

CONTENT = b"verb,noun,role,score\neat,cake,A1,6.5\n"


@pytest.fixture
def entry(tmp_path, monkeypatch):
    """A rating set, on a mirror that this test serves."""
    (tmp_path / "mirror").mkdir()
    (tmp_path / "mirror" / "set.csv").write_bytes(CONTENT)
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("RSP_RATINGS_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("RSP_CACHE_DIR", str(tmp_path / "cache"))
        yield replace(
            catalog.rating_sets()["pado"],
            address="set.csv",
            sha256=hashlib.sha256(CONTENT).hexdigest(),
        )
        server.shutdown()


def test_a_download_lands_in_the_cache_folder(entry, tmp_path):
    assert entry.fetch() == tmp_path / "cache" / "pado.csv"
    assert entry.path.read_bytes() == CONTENT


def test_a_wrong_hash_leaves_no_file(entry):
    with pytest.raises(UnavailableError, match="checksum"):
        replace(entry, sha256="0" * 64).fetch()
    assert not list(entry.path.parent.iterdir())


def test_a_file_that_is_there_is_used_as_it_is(entry):
    entry.path.parent.mkdir()
    entry.path.write_bytes(b"mine")
    assert entry.fetch().read_bytes() == b"mine"


@pytest.mark.parametrize("listens", [False, True])
def test_a_dead_or_silent_server_says_where_to_put_the_file(entry, monkeypatch, listens):
    monkeypatch.setattr(catalog, "_TIMEOUT", 0.2)
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if listens:
            server.listen()
        monkeypatch.setenv("RSP_RATINGS_URL", f"http://127.0.0.1:{server.getsockname()[1]}")
        with pytest.raises(UnavailableError, match="offline") as error:
            entry.fetch()
    assert str(entry.path) in str(error.value)


def test_the_practice_set_says_what_it_is():
    practice = load_ratings("practice")
    assert len(practice.items) == 200
    assert "model-labelled, not human" in practice.title


@pytest.mark.parametrize(("name", "tokens"), [("english", 90e6), ("german", 25e6)])
def test_the_bundled_corpora_say_what_they_are_made_of(name, tokens):
    corpus = load_corpus(name)
    assert corpus.provenance["read"]["tokens"] >= tokens
    assert all(corpus.provenance[fact] for fact in ("about", "credits", "word_filter", "language"))
    assert not corpus.examples


def test_german_verbs_are_lemmas():
    model = RSP().fit(load_corpus("german"))
    assert not any(form in model.counts.predicates for form in ("aßen", "gegessen", "isst"))
    assert "fressen" in model.neighbours("essen")["predicate"].tolist()


def test_the_data_folder_stays_small():
    assert sum(file.stat().st_size for file in catalog.data_file("").iterdir()) < 20e6
