"""The controls that views share: the corpus, the relation, and a model's parameters."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.listing import FREQUENCY_STOPS
from rsp_core.corpora.words import describe_relation, predicate_kind
from rsp_core.lookup.sketch import relations_of
from rsp_core.models.base import Model
from rsp_core.models.parameters import Parameter
from rsp_core.models.registry import MODELS
from rsp_core.models.rsp import RSP
from rsp_ui.shell import address, controls, curves, downloads, names, visitors, waiting
from rsp_ui.shell.crowd import CROWD
from rsp_ui.shell.served import CORPORA, YOURS
from rsp_ui.shell.text import plain

_ALL, _USUAL = "all", "auto"
# The keys in the address that hold words, and on which side of a relation those stand.
_WORDS = {
    **dict.fromkeys(["verb", "other", "verbs", "cast"], "predicate"),
    **dict.fromkeys(["noun", "nouns"], "argument"),
}


@dataclass(frozen=True)
class Controls:
    """Which controls act on the view that is open."""

    relation: bool = True
    lists: bool = False  # whether it has lists of best words
    genre: bool = True
    curves: bool = True  # whether RSP's sliders show the accuracy along them
    is_live: bool = True  # whether it is quick enough to follow a drag
    model: str | None = "rsp"  # whose settings are shown
    choice: str | None = None  # the key of a box that chooses another model
    only: tuple[str, ...] = ()  # the settings on offer, if not all
    idle: tuple[str, ...] = ()  # settings that are shown, but have no effect yet


@dataclass(frozen=True)
class Chosen:
    corpus: Corpus
    relation: str
    model: Model  # not fitted

    @property
    def kind(self) -> str:
        return predicate_kind(self.relation)

    @property
    def nouns(self) -> str:
        """What the arguments are called, ready for Markdown."""
        return plain(describe_relation(self.relation))

    def fitted(self) -> Model | None:
        """None while a slow fit shows its progress."""
        return waiting.fitted(self.model, self.corpus, self.relation)


def chosen() -> Chosen:
    return st.session_state["_chosen"]


def control_key(model: Model, parameter: str) -> str:
    return parameter if model.name == "rsp" else f"{model.name}.{parameter}"


def corpora() -> dict[str, Callable[[], Corpus]]:
    """Those that this visitor can choose."""
    own = visitors.current().corpus
    return {**CORPORA, YOURS: lambda: own} if own else CORPORA


def corpus_name() -> str:
    return controls.chosen("corpus", list(corpora()), next(iter(CORPORA)))


def changes_for(corpus: Corpus) -> dict[str, None]:
    """On the way to another corpus, what it lacks altogether gives way to its own examples."""

    def has(key: str, given: str) -> bool:
        if key in _WORDS:
            return any(relations_of(corpus, _WORDS[key], word) for word in given.split(","))
        return given in (corpus.relations if key == "relation" else corpus.genres)

    given = {key: address.value(key) for key in [*_WORDS, "relation", "genre"]}
    return {key: None for key, value in given.items() if value and not has(key, value)}


def draw(wanted: Controls) -> None:
    with st.sidebar, st.container(gap="xsmall"):
        corpus, relation = _data(wanted)
        name = wanted.model
        if name and wanted.choice:
            name = controls.select(
                "Model",
                wanted.choice,
                [spec for spec in names.model_specs() if not MODELS[spec]().is_costly],
                name,
                is_fixed=True,
                format_func=names.model_in_group,
                label_visibility="collapsed",
            )
        if name and name != "rsp":
            st.caption(MODELS[name].description())
        data = (corpus, relation) if wanted.relation and wanted.curves else None
        model = _settings(MODELS[name](), wanted, data) if name else RSP()
        if wanted.lists and corpus.is_bundled:
            shows_all = controls.toggle("List slurs and obscenities", "offensive")
            corpus = corpus.with_listing(corpus.listing.min_frequency, shows_all)
    st.session_state["_chosen"] = Chosen(corpus, relation, model)
    downloads.state(corpus=corpus, relation=relation if wanted.relation else None)
    if name:
        downloads.state_model(model)


def _data(wanted: Controls) -> tuple[Corpus, str]:
    first_row, second_row = (
        st.container(horizontal=True, wrap=False, gap="xsmall") for _ in range(2)
    )
    offered = corpora()
    is_missing = address.value("corpus") == YOURS and YOURS not in offered
    with first_row:
        name = controls.select(
            "Corpus",
            "corpus",
            list(offered),
            also=lambda name: changes_for(offered[name]()),
            is_fixed=not is_missing,
            help="The text that the counts come from. *Your data* says more, and takes yours.",
        )
    if is_missing:
        controls.notice(
            f"This view was of an uploaded corpus, which a link does not carry and the server no "
            f"longer has for you. You see {name} instead. Your data takes the file again."
        )
    corpus = offered[name]()
    if taxonomy := visitors.current().taxonomies.get(name):
        corpus = corpus.with_taxonomy(taxonomy)
    if wanted.genre and corpus.genres:
        with second_row:
            genres, about = [_ALL, *corpus.genres], "Count only one kind of text."
            genre = controls.select("Genre", "genre", genres, is_fixed=True, help=about)
        corpus = corpus if genre == _ALL else corpus.genre(genre)
    relation = corpus.relations[0]
    if wanted.relation:
        about = (
            "Which nouns to look at: a verb's objects, its subjects, the nouns of an adjective, or "
            "those after a verb and a preposition."
        )
        with first_row:
            relation = controls.select(
                "Relation",
                "relation",
                corpus.relations,
                is_fixed=True,
                help=about,
                format_func=names.relation,
            )
    if wanted.lists:
        about = (
            "Lists of the best words show only those seen at least this often, since rare ones are "
            f"mostly curiosities. Here, *{_USUAL}* is {corpus.min_frequency(relation)}. Scores and "
            "counts do not change."
        )
        with second_row:
            least = controls.select(
                "Least count", "least", [_USUAL, *map(str, FREQUENCY_STOPS)], help=about
            )
        corpus = corpus.with_listing(None if least == _USUAL else int(least))
    if name == YOURS:
        st.caption("Only you see this corpus, so a link does not carry it.")
    return corpus, relation


def _settings(usual: Model, wanted: Controls, data: tuple[Corpus, str] | None = None) -> Model:
    """With `data`, a corpus and a relation, RSP's sliders get their curves."""
    declared = usual.parameters()
    parameters = [declared[name] for name in wanted.only or declared]
    if not parameters:
        return usual
    shown = [parameter for parameter in parameters if parameter.prominent] or parameters
    folded = [parameter for parameter in parameters if parameter not in shown]
    # Whether a slider applies depends on the folded choices, so those are read first.
    above, model = st.container(gap="xsmall"), usual
    if folded:
        with st.expander("More settings"):
            model = _controls(model, folded, wanted)
    with above:
        has_curves = data is not None and isinstance(usual, RSP)
        model = _controls(model, shown, wanted, data if has_curves else None)
        if has_curves:
            st.caption(curves.READING)
    st.button(
        "Back to the paper's values" if isinstance(usual, RSP) else "Back to the defaults",
        icon=":material/undo:",
        on_click=address.assign,
        kwargs=dict.fromkeys(control_key(usual, parameter.name) for parameter in parameters),
        disabled=model.settings == usual.settings,
        width="stretch",
        key="reset",
    )
    return model


def folded_settings(usual: Model) -> Model:
    """Controls for a model that a page shows beside RSP."""
    parameters = list(usual.parameters().values())
    if not parameters:
        return usual
    with st.sidebar.expander(f"Settings of {usual.name}"):
        return _controls(usual, parameters, Controls())


def settings(usual: Model, idle: tuple[str, ...] = ()) -> Model:
    """A model's controls, for a view that chooses its own model. Those in `idle` are disabled."""
    with st.sidebar, st.container(gap="xsmall"):
        return _settings(usual, Controls(idle=idle, is_live=False))


def _controls(
    usual: Model,
    parameters: list[Parameter[Any]],
    wanted: Controls,
    data: tuple[Corpus, str] | None = None,
) -> Model:
    """The usual model's settings are the controls' defaults."""
    model = usual
    for parameter in parameters:
        name, is_idle = (
            parameter.name,
            parameter.name in wanted.idle or not parameter.applies(model),
        )
        value = controls.setting(
            parameter,
            control_key(model, name),
            model.settings[name],
            is_idle,
            is_live=wanted.is_live and not model.is_slow and not CROWD.is_large(),
            curve=curves.address_of(usual, name, *data) if data and not is_idle else None,
        )
        model = model.but(**{name: value})
    return model
