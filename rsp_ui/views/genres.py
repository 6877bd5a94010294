"""One verb in two genres, or in two corpora."""

import streamlit as st

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.lexicon import Lexicon
from rsp_core.lookup.genres import contrast_corpora
from rsp_core.phrases import times
from rsp_ui.shell import controls, downloads, inputs, recipes, sidebar
from rsp_ui.shell.recipes import Word
from rsp_ui.shell.sidebar import Controls
from rsp_ui.shell.text import plain, word
from rsp_ui.shell.views import View
from rsp_ui.views.contrast import show_leanings

_USUAL = (("stories", "novels"), ("science", "speeches"))


def show() -> None:
    chosen = sidebar.chosen()
    corpora = _comparable(chosen.corpus)
    left, *places = st.columns(3)
    verb = inputs.verb_input(left)
    if len(corpora) < 2:
        st.info("This takes a corpus with genres, or a second corpus in the same language.")
        return
    names, picked = list(corpora), []
    for at, (label, key) in enumerate([("In", "in"), ("Compared with", "versus")]):
        usual = next((name for name in _USUAL[at] if name in names), names[at])
        with places[at]:
            picked.append(controls.select(label, key, names, usual))
    first, second = picked
    if first == second:
        st.info("Choose two different ones.")
    elif verb:
        pair = corpora[first], corpora[second]
        nouns = contrast_corpora(*pair, verb, chosen.relation)
        a, b = (Lexicon.of(each, chosen.relation, "predicate").frequency(verb) for each in pair)
        st.caption(
            f"{word(verb)} was seen {times(a)} in {plain(first)} and {times(b)} in"
            f" {plain(second)}. These are counts alone, with no model."
        )
        downloads.state(corpus=pair[0], against=pair[1].name)
        show_leanings(nouns, first, second)
        downloads.csv(nouns, "two corpora")
        _offer_recipe(verb, *map(recipes.corpus_source, pair, ["first.parquet", "second.parquet"]))


def _offer_recipe(verb: str, first: str, second: str) -> None:
    relation = sidebar.chosen().relation
    recipes.offer(
        [
            f"first, second = map(rsp_core.load_corpus, {[first, second]!r})",
            f"print(rsp_core.contrast_corpora(first, second, {verb!r}, {relation!r}))",
        ],
        recipes.command(
            "contrast", Word(verb), "--corpus", first, "--against", second, "--relation", relation
        ),
    )


def _comparable(corpus: Corpus) -> dict[str, Corpus]:
    """Its genres, and each corpus on offer that is not in another language."""
    offered = {name: opener() for name, opener in sidebar.corpora().items()}
    languages = (None, corpus.language) if corpus.language else None
    alike = {
        k: other for k, other in offered.items() if not languages or other.language in languages
    }
    own = {name: corpus for name, other in alike.items() if other.name == corpus.name}
    return {name: corpus.genre(name) for name in corpus.genres} | own | alike


VIEW = View("genres", "Two genres or corpora", show, Controls(genre=False, model=None), "Compare")
