"""A view is its address, a job has an owner, and a download knows its view."""

import io
import shlex
import time

import numpy as np
import pandas as pd
import pytest

import rsp_core
from rsp_core.errors import CancelledError, LimitError
from rsp_core.evaluation.experiments import EXPERIMENTS
from rsp_core.ingest.sources import Source
from rsp_ui.shell import address, downloads, visitors
from tests.support import corpus_of
from tests.ui.test_pages import charts, finish, go, more_corpora, pictures, press, sliders, visit  # noqa: F401


def recipe(app):
    app.session_state["recipe"] = True
    return [code.value for code in app.run().code]


def query(app):
    return {key: ",".join(values) for key, values in app.session_state["_query"].items()}


def test_a_stop_of_a_drag_that_was_never_drawn_does_not_outlast_the_release(monkeypatch):
    monkeypatch.setattr(address.st, "session_state", {"_query": {}})
    address.preview("alpha1", 0.15)
    address.assign(alpha1=0.45)
    assert address.st.session_state == {"_query": {"alpha1": ["0.45"]}}


def test_another_relation_keeps_the_word_and_says_where_it_occurs():
    app = visit(verb="devour")
    finish(app.selectbox(key="relation").set_value("amod").run())
    assert app.text_input(key="verb").value == "devour"
    assert "It occurs with" in app.warning[0].value
    assert query(press(app, "subjects")) == {"verb": "devour", "relation": "nsubj"}


@pytest.mark.parametrize(
    "link", [{"verb": "profitieren", "corpus": "german"}, {"verb": "sit down", "relation": "amod"}]
)
def test_a_view_of_all_relations_takes_a_word_from_any(link):
    app = visit(view="Word sketch", **link)
    assert not app.warning
    assert app.dataframe


def test_a_link_may_go_beyond_the_sliders_and_a_wrong_value_is_named():
    app = visit(corpus="small", delta="10", d="0.42")
    assert (sliders(app)["delta"]["value"], sliders(app)["d"]["value"]) == (10, 0.42)
    for link in ({"delta": "-1"}, {"model": "blorf"}, {"relation": "pp_x"}, {"corpus": "blorf"}):
        assert "In its place stands" in visit(**{"corpus": "small", **link}).warning[0].value
    assert "uploaded corpus" in visit(corpus="yours").warning[0].value


def test_buttons_and_boxes_write_their_values_to_the_address():
    app = visit(corpus="small", verb="v1", delta="3", alpha1="0")
    assert query(press(app, "Back to the paper's values")) == {"corpus": "small", "verb": "v1"}
    other = app.selectbox(key="neighbour").options[2]
    finish(app.selectbox(key="neighbour").set_value(other).run())
    assert query(app) == {"corpus": "small", "verb": "v1", "other": other, "view": "two-verbs"}
    app = press(visit("experiments", corpus="small", part="Tune"), "Tune")
    best = rsp_core.tune("rsp", rsp_core.make_task(app.session_state["_chosen"].corpus))[0]
    assert (
        press(app, "Explore with these settings").session_state["_chosen"].model.settings
        == best.settings
    )


def test_an_edited_count_stays_with_its_cell_and_is_marked():
    app = visit("learn")
    finish(app.number_input(key="edit_count").set_value(777).run())
    assert "777*" in pictures(app)[0].itertext()
    assert "You changed the count" in app.warning[0].value
    finish(app.text_input(key="cast").set_value("drive, ride, park").run())
    assert "777*" not in pictures(app)[0].itertext()
    assert not app.warning
    finish(
        app.text_input(key="cast")
        .set_value("eat, cook, bake, drink, pour, read, write, publish")
        .run()
    )
    assert "*eat*" in app.warning[0].value
    finish(app.selectbox(key="edit_verb").set_value("cook").run())
    assert not app.warning


@pytest.mark.parametrize(
    "link", [{"delta": "8"}, {"cast": "drive, ride, park", "alpha1": "1", "alpha2": "0"}]
)
def test_worked_cells_have_significant_digits(link):
    for step in ("2 Similarities", "3 One step", "4 The walk", "5 Smoothing"):
        (worked,) = (
            text.value
            for text in visit("learn", step=step, **link).markdown
            if "Worked" in text.value
        )
        assert "0.000 " not in worked
        assert "0.00 " not in worked


def test_an_explanation_shows_the_remainder_and_the_total():
    table = visit(noun="idea").dataframe[0].value
    assert table["predicate"].tolist()[-2:] == ["(all others)", "= the score"]
    assert table["contribution"][:-1].sum() == pytest.approx(
        rsp_core.RSP().fit(rsp_core.load_corpus()).score("eat", "idea")[0]
    )
    assert any(
        "cannot say" in caption.value for caption in visit(corpus="small", model="ease").caption
    )


def test_a_model_taken_off_the_list_stops_fitting():
    app = visit("compare", corpus="small", **{"lsc.iterations": "1000000000"})
    app.multiselect(key="against").set_value(["lsc"]).run()
    job = app.session_state["_waits"]["Evaluating lsc"].ticket.job
    assert not job.done()
    finish(app.multiselect(key="against").set_value([]).run())
    assert isinstance(job.future.exception(60), CancelledError)


def test_a_failed_experiment_can_be_tried_again(monkeypatch, tmp_path, small):
    monkeypatch.setenv("RSP_CACHE_DIR", str(tmp_path))
    app = press(visit("experiments", corpus="small", experiment=EXPERIMENTS["roles"].title), "Run")
    assert "mcrae.csv" in app.info[0].value
    rated = (
        small.to_frame().query("relation in ['dobj', 'nsubj']").rename(columns={"count": "rating"})
    )
    monkeypatch.setattr(
        "rsp_core.evaluation.new_models.load_ratings", lambda name: rsp_core.load_ratings(rated)
    )
    assert charts(press(app, "Try again"))


def as_visitor(token, page, **link):
    app = visit(corpus="one")
    app.session_state["_visitor"], app.session_state["_page"] = token, None  # as on a reload
    return go(app, page, link)


def test_uploads_and_their_readings_outlast_a_reload_for_their_visitor_alone():
    app = as_visitor("ann", "data")
    finish(app.file_uploader[0].set_value([("mine.csv", b"frob,zork,2\n", "text/csv")]).run())
    finish(
        next(box for box in app.selectbox if box.label == "Role of column 2")
        .set_value("predicate")
        .run()
    )
    link = query(press(app, "Explore this corpus"))
    assert as_visitor("ann", "explore", **link).text_input(key="verb").value == "zork"
    assert [box.value for box in as_visitor("ann", "data").selectbox if "column" in box.label][
        :2
    ] == ["argument", "predicate"]
    assert as_visitor("bob", "explore", **link).text_input(key="verb").value == "eat"

    visitors._visitors["ann"].seen -= visitors.KEPT_FOR + 1
    visitors.forget_absent()
    assert "is gone" in finish(app).warning[0].value


def test_uploads_are_bounded_and_push_out_only_the_idle(monkeypatch):
    monkeypatch.setattr(visitors, "MOST_EACH", 100)
    monkeypatch.setattr(visitors, "MOST_IN_ALL", 150)
    ann, bob = (
        visitors.Visitor("ann", {"files": {"1": Source("a.csv", b"x" * 90)}}),
        visitors.Visitor("bob"),
    )
    monkeypatch.setattr(visitors, "_visitors", {"ann": ann, "bob": bob})
    with pytest.raises(LimitError, match="one visitor"):
        ann.make_room(20)
    with pytest.raises(LimitError, match="no room"):
        bob.make_room(90)
    ann.seen = time.monotonic() - 3600
    bob.make_room(90)
    assert list(visitors._visitors) == ["bob"]


@pytest.fixture
def files(monkeypatch):
    """Each download of the latest run, by its name."""
    found, offer = {}, downloads.offer

    def listening(label, content, what, suffix):
        found[f"{downloads.file_name(what)}.{suffix}"] = content
        offer(label, content, what, suffix)

    monkeypatch.setattr(downloads, "offer", listening)
    return found


def read(files, name):
    return pd.read_csv(io.BytesIO(files[name]()))


def test_a_download_says_what_it_is(files):
    visit(corpus="small", view="Word sketch", verb="v3", delta="3")
    row = read(files, "sketch-nsubj-v3-corpus-rsp-delta=3.0.csv").iloc[0]
    assert (row["predicate"], row["relation"], row["model"]) == ("v3", "nsubj", "rsp (delta=3.0)")
    assert "delta=3.0" in row["settings"]
    visit("experiments", corpus="small", part="α1 × α2", seed="4")
    cells = read(files, "alphas-dobj-corpus-rsp-dev-seed-4.csv")
    assert (set(cells["model"]), cells["alpha1"].nunique()) == ({"rsp"}, 6)
    assert "alpha" not in cells["settings"][0]
    assert (cells["seed"][0], cells["test_pairs"][0]) == (4, "held out of the corpus")


@pytest.mark.parametrize(
    ("page", "link", "file", "column"),
    [
        ("explore", {"verb": "v2", "delta": "3", "least": "50", "noun": ""}, "neighbours", "similarity"),
        ("explore", {"view": "word-sketch", "model": "dagan", "dagan.k": "5"}, "sketch-pp_with", "score"),
        ("explore", {"view": "from-a-noun", "relation": "nsubj"}, "sketch-amod", "score"),
        ("explore", {"view": "two-verbs"}, "two-verbs", "first_score"),
        ("explore", {"view": "senses", "two-sided.dimensions": "10"}, "senses", "membership"),
        ("explore", {"view": "blend", "suits": "any", "nouns": "tea"}, "blend", "score"),
        ("explore", {"view": "side-by-side", "pinned": "rsp (delta=4)"}, "seen-nouns", "old_rank"),
        ("inside", {"lsc.seed": "2", "lsc.clusters": "5"}, "inside-1", "share"),
        ("stimuli", {"task": "propose-items"}, "candidates", "plausible_plausibility"),
        ("compare", {"against": ["lsc", "rsp:naive"], "seed": "3", "delta": "3"}, "accuracy", "macro_auc"),
        ("experiments", {"part": "sweep", "swept": "lsc", "parameter": "probability", "seed": "3"}, "sweep", "macro_acc"),
        ("experiments", {"seed": "1"}, "table1", "macro_auc"),
    ],
    ids=lambda part: str(part)[:30],
)  # fmt: skip
def test_a_views_command_and_python_give_its_figures(
    files, rsp, small, tmp_path, monkeypatch, page, link, file, column
):
    monkeypatch.chdir(tmp_path)
    rsp_core.write_corpus(small, "corpus.parquet")
    app = visit(page, corpus="small", **link)
    if any(button.label == "Run" for button in app.button):
        press(app, "Run")
    shown = read(files, next(name for name in files if name.startswith(file)))[column]
    python, commands = recipe(app)
    last = shlex.split(commands.splitlines()[-1])[1:]
    printed = []
    exec(python, {"print": lambda *tables: printed.extend(tables)})
    table = printed[0].table if page == "inside" else printed[-1]
    for figures in (
        pd.DataFrame(rsp.rows(*last), columns=[column])[column],
        table[column][-len(shown) :],
    ):
        np.testing.assert_allclose(figures.astype(float), shown.astype(float), rtol=1e-5)


def test_a_word_that_looks_like_an_option_stays_a_word(monkeypatch):
    from rsp_ui.shell import served

    monkeypatch.setitem(served.CORPORA, "dash", lambda: corpus_of("--top=$(x) cake 1"))
    assert recipe(visit(corpus="dash"))[1].splitlines()[0].endswith(" -- '--top=$(x)'")
