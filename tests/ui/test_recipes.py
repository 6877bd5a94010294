"""A view's Python and its command give the figures on screen, from the files that they name."""

import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import rsp_core
from rsp_ui.shell import downloads, served
from tests.support import NOUNS, corpus_of, random_pairs
from tests.ui.test_pages import finish, go, more_corpora, press, visit  # noqa: F401
from tests.ui.test_state import files, read, recipe  # noqa: F401
from tests.ui.test_uploads import roles

MARKS = random_pairs(seed=1).query("relation == 'dobj'").head(150).reset_index(drop=True)
RATED = MARKS[["predicate", "argument"]].assign(first=MARKS["count"] % 7, second=MARKS.index % 5)


@pytest.fixture
def assert_same(files, rsp, tmp_path, monkeypatch):  # noqa: F811
    """Saves the recipe's files in an empty folder, and runs it there."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(downloads, "named_button", save)

    def check(app, file, column):
        files.clear()
        python, commands = recipe(app)
        shown = read(files, next(n for n in files if n.startswith(file) and n.endswith(".csv")))[
            column
        ]
        printed = []
        exec(python, {"print": lambda *tables: printed.extend(tables)})
        rows = rsp.rows(*shlex.split(commands.splitlines()[-1])[1:])
        assert shown.notna().any()
        for figures in (pd.DataFrame(rows)[column], printed[-1][column]):
            np.testing.assert_allclose(figures.astype(float), shown.astype(float), rtol=1e-5)
        return shown

    return check


def save(name, content):
    data = content()
    Path(name).write_bytes(data.encode() if isinstance(data, str) else data)


def upload(app, label, *tables, name="mine.csv", **style):
    box = next(box for box in app.file_uploader if box.label.startswith(label))
    given = [(name, table.to_csv(index=False, **style).encode(), "text/csv") for table in tables]
    box.set_value(given if len(given) > 1 or label in ("Pairs with", "And upload") else given[0])
    return finish(app)


@pytest.mark.parametrize(
    ("page", "link", "file", "column"),
    [
        ("explore", {"view": "genres", "verb": "v1", "in": "small", "versus": "second"}, "two-corpora", "first_count"),
        ("ratings", {"ratings": "practice", "corpus": "english", "against": ""}, "correlations", "spearman"),
        ("experiments", {"part": "α1-α2"}, "alphas", "macro_acc"),
        ("experiments", {"part": "tune", "to_tune": "ease"}, "tuning", "mean_acc"),
    ],
    ids=["genres", "ratings", "alphas", "tuning"],
)  # fmt: skip
def test_views_without_uploads(assert_same, monkeypatch, page, link, file, column):
    second = corpus_of(random_pairs(seed=2))
    monkeypatch.setitem(served.CORPORA, "second", lambda: second)
    app = visit(page, **{"corpus": "small", **link})
    if link.get("part") == "tune":
        press(app, "Tune")
    assert_same(app, file, column)


@pytest.mark.parametrize("answer", ["second", "first"])
def test_ratings_keep_the_choice_of_column(assert_same, answer):
    app = upload(visit("ratings", corpus="small", ratings="upload"), "Your ratings", RATED)
    assert_same(press(app, answer), "correlations", "spearman")


def test_ratings_keep_their_mean_and_their_relation(assert_same):
    wide = RATED.rename(columns={"first": "p1", "second": "p2"})
    app = upload(visit("ratings", corpus="small", ratings="upload"), "Your ratings", wide)
    box = next(
        box for box in press(app, "Average p1 to p2").main.selectbox if box.label == "Relation"
    )
    assert_same(finish(box.set_value("nsubj").run()), "correlations", "spearman")


def test_an_experiment_keeps_the_choice_of_column(assert_same):
    link = {"corpus": "small", "experiment": "Tian's Table 3: human ratings"}
    app = press(upload(visit("experiments", **link), "Your own ratings", RATED), "second")
    if any(button.label == "Run" for button in app.button):
        press(app, "Run")
    assert_same(app, "table3", "spearman")


def test_two_files_of_one_name_are_two_models(assert_same, small):
    pairs = rsp_core.pairs_to_score(rsp_core.make_task(small, "nsubj")).drop(columns="relation")
    lengths = pairs["argument"].str.len()
    app = visit("compare", corpus="small", against="", relation="nsubj", test_half="true")
    upload(app, "Pairs with", pairs.assign(score=lengths), pairs.assign(a=1, b=-lengths))
    shown = assert_same(press(app, "b"), "accuracy", "macro_auc")
    assert shown[4] == pytest.approx(1 - shown[6])


def test_own_test_pairs_keep_their_corrected_roles(assert_same, small):
    pairs = small.to_frame().query("relation == 'dobj'").iloc[::4][["argument", "predicate"]]
    app = visit("compare", corpus="small", against="")
    box = next(box for box in app.file_uploader if box.label == "Your own test pairs")
    box.set_value(("t.csv", pairs.to_csv(index=False, header=False).encode(), "text/csv")).run()
    assert_same(finish(roles(app)[1].set_value("predicate").run()), "accuracy", "macro_auc")


def test_a_taxonomy_comes_under_its_own_name(assert_same):
    classes = pd.DataFrame({"concept": list("abcdef"), "parents": "thing"})
    classes["words"] = [group.replace(" ", "|") for group in NOUNS]
    app = upload(visit("data", corpus="small"), "Taxonomy", classes, name="classes.tsv", sep="\t")
    assert_same(
        go(app, "compare", {"corpus": "small", "against": "resnik"}), "accuracy", "macro_auc"
    )


def test_stimuli_keep_their_corrected_roles(assert_same):
    items = MARKS[["argument", "predicate"]].head(20)
    app = upload(visit("stimuli", corpus="small"), "And upload", items, header=False)
    assert_same(finish(roles(app)[1].set_value("predicate").run()), "stimuli-dobj", "count")


def test_pasted_stimuli_have_a_file_too(assert_same):
    assert_same(visit("stimuli", corpus="small", relation="nsubj"), "stimuli-nsubj", "count")
