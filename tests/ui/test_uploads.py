"""Files on the pages: roles to confirm, questions to answer, and nothing dropped."""

from pathlib import Path

import pytest

from rsp_core import build_corpus
from rsp_core.corpora import corpus
from rsp_core.ingest.sources import Source
from rsp_ui.export.files import corpus_file
from rsp_ui.shell import served
from tests.ingest.test_tables import ROWS, workbook
from tests.support import conllu, corpus_of, counts_of, require_pipeline
from tests.ui.test_pages import finish, go, press, visit

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def tiny_corpus(monkeypatch):
    pairs = corpus_of("eat bread 3, eat cake 1, drink tea 2, bake bread 1")
    monkeypatch.setitem(served.CORPORA, "tiny", lambda: pairs)


def upload(app, *cases, may_fail=False, **files):
    files |= {name: (ROOT / "tests" / "cases" / "tables" / name).read_bytes() for name in cases}
    app.file_uploader[0].set_value([(name, data, "text/plain") for name, data in files.items()])
    return finish(app, may_fail)


def roles(app):
    return [box for box in app.selectbox if box.label.startswith("Role of column")]


def built(app):
    made = app.session_state["_waits"]["Pruning"].ticket.job.future.result()
    return {" ".join(triple): count for triple, count in counts_of(made).items()}


def leave_and_return(app):
    for page in ("learn", "data"):
        go(app, page)
    return app


def test_every_file_has_roles_of_its_own_which_outlast_a_change_of_page():
    app = upload(visit("data", corpus="tiny"), a=b"verb,subject\nbark,dog\n", b=b"tea,sip,2\n")
    assert [box.value for box in roles(app)] == ["predicate", "argument"] * 2 + ["value"]
    finish(roles(app)[3].set_value("predicate").run())
    assert built(app) == {"nsubj bark dog": 1, "dobj sip tea": 2}
    leave_and_return(app)
    assert [box.value for box in roles(app)][2:4] == ["argument", "predicate"]


def test_adding_a_file_or_text_drops_nothing():
    app = leave_and_return(upload(visit("data", corpus="tiny"), a=b"eat,pie\n"))
    upload(app, b=conllu("Sip/sip/VERB//0/root tea//NOUN//1/obj").encode())
    finish(app.text_area(key="corpus text").set_value("read,book").run())
    assert built(app) == {"dobj eat pie": 1, "dobj sip tea": 1, "dobj read book": 1}
    assert "dobj eat pie" not in built(press(app, "Forget"))


@pytest.mark.parametrize(
    ("content", "answers", "pair"),
    [
        (b"verb,noun,year\neat,pie,1984\n", ["No column"], ("dobj eat pie", 1)),
        (b"subject,verb,object\nboy,eat,pie\n", ["subject"], ("nsubj eat boy", 1)),
        (b"boy eat pie\ndog eat bone\n", ["column 2", "column 3"], ("dobj eat pie", 1)),
        (b"eat,pie\nverb,noun\n", ["It has none"], ("dobj eat pie", 1)),
        ("есть,хлеб".encode("cp1251"), ["cp1251"], ("dobj есть хлеб", 1)),
        (workbook(a=[["x", "y"]], b=ROWS), ["b"], ("dobj give up hope", 3)),
    ],
    ids=["count", "role", "triples", "header", "encoding", "sheet"],
)
def test_a_question_has_its_answers_at_hand(content, answers, pair):
    app = upload(visit("data", corpus="tiny"), mine=content)
    for answer in answers:
        assert "--" not in app.warning[0].value
        press(app, answer)
    assert pair in built(app).items()


def test_refusals_speak_of_the_page(monkeypatch):
    app = upload(visit("data", corpus="tiny"), nothing=b"", may_fail=True)
    assert "is empty" in app.error[0].value
    monkeypatch.setattr(corpus, "MOST_PREDICATES", 1)
    message = upload(app, many=b"chew,gum,2\nsip,tea,1\n", may_fail=True).error[0].value
    assert "at least 2 times" in message
    assert "--" not in message


def test_each_list_of_stimuli_is_checked():
    app = visit("stimuli", corpus="tiny")
    finish(app.text_area(key="pairs").set_value("bake,bread").run())
    upload(app, "remark-without-header.xlsx", "time-zone.parquet")
    assert [len(table.value) for table in app.dataframe] == [3, 1, 1]


def test_a_saved_corpus_replaces_or_adds_as_the_visitor_says():
    saved = corpus_file(build_corpus(Source("a", b"eat,pie,2\n")))
    for answer, count in {"Use it alone": 2, "Add the counts up": 4}.items():
        app = upload(visit("data", corpus="tiny"), a=b"eat,pie,2\n", saved=saved)
        assert "Does it replace “a”" in app.warning[0].value
        assert built(press(app, answer)) == {"dobj eat pie": count}
    assert "a and saved hold the same data" in app.warning[0].value
    assert any("Summed from:** a" in text.value for text in app.markdown)


@pytest.mark.parametrize(
    ("edited", "pair"),
    [
        ("pie,eat\ntea,sip", "dobj sip tea"),
        ("tea,sip\npie,eat", "dobj sip tea"),
        ("sip,tea", "dobj sip tea"),  # another table
    ],
)
def test_corrected_roles_outlast_an_edit_of_the_text(edited, pair):
    app = finish(
        visit("data", corpus="tiny").text_area(key="corpus text").set_value("pie,eat").run()
    )
    finish(roles(app)[1].set_value("predicate").run())
    assert pair in built(finish(app.text_area(key="corpus text").set_value(edited).run()))


def rate(app, text):
    app.file_uploader[0].set_value(("r.csv", text.replace(" / ", "\n").encode(), "text/csv"))
    return finish(app)


@pytest.mark.parametrize(
    ("text", "answer", "said"),
    [
        ("verb,noun,rating / eat,bread,6,5 / eat,cake,1 / drink,tea,2", "Decimal comma: 6,5", "3 items"),
        ("verb,noun,p1,p2 / eat,bread,6,5 / eat,cake,1,2 / drink,tea,2,", "Average p1 to p2", "3 items"),
        ("verb,noun,to,rating / eat,bread,a,6 / eat,bread,b,1 / eat,cake,a,2 / drink,tea,a,3", "to", "4 items"),
        ("verb,noun,to,rating / eat,bread,a,6 / eat,bread,b,1 / eat,cake,a,2 / drink,tea,a,3", "Average them", "3 items"),
    ],
)  # fmt: skip
def test_a_question_about_ratings_has_a_button(text, answer, said):
    app = rate(visit("ratings", corpus="tiny", ratings="upload", against="", keep="true"), text)
    press(app, answer)
    figures = next(table.value for table in app.dataframe if "Kendall's τ" in table.value)
    assert f"{figures['items'][0]} items" == said


def caption(app):
    return next(each.value for each in app.caption if each.value.startswith("Read "))


def test_a_column_takes_any_role():
    app = upload(visit("stimuli", corpus="tiny"), "three.txt")
    finish(roles(app)[0].set_value("nsubj").run())
    assert "verb in “column 2”, noun in “column 3”, subject in “column 1”" in caption(app)
    finish(roles(app)[0].set_value("pp_with").run())
    assert "noun in “column 3”, instrument in “column 1”" in caption(app)
    finish(roles(app)[0].set_value("dobj").run())
    assert "verb in “column 2”, noun in “column 1”, instrument in “column 3”" in caption(app)


def test_regions_are_joined_by_a_button_and_corrected_by_their_roles():
    require_pipeline("en_core_web_sm")
    app = upload(visit("stimuli", corpus="tiny"), "fragments.csv")
    next(button for button in app.button if button.label.startswith("Join start,")).click()
    assert [box.value for box in roles(finish(app))] == [
        "–",
        "+sentence",
        "+sentence",
        "–",
        "+sentence",
    ]
    finish(roles(app)[2].set_value("–").run())
    finish(roles(app)[3].set_value("+sentence").run())
    assert app.dataframe[0].value["predicate_lemma"].tolist() == ["drink", "sing", "eat"]


def test_an_own_model_with_too_few_scores_costs_the_others_nothing():
    text = "verb,noun,rating / eat,bread,6 / eat,cake,1 / drink,tea,2 / bake,bread,5"
    app = rate(visit("ratings", corpus="tiny", ratings="upload", against="", keep="true"), text)
    few = b"verb,noun,score\neat,bread,1\neat,cake,\ndrink,tea,\nbake,bread,\n"
    all_four = b"verb,noun,score\neat,bread,1\neat,cake,2\ndrink,tea,3\nbake,bread,4\n"
    app.file_uploader[1].set_value(
        [("few.csv", few, "text/csv"), ("all.csv", all_four, "text/csv")]
    )
    assert any("few is left out" in note.value for note in finish(app).info)
    assert app.session_state["_facts"]["models"] == "rsp; frequency; all"
