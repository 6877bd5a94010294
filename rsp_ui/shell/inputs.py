"""The boxes in which a visitor names words and models."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np
import streamlit as st

from rsp_core.corpora.lexicon import Lexicon
from rsp_core.corpora.words import normalise
from rsp_core.lookup.genres import say_lacking
from rsp_core.lookup.sketch import relations_of
from rsp_core.models.base import Model
from rsp_core.models.naming import make_model
from rsp_core.models.registry import MODELS
from rsp_core.phrases import times
from rsp_ui.shell import address, controls, downloads, names, sidebar
from rsp_ui.shell.text import plain, word

_MOST_RELATIONS = 12
_EXAMPLES = {
    "verb": ("eat", "essen", "fresh", "frisch"),
    "other": ("devour", "fressen", "warm"),
    "noun": ("casserole", "pizza", "bread", "brot"),
}


_NOUNS = {
    "nsubj": ("toddler", "kind"),
    "amod": ("bread", "brot"),
    "pp_with": ("spoon",),
    "pp_in": ("kitchen", "küche"),
    "pp_mit": ("löffel",),
}


def example(key: str, lexicon: Lexicon) -> str:
    relation = sidebar.chosen().relation
    usual = _NOUNS.get(relation, ()) if key == "noun" and relation != "dobj" else _EXAMPLES[key]
    known = (candidate for candidate in usual if candidate in lexicon.vocabulary)
    return next(known, None) or lexicon.commonest(2 if key == "other" else 1)[-1]


def word_input(
    label: str,
    key: str,
    side: str,
    where: Any = None,
    *,
    anywhere: bool = False,
    in_any_form: bool = False,
    **look: Any,
) -> str | None:
    """A word of the relation, or of any relation; None while what is typed is not one."""
    chosen = sidebar.chosen()
    lexicon = Lexicon.of(chosen.corpus, chosen.relation, side)
    default = example(key, lexicon)
    with where or st.container():
        typed = normalise(controls.text(label, key, default, 100, **look))
    if in_any_form:
        typed = lexicon.resolve(typed) or typed
    if typed in lexicon.vocabulary or (anywhere and relations_of(chosen.corpus, side, typed)):
        downloads.state(**{key: typed})
        return typed
    if typed:
        _say_unknown(typed, key, side, lexicon)
    else:
        st.info(f"Type a {lexicon.word_class}, such as {word(default)}.")
    return None


def _say_unknown(typed: str, key: str, side: str, lexicon: Lexicon) -> None:
    """With a button for each way on: a relation that has the word, or else another word."""
    chosen = sidebar.chosen()
    said = say_lacking(chosen.corpus, chosen.relation, side, typed)
    if chosen.corpus.genre_name:
        whole = Lexicon.of(sidebar.corpora()[sidebar.corpus_name()](), chosen.relation, side)
        if lemma := whole.resolve(typed):
            st.warning(plain(f"{said} The whole corpus has it {times(whole.frequency(lemma))}."))
            label = "Use the whole corpus"
            st.button(label, f"{key} whole", on_click=address.assign, kwargs={"genre": None})
            return
    if relations := relations_of(chosen.corpus, side, typed):
        said, changed, options = f"{said} It occurs with:", "relation", relations[:_MOST_RELATIONS]
    else:
        changed, options = key, lexicon.suggestions(typed)
        options = list(compress(options, chosen.corpus.shows(np.array(options, object))))
        said += " Did you mean:" if options else " Try a commoner word."
    st.warning(plain(said))
    with st.container(horizontal=True):
        for option in options:
            st.button(
                plain(names.relation(option) if relations else option),
                f"{key} way {option}",
                on_click=address.assign,
                kwargs={changed: option},
            )


def verb_input(where: Any, *, anywhere: bool = False) -> str | None:
    """The verb, or adjective, that all views share."""
    label = sidebar.chosen().kind.capitalize()
    return word_input(label, "verb", "predicate", where, anywhere=anywhere)


def words_input(
    label: str, key: str, side: str, default: Sequence[str], most: int = 10
) -> list[str]:
    """Words joined by commas. Inflected ones find their lemma, and unknown ones are named."""
    chosen = sidebar.chosen()
    lexicon = Lexicon.of(chosen.corpus, chosen.relation, side)
    typed = filter(
        None, map(normalise, controls.text(label, key, ", ".join(default), 300).split(","))
    )
    found = {part: lexicon.resolve(part) for part in typed}
    if unknown := [part for part, lemma in found.items() if not lemma]:
        where = f"genre {chosen.corpus.genre_name}" if chosen.corpus.genre_name else "corpus"
        st.warning(plain(f"Left out, since the {where} lacks them here: {', '.join(unknown)}."))
    known = list(dict.fromkeys(filter(None, found.values())))
    if len(known) > most:
        st.warning(f"Only the first {most} are used.")
    downloads.state(**{key: ", ".join(known[:most]) or None})
    return known[:most]


def models_input(
    label: str,
    key: str,
    default: Sequence[str],
    always: Sequence[str] = (),
    seed: int = 0,
    first: str = "rsp",
) -> dict[str, Model]:
    """The `first` model (for RSP, as the sliders have it), then those that the visitor adds."""
    options = [
        spec for spec in names.model_specs(with_presets=True) if spec not in (first, *always)
    ]
    descriptions = "  \n".join(
        f"**{names.model(name)}**: {MODELS[name].description()}" for name in names.model_specs()
    )
    specs = controls.several(
        label, key, options, default, help=descriptions, format_func=names.model_in_group
    )
    models = {spec: make_model(spec).seeded(seed) for spec in [*always, *specs]}
    own = {
        spec: model if ":" in spec else sidebar.folded_settings(model)
        for spec, model in models.items()
    }
    models = {first: sidebar.chosen().model if first == "rsp" else make_model(first), **own}
    downloads.state_models(models)
    return models
