"""Every page and view, run by AppTest."""

import json
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest
from streamlit.testing.v1 import AppTest

from rsp_core import MODELS, RSP, load_corpus
from rsp_core.evaluation.experiments import EXPERIMENTS
from rsp_ui.shell import served
from rsp_ui.views import demonstrations, lesson
from tests.support import bars, corpus_of, random_pairs

VIEWS = [
    "Preferences",
    "Word sketch",
    "From a noun",
    "Two verbs",
    "Senses",
    "Blend",
    "Map",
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
    app.query_params.update(link)
    if page != "explore":
        app.run().switch_page(Path(__file__).parents[2] / "pages" / f"{page}.py")
        app.query_params.update(link)
    return finish(app)


def finish(app):
    app.run()
    while app.get("progress"):
        for wait in app.session_state["_waits"].values():
            wait.job.done(within=120)
        app.run()
    assert not app.exception
    return app


def charts(app):
    return [json.loads(chart.proto.spec) for chart in app.get("plotly_chart")]


def pictures(app):
    return [fromstring(json.loads(each.proto.json)["svg"]) for each in app.get("bidi_component")]


def press(app, label):
    next(button for button in app.button if button.label == label).click()
    return finish(app)


def metric(app, label):
    return next(metric.value for metric in app.metric if metric.label == label)


def test_the_first_page_shows_what_the_library_computes():
    app, model = visit(delta="3", verb="drink", noun="cider"), RSP(delta=3).fit(load_corpus())
    neighbours, _, unseen = map(bars, pictures(app)[:3])
    assert list(neighbours) == model.neighbours("drink")["predicate"].tolist()
    scores = model.prefer("drink", 10, unseen=True).set_index("argument")["score"]
    assert unseen == pytest.approx((scores / scores.max()).to_dict(), abs=1e-4)
    assert metric(app, "Score") == f"{model.score('drink', 'cider')[0]:.3g}"


def test_a_move_is_shown_and_can_be_undone():
    app = visit()
    before = metric(app, "Score")
    app.slider(key="delta").set_value(4).run()
    assert metric(app, "Score") != before
    assert any("δ 1.75 → 4" in caption.value for caption in app.caption)
    assert "★" in "".join(pictures(app)[2].itertext())
    assert metric(press(app, "Back to the paper's values"), "Score") == before


def test_a_cut_through_a_tie_is_named():
    captions = [caption.value for caption in visit(model="resnik").caption]
    assert sum("more tie with the last" in caption for caption in captions) == 2
    assert not any("more tie" in caption.value for caption in visit().caption)


def test_senses_offers_only_the_settings_that_change_it():
    app = visit(corpus="small", view="Senses")
    assert [slider.key for slider in app.slider] == ["senses"]
    assert [slider.key for slider in app.select_slider] == ["two-sided.dimensions"]


def test_a_control_without_effect_is_disabled():
    app = visit(corpus="small", ranking="cp")
    assert [slider.disabled for slider in app.slider] == [True, True, False]
    assert app.selectbox(key="mode").disabled


def test_an_inflected_verb_gets_a_suggestion():
    app = visit(verb="devoured")
    assert "no verb “devoured”" in app.warning[0].value
    assert press(app, "devour").text_input(key="verb").value == "devour"


def test_another_corpus_brings_its_own_example():
    app = visit()
    app.selectbox(key="corpus").set_value("german").run()
    assert app.text_input(key="verb").value == "essen"
    assert not app.warning


@pytest.mark.parametrize("corpus", ["small", "one", "odd"])
@pytest.mark.parametrize("view", VIEWS)
def test_every_view_on_any_corpus(corpus, view):
    app = visit(corpus=corpus, view=view)
    assert not app.error
    assert app.dataframe or charts(app) or pictures(app) or (corpus != "small" and app.info)


@pytest.mark.parametrize("corpus", ["one", "odd"])
@pytest.mark.parametrize("page", PAGES)
def test_every_page_survives_a_tiny_corpus(corpus, page):
    app = visit(page, corpus=corpus)
    if page in ("compare", "experiments"):
        assert "too small to evaluate" in app.info[0].value


@pytest.mark.parametrize("model", MODELS)
def test_every_model_on_the_verb_page_and_from_inside(model):
    assert float(metric(visit(corpus="small", model=model), "Rank")) >= 1
    inside = visit("inside", corpus="small", shown=model)
    assert bool(inside.dataframe) == (model not in ("frequency", "ease"))


def test_all_models_stand_on_one_roc_chart():
    app = visit("compare", corpus="small")
    assert "development half" in " ".join(caption.value for caption in app.caption)
    finish(
        app.multiselect(key="against")
        .set_value([m for m in MODELS if m not in ("rsp", "frequency")])
        .run()
    )
    assert [len(chart["data"]) for chart in charts(app)] == [len(MODELS)] * 2
    finish(app.toggle(key="test_half").set_value(True).run())
    assert "test half" in " ".join(caption.value for caption in app.caption)


def test_offline_the_ratings_page_explains_and_offers_the_practice_set():
    app = visit("ratings")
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
        .set_value([m for m in MODELS if m not in ("rsp", "frequency")])
        .run()
    )
    assert sorted(charts(app)[1]["data"][0]["y"]) == sorted(MODELS)


@pytest.mark.parametrize("corpus", ["english", "german", "small"])
def test_every_step_of_the_lesson(corpus):
    app = visit("learn", corpus=corpus)
    assert "both have the count 0" in app.info[0].value
    for step in list(lesson.STEPS)[1:]:
        press(app, f"Next: {step}")
        assert app.latex
        assert any("Worked out" in text.value for text in app.markdown)


def test_an_edited_count_changes_the_lesson():
    before, after = (
        charts(visit("learn", step="5 Smoothing", **edit))[0] for edit in ({}, {"edit_count": "50"})
    )
    assert float(after["data"][1]["text"][0]) > 3 * float(before["data"][1]["text"][0])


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


def test_stimuli_open_on_an_example_and_propose_items():
    assert "unknown noun" in visit("stimuli").dataframe[-1].value["note"].tolist()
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
    app = visit("stimuli")
    finish(app.text_area(key="pairs").set_value(path).run())
    assert "no row with a predicate" in app.error[0].value


def test_a_bad_upload_gets_a_message():
    app = visit("data")
    finish(
        app.file_uploader[0]
        .set_value([("bad.csv", b"verb,noun,count\neat,cake,-1\n", "text/csv")])
        .run()
    )
    assert "row 2" in app.error[0].value


@pytest.mark.parametrize("page", ["compare", "ratings"])
@pytest.mark.parametrize("detail", ["Noun's frequency", "Verb", "Right and wrong", "Every item"])
def test_where_a_model_wins(page, detail):
    app = visit(page, detail=detail, ratings="practice")
    assert not app.error
    assert app.radio("detail").value == detail
    assert len(app.dataframe[1].value) > 3
