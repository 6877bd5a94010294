"""The pages speak in their readers' words, and say only what their figures show."""

import re

import pandas as pd
import pytest

from rsp_core import RSP, build_corpus, describe_corpus
from rsp_core.lookup.lesson import Lesson
from rsp_ui.shell import downloads, names
from rsp_ui.views import lesson
from rsp_ui.views.lesson_case import Case
from tests.ui.test_pages import more_corpora, press, visit  # noqa: F401
from tests.ui.test_state import query

INTERNAL = re.compile(r"\b(dobj|nsubj|amod|pp_\w+|english:\w+|\w+_frequency|[Tt]able\d)\b")
KINDS = ("markdown", "caption", "header", "subheader", "info", "warning", "text")


def shown_text(app):
    texts = [each.value for kind in KINDS for each in app.get(kind)]
    texts += [each.proto.label for each in app.get("download_button")]
    texts += [f"{box.label} {box.help} {box.options}" for box in app.selectbox]
    texts += [" ".join(table.value.get("relation", [])) for table in app.dataframe]
    return "\n".join(texts)


@pytest.mark.parametrize(
    ("page", "link"),
    [
        ("data", {"corpus": "english", "genre": "science"}),
        ("explore", {"view": "word-sketch"}),
        ("explore", {"view": "from-a-noun"}),
        ("compare", {"against": ""}),
        ("experiments", {}),
        ("ratings", {"corpus": "english", "ratings": "practice", "against": "", "detail": "Every item"}),
    ],
    ids=["data", "sketch", "noun", "compare", "experiments", "ratings"],
)  # fmt: skip
def test_no_internal_name_is_shown(page, link):
    assert not INTERNAL.findall(shown_text(visit(page, **{"corpus": "small", **link})))


def test_keys_in_words():
    keys = ["by-predicate_frequency", "table1", "sketch pp_with", "sweep alpha1"]
    said = ["By verb's frequency", "Table 1", "Sketch nouns after “with”", "Sweep α1"]
    assert list(map(names.in_words, keys)) == said


def test_a_genre_that_lacks_a_verb_is_named_and_the_whole_corpus_offered(rsp):
    app = visit(genre="science", verb="munch")
    assert app.warning[0].value.startswith("The genre science has no verb “munch”")
    assert query(press(app, "Use the whole corpus")) == {"verb": "munch"}
    said = rsp.fails("prefer", "munch", "--corpus", "english:science")
    assert re.search(r"The genre science has no verb .*--corpus english\)", said)


def test_two_genres_are_saved_under_both_names(monkeypatch):
    saved = []
    monkeypatch.setattr(downloads, "_button", lambda key, label, content, name: saved.append(name))
    visit(view="genres")
    assert saved == ["two-corpora-eat-dobj-english-stories-english-science.csv"]


def test_the_command_says_what_counts_twice(tmp_path):
    (tmp_path / "a.csv").write_text("eat,pie,2\n")
    facts = describe_corpus(build_corpus([tmp_path, tmp_path / "a.csv"]))
    assert facts["Summed from"] == "a.csv + a.csv"
    assert facts["Counted twice"] == "a.csv and a.csv hold the same data"


@pytest.mark.parametrize(
    ("unseen", "said"),
    [
        (("soup", "tea"), r"soup” now scores .* That is [1-9][\d.]* times as high as “eat tea”"),
        (("tea", "soup"), r"soup” now scores .* That is [1-9][\d.]* times as high as “eat tea”"),
        (("soup", "stew"), "about as high"),
        (("book", "poem"), "The zeros stay"),
    ],
)
def test_the_lessons_last_sentence_follows_its_scores(unseen, said):
    counts = pd.DataFrame(
        [[9, 0, 0, 0, 0, 0], [5, 9, 9, 1, 0, 0], [0, 0, 0, 0, 3, 4]],
        ["eat", "cook", "read"],
        ["rice", "soup", "stew", "tea", "book", "poem"],
    )
    case = Case(Lesson.of(counts, RSP()), "eat", "soup", "cook", None, unseen)
    assert re.search(said, " ".join(lesson.STEPS[-1].scene(case)[1:]))


def test_a_single_noun_is_not_counted_in_the_plural():
    assert "with the corpus's 1 object." in shown_text(visit(corpus="one"))
