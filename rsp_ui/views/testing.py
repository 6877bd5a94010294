"""What the views that evaluate share: the choice of test pairs, and which figures they show."""

import streamlit as st

from rsp_core.evaluation.setup import Setup
from rsp_core.evaluation.task import HELD_OUT, Task, default_test
from rsp_core.ingest.load import load_corpus
from rsp_ui.shell import controls, downloads, recipes, sidebar, uploads

ACCURACY_COLUMNS = (
    "relation", "model", "confounder", "macro_acc", "micro_acc", "lead", "macro_auc", "micro_auc",
    "ties", "coverage", "test_pairs",
)  # fmt: skip
RATING_COLUMNS = ("ratings", "model", "pairs", "spearman", "kendall", "lead", "n", "coverage")
RIVALS = ("dagan", "erk")  # those of the paper that take only seconds


def choose_setup() -> Setup:
    """With the test pairs and the seed, from controls folded into the sidebar."""
    chosen = sidebar.chosen()
    with st.sidebar.expander("Test pairs"):
        label = "Seed of the split, the confounders and random starts"
        seed = controls.whole_number(label, "seed", 0, 2**31 - 1, 0)
        files = uploads.uploaded("Your own test pairs", "test file")
        holds_out = controls.toggle(
            "Hold pairs out of the corpus, in the place of the English Web Treebank",
            "held_out",
            disabled=bool(files) or default_test(chosen.corpus, chosen.relation) is None,
        )
    downloads.state(seed=seed)
    if files:
        table = uploads.one_table(files[0], "count", chosen.relation, "test")
        recipes.name_file("test", table)
        return Setup(chosen.corpus, chosen.relation, load_corpus(table), seed)
    return Setup(chosen.corpus, chosen.relation, HELD_OUT if holds_out else None, seed)


def task_of(setup: Setup, half: str) -> Task:
    with st.spinner("Hiding the test pairs…"):
        task = setup.task
    downloads.state(test_pairs=task.origin, half=half)
    return task


def test_source(setup: Setup) -> str | None:
    return (
        setup.test if setup.test is None or isinstance(setup.test, str) else recipes.file_of("test")
    )


def python_for_task(setup: Setup) -> str:
    arguments = f"{setup.relation!r}, {test_source(setup)!r}, seed={setup.seed}"
    return f"task = rsp_core.make_task(corpus, {arguments})"


def options_for_task(setup: Setup) -> list[object]:
    test = ["--test", test_source(setup)] if test_source(setup) else []
    return ["--relation", setup.relation, *test, "--seed", setup.seed]
