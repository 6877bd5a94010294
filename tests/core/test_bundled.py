"""The bundled corpora as a class meets them, and the rules that they were counted by."""

import numpy as np
import pandas as pd
import pytest

from rsp_core import RSP, contrast_corpora, genre_counts, load_corpus, write_corpus
from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.listing import is_offensive
from rsp_core.runtime.cache import Lazy
from scripts.corpora.counting import balanced, by_source
from tests.support import corpus_of, counts_of


def test_modern_words_are_in_and_names_and_slips_are_out():
    corpus = load_corpus()
    assert all(
        noun in corpus["dobj"].arguments
        for noun in ("app", "smartphone", "podcast", "ice cream", "credit card")
    )
    assert not any(
        noun in corpus["dobj"].arguments for noun in ("zach", "unfold", "insane", "mice")
    )
    assert "shop" in corpus["pp_in"].predicates
    assert "evict" in corpus["nsubj"].predicates
    assert {"pp_during", "pp_before", "pp_after"} <= set(corpus.relations)


def test_no_source_owns_a_word():
    best = RSP().fit(load_corpus()).prefer("wash", 10)["argument"].tolist()
    assert "dish" in best
    assert not {"pellet", "membrane", "cell"} & set(best)


@pytest.mark.parametrize("name", ["english", "german"])
def test_the_genres_add_up(name):
    corpus = load_corpus(name)
    whole = corpus["dobj"]
    assert 4 <= len(corpus.genres) <= 6
    np.testing.assert_array_equal(
        sum(whole.aligned(corpus.genre(genre)["dobj"]) for genre in corpus.genres),
        whole.matrix.data,
    )


def test_a_verb_in_two_genres():
    nouns = contrast_corpora(load_corpus("english:stories"), load_corpus("english:science"), "play")
    assert nouns.query("leaning == 'second'")["argument"].iloc[0] == "role"
    counts = genre_counts(load_corpus(), "eat", "bread")
    assert counts["count"].sum() == load_corpus()["dobj"].count(["eat"], ["bread"])[0]


def test_genres_are_saved_with_a_corpus(tmp_path):
    genres = {"a": corpus_of("eat pie 2"), "b": corpus_of("eat pie 1, sip tea 4")}
    whole = corpus_of("eat pie 3, sip tea 4").with_genres(
        {name: Lazy.of(own) for name, own in genres.items()}
    )
    write_corpus(whole, tmp_path / "mine.parquet")
    read = load_corpus(tmp_path / "mine.parquet")
    assert isinstance(read, Corpus)
    assert {name: counts_of(read.genre(name)) for name in read.genres} == {
        name: counts_of(own) for name, own in genres.items()
    }


def test_lists_leave_out_curiosities_and_obscenities_but_scores_stay_whole():
    usual, whole = (
        RSP().fit(c) for c in (load_corpus(), load_corpus().with_listing(1, offensive=True))
    )
    listed, everything = (
        model.prefer("kick", 300)["argument"].to_numpy() for model in (usual, whole)
    )
    assert not is_offensive(listed, "en").any()
    assert is_offensive(everything, "en").any()
    frequencies = usual.counts.argument_totals[usual.counts.arguments.find(listed)]
    assert frequencies.min() >= usual.corpus.min_frequency("dobj") > 1
    np.testing.assert_array_equal(usual.score_arguments("kick"), whole.score_arguments("kick"))


def test_a_document_and_a_source_count_only_so_far():
    rows = [("lab", document) for document in range(40) for _ in range(5)] + [("news", 99)]
    uses = pd.DataFrame(rows, columns=["source", "document"]).assign(
        relation="dobj", predicate="wash", argument="cell"
    )
    counts = by_source(uses, 2)
    assert counts["count"].tolist() == [80, 1]
    assert balanced(counts, 10, 3)["count"].tolist() == [13, 1]
