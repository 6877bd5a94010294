"""Files on the pages: roles to confirm, questions to answer, and nothing dropped."""

from pathlib import Path

import pytest

from rsp_core.corpora import corpus
from rsp_ui.shell import served
from tests.ingest.test_tables import ROWS, workbook
from tests.support import conllu, corpus_of, counts_of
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
