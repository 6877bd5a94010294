"""The controls that pages share: the corpus, the relation, and a model's parameters."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
import streamlit as st

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.words import describe_relation, predicate_kind
from rsp_core.models.base import Model
from rsp_core.models.parameters import Choice, Parameter
from rsp_core.models.registry import MODELS
from rsp_core.models.rsp import RSP
from rsp_ui.shell import waiting
from rsp_ui.shell.links import IN_ADDRESS, assign, control_key
from rsp_ui.shell.served import CORPORA, YOURS
from rsp_ui.shell.text import plain


@dataclass(frozen=True)
class Controls:
    """Which controls act on the view that is open."""

    relation: bool = True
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


def draw(controls: Controls) -> None:
    with st.sidebar, st.container(gap="xsmall"):
        corpus, relation = _data(controls)
        name = controls.model
        if name and controls.choice:
            names = list(MODELS)
            name = st.selectbox(
                "Model", names, names.index(name), key=controls.choice, **IN_ADDRESS
            )
        if name and (controls.choice or name != "rsp"):
            st.caption(MODELS[name].description())
        model = _settings(MODELS[name], controls) if name else RSP()
    st.session_state["_chosen"] = Chosen(corpus, relation, model)


def _data(controls: Controls) -> tuple[Corpus, str]:
    own = st.session_state.get("_corpus")
    row = st.container(horizontal=True, wrap=False, gap="xsmall")
    name = row.selectbox(
        "Corpus",
        [*CORPORA, *[YOURS] * bool(own)],
        key="corpus",
        **IN_ADDRESS,
        help="The text that the counts come from. The *Your data* page says more, and takes yours.",
    )
    corpus: Corpus = own if own and name == YOURS else CORPORA[name]()
    if taxonomy := st.session_state.get("_taxonomies", {}).get(name):
        corpus = corpus.with_taxonomy(taxonomy)
    relation = corpus.relations[0]
    if controls.relation:
        relation = row.selectbox(
            "Relation",
            corpus.relations,
            key="relation",
            **IN_ADDRESS,
            help=(
                "`dobj`: a verb and its object. `nsubj`: a verb and its subject. `amod`: an"
                " adjective and its noun. `pp_in` and the like: a verb and the noun after a"
                " preposition."
            ),
        )
    if name == YOURS:
        st.caption("Only you see this corpus, so a link does not carry it.")
    return corpus, relation


def _settings(model: type[Model], controls: Controls) -> Model:
    declared = model.parameters()
    parameters = [declared[name] for name in controls.only or declared]
    if not parameters:
        return model()
    shown = [parameter for parameter in parameters if parameter.prominent] or parameters
    folded = [parameter for parameter in parameters if parameter not in shown]
    # Whether a slider applies depends on the folded choices, so those are read first.
    above, values = st.container(gap="xsmall"), {}
    if folded:
        with st.expander("More settings"):
            values = _controls(model, folded, {}, controls.idle)
    with above:
        values = _controls(model, shown, values, controls.idle)
    defaults = {control_key(model, parameter.name): parameter.default for parameter in parameters}
    st.button(
        "Back to the paper's values" if model is RSP else "Back to the defaults",
        icon=":material/undo:",
        on_click=assign,
        kwargs=defaults,
        disabled=values == {name: model().settings[name] for name in values},
        width="stretch",
        key="reset",
    )
    return model(**values)


def folded_settings(model: Model) -> Model:
    """Controls for a model that a page shows beside RSP."""
    parameters = list(model.parameters().values())
    if not parameters:
        return model
    with st.sidebar.expander(f"Settings of {model.name}"):
        return model.but(**_controls(type(model), parameters, {}))


def settings(model: type[Model], idle: tuple[str, ...] = ()) -> Model:
    """A model's controls, for a view that chooses its own model. Those in `idle` are disabled."""
    with st.sidebar, st.container(gap="xsmall"):
        return _settings(model, Controls(idle=idle))


def _controls(
    model: type[Model],
    parameters: list[Parameter[Any]],
    values: dict[str, Any],
    idle: Collection[str] = (),
) -> dict[str, Any]:
    values = dict(values)
    for parameter in parameters:
        is_idle = parameter.name in idle or not parameter.applies(model(**values))
        values[parameter.name] = _control(parameter, control_key(model, parameter.name), is_idle)
    return values


def _control(parameter: Parameter[Any], key: str, disabled: bool) -> Any:
    label, options = f"{parameter.label} · {parameter.help}", parameter.options
    common = {"key": key, "disabled": disabled, **IN_ADDRESS}
    if isinstance(parameter, Choice):
        meanings = "  \n".join(
            f"`{name}`: {meaning}" for name, meaning in parameter.meanings.items()
        )
        return st.selectbox(
            label, options, options.index(parameter.default), help=meanings, **common
        )
    gaps = np.diff(options).round(6)
    if (gaps == gaps[0]).all():
        return st.slider(
            label, options[0], options[-1], parameter.default, gaps[0].item(), "%g", **common
        )
    return st.select_slider(label, options, parameter.default, format_func="{:g}".format, **common)
