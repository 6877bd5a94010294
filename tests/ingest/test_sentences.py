"""Sentences as items: what is read, what is left out, and their marks."""

import re

import pandas as pd
import pytest

from rsp_core import check_stimuli, load_corpus
from rsp_core.ingest.syntax.sentences.marks import unmarked
from rsp_ui.charts.items import item_list
from rsp_ui.charts.sentences import shaded
from scripts.judge import frozen
from tests.support import CASES, require_pipeline


def check(*sentences, corpus="english", model="event", **columns):
    require_pipeline("en_core_web_sm" if corpus == "english" else "de_core_news_sm")
    items = pd.DataFrame({"sentence": sentences, **columns})
    return check_stimuli(items, load_corpus(corpus), model)


def test_the_cases_are_read_rightly():
    cases = pd.read_csv(CASES / "sentences/english.csv")
    checked = check(*cases["sentence"])
    assert checked["predicted_rating"].notna().all()
    for right, read in zip(cases["right"], checked["read"], strict=True):
        if re.fullmatch(r"\w+ \w+( \w+)?(; recipient \w+)?", right) and right.split()[0] not in (
            "both",
            "a",
            "inflate",
        ):
            assert read.split("; ")[0] == right.replace(";", ",")


@pytest.mark.parametrize(
    ("sentence", "read", "left_out"),
    [
        ("The boy ate the apple and the hammer.", "boy eat apple and hammer", ""),
        ("The boy and the table ate the apple.", "boy and table eat apple", ""),
        ("The student read a book and drank a stone.", "student read book; student drink stone", ""),
        ("The guard noted which visitor the dog had bitten.", "dog bite visitor; guard note", ""),
        ("The boy ate the apple near the window.", "boy eat apple", "window"),
        ("The vegetarian did not eat the steak.", "vegetarian eat steak", "not"),
        ("The boy ate the imaginary sandwich.", "boy eat sandwich; imaginary sandwich", ""),
        ("The cook used a pump to inflate the carrots.", "cook use pump; inflate carrot", ""),
        ("The aunt knitted the baby a hat.", "aunt knit hat, recipient baby", ""),
        ("Which fence did the neighbour paint?", "neighbour paint fence", ""),
        ("Turmeric stains fingernails.", "turmeric stain fingernail", ""),
        ("That shirt is impossible to iron.", "iron shirt", "impossible"),
        ("The bread is hard to chew.", "chew bread", "hard"),
        ("Farmers plant crops.", "farmer plant crop", ""),
        ("THE WAITER POURED THE WINE", "waiter pour wine", ""),
        ("The dog slept last night.", "dog sleep; last night", ""),
        ("The girl wanted to ride the horse.", "girl ride horse; girl want", ""),
        ("Mary peeled them.", "Mary peel", ""),
    ],
)  # fmt: skip
def test_each_word_is_scored_or_named(sentence, read, left_out):
    row = check(sentence).iloc[0]
    assert (row["read"], row["left_out"]) == (read, left_out)
    assert re.findall("⟦(.+?)⟧", row["marked"]) == left_out.split()


@pytest.mark.parametrize(
    ("better", "worse", "corpus"),
    [
        ("I take my coffee with cream and sugar.", "I take my coffee with cream and dog.", "english"),
        ("The girl gave the dog a bone.", "The girl gave the bone a dog.", "english"),
        ("The student read a book and drank a tea.", "The student read a book and drank a stone.", "english"),
        ("Das Kind trinkt die Milch.", "Das Kind trinkt den Tisch.", "german"),
        ("Der Polizist verhaftet den Dieb.", "Der Dieb verhaftet den Polizisten.", "german"),
    ],
)  # fmt: skip
def test_the_word_that_differs_counts(better, worse, corpus):
    first, second = check(better, worse, corpus=corpus)["predicted_rating"]
    assert first > second


def test_german_names_and_datives():
    rows = check(*pd.read_csv(CASES / "sentences/german.csv")["sentence"], corpus="german")
    assert rows["read"][0] == "Anna öffnen tür"
    assert rows["read"][1].startswith("person schälen sofa")
    assert rows["left_out"][4] == "Stein"
    assert check("Hunde jagen Katzen.", corpus="german")["read"][0] == "hund jagen katze"


def test_a_plain_sentence_is_rated_as_its_words_in_columns_are():
    columns = pd.DataFrame({"subject": ["chef"], "verb": "peel", "object": "potato"})
    rating = check_stimuli(columns, load_corpus())["predicted_rating"][0]
    assert check("The potatoes were peeled by the chef.")["predicted_rating"][0] == rating


def test_a_doubtful_reading_gives_no_confident_rating():
    checked = check(
        "The boy ate the qzxv.", "an echo leaning against the wall", "The boy ate the pie."
    )
    assert checked["verdict"].tolist()[:2] == ["Cannot tell"] * 2
    assert checked["predicted_rating"][:2].between(3, 5).all()
    assert checked["left_out"][0] == "qzxv"


def test_a_model_of_pairs_names_all_that_it_leaves_out():
    row = check("The hungry boy ate the apple.", model="rsp").iloc[0]
    assert (row["read"], row["left_out"]) == ("eat apple", "hungry, boy")


def test_nearly_all_frozen_sentences_are_rated():
    require_pipeline("en_core_web_sm")
    found = frozen.scored(frozen.sentences("english"), "english")
    assert found["predicted_rating"].isna().mean() < 0.02
    assert found["predicted_rating"].corr(found["rating"]) > 0.55


@pytest.mark.parametrize(
    ("written", "text", "critical"),
    [
        ("The chef|peeled|the potatoes|.", "The chef peeled the potatoes.", None),
        ("The chef / peeled / the *potatoes*.", "The chef peeled the potatoes.", "potatoes"),
        ("The_chef peeled <b>the_potatoes</b>, too.", "The chef peeled the potatoes, too.", "the potatoes"),
        ("The dog saw the *dog in the park.", "The dog saw the dog in the park.", "dog"),
        ("*The boy eat the pie.", "The boy eat the pie.", None),
        ("#He ate 1/2 a pie and/or 3 < 4.", "He ate 1/2 a pie and/or 3 < 4.", None),
        ("<r1>The boy</r1><r2>slept.</r2>", "The boy slept.", None),
    ],
)  # fmt: skip
def test_marks_are_no_part_of_a_word(written, text, critical):
    found, span = unmarked(written)
    assert (found, span and found[slice(*span)]) == (text, critical)
    assert not critical or span[0] == text.rindex(critical)


def test_a_critical_word_is_named_or_numbered_and_never_guessed():
    checked = check(*["The dog bit the other dog."] * 4, critical=["bit", "5", "dog", "cat"])
    assert checked["critical_word"].tolist() == ["bit", "other", "", ""]
    assert "more than once" in checked["note"][2]
    assert "not in the sentence" in checked["note"][3]


def test_words_stay_text_in_html():
    words = pd.DataFrame({"row": 1, "word": ["<img>"], "surprisal": 3.0, "is_critical": True})
    texts = dict.fromkeys(["item", "labels", "note", "read"], "⟦<img>⟧") | {"reason": "<img>"}
    listed = item_list(pd.DataFrame([{**texts, "verdict": "", "plausibility": 5.0}]))
    assert "<img>" not in shaded(words) + listed
    assert "<s>&lt;img&gt;</s>" in listed
