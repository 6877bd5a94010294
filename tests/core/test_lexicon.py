"""From typed words to the corpus's lemmas."""

import pandas as pd
import pytest

from rsp_core import RSP, Corpus, check_stimuli
from rsp_core.corpora.typed import describe_coverage, lemmatise_pairs

COUNTS = {
    "en": """find,key,40 find,way,900 find,city,9 found,city,30 found,key,1 grind,coffee,9
        ground,plane,9 bind,book,9 bound,area,9 wind,clock,9 wound,soldier,50 see,film,9000
        see,wood,20 saw,wood,9 eat,apple,9 eat,loaf,3 give_up,hope,9 hope,thing,1 hop,train,9
        double-check,e-mail,2 visit,sister-in-law,2 eat,ice_cream,4 like,cactus,500 liken,thing,1
        oversee,grandchild,3 seed,lawn,2""",
    "de": """vorstellen,plan,9 essen,apfel,9 fällen,baum,9 fallen,meter,30 gestehen,mord,3
        stehen,stunde,90 bauen,straße,4""",
}


def frame(text, columns=("predicate", "argument")):
    rows = [row.replace("_", " ").split(",") for row in text.split()]
    return pd.DataFrame(rows, columns=list(columns)).assign(relation="dobj")


def corpus_in(language):
    pairs = frame(COUNTS[language], ("predicate", "argument", "count")).astype({"count": int})
    return Corpus.from_pairs(pairs, provenance={"language": language})


@pytest.mark.parametrize(
    ("language", "typed", "lemmas"),
    [
        ("en", "found,keys ground,coffee bound,book wound,clocks", "find,key grind,coffee bind,book wind,clock"),
        ("en", "found,cities wound,soldier saw,wood saw,film saw,blorf", "found,city wound,soldier saw,wood see,film see,blorf"),
        ("en", "to_eat,the_apples has_eaten,loaves gave_up,hope to_found,key", "eat,apple eat,loaf give_up,hope found,key"),
        ("en", "double-checked,emails visited,sisters-in-law ate,ice-creams", "double-check,e-mail visit,sister-in-law eat,ice_cream"),
        ("en", "hoped,train hopped,thing liken,cacti oversaw,grandchildren seed,film", "hope,train hop,thing liken,cactus oversee,grandchild seed,film"),
        ("de", "stellte_vor,pläne stellt_sich_vor,den_plan aß,äpfel", "vorstellen,plan vorstellen,plan essen,apfel"),
        ("de", "fällt,baum fällt,meter gestehen,stunde baute,strassen", "fällen,baum fallen,meter gestehen,stunde bauen,straße"),
    ],
)  # fmt: skip
def test_typed_words_find_their_lemmas(language, typed, lemmas):
    found = lemmatise_pairs(frame(typed), corpus_in(language))
    assert found.drop(columns="note").to_dict("list") == frame(lemmas).to_dict("list")


def test_a_word_with_two_readings_gets_a_note_either_way():
    typed = frame("found,key found,city eat,apple blorf, eat,apple").set_axis([7, 7, 3, 2, 1])
    typed.loc[1, "relation"] = "pp_in"
    assert lemmatise_pairs(typed, corpus_in("en"))["note"].tolist() == [
        "“found” read as “find”, not as the verb “found”",
        "“found” read as itself, not as a form of “find”",
        "",
        "unknown verb; no noun given",
        "the corpus has no nouns after “in”",
    ]


def test_lemmas_stay_unless_unknown():
    found = lemmatise_pairs(frame("found,keys saw,film"), corpus_in("en"), are_lemmas=True)
    assert found[["predicate", "argument"]].to_numpy().tolist() == [
        ["found", "key"],
        ["saw", "film"],
    ]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("eat,apple eat,blorf blick,blorf", "only 1 of the 3 pairs. Unknown predicates include “blick”. Unknown arguments include “blorf”."),
        ("apple,eat key,find", "swapped"),
        ("essen,apfel", "does not cover this pair.*language is “en”"),
    ],
)  # fmt: skip
def test_low_coverage_is_said_with_examples(typed, said):
    corpus = corpus_in("en")
    assert pd.Series(describe_coverage(frame(typed), corpus)).str.contains(said).all()
    assert describe_coverage(frame("eat,apple"), corpus) == ""


def test_stimuli_are_checked_from_a_path_or_a_frame_with_any_models(tmp_path):
    items, corpus = pd.DataFrame({"verb": ["wound"], "noun": ["clocks"]}), corpus_in("en")
    items.to_csv(tmp_path / "a.csv", index=False)
    one = check_stimuli(tmp_path / "a.csv", corpus, RSP())
    several = check_stimuli(items, corpus, ["rsp", "frequency"])
    assert (one["count"][0], one["predicate_lemma"][0]) == (9, "wind")
    assert "not as the verb “wound”" in one["note"][0]
    assert "thin evidence: verb seen 9×" in one["note"][0]
    assert several["score_rsp"][0] == one["score"][0]
