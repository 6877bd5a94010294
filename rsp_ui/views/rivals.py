"""The lesson's end: where counting, word vectors and a language model each win."""

from functools import partial

import pandas as pd
import streamlit as st

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.typed import lemmatise_pairs
from rsp_core.ingest.tables.table import Table
from rsp_core.models.base import Model
from rsp_core.models.helpers.scoring import score_pairs
from rsp_core.models.naming import make_model
from rsp_ui.shell import address, sidebar, waiting
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.views import View

_MODELS = {"rsp": "Counting (RSP)", "vectors": "Word vectors", "lm": "Language model"}
# What is hard about it; then a good item and a bad one, as subject, verb and object.
_CASES = [
    ("An everyday pair", "-/drink/tea", "-/drink/table"),
    ("A near miss", "-/drink/soup", "-/drink/teapot"),
    ("A fixed phrase", "-/pay/attention", "-/pay/concentration"),
    ("A rare word", "-/eat/okonomiyaki", "-/eat/hoverboard"),
    ("Who does it to whom", "cat/chase/mouse", "mouse/chase/cat"),
    ("Knowing the world", "mechanic/check/brake", "mechanic/check/spelling"),
]


def show() -> None:
    corpus = sidebar.chosen().corpus
    st.markdown(
        "RSP **counts**: it needs only a corpus, and can name its reasons, but knows nothing of a "
        "word that the corpus lacks, or of who is acting. **Word vectors** know what any word is "
        "about, but hardly what role it plays. A **language model** reads the whole sentence, but "
        "needs a large download, and cannot say why. Does each put the good item above the bad?"
    )
    if corpus.language != "en":
        st.info("These examples are English. Choose the English corpus.")
        return
    place = st.container()
    table = pd.DataFrame(
        [[text.replace("-/", "").replace("/", " ") for text in case] for case in _CASES],
        columns=["", "good", "bad"],
    )
    for name, title in _MODELS.items():
        model = sidebar.chosen().model if name == "rsp" else make_model(name)
        answers = waiting.with_model(
            model, title, ("rivals", corpus), partial(_answers, model, corpus)
        )
        table[title] = answers or "…"
    place.dataframe(table, hide_index=True)
    st.caption(
        "Six examples prove nothing; *Human ratings* compares the models on thousands. *Check "
        "stimuli* joins counts and networks for your own sentences."
    )
    st.button("Now explore any verb", type="primary", on_click=address.go_to, args=(address.HOME,))


def _answers(model: Model, corpus: Corpus) -> list[str]:
    rows = [item.replace("-", "").split("/") for _, *items in _CASES for item in items]
    typed = Table.of(pd.DataFrame(rows, columns=["subject", "verb", "object"]))
    items = lemmatise_pairs(typed.pairs(typed.whole()), corpus, are_lemmas=True)
    good, bad = score_pairs(model, corpus, items).reshape(-1, 2).T
    return [
        "✓ right" if a > b else "✗ wrong" if a <= b else "– no answer"
        for a, b in zip(good, bad, strict=True)
    ]


VIEW = View(
    "beyond-counting",
    "Beyond counting",
    show,
    Controls(relation=False, only=("alpha1", "alpha2", "delta", "d")),
)
