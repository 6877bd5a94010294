"""A view as Python and as a command, which give the figures that are on screen."""

import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import streamlit as st

from rsp_core.corpora.corpus import Corpus
from rsp_core.corpora.listing import Listing
from rsp_core.models.base import Model
from rsp_core.models.registry import MODELS
from rsp_ui.shell import sidebar

CORPUS_FILE, TAXONOMY_FILE = "corpus.parquet", "taxonomy.csv"


class Recipe(NamedTuple):
    python: Sequence[str]  # lines that follow those which load `corpus`
    commands: Sequence[str]


@contextmanager
def collected() -> Iterator[None]:
    """Shows, under the view, the recipe that it offered."""
    st.session_state["_recipe"] = None
    yield
    if recipe := st.session_state["_recipe"]:
        corpus, title = sidebar.chosen().corpus, "This view as Python, and as a command"
        fold = st.expander(title, icon=":material/code:", key="recipe", on_change="rerun")
        if not fold.open:  # the highlighter's 1.5 MB would hold up the first chart
            return
        with fold:
            st.code("\n".join([*_loading(corpus), *recipe.python]), "python", wrap_lines=True)
            st.code("\n".join(recipe.commands), "bash", wrap_lines=True)
            if not corpus.is_bundled:
                st.caption(f"Download the corpus on *Your data*, and save it as `{CORPUS_FILE}`.")


def offer(python: Sequence[str], *commands: str) -> None:
    st.session_state["_recipe"] = Recipe(python, commands)


def offer_look_up(
    calls: Iterable[str], *commands: Sequence[object], has_model: bool = True
) -> None:
    """For a view of the sidebar's model: expressions in `model`, and each command's own part."""
    chosen = sidebar.chosen()
    fit = f"model = {python_for(chosen.model)}.fit(corpus, {chosen.relation!r})"
    shared = [] if "--relation" in commands[0] else ["--relation", chosen.relation]
    shared += options_for({"": chosen.model}, has_model)
    least, offensive = chosen.corpus.listing
    shared += ["--min-frequency", str(least)] * bool(least) + ["--offensive"] * offensive
    offer(
        [fit, *(f"print({call})" for call in calls)], *(command(*own, *shared) for own in commands)
    )


class Word(str):
    """A command's argument that is a visitor's word, and so may look like an option."""


def command(name: object, *parts: object) -> str:
    corpus = sidebar.chosen().corpus
    words = [part for part in parts if isinstance(part, Word)]
    options = [str(part) for part in parts if not isinstance(part, Word)]
    options += ["--corpus", _source(corpus)] * ("--corpus" not in options)
    options += ["--taxonomy", TAXONOMY_FILE] * bool(corpus.taxonomy)
    is_odd = any(word.startswith("-") for word in words)
    return shlex.join(
        ["rsp", str(name), *([*options, "--", *words] if is_odd else [*words, *options])]
    )


def options_for(models: Mapping[str, Model], named: bool = True) -> list[str]:
    """`--model` and `--set` for these, by their labels on the page."""
    options = []
    for label, model in models.items():
        if not _is_ours(model):
            options += ["--model", f"{model.name}.csv"]
        elif ":" in label:
            options += ["--model", label]
        else:
            prefix = f"{model.name}." * (len(models) > 1)
            changed = model.changed | {
                k: model.settings[k] for k in ["seed"] if k in model.settings
            }
            options += ["--model", model.name] * named
            options += [part for k, v in changed.items() for part in ("--set", f"{prefix}{k}={v}")]
    return options


def python_for(model: Model) -> str:
    if not _is_ours(model):
        return f"rsp_core.from_scores({model.name + '.csv'!r})"
    settings = "".join(f", {name}={value!r}" for name, value in model.changed.items())
    return f"rsp_core.make_model({model.name!r}{settings})"


def python_for_all(models: Mapping[str, Model]) -> list[str]:
    return ["models = {", *(f"    {k!r}: {python_for(model)}," for k, model in models.items()), "}"]


def _is_ours(model: Model) -> bool:
    return MODELS.get(model.name) is type(model)


def _source(corpus: Corpus) -> str:
    return corpus.name if corpus.is_bundled else CORPUS_FILE


def _loading(corpus: Corpus) -> list[str]:
    lines = ["import rsp_core", "", f"corpus = rsp_core.load_corpus({_source(corpus)!r})"]
    if corpus.taxonomy:
        lines += [f"corpus = corpus.with_taxonomy(rsp_core.load_taxonomy({TAXONOMY_FILE!r}))"]
    if corpus.listing != Listing():
        least, offensive = corpus.listing
        lines += [f"corpus = corpus.with_listing(min_frequency={least}, offensive={offensive})"]
    return lines
