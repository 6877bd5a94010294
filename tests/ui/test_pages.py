"""Every page and view, run by AppTest."""

import json
import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit
from xml.etree.ElementTree import fromstring

import pytest
from streamlit.testing.v1 import AppTest

from rsp_core import RSP, load_corpus, verdict
from rsp_core.evaluation.experiments import EXPERIMENTS
from rsp_ui.shell import served
from rsp_ui.views import demonstrations, lesson
from tests.support import COUNT_MODELS, bars, corpus_of, random_pairs

VIEWS = [
    "Preferences",
    "Word sketch",
    "From a noun",
    "Two verbs",
    "Genres",
    "Senses",
    "Blend",
    "Side by side",
]
PAGES = ["learn", "explore", "stimuli", "data", "compare", "ratings", "inside", "experiments"]


@pytest.fixture(autouse=True)
def more_corpora(small, monkeypatch):
    odd = corpus_of("__init__ <b>x</b> 2, __init__ =1+1 1, ![x](y) 1984 1, ![x](y) =1+1 3")
    for name, corpus in {"small": small, "one": corpus_of("eat cake 1"), "odd": odd}.items():
        monkeypatch.setitem(served.CORPORA, name, lambda corpus=corpus: corpus)


def visit(page="explore", **link):
    app = AppTest.from_file(Path(__file__).with_name("entry.py"), default_timeout=120)
    if page != "explore":
        app.query_params.update(verb="")  # the quickest way past the first page
        app.run()
    return go(app, page, link)


def go(app, page, query=None, may_fail=False):
    """As the browser changes the page: with the query, unless a link gives another."""
    query = app.session_state["_query"] if query is None else query
    if page != "explore" or "_page" in app.session_state:
        app.switch_page(Path(__file__).parents[2] / "pages" / f"{page}.py")
    if "_page" in app.session_state and not query:  # else it would pass for a click on the menu
        app.session_state["_query"] = {}
    app.query_params.clear()
    app.query_params.update(query)
    return finish(app, may_fail)


def finish(app, may_fail=False):
    """Run until the page is whole. It must show no error, unless it `may_fail`."""
    app.run()
    if going := component(app, "going"):
        link = urlsplit(going[0]["to"])
        return go(app, link.path or "explore", parse_qs(link.query))
    while app.get("progress"):
        for wait in app.session_state["_waits"].values():
            wait.ticket.job.done(within=120)
        app.run()
    assert not app.exception
    assert may_fail or not app.error, app.error[0].value
    return app


def component(app, part):
    found = (json.loads(each.proto.json) for each in app.get("bidi_component"))
    return [data[part] for data in found if isinstance(data, dict) and data.get(part)]


def charts(app):
    return [json.loads(chart.proto.spec) for chart in app.get("plotly_chart")]


def pictures(app):
    return list(map(fromstring, component(app, "svg")))


def sliders(app):
    found = (json.loads(each.proto.json) for each in app.get("bidi_component"))
    return {data["slider"]: data for data in found if isinstance(data, dict) and "slider" in data}


def words(picture, side):
    return [
        each.get("data-word") for each in picture.findall(f"g[@data-side='{side}'][@data-word]")
    ]


def press(app, label, may_fail=False):
    next(button for button in app.button if button.label == label).click()
    return finish(app, may_fail)


def metric(app, label):
    return next(metric.value for metric in app.metric if metric.label == label)


def test_a_view_that_fails_still_tells_the_controls_that_its_run_is_over(monkeypatch):
    app = visit(corpus="small")
    before = int(app.text_input("receipt").value)
    monkeypatch.setattr("rsp_ui.views.preferences.arguments_of", None)
    assert app.run().exception
    assert int(app.text_input("receipt").value) == before + 1


def test_the_first_page_shows_what_the_library_computes():
    app, model = (
        visit(delta="3", verb="drink", noun="cider", lists="true"),
        RSP(delta=3).fit(load_corpus()),
    )
    walk, neighbours, _, unseen = pictures(app)[:4]
    neighbours, unseen = bars(neighbours), bars(unseen)
    assert words(walk, "predicate")[:6] == ["drink", *neighbours][:6]
    assert (walk.get("data-headline"), walk.get("data-detail")) == verdict(model, "drink", "cider")[
        :2
    ]
    assert list(neighbours) == model.neighbours("drink")["predicate"].tolist()
    scores = model.prefer("drink", 10, unseen=True).set_index("argument")["score"]
    assert unseen == pytest.approx(
        (scores / model.prefer("drink", 1)["score"][0]).to_dict(), abs=1e-4
    )
    assert metric(app, "Score") == f"{model.score('drink', 'cider')[0]:.3g}"


def test_a_move_can_be_undone():
    before, app = metric(visit(corpus="small"), "Score"), visit(corpus="small", delta="4")
    assert metric(app, "Score") != before
    assert metric(press(app, "Back to the paper's values"), "Score") == before


def test_a_cut_through_a_tie_is_named():
    captions = [caption.value for caption in visit(model="resnik").caption]
    assert sum("more tie with the last" in caption for caption in captions) == 2
    assert not any("more tie" in caption.value for caption in visit(lists="true").caption)


def test_senses_offers_only_the_settings_that_change_it():
    app = visit(corpus="small", view="Senses")
    assert [slider.key for slider in app.slider] == ["senses"]
    assert list(sliders(app)) == ["two-sided.dimensions"]


def test_a_control_without_effect_is_disabled():
    app = visit(corpus="small", ranking="cp")
    assert [each["isDisabled"] for each in sliders(app).values()] == [True, True, False, False]
    assert app.selectbox(key="mode").disabled


def test_an_inflected_verb_gets_a_suggestion():
    app = visit(verb="devoured")
    assert "no verb “devoured”" in app.warning[0].value
    assert press(app, "devour").text_input(key="verb").value == "devour"


def test_another_corpus_brings_its_own_example():
    app = visit(verb="devour")
    app.selectbox(key="corpus").set_value("german").run()
    assert app.text_input(key="verb").value == "essen"
    assert not app.warning


@pytest.mark.parametrize("corpus", ["small", "one", "odd"])
@pytest.mark.parametrize("view", VIEWS)
def test_every_view_on_any_corpus(corpus, view):
    app = visit(corpus=corpus, view=view)
    assert not app.error
    assert (
        app.dataframe
        or charts(app)
        or pictures(app)
        or ((corpus != "small" or view == "Genres") and app.info)
    )


@pytest.mark.parametrize("corpus", ["one", "odd"])
@pytest.mark.parametrize("page", PAGES)
def test_every_page_survives_a_tiny_corpus(corpus, page):
    app = visit(page, corpus=corpus)
    if page in ("compare", "experiments"):
        assert "too small to evaluate" in app.info[0].value


@pytest.mark.parametrize("model", COUNT_MODELS)
def test_every_model_on_the_verb_page_and_from_inside(model):
    assert float(metric(visit(corpus="small", model=model), "Rank")) >= 1
    inside = visit("inside", corpus="small", shown=model)
    assert bool(inside.dataframe) == (model not in ("frequency", "ease"))


def test_all_models_stand_on_one_roc_chart():
    app = visit("compare", corpus="small")
    assert "development half" in " ".join(caption.value for caption in app.caption)
    finish(
        app.multiselect(key="against")
        .set_value([m for m in COUNT_MODELS if m not in ("rsp", "frequency")])
        .run()
    )
    assert [len(chart["data"]) for chart in charts(app)] == [len(COUNT_MODELS)] * 3
    finish(app.toggle(key="test_half").set_value(True).run())
    assert "test half" in " ".join(caption.value for caption in app.caption)


def test_offline_the_ratings_page_explains_and_offers_the_practice_set():
    app = visit("ratings", against="")
    assert "offline" in app.warning[0].value
    assert "RSP_CACHE_DIR" in app.warning[0].value
    assert app.file_uploader
    press(app, "Use the practice set (model-labelled, not human)")
    assert "not human" in charts(app)[0]["layout"]["xaxis"]["title"]["text"]
    removed = app.dataframe[0].value.copy()
    assert (
        not finish(app.toggle(key="keep").set_value(True).run()).dataframe[0].value.equals(removed)
    )


def test_all_models_stand_on_one_ratings_chart():
    app = visit("ratings", corpus="small", ratings="upload")
    rated = (
        random_pairs(seed=5, draws=100)
        .query("relation == 'dobj'")
        .rename(columns={"count": "rating"})
    )
    app.file_uploader[0].set_value(("rated.csv", rated.to_csv(index=False).encode(), "text/csv"))
    finish(
        app.multiselect(key="against")
        .set_value([m for m in COUNT_MODELS if m not in ("rsp", "frequency")])
        .run()
    )
    assert sorted(charts(app)[1]["data"][0]["y"]) == sorted(COUNT_MODELS)


@pytest.mark.parametrize("corpus", ["english", "german", "small"])
def test_every_step_of_the_lesson(corpus):
    app = visit("learn", corpus=corpus)
    assert "both have the count 0" in pictures(app)[0].get("data-detail")
    for step in [view.title for view in lesson.VIEWS[1:]]:
        press(app, f"Next: {step}")
        assert app.latex
        assert any("Worked out" in text.value for text in app.markdown)


def test_an_edited_count_changes_the_lesson():
    cell = {"edit_verb": "eat", "edit_noun": "bread"}
    before, after = (
        visit("learn", step="5 Smoothing", **cell, **edit).dataframe[0].value.loc["eat", "bread"]
        for edit in ({}, {"edit_count": "0"})
    )
    assert 0 < after < before / 2


def test_other_verbs_bring_nouns_of_their_own():
    nouns = visit("learn", cast="drive, ride, park").dataframe[0].value.columns
    assert "car" in nouns
    assert not {"bread", "water", "wine", "book"} & set(nouns)


def test_the_lesson_ends_on_the_other_kinds_of_model(monkeypatch):
    monkeypatch.setattr("rsp_core.models.neural.hub.Network.folder", lambda network: None)
    monkeypatch.delenv("RSP_LANGUAGE_MODEL", raising=False)
    app = visit("learn", step="beyond-counting")
    assert app.dataframe[0].value["Counting (RSP)"][[0, 3]].tolist() == ["✓ right", "– no answer"]
    assert re.search("727 MB|need PyTorch", app.info[-1].value)


@pytest.mark.parametrize("title", demonstrations._DEMONSTRATIONS)
def test_every_demonstration(title):
    app = visit("learn", corpus="small", step="Try it", demonstration=title)
    assert len(app.dataframe) == 3 or charts(app)


@pytest.mark.parametrize("name", ["table1", "table2", "figure2", "figure3", "future"])
def test_experiments_stand_beside_the_published_tables(name):
    app = visit("experiments", corpus="small", experiment=EXPERIMENTS[name].title)
    if not EXPERIMENTS[name].is_quick:
        assert not charts(app)
        press(app, "Run")
    assert charts(app)
    assert any("on other data" in text.value for text in app.markdown) == (
        name not in ("figure2", "future")
    )


def test_sweeping_and_tuning():
    assert len(charts(visit("experiments", corpus="small", part="Sweep"))[0]["data"][0]["x"]) == 17
    assert (
        len(charts(visit("experiments", corpus="small", part="α1 × α2"))[0]["data"][0]["z"]) == 36
    )
    assert (
        "Best on the development half"
        in press(visit("experiments", corpus="small", part="Tune"), "Tune").success[0].value
    )


@pytest.mark.slow
def test_stimuli_open_on_an_example_that_makes_its_point():
    checked, conditions = (table.value for table in visit("stimuli").dataframe[:2])
    ratings = checked["predicted_rating"].to_numpy().reshape(-1, 2)
    assert (ratings[:, 0] > ratings[:, 1]).all()
    assert conditions["condition"].tolist() == ["good", "odd"]


def test_items_are_proposed():
    assert len(visit("stimuli", task="Propose items").dataframe[0].value) == 10


def test_an_upload_is_its_visitors_alone_and_a_changed_file_is_a_new_one():
    app = visit("data")
    for count in (2, 3):
        finish(
            app.file_uploader[0]
            .set_value([("mine.csv", f"zork,frob,{count}\n".encode(), "text/csv")])
            .run()
        )
        assert app.dataframe[0].value["observations"].tolist() == [count]
    assert metric(press(app, "Explore this corpus"), "Seen") == "3×"
    other = visit(corpus="yours")
    assert "yours" not in other.selectbox(key="corpus").options
    assert other.text_input(key="verb").value == "eat"


def test_a_visitor_cannot_make_the_server_read_a_path(tmp_path):
    (tmp_path / "secret.csv").write_text("verb,noun,rating\nzork,frob,7\n")
    path = str(tmp_path / "secret.csv")
    assert visit(corpus=path).selectbox(key="corpus").value == "english"
    assert visit("ratings", ratings=path).selectbox(key="ratings").value == "pado"
    app = visit("stimuli", corpus="small")
    finish(app.text_area(key="pairs").set_value(path).run(), may_fail=True)
    assert "no row with a predicate" in app.error[0].value


def test_a_bad_upload_gets_a_message():
    app = visit("data")
    finish(
        app.file_uploader[0]
        .set_value([("bad.csv", b"verb,noun,count\neat,cake,-1\n", "text/csv")])
        .run(),
        may_fail=True,
    )
    assert "row 2" in app.error[0].value


@pytest.mark.parametrize("page", ["compare", "ratings"])
@pytest.mark.parametrize("detail", ["Noun's frequency", "Verb", "Right and wrong", "Every item"])
def test_where_a_model_wins(page, detail):
    app = visit(page, detail=detail, ratings="practice", against="")
    assert not app.error
    assert app.radio("detail").value == detail
    assert len(app.dataframe[1].value) > 3
