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


def test_a_file_that_is_cut_short_is_refused_and_kept(entry):
    entry.fetch().write_bytes(CONTENT[:-5])
    with pytest.raises(UnavailableError, match="cut short"):
        entry.fetch()
    assert entry.path.read_bytes() == CONTENT[:-5]


@pytest.mark.parametrize(("listens", "cause"), [(False, "offline"), (True, "did not answer")])
def test_a_dead_or_silent_server_says_where_to_put_the_file(entry, monkeypatch, listens, cause):
    monkeypatch.setattr("rsp_core.runtime.downloads._TIMEOUT", 0.2)
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if listens:
            server.listen()
        monkeypatch.setenv("RSP_RATINGS_URL", f"http://127.0.0.1:{server.getsockname()[1]}")
        with pytest.raises(UnavailableError, match=cause) as error:
            entry.fetch()
    assert str(entry.path) in str(error.value)


def test_a_missing_file_and_an_unwritable_folder_are_told_apart(entry, tmp_path):
    with pytest.raises(UnavailableError, match="answered 404"):
        replace(entry, address="gone.csv").fetch()
    (tmp_path / "cache").rmdir()
    (tmp_path / "cache").write_text("a file in the folder's place")
    with pytest.raises(UnavailableError, match="cannot be written"):
        entry.fetch()


@pytest.mark.online
@pytest.mark.parametrize("name", catalog.rating_sets())
def test_the_real_addresses_and_hashes(name, tmp_path, monkeypatch):
    monkeypatch.delenv("RSP_RATINGS_URL")
    monkeypatch.setenv("RSP_CACHE_DIR", str(tmp_path))
    assert len(load_ratings(name).items) >= 200


@pytest.mark.parametrize(
    ("name", "size", "first"),
    [
        ("dtfit", 806, "nsubj: woman"),
        ("dtfit-locations", 300, "nsubj: boxer; dobj: punch"),
        ("pap", 1733, "nsubj: ability"),
    ],
)
def test_the_sets_of_events_are_read_whole(human_ratings, name, size, first):
    items = load_ratings(name).items
    assert (len(items), items["others"][0]) == (size, first)


def test_the_practice_set_says_what_it_is():
    practice = load_ratings("practice")
    assert len(practice.items) == 200
    assert "model-labelled, not human" in practice.title


@pytest.mark.parametrize(("name", "tokens"), [("english", 180e6), ("german", 40e6)])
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
    assert sum(file.stat().st_size for file in catalog.data_file("").iterdir()) < 48e6
