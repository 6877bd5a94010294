"""Raw text: its lines, its language, and the lemmas of its words."""

import io
import textwrap
from pathlib import Path

import pyarrow as pa
import pytest

from rsp_core.errors import InputError, SettingError, UnavailableError
from rsp_core.ingest.build import build_corpus
from rsp_core.ingest.report import describe_corpus
from rsp_core.ingest.syntax import pipelines, text
from rsp_core.ingest.syntax.lemmas import mend
from tests.ingest.test_treebanks import built, pairs_of
from tests.support import require_pipeline

CASES = Path(__file__).parents[1] / "cases" / "text"
PROSE = (
    "When the baker had kneaded the dough, Mr. Brown carried it to the oven. I watched him from the"
    " door. It was a cold morning in March, and London was still asleep. Nobody spoke, for there"
    " was nothing to say. Then Mary came in with a basket of eggs and put it on the long table."
)
GERMAN = (CASES / "german.txt").read_text("utf-8")


def passages(content):
    return list(text.passages(io.StringIO(content)))


def test_hyphenated_words_stay_whole():
    require_pipeline("en_core_web_sm")
    found = {pair for pair in pairs_of(build_corpus(CASES / "hyphens.txt")) if "dobj" in pair}
    assert found == {
        "dobj bake cake", "dobj double-check brake", "dobj hire vice-president",
        "dobj proof-read report", "dobj send e-mail",
    }  # fmt: skip


def test_one_sentence_a_line():
    require_pipeline("en_core_web_sm")
    corpus = build_corpus(CASES / "one-sentence-a-line.txt")
    assert corpus.provenance["read"]["sentences"] == 6
    assert [pair for pair in pairs_of(corpus) if "plant" in pair] == [
        "dobj plant seed", "nsubj plant farmer",
    ]  # fmt: skip


@pytest.mark.parametrize("spell", [str, str.capitalize, "{}.".format])
@pytest.mark.parametrize("repeats", [1, 12_000])
def test_lines_that_are_sentences_stay_apart(spell, repeats):
    lines = list(map(spell, (CASES / "one-sentence-a-line.txt").read_text().splitlines()))
    assert passages("\n".join(lines * repeats)) == lines * repeats


@pytest.mark.parametrize("width", [25, 40, 60, 72, 120])
@pytest.mark.parametrize(
    "prose",
    [
        PROSE,
        GERMAN.strip(),
        "아이가 아침에 할머니와 함께 작은 부엌에서 따뜻한 밥과 국을 아주 맛있게 먹고 학교에 갔다. "
        * 9
        + "끝이다.",
    ],
    ids=["en", "de", "ko"],
)
def test_wrapped_prose_is_joined(prose, width):
    assert passages(textwrap.fill(prose, width)) == [prose]


def test_a_heading_is_no_part_of_the_first_sentence():
    assert passages(f"The bakery\n{textwrap.fill(PROSE)}") == ["The bakery", PROSE]


@pytest.mark.parametrize("language", [None, "de", "German"])
def test_german_text_gets_the_german_pipeline(language):
    require_pipeline("de_core_news_sm")
    corpus = build_corpus(CASES / "german.txt", language=language)
    assert "dobj essen kuchen" in pairs_of(corpus)
    report = describe_corpus(corpus)
    assert (report["Language"], report["Pipeline"][:15]) == ("de", "de_core_news_sm")


@pytest.mark.parametrize(
    ("content", "options", "error", "cause"),
    [
        (GERMAN, {"pipeline": "en_core_web_sm"}, InputError, "is in German"),
        (GERMAN, {"pipeline": "en_core_web_sm", "language": "de"}, SettingError, "German"),
        (
            "Le chat mange une pomme dans la cuisine.",
            {},
            UnavailableError,
            "French.*fr_core_news_sm",
        ),
        ("猫が魚を食べた。", {}, UnavailableError, "Japanese"),
        ("Watoto wanakula mkate mzuri jikoni.", {}, InputError, "cannot be told"),
    ],
)
def test_no_pipeline_reads_another_language(content, options, error, cause, monkeypatch):
    monkeypatch.setattr(pipelines, "installed_pipelines", lambda: ["en_core_web_sm"])
    with pytest.raises(error, match=cause):
        built(content, "a.txt", kind="text", **options)


@pytest.mark.parametrize(
    "content",
    [
        "Dogs chase cats.",
        "Bakers kneaded dough.",
        "Do cats eat per day?",
        "Please verify your earliest booking.",
    ],
)
def test_english_without_function_words_is_english(content):
    assert pipelines.choose_pipeline(content, "a.txt", None, None).startswith("en_")


def test_a_foreign_passage_is_skipped_and_reported():
    require_pipeline("en_core_web_sm")
    corpus = built("\n\n".join([PROSE] * 3 + [GERMAN]), "a.txt")
    assert corpus.provenance["skipped"] == {"passages in German": 1}


LEMMAS = {
    "en": """species/NNS/species politics/NNS/politics diabetes/NNS/diabetes ashes/NNS/ash
        remixes/NNS/remix specimen/NNS/specimen movies/NNS/movie APIs/NNS/api apps/NNS/app
        sisters-in-law/NNS/sister-in-law book-shelves/NNS/book-shelf co-wrote/VBD/co-write
        re-elected/VBN/re-elect texted/VBD/text googled/VBD/google blogging/VBG/blog
        rebranded/VBN/rebrand fling/VB/fling swam/VBP/swim singing/VBG/sing hoped/VBD/hope
        ’ve/VBP/have better/JJR/good eldest/JJS/eldest""",
    "de": """Kranhaus/NN/kranhaus/Number=Sing Verhalten/NN/verhalten/Number=Sing
        US-Soldaten/NN/us-soldat/Number=Plur aßen/VVFIN/essen gelegen/VVPP/liegen""",
}


@pytest.mark.parametrize("language", LEMMAS)
def test_lemmas(language):
    if language == "en":
        require_pipeline("en_core_web_sm")
    cases = ([*case.split("/"), ""][:4] for case in LEMMAS[language].split())
    forms, tags, lemmas, features = zip(*cases, strict=True)
    pos = [{"N": "NOUN", "V": "VERB", "J": "ADJ"}[tag[0]] for tag in tags]
    columns = {"form": forms, "lemma": forms, "pos": pos, "tag": tags, "features": features}
    tokens = pa.table({**columns, "label": ["ROOT"] * len(pos), "head": [0] * len(pos)})
    assert mend(tokens, language)["lemma"].to_pylist() == list(lemmas)
