"""The boxes in which a visitor names words and models."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from rsp_core.corpora.lexicon import Lexicon
from rsp_core.corpora.words import describe_relation, normalise
from rsp_core.models.base import Model
from rsp_core.models.naming import make_model
from rsp_core.models.registry import MODELS
from rsp_ui.shell import links, sidebar
from rsp_ui.shell.links import IN_ADDRESS
from rsp_ui.shell.text import plain, word

_EXAMPLES = {
    "verb": ("eat", "essen", "fresh", "frisch"),
    "other": ("devour", "fressen", "warm"),
    "noun": ("spaghetti", "pizza", "bread", "brot"),
}


def example(key: str, lexicon: Lexicon) -> str:
    known = (candidate for candidate in _EXAMPLES[key] if candidate in lexicon.vocabulary)
    return next(known, None) or lexicon.commonest(2 if key == "other" else 1)[-1]


def word_input(label: str, key: str, side: str, where: Any = st) -> str | None:
    """A word of the corpus, or None while what is typed is not one. Suggestions go below."""
    chosen = sidebar.chosen()
    lexicon = Lexicon.of(chosen.corpus, chosen.relation, side)
    default, state = example(key, lexicon), st.session_state
    # A word that another corpus or relation left behind gives way to this one's example.
    context = chosen.corpus[chosen.relation].digest
    if (
        state.get(f"_{key} context", context) != context
        and state.get(key, "") not in lexicon.vocabulary
    ):
        state[key] = default
    state[f"_{key} context"] = context

    typed = normalise(
        where.text_input(label, default, 100, autocomplete="off", **links.across_tabs(key))
    )
    if typed in lexicon.vocabulary:
        return typed
    if not typed:
        st.info(f"Type a {lexicon.word_class}, such as {word(default)}.")
        return None
    suggestions = lexicon.suggestions(typed)
    missing = (
        f"The corpus has no {lexicon.word_class} “{typed}” in {chosen.relation}"
        f" ({describe_relation(chosen.relation)})."
    )
    st.warning(plain(missing) + (" Did you mean:" if suggestions else " Try a commoner word."))
    with st.container(horizontal=True):
        for suggestion in suggestions:
            st.button(
                plain(suggestion),
                f"{key} suggestion {suggestion}",
                on_click=links.assign,
                kwargs={key: suggestion},
            )
    return None


def verb_input(where: Any) -> str | None:
    """The verb, or adjective, that all views share."""
    return word_input(sidebar.chosen().kind.capitalize(), "verb", "predicate", where)


def renew_default(key: str, default: str) -> None:
    """A box that still holds the last corpus's example takes this one's."""
    state = st.session_state
    if (
        state.get(f"_{key} default", default) != default
        and state.get(key) == state[f"_{key} default"]
    ):
        state[key] = default
    state[f"_{key} default"] = default


def words_input(
    label: str, key: str, side: str, default: Sequence[str], most: int = 10
) -> list[str]:
    """Words joined by commas. Inflected ones find their lemma, and unknown ones are named."""
    chosen = sidebar.chosen()
    lexicon = Lexicon.of(chosen.corpus, chosen.relation, side)
    usual = ", ".join(default)
    renew_default(key, usual)
    text = st.text_input(label, usual, 300, **links.across_tabs(key))
    typed = filter(None, map(normalise, text.split(",")))
    found = {part: lexicon.resolve(part) for part in typed}
    if unknown := [part for part, lemma in found.items() if not lemma]:
        st.warning(plain(f"Left out, since the corpus lacks them here: {', '.join(unknown)}."))
    known = list(dict.fromkeys(filter(None, found.values())))
    if len(known) > most:
        st.warning(f"Only the first {most} are used.")
    return known[:most]


def models_input(
    label: str, key: str, default: Sequence[str], always: Sequence[str] = ()
) -> dict[str, Model]:
    """RSP as the sliders have it, then the chosen models, whose settings go into the sidebar."""
    presets = [f"{name}:{preset}" for name, model in MODELS.items() for preset in model.presets]
    options = [spec for spec in [*MODELS, *presets] if spec not in ("rsp", *always)]
    descriptions = "  \n".join(f"`{name}`: {model.description()}" for name, model in MODELS.items())
    steps = (
        "  \n`rsp:naive`, `rsp:rank`, `rsp:pp`, `rsp:delta`: the paper's four steps towards RSP."
    )
    specs = st.multiselect(
        label, options, default, key=key, help=descriptions + steps, **IN_ADDRESS
    )
    models = {spec: make_model(spec) for spec in [*always, *specs]}
    own = {
        spec: model if ":" in spec else sidebar.folded_settings(model)
        for spec, model in models.items()
    }
    return {"rsp": sidebar.chosen().model, **own}
