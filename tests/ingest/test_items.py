"""Items as people write them: events in columns, sentences, phrases and names."""

import pandas as pd
import pytest

from rsp_core import check_stimuli, load_corpus, load_ratings
from rsp_core.corpora.typed import lemmatise_pairs
from rsp_core.errors import AmbiguousError, InputError
from rsp_core.ingest.sources import Source
from rsp_core.ingest.tables.table import Table
from tests.support import require_pipeline


def read(text, **options):
    table = Table.of(Source("items.txt", text.encode()), **options)
    items = lemmatise_pairs(table.pairs(table.whole()), load_corpus())
    return (
        items.reindex(
            columns=["relation", "predicate", "argument", "others", "note"], fill_value=""
        )
        .to_numpy()
        .tolist()
    )


def test_every_role_of_an_event_is_read():
    rows = read("agent,verb,patient,instrument\nchefs,cut,bread,knife\ndog,bark,,\n")
    assert rows[0][:4] == ["dobj", "cut", "bread", "nsubj: chef; pp_with: knife"]
    assert rows[0][4] == "subject: “chefs” read as “chef”"
    assert rows[1][:4] == ["nsubj", "bark", "dog", ""]
    assert read("subject,verb,object\nboy,eat,pie\n", relation="nsubj")[0][:4] == [
        "nsubj",
        "eat",
        "boy",
        "dobj: pie",
    ]


def test_a_role_that_is_empty_at_the_top_still_counts_below():
    rows = read("subject,verb,object,location\n" + ",eat,pie,\n" * 300 + "boy,eat,pie,park\n")
    assert rows[-1][3] == "nsubj: boy; pp_in: park"


def test_a_column_of_participants_is_no_role():
    assert read("subject,verb,object\ns01,eat,pie\n")[0][3] == ""
    rows = {
        "participant": [1, 2, 1],
        "agent": ["boy", "boy", "pie"],
        "verb": "eat",
        "patient": "cake",
        "rating": [7, 6, 1],
    }
    assert load_ratings(pd.DataFrame(rows)).items["rating"].tolist() == [6.5, 1]


@pytest.mark.parametrize(
    ("phrase", "head"),
    [("the kids", "kid"), ("a big red ball", "ball"), ("two cups of tea", "cup"), ("the ice cream", "ice cream"), ("him", "person")],
)  # fmt: skip
def test_a_phrase_finds_its_head(phrase, head):
    assert read(f"verb,noun\nsee,{phrase}\n")[0][2] == head


@pytest.mark.parametrize(
    ("row", "kind"),
    [
        ("visit,London", "town"),
        ("invaded,France", "country"),
        ("cross,Thames", "river"),
        ("marry,Charlotte", "person"),
        ("thank,Jordan", "person"),
        ("visit,Kevin", "person"),
    ],
)
def test_a_name_stands_for_what_suits_its_verb(row, kind):
    assert read(f"{row}\npay,bill\n")[0][2].endswith(f"(name of a {kind})")


def test_a_name_is_not_its_common_noun():
    married, paid = read("marry,Bill\npay,bill\n")
    assert (married[2], paid[2]) == ("bill (name of a person)", "bill")
    assert "read as the name of a person" in married[4]
    assert {row[2] for row in read("marry,Bill\nmarry,Kevin\nmarry,Anna\nmarry,Chloe\n")} >= {
        "bill (name of a person)"
    }
    for styled in ("Pay,Bill\n", "pay,Bill\neat,Bread\ndrink,Tea\nread,Books\n"):
        assert read(styled)[0][2] == "bill"
    german = check_stimuli(
        pd.DataFrame({"verb": ["essen"], "noun": ["Brot"]}), load_corpus("german")
    )
    assert german["score"].notna().all()


FIRST, SECOND = "The mechanic checked the brakes.", "After dinner, the cake was eaten by Mary."


@pytest.mark.parametrize(
    "text",
    [
        f"{FIRST}\n{SECOND}\n",
        f"sentence\r\n{FIRST}\r\n\r\n{SECOND}",
        "the mechanic checked the brakes\nThe cake was eaten by Mary",
        f'item,stimulus,condition\n1,{FIRST},a\n2,"{SECOND}",b\n',
        f"{FIRST}\tgood\n{SECOND}\tbad\n",
    ],
)
def test_sentences_go_through_the_parser(text):
    require_pipeline("en_core_web_sm")
    first, second = read(text)
    assert first[:4] == ["dobj", "check", "brake", "nsubj: mechanic"]
    assert second[:3] == ["dobj", "eat", "cake"]
    assert "nsubj: mary (name of a person)" in second[3]


def test_a_sentence_keeps_all_its_nouns_and_clauses():
    require_pipeline("en_core_web_sm")
    rows = read(
        "She ate bread and cheese.\nThe man who sold cars washed the dishes.\nWhat a day!\n"
    )
    assert rows[0][2:4] == ["bread", "nsubj: person; dobj: cheese"]
    assert rows[1][1:4] == ["wash", "dish", "nsubj: man; nsubj of sell: man; dobj of sell: car"]
    assert rows[2][4].startswith("the parser found no verb")


def test_two_columns_of_sentences_are_a_question():
    with pytest.raises(AmbiguousError, match="sentence could be in “good” or “bad”"):
        read(f"good\tbad\n{FIRST}\t{SECOND}\n")


def test_sentences_with_quotation_marks_and_bare_verb_phrases():
    require_pipeline("en_core_web_sm")
    lines = [
        '"Stop," said the man who drove the car.',
        '"After lunch, the girl read a book."',
        "The chef cooked rice, beans, and fish.",
    ]
    assert [row[1] for row in read("\n".join(lines))] == ["drive", "read", "cook"]
    assert [row[1:3] for row in read("eat an apple\nread a book\n")] == [
        ["eat", "apple"],
        ["read", "book"],
    ]


def test_auxiliaries_are_passed_over():
    assert [row[1] for row in read("verb,noun\nhas been reading,book\ndid not eat,pie\n")] == [
        "read",
        "eat",
    ]


def test_named_participants_and_a_code_for_missing_are_not_guessed_at():
    rows = [
        (who, "eat", noun, 4) for who in ("anna", "ben") for noun in ("pie", "hat", "tea", "car")
    ]
    rated = pd.DataFrame(rows, columns=["subject", "verb", "object", "rating"])
    with pytest.raises(InputError, match="participant or to agent"):
        load_ratings(rated)
    rated = rated.rename(columns={"subject": "participant"})
    with pytest.raises(InputError, match="row 8: “-9”"):
        load_ratings(rated.assign(rating=[4] * 7 + [-9]))
    assert len(load_ratings(rated.assign(rating=[-3] * 7 + [-9])).items) == 4


def test_a_spreadsheets_totals_and_errors_are_no_pairs():
    text = "verb,noun,count\neat,pie,10\ntotal,car,3\neat,#N/A,5\nGrand Total,All,13\n"
    corpus = load_corpus(Source("a.csv", text.encode()))
    assert corpus.to_frame()["argument"].tolist() == ["pie", "car"]
    assert corpus.provenance["skipped"] == {"rows without both words": 1, "rows of totals": 1}
